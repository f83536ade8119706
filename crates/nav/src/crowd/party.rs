//! The units of one order that are of one size and can reach each other. Any of them can take another's place.

use glam::DVec2;

use super::Order;
use super::ground::Ground;
use crate::search::Outline;

/// In pathing cells, the range in which the grid always lets a unit get to a footprint that it can reach.
const SURE_RANGE: f64 = 1.5;

pub(super) struct Party {
    /// Of its order, and its own in that order.
    pub(super) numbers: (u64, usize),
    pub(super) order: Order,
    /// The goal, or the nearest that they can get to it.
    pub(super) anchor: DVec2,
    /// How far from there their places lie.
    pub(super) extent: f64,
    /// Whether a path reaches the goal itself.
    pub(super) has_a_way: bool,
}

impl Party {
    /// Whether one of them that stops at a point has arrived.
    pub(super) fn is_at_goal(&self, ground: &Ground, at: DVec2) -> bool {
        let outline = Outline::new(ground.pathing.map().layout(), &self.order.target);
        match self.order.target.range {
            Some(range) => {
                outline.metres_from(at) - ground.radius <= f64::from(range).max(SURE_RANGE * ground.side)
            }
            None => self.has_a_way || outline.metres_from(self.anchor) <= ground.radius + ground.side,
        }
    }
}
