//! Real pixels of fog of war, in a game's own app and from `--viewer`.

use std::f32::consts::TAU;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy::camera::{Hdr, RenderTarget, Viewport};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PipelineCache, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_highground::{
    FogLook, FogOfWar, FogTexture, FogViewer, HighgroundPlugin, Quality, RtsCamera, Sun, Terrain,
    TerrainProgress,
};
use highground::prelude::{Document, Layout, Map, Script};
use image::RgbImage;

use crate::fog::{at, team};
use crate::screenshot::studio;

const SIZE: UVec2 = UVec2::new(400, 300);
const MIDDLE: Vec3 = Vec3::new(33.0, 4.0, 33.0);

/// A map of 64 m with its clock stopped, shown to team 0.
pub struct Game {
    pub app: App,
    pub terrain: Entity,
    camera: Entity,
    target: Handle<Image>,
}

pub struct Picture {
    pixels: RgbImage,
    view: RtsCamera,
    viewport: Viewport,
}

impl Picture {
    pub fn at(&self, point: impl Into<Vec3>) -> Vec3 {
        let pixel = self.view.pixel(point.into(), self.viewport.physical_size.as_vec2()).unwrap().as_uvec2();
        let [x, y] = (pixel + self.viewport.physical_position).to_array();
        self.pixels.get_pixel(x, y).0.map(f32::from).into()
    }
}

impl Game {
    pub fn new(script: &str, quality: Quality, pitch: f32) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, HighgroundPlugin)).insert_resource(quality);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        let mut document = Document::new(Map::new(Layout::new(32, 32)).unwrap());
        Script::parse(script).unwrap().run(&mut document).unwrap();
        let (world, terrain, mut view) =
            (app.world_mut(), Terrain::new(document.map()), RtsCamera::default());
        (view.focus, view.distance, view.pitch) = (MIDDLE, 85.0, pitch);
        let target = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = world.resource_mut::<Assets<Image>>().add(target);
        world.spawn(Sun);
        let terrain = world.spawn((FogOfWar::new(&terrain, team(0)), terrain)).id();
        let camera = world.spawn((view, RenderTarget::from(target.clone()))).id();
        Self { app, terrain, camera, target }
    }

    fn spawn_white(&mut self, size: Vec3, at: Transform) {
        let world = self.app.world_mut();
        let mesh = world.resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(size));
        let white = StandardMaterial { unlit: true, fog_enabled: false, ..default() };
        let material = world.resource_mut::<Assets<StandardMaterial>>().add(white);
        world.spawn((Mesh3d(mesh), MeshMaterial3d(material), at));
    }

    fn spawn_viewer(&mut self, radius: f32, at: Transform) -> Entity {
        self.app.world_mut().spawn((FogViewer::new(team(0), radius).flying(true), at)).id()
    }

    pub fn show(&mut self, number: Option<u8>) -> Picture {
        self.app.world_mut().get_mut::<FogOfWar>(self.terrain).unwrap().shown = number.map(team);
        self.after(0.0)
    }

    /// Moves the clock on in one frame, and waits until all is drawn.
    fn after(&mut self, seconds: f32) -> Picture {
        for seconds in [seconds, 0.0, 0.0] {
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
            self.app.update();
        }
        let terrain = self.terrain;
        self.run_until(|app| app.world().get::<TerrainProgress>(terrain).unwrap().is_done().then_some(()));
        self.app.update();
        self.run_until(|app| {
            let cache = app.sub_app(RenderApp).world().resource::<PipelineCache>();
            cache.waiting_pipelines().next().is_none().then_some(())
        });
        self.next_frame()
    }

    fn next_frame(&mut self) -> Picture {
        let (sender, receiver) = mpsc::channel();
        let send = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(send);
        let pixels = self.run_until(|_| receiver.try_recv().ok()).try_into_dynamic().unwrap().into_rgb8();
        let camera = self.app.world().entity(self.camera);
        let viewport = camera.get::<Camera>().unwrap().viewport.clone();
        let viewport = viewport.unwrap_or(Viewport { physical_size: SIZE, ..default() });
        Picture { pixels, view: *camera.get().unwrap(), viewport }
    }

    fn run_until<T>(&mut self, poll: impl Fn(&App) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            self.app.update();
            assert!(self.app.should_exit().is_none() && started.elapsed().as_secs() < 300, "drawing stopped");
            match poll(&self.app) {
                Some(result) => return result,
                None => std::thread::sleep(Duration::from_millis(20)),
            }
        }
    }
}

#[test]
fn a_games_own_cubes_are_untouched_in_sight_dim_when_explored_and_else_dark() {
    for (quality, msaa, is_hdr) in [(Quality::Low, Msaa::Sample4, false), (Quality::Medium, Msaa::Off, true)]
    {
        let mut game = Game::new("", quality, 40.0);
        // The terrain lies turned about its middle, and is drawn in a part of the screen.
        let mut turned = Transform::default();
        turned.rotate_around(MIDDLE, Quat::from_rotation_y(2.5));
        game.app.world_mut().entity_mut(game.terrain).insert(turned);
        let mut camera = game.app.world_mut().entity_mut(game.camera);
        if is_hdr {
            camera.insert(Hdr);
        }
        camera.get_mut::<Camera>().unwrap().viewport = Some(Viewport {
            physical_position: UVec2::new(90, 30),
            physical_size: UVec2::new(300, 260),
            ..default()
        });
        let places = [13.0, 33.0, 53.0];
        places.iter().for_each(|&x| game.spawn_white(Vec3::splat(5.0), at(x, 33.0)));
        let scout = game.spawn_viewer(10.0, at(33.0, 33.0));
        game.app.update();
        game.app.world_mut().entity_mut(scout).insert(at(13.0, 33.0));
        game.app.world_mut().entity_mut(game.camera).insert(msaa);
        let [clear, fogged] = [None, Some(0)].map(|number| game.show(number));
        let [before, [seen, explored, unexplored]] =
            [&clear, &fogged].map(|picture| places.map(|x| picture.at([x, 6.5, 33.0])));
        assert!(
            before.iter().all(|color| color.min_element() > 240.0) && seen == before[0],
            "{before:?} {seen}"
        );
        assert!(
            (80.0..180.0).contains(&explored.y) && unexplored.max_element() < 30.0,
            "{explored} {unexplored}"
        );
        let saturation = |color: Vec3| 1.0 - color.min_element() / color.max_element();
        let [grass, dimmed] = [&clear, &fogged].map(|picture| picture.at([33.0, 4.0, 38.0]));
        assert!(saturation(dimmed) < 0.7 * saturation(grass), "{grass} {dimmed}");
        game.app.world_mut().get_mut::<FogLook>(game.terrain).unwrap().covers_sky = false;
        let sky = [&clear, &fogged, &game.after(0.0)].map(|picture| picture.pixels.get_pixel(95, 35).0);
        assert!(sky[0][2] > 60 && sky[1][2] < 30 && sky[2] == sky[0], "{sky:?}");
        assert_eq!(clear.pixels.get_pixel(20, 20), fogged.pixels.get_pixel(20, 20), "outside the viewport");
    }
}

#[test]
fn the_edge_is_a_round_gradient_and_fades_in_and_out() {
    for quality in [Quality::Low, Quality::High] {
        let mut game = Game::new("", quality, 90.0);
        game.spawn_white(Vec3::new(64.0, 2.0, 64.0), at(32.0, 32.0));
        assert!(game.after(0.0).at(MIDDLE).y < 30.0);
        let scout = game.spawn_viewer(20.0, at(MIDDLE.x, MIDDLE.z));
        let pictures = [0.0, 0.04, 0.04, 0.4].map(|seconds| game.after(seconds));
        let brightening = pictures.each_ref().map(|picture| picture.at(MIDDLE).y);
        assert!(brightening.is_sorted_by(|a, b| a + 20.0 < *b) && brightening[3] > 240.0, "{brightening:?}");

        // Along each ray, in steps of 10 cm: where the light is half gone, and how far it takes to go.
        let edges = (0..90).map(|ray| {
            let direction = Vec2::from_angle(ray as f32 / 90.0 * TAU).extend(0.0).xzy();
            let light = |step: &u16| pictures[3].at(MIDDLE + Vec3::Y + direction * f32::from(*step) / 10.0).y;
            let [start, half, end] =
                [220.0, 128.0, 40.0].map(|level| (0..290).find(|step| light(step) < level).unwrap());
            assert!(end - start >= 15, "{start} {end}");
            half
        });
        let edges: Vec<_> = edges.collect();
        // A cell is 20 steps wide.
        let (least, most) = (edges.iter().min().unwrap(), edges.iter().max().unwrap());
        assert!(*least >= 190 && most - least <= 14, "{edges:?}");
        assert!(edges.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 6), "{edges:?}");

        game.app.world_mut().despawn(scout);
        let dimming = [0.0, 0.1, 0.4].map(|seconds| game.after(seconds).at(MIDDLE).y);
        assert!(dimming.is_sorted_by(|a, b| a - 10.0 > *b) && dimming[2] > 80.0, "{dimming:?}");
        assert!(game.show(Some(1)).at(MIDDLE).y < 30.0, "another team's sight comes at once");
    }
}

#[test]
fn fog_covers_its_very_first_frame_and_leaves_nothing_behind() {
    let mut game = Game::new(r#"{"tool":"water.paint","at":[20,20]}"#, Quality::Low, 55.0);
    let fog = game.app.world_mut().entity_mut(game.terrain).take::<FogOfWar>().unwrap();
    let meshes = |game: &mut Game| game.app.world_mut().query::<&Mesh3d>().iter(game.app.world()).count();
    let before = (game.after(0.0).pixels, meshes(&mut game));
    assert!(before.0.iter().any(|&part| part > 100));
    game.app.world_mut().entity_mut(game.terrain).insert(fog);
    assert!(game.next_frame().pixels.iter().all(|&part| part < 30));
    assert!(game.app.world_mut().entity_mut(game.terrain).remove::<FogOfWar>().contains::<FogTexture>());
    assert!((game.next_frame().pixels, meshes(&mut game)) == before);
    assert!(!game.app.world().entity(game.terrain).contains::<FogTexture>());
}

#[test]
fn fog_lies_on_deep_water_and_not_on_its_bed() {
    let pit = r#"{"tool":"cliff.raise","at":[33,28],"brush":{"radius":24,"shape":"square"},"invert":true}"#;
    let water = r#"{"tool":"water.paint","at":[33,28],"brush":{"radius":24,"shape":"square"},"settings":{"depth":3.9}}"#;
    let mut game = Game::new(&[pit, pit, water].join("\n"), Quality::Low, 15.0);
    game.spawn_viewer(8.0, at(33.0, 40.0));
    let [clear, fogged] = [None, Some(0)].map(|number| game.show(number).at([33.0, 3.9, 39.0]));
    assert!(clear.z > clear.x * 1.4 && clear == fogged, "{clear} {fogged}");
}

#[test]
fn a_screenshot_takes_viewers_and_refuses_bad_ones() {
    let folder = tempfile::tempdir().unwrap();
    Map::new(Layout::new(32, 32)).unwrap().save(folder.path().join("a.rtsmap")).unwrap();
    let line = "a.rtsmap --screenshot a.png --resolution 400x300 --quality low --look-at 33,33 --distance 85";
    for (flags, error) in [
        ("--viewer 70,1", "--viewer 70,1 is off the map, which runs from 0,0 to 64,64"),
        ("--explored 1,2,3,4", "expected two or three numbers"),
        ("--viewer 1,2,NaN", "expected a number from 0 to"),
    ] {
        let output = studio(folder.path(), &format!("{line} {flags}"));
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(error),
            "{output:?}"
        );
    }
    let output = studio(folder.path(), &format!("{line} --viewer 13,33,8 --explored 33,33,8"));
    assert!(output.status.success(), "{output:?}");
    let (pixels, mut view) =
        (image::open(folder.path().join("a.png")).unwrap().into_rgb8(), RtsCamera::default());
    (view.focus, view.distance) = (MIDDLE, 85.0);
    let picture = Picture { pixels, view, viewport: Viewport { physical_size: SIZE, ..default() } };
    let greens = [13.0, 33.0, 53.0].map(|x| picture.at([x, 4.0, 33.0]).y);
    assert!(greens.is_sorted_by(|a, b| *a > 1.4 * b), "{greens:?}");
}
