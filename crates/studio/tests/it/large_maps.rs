//! Maps too large to build whole.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::camera::RenderTarget;
use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_highground::prelude::*;
use bevy_highground::{GroundMarks, Quality, TerrainProgress};
use highground::map::objects::Tree;
use highground::map::{Rect, Seed, Water};
use highground::prelude::{Action, Document, Fixed, Layout, Map, Object, ObjectKind, layers};

use crate::queries::server;
use crate::rebuilding::{catch_up, run_until, windowless_app};
use crate::screenshot::studio;

const SIZE: UVec2 = UVec2::new(640, 360);

/// An empty map under a camera that draws nothing.
struct Flight {
    app: App,
    terrain: Entity,
    camera: Entity,
}

impl Flight {
    fn over(map: &Map) -> Self {
        let mut app = windowless_app();
        let world = app.insert_resource(Quality::Low).world_mut();
        let target = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = RenderTarget::from(world.resource_mut::<Assets<Image>>().add(target));
        let camera =
            world.spawn((RtsCamera::default(), Camera { is_active: false, ..default() }, target)).id();
        Self { terrain: world.spawn(Terrain::new(map)).id(), camera, app }
    }

    /// The bounds of all that is drawn, once the view has been built.
    fn look(&mut self, view: RtsCamera) -> Vec<Aabb> {
        self.app.world_mut().entity_mut(self.camera).insert(view);
        self.app.update();
        catch_up(&mut self.app, self.terrain);
        let world = self.app.world_mut();
        let drawn: Vec<_> = world.query_filtered::<&Aabb, With<Mesh3d>>().iter(world).copied().collect();
        let extent = world.get::<Terrain>(self.terrain).unwrap().map().layout().extent().to_vec2();
        for step in Rect::new([0, 0], [17, 17]).sites::<[i32; 2]>() {
            let ray = view.ray(IVec2::from(step).as_vec2() / 16.0 * SIZE.as_vec2(), SIZE.as_vec2());
            let point = ray.plane_intersection_point(Vec3::Y * 4.0, InfinitePlane3d::new(Vec3::Y));
            let Some(at) = point.map(|at| at.xz()).filter(|at| *at == at.clamp(Vec2::ZERO, extent)) else {
                continue;
            };
            let holds = |bounds: &Aabb| at == at.clamp(bounds.min().xz(), bounds.max().xz());
            assert!(drawn.iter().any(holds), "nothing is drawn at {at} for {view:?}");
        }
        drawn
    }

    fn built(&self) -> u64 {
        self.app.world().get::<TerrainProgress>(self.terrain).unwrap().chunks_built()
    }
}

#[test]
fn what_is_built_kept_and_tinted_follows_the_view() {
    let mut document = Document::new(Map::new(Layout::new(4096, 4000)).unwrap());
    let (mut flight, mut marks) = (Flight::over(document.map()), GroundMarks::default());
    let tinted = Arc::new(AtomicUsize::new(0));
    let count = tinted.clone();
    marks.set_tint([document.map().layout().cells()], move |_| {
        count.fetch_add(1, Ordering::Relaxed);
        [255; 4]
    });
    flight.app.world_mut().entity_mut(flight.terrain).insert(marks);
    let playing = RtsCamera::looking_at([4000.0, 4.0, 4000.0], 45.0);
    let first = flight.look(playing).len();
    assert!(first < 64 && flight.built() < 128, "{first} {}", flight.built());
    assert!((first..128).contains(&(tinted.load(Ordering::Relaxed) / (64 * 64))));

    let mut edit = |flight: &mut Flight, at: [f64; 2], view: RtsCamera| {
        let before = flight.built();
        document.apply(&Action::new("cliff.raise").at(at)).unwrap();
        flight.app.world_mut().get_mut::<Terrain>(flight.terrain).unwrap().set_map(document.map());
        flight.look(view);
        flight.built() - before
    };
    assert_eq!(edit(&mut flight, [1000.0, 1000.0], playing), 0, "it is out of sight");
    let there = flight.look(RtsCamera::looking_at([1000.0, 4.0, 1000.0], 45.0));
    assert!(there.len() < 64 && there.iter().any(|bounds| bounds.max().y > 5.9));

    let mut to_the_horizon = RtsCamera::looking_at([100.0, 4.0, 7900.0], 45.0);
    (to_the_horizon.pitch, to_the_horizon.yaw) = (8.0, -45.0);
    let all =
        RtsCamera::framing(flight.app.world().get::<Terrain>(flight.terrain).unwrap().map(), 16.0 / 9.0);
    for view in [to_the_horizon, all] {
        let count = flight.look(view).len();
        assert!(count < 600, "{count} for {view:?}");
    }
    assert!((1..=4).contains(&edit(&mut flight, [3000.0, 3000.0], all)));
    assert_eq!(flight.look(playing).len(), first);
}

#[test]
fn a_picture_of_all_of_one_shows_its_paint_water_and_woods_in_every_style() {
    let (folder, mut map) = (tempfile::tempdir().unwrap(), Map::new(Layout::new(640, 640)).unwrap());
    map.update(&layers::WATER, Rect::new([80, 400], [200, 520]), |_, _| Water::At(Fixed::whole(6))).unwrap();
    map.update(&layers::WEIGHTS, Rect::new([400, 400], [600, 520]).finer(4), |_, old| old.with(3, 255))
        .unwrap();
    for [x, z] in Rect::new([250, 200], [300, 260]).sites::<[i32; 2]>() {
        let oak = Object::new([x, z].map(|step| f64::from(4 * step)), ObjectKind::Tree(Tree::new("oak")));
        map.add_object(Seed::new(0), oak).unwrap();
    }
    let camera = RtsCamera::framing(&map, 1.6);
    for (tileset, quality) in [("summer", "low"), ("summer-tiles", "medium"), ("summer-facets", "high")] {
        map.edit_info(|info| info.tileset = tileset.into()).unwrap();
        map.save(folder.path().join("a.rtsmap")).unwrap();
        let line = format!("a.rtsmap --screenshot a.png --force --resolution 480x300 --quality {quality}");
        let output = studio(folder.path(), &line);
        assert!(output.status.success(), "{output:?}");
        let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
        let [grass, lake, sand, wood] = [[600.0, 400.0], [280.0, 920.0], [900.0, 920.0], [1100.0, 920.0]]
            .map(|[x, z]| {
                let pixel = camera.pixel(Vec3::new(x, 4.0, z), Vec2::new(480.0, 300.0)).unwrap().as_uvec2();
                let colors =
                    (0..25).map(|step| picture.get_pixel(pixel.x + step % 5 - 2, pixel.y + step / 5 - 2).0);
                colors.map(|color| Vec3::from(color.map(f32::from))).sum::<Vec3>() / 25.0
            });
        assert!(
            grass.y > grass.x && lake.z > lake.x * 1.3 && sand.x > sand.y && wood.y > wood.x,
            "{tileset}: {grass} {lake} {sand} {wood}"
        );
    }
}

#[test]
fn collision_is_built_off_the_frame_and_catches_up_with_edits_made_meanwhile() {
    let (mut app, mut document) = (server(), Document::new(Map::new(Layout::new(320, 320)).unwrap()));
    let entity = app.world_mut().spawn((Terrain::new(document.map()), TerrainCollision::default())).id();
    app.update();
    assert!(!app.world().get::<TerrainCollision>(entity).unwrap().is_current());
    document.apply(&Action::new("cliff.raise").at([30.0, 30.0])).unwrap();
    app.world_mut().get_mut::<Terrain>(entity).unwrap().set_map(document.map());
    run_until(&mut app, |world| world.get::<TerrainCollision>(entity).unwrap().is_current());

    let told = Vec::from_iter(app.world_mut().resource_mut::<Messages<CollisionChanged>>().drain());
    let shapes = app.world().get::<TerrainCollision>(entity).unwrap();
    assert!(told.len() == 1 && told[0].chunks.iter().copied().eq(shapes.iter().map(|(chunk, _)| chunk)));
    let with_walls = shapes.iter().filter(|(_, collider)| !collider.indices.is_empty());
    assert_eq!((shapes.iter().count(), with_walls.count()), (100, 1));
}
