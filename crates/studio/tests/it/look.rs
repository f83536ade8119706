//! Real pixels of seasons, styles, presets and a user's pack.

use std::path::{Path, PathBuf};

use bevy::math::{Vec2, Vec3};
use bevy_highground::RtsCamera;
use highground::prelude::*;
use highground_content::{AddOptions, add_to_pack, new_pack};
use image::RgbImage;

use crate::screenshot::studio;

const LAKE: &str = r#"
    {"tool":"cliff.raise","at":[44,34],"brush":{"radius":8},"invert":true}
    {"tool":"water.paint","at":[44,34],"brush":{"radius":8},"settings":{"depth":1.7}}"#;

struct Picture {
    pixels: RgbImage,
    warnings: String,
}

impl Picture {
    fn of(script: &str, pack: ContentPack, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags =
            pack.folder.as_ref().map_or(flags.into(), |pack| format!("{flags} --pack {}", pack.display()));
        let mut document = Document::with_pack(Map::new(Layout::new(32, 32)).unwrap(), pack);
        Script::parse(script).unwrap().run(&mut document).unwrap();
        document.map().save(folder.path().join("a.rtsmap")).unwrap();
        let output = studio(
            folder.path(),
            &format!("a.rtsmap --screenshot a.png --resolution 480x300 --look-at 32,32 {flags}"),
        );
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{warnings}");
        Self { pixels: image::open(folder.path().join("a.png")).unwrap().into_rgb8(), warnings }
    }

    /// The mean colour around a point.
    fn at(&self, point: [f32; 3]) -> Vec3 {
        let mut camera = RtsCamera::default();
        camera.focus = Vec3::new(32.0, 4.0, 32.0);
        let pixel = camera.pixel(point.into(), Vec2::new(480.0, 300.0)).unwrap().as_uvec2();
        let colors =
            (0..25).map(|step| self.pixels.get_pixel(pixel.x + step % 5 - 2, pixel.y + step / 5 - 2).0);
        colors.map(|color| Vec3::from(color.map(f32::from))).sum::<Vec3>() / 25.0
    }
}

fn is_green(color: Vec3) -> bool {
    color.y > color.x * 1.05 && color.y > color.z * 1.4
}

fn is_magenta(color: Vec3) -> bool {
    color.x.min(color.z) > color.y * 1.5
}

#[test]
fn in_every_style_and_preset_water_is_where_the_lake_is_and_winter_is_white() {
    for (tileset, quality) in [("summer", "low"), ("summer-tiles", "medium"), ("summer-facets", "high")] {
        let script = format!(r#"{{"tool":"map.tileset","settings":{{"tileset":"{tileset}"}}}}{LAKE}"#);
        let [summer, winter] = ["summer", "winter"].map(|season| {
            Picture::of(&script, ContentPack::builtin(), &format!("--quality {quality} --season {season}"))
        });
        for lake in [&summer, &winter].map(|picture| picture.at([44.0, 3.7, 34.0])) {
            assert!(lake.z > lake.x * 1.4, "{tileset}: {lake}");
        }
        let [grass, snow] = [summer, winter].map(|picture| picture.at([22.0, 4.0, 34.0]));
        assert!(is_green(grass) && snow.min_element() > 170.0, "{tileset}: {grass} {snow}");
    }
}

#[test]
fn from_afar_the_ground_shows_through_a_bare_crown() {
    let script = r#"
        {"tool":"map.tileset","settings":{"tileset":"winter"}}
        {"tool":"tree.place","at":[32,32],"brush":{"radius":20},"settings":{"prototypes":["oak"],"spacing":9}}"#;
    for quality in ["low", "high"] {
        let flags = format!("--quality {quality} --distance 250");
        let pixels = Picture::of(script, ContentPack::builtin(), &flags).pixels;
        // Snow is bluish, in sun and in shade.
        let is_tree = |(x, y)| pixels.get_pixel(x, y)[1] > pixels.get_pixel(x, y)[2];
        let trees = Vec::from_iter(
            (110..175).flat_map(|y| (200..280).map(move |x| (x, y))).filter(|&at| is_tree(at)),
        );
        let is_solid = |(x, y): (u32, u32)| (0..9).all(|step| is_tree((x + step % 3 - 1, y + step / 3 - 1)));
        let (all, solid) = (trees.len(), trees.into_iter().filter(|&at| is_solid(at)).count());
        assert!(all > 30 && solid * 6 < all, "{quality}: {solid} of {all}");
    }
}

#[test]
fn a_missing_texture_and_a_broken_model_are_placeholders_and_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let manifest =
        "id = 'mine'\n[tileset.summer.layer.bog]\ntexture = 'gone.png'\n[decor.shed]\nmodel = 'shed.glb'";
    std::fs::write(folder.path().join("pack.toml"), manifest).unwrap();
    std::fs::write(folder.path().join("shed.glb"), "not a model").unwrap();
    let script = r#"
        {"tool":"paint.tile","at":[22,32],"settings":{"layer":"bog"}}
        {"tool":"decor.place","at":[42,32],"settings":{"prototypes":["shed"],"scale":[3,3]}}"#;
    let picture = Picture::of(script, ContentPack::load(folder.path()).unwrap(), "--quality low");
    let [ground, model] = [[22.0, 4.0, 32.0], [42.0, 7.0, 32.0]].map(|point| picture.at(point));
    assert!(is_magenta(ground) && is_magenta(model), "{ground} {model}");
    let lines: Vec<_> = picture.warnings.lines().collect();
    assert!(
        matches!(lines[..], [model, texture] if model.contains("shed.glb") && texture.contains("gone.png")
        || model.contains("gone.png") && texture.contains("shed.glb")),
        "{lines:?}"
    );
}

#[test]
#[ignore = "needs HIGHGROUND_TEST_DATA"]
fn downloaded_textures_and_models_show_in_the_picture() {
    let content = Path::new(&std::env::var_os("HIGHGROUND_TEST_DATA").unwrap()).join("content");
    let downloads: [PathBuf; 3] =
        ["brown_mud_leaves_01_1k", "kaykit", "kenney"].map(|name| content.join(name));
    let folder = tempfile::tempdir().unwrap();
    new_pack(folder.path()).unwrap();
    add_to_pack(folder.path(), &downloads, &AddOptions::default()).unwrap();
    let pack = ContentPack::load(folder.path()).unwrap();
    let house = pack.prototypes.keys().find(|id| id.contains("home")).unwrap();
    let (tileset, layer) = (&pack.tilesets[0].id, pack.tilesets[0].layers.len() - 1);
    let script = format!(
        r#"{{"tool":"map.tileset","settings":{{"tileset":"{tileset}"}}}}
           {{"tool":"paint.tile","at":[22,32],"settings":{{"layer":{layer}}}}}
           {{"tool":"decor.place","at":[42,32],"settings":{{"prototypes":["{house}"],"scale":[2,2]}}}}"#
    );
    let picture = Picture::of(&script, pack, "--quality low");
    let mud = picture.at([22.0, 4.0, 32.0]);
    assert!(mud.x > mud.y && mud.y > mud.z, "{mud}");
    let is_roof = |[red, green, blue]: [u8; 3]| red > 120 && green.max(blue) < red / 2;
    assert!(picture.pixels.pixels().filter(|pixel| is_roof(pixel.0)).count() > 100);
    assert_eq!(picture.warnings, "");
}

#[test]
fn the_benchmark_prints_a_row_for_each_leg_of_its_path() {
    let folder = tempfile::tempdir().unwrap();
    Map::new(Layout::new(64, 64)).unwrap().save(folder.path().join("a.rtsmap")).unwrap();
    let output = studio(folder.path(), "a.rtsmap --benchmark --frames 2 --resolution 160x100 --quality low");
    let report = String::from_utf8(output.stdout).unwrap();
    // Four chunks, and the final copy.
    let whole_map = report.lines().last().unwrap();
    assert!(
        whole_map.starts_with("whole map") && whole_map.ends_with(" 5") && report.contains("playing camera"),
        "{report}"
    );
}
