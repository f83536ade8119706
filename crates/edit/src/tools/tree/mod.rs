//! Tools for trees.

mod erase;
mod place;

use highground_map::{Object, ObjectKind};

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<place::PlaceTrees>();
    registry.register::<erase::EraseTrees>();
}

pub(super) fn is_tree(object: &Object) -> bool {
    matches!(object.kind, ObjectKind::Tree(_))
}
