//! `ground.hole`.

use highground_map::layers;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Dab, Gesture, Tool};

/// Cuts holes in the ground. Inverted, it closes them.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Hole {}

impl Tool for Hole {
    const ID: &str = "ground.hole";
    const NAME: &str = "Hole";
    const CATEGORY: &str = "Ground";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.select(&layers::HOLE, dab, |_, _| !dab.invert);
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no hole here" } else { "there is a hole here already" }
    }
}
