//! Lines of sight at any range, by the rule of [`shadows`](super::shadows): row after row away from the eye,
//! narrowing the gaps between shadows.

use highground_map::Rect;

use super::window::Window;

/// So many columns in so many rows; the rows are above zero.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    #[inline]
    fn is_below(self, other: Self) -> bool {
        self.0 * other.1 < other.0 * self.1
    }

    /// The column that it has reached after `halves` half rows, rounded down.
    #[inline]
    fn floor(self, halves: i32) -> i32 {
        (self.0 * halves).div_euclid(2 * self.1)
    }

    #[inline]
    fn ceil(self, halves: i32) -> i32 {
        -Self(-self.0, self.1).floor(halves)
    }
}

/// The slopes strictly between two.
type Gap = [Slope; 2];

#[derive(Clone, Default)]
pub(super) struct Sweep {
    gaps: Vec<Gap>,
    narrowed: Vec<Gap>,
}

impl Sweep {
    /// Sets in an empty window the cells of an area that have a line of sight from an eye.
    pub(super) fn light(&mut self, blockers: &Window, area: Rect, [x, z]: [i32; 2], lit: &mut Window) {
        let [west, east] = [area.min[0], area.max[0]];
        let is_blocker = |column: i32| blockers.next(z, column, column + 1, true) == column;
        // A blocker beyond the area hides nothing in it.
        let first = (west..x).rev().find(|&column| is_blocker(column)).unwrap_or(west - 1);
        let last = blockers.next(z, x + 1, east, true);
        lit.fill(z, first.max(west), (last + 1).min(east), true);
        for (way, rows) in [(-1, z - area.min[1]), (1, area.max[1] - 1 - z)] {
            self.gaps.clear();
            self.gaps.push([Slope(2 * (first - x) + 1, 1), Slope(2 * (last - x) - 1, 1)]);
            for depth in 1..=rows {
                let row = Row { blockers, number: z + way * depth, depth, eye: x, west, east };
                self.gaps.drain(..).for_each(|gap| row.narrow(gap, lit, &mut self.narrowed));
                std::mem::swap(&mut self.gaps, &mut self.narrowed);
            }
        }
    }
}

struct Row<'a> {
    blockers: &'a Window,
    number: i32,
    /// How many rows it lies from the eye.
    depth: i32,
    /// The column of the eye, the first of the area, and the one past its last.
    eye: i32,
    west: i32,
    east: i32,
}

impl Row<'_> {
    /// Sets or clears the cells from `first` to `last` columns east of the eye.
    #[inline]
    fn fill(&self, lit: &mut Window, first: i32, last: i32, is_set: bool) {
        let (from, to) = ((self.eye + first).max(self.west), (self.eye + last + 1).min(self.east));
        if from < to {
            lit.fill(self.number, from, to, is_set);
        }
    }

    /// Lights what a gap shows of this row, and keeps the parts of the gap that pass it.
    #[inline]
    fn narrow(&self, [mut low, high]: Gap, lit: &mut Window, passed: &mut Vec<Gap>) {
        let (depth, near, far) = (self.depth, 2 * self.depth - 1, 2 * self.depth + 1);
        self.fill(lit, low.floor(2 * depth) + 1, high.ceil(2 * depth) - 1, true);

        let from = (self.eye + low.floor(if low.0 < 0 { far } else { near })).max(self.west);
        let to = (self.eye + high.ceil(if high.0 < 0 { near } else { far }) + 1).min(self.east);
        let mut start = self.blockers.next(self.number, from, to, true);
        while start < to {
            let end = self.blockers.next(self.number, start, to, false);
            let (first, last) = (start - self.eye, end - 1 - self.eye);
            let west_edge = Slope(2 * first - 1, if first > 0 { far } else { near });
            let east_edge = Slope(2 * last + 1, if last < 0 { far } else { near });
            // Past the diagonals, a line runs along a row for long enough to meet a blocker in it.
            if last + 1 >= depth {
                self.fill(lit, (first + 1).max(depth), east_edge.floor(2 * depth), false);
            }
            if first - 1 <= -depth {
                self.fill(lit, west_edge.ceil(2 * depth), (last - 1).min(-depth), false);
            }
            let before = if west_edge.is_below(high) { west_edge } else { high };
            if low.is_below(before) {
                passed.push([low, before]);
            }
            if low.is_below(east_edge) {
                low = east_edge;
            }
            start = self.blockers.next(self.number, end, to, true);
        }
        if from < to && low.is_below(high) {
            passed.push([low, high]);
        }
    }
}
