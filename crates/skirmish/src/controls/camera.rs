//! The playing camera.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy_highground::RtsCamera;

use super::Controls;

const DISTANCE: f32 = 56.0;

impl Controls<'_> {
    /// With the map's north up, as on the minimap.
    pub(super) fn take_playing_view(&mut self) {
        let south = self.terrain.to_world(Vec3::Z) - self.terrain.to_world(Vec3::ZERO);
        self.camera = RtsCamera::looking_at(self.camera.focus, DISTANCE);
        self.camera.yaw = south.x.atan2(south.z).to_degrees();
    }

    pub(super) fn zoom(&mut self, wheel: &MouseWheel) {
        let notches = if wheel.unit == MouseScrollUnit::Line { wheel.y } else { wheel.y / 50.0 };
        if self.pixel_in_view().is_some() {
            self.camera.distance = (self.camera.distance * 0.88f32.powf(notches)).clamp(14.0, 180.0);
        }
    }

    /// Keeps the ground that was under one pixel under another.
    pub(super) fn drag_view(&mut self, from: Vec2, to: Vec2) {
        let on_plane = |pixel| {
            self.camera
                .ray(pixel, self.size)
                .plane_intersection_point(self.camera.focus, InfinitePlane3d::new(Vec3::Y))
        };
        if let Some((from, to)) = on_plane(from).zip(on_plane(to)) {
            self.camera.focus += from - to;
        }
    }

    pub(super) fn move_camera(&mut self, seconds: f32) {
        use KeyCode::*;
        let pulls = [
            ([KeyA, ArrowLeft], -Vec3::X),
            ([KeyD, ArrowRight], Vec3::X),
            ([KeyW, ArrowUp], -Vec3::Z),
            ([KeyS, ArrowDown], Vec3::Z),
        ];
        let held =
            pulls.into_iter().filter(|&(keys, _)| self.pointer.holds(keys) && !self.pointer.has_ctrl());
        let pull =
            Quat::from_rotation_y(self.camera.yaw.to_radians()) * held.map(|(_, pull)| pull).sum::<Vec3>();
        let focus = self.camera.focus + pull.normalize_or_zero() * self.camera.distance * seconds;

        let (map, jump) = (self.terrain.pathing().map(), self.player.wants_to_see.take());
        let corners = [map.playable().min, map.playable().max];
        let [min, max] = corners.map(|cell| IVec2::from(cell).as_vec2() * map.layout().cell_size.to_f32());
        let at = jump.unwrap_or(self.terrain.to_map(focus.xz())).clamp(min, max);
        let ground = self.terrain.to_world(Vec3::new(at.x, map.surface().footing(at.into()).to_f32(), at.y));
        // It glides over a cliff's edge, and comes to rest.
        let height =
            if jump.is_some() { ground.y } else { focus.y.lerp(ground.y, 1.0 - (-4.0 * seconds).exp()) };
        if ground.distance(self.camera.focus) > 0.01 {
            self.camera.focus = ground.with_y(height);
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use bevy_highground::{FogOfWar, Terrain, Terrains};
    use highground::map::{Layout, Map, Rect};

    use super::*;
    use crate::controls::Pointer;
    use crate::rules::{Match, Player};

    fn pan_and_jump(terrains: Terrains, fog: Single<&FogOfWar>) -> [Vec2; 2] {
        let (terrain, middle) = (terrains.iter().next().unwrap(), Vec2::splat(48.0));
        let mut game = Match::new(terrain.pathing(), middle);
        let mut player = Player::new(&game, middle).unwrap();
        let mut controls = Controls {
            game: &mut game,
            player: &mut player,
            pointer: &mut Pointer { held: [KeyCode::KeyW, KeyCode::KeyD].into(), ..default() },
            camera: RtsCamera::looking_at([48.0, 4.0, 48.0], DISTANCE),
            size: Vec2::new(1280.0, 720.0),
            terrain,
            fog: *fog,
            units: Vec::new(),
            hud: None,
        };
        [None, Some(Vec2::new(0.0, 96.0))].map(|jump| {
            controls.player.wants_to_see = jump;
            controls.move_camera(10.0);
            controls.camera.focus.xz().round()
        })
    }

    #[test]
    fn the_camera_keeps_to_the_playable_bounds() {
        let (mut world, mut map) = (World::new(), Map::new(Layout::new(48, 48)).unwrap());
        map.edit_info(|info| info.playable = Some(Rect::new([8, 8], [40, 40]))).unwrap();
        world.spawn((Terrain::new(&map), FogOfWar::shown_to(None)));
        assert_eq!(
            world.run_system_once(pan_and_jump).unwrap(),
            [Vec2::new(80.0, 16.0), Vec2::new(16.0, 80.0)]
        );
    }
}
