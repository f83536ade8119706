//! The findings tab: what is wrong, where, and what can be done about it.

use bevy_egui::egui::{
    self, Align, Align2, Button, FontId, Layout, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder,
    vec2,
};
use egui_phosphor::regular as icons;
use highground::edit::checks::{Finding, Severity};

use super::{look_of, summary};
use crate::session::Session;
use crate::session::review::{Report, is_same};
use crate::ui::{theme, widgets};
use crate::wording::{capitalized, counted};

const PADDING: f32 = 7.0;
const ICON_WIDTH: f32 = 22.0;
const BUTTON_ROW: f32 = 25.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    summary::with_report(ui, session, |ui, session, report| {
        if !report.findings.is_empty() {
            widgets::heading(ui, &tally(report), |ui| widgets::command_button(ui, session, "map.fix-all"));
        }
        ScrollArea::vertical()
            .id_salt("findings")
            .auto_shrink(false)
            .show(ui, |ui| list(ui, session, report));
    });
}

/// The two worst kinds, for which there is room.
fn tally(report: &Report) -> String {
    let of = |severity: Severity| {
        let alike = report.findings.iter().filter(|finding| finding.severity == severity);
        let count: usize = alike.map(|finding| finding.parts().len()).sum();
        (count > 0).then(|| counted(count, &severity.to_string()))
    };
    let kinds = [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(of);
    kinds.take(2).collect::<Vec<_>>().join(", ")
}

fn list(ui: &mut Ui, session: &mut Session, report: &Report) {
    if !report.has_starts && !report.findings.is_empty() {
        widgets::card(ui, |ui| {
            ui.horizontal(|ui| {
                ui.colored_label(theme::INFO, format!("{}  No player has a start", icons::FLAG));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    summary::place_starts(ui, session, Button::new("Place starts"));
                });
            });
        });
    } else if !report.has_starts {
        let text = "Shape the land, then give each player a start. Whatever would spoil a game is listed here \
                    as you work.";
        summary::ask_for_starts(ui, session, text);
    } else if report.findings.is_empty() {
        widgets::empty_state(
            ui,
            icons::CHECK_CIRCLE,
            theme::GOOD,
            "Nothing is wrong.\nThe map is ready to play.",
        );
        ui.add_space(12.0);
    }
    report.findings.iter().for_each(|finding| row(ui, session, finding, false));
    if !report.accepted.is_empty() {
        let title = format!("Accepted as intended ({})", report.accepted.len());
        let section = egui::CollapsingHeader::new(title).id_salt("accepted").show_unindented(ui, |ui| {
            report.accepted.iter().for_each(|finding| row(ui, session, finding, true));
        });
        section.header_response.on_hover_text("The map remembers these, and no check counts them.");
    }
}

/// Painted by hand, so that a row that is scrolled away costs only its height.
fn row(ui: &mut Ui, session: &mut Session, finding: &Finding, is_accepted: bool) {
    let (width, ink) = (ui.available_width(), if is_accepted { theme::FAINT } else { theme::TEXT });
    let room = width - ICON_WIDTH - 2.0 * PADDING;
    let text = ui.painter().layout(finding.message.clone(), FontId::proportional(12.0), ink, room);
    let (id, area) = ui.allocate_space(vec2(width, text.size().y + BUTTON_ROW + 2.0 * PADDING));
    if !ui.is_rect_visible(area) {
        return;
    }
    let (response, inner) = (ui.interact(area, id, Sense::click()), area.shrink(PADDING));
    let is_pinned =
        finding.at.is_some() && session.review.pinned.iter().any(|pinned| is_same(pinned, finding));
    let fill = if response.hovered() && finding.at.is_some() { theme::LINE } else { theme::CARD };
    let edge = if is_pinned { Stroke::new(1.0, theme::ACCENT) } else { Stroke::NONE };
    let (icon, color) = if is_accepted { (icons::CHECK, theme::FAINT) } else { look_of(finding.severity) };
    ui.painter().rect(area, 6.0, fill, edge, StrokeKind::Inside);
    ui.painter().text(inner.min, Align2::LEFT_TOP, icon, FontId::proportional(15.0), color);
    ui.painter().galley(inner.min + vec2(ICON_WIDTH, 0.0), text, ink);

    let strip = Rect::from_min_max(inner.left_bottom() + vec2(ICON_WIDTH, 4.0 - BUTTON_ROW), inner.max);
    let builder = UiBuilder::new().id(id.with("buttons")).max_rect(strip);
    buttons(
        &mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center))),
        session,
        finding,
        is_accepted,
    );
    let meaning = match finding.severity {
        Severity::Error => "The map cannot be played like this.",
        Severity::Warning => "This is probably a mistake.",
        Severity::Note => "This shows, but does not change the game.",
    };
    let tip = format!("{meaning}{}", if finding.at.is_some() { " Click to go there." } else { "" });
    let title = format!("{}: {}", capitalized(&finding.severity.to_string()), finding.code);
    if widgets::tooltip(response, (&title, ""), &tip, None).clicked() {
        session.visit_finding(finding);
    }
}

fn buttons(ui: &mut Ui, session: &mut Session, finding: &Finding, is_accepted: bool) {
    let refusal = session.mending_refusal();
    let mut press = |icon: &str, label: &str, tip: &str| {
        widgets::press(ui, Button::new(format!("{icon}  {label}")), tip, refusal)
    };
    if is_accepted {
        if press(icons::ARROW_COUNTER_CLOCKWISE, "Reopen", "Counts it as a finding again.") {
            session.reopen(finding);
        }
        return;
    }
    if finding.fix.as_ref().is_some_and(|fix| press(icons::WRENCH, "Fix", &format!("{}.", fix.description())))
    {
        session.fix(finding);
    }
    let tip = "Lets you choose the part of the map that is right, and copies it over the others.";
    if finding.code.starts_with("asymmetric-") && press(icons::FLIP_HORIZONTAL, "Symmetrize…", tip) {
        session.open_map_action("map.symmetrize");
    }
    if press(icons::CHECK, "Accept", "It is meant to be so: the map remembers that, and stops listing it.") {
        session.accept(finding);
    }
}
