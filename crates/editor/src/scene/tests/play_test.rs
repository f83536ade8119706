use std::fs;

use bevy::prelude::*;
use bevy_highground::{FogOfWar, GroundMarks, Overlay, RtsCamera, Terrain};
use highground::prelude::{Layout, Map};

use super::{Game, hut, wooded};
use crate::{EditorPlugin, PlayTestEnded, PlayTestStarted};

#[derive(Component, Clone)]
struct Match;

/// Each message, with whether the terrain had the bundle as it was read.
#[derive(Resource, Default)]
struct Heard(Vec<(&'static str, bool)>);

fn listen(
    (mut starts, mut ends): (MessageReader<PlayTestStarted>, MessageReader<PlayTestEnded>),
    (terrains, cameras): (Query<Has<Match>, With<Terrain>>, Query<&RtsCamera>),
    mut heard: ResMut<Heard>,
) {
    let starts = starts.read().map(|test| ("started", test.terrain, test.camera));
    for (news, terrain, camera) in starts.chain(ends.read().map(|test| ("ended", test.terrain, test.camera)))
    {
        assert!(cameras.contains(camera));
        heard.0.push((news, terrains.get(terrain).unwrap()));
    }
}

fn studio() -> Game {
    Game::new(EditorPlugin::new(wooded(), None).with_play_test(Match), |app| {
        app.init_resource::<Heard>().add_systems(Update, listen);
    })
}

fn journals(game: &Game) -> Vec<Vec<u8>> {
    let files = fs::read_dir(game.home.path().join("journals")).unwrap();
    files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect()
}

#[test]
fn the_bundle_comes_and_goes_and_a_game_hears_of_it() {
    let mut game = studio();
    game.key(KeyCode::F5);
    assert!(game.count::<Match>() == 1 && game.shows("Stop") && !game.shows("Play Test"));
    game.click("Stop");
    assert!(game.count::<Match>() == 0 && !game.shows("Stop"));
    game.click("Play Test").tap(&[KeyCode::Escape]).tap(&[KeyCode::F5]).tap(&[KeyCode::F5]).settle().settle();
    assert_eq!(game.app.world().resource::<Heard>().0, [("started", true), ("ended", false)].repeat(3));
}

#[test]
fn all_is_given_back_whatever_the_game_has_done() {
    let mut game = studio();
    game.click_at([20.0, 4.0, 20.0]).key(KeyCode::KeyG).key(KeyCode::KeyP).run_command("select.all");
    let (map, view, journal) = (game.map(), game.view(), journals(&game));
    let (footprints, selected) =
        (game.only::<Terrain>().pathing().save_footprints(), game.session().selected().to_vec());
    assert!(map != wooded() && !selected.is_empty() && game.only::<GroundMarks>().grid);

    game.key(KeyCode::F5);
    assert_eq!((*game.only::<Overlay>(), game.count::<GroundMarks>()), (Overlay::None, 0));
    let (mut terrain, other) = (game.only::<Terrain>(), Map::new(Layout::new(48, 48)).unwrap());
    assert!(terrain.remove_object(selected[0]));
    terrain.add_footprint(hut(), [10.0, 10.0], 0.0);
    terrain.set_map(&other);
    let fog = FogOfWar::new(&terrain, None);
    game.entity_with::<Terrain>().insert((fog, GroundMarks::default()));
    game.only::<RtsCamera>().distance = 12.0;
    game.settle();
    assert_eq!((game.map(), game.view().distance), (other, 12.0));

    game.key(KeyCode::Escape);
    assert_eq!((game.map().to_bytes(), game.view(), journals(&game)), (map.to_bytes(), view, journal));
    assert_eq!(game.only::<Terrain>().pathing().save_footprints(), footprints);
    assert_eq!((*game.only::<Overlay>(), game.count::<FogOfWar>()), (Overlay::Pathing, 0));
    assert!(game.only::<GroundMarks>().grid && game.session().selected() == selected);
    assert_eq!(game.tap(&[KeyCode::ControlLeft, KeyCode::KeyZ]).settle().map(), wooded());
}

#[test]
fn a_preview_and_its_ghosts_are_no_part_of_the_test() {
    let mut game = studio();
    game.session().palette.choose("decor.place");
    assert!(game.point_at([20.0, 4.0, 20.0]).count::<Mesh3d>() > 0);
    assert_eq!(game.key(KeyCode::F5).count::<Mesh3d>(), 0);
    assert!(game.key(KeyCode::F5).count::<Mesh3d>() > 0);

    game.session().open_map_action("map.noise");
    let preview = game.settle().map();
    assert!(preview != wooded() && game.key(KeyCode::F5).map() == wooded());
    assert_eq!(game.key(KeyCode::Escape).map(), preview);
}
