//! Tools for grass and flowers.

mod erase;
mod paint;

use highground_map::{LayerId, Map};

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<paint::PaintDetail>();
    registry.register::<erase::EraseDetail>();
}

/// The prototypes that grow anywhere on a map.
fn in_use(map: &Map) -> impl Iterator<Item = &str> {
    map.layers()
        .filter_map(|layer| if let LayerId::Detail(prototype) = layer { Some(&**prototype) } else { None })
}

/// Rounding toward the target lets a gentle brush get all the way there.
fn approach(density: u8, target: u8, force: f64) -> u8 {
    let step = (f64::from(density.abs_diff(target)) * force).ceil() as u8;
    if target > density { density + step } else { density - step }
}
