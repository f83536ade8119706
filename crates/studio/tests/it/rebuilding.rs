//! `bevy_highground` in an app of its own. It is tested here so that one test program less links the renderer.

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_highground::{HighgroundPlugin, Terrain, TerrainProgress};
use highground::prelude::{Action, Document, Layout, Map};

/// How many chunks are built to show a map, and how many meshes are then drawn.
fn show(app: &mut App, terrain: Entity, map: &Map) -> (u64, usize) {
    let progress = |app: &App| *app.world().get::<TerrainProgress>(terrain).unwrap();
    let before = progress(app).chunks_built();
    app.world_mut().get_mut::<Terrain>(terrain).unwrap().set_map(map);
    app.update();
    while !progress(app).is_done() {
        app.update();
    }
    (progress(app).chunks_built() - before, app.world_mut().query::<&Mesh3d>().iter(app.world()).count())
}

#[test]
fn only_the_chunks_that_changed_are_rebuilt() {
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let plugins = DefaultPlugins.set(no_window).disable::<WinitPlugin>().disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins.disable::<PipelinedRenderingPlugin>(), HighgroundPlugin));
    app.finish();
    app.cleanup();

    let mut document = Document::new(Map::new(Layout::new(128, 128)).unwrap());
    let terrain = app.world_mut().spawn(Terrain::new(document.map())).id();
    assert_eq!(show(&mut app, terrain, document.map()), (16, 16));
    assert_eq!(show(&mut app, terrain, document.map()), (0, 16));
    document.apply(&Action::new("cliff.raise").at([64.0, 30.0])).unwrap();
    assert_eq!(show(&mut app, terrain, document.map()), (2, 16));
    document.apply(&Action::new("tree.place").at([30.0, 30.0]).setting("scatter", false)).unwrap();
    document.apply(&Action::new("water.paint").at([160.0, 160.0])).unwrap();
    assert_eq!(show(&mut app, terrain, document.map()), (2, 18));
    while document.undo().unwrap() {}
    assert_eq!(show(&mut app, terrain, document.map()), (3, 16));
    assert_eq!(show(&mut app, terrain, &Map::new(Layout::new(40, 8)).unwrap()), (2, 2));
}

#[test]
fn without_a_renderer_a_terrain_still_answers() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, HighgroundPlugin));
    let terrain = app.world_mut().spawn(Terrain::new(&Map::new(Layout::new(8, 8)).unwrap())).id();
    app.update();
    assert!(app.world().get::<Terrain>(terrain).unwrap().pathing().is_walkable([3.0, 3.0]));
}
