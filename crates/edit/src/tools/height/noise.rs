//! `height.noise`.

use highground_map::{Lattice, Seed, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::noise::Noise;
use crate::{Canvas, Dab, Gesture, Tool};

/// Adds natural bumps and hollows. Inverted, it turns them upside down.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct AddNoise {
    /// Metres that one dab adds or takes at most, at full strength.
    #[schemars(range(min = 0, max = 1000))]
    amount: f64,
    /// The metres from one hill to the next.
    #[schemars(range(min = 1, max = 16384))]
    size: f64,
    /// How many ever finer layers of detail there are.
    #[schemars(range(min = 1, max = 8))]
    octaves: u8,
    /// How strong each of those is beside the one before.
    #[schemars(range(min = 0, max = 1))]
    roughness: f64,
}

impl Default for AddNoise {
    fn default() -> Self {
        Self { amount: 2.0, size: 16.0, octaves: 3, roughness: 0.5 }
    }
}

impl Tool for AddNoise {
    const ID: &str = "height.noise";
    const NAME: &str = "Noise";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Paint;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let (view, amount) = (canvas.view(), if dab.invert { -self.amount } else { self.amount });
        let noise = Noise::rough(Seed::new(view.action.seed), self.size, self.octaves, self.roughness);
        canvas.blend(&layers::HEIGHT, dab, |vertex, height, weight| {
            height + (amount * weight * view.noise(&noise, Lattice::Vertices, vertex)).into()
        });
    }
}
