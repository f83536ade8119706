//! One map in several windows: run `multiplayer host`, and then `multiplayer join` for each player. A click raises a
//! cliff for all. A port can follow either word, and the feature `replicon` must be on.

use bevy::prelude::*;
use bevy_highground::highground::{Demo, edit::Action};
use bevy_highground::prelude::*;
use bevy_highground::replicon::*;
use bevy_replicon::prelude::*;
use bevy_replicon_example_backend::{ExampleClient, ExampleServer, RepliconExampleBackendPlugins};

fn main() -> Result {
    let port = std::env::args().nth(2).map_or(Ok(7448), |port| port.parse())?;
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, HighgroundPlugin, RepliconPlugins, RepliconExampleBackendPlugins));
    app.add_plugins(SharedTerrainPlugin::default()).add_observer(admit).add_systems(Update, (raise, report));
    let world = app.world_mut();
    if std::env::args().nth(1).as_deref() == Some("join") {
        world.insert_resource(ExampleClient::new(([127, 0, 0, 1], port))?);
        world.spawn(SharedTerrain::default());
    } else {
        world.insert_resource(ExampleServer::new(port)?);
        world.spawn((SharedTerrain::default(), Terrain::new(&Demo::Sandbox.map())));
    }
    world.spawn(RtsCamera::looking_at([96.0, 4.0, 96.0], 110.0));
    world.spawn(Sun);
    app.run();
    Ok(())
}

/// Only the server has authorised clients, so only it decides.
fn admit(player: On<Add, AuthorizedClient>, mut commands: Commands) {
    commands.entity(player.entity).insert(MayEdit::only(["cliff.raise"]));
}

fn raise(
    mouse: Res<ButtonInput<MouseButton>>,
    terrains: Terrains,
    window: Single<&Window>,
    camera: Single<&RtsCamera>,
    mut edits: MessageWriter<EditTerrain>,
) {
    let pixel = window.cursor_position().filter(|_| mouse.just_pressed(MouseButton::Left));
    if let Some(hit) = pixel.and_then(|pixel| terrains.raycast_ground(camera.ray(pixel, window.size()))) {
        edits.write(EditTerrain(Action::new("cliff.raise").at(hit.position.xz()).radius(6.0)));
    }
}

fn report(
    terrain: Single<&SharedTerrain>,
    players: Query<&TerrainAgreement>,
    mut window: Single<&mut Window>,
) {
    let Some(hash) = terrain.content_hash() else { return };
    let agreeing = players.iter().filter(|player| player.agrees_with(&terrain)).count();
    let title = match players.count() {
        0 => format!("Map {hash:016x}"),
        count => format!("Map {hash:016x}, and {agreeing} of {count} players agree"),
    };
    if window.title != title {
        window.title = title;
    }
}
