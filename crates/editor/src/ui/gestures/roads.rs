//! Roads with their handles, and the line that is being drawn.

use bevy::math::{DVec2, Vec3Swizzles};
use bevy_egui::egui::epaint::{Vertex, WHITE_UV};
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, TextureId, vec2};
use egui_phosphor::regular as icons;
use highground::map::objects::Road;
use highground::map::{Point, Twin};

use super::color_of;
use super::pen::Pen;
use crate::session::Session;
use crate::session::gestures::roads::{
    Grip, HandleDrag, ROAD_TOOL, SHORTEST_TANGENT_PIXELS, joints_of, roads_near, tangent_ends,
};
use crate::ui::ground::Fade;
use crate::ui::theme;

/// More would slow the frame, and could not be told apart.
const MOST_ROADS: usize = 100;
/// Roads are drawn within so many times the camera's distance from its focus.
const REACH: f64 = 2.0;
const EDGE: Stroke = Stroke { width: 1.2, color: Color32::from_black_alpha(170) };

fn surroundings(pen: &Pen) -> (DVec2, f64) {
    let camera = &pen.navigation.camera;
    (camera.focus.xz().as_dvec2(), (REACH * f64::from(camera.distance)).max(80.0))
}

/// The stretches of a road's middle line that are near enough to draw.
fn stretches(pen: &Pen, position: Point, road: &Road) -> Vec<Vec<DVec2>> {
    let (focus, reach) = surroundings(pen);
    let step = reach / 100.0;
    let mut points =
        Vec::from_iter(road.course(position, step, [focus - reach, focus + reach]).map(|point| point.at));
    points.dedup();
    points.chunk_by(|one, next| one.distance(*next) <= 2.0 * step).map(Vec::from).collect()
}

/// A road as wide as it would be.
pub(super) fn band(pen: &Pen, position: Point, road: &Road) {
    let color = Color32::WHITE.faded(0.16);
    for points in stretches(pen, position, road) {
        let sides = Vec::from_iter((0..points.len()).map(|index| {
            let along = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
            let aside = along.normalize_or_zero().perp() * road.width.to_f64() / 2.0;
            [pen.at(points[index] - aside), pen.at(points[index] + aside)]
        }));
        let corners =
            sides.as_flattened().iter().map(|pixel| pixel.map(|pos| Vertex { pos, uv: WHITE_UV, color }));
        pen.cloth(2, TextureId::default(), corners);
        (0..2).for_each(|side| pen.trace(sides.iter().map(|pair| pair[side]), 1.4, Color32::WHITE));
    }
}

pub(super) fn existing(pen: &Pen, session: &Session) {
    let held = session.pointer.drag::<HandleDrag>().map(|drag| drag.handle);
    let (pointed, chosen) = (held.or_else(|| session.road_handle()), session.chosen_road());
    let is_moving = session.pointer.drag::<HandleDrag>().is_some_and(|drag| drag.reached.is_some());
    let (has_handles, (focus, reach)) = (session.drafted_joints().is_empty(), surroundings(pen));
    for (id, position, road) in roads_near(pen.map, focus, reach).take(MOST_ROADS) {
        let handle = pointed.filter(|handle| handle.road == id);
        let chosen = chosen.filter(|choice| choice.road == id);
        let color = match handle.map(|handle| handle.grip) {
            Some(Grip::Course) if session.is_inverting() => theme::ERROR,
            _ if chosen.is_some() => theme::ACCENT,
            _ => Color32::WHITE.faded(if has_handles { 0.8 } else { 0.4 }),
        };
        for points in stretches(pen, position, road) {
            pen.trace(
                points.into_iter().map(|at| pen.at(at)),
                if handle.is_some() { 2.0 } else { 1.2 },
                color,
            );
        }
        for (index, joint @ [at, _]) in joints_of(position, road).enumerate().filter(|_| has_handles) {
            let Some(pixel) =
                pen.at(at).filter(|&pixel| pen.painter.clip_rect().expand(300.0).contains(pixel))
            else {
                continue;
            };
            let ends = tangent_ends(joint, index, road.joints.len()).filter_map(|end| pen.at(end));
            for end in ends.filter(|end| end.distance(pixel) >= SHORTEST_TANGENT_PIXELS) {
                pen.painter.line_segment([pixel, end], Stroke::new(1.0, theme::INFO));
                diamond(pen, end, 4.5);
            }
            let is_chosen = chosen.is_some_and(|choice| choice.joint == Some(at.into()));
            pen.painter.circle(pixel, 5.0, if is_chosen { theme::ACCENT } else { Color32::WHITE }, EDGE);
        }
    }
    let Some((pixel, grip)) =
        pointed.filter(|_| !is_moving).and_then(|of| Some((pen.at(of.at.to_dvec2())?, of.grip)))
    else {
        return;
    };
    match (grip, session.is_inverting()) {
        (Grip::Joint { .. }, true) => _ = pen.painter.circle(pixel, 7.5, theme::ERROR, EDGE),
        (Grip::Joint { .. }, false) => _ = pen.painter.circle(pixel, 7.5, theme::ACCENT, EDGE),
        (Grip::Tangent { .. }, _) => diamond(pen, pixel, 7.5),
        (Grip::Course, true) => {}
        (Grip::Course, false) => {
            pen.painter.circle(pixel, 7.5, theme::GOOD, EDGE);
            pen.painter.text(
                pixel,
                Align2::CENTER_CENTER,
                icons::PLUS,
                FontId::proportional(12.0),
                theme::WELL,
            );
        }
    }
}

fn diamond(pen: &Pen, middle: Pos2, reach: f32) {
    let corners = [vec2(0.0, -reach), vec2(reach, 0.0), vec2(0.0, reach), vec2(-reach, 0.0)];
    pen.painter.add(Shape::convex_polygon(corners.map(|corner| middle + corner).into(), theme::INFO, EDGE));
}

/// The joints so far, and the one that a click would add. A road's own course comes with its prospect.
pub(super) fn draft(pen: &Pen, session: &Session, twins: &[Twin]) {
    let is_free = session.pointer.drag::<HandleDrag>().is_none() && session.road_handle().is_none();
    let next = session.aimed_point().filter(|_| is_free);
    let has_course = session.palette.tool == ROAD_TOOL && session.prospect().is_some_and(|of| !of.is_refused);
    for (copy, twin) in twins.iter().enumerate() {
        let joints = session.drafted_joints().iter().copied().chain(next).map(|joint| twin.point(joint));
        let (joints, color) = (Vec::from_iter(joints.map(Point::to_dvec2)), color_of(session, copy));
        if !has_course {
            pen.path(&joints, 1.6, color);
        }
        joints.iter().for_each(|&joint| pen.dot(joint.into(), if copy == 0 { 4.5 } else { 3.0 }, color));
        if let Some((at, width)) = next.zip(session.line_width()).filter(|_| !has_course) {
            pen.ring(twin.point(at).to_dvec2(), width / 2.0, 1.4, color);
        }
    }
}
