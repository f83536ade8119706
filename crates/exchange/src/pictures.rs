//! A map as a PNG: its minimap or its pathing map.

use std::path::Path;

use highground_map::{ContentPack, Map, replace_file};
use highground_mesh::Picture;
use highground_nav::{Flags, Pathing};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageResult};

use crate::{ExchangeError, text};

/// Writes the [minimap](highground_mesh::minimap) as a PNG whose longer side is `size` pixels.
pub fn export_minimap(
    map: &Map,
    pack: &ContentPack,
    path: impl AsRef<Path>,
    size: u32,
) -> Result<(), ExchangeError> {
    check_name(path.as_ref())?;
    export_picture(&highground_mesh::minimap(map, pack, size), path)
}

/// Writes any picture of a map as a PNG.
#[doc(hidden)]
pub fn export_picture(picture: &Picture, path: impl AsRef<Path>) -> Result<(), ExchangeError> {
    let size = [picture.width, picture.height];
    write_png(path.as_ref(), picture.pixels.as_flattened(), size, ExtendedColorType::Rgba8)
}

/// Writes the pathing map as a PNG, a pixel for each pathing cell.
///
/// Walkable ground is green where buildable, else light blue in shallows, else amber. The rest is black by a
/// cliff, else dark blue in deep water, else purple where steep, else red.
pub fn export_pathing(map: &Map, pack: &ContentPack, path: impl AsRef<Path>) -> Result<(), ExchangeError> {
    check_name(path.as_ref())?;
    let pathing = Pathing::new(map, pack.clone());
    let squares = pathing.squares();
    let pixels: Vec<_> = squares.sites().map(|square| pathing_color(pathing.flags(square))).collect();
    write_png(
        path.as_ref(),
        pixels.as_flattened(),
        squares.max.map(|side| side as u32),
        ExtendedColorType::Rgb8,
    )
}

/// The amber and the red are those of the editor's overlay.
fn pathing_color(flags: Flags) -> [u8; 3] {
    let colors = [
        (Flags::WALKABLE | Flags::BUILDABLE, [0x8c, 0xc8, 0x78]),
        (Flags::WALKABLE | Flags::SHALLOW, [0x96, 0xd7, 0xf5]),
        (Flags::WALKABLE, [0xef, 0xbd, 0x2a]),
        (Flags::CLIFF, [0x20, 0x20, 0x20]),
        (Flags::DEEP, [0x1e, 0x50, 0xaa]),
        (Flags::STEEP, [0x8c, 0x46, 0xaa]),
    ];
    colors.into_iter().find(|(wanted, _)| flags.has(*wanted)).map_or([0xd5, 0x32, 0x38], |(_, color)| color)
}

fn check_name(path: &Path) -> Result<(), ExchangeError> {
    match text::extension(path).as_str() {
        "png" => Ok(()),
        _ => Err(ExchangeError::new(path, "the picture is written as a PNG, so its name must end in .png")),
    }
}

fn write_png(
    path: &Path,
    bytes: &[u8],
    size: [u32; 2],
    color: ExtendedColorType,
) -> Result<(), ExchangeError> {
    replace_file(path, |file| file.write_all(&png(bytes, size, color).map_err(std::io::Error::other)?))
        .map_err(|error| ExchangeError::new(path, error))
}

pub(crate) fn png(bytes: &[u8], [width, height]: [u32; 2], color: ExtendedColorType) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(bytes, width, height, color).map(|()| file)
}
