//! Maps as assets.

use std::fs;

use bevy::prelude::*;
use bevy_highground::prelude::*;
use highground::prelude::Map;
use tempfile::TempDir;

use crate::queries::{OAK, scripted};
use crate::rebuilding::run_until;

#[derive(Resource, Default)]
struct Failures(Vec<(Entity, String)>);

fn server() -> (App, TempDir) {
    let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
    let assets = AssetPlugin { file_path: folder.path().display().to_string(), ..default() };
    app.add_plugins((MinimalPlugins, assets, HighgroundPlugin)).init_resource::<Failures>();
    app.add_systems(Update, |mut messages: MessageReader<MapLoadFailed>, mut failures: ResMut<Failures>| {
        failures.0.extend(messages.read().map(|failure| (failure.terrain, failure.message.clone())));
    });
    (app, folder)
}

fn spawn(app: &mut App, name: &'static str) -> Entity {
    let handle = app.world().resource::<AssetServer>().load(name);
    app.world_mut().spawn(MapHandle::new(handle)).id()
}

fn shows(entity: Entity, map: &Map) -> impl Fn(&mut World) -> bool {
    move |world| world.get::<Terrain>(entity).is_some_and(|terrain| terrain.map() == map)
}

#[test]
fn a_reloaded_map_shows_unless_it_is_broken_or_locked() {
    let ((mut app, folder), [bare, wooded]) = (server(), ["", OAK].map(scripted));
    // This is what Bevy's file watcher calls.
    let save = |app: &App, bytes: &[u8]| {
        fs::write(folder.path().join("Vale.RTSMAP"), bytes).unwrap();
        app.world().resource::<AssetServer>().reload("Vale.RTSMAP");
    };
    bare.save(folder.path().join("Vale.RTSMAP")).unwrap();
    let [free, locked] = [(); 2].map(|()| spawn(&mut app, "Vale.RTSMAP"));
    app.world_mut().entity_mut(locked).insert(MapLock);
    run_until(&mut app, shows(free, &bare));
    let hut = TerrainFootprint::circle(2.0).footprint;
    app.world_mut().get_mut::<Terrain>(free).unwrap().add_footprint(hut, [40.0, 40.0], 0.0);

    save(&app, &wooded.to_bytes()[..200]);
    run_until(&mut app, |world| world.resource::<Failures>().0.len() == 2);
    assert!(shows(free, &bare)(app.world_mut()));

    save(&app, &wooded.to_bytes());
    run_until(&mut app, shows(free, &wooded));
    assert!(!app.world().get::<Terrain>(free).unwrap().pathing().is_walkable([40.0, 40.0]));
    assert!(shows(locked, &bare)(app.world_mut()));
    app.world_mut().entity_mut(locked).remove::<MapLock>();
    run_until(&mut app, shows(locked, &wooded));
    assert_eq!(app.world().resource::<Failures>().0.len(), 2);
}

#[test]
fn a_map_that_cannot_be_loaded_gives_one_message_with_its_name_and_cause() {
    let (mut app, folder) = server();
    let mut spoiled = scripted(OAK).to_bytes();
    let at = spoiled.len() - 40;
    spoiled[at] ^= 1;
    for (name, bytes) in
        [("empty.rtsmap", &b""[..]), ("text.rtsmap", b"hello, this is no map"), ("spoiled.rtsmap", &spoiled)]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let cases = [
        ("missing.rtsmap", "not found"),
        ("empty.rtsmap", "not a Highground map"),
        ("text.rtsmap", "not a Highground map"),
        ("spoiled.rtsmap", "checksum"),
        // Asked for again after it has failed.
        ("text.rtsmap", "not a Highground map"),
    ];
    for (name, cause) in cases {
        let entity = spawn(&mut app, name);
        let message = |world: &World| {
            world.resource::<Failures>().0.iter().find(|it| it.0 == entity).map(|it| it.1.clone())
        };
        run_until(&mut app, |world| message(world).is_some());
        let message = message(app.world()).unwrap();
        assert!(message.contains(name) && message.contains(cause) && !message.contains('\n'), "{message}");
        assert!(app.world().get::<Terrain>(entity).is_none());
    }
}
