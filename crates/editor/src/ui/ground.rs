//! Lines, dots and labels that lie on the ground of the view.

use std::f64::consts::TAU;

use bevy::math::{DVec2, Mat3A, Vec2, Vec3, Vec3A};
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Stroke};
use highground::map::{Map, Point, Vertex, Water, layers};

use crate::session::navigation::Navigation;

/// A multiple of eight, so that the corners of squares and diamonds are among them.
pub(super) const OUTLINE_POINTS: u32 = 96;

pub(super) struct Ground<'a> {
    pub(super) painter: &'a Painter,
    pub(super) map: &'a Map,
    pub(super) navigation: &'a Navigation,
}

pub(super) fn around(step: u32) -> DVec2 {
    DVec2::from_angle(TAU * f64::from(step) / f64::from(OUTLINE_POINTS))
}

/// `bevy_egui` blends in linear light, where `gamma_multiply` would turn a colour grey as well as see-through.
pub(super) trait Fade {
    fn faded(self, opacity: f32) -> Self;
}

impl Fade for Color32 {
    fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.gamma_multiply(opacity.powf(1.0 / 2.2)).to_array();
        Self::from_rgba_premultiplied(red, green, blue, self.gamma_multiply(opacity).a())
    }
}

/// The camera's projection, worked out once for many points.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    eye: Vec3A,
    to_view: Mat3A,
    middle: Vec2,
    /// Pixels to a metre that lies a metre ahead.
    scale: f32,
}

impl Lens {
    /// Where a point shows, unless it is behind the camera.
    pub(super) fn pixel(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.to_view * (Vec3A::from(point) - self.eye);
        let pixel = self.middle + Vec2::new(seen.x, -seen.y) * (self.scale / -seen.z);
        (seen.z < -0.1).then_some(Pos2::new(pixel.x, pixel.y))
    }

    /// How many pixels a metre spans at a point.
    pub(super) fn pixels_per_metre(&self, point: Vec3) -> f32 {
        self.scale / self.eye.distance(point.into()).max(0.1)
    }
}

impl Ground<'_> {
    pub(super) fn lens(&self) -> Lens {
        let (camera, middle) = (self.navigation.camera.transform(), self.navigation.size / 2.0);
        let to_view = Mat3A::from_quat(camera.rotation.inverse());
        let edge = to_view * *self.navigation.ray(middle.with_x(0.0)).direction;
        Lens { eye: camera.translation.into(), to_view, middle, scale: middle.x * edge.z / edge.x }
    }

    /// The ground at a place, or the water over it.
    pub(super) fn point(&self, at: Point) -> Vec3 {
        let (surface, place) = (self.map.surface(), at.to_vec2());
        // Most ground is dry, and one vertex tells so much sooner than the surface does.
        let nearest = (place / self.map.layout().cell_size.to_f32() + 0.5).as_ivec2();
        let water = self.map.get(&layers::WATER, Vertex { x: nearest.x, z: nearest.y });
        let wet = water.filter(|&water| water != Water::Dry).and_then(|_| surface.water(at));
        Vec3::new(place.x, wet.map_or_else(|| surface.footing(at).to_f32(), |wet| wet.height), place.y)
    }

    /// Where the ground at a place, or the water over it, shows.
    pub(super) fn pixel(&self, at: Point) -> Option<Pos2> {
        self.lens().pixel(self.point(at))
    }

    /// With a dark edge, so that it shows on sand as well as on grass.
    pub(super) fn line(&self, places: impl Iterator<Item = Point>, width: f32, color: Color32) {
        let lens = self.lens();
        self.trace(places.map(|at| lens.pixel(self.point(at))), width, color);
    }

    /// As [`Ground::line`], through pixels. It breaks off where one is missing.
    pub(super) fn trace(&self, pixels: impl Iterator<Item = Option<Pos2>>, width: f32, color: Color32) {
        let mut pixels = pixels.peekable();
        while pixels.peek().is_some() {
            let run: Vec<_> = pixels.by_ref().map_while(|pixel| pixel).collect();
            if run.len() > 1 {
                // Dark enough for a white line to show on snow, and faint under a faint line.
                let casing =
                    Color32::from_black_alpha((190.0 * (f32::from(color.a()) / 255.0).powi(2)) as u8);
                self.painter.line(run.clone(), Stroke::new(width + 2.0, casing));
                self.painter.line(run, Stroke::new(width, color));
            }
        }
    }

    pub(super) fn circle(&self, center: DVec2, radius: f64, color: Color32) {
        self.line((0..=OUTLINE_POINTS).map(|step| (center + around(step) * radius).into()), 2.0, color);
    }

    pub(super) fn dot(&self, at: Point, pixels: f32, color: Color32) {
        if let Some(pixel) = self.pixel(at) {
            self.painter.circle(pixel, pixels, color, Stroke::new(1.0, Color32::from_black_alpha(200)));
        }
    }

    pub(super) fn badge(&self, at: DVec2, number: u8, color: Color32) {
        if let Some(pixel) = self.pixel(at.into()) {
            self.painter.circle(pixel, 9.0, Color32::from_black_alpha(245), Stroke::new(1.5, color));
            self.painter.text(
                pixel,
                Align2::CENTER_CENTER,
                number,
                FontId::proportional(12.0),
                Color32::WHITE,
            );
        }
    }
}
