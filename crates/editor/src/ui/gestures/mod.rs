//! What a tool shows on the ground and in its card: the brush with its copies, drags, and what a click would do.

mod axes;
mod brush;
mod cards;
pub(super) mod pen;
mod prospect;
mod roads;
mod spans;

use bevy_egui::egui::{Color32, Ui};
use egui_phosphor::regular as icons;
use highground::edit::Gesture;
use highground::map::{Lattice, Point, Twin};

use self::pen::Pen;
use super::ground::{Fade, Ground};
use super::theme;
use crate::session::Session;
use crate::session::gestures::block::block_under;
use crate::session::gestures::roads::ROAD_TOOL;
use crate::session::gestures::stamps::stamp_cells;
use crate::session::palette::Mode;

/// Whatever the chosen tool needs in the left panel beside its settings.
pub(super) fn tool_card(ui: &mut Ui, session: &mut Session) {
    match session.palette.tool {
        "stamp.copy" | "stamp.place" => cards::stamp(ui, session),
        _ if session.gesture() == Gesture::Joints => cards::line(ui, session),
        _ => {}
    }
}

/// Whether the pointer decides this setting of a tool, so that its form leaves it out.
pub(super) fn is_set_by_gesture(tool: &str, setting: &str) -> bool {
    matches!((tool, setting), (ROAD_TOOL, "edit" | "road") | ("stamp.place", "quarters" | "flip"))
}

fn twins_of(ground: &Ground, session: &Session) -> Vec<Twin> {
    session.palette.symmetry.twins(ground.map.layout(), ground.map.info().symmetry_center)
}

/// Those of the symmetry, which lie under all other marks.
pub(super) fn axes(ground: &Ground, session: &Session) {
    axes::show(&Pen::new(ground), &twins_of(ground, session));
}

pub(super) fn marks(ground: &Ground, session: &Session) {
    let (pen, twins) = (&Pen::new(ground), &twins_of(ground, session));
    if session.palette.mode() != Mode::Tool || session.gesture() == Gesture::WholeMap {
        return;
    }
    if session.is_picking() {
        return pen.beside_pointer(session, icons::EYEDROPPER, Color32::WHITE);
    }
    if session.palette.tool == ROAD_TOOL {
        roads::existing(pen, session);
    }
    session.prospect().inspect(|foreseen| prospect::show(pen, foreseen));
    match (session.gesture(), session.aimed_point()) {
        (Gesture::Span, _) => spans::show(pen, session, twins),
        (Gesture::Joints, _) => roads::draft(pen, session, twins),
        (_, None) => {}
        (Gesture::Click, Some(at)) => click(pen, session, at, twins),
        (_, Some(at)) => brush::show(pen, session, at, twins),
    }
    if session.is_inverting() && !session.pointer.is_dragging() {
        pen.beside_pointer(session, icons::MINUS, theme::WARNING);
    }
}

/// The pointer's own marks are white, or orange for the opposite; those of its copies are gold.
fn color_of(session: &Session, copy: usize) -> Color32 {
    match copy {
        0 if session.is_inverting() => theme::WARNING,
        0 => Color32::WHITE,
        _ => theme::ACCENT,
    }
}

fn click(pen: &Pen, session: &Session, at: Point, twins: &[Twin]) {
    let (tool, layout) = (session.palette.tool, pen.map.layout());
    let is_refused = session.prospect().is_some_and(|prospect| prospect.is_refused);
    let corners = |cells: highground::map::Rect| {
        [cells.min, cells.max].map(|at| layout.position(Lattice::Vertices, at))
    };
    let reaches = tool == "cliff.stair" || (tool.starts_with("marker.") && session.is_inverting());
    for (copy, &twin) in twins.iter().enumerate() {
        let color = if is_refused { theme::ERROR } else { color_of(session, copy) };
        match (tool, session.stamp()) {
            ("ground.block", _) => {
                let block = block_under(layout, twin.loosely_turned(at.to_dvec2()));
                pen.area(corners(block), twin.exact_part(), color, if is_refused { 0.0 } else { 0.15 });
            }
            ("stamp.place", Some(stamp)) => {
                pen.area(
                    corners(stamp_cells(stamp, session.stamp_orientation(), layout, at)),
                    twin,
                    color,
                    0.0,
                );
            }
            _ if reaches => {
                pen.ring(twin.point(at).to_dvec2(), session.palette.brush.radius, 1.2, color.faded(0.7));
                pen.dot(twin.point(at), 3.0, color);
            }
            // Its badge is there.
            ("marker.start", _) if session.prospect().is_some_and(|of| !of.landmarks.is_empty()) => {}
            _ => pen.dot(twin.point(at), 3.0, color),
        }
    }
}
