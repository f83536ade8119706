//! What shows that an object is selected or pointed at.

use std::f32::consts::TAU;

use bevy::math::{Affine3A, DVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, vec2};
use highground::map::objects::{RegionShape, Road};
use highground::prelude::{Object, ObjectId, ObjectKind};

use crate::session::Session;
use crate::session::selection::bodies::{START_RADIUS, foot, half_size, on_ground};
use crate::session::selection::kinds::is_locked;
use crate::session::selection::pull::Pull;
use crate::ui::ground::{Fade, Ground, Lens};
use crate::ui::theme;

/// More than this are marked by dots, which cost little and hide less.
const MOST_OUTLINED: usize = 64;
/// More boxes than this would be a thicket, so each model gets a ring at its foot.
const MOST_BOXED: usize = 3;
/// So many points at most make up each side of a road.
const MOST_ROAD_POINTS: f64 = 160.0;
/// A model that spans fewer pixels than this from its middle is marked by a dot.
const SMALLEST: f32 = 4.0;
const LOCKED: Color32 = Color32::from_rgb(176, 190, 210);

pub(super) fn show(ground: &Ground, session: &Session) {
    let (marker, ids) = (Marker { ground, session, lens: ground.lens() }, session.selected());
    if ids.len() <= MOST_OUTLINED {
        let twins = ids.iter().flat_map(|&id| session.document.twins_of(id, session.palette.symmetry));
        for twin in twins.filter(|&twin| !session.is_selected(twin)).take(MOST_OUTLINED) {
            marker.outline(twin, 1.2, theme::ACCENT.faded(0.55));
        }
        ids.iter().for_each(|&id| marker.outline(id, 2.0, theme::ACCENT));
    } else {
        let carry = |&point: &Vec3| {
            session.pointer.drag::<Pull>().map_or(point, |pull| pull.motion.carry(pull.axes.origin, point))
        };
        marker.dots(session.selection.dots.selected.iter().map(carry), theme::ACCENT);
    }
    marker.dots(session.selection.dots.swept.0.iter().copied(), Color32::WHITE);
    let is_outlined = |&id: &ObjectId| ids.len() <= MOST_OUTLINED && session.is_selected(id);
    if let Some(id) = session.selection.hover.object().filter(|id| !is_outlined(id)) {
        marker.outline(id, 1.5, Color32::WHITE);
    }
}

struct Marker<'a> {
    ground: &'a Ground<'a>,
    session: &'a Session,
    lens: Lens,
}

impl Marker<'_> {
    fn dots(&self, points: impl Iterator<Item = Vec3>, color: Color32) {
        let mut mesh = Mesh::default();
        for pixel in points.filter_map(|point| self.lens.pixel(point)).map(Pos2::round) {
            mesh.add_colored_rect(
                Rect::from_center_size(pixel, vec2(6.0, 6.0)),
                Color32::from_black_alpha(170),
            );
            mesh.add_colored_rect(Rect::from_center_size(pixel, vec2(4.0, 4.0)), color);
        }
        self.ground.painter.add(mesh);
    }

    fn line(&self, points: impl IntoIterator<Item = Vec3>, width: f32, color: Color32) {
        self.ground.trace(points.into_iter().map(|point| self.lens.pixel(point)), width, color);
    }

    fn outline(&self, id: ObjectId, width: f32, color: Color32) {
        let map = self.ground.map;
        let Some(object) = map.objects().get(id) else { return };
        let color = if is_locked(object) && color != Color32::WHITE { LOCKED } else { color };
        if let Some(body) = self.session.selection.measuring.bodies.box_of(map, object) {
            let reach = body.transform_vector3(Vec3::ONE).length();
            let (foot, radius) = (foot(map, object), 0.7 * body.x_axis.length().max(body.z_axis.length()));
            return if reach * self.lens.pixels_per_metre(foot) < SMALLEST {
                self.dots([foot].into_iter(), color);
            } else if self.session.selected().len() <= MOST_BOXED
                || self.session.selection.hover.object() == Some(id)
            {
                self.brackets(body, width, color);
            } else {
                self.line(circle().step_by(2).map(|way| foot + way.extend(0.0).xzy() * radius), width, color);
            };
        }
        let at = object.position.to_dvec2();
        let ring = |radius: f64| {
            let around = circle().map(|way| self.ground.point((at + way.as_dvec2() * radius).into()));
            self.line(around, width + 0.5, color);
        };
        match &object.kind {
            ObjectKind::Road(road) => self.road(object, road, width, color),
            ObjectKind::Region(region) => self.region(object, region.shape, width, color),
            ObjectKind::Start(_) => ring(START_RADIUS),
            ObjectKind::Marker(marker) => ring(marker.radius.to_f64().max(1.0)),
            _ => {}
        }
    }

    /// The corners of a box.
    fn brackets(&self, body: Affine3A, width: f32, color: Color32) {
        for corner in corners() {
            let [x, y, z] = Vec3::AXES.map(|axis| body.transform_point3(corner - corner * axis * 0.5));
            let corner = body.transform_point3(corner);
            self.line([x, corner, z], width, color);
            self.line([corner, y], width, color);
        }
    }

    fn region(&self, object: &Object, shape: RegionShape, width: f32, color: Color32) {
        let (map, half) = (self.ground.map, half_size(shape));
        let turn = Quat::from_rotation_y(object.yaw.radians());
        let place = |point: Vec3| foot(map, object) + turn * (point * half.as_vec3());
        let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(Vec2::from);
        match shape {
            RegionShape::Sphere { .. } => {
                self.line(circle().map(|way| place(way.extend(0.0).xzy())), width + 0.5, color);
                self.line(circle().map(|way| place(way.extend(0.0))), width - 0.5, color);
                self.line(circle().map(|way| place(way.extend(0.0).zyx())), width - 0.5, color);
            }
            RegionShape::Box { .. } => {
                let level = |y: f32| square.map(|corner| place(corner.extend(y).xzy()));
                [-1.0, 1.0].into_iter().for_each(|y| self.line(level(y), width, color));
                level(-1.0)
                    .into_iter()
                    .zip(level(1.0))
                    .for_each(|(low, high)| self.line([low, high], width, color));
            }
            _ => {
                let sides = square
                    .windows(2)
                    .flat_map(|side| (0..=16).map(|step| side[0].lerp(side[1], step as f32 / 16.0)));
                let at = |way: Vec2| object.position.to_dvec2() + object.yaw.turn(way.as_dvec2() * half.xz());
                self.line(sides.map(|way| self.ground.point(at(way).into())), width + 0.5, color);
            }
        }
    }

    /// Both of its edges.
    fn road(&self, object: &Object, road: &Road, width: f32, color: Color32) {
        let legs =
            road.joints.windows(2).map(|leg| leg[0].offset.to_dvec2().distance(leg[1].offset.to_dvec2()));
        let step = (legs.sum::<f64>() / MOST_ROAD_POINTS).max(1.0);
        let mut course: Vec<_> =
            road.course(object.position, step, [DVec2::MIN, DVec2::MAX]).map(|point| point.at).collect();
        course.dedup();
        let edge = |index: usize, side: f64| {
            let along = course[(index + 1).min(course.len() - 1)] - course[index.saturating_sub(1)];
            on_ground(
                self.ground.map,
                course[index] + along.normalize_or_zero().perp() * side * road.width.to_f64() / 2.0,
            )
        };
        let (forth, back) =
            ((0..course.len()).map(|at| edge(at, 1.0)), (0..course.len()).rev().map(|at| edge(at, -1.0)));
        self.line(forth.clone().chain(back).chain(forth.take(1)), width, color);
    }
}

fn circle() -> impl Iterator<Item = Vec2> {
    (0..=48).map(|step| Vec2::from_angle(TAU * step as f32 / 48.0))
}

fn corners() -> impl Iterator<Item = Vec3> {
    (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 })))
}
