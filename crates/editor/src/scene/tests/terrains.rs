use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy_highground::{MapAsset, MapHandle, MapLock, RtsCamera, Terrain};
use highground::prelude::{Action, ContentPack, Layout, Map};

use super::{Game, wooded};
use crate::EditorPlugin;
use crate::testing::made_by;

const MEADOW: [f32; 3] = [24.0, 4.0, 24.0];
const DISPUTE: &str = "The game has changed the map";

fn shown() -> Game {
    let mut game = Game::running(EditorPlugin::in_game());
    game.key(KeyCode::F2);
    game
}

fn other_level() -> Map {
    made_by(48, [Action::new("map.info").setting("name", "Second")])
}

fn height(map: &Map, at: [f32; 2]) -> f32 {
    map.surface().height(at).unwrap()
}

#[test]
fn with_no_terrain_it_says_so_and_takes_up_one_that_comes_late_moved_and_turned() {
    let mut game = Game::new(EditorPlugin::in_game(), |app| _ = app.world_mut().spawn(RtsCamera::default()));
    assert!(game.key(KeyCode::F2).shows("no terrain") && game.shows("spawn an entity with a Terrain"));
    let place = Transform::from_xyz(300.0, 10.0, -50.0).with_rotation(Quat::from_rotation_y(2.0));
    game.app.world_mut().spawn((Terrain::new(&wooded()), place));
    let spot = place * Vec3::new(20.0, 4.0, 30.0);
    let map = game.settle().click_at(spot).map();
    assert!(height(&map, [20.0, 30.0]) > 4.0 && height(&map, [30.0, 20.0]) == 4.0);

    game.session().palette.choose("decor.place");
    let world = game.point_at(place * Vec3::new(30.0, 4.0, 12.0)).app.world_mut();
    let ghost = *world.query_filtered::<&Transform, With<Mesh3d>>().iter(world).next().unwrap();
    assert!(ghost.translation.distance(place * Vec3::new(30.0, 4.0, 12.0)) < 1.0, "{ghost:?}");
}

#[test]
fn a_map_that_is_an_asset_is_saved_to_its_file_whose_reload_costs_no_edit() {
    let mut game = Game::new(EditorPlugin::in_game(), |app| _ = app.world_mut().spawn(RtsCamera::default()));
    let (path, server) =
        (game.home.path().join("wood.rtsmap"), game.app.world().resource::<AssetServer>().clone());
    std::fs::write(&path, wooded().to_bytes()).unwrap();
    game.key(KeyCode::F2).app.world_mut().spawn(MapHandle::new(server.load("wood.rtsmap")));
    game.run_until(|game| game.count::<Terrain>() == 1);
    let saved = game.click_at(MEADOW).tap(&[KeyCode::ControlLeft, KeyCode::KeyS]).settle().map();
    assert!(Map::load(&path).unwrap() == saved && saved != wooded());

    let later = game.click_at([40.0, 4.0, 20.0]).map();
    let handle = game.only::<MapHandle>().handle().clone();
    server.reload("wood.rtsmap");
    game.run_until(|game| **game.app.world().resource::<Assets<MapAsset>>().get(&handle).unwrap() == saved);
    assert!(game.map() == later && later != saved && !game.shows(DISPUTE));
}

#[test]
fn unsaved_edits_outlive_their_terrain_and_can_go_into_the_next() {
    let mut game = shown();
    let edited = game.click_at(MEADOW).map();
    game.entity_with::<Terrain>().despawn();
    assert!(game.settle().shows("still has your unsaved changes"));
    game.app.world_mut().spawn(Terrain::new(&wooded()));
    assert!(game.settle().shows(DISPUTE) && game.map() == wooded());
    assert_eq!(game.click("Put mine in the game").map(), edited);
}

#[test]
fn the_map_menu_picks_among_several_terrains() {
    let mut game = shown();
    let first = game.entity_with::<Terrain>().id();
    let island = (Terrain::new(&other_level()), Name::new("Island"), Transform::from_xyz(200.0, 0.0, 0.0));
    let second = game.app.world_mut().spawn(island).id();
    let map_of = |game: &Game, entity| game.app.world().get::<Terrain>(entity).unwrap().map().clone();
    let edited = map_of(game.click_at(MEADOW), first);
    game.click("Map").click("Island").click("Don't save").click_at([240.0, 4.0, 40.0]);
    assert!(map_of(&game, first) == edited && edited != wooded());
    assert!(height(&map_of(&game, second), [40.0, 40.0]) > 4.0);
}

#[test]
fn what_the_game_changed_while_it_was_hidden_is_never_written_over() {
    let mut game = shown();
    game.click_at(MEADOW).key(KeyCode::F2).only::<Terrain>().set_map(&other_level());
    assert!(game.key(KeyCode::F2).key(KeyCode::Escape).shows(DISPUTE));
    assert_eq!(game.key(KeyCode::F2).map(), other_level());
    game.key(KeyCode::F2).click("Take the game's");
    assert_eq!((game.map(), game.session().title()), (other_level(), "Second".into()));
}

#[test]
fn hiding_it_takes_a_preview_off_the_terrain() {
    let mut game = shown();
    game.session().open_map_action("map.noise");
    assert_ne!(game.settle().map(), wooded());
    assert_eq!(game.key(KeyCode::F2).map(), wooded());
}

#[test]
fn the_game_s_pack_is_followed_and_left_as_it_is() {
    let mut game = shown();
    let mut pack = ContentPack::builtin();
    pack.id = "winter".into();
    game.only::<Terrain>().set_pack(pack);
    assert_eq!(game.settle().session().document.pack().id, "winter");
    game.only::<Terrain>().set_map(&Map::new(Layout::new(16, 16)).unwrap());
    assert_eq!(game.settle().only::<Terrain>().pathing().pack().id, "winter");
}

#[test]
fn a_lock_ends_a_stroke_and_then_nothing_changes_until_it_is_removed() {
    let mut game = shown();
    game.point_at(MEADOW).button(ButtonState::Pressed).entity_with::<Terrain>().insert(MapLock);
    let map = game.map();
    game.point_at([40.0, 4.0, 20.0]).button(ButtonState::Released).click_at([12.0, 4.0, 40.0]);
    game.tap(&[KeyCode::ControlLeft, KeyCode::KeyZ]).settle();
    assert!(
        game.map() == map && game.shows("The game has locked the map") && game.shows("Locked by the game")
    );
    game.entity_with::<Terrain>().remove::<MapLock>();
    assert_eq!(game.tap(&[KeyCode::ControlLeft, KeyCode::KeyZ]).settle().map(), wooded());
}
