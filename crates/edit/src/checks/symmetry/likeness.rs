//! How alike an object is to what its twin should be, given that it is of the same sort and in the same place.

use highground_map::objects::RegionShape;
use highground_map::pack::FootprintShape;
use highground_map::{ContentPack, Object, ObjectKind};

use crate::checks::survey::is_bridge;
use crate::ground::bases::is_marker;

/// Whether the game would differ without it.
pub(super) fn is_in_play(pack: &ContentPack, object: &Object) -> bool {
    match &object.kind {
        ObjectKind::Tree(_) | ObjectKind::Decor(_) => {
            pack.footprint_of(object).is_some() || is_bridge(pack, object)
        }
        ObjectKind::Road(road) => road.groundwork.levels,
        _ => !is_marker(object, "camera"),
    }
}

pub(super) fn plays_alike(pack: &ContentPack, expected: &Object, other: &Object, is_on_axis: bool) -> bool {
    let footprint = pack.footprint_of(expected);
    // A box is the same after a half turn, and a square one after a quarter.
    let lies_alike = |is_square: bool| {
        is_on_axis || (expected.yaw - other.yaw).degrees() % if is_square { 90.0 } else { 180.0 } == 0.0
    };
    footprint == pack.footprint_of(other)
        && footprint.is_none_or(|footprint| match footprint.shape {
            FootprintShape::Circle(_) => true,
            FootprintShape::Box([x, z]) => lies_alike(x == z),
        })
        && match (&expected.kind, &other.kind) {
            _ if is_bridge(pack, expected) => {
                lies_alike(false) && (expected.scale(), expected.lift) == (other.scale(), other.lift)
            }
            (ObjectKind::Decor(ours), ObjectKind::Decor(theirs)) => ours.destructible == theirs.destructible,
            (ObjectKind::Marker(ours), ObjectKind::Marker(theirs)) => ours.properties == theirs.properties,
            (ObjectKind::Region(ours), ObjectKind::Region(theirs)) => {
                (ours.shape, &ours.properties) == (theirs.shape, &theirs.properties)
                    && (matches!(ours.shape, RegionShape::Sphere { .. }) || lies_alike(false))
            }
            _ => true,
        }
}

/// Which way it faces or leans is not compared.
pub(super) fn looks_alike(expected: &Object, other: &Object) -> bool {
    (expected.lift, expected.scale()) == (other.lift, other.scale())
        && match (&expected.kind, &other.kind) {
            (ObjectKind::Tree(ours), ObjectKind::Tree(theirs)) => ours.tint == theirs.tint,
            (ObjectKind::Decor(ours), ObjectKind::Decor(theirs)) => {
                (ours.variant, ours.tint) == (theirs.variant, theirs.tint)
            }
            (ObjectKind::Road(ours), ObjectKind::Road(theirs)) => {
                (ours.width, ours.groundwork, &ours.material)
                    == (theirs.width, theirs.groundwork, &theirs.material)
            }
            _ => true,
        }
}
