//! Commands for findings, fairness and the right panel.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::session::settings::SideTab;

pub(super) const CHECKING: &[Command] = &[
    Command::new(
        "map.check",
        icons::LIST_CHECKS,
        "Check the map",
        "Lists what stands in the way of playing it.",
        |session| {
            session.show_tab(SideTab::Findings);
            session.check_now();
        },
    )
    .keys(&["F7"]),
    Command::new(
        "map.fix-all",
        icons::WRENCH,
        "Fix all…",
        "Lists the fixes that are safe, and makes them as one step if you agree.",
        Session::plan_fixes,
    )
    .unless(Session::fix_all_refusal),
];

pub(super) const TABS: &[Command] = &[
    Command::new("panel.outline", icons::LIST, "Outline", "Lists the objects of the map.", |session| {
        session.show_tab(SideTab::Outline)
    })
    .on_when(|session| shows(session, SideTab::Outline)),
    Command::new("panel.properties", icons::SLIDERS, "Properties", "Edits what is selected.", |session| {
        session.show_tab(SideTab::Properties)
    })
    .on_when(|session| shows(session, SideTab::Properties)),
    Command::new(
        "panel.history",
        icons::CLOCK_COUNTER_CLOCKWISE,
        "History",
        "Lists every step, to go back or forward to.",
        |session| session.show_tab(SideTab::History),
    )
    .on_when(|session| shows(session, SideTab::History)),
    Command::new(
        "panel.findings",
        icons::LIST_CHECKS,
        "Findings",
        "Lists what is wrong with the map, and how to fix it.",
        |session| session.show_tab(SideTab::Findings),
    )
    .on_when(|session| shows(session, SideTab::Findings)),
    Command::new(
        "panel.fairness",
        icons::SCALES,
        "Fairness",
        "Compares what the map offers each player.",
        |session| session.show_tab(SideTab::Fairness),
    )
    .on_when(|session| shows(session, SideTab::Fairness)),
];

fn shows(session: &Session, tab: SideTab) -> bool {
    session.settings.layout.shows_side && session.settings.layout.side_tab == tab
}
