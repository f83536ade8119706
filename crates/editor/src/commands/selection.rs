//! Commands for the selection.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::session::palette::SELECT_TOOL;
use crate::session::selection::handles::Purpose;
use crate::session::selection::kinds::Kind;

fn without_selection(session: &Session) -> Option<&'static str> {
    session.selected().is_empty().then_some("Select something first")
}

fn without_free_selection(session: &Session) -> Option<&'static str> {
    let is_locked = !session.selection.chosen.can_change();
    without_selection(session).or(session.tool_refusal(SELECT_TOOL)).or(is_locked.then_some("It is locked"))
}

fn has_handles(session: &Session, purpose: Purpose) -> bool {
    session.is_selecting() && session.selection.handles.purpose == purpose
}

pub(super) const CLIPBOARD: &[Command] = &[
    Command::new(
        "select.cut",
        icons::SCISSORS,
        "Cut",
        "Copies the selection and removes it.",
        Session::cut_selection,
    )
    .keys(&["Ctrl+X"])
    .unless(without_free_selection),
    Command::new(
        "select.copy",
        icons::COPY,
        "Copy",
        "Puts the selection on the clipboard, for this editor or another.",
        Session::copy_selection,
    )
    .keys(&["Ctrl+C"])
    .unless(without_selection),
    Command::new(
        "select.paste",
        icons::CLIPBOARD,
        "Paste",
        "Adds the copied objects under the pointer, or in the middle of the view.",
        Session::paste,
    )
    .keys(&["Ctrl+V"]),
    Command::new(
        "select.paste-in-place",
        icons::CLIPBOARD_TEXT,
        "Paste in place",
        "Adds the copied objects where they stood in their own map.",
        |session| session.paste_to(None),
    )
    .keys(&["Ctrl+Shift+V"]),
    Command::new(
        "select.duplicate",
        icons::COPY_SIMPLE,
        "Duplicate",
        "Adds copies beside the selection, and selects them.",
        Session::duplicate_selection,
    )
    .keys(&["Ctrl+D"])
    .unless(without_free_selection),
    Command::new(
        "select.delete",
        icons::TRASH,
        "Delete",
        "Removes the selection.",
        Session::delete_selection,
    )
    .keys(&["Delete", "Backspace"])
    .unless(without_free_selection),
    Command::new(
        "select.all",
        icons::SELECTION_ALL,
        "Select all",
        "Selects every object whose kind is not hidden or locked in the outline.",
        Session::select_all,
    )
    .keys(&["Ctrl+A"])
    .unless(|session| session.document.map().objects().is_empty().then_some("The map has no objects yet")),
];

pub(super) const ARRANGING: &[Command] = &[
    Command::new(
        "select.ground",
        icons::ARROW_LINE_DOWN,
        "Snap to ground",
        "Puts whatever is raised or sunk back on the ground.",
        Session::ground_selection,
    )
    .keys(&["End"])
    .unless(without_free_selection),
    Command::new(
        "select.quarter-turn",
        icons::ARROW_CLOCKWISE,
        "Turn by 90°",
        "Turns the selection clockwise about its middle.",
        Session::turn_selection,
    )
    .keys(&["Ctrl+R"])
    .unless(without_free_selection),
    Command::new(
        "select.lock",
        icons::LOCK_SIMPLE,
        "Lock",
        "Locks or unlocks decor. No tool moves or erases what is locked.",
        Session::lock_selection,
    )
    .keys(&["Ctrl+L"])
    .on_when(Session::is_selection_locked)
    .unless(|session| {
        let has_decor = session.selection.chosen.count_of(Kind::Decor) > 0;
        without_selection(session)
            .or((!has_decor).then_some("Only decor has a lock of its own; the outline locks whole kinds"))
    }),
    Command::new(
        "select.copy-transform",
        icons::EYEDROPPER,
        "Copy transform",
        "Remembers an object's lift, turn, tilt and size, to give them to others.",
        Session::copy_transform,
    )
    .keys(&["Ctrl+Alt+C"])
    .unless(|session| match session.lone_object().map(Kind::of) {
        None => Some("Select one object first"),
        Some(kind) => (kind == Some(Kind::Road)).then_some("A road has only its joints"),
    }),
    Command::new(
        "select.paste-transform",
        icons::PAINT_BRUSH_HOUSEHOLD,
        "Paste transform",
        "Gives the selection the copied lift, turn, tilt and size. Each object stays where it is.",
        Session::paste_transform,
    )
    .keys(&["Ctrl+Alt+V"])
    .unless(|session| {
        without_free_selection(session).or((!session.has_transform()).then_some("Copy a transform first"))
    }),
];

pub(super) const HANDLES: &[Command] = &[
    Command::new(
        "select.tool",
        icons::CURSOR,
        "Select",
        "Takes up the Select tool, or goes back to the tool before it.",
        Session::toggle_selecting,
    )
    .keys(&["Space"])
    .on_when(Session::is_selecting),
    Command::new(
        "select.move",
        icons::ARROWS_OUT_CARDINAL,
        "Move",
        "Shows the arrows that move the selection.",
        |session| session.use_handles(Purpose::Move),
    )
    .keys(&["Z"])
    .on_when(|session| has_handles(session, Purpose::Move)),
    Command::new(
        "select.turn",
        icons::ARROWS_CLOCKWISE,
        "Turn",
        "Shows the ring that turns the selection.",
        |session| session.use_handles(Purpose::Turn),
    )
    .keys(&["X"])
    .on_when(|session| has_handles(session, Purpose::Turn)),
    Command::new(
        "select.scale",
        icons::RESIZE,
        "Scale",
        "Shows the knobs that scale the selection.",
        |session| session.use_handles(Purpose::Scale),
    )
    .keys(&["C"])
    .on_when(|session| has_handles(session, Purpose::Scale)),
    Command::new(
        "select.snap",
        icons::MAGNET,
        "Snap",
        "Moves, turns and scales in whole steps. Ctrl does the opposite during a drag.",
        |session| session.selection.handles.snaps ^= true,
    )
    .keys(&["J"])
    .on_when(|session| session.selection.handles.snaps),
    Command::new(
        "select.local",
        icons::COMPASS,
        "Local axes",
        "Turns the arrows with the object, or lays them along the map again.",
        |session| session.selection.handles.is_local ^= true,
    )
    .keys(&["Shift+J"])
    .on_when(|session| session.selection.handles.is_local),
];
