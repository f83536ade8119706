//! The menus, undo and redo, and the map's name.

use bevy_egui::egui::{self, Align, Button, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::edit::Gesture;

use super::{theme, tool_panel, widgets, work};
use crate::commands::{Command, MENUS};
use crate::session::Session;
use crate::session::play_test::PlayTest;

/// Whole-map tools that describe the map, rather than reshape it.
const MAP_SETTINGS: [&str; 4] = ["map.info", "map.rules", "map.environment", "map.tileset"];

/// In a window that is narrower than these, a button is only its icon.
const ROOM_FOR_FINDER: f32 = 1100.0;
const ROOM_FOR_STEP_NAMES: f32 = 940.0;
const ROOM_FOR_LABELS: f32 = 700.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let width = ui.available_width();
    let labelled = if width < ROOM_FOR_LABELS { widgets::command_icon } else { widgets::command_button };
    let step = if width < ROOM_FOR_STEP_NAMES { widgets::command_icon } else { step_button };
    egui::Panel::top("top bar").exact_size(34.0).frame(theme::panel_frame(5)).show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.set_min_height(24.0);
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (8.0, 2.0);
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| {
                    let height = ui.ctx().content_rect().height() - 60.0;
                    egui::ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height)
                        .show(ui, |ui| menu(ui, session, title, groups));
                });
            }
            ui.separator();
            widgets::command_icon(ui, session, "file.save");
            step(ui, session, "edit.undo");
            step(ui, session, "edit.redo");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                if session.host.is_game {
                    labelled(ui, session, "editor.hide");
                }
                if !session.host.is_game || session.play_test != PlayTest::NotOffered {
                    labelled(ui, session, "play.test");
                }
                if width < ROOM_FOR_FINDER {
                    widgets::command_icon(ui, session, "help.find");
                } else {
                    finder_button(ui, session);
                }
                work::badges(ui, session);
                let place = match (&session.sharing, session.path()) {
                    (Some(sharing), _) => format!("Saved by {}", sharing.client.address()),
                    (None, Some(path)) => path.display().to_string(),
                    (None, None) => "Not saved to a file yet".into(),
                };
                ui.add(Label::new(theme::bold(session.title())).truncate()).on_hover_text(place);
            });
        });
    });
}

fn step_button(ui: &mut Ui, session: &mut Session, id: &str) {
    let command = Command::named(id);
    let title: String = command.title(session).chars().take(26).collect();
    widgets::command_as(ui, session, command, Button::new(format!("{}  {title}", command.icon)));
}

fn finder_button(ui: &mut Ui, session: &mut Session) {
    let command = Command::named("help.find");
    let text = RichText::new(format!("{}  Find a command", command.icon)).color(theme::FAINT);
    let button = Button::new(text).shortcut_text(command.keys_text(&session.settings)).fill(theme::WELL);
    ui.allocate_ui_with_layout(vec2(200.0, 23.0), Layout::left_to_right(Align::Center), |ui| {
        widgets::command_as(ui, session, command, button.min_size(vec2(200.0, 23.0)));
    });
}

fn menu(ui: &mut Ui, session: &mut Session, title: &str, groups: &[&[Command]]) {
    ui.set_min_width(220.0);
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (1.0, 6.0);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    if title == "Map" {
        terrains(ui, session);
        map_actions(ui, session);
    }
    let is_offered = |group: &&[Command]| group.iter().any(|command| command.is_offered(session));
    for (index, group) in Vec::from_iter(groups.iter().copied().filter(is_offered)).into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in group {
            if !command.is_offered(session) {
                continue;
            }
            let (is_on, icon) = (command.is_on(session), command.icon);
            let text = RichText::new(format!(
                "{}  {}",
                if is_on { icons::CHECK } else { icon },
                command.title(session)
            ));
            let button = Button::new(if is_on { text.color(theme::ACCENT) } else { text });
            widgets::command_as(
                ui,
                session,
                command,
                button.shortcut_text(command.keys_text(&session.settings)),
            );
        }
    }
}

fn terrains(ui: &mut Ui, session: &mut Session) {
    if session.host.terrains.len() < 2 {
        return;
    }
    for (terrain, name) in session.host.terrains.clone() {
        let text = match session.host.terrain == Some(terrain) {
            true => RichText::new(format!("{}  {name}", icons::CHECK)).color(theme::ACCENT),
            false => RichText::new(format!("{}  {name}", icons::MAP_TRIFOLD)),
        };
        if widgets::press(ui, Button::new(text), "Edits this one of the game's terrains.", None) {
            session.pick_terrain(terrain);
        }
    }
    ui.separator();
}

fn map_actions(ui: &mut Ui, session: &mut Session) {
    let registry = session.document.registry().clone();
    for are_settings in [true, false] {
        let mut tools = session.palette.tools(&registry);
        tools.retain(|tool| tool.gesture == Gesture::WholeMap && tool.category != "Script");
        tools.retain(|tool| MAP_SETTINGS.contains(&tool.id) == are_settings);
        for tool in &tools {
            let button = Button::new(format!("{}  {}…", theme::icon_of(tool.id), tool.name));
            if widgets::press(ui, button, &tool_panel::description(tool), session.change_refusal()) {
                session.open_map_action(tool.id);
            }
        }
        if !tools.is_empty() {
            ui.separator();
        }
    }
}
