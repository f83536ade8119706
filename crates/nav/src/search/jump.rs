//! Jump point search, for ground that costs the same all over.
//!
//! Among shortest ways there is one that takes its diagonal steps first and turns only just past a corner. So only
//! those places become nodes. Between them the search runs along diagonals, and from each of their cells it scans a
//! row and a column, a word at a time.

use highground_map::{Site, Texel};

use super::nodes::{Nodes, Spot};
use super::{
    ALLOWED_STEPS, DIAGONAL, Goal, Queue, STEPS, STRAIGHT, Starts, each_step, extend_way, neighbor_bit,
    towards,
};
use crate::passage::{Bits, Lines, Passage};

const BUCKET_WIDTH: u64 = 2 * STRAIGHT;
/// How far a diagonal may lead away from the goal before the rest of it is left for later.
const DETOUR: u64 = 8 * STRAIGHT;

/// For a straight step that ends among some open neighbours, the steps that a shortest way can go on with.
pub(crate) static STEPS_AFTER: [[u8; 512]; 4] = {
    let (mut after, mut entry) = ([[0; 512]; 4], 0);
    while entry < 4 * 512 {
        let (step, neighbors) = (entry / 512, entry % 512);
        let [x, z] = STEPS[step];
        let (right, left) = ((step + 1) % 4, (step + 3) % 4);
        let mut steps = 1 << step;
        if neighbors & neighbor_bit([-z - x, x - z]) == 0 {
            steps |= 1 << right | 1 << (4 + step);
        }
        if neighbors & neighbor_bit([z - x, -x - z]) == 0 {
            steps |= 1 << left | 1 << (4 + left);
        }
        after[step][neighbors] = steps & ALLOWED_STEPS[neighbors];
        entry += 1;
    }
    after
};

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
}

/// The stops of one straight step, and where a cell's bit lies among them.
#[derive(Clone, Copy)]
struct Scanner<'a> {
    stops: &'a Bits,
    origin: isize,
    per: [isize; 2],
}

impl<'a> Scanner<'a> {
    #[inline]
    fn all(passage: &'a Passage) -> [Self; 4] {
        let both = |lines: &'a Lines, per: [isize; 2]| {
            let origin = lines.index(0, 0);
            let backward = (lines.last_index - origin) as isize;
            [
                Self { stops: &lines.forward_stops, origin: origin as isize, per },
                Self { stops: &lines.backward_stops, origin: backward, per: per.map(|per| -per) },
            ]
        };
        let [east, west] = both(&passage.rows, [1, passage.rows.stride as isize]);
        let [south, north] = both(&passage.columns, [passage.columns.stride as isize, 1]);
        [east, south, west, north]
    }

    /// How many steps lead to the next stop.
    #[inline]
    fn steps_from(&self, square: Texel) -> i32 {
        let index = self.origin + square.x as isize * self.per[0] + square.z as isize * self.per[1];
        self.stops.zeros_from(index as usize + 1) as i32 + 1
    }
}

struct Search<'a> {
    passage: &'a Passage,
    goal: &'a Goal,
    scanners: [Scanner<'a>; 4],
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
    let (Memory { nodes, queue }, starts) = (memory, starts.squares());
    if let Some(&start) = starts.iter().find(|&&start| goal.contains(start)) {
        turns.push(start);
        return 0;
    }
    nodes.begin(passage.squares);
    queue.begin(starts.iter().map(|&start| goal.least_length(start)).min().unwrap_or(0), BUCKET_WIDTH);
    starts.iter().for_each(|&start| _ = nodes.improve(start, 0, start.into()));
    let scanners = Scanner::all(passage);
    let mut search = Search { passage, goal, scanners, nodes, queue, best: u64::MAX, end: [starts[0]; 2] };
    for &start in starts {
        search.go_on(start, 0, ALLOWED_STEPS[passage.neighbors(start)]);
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
            let (node, step) = (Texel::from(node), usize::from(step));
            if self.nodes.get(node).cost != cost {
                continue;
            }
            if step >= 4 {
                self.follow_diagonal(node, cost, step, done.into());
            } else if cost + self.goal.least_length(node) < self.best {
                self.go_on(node, cost, STEPS_AFTER[step][self.passage.neighbors(node)]);
            }
        }
    }

    #[inline(always)]
    fn go_on(&mut self, node: Texel, cost: u64, steps: u8) {
        for step in each_step(steps & 0x0f) {
            self.scan(node, node, cost, step % 4);
        }
        for step in each_step(steps & 0xf0) {
            self.follow_diagonal(node, cost, step, 0);
        }
    }

    /// The first step after those `done` is known to be allowed.
    fn follow_diagonal(&mut self, node: Texel, node_cost: u64, step: usize, done: i32) {
        let ([x, z], rows) = (STEPS[step % 8], &self.passage.rows);
        let (along_row, along_column) = ((1 - x) as usize % 4, (2 - z) as usize % 4);
        let patience = self.best.min(self.queue.floor() + DETOUR);
        let (mut square, mut cost) = (node.offset(x * done, z * done), node_cost + done as u64 * DIAGONAL);

        let to_next_row = rows.stride.wrapping_mul(z as usize);
        let mut pair = rows.index(square.z, square.x + x.min(0));
        loop {
            (square, cost) = (square.offset(x, z), cost + DIAGONAL);
            let estimate = cost + self.goal.least_length(square);
            if estimate >= patience {
                if estimate < self.best {
                    let done = ((square.x - node.x).abs() - 1) as u16;
                    self.queue
                        .push(estimate, Entry { cost: node_cost, node: node.into(), step: step as u8, done });
                }
                return;
            }
            self.scan(node, square, cost, along_row);
            self.scan(node, square, cost, along_column);
            pair = pair.wrapping_add(to_next_row).wrapping_add(x as usize);
            if rows.open.from(pair) & rows.open.from(pair.wrapping_add(to_next_row)) & 3 != 3 {
                return;
            }
        }
    }

    /// Goes straight from a cell that the way from `node` reaches at this cost.
    #[inline(always)]
    fn scan(&mut self, node: Texel, from: Texel, cost: u64, step: usize) {
        let ([x, z], count) = (STEPS[step], self.scanners[step].steps_from(from));
        let stop = from.offset(x * count, z * count);
        let (bounds, across) = (&self.goal.bounds, 1 - step % 2);
        if ((from.xz()[across] - bounds.min[across]) as u32)
            < (bounds.max[across] - bounds.min[across]) as u32
        {
            self.look_for_goal(node, from, cost, step, count);
        }
        if self.passage.is_open(stop) {
            let cost = cost + count as u64 * STRAIGHT;
            if self.nodes.improve(stop, cost, node.into()) {
                let entry = Entry { cost, node: stop.into(), step: step as u8, done: 0 };
                self.queue.push(cost + self.goal.least_length(stop), entry);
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
