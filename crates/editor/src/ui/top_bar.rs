//! The menus, undo and redo, and the map's name.

use bevy_egui::egui::{self, Button, RichText};
use egui_phosphor::regular as icons;

use super::theme;
use crate::commands::Command;
use crate::session::Session;

const MENUS: [(&str, &[Command]); 3] = [
    ("File", &[Command::New, Command::Open, Command::Save, Command::SaveAs, Command::Quit]),
    ("Edit", &[Command::Undo, Command::Redo]),
    ("View", &[Command::TogglePathing, Command::FrameMap]),
];

const CONTROLS: [(&str, &str); 10] = [
    ("Drag", "Use the tool"),
    ("Shift+drag", "Do the opposite"),
    ("Ctrl+click", "Pick the value under the pointer"),
    ("Esc", "Cancel what is under way"),
    ("1 to 8", "Pick a category, or its next tool"),
    ("[ and ]", "Brush radius; with Shift, strength"),
    ("Right-drag, WASD, arrows", "Pan"),
    ("Middle-drag, Alt+drag", "Orbit"),
    ("Wheel", "Zoom toward the pointer"),
    ("F", "Show the whole map"),
];

pub(super) fn show(ui: &mut egui::Ui, session: &mut Session) {
    egui::Panel::top("top bar").frame(theme::panel_frame(6)).show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            for (title, commands) in MENUS {
                ui.menu_button(title, |ui| {
                    commands.iter().for_each(|&command| button(ui, session, command, None))
                });
            }
            ui.menu_button("Help", controls);
            ui.separator();
            button(ui, session, Command::Save, Some(icons::FLOPPY_DISK));
            button(ui, session, Command::Undo, Some(icons::ARROW_U_UP_LEFT));
            button(ui, session, Command::Redo, Some(icons::ARROW_U_UP_RIGHT));
            ui.separator();
            button(ui, session, Command::TogglePathing, Some(icons::FOOTPRINTS));
            button(ui, session, Command::FrameMap, Some(icons::CORNERS_OUT));
            ui.separator();
            let place =
                session.path().map_or("Not saved to a file yet".into(), |path| path.display().to_string());
            ui.add(egui::Label::new(RichText::new(session.title()).color(theme::ACCENT)).truncate())
                .on_hover_text(place);
        });
    });
}

/// A menu entry or, with an icon, a button on the bar.
fn button(ui: &mut egui::Ui, session: &mut Session, command: Command, icon: Option<&str>) {
    let step = match command {
        Command::Undo => session.document.undo_name(),
        Command::Redo => session.document.redo_name(),
        _ => Some(""),
    };
    let label = format!("{} {}", command.label(), step.unwrap_or_default());
    let button = match icon {
        Some(icon) => Button::new(RichText::new(icon).size(17.0)),
        None => Button::new(label.trim_end()).shortcut_text(command.shortcut_text()),
    };
    let button = button.selected(command == Command::TogglePathing && session.shows_pathing);
    let mut response = ui.add_enabled(step.is_some(), button);
    if icon.is_some() {
        response = response.on_hover_text(format!("{} ({})", label.trim_end(), command.shortcut_text()));
    }
    if response.on_disabled_hover_text(format!("Nothing to {}", command.label().to_lowercase())).clicked() {
        command.run(session);
    }
}

fn controls(ui: &mut egui::Ui) {
    egui::Grid::new("controls").spacing([18.0, 6.0]).show(ui, |ui| {
        for (keys, effect) in CONTROLS {
            ui.colored_label(theme::ACCENT, keys);
            ui.label(effect);
            ui.end_row();
        }
    });
}
