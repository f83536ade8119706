//! In place of the panels, while a game has no terrain to edit.

use bevy_egui::egui::{self, Frame, RichText, Ui};
use egui_phosphor::regular as icons;

use super::{theme, widgets};
use crate::session::Session;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    egui::CentralPanel::default().frame(Frame::new().fill(theme::WELL)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.3);
            ui.label(RichText::new(icons::MOUNTAINS).size(44.0).color(theme::FAINT));
            ui.heading("The game has no terrain to edit");
            let fix = "Load a map in the game, or have it spawn an entity with a Terrain. The editor takes it up at once.";
            ui.colored_label(theme::FAINT, fix);
            ui.add_space(12.0);
            if session.document.has_unsaved_changes() {
                let name = &session.document.map().info().name;
                ui.colored_label(theme::WARNING, format!("“{name}” still has your unsaved changes."));
                widgets::command_button(ui, session, "file.save");
            }
            widgets::command_button(ui, session, "editor.hide");
        });
    });
}
