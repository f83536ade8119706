//! The state of the user's work: its journal, a recording, and work that waits to be recovered.

pub(crate) mod recovery;

use bevy_egui::egui::{self, Button, Color32, Label, RichText, Ui};
use egui_phosphor::regular as icons;

use super::{theme, widgets};
use crate::commands::Command;
use crate::session::Session;
use crate::session::files::journal::Safety;
use crate::session::host::rules::LOCKED;
use crate::wording::counted;

/// At the right end of the top bar, laid out from right to left.
pub(super) fn badges(ui: &mut Ui, session: &mut Session) {
    if session.is_locked() {
        ui.add(badge(icons::LOCK_SIMPLE, "Locked by the game", theme::WARNING)).on_hover_text(LOCKED);
    }
    if let Some((icon, text, color)) = session.sharing.as_ref().map(super::sharing::summary) {
        widgets::command_as(ui, session, Command::named("share.people"), badge(icon, &text, color));
    }
    if let Some(steps) = session.recorded_steps() {
        let button = badge(icons::RECORD, &format!("Recording · {}", counted(steps, "step")), theme::ERROR);
        widgets::command_as(ui, session, Command::named("script.stop"), button);
    }
    if session.lost_maps() > 0 {
        let button = badge(icons::LIFEBUOY, &format!("{} to recover", session.lost_maps()), theme::INFO);
        widgets::command_as(ui, session, Command::named("file.recover"), button);
    }
    journal(ui, session);
}

/// Above the start screen, which has no top bar.
pub(super) fn banner(ui: &mut Ui, session: &mut Session) {
    if session.lost_maps() == 0 {
        return;
    }
    egui::Panel::top("lost work").frame(theme::panel_frame(7).fill(theme::CARD)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.add_space(12.0);
            ui.label(RichText::new(icons::LIFEBUOY).size(17.0).color(theme::INFO));
            ui.label(format!("Unsaved work on {} is waiting.", counted(session.lost_maps(), "map")));
            widgets::command_as(ui, session, Command::named("file.recover"), Button::new("Recover…"));
        });
    });
}

fn badge<'a>(icon: &str, text: &str, color: Color32) -> Button<'a> {
    Button::new(RichText::new(format!("{icon}  {text}")).color(color))
        .fill(color.gamma_multiply(0.16))
        .corner_radius(11)
}

fn journal(ui: &mut Ui, session: &mut Session) {
    let (icon, title, text) = match session.safety() {
        // It keeps its room, so that the map's name does not jump with the first step.
        Safety::NothingUnsaved => return ui.add_space(16.0 + ui.spacing().item_spacing.x),
        Safety::Writing => {
            (icons::HOURGLASS, "Finishing the last step", "It is being written to the journal.")
        }
        Safety::Kept => (
            icons::SHIELD_CHECK,
            "Not saved, but safe",
            "Every step is in the journal. If the editor stops, the next start offers your work.",
        ),
        Safety::Failed(cause) => {
            let response = ui.add(badge(icons::SHIELD_WARNING, "No journal", theme::WARNING));
            let text = "Save often. The editor keeps trying to write its journal; click to try now.";
            let title = "A crash would lose your unsaved changes";
            if widgets::tooltip(response, (title, ""), text, Some(&cause)).clicked() {
                session.write_journal();
            }
            return;
        }
    };
    let response = ui.add_sized([16.0, 22.0], Label::new(RichText::new(icon).size(15.0).color(theme::FAINT)));
    widgets::tooltip(response, (title, ""), text, None);
}
