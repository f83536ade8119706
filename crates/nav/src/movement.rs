//! The ways in which units move.

use serde::{Deserialize, Serialize};

use crate::Flags;

/// What a unit can cross.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Movement {
    /// Walkable ground, shallows included.
    #[default]
    Ground,
    /// All that ground and naval units can. Water does not slow it.
    Amphibious,
    /// Deep water that no cliff, bridge or footprint stands in. It has no travel costs.
    Naval,
    /// All that is flyable. It has no travel costs.
    Air,
}

impl Movement {
    pub(crate) fn walks(self) -> bool {
        matches!(self, Self::Ground | Self::Amphibious)
    }

    /// A pathing cell is open if it has any of these.
    pub(crate) fn opened_by(self) -> Flags {
        match self {
            Self::Ground => Flags::WALKABLE,
            Self::Amphibious => Flags::WALKABLE | Flags::SAILABLE,
            Self::Naval => Flags::SAILABLE,
            Self::Air => Flags::FLYABLE,
        }
    }
}
