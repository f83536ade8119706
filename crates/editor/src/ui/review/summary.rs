//! The count of findings and the fairness, which show whatever the tab; and how far they can be trusted.

use bevy_egui::egui::{Button, Color32, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::{fairness, look_of};
use crate::commands::Command;
use crate::session::Session;
use crate::session::review::{Freshness, Report};
use crate::ui::{theme, widgets};
use crate::wording::counted;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let (report, freshness) = (session.review.report.clone(), session.freshness());
    let findings = match (freshness, report.as_deref()) {
        (Freshness::Waiting, _) => (icons::CLOCK, theme::FAINT, "Not checked".into()),
        (Freshness::Current, Some(report)) => verdict(report),
        _ => (icons::HOURGLASS, theme::FAINT, "Checking…".into()),
    };
    let score = report.and_then(|report| report.fairness());
    let color = score.filter(|_| freshness == Freshness::Current).map_or(theme::FAINT, fairness::color);
    let fairness = (icons::SCALES, color, format!("Fairness {}", score.map_or("–".into(), fairness::figure)));
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        for (id, (icon, color, text)) in [("panel.findings", findings), ("panel.fairness", fairness)] {
            let text = RichText::new(format!("{icon}  {text}")).color(color);
            let button = Button::new(text).fill(theme::CARD).min_size(vec2(width, 26.0));
            widgets::command_as(ui, session, Command::named(id), button);
        }
    });
}

fn verdict(report: &Report) -> (&'static str, Color32, String) {
    match report.findings.first() {
        Some(worst) => {
            let (icon, color) = look_of(worst.severity);
            (icon, color, counted(report.count(), "finding"))
        }
        None if report.has_starts => (icons::CHECK_CIRCLE, theme::GOOD, "No findings".into()),
        None => (icons::FLAG, theme::INFO, "No starts yet".into()),
    }
}

/// Shows what a tab makes of the report, faintly while that is out of date.
pub(super) fn with_report(ui: &mut Ui, session: &mut Session, contents: fn(&mut Ui, &mut Session, &Report)) {
    let freshness = session.freshness();
    if freshness == Freshness::Waiting {
        widgets::card(ui, |ui| {
            ui.label("A map of this size takes a while to check, so that waits until you ask.");
            widgets::command_button(ui, session, "map.check");
        });
    }
    match session.review.report.clone() {
        Some(report) => {
            ui.scope(|ui| {
                ui.multiply_opacity(if freshness == Freshness::Current { 1.0 } else { 0.55 });
                contents(ui, session, &report);
            });
        }
        None if freshness == Freshness::Waiting => {}
        None => widgets::empty_state(ui, icons::HOURGLASS, theme::FAINT, "Checking the map…"),
    }
}

/// For a map that has too few starts to be judged.
pub(super) fn ask_for_starts(ui: &mut Ui, session: &mut Session, text: &str) {
    widgets::empty_state(ui, icons::FLAG, theme::INFO, text);
    ui.vertical_centered(|ui| {
        ui.add_space(4.0);
        place_starts(ui, session, widgets::secondary("Place starts"));
        ui.add_space(8.0);
    });
}

pub(super) fn place_starts(ui: &mut Ui, session: &mut Session, button: Button) {
    if widgets::press(ui, button, "Takes up the tool that places start locations.", None) {
        session.choose_tool("marker.start");
    }
}
