//! What layers hold. Every value is at most 16 bytes, so one grid type serves them all.

use serde::{Deserialize, Serialize};

use crate::Fixed;
use crate::pack::Effect;

/// What a layer holds at one site. Implement it to keep a type of your own in a custom layer.
pub trait Value: Copy + Ord {
    /// Its size in a file, 1 to 16.
    const BYTES: usize;

    /// The value in the low [`Self::BYTES`] bytes; the rest are zero.
    fn to_bits(self) -> u128;

    /// The reverse of [`Self::to_bits`]. It must not panic on other bits.
    fn from_bits(bits: u128) -> Self;

    /// How large a change to `other` is. Where symmetric copies of an edit overlap, the largest wins.
    fn distance(self, other: Self) -> u64 {
        let pairs = self.to_bits().to_le_bytes().into_iter().zip(other.to_bits().to_le_bytes());
        pairs.map(|(ours, theirs)| u64::from(ours.abs_diff(theirs))).sum()
    }
}

macro_rules! integer_values {
    ($($integer:ty as $unsigned:ty),*) => {$(
        impl Value for $integer {
            const BYTES: usize = size_of::<Self>();

            #[inline]
            fn to_bits(self) -> u128 {
                (self as $unsigned).into()
            }

            fn from_bits(bits: u128) -> Self {
                bits as Self
            }

            fn distance(self, other: Self) -> u64 {
                self.abs_diff(other).into()
            }
        }
    )*};
}

integer_values!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, i8 as u8, i16 as u16, i32 as u32, i64 as u64);

impl Value for bool {
    const BYTES: usize = 1;

    fn to_bits(self) -> u128 {
        self.into()
    }

    fn from_bits(bits: u128) -> Self {
        bits != 0
    }
}

impl Value for Fixed {
    const BYTES: usize = 4;

    #[inline]
    fn to_bits(self) -> u128 {
        self.raw().to_bits()
    }

    fn from_bits(bits: u128) -> Self {
        Self::from_raw(bits as i32)
    }

    fn distance(self, other: Self) -> u64 {
        self.raw().distance(other.raw())
    }
}

/// A cliff level, from 0 to the map's top level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Level(pub u8);

impl Value for Level {
    const BYTES: usize = 1;

    fn to_bits(self) -> u128 {
        self.0.into()
    }

    fn from_bits(bits: u128) -> Self {
        Self(bits as u8)
    }
}

/// The water at a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Water {
    /// None.
    #[default]
    Dry,
    /// The height of its surface.
    At(Fixed),
}

impl Water {
    const DRY: Fixed = Fixed::from_raw(i32::MIN);

    /// The height of its surface, unless dry.
    pub fn height(self) -> Option<Fixed> {
        match self {
            Self::Dry => None,
            Self::At(height) => Some(height),
        }
    }
}

impl Value for Water {
    const BYTES: usize = 4;

    fn to_bits(self) -> u128 {
        // A height that saturated must stay a height, to be refused as one.
        self.height().map_or(Self::DRY, |height| height.max(Fixed::from_raw(i32::MIN + 1))).to_bits()
    }

    fn from_bits(bits: u128) -> Self {
        let height = Fixed::from_bits(bits);
        if height == Self::DRY { Self::Dry } else { Self::At(height) }
    }

    fn distance(self, other: Self) -> u64 {
        Fixed::from_bits(self.to_bits()).distance(Fixed::from_bits(other.to_bits()))
    }
}

/// The effects forced on one pathing cell: a bit for each [`Effect`], in its order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Overrides(u8);

impl Overrides {
    /// These overrides with `effect` added and its opposite removed.
    #[must_use]
    pub fn with(self, effect: Effect) -> Self {
        let bit = effect as u8;
        Self((self.0 & !(1 << (bit ^ 1))) | 1 << bit)
    }

    /// These overrides with `effect` no longer forced.
    #[must_use]
    pub fn without(self, effect: Effect) -> Self {
        Self(self.0 & !(1 << effect as u8))
    }

    /// Whether `effect` is forced.
    pub fn has(self, effect: Effect) -> bool {
        self.0 >> effect as u8 & 1 == 1
    }

    pub(crate) fn is_consistent(self) -> bool {
        self.0 < 0x80 && self.0 & self.0 >> 1 & 0b01_0101 == 0
    }
}

impl Value for Overrides {
    const BYTES: usize = 1;

    fn to_bits(self) -> u128 {
        self.0.into()
    }

    fn from_bits(bits: u128) -> Self {
        Self(bits as u8)
    }
}
