//! What a flow field is wanted for.

use glam::Vec2;
use highground_map::pack::FootprintShape;

use crate::Movement;
use crate::search::Target;

/// What to make a [`FlowField`](crate::FlowField) for.
#[derive(Clone, Debug, PartialEq)]
pub struct FlowRequest {
    pub(super) target: Target,
    pub(super) radius: f32,
    pub(super) movement: Movement,
    pub(super) from: Option<Vec2>,
    pub(super) max_cost: f32,
}

impl FlowRequest {
    /// To a point, for the smallest ground unit, over the whole map. If no unit can stand there, the field leads to
    /// the nearest cell where one can.
    pub fn new(to: impl Into<Vec2>) -> Self {
        let target = Target::new(to.into());
        Self { target, radius: 0.0, movement: Movement::Ground, from: None, max_cost: f32::INFINITY }
    }

    /// For units of this radius, in metres.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// For units that move like this.
    #[must_use]
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// For a crowd that is at this point. If it cannot reach the goal, the field leads as near as it can get.
    #[must_use]
    pub fn starting_at(self, from: impl Into<Vec2>) -> Self {
        Self { from: Some(from.into()), ..self }
    }

    /// To leave out the cells whose way costs more, and the time and memory that they would take.
    #[must_use]
    pub fn max_cost(self, max_cost: f32) -> Self {
        Self { max_cost, ..self }
    }

    /// As [`PathRequest::within`](crate::PathRequest::within).
    #[must_use]
    pub fn within(mut self, range: f32) -> Self {
        self.target.range = Some(range);
        self
    }

    /// As [`PathRequest::within_footprint`](crate::PathRequest::within_footprint).
    #[must_use]
    pub fn within_footprint(mut self, range: f32, shape: FootprintShape, yaw: f32) -> Self {
        self.target.footprint = Some((shape, yaw));
        self.within(range)
    }
}
