//! Commands that open, make, import and export maps.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::session::files::{Leave, MAP_FILES};
use crate::session::questions::{FileRequest, FileUse};
use crate::ui::maps::export::ExportDialog;
use crate::ui::maps::new_map::NewMapDialog;
use crate::ui::maps::screenshot::ScreenshotDialog;

pub(super) const OPENING: &[Command] = &[
    Command::new(
        "file.new",
        icons::FILE_PLUS,
        "New…",
        "Makes a map: flat, generated or from a heightmap.",
        |session| session.open_dialog(NewMapDialog::default()),
    )
    .keys(&["Ctrl+N"])
    .unless(Session::game_s_refusal),
    Command::new("file.open", icons::FOLDER_OPEN, "Open…", "Opens a map file.", |session| {
        let request = FileRequest {
            title: "Open a map",
            purpose: FileUse::Open,
            kind: MAP_FILES,
            folder: session.open_game_s_folder(),
            name: String::new(),
        };
        session.ask_for_file(request, |session, path| session.leave(Leave::Open(path)));
    })
    .keys(&["Ctrl+O"])
    .unless(Session::game_s_refusal),
    Command::new(
        "file.browse",
        icons::SQUARES_FOUR,
        "Browse maps",
        "Shows the start screen, with the demo maps, recent ones and your own. This map stays open.",
        Session::show_start_screen,
    )
    .keys(&["Ctrl+M"])
    .unless(|session| session.maps.shows_start_screen.then_some("This is the map browser")),
];

pub(super) const EXCHANGE: &[Command] = &[
    Command::new(
        "map.import",
        icons::DOWNLOAD_SIMPLE,
        "Import…",
        "Makes a map from a heightmap, a Warcraft III map or a Moving AI grid, takes a stamp in hand, or runs a script.",
        Session::ask_to_import,
    )
    .keys(&["Ctrl+I"]),
    Command::new(
        "map.export",
        icons::EXPORT,
        "Export…",
        "Writes the map as a glTF scene, a heightmap, splat maps, a navmesh, a minimap, a report, arrays or a grid.",
        |session| session.open_dialog(ExportDialog),
    )
    .keys(&["Ctrl+E"]),
    Command::new(
        "map.screenshot",
        icons::CAMERA,
        "Screenshot…",
        "Saves a picture of the map at any size, without panels or overlays.",
        |session| session.open_dialog(ScreenshotDialog),
    )
    .keys(&["F12"]),
];
