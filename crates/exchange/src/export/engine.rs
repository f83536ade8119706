//! The sizes that engines ask for, and the numbers to type into them.

use highground_map::Layout;
use serde_json::{Value, json};

/// An engine whose terrain takes only certain sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// A square of 33, 65, 129 … 4097 heights, with the south row first if raw; splat maps of 16, 32 … 4096.
    Unity,
    /// 127, 253, 505, 1009, 2017, 4033 or 8129 heights a side; splat maps of the same size.
    Unreal,
}

const UNREAL_SIDES: [u32; 7] = [127, 253, 505, 1009, 2017, 4033, 8129];

/// Samples across and down: one for each vertex, or so many along the longer side.
pub(super) fn vertices(layout: &Layout, pixels: Option<u32>) -> [u32; 2] {
    in_proportion([layout.width, layout.height], pixels.map(|pixels| pixels - 1)).map(|cells| cells + 1)
}

pub(super) fn in_proportion(size: [u32; 2], longer: Option<u32>) -> [u32; 2] {
    let factor = longer.map_or(1.0, |longer| f64::from(longer) / f64::from(size[0].max(size[1])));
    size.map(|side| ((f64::from(side) * factor).round() as u32).max(1))
}

impl Engine {
    /// The smallest size that loses nothing, or else the largest.
    pub(super) fn heightmap_size(self, wanted: [u32; 2]) -> [u32; 2] {
        match self {
            Self::Unity => [(wanted[0].max(wanted[1]) - 1).next_power_of_two().clamp(32, 4096) + 1; 2],
            Self::Unreal => {
                wanted.map(|side| UNREAL_SIDES.into_iter().find(|&own| own >= side).unwrap_or(8129))
            }
        }
    }

    /// A key and value for the sidecar, and the same as a sentence.
    pub(super) fn settings(
        self,
        samples: [u32; 2],
        [width, length]: [f64; 2],
        [low, high]: [f64; 2],
    ) -> (&'static str, Value, String) {
        let rounded = |value: f64| (value * 10_000.0).round() / 10_000.0;
        match self {
            Self::Unity => {
                let (side, height, low) = (samples[0], rounded(high - low), rounded(low));
                let sentence = format!(
                    "in Unity's Import Raw, set 16 bits, Windows order, resolution {side} and size {width}, {height}, \
                     {length}; then put the terrain at Y = {low}"
                );
                (
                    "unity",
                    json!({"resolution": side, "size": [width, height, length], "position_y": low}),
                    sentence,
                )
            }
            Self::Unreal => {
                // In centimetres. At a Z scale of 1, 128 steps are one, and step 32,768 is at the landscape's own height.
                let step = (high - low) * 100.0 / 65_535.0;
                let between = |metres: f64, samples: u32| metres * 100.0 / f64::from(samples - 1);
                let scale @ [x, y, z] =
                    [between(width, samples[0]), between(length, samples[1]), step * 128.0].map(rounded);
                let middle = rounded(low * 100.0 + step * 32_768.0);
                let sentence = format!(
                    "in Unreal's landscape import, set the scale to {x}, {y}, {z} and location Z to {middle}"
                );
                ("unreal", json!({"scale": scale, "location_z": middle}), sentence)
            }
        }
    }
}
