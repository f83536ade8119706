//! The examples of `bevy_highground`, run as they are.

use bevy::math::Vec2;
use bevy_highground::RtsCamera;
use highground::Demo;
use tempfile::TempDir;

use crate::desktop::{Desktop, example, move_to};
use crate::play_test::brightness;

/// That of Bevy's usual window.
const SIZE: Vec2 = Vec2::new(1280.0, 720.0);

fn assets() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("assets")).unwrap();
    Demo::TwoRivers.map().save(root.path().join("assets/two-rivers.rtsmap")).unwrap();
    root
}

fn desktop(assets: &TempDir) -> Desktop {
    Desktop::new(SIZE.x as u32, SIZE.y as u32).with_variable("BEVY_ASSET_ROOT", assets.path())
}

/// The share of the screen that is the green of grass and leaves.
fn greenery(desktop: &Desktop) -> f32 {
    let picture = desktop.picture();
    let is_green =
        |&&image::Rgb([red, green, blue]): &&_| green > red && u32::from(green) > u32::from(blue) + 30;
    picture.pixels().filter(is_green).count() as f32 / SIZE.element_product()
}

#[test]
fn the_readme_s_game_is_short_and_shows_a_map() {
    let source = include_str!("../../../bevy/examples/show_map.rs");
    let (_, code) = source.split_once("\n\n").unwrap();
    assert!(source.lines().count() < 20 && include_str!("../../../../README.md").contains(code));
    let assets = assets();
    let desktop = desktop(&assets);
    desktop.launch_example("show_map", &[]).wait_until("the map", |_| greenery(&desktop) > 0.3);
}

#[test]
fn the_scout_walks_to_a_click_and_lifts_the_fog() {
    let assets = assets();
    let desktop = desktop(&assets);
    let camera = RtsCamera::looking_at([50.0, 7.5, 50.0], 80.0);
    let [near, far] = [[46.0, 7.5, 46.0], [28.0, 7.5, 34.0]].map(|at| camera.pixel(at.into(), SIZE).unwrap());
    let mut window = desktop.launch_example("unit_with_fog", &[]);
    window.wait_until("the fog", |_| {
        let picture = desktop.picture();
        brightness(&picture, near) > 60 && brightness(&picture, far) < 25
    });
    window.send(&format!("{} click 3", move_to(far)));
    window.wait_until("the fog to lift", |_| brightness(&desktop.picture(), far) > 60);
}

#[test]
fn a_map_made_by_code_gets_a_wood_while_it_shows() {
    let assets = assets();
    let desktop = desktop(&assets);
    let mut window = desktop.launch_example("build_map", &[]);
    window.wait_until("the map", |_| greenery(&desktop) > 0.2);
    let bare = desktop.picture();
    window.take_focus().send("key space").wait_until("the trees", |_| {
        let picture = desktop.picture();
        let middle = (0..100 * 100).map(|index| (590 + index % 100, 290 + index / 100));
        middle.filter(|&(x, y)| picture.get_pixel(x, y).0[1].abs_diff(bare.get_pixel(x, y).0[1]) > 25).count()
            > 1500
    });
}

#[test]
fn the_server_marches_its_armies_and_names_a_missing_map() {
    let assets = assets();
    let run = |map: &str| {
        let mut server = example("dedicated_server", &[&map]);
        let output = server.env("BEVY_ASSET_ROOT", assets.path()).env_remove("DISPLAY").output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let first = run("two-rivers.rtsmap");
    assert!(first.0 == Some(0) && first.1.contains("of 40 soldiers"), "{first:?}");
    assert_eq!(run("two-rivers.rtsmap"), first);
    let (code, message) = run("gone.rtsmap");
    assert!(
        code == Some(1) && message.starts_with("error: ") && message.contains("gone.rtsmap"),
        "{message}"
    );
}
