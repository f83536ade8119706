//! The start screen, and the dialogs and panels for whole maps.

pub(super) mod action_panel;
pub(super) mod controls;
mod draft_picture;
mod drop_hint;
pub(crate) mod export;
mod heightmap_rows;
pub(crate) mod new_map;
pub(crate) mod screenshot;
mod start;
#[cfg(test)]
mod tests;

use bevy_egui::egui::Ui;

pub(super) use self::start::show as start_screen;
use crate::session::Session;

/// Whatever floats over the view or the start screen.
pub(super) fn floating(ui: &mut Ui, session: &mut Session) {
    if !session.maps.shows_start_screen {
        action_panel::banner(ui, session);
    }
    drop_hint::show(ui, session);
}
