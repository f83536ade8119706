//! The cheapest way over the pathing grid, in integers.

mod goal;
mod jump;
mod nodes;
mod outline;
mod queue;
mod weighted;

use highground_map::Texel;

pub(crate) use self::goal::{Goal, Starts};
pub(crate) use self::jump::STEPS_AFTER;
pub(crate) use self::outline::Target;
use self::queue::Queue;
use crate::passage::Passage;

/// The lengths of steps. Their ratio is √2 to 13 digits, so two ways of under a million steps compare as they
/// would exactly.
pub(crate) const STRAIGHT: u64 = 2_744_210;
pub(crate) const DIAGONAL: u64 = 3_880_899;

/// East, south, west and north, then the diagonal that follows each.
pub(crate) const STEPS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The bit of a step's end among [`Passage::neighbors`].
pub(crate) const fn neighbor_bit([x, z]: [i32; 2]) -> usize {
    1 << (3 * (z + 1) + x + 1)
}

/// For each set of open neighbours, a bit for each of the [`STEPS`] that cuts no corner.
pub(crate) static ALLOWED_STEPS: [u8; 512] = {
    let (mut allowed, mut entry) = ([0; 512], 0);
    while entry < 512 * STEPS.len() {
        let (neighbors, step) = (entry / STEPS.len(), entry % STEPS.len());
        let [x, z] = STEPS[step];
        let needed = neighbor_bit([x, z]) | neighbor_bit([x, 0]) | neighbor_bit([0, z]);
        allowed[neighbors] |= ((neighbors & needed == needed) as u8) << step;
        entry += 1;
    }
    allowed
};

/// The numbers of the set bits.
#[inline]
pub(crate) fn each_step(mut steps: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let step = (steps != 0).then(|| steps.trailing_zeros() as usize % STEPS.len())?;
        steps &= steps - 1;
        Some(step)
    })
}

#[inline]
pub(crate) fn step_length(step: usize) -> u64 {
    if step < 4 { STRAIGHT } else { DIAGONAL }
}

/// The length of the shortest way over so many columns and rows of open ground.
#[inline]
fn octile(columns: u32, rows: u32) -> u64 {
    u64::from(columns.max(rows)) * STRAIGHT + u64::from(columns.min(rows)) * (DIAGONAL - STRAIGHT)
}

/// A step costs its length times the sum of its two cells' costs, in hundredths. So this is what one straight step
/// on plain ground costs.
pub(crate) const PLAIN_STEP: u64 = STRAIGHT * 2 * crate::pathing::costs::PLAIN as u64;

/// Of two ways that cost the same the shorter is better, so that mirrored questions get the same length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Toll {
    pub(crate) cost: u64,
    pub(crate) length: u64,
}

/// The memory of one thread's searches.
#[derive(Default)]
pub(crate) struct Searcher {
    jump: jump::Memory,
    weighted: weighted::Memory,
}

impl Searcher {
    /// The goal must be reachable from a start. `turns` gets the first cell, each where the way turns and the last.
    pub(crate) fn find(
        &mut self,
        passage: &Passage,
        starts: &Starts,
        goal: &Goal,
        turns: &mut Vec<Texel>,
    ) -> Toll {
        turns.clear();
        let toll = if passage.costs.vary() {
            weighted::find(&mut self.weighted, passage, starts, goal, turns)
        } else {
            let length = jump::find(&mut self.jump, passage, starts, goal, turns);
            Toll { cost: length * 2 * u64::from(passage.costs.least()), length }
        };
        turns.reverse();
        toll
    }
}

/// The step that leads from one cell straight towards another.
#[inline]
pub(crate) fn towards(from: Texel, to: Texel) -> [i32; 2] {
    [(to.x - from.x).signum(), (to.z - from.z).signum()]
}

/// Adds a cell, in place of the last if the way does not turn there.
#[inline]
fn extend_way(turns: &mut Vec<Texel>, next: Texel) {
    match turns[..] {
        [.., last] if last == next => {}
        [.., before, ref mut last] if towards(before, *last) == towards(*last, next) => *last = next,
        _ => turns.push(next),
    }
}
