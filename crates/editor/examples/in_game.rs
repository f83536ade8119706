//! The editor in a game: `scripts/example in_game`. F2 shows and hides it, and the ball rides on whatever you
//! make of the ground. The left and right arrows turn the game's camera.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use bevy_highground::{FogOfWar, FogViewer, RtsCamera, Sun, Terrain};
use highground::Demo;
use highground::prelude::Team;
use highground_editor::{EditorPlugin, editor_is_shown};

#[derive(Component)]
struct Ball;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EditorPlugin::in_game()))
        .add_systems(Startup, start)
        .add_systems(Update, (rest_on_ground, turn_camera.run_if(not(editor_is_shown))))
        .add_systems(EguiPrimaryContextPass, show_height)
        .run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    let (terrain, player) = (Terrain::new(&Demo::Sandbox.map()), Team::new(0).expect("0 is a team"));
    let mut camera = RtsCamera::default();
    (camera.focus, camera.distance) = (Vec3::new(96.0, 5.0, 96.0), 70.0);
    let look = (
        Mesh3d(assets.add(Sphere::new(1.0).into())),
        MeshMaterial3d(assets.add(StandardMaterial::default())),
    );
    commands.spawn((Ball, look, FogViewer::new(player, 30.0), Transform::from_translation(camera.focus)));
    commands.spawn((FogOfWar::new(&terrain, player), terrain));
    commands.spawn(camera);
    commands.spawn(Sun);
}

fn rest_on_ground(terrain: Single<&Terrain>, mut ball: Single<&mut Transform, With<Ball>>) {
    ball.translation.y = terrain.map().surface().height(ball.translation.xz()).unwrap_or(0.0) + 1.0;
}

fn turn_camera(keys: Res<ButtonInput<KeyCode>>, mut camera: Single<&mut RtsCamera>) {
    for (key, degrees) in [(KeyCode::ArrowLeft, -15.0), (KeyCode::ArrowRight, 15.0)] {
        if keys.just_pressed(key) {
            camera.yaw += degrees;
        }
    }
}

fn show_height(mut contexts: EguiContexts, ball: Single<&Transform, With<Ball>>) -> Result {
    egui::Window::new("F2 edits the map").show(contexts.ctx_mut()?, |ui| {
        ui.label(format!("The ball is at {:.2} m", ball.translation.y));
    });
    Ok(())
}
