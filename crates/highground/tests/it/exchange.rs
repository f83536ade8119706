use std::path::Path;

use highground::exchange::{HeightmapOptions, export_arrays, export_heightmap, import_heightmap};
use highground::map::Lattice;
use highground::prelude::*;
use image::{DynamicImage, GrayImage, ImageFormat, Luma, Rgb, RgbImage};
use serde_json::Value;

use crate::random::for_seeds;
use crate::text_maps::scripted;

fn import(picture: &DynamicImage, options: &HeightmapOptions) -> Result<(Map, Vec<String>), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hills.JPG");
    picture.save_with_format(&path, ImageFormat::Png).unwrap();
    import_heightmap(path, options)
        .map(|imported| (imported.map, imported.warnings))
        .map_err(|error| error.cause)
}

fn slope(width: u32, height: u32) -> DynamicImage {
    GrayImage::from_fn(width, height, |x, z| Luma([(x * 4 + z) as u8])).into()
}

#[test]
fn a_pixel_is_a_vertex_in_any_depth_and_colour_type() {
    let (grey, mut options) = (slope(9, 5), HeightmapOptions::default());
    options.height_range = [-10.0, 245.0];
    let (map, _) = import(&grey, &options).unwrap();
    assert_eq!((map.layout().width, map.layout().height, map.info().name.as_str()), (8, 4, "hills"));
    assert_eq!(
        [[0.0, 0.0], [16.0, 0.0], [0.0, 8.0]].map(|at| map.surface().height(at).unwrap()),
        [-10.0, 22.0, -6.0]
    );
    let others: [DynamicImage; 4] = [
        grey.to_luma16().into(),
        grey.to_rgb8().into(),
        grey.to_rgba16().into(),
        grey.to_luma_alpha8().into(),
    ];
    for other in others {
        assert_eq!(import(&other, &options), Ok((map.clone(), Vec::new())));
    }
}

#[test]
fn resampling_keeps_corners_and_slopes() {
    for size in [[4, 3], [50, 77]] {
        let mut options = HeightmapOptions::default();
        (options.height_range, options.size) = ([0.0, 255.0], Some(size));
        let (map, _) = import(&slope(41, 31), &options).unwrap();
        for at in map.layout().sites(Lattice::Vertices).sites::<Vertex>() {
            let expected = 160.0 * at.x as f32 / size[0] as f32 + 30.0 * at.z as f32 / size[1] as f32;
            assert!(
                (map.surface().height([at.x as f32 * 2.0, at.z as f32 * 2.0]).unwrap() - expected).abs()
                    < 0.01
            );
        }
    }
}

#[test]
fn a_photo_gets_a_warning_and_a_picture_past_the_limit_a_refusal() {
    let options = HeightmapOptions::default();
    assert!(
        import(&RgbImage::from_pixel(4, 4, Rgb([200, 40, 40])).into(), &options).unwrap().1[0]
            .contains("in colour")
    );
    let expected = "4098 × 3 pixels is outside the limit of 3 to 4097 a side; resample it with --size WxH";
    assert_eq!(import(&GrayImage::new(4098, 3).into(), &options), Err(expected.into()));
}

#[test]
fn an_exported_heightmap_imports_as_the_same_ground() {
    for_seeds(10, |dice| {
        let (map, folder, mut options) =
            (dice.ground(), tempfile::tempdir().unwrap(), HeightmapOptions::default());
        options.height_range = export_heightmap(&map, folder.path().join("a.png"), None).unwrap();
        options.layout = *map.layout();
        let again = import_heightmap(folder.path().join("a.png"), &options).unwrap().map;
        for vertex in map.layout().sites(Lattice::Vertices).sites::<Vertex>() {
            let at = map.layout().position(Lattice::Vertices, vertex).into();
            assert_eq!(map.surface().footing(at), again.surface().footing(at));
        }
    });
}

/// The header and the data of an array.
fn array(folder: &Path, name: &str) -> (String, Vec<u8>) {
    let bytes = std::fs::read(folder.join(name).with_extension("npy")).unwrap();
    let start = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
    assert!(bytes.starts_with(b"\x93NUMPY\x01\x00") && start % 64 == 0 && bytes[start - 1] == b'\n');
    (String::from_utf8(bytes[10..start].to_vec()).unwrap(), bytes[start..].to_vec())
}

#[test]
fn arrays_are_indexed_by_row_then_column() {
    let map = scripted(
        r#"{"tool":"cliff.raise","at":[20,6],"brush":{"radius":1}}
           {"tool":"water.paint","at":[50,50]}
           {"tool":"marker.start","at":[40,8],"settings":{"yaw":90}}"#,
    );
    let folder = tempfile::tempdir().unwrap();
    export_arrays(&map, &ContentPack::builtin(), folder.path()).unwrap();
    let shapes = [
        ("level ramp cliff_type", "'|u1', 'fortran_order': False, 'shape': (33, 33)", 33 * 33),
        ("height water", "'<f4', 'fortran_order': False, 'shape': (33, 33)", 33 * 33 * 4),
        ("hole", "(32, 32)", 32 * 32),
        ("splat", "(128, 128, 16)", 128 * 128 * 16),
        ("detail", "(64, 64, 0)", 0),
        ("pathing overrides", "(64, 64)", 64 * 64),
    ];
    for (names, shape, length) in shapes {
        for (header, data) in names.split(' ').map(|name| array(folder.path(), name)) {
            assert!(header.contains(shape) && data.len() == length, "{names}: {header}");
        }
    }
    let float = |name, index: usize| f32::from_le_bytes(array(folder.path(), name).1.as_chunks().0[index]);
    assert_eq!((array(folder.path(), "level").1[3 * 33 + 10], float("height", 3 * 33 + 10)), (3, 6.0));
    assert!(float("water", 0).is_nan() && (float("water", 25 * 33 + 25) - 5.2).abs() < 1e-3);
    assert_eq!(
        [0, 6 * 64 + 20, 50 * 64 + 50].map(|index| array(folder.path(), "pathing").1[index]),
        [7, 4 | 8, 4 | 64]
    );
    let description: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("map.json")).unwrap()).unwrap();
    assert_eq!(
        ["x", "z", "yaw", "player"].map(|key| description["starts"][0][key].as_f64().unwrap()),
        [40.0, 8.0, 90.0, 0.0]
    );
    assert!(
        ["trees", "decor", "markers", "regions", "roads"].iter().all(|list| description[list].is_array())
    );
}

#[test]
#[ignore = "needs the public files named by HIGHGROUND_TEST_DATA"]
fn public_png_heightmaps_import_with_their_expected_values() {
    let folder = Path::new(&std::env::var_os("HIGHGROUND_TEST_DATA").unwrap()).join("heightmaps");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> =
        table.lines().filter(|row| row.contains("png-grey")).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let map = import_heightmap(folder.join(row[0]), &HeightmapOptions::default()).unwrap().map;
        assert_eq!([map.layout().width + 1, map.layout().height + 1].map(|side| side.to_string()), row[1..3]);
        for probe in row[9].split(' ') {
            let numbers: Vec<f32> = probe.split([',', '=']).map(|number| number.parse().unwrap()).collect();
            let height = map.surface().height([numbers[0] * 2.0, numbers[1] * 2.0]).unwrap();
            assert!((height - numbers[2] * 32.0).abs() < 1e-3, "{} {probe}: {height}", row[0]);
        }
    }
}
