//! The sides and corners of a map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Compass {
    NorthWest,
    North,
    NorthEast,
    West,
    Center,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Compass {
    /// From the centre: -1, 0 or 1 along X and along Z.
    pub(super) fn direction(self) -> [i32; 2] {
        [self as i32 % 3 - 1, self as i32 / 3 - 1]
    }
}
