//! Asking several terrains in world space.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_highground::prelude::*;
use highground::map::Seed;
use highground::map::pack::FootprintShape;
use highground::prelude::{Document, Layout, Map, Movement, ObjectKind, PathStatus, Pathing, Script};
use highground::{Demo, prelude::ContentPack};

use crate::rebuilding::{catch_up, windowless_app};

pub fn server() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, HighgroundPlugin));
    app
}

/// 64 m square and 4 m high, before the script.
pub fn scripted(script: &str) -> Map {
    let mut document = Document::new(Map::new(Layout::new(32, 32)).unwrap());
    Script::parse(script).unwrap().run(&mut document).unwrap();
    document.map().clone()
}

pub const OAK: &str =
    r#"{"tool":"tree.place","at":[[20,20]],"settings":{"scatter":false,"prototypes":["oak"]}}"#;

pub fn turned(at: [f32; 3], degrees: f32) -> Transform {
    Transform::from_translation(at.into()).with_rotation(Quat::from_rotation_y(degrees.to_radians()))
}

fn ask<T: 'static>(app: &mut App, question: impl Fn(Terrains) -> T + Send + Sync + 'static) -> T {
    app.world_mut().run_system_once(move |terrains: Terrains| question(terrains)).unwrap()
}

#[test]
fn a_moved_and_turned_terrain_answers_as_its_map_does() {
    let (mut app, maps) = (server(), [Demo::Sandbox.map(), Demo::TwoRivers.map()]);
    let places = [Transform::IDENTITY, turned([420.0, -13.0, 90.0], 37.0)];
    let entities =
        [0, 1].map(|index| app.world_mut().spawn((Terrain::new(&maps[index]), places[index])).id());
    app.update();
    ask(&mut app, move |terrains| {
        let (mut wet, mut walls, mut regions) = (0, 0, 0);
        for (index, sample) in (0..2).flat_map(|index| (0..1500).map(move |sample| (index, sample))) {
            let (map, place, seed) = (&maps[index], places[index], Seed::new(sample));
            let (pathing, surface) = (terrains.get(entities[index]).unwrap().pathing(), map.surface());
            // The middle of an eighth of a metre, so that rounding takes no point over a boundary.
            let side = f64::from(map.layout().extent().to_vec2().x) * 8.0;
            let local =
                Vec2::from([0, 1].map(|axis| seed.with(axis).between(0.0, side).floor() as f32 + 0.5)) / 8.0;
            let Some(height) = surface.height(local) else { continue };
            let point = place.transform_point(Vec3::new(local.x, height, local.y));
            let (at, terrain) = (point.xz(), terrains.under(point.xz()).unwrap());

            assert_eq!(terrain.entity(), entities[index]);
            assert!((terrain.height(at).unwrap() - point.y).abs() < 0.01);
            assert!(
                terrain.normal(at).unwrap().distance(place.rotation * surface.normal(local).unwrap()) < 0.01
            );
            assert!((terrain.slope(at).unwrap() - surface.slope(local).unwrap()).abs() < 0.1);
            assert_eq!(
                (terrain.level(at), terrain.flags(at)),
                (surface.level(local), pathing.flags_at(local))
            );
            assert_eq!(terrain.dominant_layer(at), surface.dominant_layer(local));
            let water = surface.water(local).map(|water| water.height + place.translation.y);
            assert_eq!(terrain.water(at).map(|water| water.height), water);
            assert!(terrain.regions_at(at).eq(map.objects().regions_at(local)));
            let tree = map.objects().nearest_tree(local, 30.0).map(|(id, _)| id);
            assert_eq!(terrain.nearest_tree(at, 30.0).map(|(id, _)| id), tree);
            let (shape, yaw) = (FootprintShape::Box([5.1.into(), 0.7.into()]), [0.0, 37.0][index]);
            assert_eq!(terrain.fits(shape, at, yaw), pathing.fits(shape, local, 0.0));

            let slant = Dir3::from_xyz(0.8, if sample % 2 == 0 { -0.6 } else { -0.08 }, 0.3).unwrap();
            let eye = Vec3::new(local.x, height, local.y) - slant * 40.0;
            let Some(expected) = surface.raycast(eye, *slant, 41.0) else { continue };
            let hit = terrains
                .raycast_ground(Ray3d::new(place.transform_point(eye), place.rotation * slant))
                .unwrap();
            assert_eq!((hit.terrain, hit.is_wall), (entities[index], expected.is_wall));
            assert!(hit.position.distance(place.transform_point(expected.position)) < 0.02);
            assert!(hit.normal.distance(place.rotation * expected.normal) < 0.02);
            (wet, walls) = (wet + water.iter().count(), walls + usize::from(hit.is_wall));
            regions += terrain.regions_at(at).count();
        }
        assert!(wet > 20 && walls > 20 && regions > 0, "{wet} {walls} {regions}");
        for nowhere in [[300.0, 20.0], [f32::NAN, 20.0], [1e30, -1e30]] {
            assert!(terrains.under(nowhere).is_none(), "{nowhere:?}");
        }
    });
}

#[test]
fn of_two_terrains_the_upper_one_answers_except_through_its_hole() {
    let mut app = server();
    let holed = scripted(r#"{"tool":"ground.hole","at":[[10,20]],"brush":{"radius":4}}"#);
    let lower = app.world_mut().spawn(Terrain::new(&scripted(""))).id();
    // Its (x, z) is the world's (z, 64 - x).
    let upper = app.world_mut().spawn((Terrain::new(&holed), turned([0.0, 10.0, 64.0], 90.0))).id();
    app.update();
    ask(&mut app, move |terrains| {
        for (at, entity, height) in [([40.0, 30.0], upper, 14.0), ([20.0, 54.0], lower, 4.0)] {
            let hit = terrains.raycast(Ray3d::new(Vec3::new(at[0], 50.0, at[1]), Dir3::NEG_Y)).unwrap();
            assert_eq!((terrains.under(at).unwrap().entity(), terrains.height(at)), (entity, Some(height)));
            assert_eq!((hit.terrain, hit.position.y.round()), (entity, height));
        }
        let path = terrains.get(upper).unwrap().find_path([8.0, 54.0], [32.0, 54.0], 0.5, Movement::Ground);
        assert!(path.status == PathStatus::Success && path.length > 25.0, "it goes around the hole");
        assert!(path.waypoints.last().unwrap().distance(Vec3::new(32.0, 14.0, 54.0)) < 0.01);
    });
}

#[test]
fn a_ray_gives_the_tree_that_it_hits_until_that_is_felled() {
    for (mut app, is_drawn) in [(server(), false), (windowless_app(), true)] {
        let (map, place) = (scripted(OAK), turned([-200.0, 3.0, 50.0], 120.0));
        let (tree, _) = map.objects().iter().next().unwrap();
        let entity = app.world_mut().spawn((Terrain::new(&map), place)).id();
        app.update();
        if is_drawn {
            catch_up(&mut app, entity);
        }
        let hit = |app: &mut App, target: [f32; 3], from: [f32; 3]| {
            let [target, from] = [target, from].map(|point| place.transform_point(point.into()));
            let ray = Ray3d::new(from, Dir3::new(target - from).unwrap());
            ask(app, move |terrains| terrains.raycast(ray).and_then(|hit| hit.object))
        };
        let crown = [20.0, 7.5, 20.0];
        for from in [[20.0, 60.0, 20.0], [50.0, 40.0, 60.0], [-900.0, 7.5, 20.0]] {
            assert_eq!(hit(&mut app, crown, from), Some(tree), "from {from:?}");
        }
        assert_eq!(hit(&mut app, [28.0, 7.5, 20.0], [28.0, 40.0, 60.0]), None, "beside it");
        assert_eq!(hit(&mut app, [20.0, 4.0, 35.0], [20.0, 6.0, 45.0]), None, "the ground comes first");
        assert_eq!(
            hit(&mut app, [21.4, 7.5, 20.0], [21.4, 60.0, 20.0]).is_some(),
            is_drawn,
            "a crown is wide"
        );
        assert_eq!(hit(&mut app, [0.0; 3], [1e18, 1e18, 0.0]), None);

        app.world_mut().get_mut::<Terrain>(entity).unwrap().remove_object(tree);
        assert_eq!(hit(&mut app, crown, [50.0, 40.0, 60.0]), None);
        let at = place.transform_point(crown.into()).xz();
        assert!(ask(&mut app, move |terrains| terrains
            .get(entity)
            .unwrap()
            .nearest_tree(at, f32::INFINITY)
            .is_none()));
    }
}

#[test]
fn a_step_on_a_bridge_is_no_splash() {
    let (mut app, map) = (server(), Demo::Sandbox.map());
    let pathing = Pathing::new(&map, ContentPack::builtin());
    let is_bridge =
        |kind: &ObjectKind| matches!(kind, ObjectKind::Decor(it) if it.prototype.ends_with("bridge"));
    let at = map.objects().iter().find(|(_, object)| is_bridge(&object.kind)).unwrap().1.position.to_vec2();
    assert_eq!(map.surface().surface_kind(pathing.pack(), at), Some("water"));
    app.world_mut().spawn(Terrain::new(&map));
    ask(&mut app, move |terrains| {
        assert_eq!(terrains.under(at).unwrap().surface_kind(at), Some("bridge"));
        assert_eq!(terrains.height(at), pathing.walking_height(at));
    });
}
