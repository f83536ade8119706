//! Jump point search, for ground that costs the same all over.
//!
//! Among shortest ways there is one that takes its diagonal steps first and turns only just past a corner. So only
//! those places become nodes. Between them the search runs along diagonals, and from each of their cells it scans a
//! row and a column, a word at a time.

use highground_map::{Site, Texel};

use super::nodes::{Nodes, Spot};
use super::ray::{EAST, NORTH, Ray, SOUTH, WEST};
use super::steps::{ALLOWED_STEPS, DIAGONAL, STEPS, STEPS_AFTER, STRAIGHT, each_step};
use super::{Goal, Queue, Starts, extend_way, towards};
use crate::passage::Passage;

const BUCKET_WIDTH: u64 = 2 * STRAIGHT;
/// How far a diagonal may lead away from the goal before the rest of it is left for later.
const DETOUR: u64 = 8 * STRAIGHT;
/// Cells of a diagonal that are scanned from before what they find is looked at.
const BATCH: usize = 16;

/// Work left for later: a node to go on from, or the rest of one of its diagonals.
#[derive(Clone, Copy)]
struct Entry {
    cost: u64,
    node: Spot,
    /// The straight step that reached the node, or the diagonal one to go on with.
    step: u8,
    /// How far along the diagonal the search has been.
    done: u16,
}

#[derive(Default)]
pub(super) struct Memory {
    nodes: Nodes<u64>,
    queue: Queue<Entry>,
    found: [Found; 2 * BATCH],
}

/// A place to turn that a scan has found.
#[derive(Clone, Copy, Default)]
struct Found {
    cost: u64,
    stop: Spot,
    step: u8,
}

struct Search<'a> {
    passage: &'a Passage,
    goal: &'a Goal,
    found: &'a mut [Found; 2 * BATCH],
    nodes: &'a mut Nodes<u64>,
    queue: &'a mut Queue<Entry>,
    /// The length of the best way so far, its last cell, and its last node.
    best: u64,
    end: [Texel; 2],
}

/// `turns` gets the way backwards.
#[inline]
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
    starts.iter().for_each(|&start| _ = nodes.improve(start, 0, start.into()));

    let mut search = Search { passage, goal, found, nodes, queue, best: u64::MAX, end: [starts[0]; 2] };
    for &start in starts {
        search.go_on(start, 0, ALLOWED_STEPS[passage.neighbors(start)], 0);
    }
    search.run();

    let Search { best, end: [mut later, last_node], .. } = search;
    turns.push(later);
    for node in nodes.lineage(last_node) {
        let ([x, z], diagonal) =
            (towards(node, later), (later.x - node.x).abs().min((later.z - node.z).abs()));
        extend_way(turns, node.offset(x * diagonal, z * diagonal));
        extend_way(turns, node);
        later = node;
    }
    best
}

impl Search<'_> {
    fn run(&mut self) {
        while let Some(Entry { cost, node, step, done }) = self.queue.pop(self.best) {
            let (node, step) = (Texel::from(node), usize::from(step) % 8);
            if self.nodes.get(node).cost == cost {
                let steps =
                    if step < 4 { STEPS_AFTER[step][self.passage.neighbors(node)] } else { 1 << step };
                self.go_on(node, cost, steps, done.into());
            }
        }
    }

    #[inline(always)]
    fn go_on(&mut self, node: Texel, cost: u64, steps: u8, done: i32) {
        for step in each_step(steps) {
            match step {
                EAST => self.follow_line::<EAST>(node, cost),
                SOUTH => self.follow_line::<SOUTH>(node, cost),
                WEST => self.follow_line::<WEST>(node, cost),
                NORTH => self.follow_line::<NORTH>(node, cost),
                4 => self.follow_diagonal::<EAST, SOUTH>(node, cost, 4, done),
                5 => self.follow_diagonal::<WEST, SOUTH>(node, cost, 5, done),
                6 => self.follow_diagonal::<WEST, NORTH>(node, cost, 6, done),
                _ => self.follow_diagonal::<EAST, NORTH>(node, cost, 7, done),
            }
        }
    }

    #[inline(always)]
    fn follow_line<const STEP: usize>(&mut self, node: Texel, cost: u64) {
        let (found, is_open) = self.scan(node, node, cost, Ray::<STEP>::new(self.passage, node));
        if is_open {
            self.reach(node, found);
        }
    }

    /// The first step after those `done` is known to be allowed.
    ///
    /// Whether a scan ends at a wall or at a turn cannot be predicted, so each is noted without a branch.
    fn follow_diagonal<const ROW: usize, const COLUMN: usize>(
        &mut self,
        node: Texel,
        node_cost: u64,
        step: u8,
        done: i32,
    ) {
        let (passage, x, z) = (self.passage, STEPS[ROW][0], STEPS[COLUMN][1]);
        let patience = self.best.min(self.queue.floor() + DETOUR);
        let (mut square, mut cost) = (node.offset(x * done, z * done), node_cost + done as u64 * DIAGONAL);
        let (mut row, mut column) = (Ray::<ROW>::new(passage, square), Ray::<COLUMN>::new(passage, square));
        // A step leads to the next line, or, where lines are stored backwards, to the one before.
        let [row_stride, column_stride] =
            [&passage.rows, &passage.columns].map(|it| it.stride as isize * (x * z) as isize + 1);
        let mut count = 0;
        loop {
            (square, cost) = (square.offset(x, z), cost + DIAGONAL);
            let estimate = cost + self.goal.least_length(square);
            if estimate >= patience {
                if estimate < self.best {
                    let done = ((square.x - node.x) * x - 1) as u16;
                    self.queue.push(estimate, Entry { cost: node_cost, node: node.into(), step, done });
                }
                break;
            }
            row.index = row.index.wrapping_add_signed(row_stride);
            column.index = column.index.wrapping_add_signed(column_stride);
            let scans = [self.scan(node, square, cost, row), self.scan(node, square, cost, column)];
            for (found, is_open) in scans {
                self.found[count % (2 * BATCH)] = found;
                count += usize::from(is_open);
            }
            if !passage.allows_diagonal(square, [x, z]) {
                break;
            }
            if count >= 2 * BATCH - 2 {
                (0..std::mem::take(&mut count))
                    .for_each(|index| self.reach(node, self.found[index % (2 * BATCH)]));
            }
        }
        (0..count).for_each(|index| self.reach(node, self.found[index % (2 * BATCH)]));
    }

    /// Goes straight from a cell that the way from `node` reaches at this cost, and says whether it stops at a turn.
    #[inline(always)]
    fn scan<const STEP: usize>(
        &mut self,
        node: Texel,
        from: Texel,
        cost: u64,
        ray: Ray<STEP>,
    ) -> (Found, bool) {
        let ([x, z], count) = (STEPS[STEP], ray.length());
        let stop = from.offset(x * count, z * count);
        let (bounds, across) = (&self.goal.bounds, 1 - STEP % 2);
        if ((from.xz()[across] - bounds.min[across]) as u32)
            < (bounds.max[across] - bounds.min[across]) as u32
        {
            self.look_for_goal(node, from, cost, STEP, count);
        }
        (
            Found { cost: cost + count as u64 * STRAIGHT, stop: stop.into(), step: STEP as u8 },
            self.passage.is_open(stop),
        )
    }

    #[inline(always)]
    fn reach(&mut self, node: Texel, Found { cost, stop, step }: Found) {
        if self.nodes.improve(stop.into(), cost, node.into()) {
            let estimate = cost + self.goal.least_length(stop.into());
            if estimate < self.best {
                self.queue.push(estimate, Entry { cost, node: stop, step, done: 0 });
            }
        }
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
