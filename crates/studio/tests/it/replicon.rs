//! A terrain over `bevy_replicon`, between apps in one process.

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_highground::prelude::*;
use bevy_highground::replicon::*;
use bevy_replicon::prelude::*;
use bevy_replicon::test_app::{ServerTestAppExt, TestClientEntity};
use highground::Demo;
use highground::prelude::{Action, Level, Map};

fn app(terrain: impl Bundle) -> App {
    let mut app = App::new();
    let replicon = RepliconPlugins.set(ServerPlugin::new(PostUpdate));
    app.add_plugins((
        MinimalPlugins,
        StatesPlugin,
        replicon,
        HighgroundPlugin,
        SharedTerrainPlugin::default(),
    ));
    app.finish();
    app.world_mut().spawn((SharedTerrain::default(), terrain));
    app
}

fn map_of(app: &mut App) -> Option<Map> {
    Some(app.world_mut().query::<&Terrain>().single(app.world()).ok()?.map().clone())
}

/// Runs frames until the server says that all agree, checks that they do, and gives each player's refusals.
fn settle<const N: usize>(server: &mut App, mut players: [&mut App; N]) -> [Vec<String>; N] {
    let mut refusals = [const { Vec::new() }; N];
    for frame in 0..1000 {
        for (player, refusals) in players.iter_mut().zip(&mut refusals) {
            server.exchange_with_client(player);
            player.update();
            let mut messages = player.world_mut().resource_mut::<Messages<EditRefused>>();
            refusals.extend(messages.drain().map(|refusal| refusal.reason));
        }
        server.update();
        let world = server.world_mut();
        let (mut terrain, mut agreements) =
            (world.query::<&SharedTerrain>(), world.query::<&TerrainAgreement>());
        let terrain = terrain.single(world).unwrap();
        if frame > 4 && agreements.iter(world).filter(|player| player.agrees_with(terrain)).count() == N {
            assert!(players.into_iter().all(|player| map_of(player) == map_of(server)));
            return refusals;
        }
    }
    panic!("they never agree");
}

fn ask(app: &mut App, action: Action) {
    app.world_mut().write_message(EditTerrain(action));
}

#[test]
fn players_get_the_map_and_its_changes_and_the_server_decides_who_may_edit() {
    let (map, at) = (Demo::TwoRivers.map(), Vec2::splat(50.0));
    let level = |app: &mut App| map_of(app).unwrap().surface().level(at).unwrap();
    let (mut server, mut maker, mut guest) = (app(Terrain::new(&map)), app(()), app(()));
    server.connect_client(&mut maker);
    settle(&mut server, [&mut maker]);
    assert_eq!(map_of(&mut maker), Some(map));

    let (Level(first), raise) = (level(&mut server), Action::new("cliff.raise").at(at));
    ask(&mut server, raise.clone());
    server.connect_client(&mut guest);
    let entity = **maker.world().resource::<TestClientEntity>();
    server.world_mut().entity_mut(entity).insert(MayEdit::only(["cliff.raise"]));
    ask(&mut maker, raise.clone());
    ask(&mut maker, Action::new("map.resize"));
    ask(&mut guest, raise.clone());
    let refusals = settle(&mut server, [&mut maker, &mut guest]);
    let expected = [
        ["the server does not let this player use map.resize"],
        ["the server does not let this player edit"],
    ];
    assert_eq!(refusals, expected);
    assert_eq!(level(&mut guest), Level(first + 2));

    server.disconnect_client(&mut guest);
    ask(&mut server, Action::new("map.resize").setting("size", vec![64, 64]));
    settle(&mut server, [&mut maker]);
    server.connect_client(&mut guest);
    settle(&mut server, [&mut maker, &mut guest]);
    assert_eq!(map_of(&mut guest).unwrap().layout().width, 64);
}

#[test]
fn a_player_that_changes_its_own_terrain_gets_the_server_s_map_back() {
    let (mut server, mut player) = (app(Terrain::new(&Demo::Sandbox.map())), app(()));
    server.connect_client(&mut player);
    settle(&mut server, [&mut player]);
    let world = player.world_mut();
    world.query::<&mut Terrain>().single_mut(world).unwrap().set_map(&Demo::TwoRivers.map());
    settle(&mut server, [&mut player]);
    assert_eq!(map_of(&mut player), Some(Demo::Sandbox.map()));
}
