//! A bit for each cell of a tile, so that a whole tile is worked on in a few instructions.

use std::ops::{BitAnd, BitOr, BitXor};

use highground_map::{Cell, Layout, Rect};

/// Cells along a tile's side.
pub(super) const SIDE: i32 = Layout::TILE_CELLS;
pub(super) const ROWS: usize = SIDE as usize;

/// Rows from the north, each with its westmost cell in the lowest bit.
pub(super) type Plane = [u16; ROWS];

/// The tile of a cell on the map, and the cell's column and row in it.
#[inline]
pub(super) fn locate(cell: Cell) -> ([i32; 2], [usize; 2]) {
    let [x, z] = [cell.x as u32 as usize, cell.z as u32 as usize];
    ([(x / ROWS) as i32, (z / ROWS) as i32], [x % ROWS, z % ROWS])
}

#[inline]
pub(super) fn has(plane: &Plane, [column, row]: [usize; 2]) -> bool {
    plane[row] >> column & 1 == 1
}

#[inline]
pub(super) fn is_empty(plane: &Plane) -> bool {
    plane.iter().fold(0, |any, row| any | row) == 0
}

#[inline]
pub(super) fn zip(mut plane: Plane, other: Plane, join: impl Fn(u16, u16) -> u16) -> Plane {
    (0..ROWS).for_each(|row| plane[row] = join(plane[row], other[row]));
    plane
}

/// The cells of a tile that lie in a rectangle.
pub(super) fn plane_of(tile: [i32; 2], cells: Rect) -> Plane {
    let mut plane = Plane::default();
    for cell in Rect::of(tile).finer(SIDE).intersection(cells).sites() {
        let [column, row] = locate(cell).1;
        plane[row] |= 1 << column;
    }
    plane
}

/// What is seen of a tile. A cell with a wall, a ramp or a deck in it holds more than one level, and from
/// below only its foot is seen: that is what keeps a unit at the rim hidden, and one at the foot in view.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Seen {
    /// The cells whose lowest level is seen.
    pub(super) foot: Plane,
    /// Those of them whose other levels, if they have any, are seen too.
    pub(super) whole: Plane,
}

impl Seen {
    pub(super) const NOTHING: Self = Self { foot: [0; ROWS], whole: [0; ROWS] };

    /// These cells, each seen whole.
    #[inline]
    pub(super) fn all(plane: Plane) -> Self {
        Self { foot: plane, whole: plane }
    }

    #[inline]
    pub(super) fn of(whole: Plane, foot_only: Plane) -> Self {
        Self { foot: zip(whole, foot_only, u16::bitor), whole }
    }

    #[inline]
    pub(super) fn foot_only(&self) -> Plane {
        zip(self.foot, self.whole, u16::bitxor)
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        is_empty(&self.foot) & is_empty(&self.whole)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Seen {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { foot: zip(self.foot, other.foot, u16::$method), whole: zip(self.whole, other.whole, u16::$method) }
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);
