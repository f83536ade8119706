//! The road tool.

mod draw;
mod spline;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<draw::DrawRoad>();
}
