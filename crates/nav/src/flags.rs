//! What one pathing cell is like.

use std::ops::BitOr;
use std::sync::LazyLock;

use highground_map::Overrides;
use highground_map::layers::Value;
use highground_map::pack::Effect;

/// The flags of a pathing cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);

impl Flags {
    /// Ground units can stand here.
    pub const WALKABLE: Self = Self(1);
    /// Buildings can stand here.
    pub const BUILDABLE: Self = Self(2);
    /// Flyers can pass.
    pub const FLYABLE: Self = Self(4);
    /// A wall is here, or near.
    pub const CLIFF: Self = Self(8);
    /// Too steep to walk on.
    pub const STEEP: Self = Self(16);
    /// Under water that can be waded.
    pub const SHALLOW: Self = Self(32);
    /// Under water that cannot be waded.
    pub const DEEP: Self = Self(64);
    /// Ships can pass. Flags never leave this crate with it.
    pub(crate) const SAILABLE: Self = Self(128);

    /// As a byte.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether all of `flags` are set.
    #[inline]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// These flags if `condition` holds, or else none.
    #[inline]
    pub(crate) fn when(self, condition: bool) -> Self {
        Self(if condition { self.0 } else { 0 })
    }

    #[inline]
    pub(crate) fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Effects gathered on one pathing cell. Denying wins over granting, so the order of gathering is free.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effects {
    granted: Flags,
    denied: Flags,
}

impl Effects {
    pub(crate) fn add(&mut self, effect: Effect) {
        match effect {
            Effect::Walkable => self.granted = self.granted | Flags::WALKABLE,
            Effect::Buildable => self.granted = self.granted | Flags::BUILDABLE,
            Effect::Flyable => self.granted = self.granted | Flags::FLYABLE,
            Effect::Unwalkable => {
                self.denied = self.denied | Flags::WALKABLE | Flags::BUILDABLE | Flags::SAILABLE
            }
            Effect::Unbuildable => self.denied = self.denied | Flags::BUILDABLE,
            Effect::Unflyable => self.denied = self.denied | Flags::FLYABLE,
            _ => {}
        }
    }

    /// For a ground layer or a footprint, which cannot open a wall.
    #[inline]
    pub(crate) fn applied_to(self, flags: Flags) -> Flags {
        let granted =
            self.granted.without((Flags::WALKABLE | Flags::BUILDABLE).when(flags.has(Flags::CLIFF)));
        (flags | granted).without(self.denied)
    }

    /// For overrides, which have the last word, on walls too.
    #[inline]
    pub(crate) fn forced_on(self, flags: Flags) -> Flags {
        (flags | self.granted).without(self.denied)
    }

    /// By the bits of the overrides. Each flag that they name ends up as they say.
    pub(crate) fn of_all_overrides() -> &'static [Self; 256] {
        static ALL: LazyLock<[Effects; 256]> = LazyLock::new(|| {
            use Effect::*;
            std::array::from_fn(|bits| {
                let (overrides, mut effects) = (Overrides::from_bits(bits as u128), Effects::default());
                let all = [Unwalkable, Unbuildable, Unflyable, Walkable, Buildable, Flyable];
                all.into_iter()
                    .filter(|&effect| overrides.has(effect))
                    .for_each(|effect| effects.add(effect));
                Effects { denied: effects.denied.without(effects.granted), ..effects }
            })
        });
        &ALL
    }
}
