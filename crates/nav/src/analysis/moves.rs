//! The sixteen steps that walks are measured in, and which of them each square allows.
//!
//! With the knight's steps among them, a walk is at most 2.7% longer than the straight line, whichever way it runs.

use rayon::prelude::*;

use super::frame::{BORDER, Frame, SQUARE};
use super::grid::Grid;
use crate::Flags;

/// In order around the compass.
#[rustfmt::skip]
pub(super) const STEPS: [[i32; 2]; 16] = [
    [1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1],
    [-1, 0], [-2, -1], [-1, -1], [-1, -2], [0, -1], [1, -2], [1, -1], [2, -1],
];

/// By a step's number, modulo 4.
pub(super) const LENGTHS: [u32; 4] = [SQUARE, 286, 181, 286];

pub(super) struct Moves {
    pub(super) frame: Frame,
    /// A bit for each step that crosses only open squares and cuts no corner.
    pub(super) allowed: Vec<u16>,
    /// Whether all within two squares is open, so that no shortest way bends here.
    pub(super) is_clear: Vec<bool>,
    /// What each step adds to a square's index.
    pub(super) strides: [isize; 16],
}

impl Moves {
    pub(super) fn over(grid: &Grid, open: Flags) -> Self {
        let (frame, width, border) = (grid.frame, grid.frame.width, BORDER as usize);
        let strides = STEPS.map(|[x, z]| z as isize * width as isize + x as isize);
        let (mut allowed, mut is_clear) = (vec![0u16; frame.len()], vec![false; frame.len()]);
        let rows = allowed.par_chunks_mut(width).zip(is_clear.par_chunks_mut(width)).enumerate();
        rows.with_min_len(64).for_each(|(row, (allowed, is_clear))| {
            if row < border || row >= frame.inner().size()[1] + border {
                return;
            }
            let (allowed, is_clear) =
                (&mut allowed[border..width - border], &mut is_clear[border..width - border]);
            let shifted = |[x, z]: [i32; 2]| {
                &grid.flags
                    [(row * width + border).wrapping_add_signed(z as isize * width as isize + x as isize)..]
            };
            for (number, [x, z]) in STEPS.into_iter().enumerate() {
                let passed = if number.is_multiple_of(2) {
                    [[x, 0], [0, z]]
                } else {
                    [[x / 2, z / 2], [x.signum(), z.signum()]]
                };
                let needed = shifted([0, 0])
                    .iter()
                    .zip(shifted([x, z]))
                    .zip(shifted(passed[0]))
                    .zip(shifted(passed[1]));
                for (allowed, (((a, b), c), d)) in allowed.iter_mut().zip(needed) {
                    let is_open = a.bits() & b.bits() & c.bits() & d.bits() & open.bits() != 0;
                    *allowed |= u16::from(is_open) << number;
                }
            }
            is_clear
                .iter_mut()
                .zip(&*allowed)
                .for_each(|(is_clear, &allowed)| *is_clear = allowed == u16::MAX);
            for [x, z] in STEPS.into_iter().step_by(2) {
                let beyond = shifted([2 * x, 2 * z]);
                is_clear.iter_mut().zip(beyond).for_each(|(is_clear, flags)| *is_clear &= flags.has(open));
            }
        });
        Self { frame, allowed, is_clear, strides }
    }

    /// Whether the line between the centres of two open squares crosses only open ones and cuts no corner.
    pub(super) fn sees(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let [east, south] = [0, 1].map(|axis| to[axis] - from[axis]);
        let (along_x, along_z) = (if east < 0 { 8 } else { 0 }, if south < 0 { 12 } else { 4 });
        let diagonal = [[2, 6], [14, 10]][usize::from(south < 0)][usize::from(east < 0)];
        let (mut index, last) = (self.frame.index(from), self.frame.index(to));
        let (east, south) = (east.abs(), south.abs());
        // Positive where the line leaves the square by its east or west side.
        let mut lead = east - south;
        while index != last {
            let step = if lead > 0 {
                along_x
            } else if lead < 0 {
                along_z
            } else {
                diagonal
            };
            if self.allowed[index] >> step & 1 == 0 {
                return false;
            }
            lead += 2 * (i32::from(lead <= 0) * east - i32::from(lead >= 0) * south);
            index = index.wrapping_add_signed(self.strides[step]);
        }
        true
    }
}
