use std::path::PathBuf;

use highground::exchange::Masks;
use highground::prelude::*;
use image::{DynamicImage, GrayImage, ImageFormat, Luma, Rgb, RgbImage};
use tempfile::TempDir;

use super::samples::encoded;
use super::{imported, says};

fn saved(folder: &TempDir, name: &str, picture: impl Into<DynamicImage>) -> PathBuf {
    picture.into().save(folder.path().join(name)).unwrap();
    folder.path().join(name)
}

fn mask(is_white: impl Fn(u32, u32) -> bool) -> GrayImage {
    GrayImage::from_fn(33, 33, |x, z| Luma([255 * u8::from(is_white(x, z))]))
}

/// On 64 × 64 m that rise by so many eighths of a metre for each cell eastward.
fn masked(rise: u32, choose: impl FnOnce(&mut Masks)) -> Result<highground::exchange::Imported, String> {
    let ground = GrayImage::from_fn(33, 33, |x, _| Luma([(64 + rise * x) as u8]));
    imported("a.png", encoded(&ground.into(), ImageFormat::Png), |options| choose(&mut options.masks))
}

#[test]
fn the_channels_of_a_splat_map_are_layers_and_a_mask_paints_over_them() {
    let folder = tempfile::tempdir().unwrap();
    let colors = RgbImage::from_fn(16, 16, |x, z| {
        Rgb([[255, 0, 0], [0, 255, 0], [0, 0, 255], [0; 3]][(x / 8 + z / 8 * 2) as usize])
    });
    let layers = |map: &Map| {
        [[9.0, 9.0], [55.0, 9.0], [9.0, 55.0], [55.0, 55.0]]
            .map(|at| map.surface().dominant_layer(at).unwrap())
    };
    let splat = saved(&folder, "splat.png", colors.clone());
    let plain = masked(0, |masks| masks.splats = vec![splat.clone()]).unwrap().map;
    assert_eq!(layers(&plain), [0, 1, 2, 0]);
    let opaque = saved(&folder, "opaque.tga", DynamicImage::from(colors).to_rgba8());
    assert_eq!(masked(0, |masks| masks.splats = vec![opaque]).unwrap().map, plain);

    let named = masked(0, |masks| {
        (masks.splats, masks.splat_layers) =
            (vec![splat.clone()], ["Sand", "mud", "field"].map(Into::into).into());
        masks.layers = vec![("rock".into(), saved(&folder, "rock.png", mask(|x, z| x > 16 && z < 16)))];
    });
    assert_eq!(layers(&named.unwrap().map), [3, 2, 10, 0]);
    let too_few =
        masked(0, |masks| (masks.splats, masks.splat_layers) = (vec![splat.clone()], vec!["sand".into()]));
    assert!(too_few.unwrap_err().starts_with("its green has no ground layer"));
    let misspelt = masked(0, |masks| masks.layers = vec![("rok".into(), splat.clone())]);
    assert!(misspelt.unwrap_err().contains(r#"the nearest is "rock""#));
}

#[test]
fn a_lake_is_level_a_river_runs_downhill_and_a_sea_floods_what_is_lower() {
    let folder = tempfile::tempdir().unwrap();
    let surface = |map: &Map, at: [f32; 2]| {
        map.surface().water(at).map(|wet| wet.depth + map.surface().height(at).unwrap())
    };
    let pond = saved(&folder, "pond.png", mask(|x, z| x.abs_diff(16).max(z.abs_diff(16)) < 8));
    let lake = masked(0, |masks| masks.water = Some(pond)).unwrap().map;
    assert!(lake.surface().water([32.0, 32.0]).unwrap().depth > 1.5 && surface(&lake, [4.0, 4.0]).is_none());
    assert!((surface(&lake, [32.0, 32.0]).unwrap() - surface(&lake, [20.0, 40.0]).unwrap()).abs() < 0.01);

    let stream = saved(&folder, "stream.png", mask(|_, z| z.abs_diff(16) < 3));
    let river = masked(2, |masks| masks.water = Some(stream)).unwrap().map;
    assert!(surface(&river, [60.0, 32.0]).unwrap() - surface(&river, [4.0, 32.0]).unwrap() > 6.0);
    assert!(
        (0..32).all(|x| river.surface().water([2.0 * x as f32, 32.0]).is_some_and(|wet| wet.depth < 2.0))
    );

    let sea = masked(2, |masks| masks.water_level = Some(12.0)).unwrap().map;
    assert_eq!([30.0, 34.0].map(|x| surface(&sea, [x, 9.0]).map(f32::round)), [Some(12.0), None]);
    assert!(says(&masked(2, |masks| masks.water_level = Some(1.0)).unwrap().warnings, "no water"));
}

#[test]
fn a_river_that_slants_across_a_steep_hill_stays_below_its_banks() {
    let folder = tempfile::tempdir().unwrap();
    let stream = saved(&folder, "stream.png", mask(|x, z| x.abs_diff(z) < 4));
    let map = masked(4, |masks| masks.water = Some(stream)).unwrap().map;
    assert!(map.surface().water([32.0, 32.0]).is_some());
    let findings = Checks::default().run(&Pathing::new(&map, ContentPack::builtin()));
    assert!(findings.iter().all(|finding| finding.code != "water-hanging"), "{findings:?}");
}

#[test]
fn woods_grow_where_their_mask_is_white_and_dry() {
    let folder = tempfile::tempdir().unwrap();
    let north = saved(&folder, "north.png", mask(|_, z| z < 16));
    let map = masked(2, |masks| (masks.woods, masks.water_level) = (Some(north), Some(12.0))).unwrap().map;
    assert!((140..200).contains(&map.objects().len()), "{}", map.objects().len());
    assert!(
        map.objects()
            .iter()
            .all(|(_, tree)| tree.position.x.to_f64() > 31.0 && tree.position.z.to_f64() < 32.0)
    );

    let white = saved(&folder, "white.png", mask(|_, _| true));
    let vast = imported("a.png", std::fs::read(&white).unwrap(), |options| {
        (options.heightmap.size, options.heightmap.layout.cell_size) = (Some([64, 64]), 64.0.into());
        options.masks.woods = Some(white.clone());
    });
    assert!(vast.unwrap_err().contains("past the limit of 2000000 objects"));
}
