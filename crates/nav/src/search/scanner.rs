//! Looking along a row or a column, a word at a time.

use highground_map::Texel;

use crate::passage::{Lines, Passage, Stretch};

/// The straight steps, as numbers among [`STEPS`](super::steps::STEPS).
pub(super) const EAST: usize = 0;
pub(super) const SOUTH: usize = 1;
pub(super) const WEST: usize = 2;
pub(super) const NORTH: usize = 3;

/// Finds the stops for one straight step.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    stretches: &'a [Stretch],
    origin: isize,
    /// What a step east and a step south add to an index.
    pub(super) per: [isize; 2],
}

impl<'a> Scanner<'a> {
    /// One for each straight step.
    #[inline]
    pub(crate) fn all(passage: &'a Passage) -> [Self; 4] {
        let both = |lines: &'a Lines, per: [isize; 2]| {
            let [forward, backward] = [lines.origin + 1, lines.last_index as isize - lines.origin + 1];
            [
                Self { stretches: &lines.forward, origin: forward, per },
                Self { stretches: &lines.backward, origin: backward, per: per.map(|per| -per) },
            ]
        };
        let [east, west] = both(&passage.rows, [1, passage.rows.stride as isize]);
        let [south, north] = both(&passage.columns, [passage.columns.stride as isize, 1]);
        [east, south, west, north]
    }

    /// The index of the cell ahead of this one.
    #[inline(always)]
    pub(crate) fn ahead_of(&self, Texel { x, z }: Texel) -> usize {
        (self.origin + x as isize * self.per[0] + z as isize * self.per[1]) as usize
    }

    /// How many steps lead to the next stop, the first to the cell at `ahead`, and whether the stop is open.
    #[inline(always)]
    pub(crate) fn scan(&self, ahead: usize) -> (u32, bool) {
        let mut word = ahead / 64;
        let mut stretch = self.stretches[word];
        let mut stops = stretch.stops & u64::MAX << (ahead % 64);
        while stops == 0 {
            word += 1;
            stretch = self.stretches[word];
            stops = stretch.stops;
        }
        let bit = stops.trailing_zeros();
        ((word * 64 + 1).wrapping_sub(ahead).wrapping_add(bit as usize) as u32, stretch.open >> bit & 1 != 0)
    }
}
