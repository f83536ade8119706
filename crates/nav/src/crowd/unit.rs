//! A unit as a game gives it, and as it reads it back.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Movement;

/// Names a unit of a [`Crowd`](crate::Crowd). Ids are given out in order, and never twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub(super) u64);

/// A unit to [add](crate::Crowd::add) to a crowd.
///
/// ```
/// use highground_map::{ContentPack, Layout, Map};
/// use highground_nav::{Crowd, Movement, Pathing, Unit};
///
/// let pathing = Pathing::new(&Map::new(Layout::new(32, 32))?, ContentPack::builtin());
/// let (mut crowd, tank) = (Crowd::new(), Unit::new([20.0, 20.0], 0.9, 4.0));
/// let ids = [tank, tank, tank.movement(Movement::Air)].map(|unit| crowd.add(&pathing, unit).unwrap());
/// let [first, second, flyer] = ids.map(|id| crowd.get(id).unwrap().position);
/// assert!(first.distance(second) >= 1.8);
/// assert_eq!(flyer, first);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub(super) at: Vec2,
    pub(super) radius: f32,
    pub(super) speed: f32,
    pub(super) movement: Movement,
}

impl Unit {
    /// A ground unit at a point, with a radius in metres and a speed in metres a second.
    pub fn new(at: impl Into<Vec2>, radius: f32, speed: f32) -> Self {
        Self { at: at.into(), radius, speed, movement: Movement::Ground }
    }

    /// One that moves like this. Flyers keep apart only from flyers, and all others from each other.
    #[must_use]
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.at.is_finite() && [self.radius, self.speed].iter().all(|&it| it.is_finite() && it > 0.0)
    }
}

/// A unit as of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitState {
    /// Where it is, in metres. [`Pathing::walking_height`](crate::Pathing::walking_height) gives the height there.
    pub position: Vec2,
    /// How it last moved, in metres a second, also when it only made way. It is exactly zero at rest.
    pub velocity: Vec2,
    /// In metres.
    pub radius: f32,
    /// What it can cross.
    pub movement: Movement,
    /// How its last order stands.
    pub status: UnitStatus,
    /// While it is moving, its own place at the goal. It may yet trade that with another unit of its order.
    pub destination: Option<Vec2>,
}

/// How a unit's last order stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitStatus {
    /// It has had none, or was stopped.
    Idle,
    /// It is on its way.
    Moving,
    /// It has reached its place at the goal.
    Arrived,
    /// It has stopped as near as it can get, since the goal is out of reach.
    Blocked,
}
