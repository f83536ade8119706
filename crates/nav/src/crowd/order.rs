//! What units are told to do.

use glam::Vec2;
use highground_map::pack::Footprint;

use crate::search::Target;

/// Where to [send](crate::Crowd::order) units.
///
/// ```
/// use highground_map::pack::{Effect, Footprint, FootprintShape};
/// use highground_map::{ContentPack, Layout, Map};
/// use highground_nav::{Crowd, Order, Pathing, Unit, UnitStatus};
///
/// let mut pathing = Pathing::new(&Map::new(Layout::new(32, 32))?, ContentPack::builtin());
/// let hall = Footprint::new(FootprintShape::Box([4.0.into(), 4.0.into()]), Effect::Unwalkable);
/// pathing.add_footprint(hall, [40.0, 20.0], 0.0);
///
/// let mut crowd = Crowd::new();
/// let worker = crowd.add(&pathing, Unit::new([10.5, 20.5], 0.45, 5.0)).unwrap();
/// crowd.order(&pathing, &[worker], &Order::near_footprint(hall, [40.0, 20.0], 0.0, 0.5));
/// crowd.step(&pathing, 8.0);
/// let worker = crowd.get(worker).unwrap();
/// assert_eq!((worker.status, worker.position.x), (UnitStatus::Arrived, 35.5));
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub(super) target: Target,
    pub(super) formation: Formation,
}

impl Order {
    /// To a point, and there into a formation.
    pub fn to(point: impl Into<Vec2>) -> Self {
        Self { target: Target::new(point.into()), formation: Formation::default() }
    }

    /// To where each unit's edge is at most `range` metres from a footprint, at a point and a yaw in degrees. Where
    /// the pathing grid lets none come so near, one and a half of its cells count as in range. Those for whom there
    /// is no room in range wait behind the others, [blocked](crate::UnitStatus::Blocked).
    pub fn near_footprint(footprint: Footprint, at: impl Into<Vec2>, yaw: f32, range: f32) -> Self {
        let target = Target { at: at.into(), range: Some(range), footprint: Some((footprint.shape, yaw)) };
        Self { target, formation: Formation::default() }
    }

    /// In this formation, if the goal is a point.
    #[must_use]
    pub fn formation(self, formation: Formation) -> Self {
        Self { formation, ..self }
    }
}

/// How units stand at their goal. Each shape gives way to obstacles and to other units, and keeps to the goal's side
/// of walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Formation {
    /// Ranks that face the way of travel, with the small units in front.
    #[default]
    Block,
    /// The same with one rank for each size, or more where that would be over 40 units long.
    Line,
    /// A round heap, with the large units in the middle.
    Cluster,
}
