//! The list of all keys, in which they can be changed.

use bevy_egui::egui::{self, Align, Button, Context, Key, Layout, Ui};
use egui_phosphor::regular as icons;

use super::dialog::{self, Dialog};
use super::{theme, widgets};
use crate::commands::Command;
use crate::commands::shortcut::Shortcut;
use crate::session::Session;
use crate::session::pointer::Modifiers;
use crate::session::settings::Settings;

#[derive(Default)]
pub(crate) struct KeysDialog {
    search: String,
    /// The command that the next key goes to, and which of its keys that replaces.
    listening: Option<(&'static Command, usize)>,
    /// Which commands the last change took a key from.
    warning: String,
}

impl Dialog for KeysDialog {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        let settings = &mut session.settings;
        self.listen(context, settings);
        dialog::modal(context, "Keys", 520.0, |ui| {
            widgets::search_field(ui, &mut self.search, "Search by name or key");
            let height = (context.content_rect().height() - 260.0).clamp(120.0, 560.0);
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
                .show(ui, |ui| self.list(ui, settings));
            match self.listening {
                Some(_) => ui.colored_label(theme::ACCENT, "Press the new key. Esc keeps the old one."),
                None if self.warning.is_empty() => {
                    ui.colored_label(theme::FAINT, "Click a key to change it.")
                }
                None => ui.colored_label(theme::WARNING, &self.warning),
            };
            let answer = dialog::answer(ui, &["Done", "Reset all"]);
            if answer == Some("Reset all") {
                settings.keys.clear();
                self.warning.clear();
            }
            answer != Some("Done")
        })
    }
}

impl KeysDialog {
    fn listen(&mut self, context: &Context, settings: &mut Settings) {
        let Some((command, index)) = self.listening else { return };
        let pressed = context.input_mut(|input| {
            let mut keys = input
                .events
                .extract_if(.., |event| matches!(event, egui::Event::Key { .. } | egui::Event::Text(_)));
            let pressed = keys.find_map(|event| match event {
                egui::Event::Key {
                    key,
                    pressed: true,
                    modifiers: egui::Modifiers { command: ctrl, shift, alt, .. },
                    ..
                } => Some(Shortcut { modifiers: Modifiers { ctrl, shift, alt }, key }),
                _ => None,
            });
            keys.for_each(drop);
            pressed
        });
        let Some(pressed) = pressed else { return };
        self.listening = None;
        let mut keys = command.shortcuts(settings);
        if pressed.key != Key::Escape && !keys.contains(&pressed) {
            keys.splice(index.min(keys.len())..(index + 1).min(keys.len()), [pressed]);
            self.bind(command, settings, &keys);
        }
    }

    fn bind(&mut self, command: &Command, settings: &mut Settings, keys: &[Shortcut]) {
        let robbed: Vec<_> = command.bind(settings, keys).iter().map(|other| other.label).collect();
        self.warning = if robbed.is_empty() {
            String::new()
        } else {
            format!("That key was taken from {}.", robbed.join(" and "))
        };
    }

    fn list(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let mut last_heading = "";
        for (heading, command) in Command::all() {
            let keys = command.shortcuts(settings);
            let names: Vec<_> = keys.iter().map(Shortcut::to_string).collect();
            if !widgets::is_found(&self.search, &format!("{heading} {} {}", command.label, names.join(" "))) {
                continue;
            }
            if std::mem::replace(&mut last_heading, heading) != heading {
                ui.add_space(4.0);
                ui.label(theme::bold(heading).color(theme::FAINT));
            }
            ui.horizontal(|ui| {
                ui.label(format!("{}  {}", command.icon, command.label)).on_hover_text(command.help);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.key_buttons(ui, settings, command, &names)
                });
            });
        }
    }

    fn key_buttons(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        command: &'static Command,
        names: &[String],
    ) {
        ui.add_space(12.0);
        let is_usual = !settings.keys.contains_key(command.id);
        if widgets::press(
            ui,
            widgets::small_icon(icons::ARROW_COUNTER_CLOCKWISE),
            "Gives it its usual keys.",
            is_usual.then_some("It has them"),
        ) {
            self.bind(command, settings, &command.usual_shortcuts());
        }
        if widgets::press(
            ui,
            widgets::small_icon(icons::X),
            "Leaves it with no key.",
            names.is_empty().then_some("It has none"),
        ) {
            self.bind(command, settings, &[]);
        }
        for index in (0..=names.len()).rev() {
            let is_listening =
                self.listening.is_some_and(|(other, at)| other.id == command.id && at == index);
            let (button, tip) = match names.get(index) {
                _ if is_listening => (Button::new("Press a key…").selected(true), "Esc keeps the old one."),
                Some(name) => (Button::new(name).min_size(egui::vec2(34.0, 0.0)), "Changes this key."),
                None => (widgets::small_icon(icons::PLUS), "Adds a key."),
            };
            if widgets::press(ui, button, tip, None) {
                self.listening = Some((command, index));
            }
        }
    }
}
