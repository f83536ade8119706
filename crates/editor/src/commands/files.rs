//! Commands that keep the user's work.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::session::files::Leave;
use crate::session::jobs::Notice;

pub(super) const SAVING: &[Command] = &[
    Command::new("file.save", icons::FLOPPY_DISK, "Save", "Writes the map to its file.", |session| {
        session.save(None)
    })
    .keys(&["Ctrl+S"])
    .unless(Session::lacks_map),
    Command::new(
        "file.save-as",
        icons::FLOPPY_DISK_BACK,
        "Save as…",
        "Writes the map to another file.",
        |session| session.save_as(None),
    )
    .keys(&["Ctrl+Shift+S"])
    .unless(Session::lacks_map),
    Command::new(
        "file.reload",
        icons::ARROWS_CLOCKWISE,
        "Reload",
        "Reads the map from its file again, as a step that can be undone.",
        Session::reload,
    )
    .keys(&["Ctrl+Shift+R"])
    .unless(|session| session.hides_map().or(session.path().is_none().then_some("The map has no file yet"))),
    Command::new(
        "file.recover",
        icons::LIFEBUOY,
        "Recover unsaved work…",
        "Offers the work of any editor that stopped before it was saved.",
        |session| session.offer_lost_work(Notice::Shown("Looking for unsaved work".into())),
    ),
];

pub(super) const RECORDING: &[Command] = &[
    Command::new(
        "script.record",
        icons::RECORD,
        "Record a script",
        "Records your steps from now on, as a script that makes them again.",
        Session::start_recording,
    )
    .keys(&["F9"])
    .unless(|session| session.hides_map().or(session.recorded_steps().map(|_| "A script is being recorded"))),
    Command::new(
        "script.stop",
        icons::STOP_CIRCLE,
        "Stop recording…",
        "Saves the recorded steps as a script, with the map that they start from.",
        |session| session.stop_recording(None),
    )
    .keys(&["F9"])
    .unless(|session| session.recorded_steps().is_none().then_some("Nothing is being recorded")),
    Command::new(
        "script.run",
        icons::SCROLL,
        "Run a script…",
        "Runs a script on this map, as one step.",
        Session::ask_for_script,
    )
    .unless(Session::lacks_map),
];

pub(super) const QUITTING: &[Command] = &[
    Command::new(
        "file.quit",
        icons::SIGN_OUT,
        "Quit",
        "Asks about unsaved changes, and closes the editor.",
        |session| session.leave(Leave::Quit),
    )
    .keys(&["Ctrl+Q"])
    .only_when(|session| !session.host.is_game),
    Command::new(
        "editor.hide",
        icons::GAME_CONTROLLER,
        "Back to the game",
        "Hides the editor. Your changes stay in the game, and their history is kept.",
        |session| session.host.wants_to_hide = true,
    )
    .keys(&["F2"])
    .only_when(|session| session.host.is_game),
];
