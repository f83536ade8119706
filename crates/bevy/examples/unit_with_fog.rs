//! Right-click, and a scout walks there and lifts the fog. `highground demo assets` writes the map.

use bevy::prelude::*;
use bevy_highground::highground::nav::{Movement, Team};
use bevy_highground::prelude::*;

/// The waypoints that are left, with the next one last.
#[derive(Component, Default)]
struct Way(Vec<Vec3>);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HighgroundPlugin))
        .add_systems(Startup, start)
        .add_systems(Update, walk)
        .add_systems(
            Update,
            order
                .run_if(|mouse: Res<ButtonInput<MouseButton>>| mouse.just_pressed(MouseButton::Right))
                .before(walk),
        )
        .run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    let (player, home) = (Team::new(0).unwrap(), Vec3::new(50.0, 7.5, 50.0));
    commands.spawn((MapHandle::new(assets.load("two-rivers.rtsmap")), FogOfWar::shown_to(player)));
    commands.spawn((
        Mesh3d(assets.add(Capsule3d::new(0.5, 1.0).mesh().build().translated_by(Vec3::Y))),
        MeshMaterial3d(assets.add(StandardMaterial::from_color(Color::srgb(0.9, 0.2, 0.2)))),
        GroundShape::circle(1.0, Color::WHITE).outline(0.15),
        (FogViewer::new(player, 16.0), Transform::from_translation(home), Way::default()),
    ));
    commands.spawn(RtsCamera::looking_at(home, 80.0));
    commands.spawn(Sun);
}

fn order(
    terrains: Terrains,
    window: Single<&Window>,
    camera: Single<&RtsCamera>,
    mut scouts: Query<(&Transform, &mut Way)>,
) {
    let ray = window.cursor_position().map(|pixel| camera.ray(pixel, window.size()));
    let Some(hit) = ray.and_then(|ray| terrains.raycast_ground(ray)) else { return };
    let Some(terrain) = terrains.get(hit.terrain) else { return };
    for (scout, mut way) in &mut scouts {
        way.0 = terrain.find_path(scout.translation.xz(), hit.position.xz(), 0.5, Movement::Ground).waypoints;
        way.0.reverse();
    }
}

fn walk(time: Res<Time>, terrains: Terrains, mut scouts: Query<(&mut Transform, &mut Way)>) {
    for (mut scout, mut way) in &mut scouts {
        let here = scout.translation.xz();
        let at = way.0.last().map_or(here, |next| here.move_towards(next.xz(), 6.0 * time.delta_secs()));
        way.0.pop_if(|next| next.xz() == at);
        scout.translation = Vec3::new(at.x, terrains.height(at).unwrap_or(scout.translation.y), at.y);
    }
}
