//! What each kind of object holds beside its position, lift and yaw.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Angle, Fixed, Point};

/// A game's own values on a marker or region, by name.
pub type Properties = BTreeMap<String, String>;

const UNTINTED: [u8; 3] = [255; 3];

/// A tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tree {
    /// The id of its prototype in the content pack.
    pub prototype: Arc<str>,
    /// Its size, and that of its footprint.
    pub scale: Fixed,
    /// An sRGB colour that its own is multiplied by.
    pub tint: [u8; 3],
}

impl Tree {
    /// At its natural size and colour.
    pub fn new(prototype: impl Into<Arc<str>>) -> Self {
        Self { prototype: prototype.into(), scale: Fixed::ONE, tint: UNTINTED }
    }
}

/// A rock, ruin, bridge or other model. It is rolled about Z, pitched about X, then turned by its yaw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Decor {
    /// The id of its prototype in the content pack.
    pub prototype: Arc<str>,
    /// Which of the prototype's models it shows.
    pub variant: u8,
    /// Its tilt forwards.
    pub pitch: Angle,
    /// Its tilt sideways.
    pub roll: Angle,
    /// Its size along its own X, Y and Z.
    pub scale: [Fixed; 3],
    /// An sRGB colour that its own is multiplied by.
    pub tint: [u8; 3],
    /// Whether the editor leaves it where it is.
    pub locked: bool,
    /// Whether its footprint is left out of the pathing map.
    pub ignores_pathing: bool,
    /// Whether a game can destroy it.
    pub destructible: bool,
}

impl Decor {
    /// Upright, at its natural size and colour.
    pub fn new(prototype: impl Into<Arc<str>>) -> Self {
        Self {
            prototype: prototype.into(),
            variant: 0,
            pitch: Angle::default(),
            roll: Angle::default(),
            scale: [Fixed::ONE; 3],
            tint: UNTINTED,
            locked: false,
            ignores_pathing: false,
            destructible: false,
        }
    }
}

/// A spline on the ground.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Road {
    /// The points that it passes through.
    pub joints: Vec<Joint>,
    /// Its width.
    pub width: Fixed,
    /// The id of its material in the content pack.
    pub material: String,
    /// What it does to the ground under it.
    #[serde(default, skip_serializing_if = "Groundwork::is_none")]
    pub groundwork: Groundwork,
}

/// What a road does to the ground. It shows in every query, mesh and export, and changes no stored layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Groundwork {
    /// Whether the ground is levelled from side to side.
    pub levels: bool,
    /// The number of the ground layer that it is painted with.
    pub layer: Option<u8>,
}

impl Groundwork {
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

/// A point that a road passes through. Both fields are along the map's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Joint {
    /// From the road's position to the joint.
    pub offset: Point,
    /// From the joint to the next Bézier control point; the previous one lies opposite.
    pub tangent: Point,
}

/// Where a player begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// The player, from 0.
    pub player: u8,
}

impl Start {
    /// For this player, from 0.
    pub fn new(player: u8) -> Self {
        Self { player }
    }
}

/// A named point.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Marker {
    /// What a game finds it by.
    pub name: String,
    /// `spawn`, `base`, `resource`, `watchtower`, `camera`, or a game's own.
    pub kind: String,
    /// How far it reaches.
    pub radius: Fixed,
    /// A game's own values.
    pub properties: Properties,
}

impl Marker {
    /// The id of the prototype that gives its footprint and model, if the pack has one: a resource's `resource`
    /// property, or else its kind.
    pub fn prototype(&self) -> &str {
        self.properties.get("resource").filter(|_| self.kind == "resource").unwrap_or(&self.kind)
    }
}

/// A named area or volume.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// What a game finds it by.
    pub name: String,
    /// A game's own word for what it is.
    pub kind: String,
    /// Its sRGB colour in the editor.
    pub color: [u8; 3],
    /// Its outline.
    pub shape: RegionShape,
    /// A game's own values.
    pub properties: Properties,
}

/// The outline of a region, centred on its position and lift, and turned by its yaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum RegionShape {
    /// An area of the ground, at any height.
    Rectangle {
        /// Half its size along X and Z.
        half_size: [Fixed; 2],
    },
    /// A box.
    Box {
        /// Half its size along X, Y and Z.
        half_size: [Fixed; 3],
    },
    /// A ball.
    Sphere {
        /// Its radius.
        radius: Fixed,
    },
}

impl Default for RegionShape {
    fn default() -> Self {
        Self::Rectangle { half_size: [Fixed::ONE; 2] }
    }
}
