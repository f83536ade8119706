//! Dialogs, which keep the keys and the pointer from the map until they are closed.

use std::any::Any;

use bevy_egui::egui::{self, Align, Context, Key, Layout, Modifiers, RichText, Ui};

use super::{theme, widgets};
use crate::session::Session;
use crate::session::questions::Question;

pub(crate) trait Dialog: Any + Send + Sync {
    /// Says whether it stays open.
    fn show(&mut self, context: &Context, session: &mut Session) -> bool;
}

pub(super) fn show_foremost(context: &Context, session: &mut Session) {
    let Some(mut dialog) = session.dialogs.pop() else { return };
    let depth = session.dialogs.len();
    if dialog.show(context, session) {
        // Behind any that it has opened.
        session.dialogs.insert(depth.min(session.dialogs.len()), dialog);
    } else {
        context.request_repaint();
    }
}

/// A titled box in the middle of the window. Both it and `contents` say whether it stays open.
pub(super) fn modal(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let frame = egui::Frame::window(&context.global_style()).inner_margin(18);
    let modal = egui::Modal::new(egui::Id::new(title)).frame(frame).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 60.0));
        ui.heading(title);
        ui.add_space(8.0);
        contents(ui)
    });
    // A click beside it is too easy a way to lose what was typed.
    let is_escaped =
        !modal.any_popup_open && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    modal.inner && !is_escaped
}

/// A row of buttons at the right. Enter presses the first.
pub(super) fn answer(ui: &mut Ui, choices: &[&'static str]) -> Option<&'static str> {
    ui.add_space(12.0);
    let mut chosen = None;
    let size = egui::vec2(ui.available_width(), widgets::LARGE_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        for (index, &choice) in choices.iter().enumerate() {
            let button = match (index, choice) {
                (0, _) => ui.add(widgets::primary(choice)).on_hover_text("Enter does this too."),
                (_, "Cancel") => ui.add(widgets::secondary(choice)).on_hover_text("Esc does this too."),
                _ => ui.add(widgets::secondary(choice)),
            };
            if button.clicked() {
                chosen = Some(choice);
            }
        }
    });
    let is_entered = ui.memory(|memory| memory.focused().is_none())
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    chosen.or(choices.first().copied().filter(|_| is_entered))
}

impl Dialog for Question {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        modal(context, &self.title, 420.0, |ui| {
            if let Some(cause) = &self.cause {
                widgets::card(ui, |ui| ui.label(RichText::new(cause).color(theme::WARNING)));
            }
            ui.label(&self.text);
            let labels: Vec<_> = self.choices.iter().map(|(label, _)| *label).collect();
            let Some(chosen) = answer(ui, &labels) else { return true };
            self.choices
                .drain(..)
                .filter(|(label, _)| *label == chosen)
                .for_each(|(_, answer)| answer(session));
            false
        })
    }
}
