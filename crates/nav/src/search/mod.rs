//! The cheapest way over the pathing grid, in integers.

mod direct;
mod goal;
mod jump;
mod nodes;
mod outline;
mod queue;
mod scanner;
mod shelf;
pub(crate) mod steps;
mod weighted;

use highground_map::Texel;

pub(crate) use self::goal::{Goal, Starts};
pub(crate) use self::jump::horizon;
pub(crate) use self::nodes::Spot;
pub(crate) use self::outline::{Outline, Target};
use self::queue::Queue;
pub(crate) use self::scanner::Scanner;
pub(crate) use self::shelf::Shelf;
use self::steps::STRAIGHT;
use crate::passage::Passage;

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
            let direct = direct::find(passage, starts, goal, turns);
            let length = direct.unwrap_or_else(|| jump::find(&mut self.jump, passage, starts, goal, turns));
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
