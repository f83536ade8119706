//! Tools with no gesture of their own. The editor's fields and its recordings write them.

mod patch;
mod set;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<set::SetObjects>();
    registry.register::<patch::ApplyPatch>();
}
