//! Commands for the history.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::ui::keys::KeysDialog;

pub(super) const HISTORY: &[Command] = &[
    Command::new("edit.undo", icons::ARROW_U_UP_LEFT, "Undo", "Takes back the last step.", Session::undo)
        .keys(&["Ctrl+Z"])
        .repeating()
        .of(|session| session.undo_name())
        .unless(|session| {
            let is_under_way = session.pointer.is_dragging()
                || session.is_applying()
                || !session.drafted_joints().is_empty();
            let is_idle = session.undo_name().is_none() && !is_under_way;
            session.change_refusal().or(is_idle.then_some("Nothing to undo"))
        }),
    Command::new(
        "edit.redo",
        icons::ARROW_U_UP_RIGHT,
        "Redo",
        "Makes the step that was undone again.",
        Session::redo,
    )
    .keys(&["Ctrl+Y", "Ctrl+Shift+Z"])
    .repeating()
    .of(|session| session.redo_name())
    .unless(|session| {
        session.change_refusal().or(session.redo_name().is_none().then_some("Nothing to redo"))
    }),
];

pub(super) const PREFERENCES: &[Command] = &[Command::new(
    "edit.keys",
    icons::KEYBOARD,
    "Keys…",
    "Lists every key, and lets you change them.",
    |session| session.open_dialog(KeysDialog::default()),
)
.keys(&["Ctrl+,"])];
