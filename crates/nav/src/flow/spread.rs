//! Dijkstra's search outward from a goal.
//!
//! Cells wait in buckets no wider than the cheapest step, so no cell can improve another in its own bucket and none
//! needs sorting. Where costs are even, a cell passes the search on only as a jump point search would: mostly straight
//! on, and then its line is marked without waiting.

use highground_map::{Rect, Site, Texel};

use crate::passage::Passage;
use crate::search::Goal;
use crate::search::ray::{EAST, NORTH, Ray, SOUTH, WEST};
use crate::search::steps::{ALLOWED_STEPS, STEPS, STEPS_AFTER, STRAIGHT, each_step, step_length};

/// Cells marked in a line ahead of their turn. The farther, the more of them are marked again from elsewhere.
const LONGEST_RUN: i32 = 24;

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
    let mut area = goal.bounds.grown(reach).intersection(passage.squares);
    // Rows that are an odd number of cache lines long keep the cells of a column from evicting each other.
    area.max[0] = area.min[0] + (area.size()[0].next_multiple_of(8) | 8) as i32;
    let shift = (STRAIGHT * least).ilog2();
    let bucket_count = (((LONGEST_RUN as u64 * STRAIGHT * 2 * u64::from(costs.greatest())) >> shift) + 2)
        .next_power_of_two();
    let mut spread = Spread {
        passage,
        area,
        most,
        shift,
        marks: vec![Mark::UNREACHED; area.area()],
        buckets: vec![Vec::new(); bucket_count as usize],
    };
    for square in goal.bounds.sites().filter(|&square| passage.is_open(square) && goal.contains(square)) {
        spread.improve(area.index(square), 0, 0);
        spread.wait(square, 0, 0);
    }
    if costs.vary() {
        spread.run(|square| costs.around(square));
    } else {
        let cost = costs.least();
        spread.run(|_| (cost, true));
    }
    (area, spread.marks)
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
    /// Marks a cell if this is the best way to it so far.
    #[inline(always)]
    fn improve(&mut self, index: usize, cost: u64, step: usize) -> bool {
        let is_better = cost <= self.most && cost < self.marks[index].cost();
        if is_better {
            self.marks[index] = Mark::new(cost, step);
        }
        is_better
    }

    #[inline(always)]
    fn wait(&mut self, square: Texel, cost: u64, step: usize) {
        let bucket = (cost >> self.shift) as usize & (self.buckets.len() - 1);
        self.buckets[bucket].push((square, Mark::new(cost, step)));
    }

    /// `cost_around` gives a cell's cost, and whether its neighbours have the same.
    fn run(&mut self, cost_around: impl Fn(Texel) -> (u16, bool) + Copy) {
        let (mut idle, mut current, mut waiting) = (0, 0, Vec::new());
        let width = self.area.size()[0] as isize;
        while idle < self.buckets.len() {
            std::mem::swap(&mut waiting, &mut self.buckets[current]);
            idle = if waiting.is_empty() { idle + 1 } else { 0 };
            for (square, mark) in waiting.drain(..) {
                let index = self.area.index(square);
                if self.marks[index] != mark {
                    continue;
                }
                let (here, is_even) = cost_around(square);
                let steps =
                    if is_even && mark.cost() > 0 { &STEPS_AFTER[mark.step()] } else { &ALLOWED_STEPS };
                for step in each_step(steps[self.passage.neighbors(square)]) {
                    let [x, z] = STEPS[step];
                    let (next, stride) = (square.offset(x, z), z as isize * width + x as isize);
                    let rate = here + if is_even { here } else { cost_around(next).0 };
                    let (index, cost) = (
                        index.wrapping_add_signed(stride),
                        mark.cost() + step_length(step) * u64::from(rate),
                    );
                    if self.improve(index, cost, step) {
                        self.go_straight_on(square, (index, stride), cost, step, cost_around);
                    }
                }
            }
            current = (current + 1) & (self.buckets.len() - 1);
        }
    }

    /// After a step, marks the cells that could only pass the search straight on, and leaves the last one waiting.
    #[inline(always)]
    fn go_straight_on(
        &mut self,
        from: Texel,
        (mut index, stride): (usize, isize),
        mut cost: u64,
        step: usize,
        cost_around: impl Fn(Texel) -> (u16, bool),
    ) {
        let ([x, z], passage) = (STEPS[step], self.passage);
        let to_stop = match step {
            EAST => Ray::<EAST>::new(passage, from).length(),
            SOUTH => Ray::<SOUTH>::new(passage, from).length(),
            WEST => Ray::<WEST>::new(passage, from).length(),
            NORTH => Ray::<NORTH>::new(passage, from).length(),
            _ => 1,
        };
        let open = to_stop - i32::from(!passage.is_open(from.offset(x * to_stop, z * to_stop)));
        let mut square = from.offset(x, z);
        for _ in 1..open.min(LONGEST_RUN) {
            let (here, true) = cost_around(square) else { break };
            (square, index) = (square.offset(x, z), index.wrapping_add_signed(stride));
            cost += STRAIGHT * 2 * u64::from(here);
            if !self.improve(index, cost, step) {
                return;
            }
        }
        self.wait(square, cost, step);
    }
}
