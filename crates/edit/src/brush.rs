//! The brush that all tools share, and one touch of it.
//!
//! Only operations that IEEE 754 defines exactly are used, so weights are the same on every platform.

use std::sync::LazyLock;

use glam::DVec2;
use highground_map::{Angle, Seed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{EditError, schema};

/// The size, shape and force of an edit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Brush {
    /// From the centre to the edge, in metres.
    #[schemars(range(min = 0.01, max = 32768))]
    pub radius: f64,
    /// How much one dab does.
    #[schemars(range(min = 0, max = 1))]
    pub strength: f64,
    /// The part of the radius that has full strength; beyond it the brush fades out.
    #[schemars(range(min = 0, max = 1))]
    pub hardness: f64,
    /// Its outline.
    pub shape: BrushShape,
    /// Turns a square or diamond, in degrees.
    #[schemars(range(min = -360, max = 360))]
    pub rotation: f64,
    /// The distance between the dabs of a stroke, as a part of the radius.
    #[schemars(range(min = 0.05, max = 8))]
    pub spacing: f64,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            radius: 6.0,
            strength: 0.5,
            hardness: 0.4,
            shape: BrushShape::Circle,
            rotation: 0.0,
            spacing: 0.25,
        }
    }
}

/// The outline of a brush.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BrushShape {
    /// Round.
    #[default]
    Circle,
    /// The radius reaches the middle of each side.
    Square,
    /// The radius reaches each corner.
    Diamond,
}

impl BrushShape {
    /// Coordinates in which a shape with corners is the square from -1 to 1.
    fn boxed(self, offset: DVec2) -> DVec2 {
        if self == Self::Diamond { DVec2::new(offset.x + offset.y, offset.x - offset.y) } else { offset }
    }

    /// The radius at which this shape reaches an offset from its centre.
    pub fn radius_through(self, offset: DVec2) -> f64 {
        if self == Self::Circle { offset.length() } else { self.boxed(offset).abs().max_element() }
    }
}

impl Brush {
    /// The JSON Schema of a brush, with its ranges, defaults and descriptions.
    pub fn schema() -> &'static Value {
        static SCHEMA: LazyLock<Value> = LazyLock::new(schema::of::<Brush>);
        &SCHEMA
    }

    /// From 1 inside the hard core to 0 beyond the edge, at `part` of the radius.
    pub fn falloff(&self, part: f64) -> f64 {
        if part <= self.hardness {
            return 1.0;
        }
        let left = ((1.0 - part) / (1.0 - self.hardness)).max(0.0);
        left * left * (3.0 - 2.0 * left)
    }

    pub(crate) fn check(&self) -> Result<(), EditError> {
        schema::conform(Self::schema(), &mut serde_json::to_value(self).unwrap_or_default(), "brush")
    }
}

/// One touch of the brush.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dab {
    /// Where it lands, in metres.
    pub center: DVec2,
    /// The brush.
    pub brush: Brush,
    /// Whether the tool should do its opposite.
    pub invert: bool,
    /// Different for each dab, and the same for all its symmetric copies.
    pub seed: Seed,
    /// Where the dab before it landed. A hard selection sweeps from there, so that its edges are not scalloped.
    swept_from: DVec2,
    /// The brush's own X axis.
    axis: DVec2,
}

impl Dab {
    pub(crate) fn new(
        brush: Brush,
        invert: bool,
        seed: Seed,
        [swept_from, center]: [DVec2; 2],
        turn: Angle,
    ) -> Self {
        let turn =
            if brush.shape == BrushShape::Circle { Angle::default() } else { turn + brush.rotation.into() };
        Self { center, brush, invert, seed, swept_from, axis: turn.turn(DVec2::X) }
    }

    fn local(&self, at: DVec2) -> DVec2 {
        let offset = at - self.center;
        DVec2::new(offset.dot(self.axis), self.axis.perp_dot(offset))
    }

    /// How strongly it acts at a place: the strength times the falloff.
    pub fn weight(&self, at: DVec2) -> f64 {
        self.brush.strength
            * self.brush.falloff(self.brush.shape.radius_through(self.local(at)) / self.brush.radius)
    }

    /// Whether a place lies within the radius, anywhere along the way from the dab before.
    pub fn selects(&self, at: DVec2) -> bool {
        // Far below the 1/1024 m of a point, and above the rounding of a sweep.
        let radius = self.brush.radius + 1e-7;
        let (at, sweep, shape) = (self.local(at), self.local(self.swept_from), self.brush.shape);
        if sweep == DVec2::ZERO {
            return shape.radius_through(at) <= radius;
        }
        if shape == BrushShape::Circle {
            return at.distance(sweep * (at.dot(sweep) / sweep.length_squared()).clamp(0.0, 1.0)) <= radius;
        }
        let (at, sweep) = (shape.boxed(at), shape.boxed(sweep));
        let (mut first, mut last) = (0.0f64, 1.0f64);
        for axis in 0..2 {
            if sweep[axis] == 0.0 && at[axis].abs() > radius {
                return false;
            } else if sweep[axis] != 0.0 {
                let [a, b] = [-radius, radius].map(|edge| (at[axis] + edge) / sweep[axis]);
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            }
        }
        first <= last
    }

    /// The north-west and south-east corners of a rectangle around all that it can touch.
    pub fn bounds(&self) -> [DVec2; 2] {
        let stretch =
            if self.brush.shape == BrushShape::Square { self.axis.abs().element_sum() } else { 1.0 };
        let reach = self.brush.radius * stretch;
        [self.center.min(self.swept_from) - reach, self.center.max(self.swept_from) + reach]
    }
}
