//! Heightmaps and splat maps out, and back in.

use std::path::Path;

use highground::exchange::{Engine, Export, ExportOptions, ImportOptions, import};
use highground::map::Lattice;
use highground::prelude::*;
use serde_json::{Value, json};

use super::{heights, says, worst_difference};
use crate::random::for_seeds;
use crate::text_maps::scripted;

fn sidecar(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path.with_added_extension("json")).unwrap()).unwrap()
}

fn again(path: &Path, options: &ImportOptions) -> Map {
    import(path, &ContentPack::builtin(), options).unwrap().map
}

fn for_engine(engine: Engine) -> ExportOptions {
    let mut options = ExportOptions::default();
    options.engine = Some(engine);
    options
}

/// 64 × 64 m, with a plateau in the north-east.
fn plateau() -> Map {
    scripted(r#"{"tool":"cliff.raise","at":[60,4],"brush":{"radius":14}}"#)
}

#[test]
fn an_exported_heightmap_comes_back_within_one_step_in_every_format() {
    for_seeds(6, |dice| {
        let (map, folder) = (dice.ground(), tempfile::tempdir().unwrap());
        for name in ["a.png", "a.TIF", "a.exr", "a.r16", "a.raw", "a.r32"] {
            let (path, mut options) = (folder.path().join(name), ExportOptions::default());
            options.height_range = dice.chance(0.3).then_some([-700.0, 1300.0]);
            let export = Export::heightmap(&map, &path, &options).unwrap();
            export.write().unwrap();
            let range @ [low, high] = export.height_range().unwrap();
            // By the file beside it, and by the flag.
            let mut by_flag = ImportOptions::default();
            by_flag.heightmap.height_range = Some(range);
            for options in [ImportOptions::default(), by_flag] {
                let error = worst_difference(&heights(&again(&path, &options)), &heights(&map));
                assert!(error <= (high - low) / 65_535.0, "{name}: {error}");
            }
        }
    });
}

#[test]
fn low_ground_in_floats_is_not_taken_as_normalised_and_a_foreign_json_is_passed_over() {
    let (mut layout, folder) = (Layout::new(4, 4), tempfile::tempdir().unwrap());
    layout.level_height = 0.25.into();
    let (map, path) = (Map::new(layout).unwrap(), folder.path().join("a.exr"));
    Export::heightmap(&map, &path, &ExportOptions::default()).unwrap().write().unwrap();
    assert_eq!(heights(&again(&path, &ImportOptions::default())), [0.5; 25]);
    std::fs::write(folder.path().join("a.exr.json"), "[1, 2").unwrap();
    assert_eq!(heights(&again(&path, &ImportOptions::default())), [16.0; 25]);
    std::fs::write(folder.path().join("a.exr.json"), r#"{"format": "highground-heightmap"}"#).unwrap();
    let error = import(&path, &ContentPack::builtin(), &ImportOptions::default()).unwrap_err();
    assert!(error.cause.contains("a.exr.json beside it: missing field `samples` at line 1"), "{error}");
}

#[test]
fn unity_gets_a_square_with_the_south_row_first() {
    let (map, folder) = (plateau(), tempfile::tempdir().unwrap());
    let path = folder.path().join("a.raw");
    Export::heightmap(&map, &path, &for_engine(Engine::Unity)).unwrap().write().unwrap();
    let bytes = std::fs::read(&path).unwrap();
    assert_eq!((bytes.len(), bytes[2 * 32], bytes[bytes.len() - 1]), (33 * 33 * 2, 0, 255));
    assert_eq!(
        sidecar(&path)["unity"],
        json!({"resolution": 33, "size": [64.0, 2.0, 64.0], "position_y": 4.0})
    );
    assert_eq!(heights(&again(&path, &ImportOptions::default())), heights(&map));

    Export::heightmap(&Map::new(Layout::new(130, 20)).unwrap(), &path, &for_engine(Engine::Unity))
        .unwrap()
        .write()
        .unwrap();
    assert_eq!(sidecar(&path)["samples"], json!([257, 257]));
}

#[test]
fn unreal_gets_a_size_of_its_own_and_a_scale_that_gives_our_heights() {
    let (map, folder) = (plateau(), tempfile::tempdir().unwrap());
    let path = folder.path().join("a.png");
    Export::heightmap(&map, &path, &for_engine(Engine::Unreal)).unwrap().write().unwrap();
    let (picture, settings) = (image::open(&path).unwrap().into_luma16(), &sidecar(&path)["unreal"]);
    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!(picture.dimensions(), (127, 127));
    assert!((number(&settings["scale"][0]) * 126.0 - 6400.0).abs() < 0.1);
    let centimetres = |x, y| {
        (f64::from(picture[(x, y)][0]) - 32_768.0) / 128.0 * number(&settings["scale"][2])
            + number(&settings["location_z"])
    };
    assert!((centimetres(120, 5) - 600.0).abs() < 0.1 && (centimetres(5, 120) - 400.0).abs() < 0.1);
    assert!(picture.iter().all(|&sample| sample == 0 || sample == u16::MAX), "a wall has become a slope");
}

#[test]
fn splat_maps_hold_the_weights_exactly_and_come_back() {
    let map = scripted(
        r#"{"tool":"paint.layer","at":[20,10],"settings":{"layer":"sand"}}
           {"tool":"paint.layer","at":[24,40],"settings":{"layer":"gravel"}}"#,
    );
    let (folder, pack) = (tempfile::tempdir().unwrap(), ContentPack::builtin());
    let export = Export::splat(&map, &pack, folder.path().join("s.png"), &ExportOptions::default()).unwrap();
    export.write().unwrap();
    assert!(says(export.notes(), "of s-3.png are mud, gravel, field, blight"));
    let (mut options, blank) = (ImportOptions::default(), folder.path().join("blank.rtsmap"));
    Map::new(*map.layout()).unwrap().save(&blank).unwrap();
    options.masks.splats = export.paths().take(3).map(Into::into).collect();
    let back = again(&blank, &options);
    for texel in map.layout().sites(Lattice::Texels(4)).sites() {
        assert_eq!(back.surface().weights(texel), map.surface().weights(texel));
    }

    let export = Export::splat(&map, &pack, folder.path().join("each"), &for_engine(Engine::Unreal)).unwrap();
    export.write().unwrap();
    let pictures = ["00-grass", "03-sand", "09-gravel"]
        .map(|name| image::open(folder.path().join(format!("each/{name}.png"))).unwrap().into_luma8());
    assert_eq!((export.paths().count(), pictures[1].dimensions()), (4, (127, 127)));
    assert!(pictures[1][(40, 20)][0] > 100 && pictures[1][(40, 106)][0] == 0);
    assert!(
        (0..127 * 127)
            .all(|at| pictures.iter().map(|picture| u32::from(picture.as_raw()[at])).sum::<u32>() == 255)
    );
}

#[test]
fn no_file_is_replaced_if_another_of_the_export_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.png"), "old").unwrap();
    std::fs::create_dir(folder.path().join("a.png.json")).unwrap();
    let export =
        Export::heightmap(&plateau(), folder.path().join("a.png"), &ExportOptions::default()).unwrap();
    assert!(export.write().unwrap_err().path.ends_with("a.png.json"));
    assert_eq!(std::fs::read(folder.path().join("a.png")).unwrap(), b"old");
}
