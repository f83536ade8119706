//! Moving the camera over a map.

mod flight;
pub(crate) mod placing;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_highground::RtsCamera;
use highground::prelude::Map;

use self::flight::Flight;

const NEAREST: f32 = 6.0;
const ZOOM_PER_NOTCH: f32 = 0.86;
const DEGREES_PER_PIXEL: f32 = 0.3;
const DEGREES_PER_SECOND: f32 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CameraKind {
    /// Circles a point on the ground, as in a game.
    #[default]
    Orbit,
    TopDown,
    /// Turns about its own eye, and flies where it looks.
    Free,
}

pub(crate) struct Navigation {
    pub(crate) camera: RtsCamera,
    pub(crate) kind: CameraKind,
    /// The window, in logical pixels.
    pub(crate) size: Vec2,
    /// The part of it that the panels leave free.
    pub(crate) view: Rect,
    /// Whether to show the whole map as soon as the view is known.
    pub(crate) wants_framing: bool,
    flight: Option<Flight>,
}

impl Default for Navigation {
    fn default() -> Self {
        let size = Vec2::new(1280.0, 720.0);
        Self {
            camera: default(),
            kind: default(),
            size,
            view: Rect::EMPTY,
            wants_framing: true,
            flight: None,
        }
    }
}

impl Navigation {
    pub(crate) fn ray(&self, pixel: Vec2) -> Ray3d {
        self.camera.ray(pixel, self.size)
    }

    /// Where a point shows, unless it is behind the camera.
    pub(crate) fn pixel(&self, point: Vec3) -> Option<Vec2> {
        self.camera.pixel(point, self.size)
    }

    /// Puts a place in the middle of the view at once.
    pub(crate) fn center_on(&mut self, map: &Map, at: Vec2) {
        self.look_down();
        self.camera.focus = Vec3::new(at.x, map.surface().footing(at.into()).to_f32(), at.y);
        self.slide(self.size / 2.0, self.middle());
    }

    /// Goes to a place, near enough to show this many metres around it.
    pub(crate) fn fly_to(&mut self, map: &Map, at: Vec2, radius: f32) {
        self.fly(|navigation| {
            navigation.camera.distance = (radius * 4.0).max(30.0);
            navigation.center_on(map, at);
        });
    }

    /// Shows the whole map in the part of the window that the panels leave free.
    pub(crate) fn frame_map(&mut self, map: &Map) {
        if !self.view.is_empty() {
            self.look_down();
            self.camera.frame(map, self.view.width() / self.view.height());
            self.camera.distance *= 1.06 * self.size.y / self.view.height();
            self.slide(self.size / 2.0, self.middle());
        }
    }

    /// Faces north at the kind's own angle, over the same ground.
    pub(crate) fn change_kind(&mut self, map: &Map, kind: CameraKind) {
        self.kind = kind;
        if kind != CameraKind::Free {
            let at =
                self.ground_at(map, self.middle()).xz().clamp(Vec2::ZERO, map.layout().extent().to_vec2());
            self.fly(|navigation| {
                navigation.camera.pitch =
                    if kind == CameraKind::TopDown { 90.0 } else { RtsCamera::default().pitch };
                navigation.camera.yaw = 0.0;
                navigation.center_on(map, at);
            });
        }
    }

    /// Keeps the ground that was under one pixel under the other.
    pub(crate) fn pan(&mut self, map: &Map, from: Vec2, to: Vec2) {
        if self.kind == CameraKind::Free {
            let step = Vec3::new(from.x - to.x, to.y - from.y, 0.0) * self.camera.distance / self.size.y;
            self.camera.focus += self.camera.transform().rotation * step;
        } else {
            self.slide(from, to);
        }
        self.settle(map);
    }

    /// `direction` is rightward, up and forward. Only the free camera can rise: for the others that turns them.
    pub(crate) fn glide(&mut self, map: &Map, direction: Vec3, seconds: f32) {
        let reach = self.camera.distance * seconds;
        let step = Vec3::new(direction.x, 0.0, -direction.z).normalize_or_zero() * reach;
        if self.kind == CameraKind::Free {
            self.camera.focus += self.camera.transform().rotation * step + Vec3::Y * direction.y * reach;
        } else {
            self.camera.focus += Quat::from_rotation_y(self.camera.yaw.to_radians()) * step;
            self.orbit(Vec2::X * direction.y * seconds * DEGREES_PER_SECOND / DEGREES_PER_PIXEL);
        }
        self.settle(map);
    }

    pub(crate) fn orbit(&mut self, pixels: Vec2) {
        self.flight = None;
        let eye = self.eye();
        let lowest = match self.kind {
            CameraKind::Orbit => 12.0,
            CameraKind::TopDown => 90.0,
            CameraKind::Free => -80.0,
        };
        self.camera.yaw = (self.camera.yaw - pixels.x * DEGREES_PER_PIXEL).rem_euclid(360.0);
        self.camera.pitch = (self.camera.pitch + pixels.y * DEGREES_PER_PIXEL).clamp(lowest, 90.0);
        if self.kind == CameraKind::Free {
            self.camera.focus += eye - self.eye();
        }
    }

    /// Toward the ground under a pixel, which stays there.
    pub(crate) fn zoom(&mut self, map: &Map, pixel: Vec2, notches: f32) {
        let distance = (self.camera.distance * ZOOM_PER_NOTCH.powf(notches)).clamp(NEAREST, farthest(map));
        if self.kind == CameraKind::Free {
            self.camera.focus += *self.ray(pixel).direction * (self.camera.distance - distance);
        } else {
            let anchor = self.ground_at(map, pixel);
            self.camera.focus = anchor + (self.camera.focus - anchor) * distance / self.camera.distance;
            self.camera.distance = distance;
        }
        self.settle(map);
    }

    pub(crate) fn middle(&self) -> Vec2 {
        if self.view.is_empty() { self.size / 2.0 } else { self.view.center() }
    }

    fn eye(&self) -> Vec3 {
        self.camera.transform().translation
    }

    /// Before going to a place: the free camera may be looking at the sky.
    fn look_down(&mut self) {
        self.flight = None;
        if self.kind == CameraKind::Free {
            self.camera.pitch = self.camera.pitch.max(30.0);
        }
    }

    fn ground_at(&self, map: &Map, pixel: Vec2) -> Vec3 {
        let ray = self.ray(pixel);
        let hit = map.surface().raycast(ray.origin, *ray.direction, f32::INFINITY).map(|hit| hit.position);
        hit.or(self.on_focus_plane(pixel)).unwrap_or(self.camera.focus)
    }

    fn slide(&mut self, from: Vec2, to: Vec2) {
        if let (Some(from), Some(to)) = (self.on_focus_plane(from), self.on_focus_plane(to)) {
            self.camera.focus += (from - to).clamp_length_max(self.camera.distance * 2.0);
        }
    }

    fn on_focus_plane(&self, pixel: Vec2) -> Option<Vec3> {
        self.ray(pixel).plane_intersection_point(self.camera.focus, InfinitePlane3d::new(Vec3::Y))
    }

    /// Keeps the map within reach, and the camera out of its hills.
    fn settle(&mut self, map: &Map) {
        self.flight = None;
        let is_free = self.kind == CameraKind::Free;
        let slack = if is_free { farthest(map) } else { self.camera.distance / 2.0 };
        let focus =
            self.camera.focus.xz().clamp(Vec2::splat(-slack), map.layout().extent().to_vec2() + slack);
        self.camera.focus = Vec3::new(focus.x, self.camera.focus.y, focus.y);
        let (eye, ground) = (self.eye(), map.surface().footing(self.eye().xz().into()).to_f32());
        let eye = eye.with_y(eye.y.clamp(ground + 2.0, ground + farthest(map)));
        if is_free {
            // The distance sets the camera's speed, and how far it draws.
            self.camera.distance = ((eye.y - ground) * 1.5).clamp(30.0, farthest(map));
        }
        self.camera.focus += eye - self.eye();
    }
}

fn farthest(map: &Map) -> f32 {
    (map.layout().extent().to_vec2().length() * 3.0).max(100.0)
}
