//! Whether a unit can go in a straight line, in integers.

use std::ops::Range;

use highground_map::{Rect, Texel};

use super::scale::{Place, Scale};
use crate::passage::Passage;

#[derive(Clone, Copy)]
pub(crate) struct Ruler<'a> {
    pub(crate) passage: &'a Passage,
    pub(crate) scale: Scale,
    /// Whether the unit has a radius.
    pub(crate) is_wide: bool,
}

impl Ruler<'_> {
    /// A unit with no radius needs each cell that the line touches, even at a corner, except with its two ends.
    ///
    /// A wider one is known to fit only at the centres of cells. But if it fits at all four centres around a place,
    /// it fits there too, so it needs the cells that come within half a cell of the line along both axes.
    ///
    /// Either may move about within one open cell.
    pub(crate) fn is_clear(self, from: Place, to: Place) -> bool {
        let margin = if self.is_wide { self.scale.square / 2 } else { 0 };
        let is_open = |is_column: bool, line: i32, cells: Range<i32>| {
            let lines = if is_column { &self.passage.columns } else { &self.passage.rows };
            lines.open.are_all_set(lines.index(line, cells.start), cells.len())
        };
        self.all_lines(from, to, margin, is_open) || self.is_within_one_cell(from, to)
    }

    /// Whether a clear line touches no cell that costs more than this.
    pub(crate) fn costs_at_most(self, from: Place, to: Place, most: u16) -> bool {
        self.all_lines(from, to, 0, |is_column, line, mut cells| {
            cells.all(|along| {
                let square =
                    if is_column { Texel { x: line, z: along } } else { Texel { x: along, z: line } };
                !self.passage.squares.contains(square) || self.passage.costs.at(square) <= most
            })
        })
    }

    pub(super) fn is_within_one_cell(self, from: Place, to: Place) -> bool {
        let side = self.scale.square;
        (0..2).all(|axis| (from[axis] - to[axis]).abs() <= side) && {
            let first = [0, 1].map(|axis| (from[axis].max(to[axis]) - 1).div_euclid(side) as i32);
            let end = [0, 1].map(|axis| (from[axis].min(to[axis]) / side) as i32 + 1);
            Rect::new(first, end).sites().any(|square| self.passage.is_open(square))
        }
    }

    /// Tests the cells near a line, a row or a column at a time, whichever are fewer.
    #[inline]
    fn all_lines(
        self,
        from: Place,
        to: Place,
        margin: i64,
        test: impl Fn(bool, i32, Range<i32>) -> bool,
    ) -> bool {
        let side = self.scale.square;
        let is_column = (to[1] - from[1]).abs() > (to[0] - from[0]).abs();
        // From here on a place is how far it is along a line, and then across the lines.
        let [from, to] = [from, to].map(|[x, z]| if is_column { [z, x] } else { [x, z] });
        let (from, to) = if from[1] <= to[1] { (from, to) } else { (to, from) };
        let (run, rise) = (to[0] - from[0], to[1] - from[1]);
        // No place is more than a cell before the map.
        let cell = |at: i64| ((at + side) as u64 / side as u64) as i32 - 1;
        let (first, last) = (cell(from[0].min(to[0]) - margin), cell(from[0].max(to[0]) + margin - 1));
        let slack = i64::from(margin == 0);
        if rise == 0 {
            let mut lines = cell(from[1] - margin - slack)..=cell(from[1] + margin + slack - 1);
            return lines.all(|line| test(is_column, line, first..last + 1));
        }

        // Where the line is as it comes near a row and as it leaves it, times `rise`. It has no ends here; the cells
        // beyond them are cut off below.
        let lines = cell(from[1] - margin)..cell(to[1] + margin - 1) + 1;
        let along = |across: i64| from[0] * rise + run * (across - from[1]);
        let edge = i64::from(lines.start) * side;
        let [near, far] = [along(edge - margin), along(edge + side + margin)];
        let spread = margin * rise + slack;
        let stride = Fraction::new(run * side, side * rise);
        let mut low = Fraction::new(near.min(far) - spread, side * rise);
        let mut high = Fraction::new(near.max(far) + spread - 1, side * rise);
        for line in lines {
            if !test(
                is_column,
                line,
                low.whole.max(first.into()) as i32..high.whole.min(last.into()) as i32 + 1,
            ) {
                return false;
            }
            low.add(stride, side * rise);
            high.add(stride, side * rise);
        }
        true
    }
}

/// A quotient that can be stepped without dividing again.
#[derive(Clone, Copy)]
struct Fraction {
    whole: i64,
    remainder: i64,
}

impl Fraction {
    #[inline]
    fn new(dividend: i64, divisor: i64) -> Self {
        Self { whole: dividend.div_euclid(divisor), remainder: dividend.rem_euclid(divisor) }
    }

    #[inline]
    fn add(&mut self, other: Self, divisor: i64) {
        let carry = i64::from(self.remainder + other.remainder >= divisor);
        self.whole += other.whole + carry;
        self.remainder += other.remainder - carry * divisor;
    }
}
