//! Small files of every format that is imported, made by code. They seed the fuzz targets too.

use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
use highground::exchange::{ImportOptions, import, import_movingai, read_scenario};
use highground::map::ContentPack;
use image::{DynamicImage, GrayImage, ImageFormat, RgbImage};
use tiff::encoder::{TiffEncoder, TiffValue, colortype};
use tiff::tags::Tag;
use wc3::mpq::{ArchiveWriter, Compression, FileOptions, WriteOptions};

pub const ASCII_GRID: &str = "ncols 4\nnrows 3\nxllcorner 10.5\nyllcorner -3\ncellsize 30\nNODATA_value -1\n5 6.5 7 8\n9 -1 11 12\n13 14 15 16\n";
const MOVING_AI: &str = "type octile\nheight 4\nwidth 5\nmap\n.....\n.@T..\n..W..\n.....\n";
const SCENARIO: &str = "version 1\n0\troom.map\t5\t4\t0\t0\t4\t3\t6.41\n";
const SIDECAR: &str = r#"{"format":"highground-heightmap","samples":[8,8],"extent":[14,14],"height_range":[-3,9],
    "holds_metres":false,"rows":"south-first"}"#;

/// Rolling ground from 0 to 1, different in every direction, row by row.
pub fn hills([columns, rows]: [u32; 2]) -> Vec<f32> {
    let height =
        |x: f32, z: f32| 0.4 + 0.2 * (x * 0.23).sin() * (z * 0.17 + 1.0).cos() + 0.3 * x / columns as f32;
    (0..columns * rows).map(|index| height((index % columns) as f32, (index / columns) as f32)).collect()
}

pub fn grey(size: [u32; 2]) -> DynamicImage {
    let samples = hills(size).into_iter().map(|height| (height * 255.0) as u8).collect();
    GrayImage::from_raw(size[0], size[1], samples).unwrap().into()
}

pub fn words(size: [u32; 2]) -> impl Iterator<Item = u16> {
    hills(size).into_iter().map(|height| (height * 65_535.0) as u16)
}

pub fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Each number in 24 bits.
pub fn coded_colors(size: [u32; 2], numbers: impl Iterator<Item = u32>) -> Vec<u8> {
    let pixels = numbers.flat_map(|number| number.to_be_bytes().into_iter().skip(1)).collect();
    encoded(&RgbImage::from_raw(size[0], size[1], pixels).unwrap().into(), ImageFormat::Png)
}

/// With pixels of 30 m, and this vertical unit.
pub fn geotiff<C: colortype::ColorType>(
    size: [u32; 2],
    samples: &[C::Inner],
    no_data: &str,
    unit: u16,
) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut file).unwrap();
    let mut image = tiff.new_image::<C>(size[0], size[1]).unwrap();
    let keys: &[u16] = &[1, 1, 0, 2, 1024, 0, 1, 1, 4099, 0, 1, unit];
    image.encoder().write_tag::<&[u16]>(Tag::GeoKeyDirectoryTag, keys).unwrap();
    image.encoder().write_tag::<&[f64]>(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0]).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, no_data).unwrap();
    image.write_data(samples).unwrap();
    file.into_inner()
}

/// Its palette runs from white to black.
pub fn indexed_tiff(picture: &GrayImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut file).unwrap();
    let mut image = tiff.new_image::<colortype::Gray8>(picture.width(), picture.height()).unwrap();
    let palette: Vec<u16> = (0..768).map(|index| (255 - index % 256) * 257).collect();
    image.encoder().write_tag(Tag::PhotometricInterpretation, 3u16).unwrap();
    image.encoder().write_tag(Tag::ColorMap, &palette[..]).unwrap();
    image.write_data(&Vec::from_iter(picture.iter().map(|sample| 255 - sample))).unwrap();
    file.into_inner()
}

pub fn exr(size: [u32; 2], channel: &str, samples: &[f32]) -> Vec<u8> {
    let channels = SpecificChannels::build().with_channel(channel);
    let channels = channels.with_pixel_fn(|Vec2(x, y): Vec2<usize>| (samples[y * size[0] as usize + x],));
    let mut file = Cursor::new(Vec::new());
    let image = Image::from_channels((size[0] as usize, size[1] as usize), channels);
    image.write().non_parallel().to_buffered(&mut file).unwrap();
    file.into_inner()
}

/// A Warcraft III map of 12 × 8 cells. Its four north rows are a level higher, with a ramp from x = 4 to 6. There
/// is a pond in the south-east, blight in the south-west, and a border one cell wide in the west.
#[derive(Clone, Copy)]
pub struct Warcraft {
    /// Of the terrain: 11 or 12.
    pub version: u32,
    /// The version and subversion of the doodads and units.
    pub widgets: [u32; 2],
    pub has_skins: bool,
}

fn numbers(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Warcraft {
    pub const CLASSIC: Self = Self { version: 11, widgets: [7, 9], has_skins: false };
    pub const REFORGED: Self = Self { version: 12, widgets: [8, 11], has_skins: true };

    pub fn files(self) -> Vec<(&'static str, Vec<u8>)> {
        let strings = "\u{feff}STRING 1\r\n// its name\r\n{\r\n|cffff0000Red|r Ridge\r\n}\r\nSTRING 2\r\n{\r\nOne|nTwo\r\n}\r\n";
        let mut pathing = vec![0; 48 * 32];
        // Under the first rock.
        pathing[12 * 48 + 8] = 2;
        vec![
            ("war3map.w3e", self.terrain()),
            ("war3map.doo", self.doodads()),
            ("war3mapUnits.doo", self.units()),
            ("war3map.w3i", [&numbers(&[25, 1, 6000])[..], b"TRIGSTR_001\0Ada\0TRIGSTR_002\0\0"].concat()),
            ("war3map.wts", strings.into()),
            ("war3map.wpm", [&b"MP3W"[..], &numbers(&[0, 48, 32]), &pathing].concat()),
            ("war3map.j", b"function main takes nothing returns nothing".into()),
        ]
    }

    pub fn archive(self, is_encrypted: bool) -> Vec<u8> {
        archive(&self.files(), is_encrypted)
    }

    fn terrain(self) -> Vec<u8> {
        let mut file =
            [&b"W3E!"[..], &numbers(&[self.version]), b"L", &numbers(&[0, 3]), b"LgrsLrokQqqq"].concat();
        file.extend(
            [&numbers(&[1])[..], b"CLdi", &numbers(&[13, 9, (-768f32).to_bits(), (-512f32).to_bits()])]
                .concat(),
        );
        for (y, x) in (0..9).flat_map(|y| (0..13).map(move |x| (y, x))) {
            let (is_ramp, is_wet) = ((4..=6).contains(&x) && (3..=5).contains(&y), x >= 10 && y <= 1);
            let flags = u16::from(is_ramp) | u16::from(x == 2 && y == 0) << 1 | u16::from(is_wet) << 2;
            let tile = u16::from(y == 8) + u16::from(y == 8 && x == 12);
            file.extend(if is_wet { 8192u16 - 512 } else { 8192 }.to_le_bytes());
            file.extend((8448u16 | u16::from(x == 0) << 14).to_le_bytes());
            match self.version {
                11 => file.push((tile | flags << 4) as u8),
                _ => file.extend((tile | flags << 6).to_le_bytes()),
            }
            file.extend([0, 0xf2 + u8::from(y >= 5)]);
        }
        file
    }

    /// Up to its flags. It faces east.
    fn widget(self, id: &str, [x, y]: [f32; 2]) -> Vec<u8> {
        let floats = numbers(&[0.0, x, y, 0.0, 0.0, 1.0, 1.0, 1.0].map(f32::to_bits));
        [id.as_bytes(), &floats, if self.has_skins { id.as_bytes() } else { b"" }, &[2]].concat()
    }

    fn doodads(self) -> Vec<u8> {
        let placed = [
            ("LTlt", [640.0, 384.0], 100),
            ("LRrk", [-512.0, -128.0], 255),
            ("LRrk", [256.0, -256.0], 255),
            ("YTpc", [384.0, 384.0], 100),
            ("AObd", [0.0, 0.0], 255),
            ("LTlt", [9000.0, 0.0], 100),
        ];
        let mut file = [&b"W3do"[..], &numbers(&self.widgets), &numbers(&[6])].concat();
        for (id, at, life) in placed {
            file.extend([self.widget(id, at), vec![life]].concat());
            file.extend(numbers(if self.widgets[0] == 8 { &[u32::MAX, 1, 1, 7, 100, 0] } else { &[0] }));
        }
        [&file[..], &numbers(&[0, 1]), b"YCx4", &[0; 12]].concat()
    }

    fn units(self) -> Vec<u8> {
        let placed = [
            ("sloc", [-256.0, 384.0], 0, &[0, 1][..]),
            ("sloc", [0.0, -384.0], 20, &[1, 0, 0]),
            ("ngol", [-512.0, 384.0], 15, &[2, 1, 5, 100]),
            ("nogr", [0.0, 0.0], 12, &[u32::MAX]),
        ];
        let mut file = [&b"W3do"[..], &numbers(&self.widgets), &numbers(&[4])].concat();
        let later = |length| vec![0; if self.widgets[1] == 11 { length } else { 0 }];
        for (id, at, player, random) in placed {
            file.extend(
                [self.widget(id, at), numbers(&[player]), vec![0; 10], later(4), numbers(&[0, 9000, 0, 1])]
                    .concat(),
            );
            file.extend([later(12), numbers(&[1, 0, 0, 1, 0, 0, 0]), numbers(random), vec![0; 12]].concat());
        }
        file
    }
}

/// Behind the header that the game's own maps have.
pub fn archive(files: &[(&str, Vec<u8>)], is_encrypted: bool) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new()), WriteOptions::default()).unwrap();
    for (name, bytes) in files {
        let options =
            FileOptions { compression: Compression::Zlib, encrypted: is_encrypted, ..FileOptions::default() };
        writer.add_file(name, bytes.len() as u32, &mut bytes.as_slice(), options).unwrap();
    }
    [&b"HM3W"[..], &[0; 508], &writer.finish().unwrap().into_inner()].concat()
}

/// One of each, by a name that fits it.
pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    let (size, picture, floats) = ([8, 8], grey([8, 8]), hills([8, 8]));
    let metres: Vec<i16> = floats.iter().map(|height| (height * 900.0) as i16).collect();
    let mut all = vec![
        ("grey.png", encoded(&picture, ImageFormat::Png)),
        ("deep.png", encoded(&picture.to_rgba16().into(), ImageFormat::Png)),
        ("mapbox.png", coded_colors(size, metres.iter().map(|&metres| 100_000 + 10 * metres as u32))),
        ("grey.jpg", encoded(&picture, ImageFormat::Jpeg)),
        ("grey.tga", encoded(&picture, ImageFormat::Tga)),
        ("color.tif", encoded(&picture.to_rgb8().into(), ImageFormat::Tiff)),
        ("palette.tif", indexed_tiff(&picture.to_luma8())),
        ("whole.tif", geotiff::<colortype::GrayI16>(size, &metres, "-32768", 9001)),
        ("float.tif", geotiff::<colortype::Gray32Float>(size, &floats, "nan", 9002)),
        ("float.exr", exr(size, "Y", &floats)),
        ("grid.asc", ASCII_GRID.into()),
        ("words.r16", words(size).flat_map(u16::to_le_bytes).collect()),
        ("words.r16.json", SIDECAR.into()),
        ("floats.r32", floats.iter().flat_map(|height| height.to_le_bytes()).collect()),
        ("bytes.raw", grey([32, 32]).into_bytes()),
        ("N46E007.hgt", metres.iter().flat_map(|metres| metres.to_be_bytes()).collect()),
        ("room.map", MOVING_AI.into()),
        ("room.scen", SCENARIO.into()),
        ("classic.w3m", Warcraft::CLASSIC.archive(false)),
        ("reforged.w3x", Warcraft::REFORGED.archive(true)),
    ];
    all.extend([Warcraft::CLASSIC, Warcraft::REFORGED].into_iter().flat_map(Warcraft::files));
    all
}

/// Reads a file of a folder that holds [`all`] samples, as whatever uses that file does. An error is its message.
pub fn read(folder: &Path, name: &str, options: &ImportOptions) -> Result<(), String> {
    static PACK: LazyLock<ContentPack> = LazyLock::new(ContentPack::builtin);
    let path =
        if name.starts_with("war3map") { folder.into() } else { folder.join(name.trim_end_matches(".json")) };
    let read = match name {
        "room.scen" => {
            import_movingai(folder.join("room.map")).and_then(|map| read_scenario(path, &map).map(drop))
        }
        _ => import(path, &PACK, options).map(drop),
    };
    read.map_err(|error| error.to_string())
}
