use std::sync::Arc;

use highground_content::{Library, Material};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb32FImage, RgbImage};

use crate::{Pack, encoded, png};

const SIDE: usize = Material::SIDE as usize;

fn pack_with(keys: &str) -> Pack {
    Pack::new(&format!("[tileset.a.layer.b]\ntexture = 'color.png'\n{keys}"))
}

fn material(pack: &Pack, library: &Library) -> Material {
    library.material(&pack.load().tilesets[0].layers[0].look, [0; 3])
}

#[test]
fn any_format_size_and_depth_gives_the_same_colour() {
    use ImageFormat::{Bmp, Jpeg, OpenExr, Png, Tga, Tiff, WebP};
    let plain = |width, height| DynamicImage::from(RgbImage::from_pixel(width, height, [188, 99, 0].into()));
    let mut files = [Png, Jpeg, Tga, Tiff, Bmp, WebP].map(|format| encoded(plain(37, 700), format)).to_vec();
    files.push(encoded(plain(1, 1).into_rgba16(), Png));
    files.push(encoded(Rgb32FImage::from_pixel(9, 9, [0.503, 0.125, 0.0].into()), OpenExr));
    let pack = pack_with("");
    for (number, file) in files.iter().enumerate() {
        pack.write("Color.PNG", file);
        let made = material(&pack, &pack.library());
        assert_eq!((made.color.side, made.color.pixels.len()), (Material::SIDE, (4 * SIDE * SIDE - 1) / 3));
        let is_near = |pixel: &[u8; 4]| {
            pixel.iter().zip([188, 99, 0, 128]).all(|(part, wanted)| part.abs_diff(wanted) <= 3)
        };
        assert!(made.color.pixels.iter().all(is_near), "file {number}: {:?}", made.color.pixels[0]);
    }
}

#[test]
fn normals_point_downhill_however_they_are_given() {
    // The ground rises to the right and down the picture, so normals lean left and up it.
    let faint_ramp = ImageBuffer::from_fn(64, 64, |x, y| Luma([30_000 + 8 * (x + y) as u16]));
    for (keys, green) in [("", 0), ("normal = 'n.png'", 170), ("normal-dx = 'n.png'", 85)] {
        let pack = pack_with(&format!("height = 'h.png'\n{keys}"));
        pack.write("color.png", png(4, |_, _| [90; 4]));
        pack.write("h.png", encoded(faint_ramp.clone(), ImageFormat::Png));
        pack.write("n.png", png(4, |_, _| [85, green, 240, 255]));
        let made = material(&pack, &pack.library());
        let [red, green, blue, _] = made.normal.pixels[SIDE * SIDE / 2 + SIDE / 2];
        assert!(red < 128 && green < 128 && blue > 200, "{keys}: {red} {green} {blue}");
        let [low, high] = [40, SIDE - 40].map(|at| made.color.pixels[at * SIDE + at][3]);
        assert!(low < 40 && high > 215, "heights run from {low} to {high}");
    }
}

#[test]
fn without_a_height_map_what_is_bright_stands_out() {
    let pack = pack_with("");
    pack.write("color.png", png(8, |x, _| [if x < 4 { 40 } else { 200 }; 4]));
    let made = material(&pack, &pack.library());
    assert!(made.color.pixels[SIDE / 4][3] < 40 && made.color.pixels[3 * SIDE / 4][3] > 215);
    assert!(made.normal.pixels[SIDE / 2][0] < 127);
}

#[test]
fn each_bad_picture_is_told_once_and_drawn_in_magenta() {
    let pack = pack_with("normal = 'n.png'\nheight = 'h.png'");
    pack.write("n.png", "not a picture");
    pack.write("h.png", &png(8, |x, y| [(x * y) as u8; 4])[..60]);
    let library = pack.library();
    assert_eq!([(); 2].map(|()| material(&pack, &library).color.pixels[0][..3] == [255, 0, 255]), [true; 2]);
    let problems = pack.problems(&library);
    let starts =
        ["color.png: the file is missing", "n.png: it is not a PNG", "h.png: the picture cannot be read"];
    assert!(
        problems.len() == 3 && problems.iter().zip(starts).all(|(told, start)| told.starts_with(start)),
        "{problems:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_out_of_the_pack() {
    let (pack, elsewhere) = (pack_with(""), Pack::new(""));
    elsewhere.write("a.png", png(1, |_, _| [9; 4]));
    std::os::unix::fs::symlink(elsewhere.path("a.png"), pack.path("color.png")).unwrap();
    assert!(highground_content::check_pack(&pack.load())[0].cause.contains("leads out of the pack's folder"));
}

#[test]
fn the_cache_gives_what_was_made_and_is_never_stale() {
    let pack = pack_with("");
    let cached = || material(&pack, &Library::with_cache(Arc::new(pack.load()), Some(pack.path("cache"))));
    for (count, shade) in [(1, 10), (2, 20)] {
        pack.write("color.png", encoded(RgbImage::from_pixel(2, 2, [shade; 3].into()), ImageFormat::Bmp));
        // Old, and the same each time, as an archive would leave it.
        let file = std::fs::File::options().write(true).open(pack.path("color.png")).unwrap();
        file.set_modified(
            std::time::UNIX_EPOCH + std::time::Duration::from_secs(if cfg!(unix) { 1 } else { count }),
        )
        .unwrap();
        let fresh = material(&pack, &pack.library());
        assert!(fresh.color.pixels[0][0] == shade && cached() == fresh && cached() == fresh);
        assert_eq!(pack.path("cache").read_dir().unwrap().count() as u64, count);
    }
}
