//! Looking along a row or a column, a word at a time.

use highground_map::Texel;

use crate::passage::{Bits, Passage};

/// The straight steps, as numbers among [`STEPS`](super::steps::STEPS).
pub(crate) const EAST: usize = 0;
pub(crate) const SOUTH: usize = 1;
pub(crate) const WEST: usize = 2;
pub(crate) const NORTH: usize = 3;

/// The stops that lie ahead of a cell for one straight step.
#[derive(Clone, Copy)]
pub(crate) struct Ray<'a, const STEP: usize> {
    stops: &'a Bits,
    /// Of the first cell ahead.
    pub(super) index: usize,
}

impl<'a, const STEP: usize> Ray<'a, STEP> {
    #[inline(always)]
    pub(crate) fn new(passage: &'a Passage, Texel { x, z }: Texel) -> Self {
        let (lines, line, along) =
            if STEP % 2 == 0 { (&passage.rows, z, x) } else { (&passage.columns, x, z) };
        match STEP {
            EAST | SOUTH => Self { stops: &lines.forward_stops, index: lines.index(line, along) + 1 },
            _ => {
                Self { stops: &lines.backward_stops, index: lines.last_index - lines.index(line, along) + 1 }
            }
        }
    }

    /// How many steps lead to the next stop.
    #[inline(always)]
    pub(crate) fn length(self) -> i32 {
        self.stops.zeros_from(self.index) as i32 + 1
    }
}
