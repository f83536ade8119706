//! Commands for the content pack.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::session::pack::editing::Way;
use crate::ui::pack::NewPack;

pub(super) const PACK: &[Command] = &[Command::new(
    "pack.panel",
    icons::PACKAGE,
    "Content pack",
    "Chooses and edits the textures, models and kinds of things that the map is made with.",
    |session| session.show_pack_panel(!session.pack_editing.is_open),
)
.keys(&["Ctrl+K"])
.on_when(|session| session.pack_editing.is_open)];

/// Undo and redo share the keys of the map's, and get them while a change to the pack is the last thing done.
pub(super) const EDITING: &[Command] = &[
    Command::new(
        "pack.open",
        icons::FOLDER_OPEN,
        "Open a pack…",
        "Uses the content pack in a folder for this map.",
        Session::ask_for_pack,
    )
    .unless(Session::free_change_refusal),
    Command::new(
        "pack.new",
        icons::FOLDER_PLUS,
        "New pack…",
        "Makes a folder for your own textures and models, and uses it for this map.",
        |session| session.open_dialog(NewPack::new(session)),
    )
    .unless(Session::free_change_refusal),
    Command::new(
        "pack.built-in",
        icons::CUBE,
        "Use the built-in pack",
        "Goes back to the content pack that comes with Highground.",
        Session::use_built_in_pack,
    )
    .unless(|session| {
        let is_in_use = session.document.pack().id == "builtin" && session.has_map_s_pack();
        session.free_change_refusal().or(is_in_use.then_some("It is in use"))
    }),
    Command::new(
        "pack.undo",
        icons::ARROW_U_UP_LEFT,
        "Undo in the pack",
        "Takes back a change to the content pack, if that was the last thing done.",
        |session| session.travel_in_pack(Way::Back),
    )
    .keys(&["Ctrl+Z"])
    .unless(|session| {
        session.change_refusal().or((!session.is_pack_step_next(Way::Back)).then_some("Nothing to undo"))
    }),
    Command::new(
        "pack.redo",
        icons::ARROW_U_UP_RIGHT,
        "Redo in the pack",
        "Makes the change to the content pack that was undone again.",
        |session| session.travel_in_pack(Way::Forward),
    )
    .keys(&["Ctrl+Y", "Ctrl+Shift+Z"])
    .unless(|session| {
        session.change_refusal().or((!session.is_pack_step_next(Way::Forward)).then_some("Nothing to redo"))
    }),
];
