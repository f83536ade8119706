//! The brush that all tools share.
//!
//! Only operations that IEEE 754 defines exactly are used, so weights are the same on every platform.

mod dab;
mod image;

use std::sync::LazyLock;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::dab::Dab;
pub use self::image::BrushImage;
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
    /// How it fades from its hard core to its edge.
    pub falloff: Falloff,
    /// Turns a square, a diamond or a picture, in degrees.
    #[schemars(range(min = -360, max = 360))]
    pub rotation: f64,
    /// Turns each dab at random, within so many degrees in all.
    #[schemars(range(min = 0, max = 360))]
    pub random_rotation: f64,
    /// The distance between the dabs of a stroke, as a part of the radius.
    #[schemars(range(min = 0.05, max = 8))]
    pub spacing: f64,
    /// Moves each dab at random, by up to this part of the radius.
    #[schemars(range(min = 0, max = 4))]
    pub jitter: f64,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            radius: 6.0,
            strength: 0.5,
            hardness: 0.4,
            shape: BrushShape::Circle,
            falloff: Falloff::Smooth,
            rotation: 0.0,
            random_rotation: 0.0,
            spacing: 0.25,
            jitter: 0.0,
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
    /// Round and patchy; for tools that select hard, with a ragged outline.
    Noise,
}

/// The curve along which a brush fades out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Falloff {
    /// Gently at both ends, like a hill.
    #[default]
    Smooth,
    /// Evenly, like a cone.
    Linear,
    /// Slowly and then fast, like a dome.
    Round,
    /// Fast and then slowly, like a peak.
    Sharp,
}

impl BrushShape {
    fn is_round(self) -> bool {
        matches!(self, Self::Circle | Self::Noise)
    }

    /// Coordinates in which a shape with corners is the square from -1 to 1.
    fn boxed(self, offset: DVec2) -> DVec2 {
        if self == Self::Diamond { DVec2::new(offset.x + offset.y, offset.x - offset.y) } else { offset }
    }

    /// The radius at which this shape reaches an offset from its centre.
    #[doc(hidden)]
    pub fn radius_through(self, offset: DVec2) -> f64 {
        if self.is_round() { offset.length() } else { self.boxed(offset).abs().max_element() }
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
        match self.falloff {
            Falloff::Smooth => left * left * (3.0 - 2.0 * left),
            Falloff::Linear => left,
            Falloff::Round => (left * (2.0 - left)).sqrt(),
            Falloff::Sharp => left * left,
        }
    }

    pub(crate) fn check(&self) -> Result<(), EditError> {
        schema::conform(Self::schema(), &mut serde_json::to_value(self).unwrap_or_default(), "brush")
    }
}
