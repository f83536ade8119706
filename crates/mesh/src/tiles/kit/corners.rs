//! Sets of a cell's corners, which name the pieces of a kit.

use glam::{Vec2, Vec4};
use highground_map::surface::CellShape;

/// Where the corners lie in a unit cell, in the order of [`Cell::corner`](highground_map::Cell::corner).
pub(in crate::tiles) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
const NAMES: [&str; 4] = ["nw", "ne", "sw", "se"];

/// The bilinear weight of each corner at a place in a unit cell.
pub(in crate::tiles) fn weights(at: Vec2) -> Vec4 {
    Vec4::new(1.0 - at.x, at.x, 1.0 - at.x, at.x) * Vec4::new(1.0 - at.y, 1.0 - at.y, at.y, at.y)
}

/// A bit for each raised corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tiles) struct Raised(pub(super) u8);

impl Raised {
    pub const ALL: Self = Self(15);

    /// Every set but the empty one.
    pub fn every() -> impl Iterator<Item = Self> {
        (1..16).map(Self)
    }

    fn of(is_raised: impl Fn(usize) -> bool) -> Self {
        Self((0..4).map(|corner| u8::from(is_raised(corner)) << corner).sum())
    }

    /// The corners of a cell that lie above a level.
    pub fn above(shape: &CellShape, level: u8) -> Self {
        Self::of(|corner| shape.levels[corner].0 > level)
    }

    /// Reads a piece's name: in any letter case, with its corners in any order, and any suffix after a dot.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        let mut words = name.split('.').next()?.strip_prefix("cliff_")?.split('_');
        words.try_fold(0, |bits, word| Some(bits | 1 << NAMES.iter().position(|&it| it == word)?)).map(Self)
    }

    pub fn name(self) -> String {
        (0..4).filter(|&corner| self.has(corner)).fold("cliff".into(), |name, at| name + "_" + NAMES[at])
    }

    pub fn has(self, corner: usize) -> bool {
        self.0 >> corner & 1 == 1
    }

    pub fn holds(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// 1 for each raised corner, and 0 for the others.
    pub fn flags(self) -> Vec4 {
        Vec4::from_array([0, 1, 2, 3].map(|corner| f32::from(self.has(corner))))
    }

    /// After a quarter turn that takes north-west to north-east.
    pub fn turned(self) -> Self {
        Self::of(|corner| self.has([2, 0, 3, 1][corner]))
    }
}
