//! Moving the camera over a map.

use bevy::prelude::*;
use bevy_highground::RtsCamera;
use highground::prelude::Map;

const NEAREST: f32 = 6.0;
const ZOOM_PER_NOTCH: f32 = 0.86;
const DEGREES_PER_PIXEL: f32 = 0.3;

#[derive(Resource, Default)]
pub(crate) struct Navigation {
    pub(crate) camera: RtsCamera,
    /// The window, in logical pixels.
    pub(crate) size: Vec2,
}

impl Navigation {
    pub(crate) fn ray(&self, pixel: Vec2) -> Ray3d {
        self.camera.ray(pixel, self.size)
    }

    /// Shows the whole map in the part of the window that the panels leave free.
    pub(crate) fn frame(&mut self, map: &Map, view: Rect) {
        self.camera.frame(map, view.width() / view.height());
        self.camera.distance *= 1.06 * self.size.y / view.height();
        self.slide(self.size / 2.0, view.center());
    }

    /// Keeps the ground that was under one pixel under the other.
    pub(crate) fn pan(&mut self, map: &Map, from: Vec2, to: Vec2) {
        self.slide(from, to);
        self.settle(map);
    }

    /// `direction` is rightward and forward, in views a second.
    pub(crate) fn glide(&mut self, map: &Map, direction: Vec2, seconds: f32) {
        let step = Vec3::new(direction.x, 0.0, -direction.y) * self.camera.distance * seconds;
        self.camera.focus += Quat::from_rotation_y(self.camera.yaw.to_radians()) * step;
        self.settle(map);
    }

    pub(crate) fn orbit(&mut self, pixels: Vec2) {
        self.camera.yaw = (self.camera.yaw - pixels.x * DEGREES_PER_PIXEL).rem_euclid(360.0);
        self.camera.pitch = (self.camera.pitch + pixels.y * DEGREES_PER_PIXEL).clamp(12.0, 90.0);
    }

    /// Toward the ground under a pixel, which stays there.
    pub(crate) fn zoom(&mut self, map: &Map, pixel: Vec2, notches: f32) {
        let farthest = (map.layout().extent().to_vec2().length() * 3.0).max(100.0);
        let factor = (self.camera.distance * ZOOM_PER_NOTCH.powf(notches)).clamp(NEAREST, farthest)
            / self.camera.distance;
        let ray = self.ray(pixel);
        let hit = map.surface().raycast(ray.origin, *ray.direction, f32::INFINITY).map(|hit| hit.position);
        let anchor = hit.or(self.on_focus_plane(pixel)).unwrap_or(self.camera.focus);
        self.camera.focus = anchor + (self.camera.focus - anchor) * factor;
        self.camera.distance *= factor;
        self.settle(map);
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
        let (extent, slack) = (map.layout().extent().to_vec2(), self.camera.distance / 2.0);
        let focus = self.camera.focus.xz().clamp(Vec2::splat(-slack), extent + slack);
        self.camera.focus = Vec3::new(focus.x, self.camera.focus.y, focus.y);
        let eye = self.camera.transform().translation;
        let lowest = map.surface().footing(eye.xz().into()).to_f32() + 2.0;
        self.camera.focus.y += (lowest - eye.y).max(0.0);
    }
}

#[cfg(test)]
mod tests {
    use highground::prelude::Layout;

    use super::*;

    fn framed() -> (Map, Navigation, Rect) {
        let (map, view) = (Map::new(Layout::new(96, 64)).unwrap(), Rect::new(280.0, 36.0, 1280.0, 690.0));
        let mut navigation = Navigation { size: Vec2::new(1280.0, 720.0), ..default() };
        navigation.frame(&map, view);
        (map, navigation, view)
    }

    fn ground_at(map: &Map, navigation: &Navigation, pixel: Vec2) -> Vec3 {
        let ray = navigation.ray(pixel);
        map.surface().raycast(ray.origin, *ray.direction, 1e4).unwrap().position
    }

    #[test]
    fn framing_shows_every_corner_beside_the_panels() {
        let (_, navigation, view) = framed();
        for (x, z) in [(0.0, 0.0), (192.0, 0.0), (0.0, 128.0), (192.0, 128.0)] {
            assert!(
                view.contains(navigation.camera.pixel(Vec3::new(x, 4.0, z), navigation.size).unwrap()),
                "{x},{z}"
            );
        }
    }

    #[test]
    fn the_ground_stays_under_the_pointer_while_zooming_and_panning() {
        let (map, mut navigation, _) = framed();
        let (here, there) = (Vec2::new(900.0, 300.0), Vec2::new(700.0, 420.0));
        let (ground, distance) = (ground_at(&map, &navigation, here), navigation.camera.distance);
        navigation.zoom(&map, here, 5.0);
        assert!(navigation.camera.distance < distance / 2.0);
        assert!(ground_at(&map, &navigation, here).distance(ground) < 0.01);
        navigation.pan(&map, here, there);
        assert!(ground_at(&map, &navigation, there).distance(ground) < 0.5);
    }
}
