//! Tools that say where there is ground at all.

mod block;
mod hole;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<hole::Hole>();
    registry.register::<block::Block>();
}
