//! Copying an area, and placing it again.

mod copy;
mod imprint;
mod place;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<copy::CopyStamp>();
    registry.register::<place::PlaceStamp>();
}
