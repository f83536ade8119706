//! All that the editor shows during a play test: the way out of it.

use bevy_egui::egui::{self, Align2, Button, Context, Order, RichText, Sense};

use super::theme;
use crate::session::Session;

/// The context may be a game's, so it counts on none of the editor's fonts.
pub(crate) fn show(context: &Context, session: &mut Session) {
    let area = egui::Area::new("play test".into()).order(Order::Foreground);
    area.anchor(Align2::CENTER_TOP, [0.0, 6.0]).show(context, |ui| {
        theme::floating_frame().show(ui, |ui| {
            // With the focus, it would be pressed by the game's Space or Enter.
            let button = Button::new(RichText::new("Stop").color(theme::TEXT)).sense(Sense::CLICK);
            let button = button.shortcut_text(RichText::new("Esc").color(theme::ACCENT)).fill(theme::CARD);
            if ui.add(button).on_hover_text("Ends the play test, and goes back to the editor.").clicked() {
                session.stop_play_test();
            }
        });
    });
}
