//! Sight at short range, worked out in one square of bits around the viewer's cell.

use std::array::from_fn;

use highground_map::{Cell, Level, Rect};

use super::bits::{Plane, ROWS, SIDE, Seen};
use super::field::{Field, tiles_around};
use super::ground::Ground;
use super::shadows::{self, MIDDLE, REACH, Square};
use super::stance::{Eyes, Stance};
use super::window::span;

/// The cells in range, by the square of the radius.
static DISCS: [Square; (MIDDLE + 1).pow(2)] = {
    let mut discs = [[0u32; 32]; (MIDDLE + 1).pow(2)];
    let mut index = 0;
    while index < discs.len() * 32 {
        let left = (index / 32) as i32 - (index as i32 % 32 - REACH).pow(2);
        if left >= 0 {
            discs[index / 32][index % 32] = ((2 << (2 * left.isqrt())) - 1) << (REACH - left.isqrt());
        }
        index += 1;
    }
    discs
};

/// Whether all that a viewer can see is within reach of the table of shadows, from wherever it looks.
#[inline]
pub(super) fn suits(stance: &Stance) -> bool {
    let looks_from_beside = stance.eyes.iter().any(|eyes| eyes.is_any_beside());
    stance.radius_squared < (REACH + i32::from(!looks_from_beside)).pow(2)
}

/// Adds to a field what a viewer sees from one of the cells that it touches.
#[inline]
pub(super) fn look(stance: &Stance, cell: Cell, eyes: Eyes, ground: &Ground, field: &mut Field) {
    let cells = ground.layout().cells();
    let tiles = tiles_around(Rect::new([cell.x, cell.z], [cell.x + 1, cell.z + 1]), stance.reach(), cells).1;
    let frame = Frame { corner: [cell.x - REACH, cell.z - REACH] };
    let radius_squared = stance.radius_squared as usize;
    let in_range = frame.clipped(DISCS[radius_squared], cells);
    let Some(level) = stance.level else {
        return frame.scatter(&in_range, tiles, |tile, plane| field.add(tile, Seen::all(plane)));
    };

    let mut low_enough = [[&Seen::NOTHING; 3]; 3];
    let blockers = frame.gather(ground, level, tiles, &mut low_enough);
    // A line from a neighbouring cell can pass just outside the range.
    let reached = &DISCS[(radius_squared + 2).min(DISCS.len() - 1)];
    let casting = from_fn(|row| blockers[row] & reached[row]);
    let mut lit = Square::default();
    for eye in eyes.around(Cell::default()) {
        let from_eye = match eye {
            Cell { x: 0, z: 0 } => shadows::light(&casting),
            Cell { x, z } => shifted(&shadows::light(&shifted(&casting, -x, -z)), x, z),
        };
        lit = from_fn(|row| lit[row] | from_eye[row]);
    }

    // With an empty row on either side.
    let mut open = [0; 34];
    (0..32).for_each(|row| open[row + 1] = lit[row] & in_range[row] & !blockers[row]);
    let beside = |row: usize| open[row] | open[row + 1] << 1 | open[row + 1] >> 1 | open[row + 2];
    let seen = from_fn(|row| in_range[row] & (lit[row] | blockers[row] & beside(row)));
    frame.scatter(&seen, tiles, |tile, plane| {
        let [column, row] = frame.place_of(tile);
        field.add(tile, *low_enough[row][column] & Seen::all(plane));
    });
}

/// Moved east and south by up to one cell.
fn shifted(square: &Square, east: i32, south: i32) -> Square {
    let mut padded = [0; 34];
    padded[(1 + south) as usize..][..32].copy_from_slice(square);
    from_fn(|row| padded[row + 1] << east.max(0) >> (-east).max(0))
}

/// Where a square lies on the map. It overlaps up to 3 × 3 tiles.
struct Frame {
    corner: [i32; 2],
}

impl Frame {
    /// The column and row of a tile among those.
    #[inline]
    fn place_of(&self, [x, z]: [i32; 2]) -> [usize; 2] {
        [(x - self.corner[0].div_euclid(SIDE)) as usize, (z - self.corner[1].div_euclid(SIDE)) as usize]
    }

    /// The column and row of its corner in the first of them.
    #[inline]
    fn offset(&self) -> [usize; 2] {
        [self.corner[0].rem_euclid(SIDE) as usize, self.corner[1].rem_euclid(SIDE) as usize]
    }

    #[inline]
    fn clipped(&self, square: Square, cells: Rect) -> Square {
        let [x, z] = self.corner;
        if cells.contains([x, z]) && cells.contains([x + 2 * REACH, z + 2 * REACH]) {
            return square;
        }
        let columns = span(-x, cells.max[0] - x) as u32;
        from_fn(|row| if (0..cells.max[1]).contains(&(z + row as i32)) { square[row] & columns } else { 0 })
    }

    /// The blockers on these tiles. Notes what is low enough to be seen on each.
    #[inline]
    fn gather<'a>(
        &self,
        ground: &'a Ground,
        level: Level,
        tiles: Rect,
        low_enough: &mut [[&'a Seen; 3]; 3],
    ) -> Square {
        let mut columns = [[0u16; 3 * ROWS]; 3];
        for z in tiles.min[1]..tiles.max[1] {
            for x in tiles.min[0]..tiles.max[0] {
                let ([column, row], from_level) =
                    (self.place_of([x, z]), ground.tile([x, z]).seen_from(level));
                columns[column][row * ROWS..][..ROWS].copy_from_slice(&from_level.blockers);
                low_enough[row][column] = &from_level.low_enough;
            }
        }
        let [x, z] = self.offset();
        let word = |column: usize, row: usize| u32::from(columns[column][z + row]);
        from_fn(|row| (word(0, row) | word(1, row) << ROWS) >> x | word(2, row) << ROWS << (ROWS - x))
    }

    /// Visits these tiles, each with its part of a square.
    #[inline]
    fn scatter(&self, square: &Square, tiles: Rect, mut visit: impl FnMut([i32; 2], Plane)) {
        let [east, south] = self.offset();
        let mut rows = [0; 3 * ROWS];
        rows[south..][..32].copy_from_slice(square);
        for z in tiles.min[1]..tiles.max[1] {
            for x in tiles.min[0]..tiles.max[0] {
                let [column, row] = self.place_of([x, z]);
                let (left, right) =
                    (east.saturating_sub(column * ROWS), (column * ROWS).saturating_sub(east));
                let rows = &rows[row * ROWS..][..ROWS];
                visit([x, z], from_fn(|row| (rows[row] << left >> right) as u16));
            }
        }
    }
}
