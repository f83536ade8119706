//! `height.terrace`.

use highground_map::layers;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::toward;
use crate::{Canvas, Dab, Gesture, Tool};

/// Cuts hills into steps.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Terrace {
    /// The height of a step, in metres.
    #[schemars(range(min = 0.05, max = 1000))]
    step: f64,
    /// The part of each step that is flat.
    #[schemars(range(min = 0, max = 1))]
    flatness: f64,
}

impl Default for Terrace {
    fn default() -> Self {
        Self { step: 2.0, flatness: 0.7 }
    }
}

impl Tool for Terrace {
    const ID: &str = "height.terrace";
    const NAME: &str = "Terrace";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Paint;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.blend(&layers::HEIGHT, dab, |_, height, weight| {
            let steps = height.to_f64() / self.step;
            let climbed = 0.5 + (steps - steps.floor() - 0.5) / (1.0 - self.flatness).max(1e-6);
            toward(height, (steps.floor() + climbed.clamp(0.0, 1.0)) * self.step, weight)
        });
    }

    fn why_idle(_: bool) -> &'static str {
        "there is no slope here to cut into steps"
    }
}
