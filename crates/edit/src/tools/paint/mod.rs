//! Tools for the ground layers.

mod auto;
mod fill;
mod layer;
mod mask;
mod smooth;
mod tile;

use highground_map::Weights;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<layer::PaintLayer>();
    registry.register::<tile::PaintTile>();
    registry.register::<fill::Fill>();
    registry.register::<smooth::Blend>();
    registry.register::<auto::PaintByRules>();
}

/// Weights mixed in shares that sum to 255.
fn mixed(parts: impl IntoIterator<Item = (Weights, u16)>) -> Weights {
    let mut shares = [0; Weights::LAYERS];
    for (weights, share) in parts {
        shares.iter_mut().zip(weights.amounts()).for_each(|(sum, amount)| *sum += u16::from(amount) * share);
    }
    Weights::from_shares(shares)
}
