//! What a unit is sent to, and how far each pathing cell is from it.

use glam::{DVec2, Vec2};
use highground_map::pack::FootprintShape;
use highground_map::{Angle, Layout, Point, Rect, Texel};

/// A goal as a game gives it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) at: Vec2,
    /// From the unit's edge. With none, the unit goes to the point itself.
    pub(crate) range: Option<f32>,
    /// With its yaw in degrees.
    pub(crate) footprint: Option<(FootprintShape, f32)>,
}

impl Target {
    pub(crate) fn new(at: Vec2) -> Self {
        Self { at, range: None, footprint: None }
    }

    pub(crate) fn is_a_point(&self) -> bool {
        self.range.is_none() && self.footprint.is_none()
    }

    /// In metres, how far from its outline the centre of a unit of this radius may stop.
    pub(super) fn range_for(&self, radius: f32) -> f64 {
        f64::from(self.range.unwrap_or(0.0).max(0.0)) + f64::from(radius.max(0.0))
    }

    /// Holds every pathing cell in which a unit of this radius has arrived.
    pub(crate) fn bounds(&self, layout: &Layout, radius: f32) -> Rect {
        let outline = Outline::new(layout, self);
        let in_range = outline.bounds(self.range_for(radius) * outline.per_metre);
        layout.squares_touching(layout.pathing_resolution, self.at.into()).union(in_range)
    }
}

/// A turned box with a rounded rim, which a circle and a point are too.
///
/// Lengths are in 1/1024 m times twice the pathing resolution, so points and the centres of cells are whole. Only
/// arithmetic that IEEE 754 fixes to the bit is used, and none that tells a place from its mirror image.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Outline {
    center: [f64; 2],
    half_size: [f64; 2],
    rim: f64,
    sin: f64,
    cos: f64,
    pub(super) per_metre: f64,
    pub(super) square: f64,
}

impl Outline {
    pub(crate) fn new(layout: &Layout, target: &Target) -> Self {
        let (at, per_metre) = (Point::from(target.at), 2048.0 * f64::from(layout.pathing_resolution));
        let mut outline = Self {
            center: [at.x, at.z].map(|metres| metres.to_f64() * per_metre),
            half_size: [0.0; 2],
            rim: 0.0,
            sin: 0.0,
            cos: 1.0,
            per_metre,
            square: 2.0 * f64::from(layout.cell_size.raw()),
        };
        match target.footprint {
            Some((FootprintShape::Circle(radius), _)) => outline.rim = radius.to_f64().abs() * per_metre,
            Some((FootprintShape::Box(half_size), yaw)) => {
                let (sin, cos) = Angle::from(f64::from(yaw)).sin_cos();
                [outline.sin, outline.cos] = [sin, cos].map(|part| part as f64 / Angle::UNIT as f64);
                outline.half_size = half_size.map(|half| half.to_f64().abs() * per_metre);
            }
            None => {}
        }
        outline
    }

    /// From the centre of a pathing cell; 0 inside.
    #[inline]
    pub(super) fn gap(&self, square: Texel) -> f64 {
        self.gap_at([square.x, square.z].map(|index| (f64::from(index) + 0.5) * self.square))
    }

    /// From a point, all in metres; 0 inside.
    pub(crate) fn metres_from(&self, at: DVec2) -> f64 {
        self.gap_at((at * self.per_metre).to_array()) / self.per_metre
    }

    /// In metres. No part of it is farther from its middle.
    pub(crate) fn extent(&self) -> f64 {
        (DVec2::from(self.half_size).length() + self.rim) / self.per_metre
    }

    #[inline]
    fn gap_at(&self, [x, z]: [f64; 2]) -> f64 {
        let (x, z) = (x - self.center[0], z - self.center[1]);
        let across = ((x * self.cos - z * self.sin).abs() - self.half_size[0]).max(0.0);
        let along = ((x * self.sin + z * self.cos).abs() - self.half_size[1]).max(0.0);
        ((across * across + along * along).sqrt() - self.rim).max(0.0)
    }

    /// Holds every pathing cell with at most this gap.
    pub(super) fn bounds(&self, gap: f64) -> Rect {
        let ([x, z], sin, cos) = (self.half_size, self.sin.abs(), self.cos.abs());
        let reach = [x * cos + z * sin, x * sin + z * cos].map(|half| (half + self.rim + gap) * (1.0 + 1e-6));
        let edge = |axis: usize, sign: f64| (self.center[axis] + sign * reach[axis]) / self.square - 0.5;
        Rect::new(
            [0, 1].map(|axis| edge(axis, -1.0).ceil() as i32),
            [0, 1].map(|axis| (edge(axis, 1.0).floor() as i32).saturating_add(1)),
        )
    }
}
