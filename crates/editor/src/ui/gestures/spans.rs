//! Drags between two points, with their measures.

use bevy::math::DVec2;
use bevy_egui::egui::{Color32, TextureId};
use highground::edit::Brush;
use highground::map::{ObjectKind, Point, Twin};

use super::color_of;
use super::pen::{Pen, directions};
use crate::session::Session;
use crate::session::gestures::span::{Span, crosses_levels};
use crate::session::gestures::words::region_size;
use crate::ui::ground::Fade;
use crate::ui::theme;

pub(super) fn show(pen: &Pen, session: &Session, twins: &[Twin]) {
    let dragged = session.pointer.drag::<Span>().map(|span| span.ends);
    let Some(ends) = dragged.or(session.aimed_point().map(|at| [at; 2])) else { return };
    let (tool, [from, to]) = (session.palette.tool, ends.map(Point::to_dvec2));
    let is_refused = session.prospect().is_some_and(|prospect| prospect.is_refused);
    let region = session.prospect().and_then(|prospect| match &prospect.landmarks.first()?.object.kind {
        ObjectKind::Region(region) => Some(region.shape),
        _ => None,
    });
    for (copy, &twin) in twins.iter().enumerate().take(if tool == "stamp.copy" { 1 } else { twins.len() }) {
        let (color, copied) = (color_of(session, copy), ends.map(|end| twin.point(end).to_dvec2()));
        match tool {
            "height.slope" => band(pen, &session.palette.brush, copied, color),
            _ if from == to || region.is_some() => {}
            "stamp.copy" | "marker.region" => {
                pen.area([from, to], twin, if is_refused { theme::ERROR } else { color }, 0.14);
            }
            // Nothing tells whether a game's tool means the line or the area.
            _ => {
                pen.area([from, to], twin, color.faded(0.4), 0.0);
                pen.path(&copied, 1.8, color);
            }
        }
        copied.into_iter().for_each(|end| pen.dot(end.into(), 3.5, color));
    }
    let (middle, size) = (pen.at(from.midpoint(to)), (to - from).abs());
    let height = |end: Point| session.document.map().surface().footing(end).to_f64();
    if tool == "height.slope" {
        ends.into_iter().take(1 + usize::from(from != to)).for_each(|end| {
            pen.tag(pen.at(end.to_dvec2()), format!("{:.1} m", height(end)), theme::TEXT);
        });
    }
    let measure = match (tool, region) {
        _ if from == to => return,
        ("height.slope", _) if crosses_levels(session.document.map(), ends) => return,
        ("height.slope", _) => {
            let degrees = (height(ends[1]) - height(ends[0])).abs().atan2(size.length()).to_degrees();
            let is_steep = degrees > pen.map.rules().walk_slope.to_f64();
            let (verdict, color) =
                if is_steep { (", too steep to walk", theme::WARNING) } else { ("", theme::ACCENT) };
            // Below the line, where it covers neither height.
            let below = middle.map(|middle| middle + bevy_egui::egui::vec2(0.0, 44.0));
            return pen.tag(below, format!("{degrees:.0}° over {:.0} m{verdict}", size.length()), color);
        }
        ("stamp.copy", _) => {
            let cells = size / pen.map.layout().cell_size.to_f64();
            format!("{:.0} × {:.0} cells  ·  {} × {} m", cells.x, cells.y, tenths(size.x), tenths(size.y))
        }
        (_, Some(shape)) => region_size(shape),
        ("marker.region", _) => format!("{} × {} m", tenths(size.x), tenths(size.y)),
        _ => format!("{} m", tenths(size.length())),
    };
    pen.tag(middle, measure, theme::TEXT);
}

fn tenths(metres: f64) -> f64 {
    (metres * 10.0).round() / 10.0
}

/// All that lies within the brush's radius of a line, and within its hard core.
fn band(pen: &Pen, brush: &Brush, [from, to]: [DVec2; 2], color: Color32) {
    let along = (to - from).try_normalize().unwrap_or(DVec2::X);
    for (part, width, color) in [(1.0, 1.6, color), (brush.hardness, 1.0, color.faded(0.45))] {
        let cap = |end: DVec2, side: DVec2| {
            directions(32).take(17).map(move |way| end + side.rotate(way) * brush.radius * part)
        };
        let outline =
            cap(from, along.perp()).chain(cap(to, -along.perp())).chain(cap(from, along.perp()).take(1));
        pen.path(&Vec::from_iter(outline), width, color);
    }
    pen.drape([16, 8], TextureId::default(), |part| {
        let aside = part.y * 2.0 - 1.0;
        let place = from.lerp(to, part.x) + along.perp() * aside * brush.radius;
        (place, color.faded(0.14 * brush.falloff(aside.abs()) as f32))
    });
    pen.path(&[from, to], 1.4, color);
}
