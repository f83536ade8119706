//! Tools for decor, and for changing objects of any kind.

mod erase;
mod place;
mod select;

use highground_map::{Object, ObjectKind};

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<place::PlaceDecor>();
    registry.register::<erase::EraseDecor>();
    registry.register::<select::Select>();
}

fn is_decor(object: &Object) -> bool {
    matches!(object.kind, ObjectKind::Decor(_))
}
