//! The kinds of unit and building. Their sizes are the content pack's, so that a play test tries the game's own.

use bevy::math::Vec2;
use highground::map::pack::FootprintShape;
use highground::map::{ContentPack, Fixed};
use highground::nav::Movement;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Worker,
    Soldier,
    Wagon,
    Airship,
}

impl Kind {
    /// What each player starts with, from the front row to the back.
    pub(super) const ARMY: [(Self, usize); 4] =
        [(Self::Soldier, 8), (Self::Wagon, 2), (Self::Worker, 3), (Self::Airship, 1)];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Worker => "Worker",
            Self::Soldier => "Soldier",
            Self::Wagon => "Wagon",
            Self::Airship => "Airship",
        }
    }

    pub(crate) fn flies(self) -> bool {
        self == Self::Airship
    }

    pub(super) fn movement(self) -> Movement {
        if self.flies() { Movement::Air } else { Movement::Ground }
    }

    /// In metres a second.
    pub(super) fn speed(self) -> f32 {
        match self {
            Self::Worker | Self::Soldier => 5.5,
            Self::Wagon => 4.5,
            Self::Airship => 7.5,
        }
    }

    /// In metres.
    pub(crate) fn sight(self) -> f32 {
        if self.flies() { 24.0 } else { 20.0 }
    }

    pub(super) fn radius(self, pack: &ContentPack) -> f32 {
        let sizes = pack.units.values().filter(|size| size.flies == self.flies()).map(|size| size.radius);
        let (size, usual) = match self {
            Self::Worker | Self::Soldier => (sizes.min(), 0.5),
            Self::Wagon => (sizes.max(), 1.25),
            Self::Airship => (sizes.max(), 0.75),
        };
        size.map_or(usual, Fixed::to_f32).max(0.1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blueprint {
    pub(crate) name: String,
    pub(crate) half_size: Vec2,
}

impl Blueprint {
    /// From the smallest to the largest, and at least one.
    pub(super) fn all(pack: &ContentPack) -> Vec<Self> {
        let of = |(name, half): (&String, &[Fixed; 2])| Self {
            name: name.replace('-', " "),
            half_size: half.map(Fixed::to_f32).into(),
        };
        let mut all: Vec<_> = pack.buildings.iter().map(of).collect();
        all.sort_by(|one, other| {
            one.half_size.element_product().total_cmp(&other.half_size.element_product())
        });
        if all.is_empty() {
            all.push(Self { name: "hall".into(), half_size: Vec2::splat(3.0) });
        }
        all
    }
}

/// Where a building stands or is to stand, in map space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Site {
    pub(crate) at: Vec2,
    pub(crate) half_size: Vec2,
}

impl Site {
    /// The nearest to a point whose edges are those of pathing cells of this side.
    pub(crate) fn near(at: Vec2, half_size: Vec2, side: f32) -> Self {
        Self { at: ((at - half_size) / side).round() * side + half_size, half_size }
    }

    pub(crate) fn shape(self) -> FootprintShape {
        FootprintShape::Box(self.half_size.to_array().map(|half| f64::from(half).into()))
    }

    /// From its edge.
    pub(super) fn distance(self, point: Vec2) -> f32 {
        ((point - self.at).abs() - self.half_size).max(Vec2::ZERO).length()
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.at - other.at).abs().cmplt(self.half_size + other.half_size).all()
    }
}
