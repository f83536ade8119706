//! `height.raise`.

use highground_map::layers;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Dab, Gesture, Tool};

/// Raises the ground into hills, and leaves cliff levels alone. Inverted, it lowers.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Raise {
    /// Metres that one dab adds at full strength.
    #[schemars(range(min = 0, max = 1000))]
    amount: f64,
}

impl Default for Raise {
    fn default() -> Self {
        Self { amount: 0.5 }
    }
}

impl Tool for Raise {
    const ID: &str = "height.raise";
    const NAME: &str = "Raise";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Paint;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let amount = if dab.invert { -self.amount } else { self.amount };
        canvas.blend(&layers::HEIGHT, dab, |_, height, weight| height + (amount * weight).into());
    }
}
