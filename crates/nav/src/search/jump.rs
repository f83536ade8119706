//! Jump point search, for ground that costs the same all over.
//!
//! Among shortest ways there is one that takes its diagonal steps first and turns only just past a corner. So only
//! those places become nodes. Between them the search runs along diagonals, and from each of their cells it scans a
//! row and a column, a word at a time. Nodes that are about equally promising are taken together, in passes.

use std::hint::select_unpredictable;

use highground_map::{Rect, Site, Texel};

use super::nodes::{Nodes, Spot};
use super::queue::BUCKETS;
use super::scanner::{EAST, NORTH, SOUTH, Scanner, WEST};
use super::steps::{ALLOWED_STEPS, DIAGONAL, STEPS, STEPS_AFTER, STRAIGHT};
use super::{Goal, Queue, Shelf, Starts, extend_way, towards};
use crate::passage::Passage;

const BUCKET_WIDTH: u64 = STRAIGHT;
/// How far a diagonal may lead away from the goal before the rest of it is left for later.
const DETOUR: u64 = 20 * STRAIGHT;
/// How many steps it takes between two looks at that.
const STRIDE: u32 = 8;
/// The most nodes that are taken together.
const BATCH: usize = 16;

/// A node to go on from, or the rest of one of its diagonals.
#[derive(Clone, Copy, Default)]
struct Entry {
    cost: u64,
    node: Spot,
    /// A bit for each step to go on with.
    steps: u8,
    /// How far along the diagonal the search has been.
    done: u16,
}

/// A place to turn that a scan has found.
#[derive(Clone, Copy, Default)]
struct Found {
    /// The cost above two bits for the step, which keeps this to 16 bytes.
    cost_and_step: u64,
    stop: Spot,
    parent: Spot,
}

#[derive(Default)]
pub(super) struct Memory {
    nodes: Nodes<u64>,
    queue: Queue<Entry>,
    found: Shelf<Found>,
}

struct Search<'a> {
    passage: &'a Passage,
    goal: &'a Goal,
    /// The first of the goal's columns and how many they are, and the same for its rows.
    spans: [[u32; 2]; 2],
    scanners: [Scanner<'a>; 4],
    queue: &'a mut Queue<Entry>,
    found: &'a mut Shelf<Found>,
    /// The length of the best way so far, its last cell, and its last node.
    best: u64,
    end: [Texel; 2],
}

/// `turns` gets the way backwards.
pub(super) fn find(
    memory: &mut Memory,
    passage: &Passage,
    starts: &Starts,
    goal: &Goal,
    turns: &mut Vec<Texel>,
) -> u64 {
    let (Memory { nodes, queue, found }, starts) = (memory, starts.squares());
    if let Some(&start) = starts.iter().find(|&&start| goal.contains(start)) {
        turns.push(start);
        return 0;
    }
    nodes.begin(passage.squares);
    queue.begin(starts.iter().map(|&start| goal.least_length(start)).min().unwrap_or(0), BUCKET_WIDTH);
    for &start in starts {
        nodes.improve(start, 0, start.into());
        let steps = ALLOWED_STEPS[passage.neighbors(start)];
        queue.push(goal.least_length(start), Entry { cost: 0, node: start.into(), steps, done: 0 });
    }
    let spans = [0, 1].map(|axis| [goal.bounds.min[axis] as u32, goal.bounds.size()[axis] as u32]);
    let mut search = Search {
        passage,
        goal,
        spans,
        scanners: Scanner::all(passage),
        queue,
        found,
        best: u64::MAX,
        end: [starts[0]; 2],
    };
    let mut batch = [Entry::default(); BATCH];
    loop {
        let count = search.queue.pop_some(search.best, &mut batch);
        if count == 0 {
            break;
        }
        let mut steps = [0; BATCH];
        for (steps, entry) in steps.iter_mut().zip(&batch[..count]) {
            *steps = select_unpredictable(nodes.get(entry.node.into()).cost == entry.cost, entry.steps, 0);
        }
        search.go_on(&batch, u128::from_le_bytes(steps));
        search.found.retain(|found| nodes.improve(found.stop.into(), found.cost_and_step >> 2, found.parent));
        for &Found { cost_and_step, stop, .. } in search.found.take() {
            let (cost, step) = (cost_and_step >> 2, cost_and_step as usize % 4);
            let steps = STEPS_AFTER[step][passage.neighbors(stop.into())];
            search
                .queue
                .push(cost + goal.least_length(stop.into()), Entry { cost, node: stop, steps, done: 0 });
        }
    }
    retrace(nodes, search.end, turns);
    search.best
}

/// Holds every cell that a search went on from, if it found a way of this length.
///
/// What it meets beyond them waits in the queue and is never taken out. So in any passage that has these cells it takes
/// the same steps in the same order, and picks the same of several shortest ways.
pub(crate) fn horizon(starts: &Starts, goal: &Goal, length: u64) -> Rect {
    let least = starts.squares().iter().map(|&start| goal.least_length(start)).min().unwrap_or(0);
    let overshoot = BUCKET_WIDTH + DETOUR + u64::from(STRIDE + 1) * 2 * DIAGONAL;
    let excess = length.saturating_sub(least) + overshoot;
    // Once the queue has come round, it gives out early what lay beyond its ring.
    let comes_round = excess >= BUCKET_WIDTH * BUCKETS as u64 / 2;
    // Going one cell farther out and back turns two straight steps into diagonal ones, at the least.
    let margin = if comes_round { i32::MAX } else { (excess / (2 * (DIAGONAL - STRAIGHT))) as i32 + 2 };
    starts.squares().iter().fold(goal.bounds, |ends, &start| ends.union(Rect::of(start))).grown(margin)
}

fn retrace(nodes: &Nodes<u64>, [mut later, last_node]: [Texel; 2], turns: &mut Vec<Texel>) {
    turns.push(later);
    for node in nodes.lineage(last_node) {
        let ([x, z], diagonal) =
            (towards(node, later), (later.x - node.x).abs().min((later.z - node.z).abs()));
        extend_way(turns, node.offset(x * diagonal, z * diagonal));
        extend_way(turns, node);
        later = node;
    }
}

impl Search<'_> {
    /// `steps` has a byte for each entry. Each step has code of its own, and is taken for all entries in turn.
    #[inline(always)]
    fn go_on(&mut self, batch: &[Entry; BATCH], steps: u128) {
        let taking = |step: usize| {
            let [low, high] =
                [steps as u64, (steps >> 64) as u64].map(|half| half >> step & (u64::MAX / 255));
            let mut left = low | high << 1;
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some(Entry { steps: 1 << step, ..batch[(bit / 8 + bit % 2 * 8) % BATCH] })
            })
        };
        self.found.make_room(4 * BATCH);
        taking(EAST).for_each(|entry| self.follow_line::<EAST>(entry));
        taking(SOUTH).for_each(|entry| self.follow_line::<SOUTH>(entry));
        taking(WEST).for_each(|entry| self.follow_line::<WEST>(entry));
        taking(NORTH).for_each(|entry| self.follow_line::<NORTH>(entry));
        taking(4).for_each(|entry| self.follow_diagonal::<EAST, SOUTH>(entry));
        taking(5).for_each(|entry| self.follow_diagonal::<WEST, SOUTH>(entry));
        taking(6).for_each(|entry| self.follow_diagonal::<WEST, NORTH>(entry));
        taking(7).for_each(|entry| self.follow_diagonal::<EAST, NORTH>(entry));
    }

    #[inline(always)]
    fn follow_line<const STEP: usize>(&mut self, Entry { cost, node, .. }: Entry) {
        self.scan(node, node, cost, STEP, self.scanners[STEP].ahead_of(node.into()));
    }

    /// The first step after those done is known to be allowed.
    #[inline(always)]
    fn follow_diagonal<const ROW: usize, const COLUMN: usize>(&mut self, entry: Entry) {
        let (passage, x, z) = (self.passage, STEPS[ROW][0], STEPS[COLUMN][1]);
        let (mut done, mut cost) = (u32::from(entry.done), entry.cost + u64::from(entry.done) * DIAGONAL);
        self.found.make_room(2 * STRIDE as usize);
        let mut spot = entry.node.moved([x, z], done + 1);
        let [mut row, mut column] = [ROW, COLUMN].map(|step| self.scanners[step].ahead_of(spot.into()));
        loop {
            (done, cost) = (done + 1, cost + DIAGONAL);
            self.scan(entry.node, spot, cost, ROW, row);
            self.scan(entry.node, spot, cost, COLUMN, column);
            if !passage.allows_diagonal(spot.into(), [x, z]) {
                return;
            }
            spot = spot.moved([x, z], 1);
            if done % STRIDE == 0 {
                let estimate = cost + DIAGONAL + self.goal.least_length(spot.into());
                if estimate >= self.best.min(self.queue.floor() + DETOUR) {
                    return self.queue.push(estimate, Entry { done: done as u16, ..entry });
                }
                self.found.make_room(2 * STRIDE as usize);
            }
            row = row.wrapping_add_signed(self.scanners[ROW].per[1] * z as isize + 1);
            column = column.wrapping_add_signed(self.scanners[COLUMN].per[0] * x as isize + 1);
        }
    }

    /// Goes straight from a cell that the way from `parent` reaches at this cost. `ahead` is the scanner's index.
    #[inline(always)]
    fn scan(&mut self, parent: Spot, from: Spot, cost: u64, step: usize, ahead: usize) {
        let (count, is_open) = self.scanners[step].scan(ahead);
        let across = 1 - step % 2;
        if from.on_axis(across).wrapping_sub(self.spans[across][0]) < self.spans[across][1] {
            self.look_for_goal(parent.into(), from.into(), cost, step, count as i32);
        }
        let (cost, stop) = (cost + u64::from(count) * STRAIGHT, from.moved(STEPS[step], count));
        self.found.offer(Found { cost_and_step: cost * 4 + step as u64, stop, parent }, is_open);
    }

    #[cold]
    fn look_for_goal(&mut self, node: Texel, from: Texel, cost: u64, step: usize, count: i32) {
        let ([x, z], bounds, axis) = (STEPS[step], self.goal.bounds, step % 2);
        let [near, far] =
            [bounds.min[axis], bounds.max[axis] - 1].map(|edge| (edge - from.xz()[axis]) * (x + z));
        for count in near.min(far).max(0)..=near.max(far).min(count) {
            let (square, cost) = (from.offset(x * count, z * count), cost + count as u64 * STRAIGHT);
            if cost < self.best && self.passage.is_open(square) && self.goal.contains(square) {
                (self.best, self.end) = (cost, [square, node]);
                return;
            }
        }
    }
}
