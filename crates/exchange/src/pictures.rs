//! A map as a PNG: its heights, or its minimap.

use std::path::Path;

use highground_map::{ContentPack, Fixed, Lattice, Map, replace_file};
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
