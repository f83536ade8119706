//! The road tool.

mod draw;
mod spline;

use crate::Registry;

/// The work of levelling grows with the square of it.
pub(super) const MAX_WIDTH_CELLS: f64 = 32.0;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<draw::DrawRoad>();
}
