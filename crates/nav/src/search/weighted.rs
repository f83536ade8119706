//! A*, for ground whose costs vary.

use highground_map::{Site, Texel};

use super::nodes::{Nodes, Spot};
use super::{ALLOWED_STEPS, Goal, Queue, STEPS, STRAIGHT, Starts, Toll, each_step, extend_way, step_length};
use crate::passage::Passage;

#[derive(Default)]
pub(super) struct Memory {
    nodes: Nodes<Toll>,
    queue: Queue<(Spot, Toll)>,
}

/// `turns` gets the way backwards.
pub(super) fn find(
    memory: &mut Memory,
    passage: &Passage,
    starts: &Starts,
    goal: &Goal,
    turns: &mut Vec<Texel>,
) -> Toll {
    let (Memory { nodes, queue }, costs) = (memory, &passage.costs);
    let cheapest = 2 * u64::from(costs.least());
    let estimate = |square, toll: Toll| {
        let left = goal.least_length(square);
        Toll { cost: toll.cost + left * cheapest, length: toll.length + left }
    };
    let start_key = |&start| estimate(start, Toll::default()).cost;
    nodes.begin(passage.squares);
    queue.begin(starts.squares().iter().map(start_key).min().unwrap_or(0), STRAIGHT * cheapest / 4);
    for start in starts.squares() {
        nodes.improve(*start, Toll::default(), (*start).into());
        queue.push(start_key(start), ((*start).into(), Toll::default()));
    }

    let (mut best, mut end) = (Toll { cost: u64::MAX, length: 0 }, starts.squares()[0]);
    while let Some((spot, toll)) = queue.pop(best.cost.saturating_add(1)) {
        let square = Texel::from(spot);
        if nodes.get(square).cost != toll || estimate(square, toll) >= best {
            continue;
        }
        if goal.contains(square) {
            (best, end) = (toll, square);
            continue;
        }
        let here = u64::from(costs.at(square));
        for step in each_step(ALLOWED_STEPS[passage.neighbors(square)]) {
            let (next, length) = (square.offset(STEPS[step][0], STEPS[step][1]), step_length(step));
            let cost = toll.cost + length * (here + u64::from(costs.at(next)));
            let toll = Toll { cost, length: toll.length + length };
            if nodes.improve(next, toll, spot) {
                queue.push(estimate(next, toll).cost, (next.into(), toll));
            }
        }
    }
    nodes.lineage(end).for_each(|square| extend_way(turns, square));
    best
}
