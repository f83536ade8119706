//! The surface of a map that stands somewhere in a larger world.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::{Hit, Surface, Wet};

/// A [`Surface`] whose origin has been moved and turned about +Y.
///
/// It answers the questions whose answers are places or directions. For the rest, ask the map or its pathing
/// at [`WorldSurface::to_map`].
///
/// ```
/// use glam::Vec3;
/// use highground_map::{Layout, Map};
///
/// let map = Map::new(Layout::new(16, 16))?;
/// let moved = map.surface().in_world(Vec3::new(100.0, 10.0, 0.0), 0.0);
/// assert_eq!([8.0, 108.0].map(|x| moved.height([x, 8.0])), [None, Some(14.0)]);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Copy)]
pub struct WorldSurface<'a> {
    surface: Surface<'a>,
    origin: Vec3,
    turn: Quat,
}

impl<'a> Surface<'a> {
    /// This surface with its north-west corner at `origin`, turned about that by `yaw` degrees.
    pub fn in_world(self, origin: Vec3, yaw: f32) -> WorldSurface<'a> {
        WorldSurface { surface: self, origin, turn: Quat::from_rotation_y(yaw.to_radians()) }
    }
}

impl WorldSurface<'_> {
    /// The point of the map that lies at this `(x, z)` of the world.
    pub fn to_map(self, at: impl Into<Vec2>) -> Vec2 {
        let at = at.into();
        (self.turn.inverse() * (Vec3::new(at.x, 0.0, at.y) - self.origin)).xz()
    }

    /// Where a point of the map lies in the world.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.origin + self.turn * point
    }

    /// See [`Surface::height`].
    pub fn height(self, at: impl Into<Vec2>) -> Option<f32> {
        Some(self.surface.height(self.to_map(at))? + self.origin.y)
    }

    /// See [`Surface::normal`].
    pub fn normal(self, at: impl Into<Vec2>) -> Option<Vec3> {
        Some(self.turn * self.surface.normal(self.to_map(at))?)
    }

    /// See [`Surface::water`].
    pub fn water(self, at: impl Into<Vec2>) -> Option<Wet> {
        let wet = self.surface.water(self.to_map(at))?;
        Some(Wet { height: wet.height + self.origin.y, ..wet })
    }

    /// See [`Surface::raycast`].
    pub fn raycast(self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let back = self.turn.inverse();
        let hit = self.surface.raycast(back * (origin - self.origin), back * direction, range)?;
        Some(Hit { position: self.to_world(hit.position), normal: self.turn * hit.normal, ..hit })
    }
}
