//! Commands for what is being drawn with a tool.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;

fn without_line(session: &Session) -> Option<&'static str> {
    session.drafted_joints().is_empty().then_some("No road is being drawn")
}

fn without_road(session: &Session) -> Option<&'static str> {
    session.chosen_road().is_none().then_some("Click a joint of a road first, with the Road tool")
}

fn without_stamp(session: &Session) -> Option<&'static str> {
    (!session.is_placing_stamp()).then_some("No stamp is being placed")
}

pub(super) const DRAWING: &[Command] = &[
    Command::new(
        "line.finish",
        icons::CHECK,
        "Finish the road",
        "Ends it at the last joint.",
        Session::finish_line,
    )
    .keys(&["Enter"])
    .unless(|session| {
        without_line(session).or((!session.can_finish_line()).then_some("It needs another joint"))
    }),
    Command::new(
        "line.back",
        icons::BACKSPACE,
        "Take a joint back",
        "Removes the last joint of the road that is being drawn.",
        Session::take_joint_back,
    )
    .keys(&["Backspace"])
    .unless(without_line),
    Command::new(
        "line.drop",
        icons::X,
        "Drop the road",
        "Gives up the road that is being drawn, as Esc does.",
        Session::drop_line,
    )
    .unless(without_line),
    Command::new(
        "road.delete-joint",
        icons::MINUS_CIRCLE,
        "Delete the joint",
        "Removes the joint under the pointer, or the chosen one, from its road.",
        Session::delete_joint,
    )
    .keys(&["Delete"])
    .unless(|session| session.joint_to_delete().is_none().then_some("Nothing is chosen to delete")),
    Command::new(
        "road.restyle",
        icons::PAINT_ROLLER,
        "Restyle the road",
        "Gives the chosen road the tool's width, material and paint.",
        |session| session.change_chosen_road("restyle"),
    )
    .unless(without_road),
    Command::new(
        "road.delete",
        icons::TRASH,
        "Delete the road",
        "Removes the chosen road. The ground comes back; felled trees do not.",
        |session| session.change_chosen_road("delete"),
    )
    .unless(without_road),
    Command::new(
        "stamp.turn-left",
        icons::ARROW_COUNTER_CLOCKWISE,
        "Turn the stamp left",
        "Turns it anticlockwise by a quarter.",
        |session| session.turn_stamp(-1),
    )
    .keys(&["Comma"])
    .unless(without_stamp),
    Command::new(
        "stamp.turn-right",
        icons::ARROW_CLOCKWISE,
        "Turn the stamp right",
        "Turns it clockwise by a quarter.",
        |session| session.turn_stamp(1),
    )
    .keys(&["Period"])
    .unless(without_stamp),
    Command::new(
        "stamp.mirror",
        icons::FLIP_HORIZONTAL,
        "Mirror the stamp",
        "Swaps its west and east.",
        Session::mirror_stamp,
    )
    .keys(&["N"])
    .on_when(|session| session.stamp_orientation().is_mirrored)
    .unless(without_stamp),
    Command::new(
        "stamp.save",
        icons::FLOPPY_DISK,
        "Save the stamp…",
        "Writes it to a file, for other maps and for scripts.",
        Session::ask_to_save_stamp,
    )
    .unless(|session| session.stamp().is_none().then_some("Copy an area first")),
    Command::new(
        "stamp.load",
        icons::FOLDER_OPEN,
        "Load a stamp…",
        "Takes a stamp's file, or a small map, in hand to place it.",
        Session::ask_to_load_stamp,
    ),
];
