//! A*, for ground whose costs vary.

use highground_map::Texel;

use super::nodes::{Nodes, Spot};
use super::steps::{ALLOWED_STEPS, STEPS, STEPS_AFTER, STRAIGHT, each_step, step_length, stepped};
use super::{Goal, Queue, Starts, Toll, extend_way};
use crate::passage::Passage;

#[derive(Default)]
pub(super) struct Memory {
    nodes: Nodes<Toll>,
    /// Each cell with the step that reached it.
    queue: Queue<(Spot, u8, Toll)>,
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
        queue.push(start_key(start), ((*start).into(), 0, Toll::default()));
    }

    let (mut best, mut end) = (Toll { cost: u64::MAX, length: 0 }, starts.squares()[0]);
    while let Some((spot, step, toll)) = queue.pop(best.cost.saturating_add(1)) {
        let square = Texel::from(spot);
        if nodes.get(square).cost != toll || estimate(square, toll) >= best {
            continue;
        }
        if goal.contains(square) {
            (best, end) = (toll, square);
            continue;
        }
        let rate = costs.around(square);
        let (here, is_even) = (rate.hundredths(), rate.is_even());
        let steps =
            if is_even && toll.length > 0 { &STEPS_AFTER[usize::from(step) % 8] } else { &ALLOWED_STEPS };
        for step in each_step(steps[passage.neighbors(square)]) {
            let (next, length) = (stepped(square, STEPS[step]), step_length(step));
            let cost = toll.cost + length * u64::from(here + if is_even { here } else { costs.at(next) });
            let toll = Toll { cost, length: toll.length + length };
            if nodes.improve(next, toll, spot) {
                queue.push(estimate(next, toll).cost, (next.into(), step as u8, toll));
            }
        }
    }
    nodes.lineage(end).for_each(|square| extend_way(turns, square));
    best
}
