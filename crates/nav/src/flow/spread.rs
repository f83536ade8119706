//! Dijkstra's search outward from a goal.
//!
//! Cells wait in buckets no wider than the cheapest step, so no cell can improve another in its own bucket and none
//! needs sorting. Where costs are even, a cell passes the search on only as a jump point search would: mostly straight
//! on, and then its line is marked without waiting.

use std::hint::select_unpredictable;

use highground_map::{Rect, Texel};

use crate::passage::{Passage, Rate};
use crate::search::steps::{ALLOWED_STEPS, STEPS, STEPS_AFTER, STRAIGHT, step_length, stepped};
use crate::search::{Goal, Scanner, Shelf, Spot};

/// Cells marked in a line ahead of their turn. The farther, the more of them are marked again from elsewhere.
const LONGEST_RUN: u32 = 24;

/// For each set of steps, their numbers and how many they are.
static STEP_LISTS: [([u32; 8], usize); 256] = {
    let (mut lists, mut entry) = ([([0; 8], 0); 256], 0);
    while entry < 256 * 8 {
        let (steps, step) = (entry / 8, entry % 8);
        let (list, length) = &mut lists[steps];
        list[*length] = step as u32;
        *length += steps >> step & 1;
        entry += 1;
    }
    lists
};

/// A cost above the number of the step that reached the cell. The longest way on the largest map leaves room for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u64);

impl Mark {
    pub(super) const UNREACHED: Self = Self(u64::MAX);

    #[inline]
    fn new(cost: u64, step: usize) -> Self {
        Self(cost << 3 | step as u64)
    }

    /// Takes a way if it is the best so far and costs at most `most`, and says so.
    #[inline(always)]
    fn improve(&mut self, cost: u64, step: usize, most: u64) -> bool {
        let is_better = (cost <= most) & (cost < self.cost());
        *self = select_unpredictable(is_better, Self::new(cost, step), *self);
        is_better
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

/// The cells that ways which cost at most `most` can start in, with a few more, and their marks.
pub(super) fn from_goal(passage: &Passage, goal: &Goal, most: u64) -> (Rect, Vec<Mark>) {
    let costs = &passage.costs;
    let cheapest_step = STRAIGHT * 2 * u64::from(costs.least());
    let reach = (most / cheapest_step + 1).min(i32::MAX as u64) as i32;
    let mut area = goal.bounds.grown(reach).intersection(passage.squares);
    // Rows that are an odd number of cache lines long keep the cells of a column from evicting each other.
    area.max[0] = area.min[0] + (area.size()[0].next_multiple_of(8) | 8) as i32;
    let shift = cheapest_step.ilog2();
    let dearest_run = u64::from(LONGEST_RUN) * STRAIGHT * 2 * u64::from(costs.greatest());
    let mut spread = Spread {
        passage,
        scanners: Scanner::all(passage),
        strides: STEPS.map(|[x, z]| z as isize * area.size()[0] as isize + x as isize),
        most,
        shift,
        marks: vec![Mark::UNREACHED; area.area()],
        buckets: vec![Vec::new(); ((dearest_run >> shift) + 2).next_power_of_two() as usize],
    };
    for square in goal.bounds.sites().filter(|&square| passage.is_open(square) && goal.contains(square)) {
        spread.marks[area.index(square)] = Mark::new(0, 0);
        spread.wait(square, area.index(square), 0, ALLOWED_STEPS[passage.neighbors(square)]);
    }
    if costs.vary() {
        let sheet = costs.sheet(area);
        spread.run(|index| sheet[index]);
    } else {
        let even = Rate::even(costs.least());
        spread.run(|_| even);
    }
    (area, spread.marks)
}

#[derive(Clone, Copy)]
struct Waiting {
    cost: u64,
    square: Spot,
    index: u32,
    /// Those to go on with.
    steps: u8,
}

struct Spread<'a> {
    passage: &'a Passage,
    scanners: [Scanner<'a>; 4],
    /// What each step adds to a cell's index in `marks`.
    strides: [isize; 8],
    most: u64,
    /// A bucket holds 2 to the power of this many costs.
    shift: u32,
    marks: Vec<Mark>,
    /// A ring, whose length is a power of two.
    buckets: Vec<Vec<Waiting>>,
}

impl Spread<'_> {
    #[inline(always)]
    fn wait(&mut self, square: Texel, index: usize, cost: u64, steps: u8) {
        let bucket = (cost >> self.shift) as usize & (self.buckets.len() - 1);
        self.buckets[bucket].push(Waiting { cost, square: square.into(), index: index as u32, steps });
    }

    /// A bucket is taken in passes, each with few branches that cannot be predicted.
    fn run(&mut self, rate_at: impl Fn(usize) -> Rate + Copy) {
        let (mut idle, mut current, mut waiting, mut tries) = (0, 0, Vec::new(), Shelf::default());
        while idle < self.buckets.len() {
            std::mem::swap(&mut waiting, &mut self.buckets[current]);
            idle = if waiting.is_empty() { idle + 1 } else { 0 };
            tries.make_room(waiting.len() * STEPS.len());
            for (number, entry) in (0u32..).zip(&waiting) {
                let is_current = self.marks[entry.index as usize].cost() == entry.cost;
                let (steps, length) =
                    STEP_LISTS[usize::from(select_unpredictable(is_current, entry.steps, 0))];
                tries.offer_all(steps.map(|step| number << 3 | step), length);
            }
            let (marks, strides, most) = (&mut self.marks[..], &self.strides, self.most);
            tries.retain(|tried| {
                let (_, index, cost, step) = take_step(&waiting, strides, tried, rate_at);
                marks[index].improve(cost, step, most)
            });
            for &improved in tries.take() {
                let (square, index, cost, step) = take_step(&waiting, &self.strides, improved, rate_at);
                self.go_on(square, index, cost, step, rate_at);
            }
            waiting.clear();
            current = (current + 1) & (self.buckets.len() - 1);
        }
    }

    /// From a cell just marked, marks those that could only pass the search straight on, and leaves the last waiting.
    #[inline(always)]
    fn go_on(
        &mut self,
        mut square: Texel,
        mut index: usize,
        mut cost: u64,
        step: usize,
        rate_at: impl Fn(usize) -> Rate,
    ) {
        let passage = self.passage;
        let steps_from = |square, index| {
            select_unpredictable(rate_at(index).is_even(), &STEPS_AFTER[step], &ALLOWED_STEPS)
                [passage.neighbors(square)]
        };

        // No way turns straight back.
        let mut steps = steps_from(square, index) & !(1 << (step ^ 2));
        if (steps == 1 << step) & (step < 4) {
            let scanner = &self.scanners[step % 4];
            let (to_stop, is_open) = scanner.scan(scanner.ahead_of(square));
            let open = to_stop - u32::from(!is_open);
            for _ in 0..open.min(LONGEST_RUN - 1) {
                let rate = rate_at(index);
                if !rate.is_even() {
                    break;
                }
                (square, index) =
                    (stepped(square, STEPS[step]), index.wrapping_add_signed(self.strides[step]));
                cost += STRAIGHT * 2 * u64::from(rate.hundredths());
                if !self.marks[index].improve(cost, step, self.most) {
                    return;
                }
            }
            steps = steps_from(square, index);
        }
        self.wait(square, index, cost, steps);
    }
}

/// `tried` is the number of a waiting cell above that of a step. Gives the cell that the step leads to, its index
/// and its cost, and the step.
#[inline(always)]
fn take_step(
    waiting: &[Waiting],
    strides: &[isize; 8],
    tried: u32,
    rate_at: impl Fn(usize) -> Rate,
) -> (Texel, usize, u64, usize) {
    let (Waiting { cost, square, index, .. }, step) = (waiting[tried as usize >> 3], tried as usize & 7);
    let from = index as usize;
    let to = from.wrapping_add_signed(strides[step]);
    let rates = u64::from(rate_at(from).hundredths() + rate_at(to).hundredths());
    (stepped(square.into(), STEPS[step]), to, cost + step_length(step) * rates, step)
}
