//! `water.erase`.

use highground_map::{Water, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Dab, Gesture, Tool};

/// Dries the ground.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct EraseWater {}

impl Tool for EraseWater {
    const ID: &str = "water.erase";
    const NAME: &str = "Dry";
    const CATEGORY: &str = "Water";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.select(&layers::WATER, dab, |_, _| Water::Dry);
    }

    fn why_idle(_: bool) -> &'static str {
        "there is no water here"
    }
}
