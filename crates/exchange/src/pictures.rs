//! A map as a PNG: its heights, its minimap or its pathing map.

use std::path::Path;

use highground_map::{ContentPack, Fixed, Lattice, Map, replace_file};
use highground_nav::{Flags, Pathing};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::ExchangeError;

/// The ground at each vertex, level and fine height together, row by row.
pub(crate) fn ground_heights(map: &Map) -> Vec<Fixed> {
    let vertices = map.layout().sites(Lattice::Vertices);
    vertices.sites().filter_map(|vertex| map.surface().vertex_height(vertex)).collect()
}

/// Writes the ground as a 16-bit grey PNG, a pixel for each vertex, and returns the heights of black and white.
///
/// Those are `range`, outside which heights are clamped, or else the lowest and highest of the map.
///
/// ```
/// use highground_map::{Layout, Level, Map, Vertex, layers};
///
/// let mut map = Map::new(Layout::new(16, 8))?;
/// map.set(&layers::LEVEL, Vertex { x: 3, z: 3 }, Level(5))?;
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("heights.png");
/// assert_eq!(highground_exchange::export_heightmap(&map, &path, None)?, [4.0, 10.0]);
/// assert_eq!(image::image_dimensions(&path)?, (17, 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn export_heightmap(
    map: &Map,
    path: impl AsRef<Path>,
    range: Option<[f64; 2]>,
) -> Result<[f64; 2], ExchangeError> {
    let path = path.as_ref();
    let heights = ground_heights(map);
    let [low, high] = range.unwrap_or_else(|| {
        let [low, high] =
            [heights.iter().min(), heights.iter().max()].map(|height| height.map_or(0.0, |at| at.to_f64()));
        [low, if high > low { high } else { low + 1.0 }]
    });
    if !(high - low).is_normal() {
        return Err(ExchangeError::new(
            path,
            format!("the height range {low},{high} needs two different numbers"),
        ));
    }
    let sample = |height: &Fixed| ((height.to_f64() - low) / (high - low) * 65_535.0).round() as u16;
    let bytes: Vec<u8> = heights.iter().flat_map(|height| sample(height).to_ne_bytes()).collect();
    write_png(path, &bytes, [map.layout().width + 1, map.layout().height + 1], ExtendedColorType::L16)?;
    Ok([low, high])
}

/// Writes the [minimap](highground_mesh::minimap) as a PNG whose longer side is `size` pixels.
pub fn export_minimap(
    map: &Map,
    pack: &ContentPack,
    path: impl AsRef<Path>,
    size: u32,
) -> Result<(), ExchangeError> {
    let picture = highground_mesh::minimap(map, pack, size);
    write_png(
        path.as_ref(),
        picture.pixels.as_flattened(),
        [picture.width, picture.height],
        ExtendedColorType::Rgba8,
    )
}

/// Writes the pathing map as a PNG, a pixel for each pathing cell.
///
/// Walkable ground is green where buildable, else light blue in shallows, else amber. The rest is black by a
/// cliff, else dark blue in deep water, else purple where steep, else red.
pub fn export_pathing(map: &Map, pack: &ContentPack, path: impl AsRef<Path>) -> Result<(), ExchangeError> {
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

fn write_png(
    path: &Path,
    bytes: &[u8],
    [width, height]: [u32; 2],
    color: ExtendedColorType,
) -> Result<(), ExchangeError> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(ExchangeError::new(
            path,
            "the picture is written as a PNG, so its name must end in .png",
        ));
    }
    replace_file(path, |file| {
        PngEncoder::new(file).write_image(bytes, width, height, color).map_err(std::io::Error::other)
    })
    .map_err(|error| ExchangeError::new(path, error))
}
