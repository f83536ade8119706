//! What a path is wanted for.

use glam::Vec2;
use highground_map::pack::FootprintShape;

use crate::Movement;
use crate::search::Target;

/// What to search for.
///
/// ```
/// use highground_map::{ContentPack, Layout, Map, Rect, layers};
/// use highground_nav::{PathRequest, PathStatus, Pathing};
///
/// // A chasm from north to south, with a way across that is 2 m wide.
/// let mut map = Map::new(Layout::new(32, 32))?;
/// map.update(&layers::HOLE, Rect::new([15, 0], [17, 32]), |cell, _| cell.z != 10)?;
/// let pathing = Pathing::new(&map, ContentPack::builtin());
///
/// let status = |radius| pathing.find_path(&PathRequest::new([10.0, 10.0], [50.0, 10.0]).radius(radius)).status;
/// assert_eq!([status(0.5), status(2.0)], [PathStatus::Success, PathStatus::Partial]);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PathRequest {
    pub(super) from: Vec2,
    pub(crate) target: Target,
    pub(super) radius: f32,
    pub(super) movement: Movement,
    pub(super) allows_partial: bool,
    pub(super) smooths: bool,
}

impl PathRequest {
    /// Between two points, for the smallest ground unit, settling for the nearest point if the goal is out of reach.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let (from, target) = (from.into(), Target::new(to.into()));
        Self { from, target, radius: 0.0, movement: Movement::Ground, allows_partial: true, smooths: true }
    }

    /// For a unit of this radius, in metres.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// For a unit that moves like this.
    #[must_use]
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// Whether a path that only gets near the goal will do.
    #[must_use]
    pub fn allow_partial(self, allows_partial: bool) -> Self {
        Self { allows_partial, ..self }
    }

    /// Whether to pull the path straight. If not, it keeps to the centres of pathing cells.
    #[must_use]
    pub fn smooth(self, smooths: bool) -> Self {
        Self { smooths, ..self }
    }

    /// To stop at the centre of a pathing cell from which the unit's edge is at most so many metres from the goal.
    #[must_use]
    pub fn within(mut self, range: f32) -> Self {
        self.target.range = Some(range);
        self
    }

    /// The same for a goal with this outline, at a yaw in degrees. To get next to a building that blocks the way, give
    /// a range of one and a half pathing cells.
    #[must_use]
    pub fn within_footprint(mut self, range: f32, shape: FootprintShape, yaw: f32) -> Self {
        self.target.footprint = Some((shape, yaw));
        self.within(range)
    }
}
