//! Dijkstra's search outward from a goal.
//!
//! Cells wait in buckets no wider than the cheapest step, so no cell can improve another in its own bucket and none
//! needs sorting. Where costs are even, a cell passes the search on only as a jump point search would: mostly to one
//! neighbour, not eight.

use highground_map::{Rect, Site, Texel};

use crate::passage::Passage;
use crate::search::{ALLOWED_STEPS, DIAGONAL, Goal, STEPS, STEPS_AFTER, STRAIGHT, each_step, step_length};

/// A cost above the number of the step that reached the cell. The longest way on the largest map leaves room for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u64);

impl Mark {
    pub(super) const UNREACHED: Self = Self(u64::MAX);

    #[inline]
    fn new(cost: u64, step: usize) -> Self {
        Self(cost << 3 | step as u64)
    }

    #[inline]
    pub(super) fn cost(self) -> u64 {
        self.0 >> 3
    }

    #[inline]
    pub(super) fn step(self) -> usize {
        self.0 as usize & 7
    }
}

/// The cells that ways which cost at most `most` can start in, and their marks.
pub(super) fn from_goal(passage: &Passage, goal: &Goal, most: u64) -> (Rect, Vec<Mark>) {
    let costs = &passage.costs;
    let least = 2 * u64::from(costs.least());
    let reach = (most / (STRAIGHT * least)).min(i32::MAX as u64) as i32;
    let area = goal.bounds.grown(reach).intersection(passage.squares);
    let shift = (STRAIGHT * least).ilog2();
    let bucket_count = (((DIAGONAL * 2 * u64::from(costs.greatest())) >> shift) + 2).next_power_of_two();
    let mut spread = Spread {
        passage,
        area,
        most,
        shift,
        marks: vec![Mark::UNREACHED; area.area()],
        buckets: vec![Vec::new(); bucket_count as usize],
    };
    for square in goal.bounds.sites().filter(|&square| passage.is_open(square) && goal.contains(square)) {
        spread.reach(square, 0, 0);
    }
    if costs.vary() {
        let rate = |from, to| u64::from(costs.at(from) + costs.at(to));
        spread.run(|_, neighbors| ALLOWED_STEPS[neighbors], rate);
    } else {
        spread.run(steps_on_even_ground, |_, _| least);
    }
    (area, spread.marks)
}

#[inline]
fn steps_on_even_ground(mark: Mark, neighbors: usize) -> u8 {
    match mark.step() {
        _ if mark.cost() == 0 => ALLOWED_STEPS[neighbors],
        step @ 0..4 => STEPS_AFTER[step][neighbors],
        step => ALLOWED_STEPS[neighbors] & (1 << step | 1 << (step - 4) | 1 << ((step + 1) % 4)),
    }
}

struct Spread<'a> {
    passage: &'a Passage,
    area: Rect,
    most: u64,
    /// A bucket holds 2 to the power of this many costs.
    shift: u32,
    marks: Vec<Mark>,
    /// A ring, whose length is a power of two.
    buckets: Vec<Vec<(Texel, Mark)>>,
}

impl Spread<'_> {
    #[inline]
    fn reach(&mut self, square: Texel, cost: u64, step: usize) {
        if cost <= self.most {
            let mark = &mut self.marks[self.area.index(square)];
            if cost < mark.cost() {
                *mark = Mark::new(cost, step);
                let bucket = (cost >> self.shift) as usize & (self.buckets.len() - 1);
                self.buckets[bucket].push((square, *mark));
            }
        }
    }

    fn run(&mut self, steps_after: impl Fn(Mark, usize) -> u8, rate: impl Fn(Texel, Texel) -> u64) {
        let (mut idle, mut current, mut waiting) = (0, 0, Vec::new());
        while idle < self.buckets.len() {
            std::mem::swap(&mut waiting, &mut self.buckets[current]);
            idle = if waiting.is_empty() { idle + 1 } else { 0 };
            for (square, mark) in waiting.drain(..) {
                if self.marks[self.area.index(square)] != mark {
                    continue;
                }
                for step in each_step(steps_after(mark, self.passage.neighbors(square))) {
                    let next = square.offset(STEPS[step][0], STEPS[step][1]);
                    self.reach(next, mark.cost() + step_length(step) * rate(square, next), step);
                }
            }
            current = (current + 1) & (self.buckets.len() - 1);
        }
    }
}
