use highground::exchange::Encoding;
use highground::map::Lattice;
use highground::prelude::*;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};

use super::samples::{coded_colors, encoded, exr, grey, hills, indexed_tiff};
use super::{height, heights, imported, plainly, says, worst_difference};

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    encoded(&picture.into(), ImageFormat::Png)
}

fn slope(width: u32, height: u32) -> Vec<u8> {
    png(GrayImage::from_fn(width, height, |x, z| Luma([(x * 4 + z) as u8])))
}

/// The `image` crate writes no palettes, so a grey PNG is given one that runs backwards.
fn indexed_png(picture: &DynamicImage) -> Vec<u8> {
    let chunk = |bytes: &[u8]| {
        [&(bytes.len() as u32 - 4).to_be_bytes(), bytes, &crc32fast::hash(bytes).to_be_bytes()].concat()
    };
    let mut indices = picture.clone();
    indices.invert();
    let mut file = png(indices);
    file[25] = 3;
    let palette: Vec<u8> =
        b"PLTE".iter().copied().chain((0..=255).rev().flat_map(|grey| [grey; 3])).collect();
    [&file[..8], &chunk(&file[12..29]), &chunk(&palette), &file[33..]].concat()
}

#[test]
fn a_pixel_is_a_vertex_and_the_top_row_is_north() {
    let map =
        imported("hills.png", slope(9, 5), |options| options.heightmap.height_range = Some([-10.0, 245.0]));
    let map = map.unwrap().map;
    assert_eq!((map.layout().cells().max, map.info().name.as_str()), ([8, 4], "hills"));
    assert_eq!([[0, 0], [8, 0], [0, 4]].map(|at| height(&map, at)), [-10.0, 22.0, -6.0]);
    let flipped = imported("hills.png", slope(9, 5), |options| options.heightmap.flips = true).unwrap().map;
    assert!(height(&flipped, [0, 4]) == 0.0 && height(&flipped, [8, 0]) > height(&flipped, [8, 4]));
}

#[test]
fn a_picture_gives_the_same_map_in_any_format_and_colour_type_and_under_any_name() {
    let picture = grey([19, 11]);
    let expected = plainly("a.png", png(picture.clone())).unwrap().map;
    let mut see_through = picture.to_rgba8();
    see_through.pixels_mut().step_by(3).for_each(|pixel| pixel[3] = 40);
    let bytes: [DynamicImage; 4] =
        [picture.clone(), picture.to_rgb8().into(), see_through.into(), picture.to_luma_alpha8().into()];
    let words: [DynamicImage; 3] =
        [picture.to_luma16().into(), picture.to_rgb16().into(), picture.to_rgba16().into()];

    let mut files = vec![indexed_png(&picture), indexed_tiff(&picture.to_luma8())];
    for format in [ImageFormat::Png, ImageFormat::Tga, ImageFormat::Bmp, ImageFormat::WebP] {
        files.extend(bytes.iter().map(|picture| encoded(picture, format)));
    }
    files.extend(bytes[..3].iter().chain(&words).map(|picture| encoded(picture, ImageFormat::Tiff)));
    files.extend(words.map(png));
    for (number, file) in files.iter().enumerate() {
        for name in ["a.PNG", "a.jpg", "a.Tiff", "a.asc", "a"] {
            let other =
                plainly(name, file).unwrap_or_else(|error| panic!("file {number} as {name}: {error}"));
            assert!(other.map == expected && other.warnings.is_empty(), "file {number} as {name}");
        }
    }
    for name in ["a.r16", "a.w3x", "a.map"] {
        assert_eq!(plainly(name, png(picture.clone())).unwrap().map, expected, "{name}");
    }
    let jpeg = encoded(&picture, ImageFormat::Jpeg);
    assert!(worst_difference(&heights(&plainly("a.png", &jpeg).unwrap().map), &heights(&expected)) < 0.6);
    assert!(plainly("a.jpg", &jpeg[..jpeg.len() - 9]).unwrap_err().contains("cut short"));
}

#[test]
fn sixteen_bits_are_not_stepped_and_a_normalised_exr_is_not_flat() {
    let gentle = ImageBuffer::from_fn(64, 3, |x, _| Luma([30_000 + 8 * x as u16]));
    let rising = heights(&plainly("a.png", png(gentle)).unwrap().map);
    assert!(rising[..64].windows(2).all(|pair| (0.002..0.006).contains(&(pair[1] - pair[0]))));

    let expected: Vec<f64> = hills([9, 7]).into_iter().map(|share| f64::from(share) * 32.0).collect();
    for channel in ["R", "Y", "Z", "height", "Layer.Depth.Z"] {
        let normalised = plainly("a.exr", exr([9, 7], channel, &hills([9, 7]))).unwrap();
        assert!(worst_difference(&heights(&normalised.map), &expected) < 0.001, "{channel}");
        assert!(says(&normalised.notes, "normalised") && normalised.warnings.is_empty());
    }
    let metres: Vec<f32> = expected.iter().map(|&metres| metres as f32).collect();
    assert!(
        worst_difference(&heights(&plainly("a.exr", exr([9, 7], "R", &metres)).unwrap().map), &expected)
            < 0.001
    );
}

#[test]
fn terrain_rgb_is_told_from_a_photo() {
    let metres: Vec<f64> =
        hills([32, 32]).into_iter().map(|share| (f64::from(share) * 300.0).round() + 0.5).collect();
    let mapbox = coded_colors([32, 32], metres.iter().map(|metres| (metres * 10.0) as u32 + 100_000));
    let fine: Vec<f64> =
        hills([32, 32]).into_iter().map(|share| (f64::from(share) * 76_800.0).round() / 256.0).collect();
    let terrarium = coded_colors([32, 32], fine.iter().map(|metres| ((metres + 32_600.0) * 256.0) as u32));
    let lowered: Vec<f64> = fine.iter().map(|metres| metres - 168.0).collect();
    for (file, expected, name) in [(&mapbox, &metres, "terrain-RGB"), (&terrarium, &lowered, "Terrarium")] {
        let tile = plainly("tile.png", file).unwrap();
        assert!(worst_difference(&heights(&tile.map), expected) < 0.001, "{name}");
        assert!(says(&tile.notes, name) && tile.warnings.is_empty());
    }
    let as_grey =
        imported("tile.png", &mapbox, |options| options.heightmap.encoding = Some(Encoding::Brightness));
    assert!(heights(&as_grey.unwrap().map).iter().all(|&height| height <= 32.0));

    let sunset = RgbImage::from_fn(32, 32, |x, z| Rgb([100 + x as u8, 90 + z as u8, 40 + (x * z % 7) as u8]));
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Tiff] {
        let photo = plainly("photo.png", encoded(&sunset.clone().into(), format)).unwrap();
        assert!(
            says(&photo.warnings, "in colour") && heights(&photo.map).iter().all(|&height| height <= 32.0)
        );
    }
    let floats = encoded(&DynamicImage::from(sunset).to_rgb32f().into(), ImageFormat::OpenExr);
    assert!(says(&plainly("photo.exr", floats).unwrap().warnings, "in colour"));
}

#[test]
fn resampling_keeps_corners_and_slopes() {
    for size in [[4, 3], [50, 77], [7, 90]] {
        let resampled = imported("a.png", slope(41, 31), |options| {
            (options.heightmap.height_range, options.heightmap.size) = (Some([0.0, 255.0]), Some(size));
        });
        let map = resampled.unwrap().map;
        for at @ [x, z] in map.layout().sites(Lattice::Vertices).sites::<[i32; 2]>() {
            let expected =
                160.0 * f64::from(x) / f64::from(size[0]) + 30.0 * f64::from(z) / f64::from(size[1]);
            assert!((height(&map, at) - expected).abs() < 0.01);
        }
    }
}

fn sharpest_bend(row: &[f64]) -> f64 {
    row.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f64::max)
}

#[test]
fn enlarging_leaves_no_creases_and_does_not_overshoot_a_cliff() {
    let enlarged = |row: [u8; 5]| {
        let file = png(GrayImage::from_fn(5, 2, |x, _| Luma([row[x as usize]])));
        heights(&imported("a.png", file, |options| options.heightmap.size = Some([64, 2])).unwrap().map)[..65]
            .to_vec()
    };
    // Straight lines between the samples would bend by 1 m at the top.
    assert!(sharpest_bend(&enlarged([0, 191, 255, 191, 0])) < 0.3);
    assert!(enlarged([0, 0, 255, 255, 255]).windows(2).all(|pair| pair[0] <= pair[1] && pair[1] <= 32.0));
}

#[test]
fn the_steps_of_eight_bits_come_out_and_a_cliff_stays() {
    let truth = |x: u32| 40.0 + f64::from(x) / 12.0 + if x >= 150 { 100.0 } else { 0.0 };
    let file = png(GrayImage::from_fn(200, 9, |x, _| Luma([truth(x).round() as u8])));
    let read = |smooths| {
        let choose = |options: &mut highground::exchange::ImportOptions| {
            (options.heightmap.height_range, options.heightmap.smooths_steps) = (Some([0.0, 255.0]), smooths);
        };
        imported("a.png", &file, choose).unwrap()
    };
    let (stepped, smooth) = (heights(&read(false).map), heights(&read(true).map));
    assert!(says(&read(false).notes, "--smooth-steps") && worst_difference(&stepped, &smooth) <= 0.501);
    assert!(sharpest_bend(&stepped[810..920]) == 1.0 && sharpest_bend(&smooth[810..920]) < 0.02);
    assert!((10..100).all(|x| (smooth[800 + x] - truth(x as u32)).abs() < 0.15));
    assert!(smooth[950] - smooth[949] > 98.0);
}

#[test]
fn cliffs_fit_the_levels_and_can_all_be_climbed() {
    let cone = GrayImage::from_fn(129, 129, |x, z| {
        Luma([(255.0 - 4.0 * (x as f32 - 64.0).hypot(z as f32 - 64.0)) as u8])
    });
    let terraced = imported("a.png", png(cone), |options| {
        (options.makes_cliffs, options.heightmap.height_range) = (true, Some([0.0, 900.0]));
    });
    let terraced = terraced.unwrap();
    assert!(says(&terraced.notes, "one cliff level") && terraced.warnings.is_empty());
    assert!(terraced.map.surface().level([128.0, 128.0]) >= Some(Level(13)));
    assert!(Pathing::new(&terraced.map, ContentPack::builtin()).are_connected([3.0, 3.0], [128.0, 128.0]));
}

#[test]
fn a_picture_past_the_limit_is_refused_or_shrunk() {
    let wide = png(GrayImage::new(4098, 3));
    let expected = "4098 × 3 pixels is outside the limit of 3 to 4097 a side; resample it with --size WxH";
    assert_eq!(plainly("a.png", &wide).unwrap_err(), expected);
    let shrunk = imported("a.png", &wide, |options| options.heightmap.shrinks_to_fit = true).unwrap();
    assert_eq!(shrunk.map.layout().cells().max, [4096, 2]);
}
