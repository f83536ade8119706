//! Commands for overlays and probes.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;
use crate::session::overlays::Probe;

/// A command that flips one of the overlays' switches.
macro_rules! switch {
    ($field:ident, $id:literal, $icon:expr, $label:literal, $help:literal) => {
        Command::new($id, $icon, $label, $help, |session| session.overlays.$field ^= true)
            .on_when(|session| session.overlays.$field)
    };
}

pub(super) const OVERLAYS: &[Command] = &[
    switch!(
        shows_pathing,
        "overlay.pathing",
        icons::FOOTPRINTS,
        "Pathing",
        "Shows where a unit can go, and where buildings fit."
    )
    .keys(&["P"]),
    switch!(shows_grid, "overlay.grid", icons::GRID_FOUR, "Grid", "Draws the lines between cells.")
        .keys(&["G"]),
    switch!(
        shows_levels,
        "overlay.levels",
        icons::STACK,
        "Levels and contours",
        "Gives each cliff level a colour, and draws lines of equal height."
    )
    .keys(&["L"]),
    switch!(
        shows_slope,
        "overlay.slope",
        icons::ANGLE,
        "Slope",
        "Shows what is too steep to build on, or to walk on."
    )
    .keys(&["K"]),
    switch!(
        hides_markers,
        "overlay.markers",
        icons::MAP_PIN,
        "Markers",
        "Shows starts, bases, markers and regions, with their names."
    )
    .on_when(|session| !session.overlays.hides_markers)
    .keys(&["M"]),
    switch!(
        shows_sight,
        "overlay.sight",
        icons::EYE,
        "Sight",
        "Shows what a unit would see from the pointer."
    )
    .keys(&["I"]),
    switch!(
        shows_territories,
        "overlay.territories",
        icons::FLAG_BANNER,
        "Territories",
        "Colours the ground that each player reaches first."
    ),
    switch!(
        shows_chokes,
        "overlay.chokes",
        icons::ARROWS_IN_LINE_HORIZONTAL,
        "Chokes",
        "Marks the narrow places, with their widths."
    ),
    switch!(
        shows_changes,
        "overlay.changes",
        icons::GIT_DIFF,
        "Changes",
        "Colours what has changed since the map was last saved, or since sharing began."
    )
    .keys(&["Shift+C"]),
];

pub(super) const PROBES: &[Command] = &[
    Command::new(
        "probe.ruler",
        icons::RULER,
        "Path ruler",
        "Measures the way that a unit takes between two points.",
        |session| session.toggle_probe(Probe::Ruler),
    )
    .keys(&["U"])
    .on_when(|session| session.palette.probe == Some(Probe::Ruler)),
    Command::new(
        "probe.wall-off",
        icons::BARRICADE,
        "Wall-off test",
        "Places ghost buildings, and shows which units get past them.",
        |session| session.toggle_probe(Probe::WallOff),
    )
    .keys(&["B"])
    .on_when(|session| session.palette.probe == Some(Probe::WallOff)),
];

pub(super) const OPTIONS: &[Command] = &[
    Command::new(
        "overlay.next-unit",
        icons::PERSON_SIMPLE,
        "Next unit size",
        "Changes the unit that pathing, sight and the path ruler are for.",
        Session::choose_next_unit,
    )
    .keys(&["Shift+P"]),
    Command::new(
        "overlay.next-movement",
        icons::SAILBOAT,
        "Next way of moving",
        "Makes that unit walk, swim, sail or fly.",
        Session::choose_next_movement,
    ),
    Command::new(
        "probe.clear-wall",
        icons::TRASH,
        "Clear ghost buildings",
        "Takes away the buildings and pins of the wall-off test.",
        |session| session.overlays.wall_off.clear(),
    )
    .keys(&["Shift+B"])
    .unless(|session| session.overlays.wall_off.pins.is_none().then_some("There are no ghost buildings")),
];
