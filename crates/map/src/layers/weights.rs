//! The mix of ground layers at one texel.

use std::cmp::Reverse;

use super::Value;

/// How much of each of the 16 ground layers a texel shows. The weights always sum to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weights([u8; Self::LAYERS]);

/// All layer 0.
impl Default for Weights {
    fn default() -> Self {
        Self::from_bits(255)
    }
}

impl Weights {
    /// How many ground layers there are.
    pub const LAYERS: usize = 16;

    /// The weight of each layer.
    pub fn amounts(self) -> [u8; Self::LAYERS] {
        self.0
    }

    /// With `layer` at `amount`, and the rest shared among the others in their present proportions.
    ///
    /// If there are no others the rest goes to layer 0. A layer past the last changes nothing.
    #[must_use]
    pub fn with(self, layer: usize, amount: u8) -> Self {
        let Some(&present) = self.0.get(layer) else { return self };
        let (others, room) = (u32::from(255 - present), u32::from(255 - amount));
        let mut mixed = [0; Self::LAYERS];
        // Rounding the running total, rather than each share, keeps the sum exact.
        let (mut seen, mut given) = (0, 0);
        for other in (0..Self::LAYERS).filter(|&other| other != layer && self.0[other] > 0) {
            seen += u32::from(self.0[other]);
            let due = ((seen * room + others / 2) / others.max(1)).min(room);
            mixed[other] = (due - given) as u8;
            given = due;
        }
        mixed[layer] = amount;
        mixed[0] += (room - given) as u8;
        Self(mixed)
    }

    /// With a coat of `layer` over it, from 0 for none to 255 for one that hides all below.
    #[must_use]
    pub fn coated(self, layer: usize, thickness: u8) -> Self {
        let Some(&present) = self.0.get(layer) else { return self };
        self.with(layer, present + (u32::from(255 - present) * u32::from(thickness) / 255) as u8)
    }

    /// The weights that are in these proportions, as nearly as can be. With no shares at all, the default.
    pub fn from_shares(shares: [u16; Self::LAYERS]) -> Self {
        let total: u32 = shares.into_iter().map(u32::from).sum();
        let (mut mixed, mut seen, mut given) = ([0; Self::LAYERS], 0, 0);
        for layer in (0..Self::LAYERS).filter(|&layer| shares[layer] > 0) {
            seen += u32::from(shares[layer]);
            let due = (seen * 255 + total / 2) / total;
            mixed[layer] = (due - given) as u8;
            given = due;
        }
        mixed[0] += (255 - given) as u8;
        Self(mixed)
    }

    /// The layer with the most weight over these texels; in a tie, the first.
    pub fn dominant(texels: impl IntoIterator<Item = Self>) -> usize {
        let mut totals = [0u32; Self::LAYERS];
        for texel in texels {
            for (total, amount) in totals.iter_mut().zip(texel.0) {
                *total += u32::from(amount);
            }
        }
        (0..Self::LAYERS).min_by_key(|&layer| Reverse(totals[layer])).unwrap_or(0)
    }

    pub(crate) fn is_whole(self) -> bool {
        self.0.into_iter().map(u32::from).sum::<u32>() == 255
    }
}

impl Value for Weights {
    const BYTES: usize = Self::LAYERS;

    fn to_bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    fn from_bits(bits: u128) -> Self {
        Self(bits.to_le_bytes())
    }
}
