//! What follows a terrain's changes: messages, footprints, object entities, collision and the minimap.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_highground::SetupProblem;
use bevy_highground::prelude::*;
use highground::prelude::{ContentPack, Layout, Map, Sight};

use crate::fog::team;
use crate::queries::{OAK, scripted, server, turned};
use crate::rebuilding::{catch_up, run_until, windowless_app};

const PLATEAU: &str = r#"{"tool":"cliff.raise","at":[[20,20]],"brush":{"radius":8}}"#;

/// Those of the next frame.
fn messages<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().clear();
    app.update();
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

fn terrain(app: &mut App, entity: Entity) -> Mut<'_, Terrain> {
    app.world_mut().get_mut(entity).unwrap()
}

#[test]
fn each_kind_of_change_is_announced_once() {
    let (mut app, map) = (server(), scripted(OAK));
    let (tree, _) = map.objects().iter().next().unwrap();
    let entity = app.world_mut().spawn(Terrain::new(&map)).id();
    assert!(messages::<TerrainChanged>(&mut app).is_empty());
    let mut after = |change: &dyn Fn(&mut Terrain)| {
        change(&mut terrain(&mut app, entity));
        let summary =
            |it: TerrainChanged| (!it.patch.is_empty(), it.objects, it.has_new_footprints, it.has_new_pack);
        Vec::from_iter(messages(&mut app).into_iter().map(summary))
    };
    assert_eq!(after(&|terrain| terrain.set_map(&map)), []);
    assert_eq!(after(&|terrain| _ = terrain.remove_object(tree)), [(false, vec![tree], false, false)]);
    let hut = TerrainFootprint::circle(2.0).footprint;
    assert_eq!(
        after(&|terrain| _ = terrain.add_footprint(hut, [9.0, 9.0], 0.0)),
        [(false, vec![], true, false)]
    );
    assert_eq!(after(&|terrain| terrain.set_map(&scripted(PLATEAU))), [(true, vec![], false, false)]);
    assert_eq!(after(&|terrain| terrain.set_pack(ContentPack::builtin())), [(false, vec![], false, true)]);
    assert_eq!(after(&|_| {}), []);
}

#[test]
fn a_footprint_comes_moves_and_goes_with_its_entity() {
    let (mut app, place) = (server(), turned([100.0, 0.0, 0.0], 90.0));
    let entity =
        app.world_mut().spawn((Terrain::new(&scripted("")), place, FogOfWar::shown_to(team(0)))).id();
    let on_map = |x: f32, z: f32| place * Transform::from_xyz(x, 0.0, z);
    let wall = app
        .world_mut()
        .spawn((TerrainFootprint::rectangle(6.0, 1.0).blocking_sight(), on_map(30.0, 30.0)))
        .id();
    app.world_mut().spawn((FogViewer::new(team(0), 20.0), on_map(31.0, 21.0)));
    let blocked = |app: &mut App| {
        app.update();
        [[35.0, 30.0], [30.0, 35.0], [15.0, 50.0]].map(|at| !terrain(app, entity).pathing().is_walkable(at))
    };
    assert_eq!(blocked(&mut app), [true, false, false]);
    assert_eq!(app.world().get::<FogOfWar>(entity).unwrap().shown_sight([31.0, 37.0]), Sight::Unexplored);

    // A saved game, and a terrain put in this one's place, must leave no footprint that nothing owns.
    let saved = terrain(&mut app, entity).save_footprints();
    terrain(&mut app, entity).restore_footprints(&saved).unwrap();
    assert_eq!(blocked(&mut app), [true, false, false]);
    app.world_mut().entity_mut(wall).insert(on_map(10.0, 50.0));
    assert_eq!(blocked(&mut app), [false, false, true]);
    assert_eq!(app.world().get::<FogOfWar>(entity).unwrap().shown_sight([31.0, 37.0]), Sight::Visible);
    app.world_mut().entity_mut(entity).insert(Terrain::new(&scripted("")));
    assert_eq!(blocked(&mut app), [false, false, true]);
    app.world_mut().entity_mut(wall).insert(Disabled);
    assert_eq!(blocked(&mut app), [false; 3]);
    app.world_mut().entity_mut(wall).remove::<Disabled>();
    assert_eq!(blocked(&mut app), [false, false, true]);
    app.world_mut().despawn(wall);
    assert_eq!(blocked(&mut app), [false; 3]);
}

#[test]
fn an_object_s_entity_lasts_through_edits_with_or_without_a_renderer() {
    for (mut app, is_drawn) in [(server(), false), (windowless_app(), true)] {
        let (mut pack, mut map) = (ContentPack::builtin(), scripted(OAK));
        pack.prototypes.get_mut("oak").unwrap().look.is_entity = true;
        let (id, mut tree) = map.objects().iter().next().map(|(id, tree)| (id, tree.clone())).unwrap();
        let entity = app.world_mut().spawn(Terrain::with_pack(&map, pack)).id();
        let mut after = |change: &dyn Fn(&mut Terrain)| {
            change(&mut terrain(&mut app, entity));
            app.update();
            if is_drawn {
                catch_up(&mut app, entity);
            }
            let mut objects =
                app.world_mut().query::<(Entity, &TerrainObject, &Transform, Option<&Children>)>();
            let (owner, object, at, models) = objects.single(app.world()).ok()?;
            assert_eq!((object.0, models.map_or(0, |models| models.len())), (id, usize::from(is_drawn)));
            Some((owner, at.translation.to_array()))
        };
        let (owner, at) = after(&|_| {}).unwrap();
        assert_eq!(at, [20.0, 4.0, 20.0]);
        let mut raised = scripted(PLATEAU);
        raised.set_object(id, tree.clone()).unwrap();
        assert_eq!(after(&|terrain| terrain.set_map(&raised)), Some((owner, [20.0, 6.0, 20.0])));
        // Another size of map, and another chunk.
        (map, tree.position) = (Map::new(Layout::new(64, 64)).unwrap(), [100.0, 90.0].into());
        map.set_object(id, tree).unwrap();
        assert_eq!(after(&|terrain| terrain.set_map(&map)), Some((owner, [100.0, 4.0, 90.0])));
        assert_eq!(after(&|terrain| _ = terrain.remove_object(id)), None);
        assert!(after(&|terrain| _ = terrain.restore_object(id)).is_some());
        assert_eq!(after(&|terrain| terrain.set_pack(ContentPack::builtin())), None);
    }
}

#[test]
fn collision_follows_the_chunks_whose_ground_changed() {
    let (mut app, mut map) = (server(), Map::new(Layout::new(64, 64)).unwrap());
    let entity = app.world_mut().spawn((Terrain::new(&map), TerrainCollision::default())).id();
    let chunks =
        |app: &mut App| Vec::from_iter(messages(app).into_iter().flat_map(|it: CollisionChanged| it.chunks));
    assert_eq!(chunks(&mut app).len(), 4);
    let before = app.world().get::<TerrainCollision>(entity).unwrap().clone();
    for (script, count) in [(OAK, 0), (PLATEAU, 1)] {
        let mut document = highground::edit::Document::new(map);
        highground::edit::Script::parse(script).unwrap().run(&mut document).unwrap();
        map = document.map().clone();
        terrain(&mut app, entity).set_map(&map);
        let changed = chunks(&mut app);
        let shapes = app.world().get::<TerrainCollision>(entity).unwrap();
        assert_eq!(changed.len(), count);
        assert!(
            shapes.iter().all(|(chunk, now)| (Some(now) != before.get(chunk)) == changed.contains(&chunk))
        );
    }
}

#[test]
fn the_minimap_and_the_drawing_catch_up_with_a_felled_tree() {
    let (mut app, map) = (windowless_app(), scripted(OAK));
    let entity = app.world_mut().spawn((Terrain::new(&map), MinimapTexture::new(64))).id();
    let has_tree = |world: &World| {
        let image = world.resource::<Assets<Image>>().get(world.get::<MinimapTexture>(entity)?.image()?)?;
        Some(image.get_color_at(20, 20).ok()? != image.get_color_at(40, 40).ok()?)
    };
    catch_up(&mut app, entity);
    run_until(&mut app, |world| has_tree(world) == Some(true));
    assert!(messages::<TerrainRebuilt>(&mut app).is_empty());

    terrain(&mut app, entity).remove_object(map.objects().iter().next().unwrap().0);
    let meshes = |app: &mut App| app.world_mut().query::<&Mesh3d>().iter(app.world()).count();
    assert!(messages::<TerrainRebuilt>(&mut app).is_empty() && meshes(&mut app) == 2);
    while messages::<TerrainRebuilt>(&mut app).is_empty() {
        assert_eq!(meshes(&mut app), 2, "it was rebuilt without a message");
    }
    assert_eq!(meshes(&mut app), 1);
    run_until(&mut app, |world| has_tree(world) == Some(false));
}

#[test]
fn despawning_a_terrain_frees_its_meshes_and_textures() {
    let (mut app, map) = (windowless_app(), highground::Demo::Sandbox.map());
    let census = |world: &mut World| {
        let entities = world.query::<&Transform>().iter(world).count();
        [world.resource::<Assets<Mesh>>().len(), world.resource::<Assets<Image>>().len(), entities]
    };
    // Meshes and most images live in the renderer alone once they are uploaded.
    let on_gpu = |app: &App| {
        use bevy::render::{RenderApp, mesh::RenderMesh, render_asset::RenderAssets, texture::GpuImage};
        let world = app.sub_app(RenderApp).world();
        [
            world.resource::<RenderAssets<RenderMesh>>().iter().count(),
            world.resource::<RenderAssets<GpuImage>>().iter().count(),
        ]
    };
    let settle = |app: &mut App, entity| {
        catch_up(app, entity);
        (0..10).for_each(|_| app.update());
        (census(app.world_mut()), on_gpu(app))
    };
    let kept = app.world_mut().spawn(Terrain::new(&scripted(OAK))).id();
    let before = settle(&mut app, kept);
    let all = (
        Terrain::new(&map),
        FogOfWar::shown_to(team(0)),
        MinimapTexture::new(64),
        turned([90.0, 0.0, 0.0], 20.0),
    );
    let entity = app.world_mut().spawn(all).with_child(GroundShape::circle(1.0, Color::WHITE)).id();
    let (_, with_both) = settle(&mut app, entity);
    assert!(with_both[0] > before.1[0] + 9 && with_both[1] > before.1[1] + 18, "{before:?} {with_both:?}");
    app.world_mut().despawn(entity);
    assert_eq!(settle(&mut app, kept), before);
}

#[test]
fn what_is_missing_is_reported_once_with_its_fix() {
    let reports = |app: &mut App| {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(600)));
        Vec::from_iter((0..10).flat_map(|_| messages::<SetupProblem>(app)).map(|problem| problem.message))
    };
    let expect = |app: &mut App, fixes: &[&str]| {
        let found = reports(app);
        let is_each_there = fixes.iter().all(|fix| found.iter().any(|message| message.contains(fix)));
        assert!(is_each_there && found.len() == fixes.len(), "{found:?}");
    };
    let mut app = windowless_app();
    app.world_mut().spawn(FogViewer::new(team(0), 9.0));
    expect(&mut app, &["spawn a MapHandle or a Terrain"]);
    let entity = app.world_mut().spawn(Terrain::new(&scripted(""))).id();
    expect(&mut app, &["spawn an RtsCamera", "spawn a Sun"]);
    app.world_mut().entity_mut(entity).insert(Transform::from_scale(Vec3::splat(2.0)));
    terrain(&mut app, entity).set_pack(ContentPack::default());
    app.world_mut().spawn(TerrainCollision::default());
    expect(&mut app, &["only a position and a yaw", "with_pack", "put that on the entity with"]);

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, HighgroundPlugin));
    app.world_mut().spawn((Terrain::new(&scripted("")), MapHandle::new(default()), turned([5.0; 3], 0.0)));
    expect(&mut app, &["add AssetPlugin", "add TransformPlugin"]);
    let mut app = server();
    app.world_mut().spawn((Terrain::new(&scripted("")), turned([5.0; 3], 70.0)));
    expect(&mut app, &[]);
}
