//! What stands on the ground: trees, decor, roads, start locations, markers and regions.

mod by_id;
mod kinds;
mod store;

use std::fmt;

pub use kinds::{Decor, Groundwork, Joint, Marker, Properties, Region, RegionShape, Road, Start, Tree};
use serde::{Deserialize, Serialize};
pub(crate) use store::ObjectChange;
pub use store::Objects;

use crate::error::check_range;
use crate::limits::{MAX_COORDINATE, MAX_HEIGHT, MAX_NAME_BYTES, MAX_PLAYERS, MAX_ROAD_WIDTH, MAX_SCALE};
pub use crate::roads::RoadPoint;
use crate::{Angle, Fixed, MapError, Point, Seed};

/// Tells an object from all others in its map. It has 53 bits, so JSON carries it whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct ObjectId(u64);

impl ObjectId {
    const MAX: u64 = (1 << 53) - 1;

    pub(crate) fn hashed(seed: Seed) -> Self {
        Self(seed.bits() & Self::MAX)
    }
}

impl TryFrom<u64> for ObjectId {
    type Error = MapError;

    fn try_from(id: u64) -> Result<Self, MapError> {
        check_range("an object's id", id, 0..=Self::MAX, "").map(|()| Self(id))
    }
}

impl From<ObjectId> for u64 {
    fn from(id: ObjectId) -> Self {
        id.0
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Object {
    /// Where it stands.
    pub position: Point,
    /// Its offset above the ground, so that it follows later sculpting.
    pub lift: Fixed,
    /// Which way it faces.
    pub yaw: Angle,
    /// What it is.
    pub kind: ObjectKind,
}

/// What an object is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObjectKind {
    /// A tree.
    Tree(Tree),
    /// A rock, ruin, bridge or other model.
    Decor(Decor),
    /// A road.
    Road(Road),
    /// Where a player begins.
    Start(Start),
    /// A named point.
    Marker(Marker),
    /// A named area or volume.
    Region(Region),
}

impl Object {
    /// An object on the ground, facing +Z.
    pub fn new(position: impl Into<Point>, kind: ObjectKind) -> Self {
        Self { position: position.into(), lift: Fixed::ZERO, yaw: Angle::default(), kind }
    }

    /// The id of its prototype, if it is a tree or decor.
    pub fn prototype(&self) -> Option<&str> {
        match &self.kind {
            ObjectKind::Tree(tree) => Some(&tree.prototype),
            ObjectKind::Decor(decor) => Some(&decor.prototype),
            _ => None,
        }
    }

    /// Its scale along its own X, Y and Z.
    pub fn scale(&self) -> [Fixed; 3] {
        match &self.kind {
            ObjectKind::Tree(tree) => [tree.scale; 3],
            ObjectKind::Decor(decor) => decor.scale,
            _ => [Fixed::ONE; 3],
        }
    }

    /// Whether this is a region and a point on the ground lies inside its outline, or on it.
    pub(crate) fn covers(&self, point: Point) -> bool {
        let ObjectKind::Region(region) = &self.kind else { return false };
        let [half_width, half_depth] = match region.shape {
            RegionShape::Sphere { radius } => return self.position.is_within(radius, point),
            RegionShape::Rectangle { half_size } => half_size,
            RegionShape::Box { half_size: [x, _, z] } => [x, z],
        };
        let local = (-self.yaw).turn(point.to_dvec2() - self.position.to_dvec2()).abs();
        local.x <= half_width.to_f64() && local.y <= half_depth.to_f64()
    }

    /// How far it spreads from its position, at most. Footprints are the pack's, and do not count.
    fn spread(&self) -> Fixed {
        let length = |offset: Point| offset.x.abs() + offset.z.abs();
        match &self.kind {
            ObjectKind::Road(road) => {
                let joints = road.joints.iter().map(|joint| length(joint.offset) + length(joint.tangent));
                joints.max().unwrap_or_default() + road.width
            }
            ObjectKind::Marker(marker) => marker.radius,
            ObjectKind::Region(region) => match region.shape {
                RegionShape::Rectangle { half_size: [x, z] } | RegionShape::Box { half_size: [x, _, z] } => {
                    x + z
                }
                RegionShape::Sphere { radius } => radius,
            },
            _ => Fixed::ZERO,
        }
    }

    pub(crate) fn check(&self) -> Result<(), MapError> {
        let size = |what, size| check_range(what, size, Fixed::ZERO..=MAX_COORDINATE, " m");
        for coordinate in [self.position.x, self.position.z] {
            check_range("an object's position", coordinate, -MAX_COORDINATE..=MAX_COORDINATE, " m")?;
        }
        check_range("an object's lift", self.lift, -MAX_HEIGHT..=MAX_HEIGHT, " m")?;
        size("an object's size", self.spread())?;
        for scale in self.scale() {
            check_range("an object's scale", scale, Fixed::from_raw(1)..=MAX_SCALE, "")?;
        }
        if let Some(prototype) = self.prototype() {
            check_range("a prototype's id", prototype.len(), 1..=MAX_NAME_BYTES, " bytes")?;
        }
        match &self.kind {
            ObjectKind::Start(start) => check_range("the player", start.player, 0..=MAX_PLAYERS - 1, ""),
            ObjectKind::Road(road) if road.groundwork.is_none() => size("a road's width", road.width),
            ObjectKind::Road(road) => {
                check_range("a road's layer", road.groundwork.layer.unwrap_or(0), 0..=15, "")?;
                check_range("a road's width", road.width, Fixed::ZERO..=MAX_ROAD_WIDTH, " m")
            }
            ObjectKind::Region(region) => {
                let sizes = match &region.shape {
                    RegionShape::Rectangle { half_size } => &half_size[..],
                    RegionShape::Box { half_size } => &half_size[..],
                    RegionShape::Sphere { radius } => std::slice::from_ref(radius),
                };
                sizes.iter().try_for_each(|&half| size("a region's size", half))
            }
            _ => Ok(()),
        }
    }
}
