//! `water.paint`.

use highground_map::{ContentPack, Fixed, Map, Point, Water, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pick_height;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Paints level water, which shows wherever the ground is below it. Inverted, it dries the ground.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintWater {
    /// Metres of water over the ground where the stroke began.
    #[schemars(range(min = 0, max = 1000))]
    depth: f64,
    /// The height of the surface in metres, in place of a depth.
    #[schemars(range(min = -16000, max = 16000))]
    height: Option<f64>,
    #[serde(skip)]
    surface: Fixed,
}

impl Default for PaintWater {
    fn default() -> Self {
        Self { depth: 1.2, height: None, surface: Fixed::ZERO }
    }
}

impl Tool for PaintWater {
    const ID: &str = "water.paint";
    const NAME: &str = "Water";
    const CATEGORY: &str = "Water";
    const GESTURE: Gesture = Gesture::Select;

    fn begin(&mut self, view: View, dab: &Dab) -> Result<(), EditError> {
        self.surface =
            self.height.map_or_else(|| view.ground_height(dab.center) + self.depth.into(), Fixed::from);
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.select(
            &layers::WATER,
            dab,
            |_, _| if dab.invert { Water::Dry } else { Water::At(self.surface) },
        );
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        pick_height(map, at)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no water here" } else { "that water is here already" }
    }
}
