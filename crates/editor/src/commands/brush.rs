//! Commands that choose tools and set the brush.

use egui_phosphor::regular as icons;

use super::Command;
use crate::input::Hold;
use crate::session::Session;
use crate::session::palette::Dial;

const CYCLES: &str = "Press the key again for the next tool.";

fn step_through(session: &mut Session, category: &str) {
    session.end_drag();
    if session.palette.tools_of(session.document.registry(), category).is_empty() {
        return session.warn("This game allows none of those tools");
    }
    session.palette.step_through(session.document.registry(), category);
}

pub(super) const CATEGORIES: &[Command] = &[
    Command::new("tools.height", icons::MOUNTAINS, "Height", CYCLES, |session| {
        step_through(session, "Height")
    })
    .keys(&["1"]),
    Command::new("tools.cliffs", icons::STEPS, "Cliffs", CYCLES, |session| step_through(session, "Cliffs"))
        .keys(&["2"]),
    Command::new("tools.paint", icons::PAINT_BRUSH, "Paint", CYCLES, |session| {
        step_through(session, "Paint")
    })
    .keys(&["3"]),
    Command::new("tools.vegetation", icons::TREE, "Vegetation", CYCLES, |session| {
        step_through(session, "Vegetation")
    })
    .keys(&["4"]),
    Command::new("tools.decor", icons::CUBE, "Decor", CYCLES, |session| step_through(session, "Decor"))
        .keys(&["5"]),
    Command::new("tools.water", icons::DROP, "Water", CYCLES, |session| step_through(session, "Water"))
        .keys(&["6"]),
    Command::new("tools.pathing", icons::FOOTPRINTS, "Pathing", CYCLES, |session| {
        step_through(session, "Pathing")
    })
    .keys(&["7"]),
    Command::new("tools.markers", icons::FLAG, "Markers", CYCLES, |session| step_through(session, "Markers"))
        .keys(&["8"]),
    Command::new("tools.roads", icons::PATH, "Roads", CYCLES, |session| step_through(session, "Roads"))
        .keys(&["9"]),
    Command::new("tools.stamps", icons::STAMP, "Stamps", CYCLES, |session| step_through(session, "Stamps"))
        .keys(&["0"]),
];

fn nudge(session: &mut Session, dial: Dial, notches: f64) {
    let reading = session.palette.turn(dial, notches, session.document.registry());
    session.say(reading);
}

pub(super) const BRUSH: &[Command] = &[
    Command::new("brush.smaller", icons::MINUS_CIRCLE, "Smaller brush", "Shrinks the radius.", |session| {
        nudge(session, Dial::Radius, -1.0)
    })
    .keys(&["["])
    .repeating(),
    Command::new("brush.larger", icons::PLUS_CIRCLE, "Larger brush", "Grows the radius.", |session| {
        nudge(session, Dial::Radius, 1.0)
    })
    .keys(&["]"])
    .repeating(),
    Command::new("brush.weaker", icons::MINUS_CIRCLE, "Weaker brush", "Lowers the strength.", |session| {
        nudge(session, Dial::Strength, -1.0)
    })
    .keys(&["Shift+["])
    .repeating(),
    Command::new("brush.stronger", icons::PLUS_CIRCLE, "Stronger brush", "Raises the strength.", |session| {
        nudge(session, Dial::Strength, 1.0)
    })
    .keys(&["Shift+]"])
    .repeating(),
    Command::held(
        "brush.radius",
        icons::ARROWS_HORIZONTAL,
        "Hold and drag: radius",
        Hold::Dial(Dial::Radius),
    )
    .keys(&["R"]),
    Command::held(
        "brush.hardness",
        icons::ARROWS_HORIZONTAL,
        "Hold and drag: hardness",
        Hold::Dial(Dial::Hardness),
    )
    .keys(&["H"]),
    Command::held(
        "brush.strength",
        icons::ARROWS_HORIZONTAL,
        "Hold and drag: strength",
        Hold::Dial(Dial::Strength),
    )
    .keys(&["T"]),
    Command::held(
        "brush.weight",
        icons::ARROWS_HORIZONTAL,
        "Hold and drag: target weight",
        Hold::Dial(Dial::Weight),
    )
    .keys(&["V"]),
];
