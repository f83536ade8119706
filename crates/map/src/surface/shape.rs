//! The shape of the ground inside one cell, in integers. Everything that reads the surface starts here.
//!
//! In a cliff cell the level is the highest `t` for which "corner level ≥ t", interpolated, is at least ½.
//! That rule has a simple picture, which meshes and pathing use. Each quarter of the cell belongs to its
//! corner. A corner that alone is the highest or the lowest is fenced in by an arc, on which its bilinear
//! weight is ½; the rest of its quarter lies at [`CellShape::outer_level`]. Straight walls stand between
//! quarters whose outer levels differ.

use glam::DVec2;

use crate::{Fixed, Level};

/// How the levels of a cell's corners are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum CellKind {
    /// Four equal levels.
    Flat,
    /// A slope between different levels: all four corners have the ramp flag.
    Ramp,
    /// Upright walls between different levels.
    Cliff,
}

/// A place in a cell, as exact fractions of its side from the north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct InCell {
    east: i64,
    south: i64,
    parts: i64,
}

impl InCell {
    /// `east / parts` and `south / parts` of the way across; `parts` is at most 65,536.
    #[inline]
    pub fn new(east: i32, south: i32, parts: i32) -> Self {
        let parts = parts.clamp(1, 1 << 16);
        Self { east: east.clamp(0, parts).into(), south: south.clamp(0, parts).into(), parts: parts.into() }
    }

    /// What the exact results for this place are multiplied by.
    pub fn scale(self) -> i64 {
        self.parts * self.parts
    }

    /// The bilinear mix of four corner values, times [`InCell::scale`].
    #[inline]
    pub(crate) fn mix(self, corners: [i32; 4]) -> i64 {
        let Self { east, south, parts } = self;
        let [a, b, c, d] = corners.map(i64::from);
        (a * (parts - east) + b * east) * (parts - south) + (c * (parts - east) + d * east) * south
    }

    /// How much the mix would rise across the whole cell, eastward and southward, times [`InCell::scale`].
    #[inline]
    fn rise(self, corners: [i32; 4]) -> [i64; 2] {
        let Self { east, south, parts } = self;
        let [a, b, c, d] = corners.map(i64::from);
        [
            ((b - a) * (parts - south) + (d - c) * south) * parts,
            ((c - a) * (parts - east) + (d - b) * east) * parts,
        ]
    }

    /// Whether the flagged corners have at least half the weight here.
    #[inline]
    pub(crate) fn is_covered_by(self, corners: [bool; 4]) -> bool {
        2 * self.mix(corners.map(i32::from)) >= self.scale()
    }
}

/// The ground of one cell. Corners are numbered as in [`Cell::corner`](crate::Cell::corner).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct CellShape {
    /// How the levels are joined.
    pub kind: CellKind,
    /// The level of each corner.
    pub levels: [Level; 4],
    /// The fine height of each corner.
    pub fine: [Fixed; 4],
    /// The height of one level.
    pub level_height: Fixed,
    /// The look of its walls: the type of its highest corner, or in a tie the greatest.
    pub cliff_type: u8,
    /// Whether there is no ground here after all.
    pub is_hole: bool,
}

impl CellShape {
    /// The corners at the ends of each side: north, east, south and west.
    pub const SIDES: [[usize; 2]; 4] = [[0, 1], [1, 3], [3, 2], [2, 0]];
    /// The step to the cell beyond each of [`CellShape::SIDES`].
    pub const BEYOND: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

    /// By minima and maxima, which need no branch.
    #[inline]
    fn sorted_levels(&self) -> [Level; 4] {
        let [a, b, c, d] = self.levels.map(|level| level.0);
        let (low, high) = (a.min(b).max(c.min(d)), a.max(b).min(c.max(d)));
        [a.min(b).min(c.min(d)), low.min(high), low.max(high), a.max(b).max(c.max(d))].map(Level)
    }

    /// Whether it is a ramp that spans exactly one level.
    #[inline]
    pub fn is_valid_ramp(&self) -> bool {
        self.kind == CellKind::Ramp && {
            let [lowest, .., highest] = self.sorted_levels();
            highest.0 - lowest.0 == 1
        }
    }

    /// In a cliff cell, the level of a corner's quarter beyond its arc. Without an arc it is the corner's own.
    #[inline]
    pub fn outer_level(&self, corner: usize) -> Level {
        let [_, low, high, _] = self.sorted_levels();
        self.levels[corner].clamp(low, high)
    }

    /// A point of the arc around the north-west corner, in cells, for `along` from -1 (the middle of the north
    /// side) to 1 (the middle of the west side). The other arcs are its mirror images.
    pub fn arc_point(along: f64) -> DVec2 {
        let coordinate = |toward: f64| match toward {
            1.0 => 0.0,
            -1.0 => 0.5,
            _ => 1.0 - libm::exp2((toward - 1.0) / 2.0),
        };
        DVec2::new(coordinate(along), coordinate(-along))
    }

    /// Whether a side wall closes the gap to the cell beyond one of [`CellShape::SIDES`]: one is a ramp, the
    /// other a cliff, and the levels change along that side.
    pub fn has_side_wall(&self, side: usize, beyond: &Self) -> bool {
        let [from, to] = Self::SIDES[side];
        self.levels[from] != self.levels[to] && self.kind != beyond.kind && !self.is_hole && !beyond.is_hole
    }

    fn level_numbers(&self) -> [i32; 4] {
        self.levels.map(|level| level.0.into())
    }

    /// The level at a place. On a wall it is the higher one; on a ramp it is rounded, halves up.
    #[inline]
    pub fn level_at(&self, at: InCell) -> Level {
        match self.kind {
            CellKind::Flat => self.levels[0],
            CellKind::Ramp => {
                Level(((2 * at.mix(self.level_numbers()) + at.scale()) / (2 * at.scale())) as u8)
            }
            CellKind::Cliff => {
                let reached = |&level: &Level| at.is_covered_by(self.levels.map(|corner| corner >= level));
                self.levels.into_iter().filter(reached).max().unwrap_or_default()
            }
        }
    }

    /// The height at a place, in 1/1024 m times [`InCell::scale`].
    #[inline]
    pub fn exact_height(&self, at: InCell) -> i64 {
        let levels = match self.kind {
            CellKind::Ramp => at.mix(self.level_numbers()),
            _ => i64::from(self.level_at(at).0) * at.scale(),
        };
        levels * i64::from(self.level_height.raw()) + at.mix(self.fine.map(Fixed::raw))
    }

    /// How much the fine height would rise across the whole cell at this place's slope, eastward and
    /// southward, in 1/1024 m times [`InCell::scale`].
    #[inline]
    pub fn exact_fine_rise(&self, at: InCell) -> [i64; 2] {
        at.rise(self.fine.map(Fixed::raw))
    }

    /// As [`CellShape::exact_fine_rise`], with the climb of a ramp added.
    #[inline]
    pub fn exact_rise(&self, at: InCell) -> [i64; 2] {
        if self.kind != CellKind::Ramp {
            return self.exact_fine_rise(at);
        }
        let levels = self.level_numbers();
        at.rise([0, 1, 2, 3].map(|corner| self.fine[corner].raw() + levels[corner] * self.level_height.raw()))
    }
}

/// The water of a cell that has some at one corner or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct CellWater {
    /// Which corners have water.
    pub covered: [bool; 4],
    /// The surface at each corner. Dry ones take the cell's highest, so that shores stay level.
    pub heights: [Fixed; 4],
}

impl CellWater {
    /// From the water at a cell's corners, unless all are dry.
    #[inline]
    pub fn new(corners: [crate::Water; 4]) -> Option<Self> {
        let heights = corners.map(crate::Water::height);
        let highest = heights.into_iter().flatten().max()?;
        Some(Self {
            covered: heights.map(|height| height.is_some()),
            heights: heights.map(|height| height.unwrap_or(highest)),
        })
    }

    /// The surface at a place that the water covers, in 1/1024 m times [`InCell::scale`]. The place is wet if
    /// that is above the ground.
    #[inline]
    pub fn exact_height(&self, at: InCell) -> Option<i64> {
        at.is_covered_by(self.covered).then(|| at.mix(self.heights.map(Fixed::raw)))
    }
}
