//! A* over the pathing cells, in eight directions, cutting no corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use highground_map::{Rect, Site, Texel};

use super::pages::Pages;
use super::room::Room;

/// Costs are integers, so that every platform finds the same path.
pub(super) const STRAIGHT: u64 = 1 << 30;
/// √2 times [`STRAIGHT`].
const DIAGONAL: u64 = 1_518_500_250;
/// Each odd step lies between the two even ones beside it.
const STEPS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
const NO_STEP: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    /// The index in [`STEPS`] by which it was reached.
    step: u8,
}

/// The cells of a shortest way, from its start, and their cost.
pub(super) struct Route {
    pub(super) squares: Vec<Texel>,
    pub(super) cost: u64,
}

fn octile(from: Texel, to: Texel) -> u64 {
    let (x, z) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.z.abs_diff(to.z)));
    x.min(z) * DIAGONAL + x.abs_diff(z) * STRAIGHT
}

/// The shortest way from any of `starts` to any of `goals`. If there is none, the way to the reachable cell
/// with the least `remoteness`.
pub(super) fn shortest(
    room: &mut Room,
    tiles: Rect,
    starts: &[Texel],
    goals: &[Texel],
    remoteness: impl Fn(Texel) -> u128,
) -> Option<Route> {
    let estimate = |square| goals.iter().map(|&goal| octile(square, goal)).min().unwrap_or(0);
    let mut nodes = Pages::new(tiles, Node { cost: u64::MAX, step: NO_STEP });
    // Among equal estimates the dearest goes first: it is nearest the goal, so open ground is not flooded.
    let mut open = BinaryHeap::new();
    for &start in starts {
        nodes.at(start).cost = 0;
        open.push((Reverse(estimate(start)), 0, start));
    }
    let mut nearest = None;
    while let Some((_, cost, square)) = open.pop() {
        if cost > nodes.at(square).cost {
            continue;
        }
        let reached = (remoteness(square), cost, square);
        if goals.contains(&square) {
            nearest = Some(reached);
            break;
        }
        nearest = Some(nearest.map_or(reached, |nearest| reached.min(nearest)));
        let fits = STEPS.map(|[x, z]| room.fits(square.offset(x, z)));
        for (step, [x, z]) in STEPS.into_iter().enumerate() {
            let is_diagonal = step % 2 == 1;
            if !fits[step] || (is_diagonal && !(fits[step - 1] && fits[(step + 1) % 8])) {
                continue;
            }
            let (next, cost) = (square.offset(x, z), cost + if is_diagonal { DIAGONAL } else { STRAIGHT });
            let node = nodes.at(next);
            if cost < node.cost {
                *node = Node { cost, step: step as u8 };
                open.push((Reverse(cost + estimate(next)), cost, next));
            }
        }
    }
    let (_, cost, end) = nearest?;
    let back =
        |square: &Texel| STEPS.get(usize::from(nodes.at(*square).step)).map(|[x, z]| square.offset(-x, -z));
    let mut squares: Vec<_> = std::iter::successors(Some(end), back).collect();
    squares.reverse();
    Some(Route { squares, cost })
}
