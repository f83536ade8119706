//! Tools for decor, and for changing objects of any kind.

mod erase;
mod place;
mod select;

use highground_map::objects::RegionShape;
use highground_map::{Fixed, Object, ObjectKind};

use crate::text::counted;
use crate::{Note, Registry, WholeMap};

pub(super) fn register(registry: &mut Registry) {
    registry.register::<place::PlaceDecor>();
    registry.register::<erase::EraseDecor>();
    registry.register::<select::Select>();
}

fn is_decor(object: &Object) -> bool {
    matches!(object.kind, ObjectKind::Decor(_))
}

/// Takes what is locked out of a selection, with a warning.
pub(super) fn leave_locked<T>(whole: &mut WholeMap, selection: &mut Vec<T>, is_locked: impl Fn(&T) -> bool) {
    let count = selection.extract_if(.., |item| is_locked(item)).count();
    if count > 0 {
        whole.notes.push(Note::warning(format!("locked, and left alone: {}", counted(count, "object"))));
    }
}

/// The lift of a region that stands on the ground.
pub(super) fn resting_lift(shape: RegionShape) -> Fixed {
    if let RegionShape::Box { half_size } = shape { half_size[1] } else { Fixed::ZERO }
}
