//! Lines on the ground with no more points than their size on the screen calls for, since a map has hundreds.

use std::f64::consts::TAU;

use bevy::math::{DVec2, Vec3};
use bevy_egui::egui::Color32;
use highground::map::{Angle, Point};

use crate::ui::ground::Ground;

/// Between the points of a line, in pixels.
const STRIDE: f64 = 14.0;
/// An outline that reaches fewer pixels than this from its middle would be a blot.
const SMALLEST: f64 = 3.5;
const MOST_ROUTE_POINTS: f64 = 240.0;
const CORNERS: [[f64; 2]; 5] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];

pub(super) struct Pen<'a> {
    ground: &'a Ground<'a>,
    at: DVec2,
    pixels_per_metre: f64,
}

impl<'a> Pen<'a> {
    /// For outlines around a place.
    pub(super) fn new(ground: &'a Ground<'a>, at: DVec2) -> Self {
        let eye = ground.navigation.camera.transform();
        let point = Vec3::new(at.x as f32, ground.map.surface().footing(at.into()).to_f32(), at.y as f32);
        let pixels = ground.navigation.pixel(point).zip(ground.navigation.pixel(point + *eye.right()));
        // What is centred behind the camera is near, and may reach into the view.
        Self {
            ground,
            at,
            pixels_per_metre: pixels.map_or(STRIDE, |(one, other)| one.distance(other).into()),
        }
    }

    pub(super) fn rectangle(&self, half_size: DVec2, yaw: Angle, color: Color32) {
        let reach = half_size.max_element() * self.pixels_per_metre;
        if reach >= SMALLEST {
            let steps = (2.0 * reach / STRIDE).clamp(1.0, 16.0) as u32;
            let corners = CORNERS.map(|signs| self.at + yaw.turn(half_size * DVec2::from(signs)));
            self.ground.line(along(&corners, |_| steps), 1.5, color);
        }
    }

    pub(super) fn circle(&self, radius: f64, color: Color32) {
        let reach = radius * self.pixels_per_metre;
        if reach >= SMALLEST {
            let steps = (reach.sqrt() * 4.0).clamp(8.0, 64.0) as u32;
            let around = |step| DVec2::from_angle(TAU * f64::from(step) / f64::from(steps));
            self.ground.line((0..=steps).map(|step| (self.at + around(step) * radius).into()), 1.5, color);
        }
    }
}

/// `steps` says into how many parts a leg of some length is cut.
fn along(turns: &[DVec2], steps: impl Fn(f64) -> u32) -> impl Iterator<Item = Point> {
    let legs = turns.windows(2).flat_map(move |leg| {
        let steps = steps(leg[0].distance(leg[1]));
        (0..steps).map(move |step| leg[0].lerp(leg[1], f64::from(step) / f64::from(steps)))
    });
    legs.chain(turns.last().copied()).map(Into::into)
}

/// A bold line through these turns, which follows the ground between them.
pub(in crate::ui) fn route(ground: &Ground, turns: impl Iterator<Item = DVec2>, color: Color32) {
    wide_route(ground, turns, 2.5, color);
}

pub(super) fn wide_route(ground: &Ground, turns: impl Iterator<Item = DVec2>, width: f32, color: Color32) {
    let turns: Vec<_> = turns.collect();
    let length: f64 = turns.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let stride = (length / MOST_ROUTE_POINTS).max(1.0);
    ground.line(along(&turns, |leg| (leg / stride).ceil() as u32), width, color);
}
