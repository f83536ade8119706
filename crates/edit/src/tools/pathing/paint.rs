//! `pathing.paint`.

use highground_map::pack::Effect;
use highground_map::{ContentPack, Map, Overrides, Point, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pick_effect;
use crate::{Canvas, Dab, Gesture, Tool};

/// Forces an effect on the pathing map, whatever the ground. Inverted, it lifts that effect.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintOverride {
    /// What is forced.
    effect: Effect,
}

impl Default for PaintOverride {
    fn default() -> Self {
        Self { effect: Effect::Unwalkable }
    }
}

impl Tool for PaintOverride {
    const ID: &str = "pathing.paint";
    const NAME: &str = "Override";
    const CATEGORY: &str = "Pathing";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let change = if dab.invert { Overrides::without } else { Overrides::with };
        canvas.select(&layers::OVERRIDES, dab, |_, overrides| change(overrides, self.effect));
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        pick_effect(map, at)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "that is not forced here" } else { "that is forced here already" }
    }
}
