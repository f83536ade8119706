//! `map.noise`.

use highground_map::{Fixed, Lattice, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::noise::Noise;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Covers the whole map with hills of Perlin noise.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct MakeHills {
    /// Metres that the hills rise, and the valleys sink, at most.
    #[schemars(range(min = 0, max = 16000))]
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
    /// Replaces the fine height that is there, rather than adding to it.
    replace: bool,
}

impl Default for MakeHills {
    fn default() -> Self {
        Self { amount: 12.0, size: 90.0, octaves: 4, roughness: 0.45, replace: false }
    }
}

impl Tool for MakeHills {
    const ID: &str = "map.noise";
    const NAME: &str = "Hills";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (layout, twins) = (whole.before.layout(), whole.twins);
        let noise = Noise::rough(whole.seed(), self.size, self.octaves, self.roughness);
        whole.rewrite(&layers::HEIGHT, whole.progress, |vertex, height| {
            let base = if self.replace { Fixed::ZERO } else { height };
            base + (self.amount * noise.symmetric(twins, layout, Lattice::Vertices, vertex)).into()
        })
    }
}
