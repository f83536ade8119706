//! The ground's layers as pictures: four to a file, or one each.

use std::path::{Path, PathBuf};

use glam::DVec2;
use highground_map::{ContentPack, Layout, Map, Rect, Weights};
use highground_mesh::{Chunk, RoadLayers};
use image::ExtendedColorType;
use rayon::prelude::*;
use serde_json::json;

use super::engine::{Engine, in_proportion, vertices};
use super::paint::Paint;
use super::{Export, ExportOptions, json_file};
use crate::error::Cause;
use crate::heightmap::sidecar_path;
use crate::pictures::png;
use crate::text;

/// Rows of pixels that are worked out together.
const BAND: usize = 64;

/// Where the pixels lie on the map.
struct Sheet<'a> {
    map: &'a Map,
    roads: RoadLayers,
    size: [u32; 2],
    /// Engines put the outermost pixels on the terrain's edge, and not half a pixel inside.
    reaches_edges: bool,
}

pub(super) fn make(
    map: &Map,
    pack: &ContentPack,
    path: &Path,
    options: &ExportOptions,
) -> Result<Export, Cause> {
    let (layout, tileset) = (map.layout(), pack.tileset_of(map));
    let is_packed = match text::extension(path).as_str() {
        "png" => true,
        ending if ending.is_empty() || path.is_dir() => false,
        _ => return Err("splat maps go in a .png, or in a folder whose name has no ending".into()),
    };
    let sheet = Sheet {
        map,
        roads: RoadLayers::new(pack, tileset),
        size: size(layout, options),
        reaches_edges: options.engine.is_some(),
    };
    let chunks: Vec<_> = Chunk::over(layout, layout.cells()).collect();
    let in_use =
        chunks.par_iter().map(|chunk| Paint::read(map, &sheet.roads, chunk.cells(layout)).layers_in_use());
    let in_use = in_use.reduce(|| 0, |one, other| one | other);
    let name = |layer: usize| {
        tileset.layers.get(layer).map_or_else(|| format!("layer-{layer}"), |layer| layer.name.clone())
    };

    let groups: Vec<(PathBuf, Vec<usize>)> = if is_packed {
        (0..=in_use.ilog2() as usize / 4)
            .map(|group| (numbered(path, group), (4 * group..4 * group + 4).collect()))
            .collect()
    } else {
        // A pack can give a layer any name, and it must not lead out of the folder.
        let safe = |layer| name(layer).replace(|letter: char| !letter.is_alphanumeric(), "-");
        let file = |layer| {
            path.join(format!("{layer:02}-{}.png", &safe(layer)[..safe(layer).floor_char_boundary(100)]))
        };
        (0..Weights::LAYERS)
            .filter(|layer| in_use >> layer & 1 == 1)
            .map(|layer| (file(layer), vec![layer]))
            .collect()
    };
    let mut export = Export { folder: (!is_packed).then(|| path.into()), ..Export::default() };
    let mut listed = Vec::new();
    for (file, layers) in groups {
        let color = if is_packed { ExtendedColorType::Rgba8 } else { ExtendedColorType::L8 };
        let (file_name, names) = (
            file.file_name().unwrap_or_default().to_string_lossy(),
            Vec::from_iter(layers.iter().copied().map(name)),
        );
        if is_packed {
            export
                .notes
                .push(format!("the red, green, blue and alpha of {file_name} are {}", names.join(", ")));
        }
        listed.push(json!({"file": file_name, "layers": names}));
        export.files.push((file, png(&sheet.pixels(&layers), sheet.size, color)?));
    }
    let description = json!({"format": "highground-splat", "pixels": sheet.size, "extent": layout.extent(), "files": listed});
    export.files.push((
        if is_packed { sidecar_path(path) } else { path.join("splat.json") },
        json_file(&description),
    ));
    Ok(export)
}

fn texels(layout: &Layout) -> [u32; 2] {
    [layout.width, layout.height].map(|side| side * u32::from(layout.weight_resolution))
}

fn size(layout: &Layout, options: &ExportOptions) -> [u32; 2] {
    let texels = texels(layout);
    let longer = options.pixels.unwrap_or(texels[0].max(texels[1]).min(16_384));
    match options.engine {
        Some(Engine::Unity) => [longer.next_power_of_two().clamp(16, 4096); 2],
        Some(Engine::Unreal) => Engine::Unreal.heightmap_size(vertices(layout, options.pixels)),
        None => in_proportion(texels, Some(longer)),
    }
}

/// `splat.png`, then `splat-2.png`.
fn numbered(path: &Path, index: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}.", index + 1));
    name.push(path.extension().unwrap_or_default());
    if index == 0 { path.into() } else { path.with_file_name(name) }
}

impl Sheet<'_> {
    fn place(&self, [x, z]: [usize; 2]) -> DVec2 {
        let (pixel, size) = (DVec2::new(x as f64, z as f64), DVec2::from(self.size.map(f64::from)));
        self.map.layout().extent().to_dvec2()
            * if self.reaches_edges { pixel / (size - 1.0) } else { (pixel + 0.5) / size }
    }

    /// A byte for each of these layers, pixel by pixel. Over all layers they sum to 255.
    fn pixels(&self, layers: &[usize]) -> Vec<u8> {
        let (layout, [columns, rows]) = (self.map.layout(), self.size.map(|side| side as usize));
        let cell_row =
            |row| ((self.place([0, row]).y / layout.cell_size.to_f64()) as i32).min(layout.height as i32 - 1);
        // Where a pixel is many cells, fewer rows keep the cells that are read at once few.
        let band = (BAND * rows / (4 * layout.height as usize)).clamp(1, BAND);
        let is_texel_for_texel = !self.reaches_edges && self.size == texels(layout);
        let mut pixels = vec![0; columns * rows * layers.len()];
        pixels.par_chunks_mut(band * columns * layers.len()).enumerate().for_each(|(number, pixels)| {
            let first = number * band;
            let cells =
                Rect::new([0, cell_row(first)], [layout.width as i32, cell_row(first + band - 1) + 1]);
            let paint = Paint::read(self.map, &self.roads, cells);
            for (index, pixel) in pixels.chunks_mut(layers.len()).enumerate() {
                let at @ [x, z] = [index % columns, first + index / columns];
                let amounts = if is_texel_for_texel {
                    paint.of_texel([x as i32, z as i32])
                } else {
                    let shares = paint.at(self.place(at));
                    Weights::from_shares(shares.map(|share| (share * 64.0 + 0.5) as u16)).amounts()
                };
                pixel.iter_mut().zip(layers).for_each(|(byte, &layer)| *byte = amounts[layer]);
            }
        });
        pixels
    }
}
