//! Where a unit of some radius fits.

use highground_map::{Site, Texel};

use super::pages::Pages;
use crate::pathing::tile::SIDE;
use crate::{Flags, Pathing};

/// Answers, and remembers, whether a unit centred on a pathing cell overlaps only walkable ones.
pub(super) struct Room<'a> {
    pathing: &'a Pathing,
    /// How far the unit reaches east and west, in cells, in each row from its own outward.
    half_widths: Vec<i32>,
    /// How many walkable cells lie in a row from each cell eastward, once known.
    runs: Pages<u16>,
}

const UNKNOWN: u16 = u16::MAX;

impl<'a> Room<'a> {
    /// `radius` is in pathing cells.
    pub(super) fn new(pathing: &'a Pathing, radius: f64) -> Self {
        // From the centre of one cell to the near side of another, so many cells along.
        let gap = |cells: i32| (f64::from(cells) - 0.5).max(0.0);
        let overlaps = |x: i32, z: i32| gap(x) * gap(x) + gap(z) * gap(z) < radius * radius;
        let rows = (0..).take_while(|&z| z == 0 || overlaps(0, z));
        let half_widths = rows.map(|z| (1..).take_while(|&x| overlaps(x, z)).count() as i32).collect();
        Self { pathing, half_widths, runs: Pages::new(pathing.tiles(), UNKNOWN) }
    }

    /// Whether the unit overlaps no cell but the one that it is centred on.
    pub(super) fn is_one_cell(&self) -> bool {
        self.half_widths.len() == 1
    }

    #[inline]
    pub(super) fn fits(&mut self, square: Texel) -> bool {
        self.pathing.flags(square).has(Flags::WALKABLE)
            && (self.is_one_cell()
                || (0..self.half_widths.len()).all(|row| {
                    let (half, row) = (self.half_widths[row], row as i32);
                    [row, -row]
                        .into_iter()
                        .all(|row| self.is_open_row(square.offset(-half, row), 2 * half + 1))
                }))
    }

    fn is_open_row(&mut self, mut square: Texel, length: i32) -> bool {
        let end = square.x + length;
        while square.x < end {
            match self.run(square) {
                0 => return false,
                run => square.x += run,
            }
        }
        true
    }

    /// Runs stop at the edge of a tile, so that one can be worked out without its neighbours.
    fn run(&mut self, square: Texel) -> i32 {
        if !self.pathing.squares().contains(square) {
            return 0;
        }
        if *self.runs.at(square) == UNKNOWN {
            let (west, mut run) = (square.x - square.x % SIDE, 0);
            for square in (west..west + SIDE).rev().map(|x| Texel { x, z: square.z }) {
                run = if self.pathing.flags(square).has(Flags::WALKABLE) { run + 1 } else { 0 };
                *self.runs.at(square) = run;
            }
        }
        (*self.runs.at(square)).into()
    }
}
