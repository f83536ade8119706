//! `pathing.clear`.

use highground_map::pack::Effect;
use highground_map::{ContentPack, Map, Overrides, Point, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pick_effect;
use crate::{Canvas, Dab, Gesture, Tool};

/// Lifts overrides, so that the ground decides again.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct ClearOverrides {
    /// The effect to lift; if unset, all.
    effect: Option<Effect>,
}

impl Tool for ClearOverrides {
    const ID: &str = "pathing.clear";
    const NAME: &str = "Clear";
    const CATEGORY: &str = "Pathing";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.select(&layers::OVERRIDES, dab, |_, overrides| {
            self.effect.map_or(Overrides::default(), |effect| overrides.without(effect))
        });
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        pick_effect(map, at)
    }

    fn why_idle(_: bool) -> &'static str {
        "there is no such override here"
    }
}
