//! `bevy_highground` in an app of its own. It is tested here so that one test program less links the renderer.

use std::time::{Duration, Instant};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_highground::{
    HighgroundPlugin, Overlay, PackProblems, Quality, Terrain, TerrainObject, TerrainProgress,
};
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::mesh::ChunkSize;
use highground::prelude::{Action, ContentPack, Document, Layout, Map};

/// How many chunks are built to show a map, and how many meshes are then drawn.
fn show(app: &mut App, terrain: Entity, map: &Map) -> (u64, usize) {
    let progress = |app: &App| *app.world().get::<TerrainProgress>(terrain).unwrap();
    let before = progress(app).chunks_built();
    app.world_mut().get_mut::<Terrain>(terrain).unwrap().set_map(map);
    catch_up(app, terrain);
    (progress(app).chunks_built() - before, app.world_mut().query::<&Mesh3d>().iter(app.world()).count())
}

pub fn catch_up(app: &mut App, terrain: Entity) {
    app.update();
    run_until(app, |world| world.get::<TerrainProgress>(terrain).unwrap().is_done());
}

pub fn windowless_app() -> App {
    let mut app = unfinished_app();
    app.finish();
    app.cleanup();
    app
}

/// It can still take plugins.
pub fn unfinished_app() -> App {
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let plugins = DefaultPlugins.set(no_window).disable::<WinitPlugin>().disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins.disable::<PipelinedRenderingPlugin>(), HighgroundPlugin));
    app
}

#[test]
fn only_the_chunks_that_changed_are_rebuilt() {
    let mut app = windowless_app();
    let mut document = Document::new(Map::new(Layout::new(128, 128)).unwrap());
    let terrain = app.world_mut().spawn(Terrain::new(document.map())).id();
    assert_eq!(show(&mut app, terrain, document.map()), (16, 16));
    assert_eq!(show(&mut app, terrain, document.map()), (0, 16));
    document.apply(&Action::new("cliff.raise").at([64.0, 30.0])).unwrap();
    assert_eq!(show(&mut app, terrain, document.map()), (2, 16));
    document.apply(&Action::new("tree.place").at([20.0, 20.0]).setting("scatter", false)).unwrap();
    document.apply(&Action::new("water.paint").at([160.0, 160.0])).unwrap();
    assert_eq!(show(&mut app, terrain, document.map()), (2, 18));
    while document.undo().unwrap() {}
    assert_eq!(show(&mut app, terrain, document.map()), (3, 16));
    assert_eq!(show(&mut app, terrain, &Map::new(Layout::new(40, 8)).unwrap()), (2, 2));
}

#[test]
fn chunks_have_the_size_asked_for_and_a_software_rasteriser_gets_the_low_preset() {
    let (mut app, map) = (windowless_app(), Map::new(Layout::new(64, 64)).unwrap());
    let is_software = app.world().resource::<RenderAdapterInfo>().device_type == wgpu::DeviceType::Cpu;
    assert_eq!(*app.world().resource::<Quality>() == Quality::Low, is_software);
    let terrain = app.world_mut().spawn_empty().id();
    for (size, count) in [(ChunkSize::Small, 16), (ChunkSize::Large, 1), (ChunkSize::Usual, 4)] {
        app.world_mut().entity_mut(terrain).insert(Terrain::new(&map).with_chunk_size(size));
        assert_eq!(show(&mut app, terrain, &map).1, count);
    }
}

#[test]
fn a_felled_tree_is_not_drawn_and_a_footprint_rebuilds_only_the_overlay() {
    let mut app = windowless_app();
    let mut document = Document::new(Map::new(Layout::new(64, 64)).unwrap());
    document.apply(&Action::new("tree.place").at([20.0, 20.0]).setting("scatter", false)).unwrap();
    let (map, (tree, _)) = (document.map(), document.map().objects().iter().next().unwrap());
    let terrain = app.world_mut().spawn(Terrain::new(map)).id();
    let after = |app: &mut App, change: &dyn Fn(&mut Terrain)| {
        change(&mut app.world_mut().get_mut::<Terrain>(terrain).unwrap());
        show(app, terrain, map)
    };
    assert_eq!(after(&mut app, &|_| {}), (4, 5));
    assert_eq!(after(&mut app, &|terrain| assert!(terrain.remove_object(tree))), (1, 4));
    let saved = app.world().get::<Terrain>(terrain).unwrap().pathing().save_footprints();
    assert_eq!(after(&mut app, &|terrain| assert!(terrain.restore_object(tree))), (1, 5));
    assert_eq!(after(&mut app, &|terrain| terrain.restore_footprints(&saved).unwrap()), (1, 4));

    let hut = Footprint::new(FootprintShape::Circle(3.0.into()), Effect::Unwalkable);
    let build = |terrain: &mut Terrain| _ = terrain.add_footprint(hut, [90.0, 90.0], 0.0);
    assert_eq!(after(&mut app, &build), (0, 4));
    app.world_mut().entity_mut(terrain).insert(Overlay::Pathing);
    assert_eq!(after(&mut app, &|_| {}), (4, 4));
    assert!(after(&mut app, &build).0 > 0);
}

#[test]
fn painting_ground_or_water_rebuilds_no_ground_mesh_in_any_style() {
    let mut app = windowless_app();
    for tileset in ["summer", "summer-tiles", "summer-facets"] {
        let mut document = Document::new(Map::new(Layout::new(64, 64)).unwrap());
        document.apply(&Action::new("map.tileset").setting("tileset", tileset)).unwrap();
        let terrain = app.world_mut().spawn(Terrain::new(document.map())).id();
        let mut ground_meshes_after = |tool: &str| {
            document.apply(&Action::new(tool).at([20.0, 20.0])).unwrap();
            assert!(show(&mut app, terrain, document.map()).0 > 0, "{tool}");
            app.world().get::<TerrainProgress>(terrain).unwrap().ground_meshes_built()
        };
        let tools = ["tree.place", "paint.layer", "water.paint", "height.raise"];
        assert_eq!(tools.map(&mut ground_meshes_after), [4, 4, 4, 5], "{tileset}");
    }
}

pub fn run_until(app: &mut App, holds: impl Fn(&mut World) -> bool) {
    let started = Instant::now();
    while !holds(app.world_mut()) {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        app.update();
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_pack_is_reloaded_when_it_is_saved_and_a_broken_one_is_reported() {
    let (folder, mut app) = (tempfile::tempdir().unwrap(), windowless_app());
    let save = |more: &str| {
        std::fs::write(folder.path().join("pack.toml"), format!("id = \"mine\"\n{more}")).unwrap()
    };
    save("");
    let mut document = Document::new(Map::new(Layout::new(8, 8)).unwrap());
    document.apply(&Action::new("decor.place").at([8.0, 8.0]).setting("prototypes", ["crate"])).unwrap();
    let terrain = Terrain::with_pack(document.map(), ContentPack::load(folder.path()).unwrap());
    let terrain = app.world_mut().spawn(terrain).id();
    show(&mut app, terrain, document.map());
    let objects = |world: &mut World| world.query::<&TerrainObject>().iter(world).count();
    let mentions = |world: &World, name: &str| {
        world.get::<PackProblems>(terrain).unwrap().messages().any(|message| message.contains(name))
    };
    assert_eq!(objects(app.world_mut()), 0);

    save("[decor.crate");
    run_until(&mut app, |world| mentions(world, "pack.toml"));
    save("[decor.crate]\nentity = true\nmodel = \"gone.glb\"");
    run_until(&mut app, |world| {
        objects(world) == 1 && mentions(world, "gone.glb") && !mentions(world, "pack.toml")
    });
}

#[test]
fn without_a_renderer_a_terrain_still_answers() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, HighgroundPlugin));
    let terrain = app.world_mut().spawn(Terrain::new(&Map::new(Layout::new(8, 8)).unwrap())).id();
    app.update();
    assert!(app.world().get::<Terrain>(terrain).unwrap().pathing().is_walkable([3.0, 3.0]));
}
