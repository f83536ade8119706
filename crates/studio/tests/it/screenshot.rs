//! `--screenshot`, with no display.

use std::path::Path;
use std::process::{Command, Output};

use bevy::math::{Vec2, Vec3};
use bevy_highground::RtsCamera;
use highground::prelude::*;

use crate::STUDIO;

pub fn studio(folder: &Path, line: &str) -> Output {
    Command::new(STUDIO)
        .current_dir(folder)
        .args(line.split(' '))
        .env_remove("DISPLAY")
        .env("HIGHGROUND_CACHE", env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap()
}

#[test]
fn the_picture_shows_ground_cliffs_ramps_water_trees_and_shadows() {
    let script = r#"
        {"tool":"cliff.raise","at":[22,24],"brush":{"radius":10,"shape":"square"}}
        {"tool":"cliff.ramp","at":[28,35],"brush":{"radius":3,"shape":"square"}}
        {"tool":"cliff.raise","at":[46,42],"invert":true}
        {"tool":"water.paint","at":[46,42],"settings":{"depth":1.7}}
        {"tool":"paint.layer","at":[[46,26],[52,20]],"brush":{"strength":1,"hardness":1},"settings":{"layer":"sand"}}
        {"tool":"tree.place","at":[44,26],"settings":{"scatter":false,"prototypes":["oak"],"scale":[1.3,1.3]}}"#;
    let (folder, mut document) =
        (tempfile::tempdir().unwrap(), Document::new(Map::new(Layout::new(32, 32)).unwrap()));
    Script::parse(script).unwrap().run(&mut document).unwrap();
    document.map().save(folder.path().join("a.rtsmap")).unwrap();

    let mut camera = RtsCamera::default();
    (camera.focus, camera.distance) = (Vec3::new(34.0, 4.0, 32.0), 50.0);
    let [plain, overlaid] = ["none", "pathing"].map(|overlay| {
        let view = "--resolution 640x400 --look-at 34,32 --distance 50";
        let output =
            studio(folder.path(), &format!("a.rtsmap --screenshot {overlay}.png {view} --overlay {overlay}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let picture = image::open(folder.path().join(overlay).with_extension("png")).unwrap().into_rgb8();
        move |x: f32, y: f32, z: f32| {
            let pixel = camera.pixel(Vec3::new(x, y, z), Vec2::new(640.0, 400.0)).unwrap().as_uvec2();
            let colors = (0..25).map(|step| {
                picture.get_pixel(pixel.x + step % 5 - 2, pixel.y + step / 5 - 2).0.map(f32::from)
            });
            colors.map(Vec3::from).sum::<Vec3>() / 25.0
        }
    });
    let is_green = |color: Vec3| color.y > color.x * 1.1 && color.y > color.z * 1.5;
    let is_earthy = |color: Vec3| color.x > color.y && color.y > color.z;
    let (grass, sand, water) = (plain(30.0, 4.0, 43.0), plain(52.0, 4.0, 18.0), plain(46.0, 3.7, 42.0));
    assert!(is_green(grass) && is_earthy(sand) && water.z > water.x * 1.3, "{grass} {sand} {water}");
    let (wall, ramp) = (plain(18.0, 5.0, 35.0), plain(28.0, 5.0, 35.0));
    assert!(is_earthy(wall) && is_earthy(ramp), "{wall} {ramp}");
    let (crown, shadow) = (plain(44.0, 8.5, 26.0), plain(47.5, 4.0, 22.0));
    assert!(is_green(crown) && shadow.length() < sand.length() * 0.75, "{crown} {shadow}");
    let (blocked, open) = (overlaid(18.0, 5.0, 35.0), overlaid(30.0, 4.0, 43.0));
    assert!(blocked.x > blocked.y * 1.6 && open == grass, "{blocked} {open}");
}

#[test]
fn bad_input_gives_one_error_and_no_picture() {
    let folder = tempfile::tempdir().unwrap();
    Map::new(Layout::new(8, 8)).unwrap().save(folder.path().join("a.rtsmap")).unwrap();
    std::fs::write(folder.path().join("taken.png"), "precious").unwrap();
    let cases = [
        ("taken.png --screenshot b.png", "taken.png: not a Highground map: it does not start with RTSMAP"),
        ("a.rtsmap --screenshot taken.png", "taken.png: it exists already; replace it with --force"),
        (
            "a.rtsmap --screenshot b.png --look-at 17,1",
            "--look-at 17,1 is off the map, which runs from 0,0 to 16,16",
        ),
    ];
    for (line, error) in cases {
        let output = studio(folder.path(), line);
        assert_eq!(
            (output.status.code(), String::from_utf8(output.stderr).unwrap()),
            (Some(1), format!("error: {error}\n"))
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert_eq!(std::fs::read(folder.path().join("taken.png")).unwrap(), b"precious");
}
