//! Commands for the camera and the panels.

use bevy::math::{Vec3, Vec3Swizzles};
use egui_phosphor::regular as icons;

use super::Command;
use crate::input::Hold;
use crate::session::Session;
use crate::session::navigation::CameraKind;

fn frame(session: &mut Session) {
    let (bounds, map) = (session.selection_bounds(), session.document.map());
    match bounds {
        Some([min, max]) => session.navigation.fly_to(map, min.midpoint(max).xz(), min.distance(max) / 2.0),
        None => session.navigation.fly(|navigation| navigation.frame_map(map)),
    }
}

/// Asking for the camera that is in use goes back to the usual one.
fn switch_to(session: &mut Session, kind: CameraKind) {
    let kind = if session.navigation.kind == kind { CameraKind::Orbit } else { kind };
    session.navigation.change_kind(session.document.map(), kind);
}

fn zoom(session: &mut Session, notches: f32) {
    let pixel = session.pointer.pixel.unwrap_or(session.navigation.middle());
    session.navigation.zoom(session.document.map(), pixel, notches);
}

pub(super) const CAMERA: &[Command] = &[
    Command::new(
        "view.frame",
        icons::CORNERS_OUT,
        "Frame",
        "Shows all of the selection, or else of the map.",
        frame,
    )
    .keys(&["F"]),
    Command::new(
        "view.game",
        icons::VIDEO_CAMERA,
        "Game camera",
        "Faces north at the angle of a game.",
        |session| switch_to(session, CameraKind::Orbit),
    )
    .keys(&["Home"])
    .on_when(|session| session.navigation.kind == CameraKind::Orbit),
    Command::new(
        "view.top-down",
        icons::ARROW_LINE_DOWN,
        "Top-down camera",
        "Looks straight down.",
        |session| switch_to(session, CameraKind::TopDown),
    )
    .keys(&["Ctrl+T"])
    .on_when(|session| session.navigation.kind == CameraKind::TopDown),
    Command::new(
        "view.free",
        icons::DRONE,
        "Free camera",
        "Flies where it looks. Right-drag looks around.",
        |session| switch_to(session, CameraKind::Free),
    )
    .keys(&["Ctrl+F"])
    .on_when(|session| session.navigation.kind == CameraKind::Free),
];

pub(super) const PANELS: &[Command] = &[
    Command::new(
        "view.panels",
        icons::FRAME_CORNERS,
        "Hide or show both panels",
        "Gives the view the whole window, or takes it back.",
        |session| {
            let layout = &mut session.settings.layout;
            let shows = !layout.shows_tools && !layout.shows_side;
            (layout.shows_tools, layout.shows_side) = (shows, shows);
        },
    )
    .keys(&["Tab"]),
    Command::new(
        "view.left-panel",
        icons::SIDEBAR_SIMPLE,
        "Left panel",
        "The tool and its settings.",
        |session| session.settings.layout.shows_tools ^= true,
    )
    .on_when(|session| session.settings.layout.shows_tools),
    Command::new(
        "view.right-panel",
        icons::SQUARE_HALF,
        "Right panel",
        "The minimap and the tabs under it.",
        |session| session.settings.layout.shows_side ^= true,
    )
    .on_when(|session| session.settings.layout.shows_side),
];

pub(super) const MOVES: &[Command] = &[
    Command::held("camera.forward", icons::ARROW_UP, "Move forward", Hold::Glide(Vec3::Z)).keys(&["W", "Up"]),
    Command::held("camera.back", icons::ARROW_DOWN, "Move back", Hold::Glide(Vec3::NEG_Z))
        .keys(&["S", "Down"]),
    Command::held("camera.left", icons::ARROW_LEFT, "Move left", Hold::Glide(Vec3::NEG_X))
        .keys(&["A", "Left"]),
    Command::held("camera.right", icons::ARROW_RIGHT, "Move right", Hold::Glide(Vec3::X))
        .keys(&["D", "Right"]),
    Command::held(
        "camera.turn-left",
        icons::ARROW_COUNTER_CLOCKWISE,
        "Turn left, or fly down",
        Hold::Glide(Vec3::NEG_Y),
    )
    .keys(&["Q"]),
    Command::held("camera.turn-right", icons::ARROW_CLOCKWISE, "Turn right, or fly up", Hold::Glide(Vec3::Y))
        .keys(&["E"]),
    Command::new(
        "camera.zoom-in",
        icons::MAGNIFYING_GLASS_PLUS,
        "Zoom in",
        "Moves toward the pointer.",
        |session| zoom(session, 1.5),
    )
    .keys(&["="])
    .repeating(),
    Command::new(
        "camera.zoom-out",
        icons::MAGNIFYING_GLASS_MINUS,
        "Zoom out",
        "Moves away from the pointer.",
        |session| zoom(session, -1.5),
    )
    .keys(&["-"])
    .repeating(),
];
