//! The ground as a picture or raw samples, with its height range beside it.

use std::io::Cursor;
use std::path::Path;

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use glam::DVec2;
use highground_map::Map;
use image::codecs::tiff::TiffEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use serde_json::json;

use super::engine::{Engine, vertices};
use super::{Export, ExportOptions, json_file};
use crate::error::Cause;
use crate::heightmap::{Rows, Sidecar, extremes, ground_of, sidecar_path};
use crate::pictures::png;
use crate::text;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Tiff,
    Exr,
    Raw16,
    Raw32,
}

pub(super) fn make(map: &Map, path: &Path, options: &ExportOptions) -> Result<Export, Cause> {
    let format = match text::extension(path).as_str() {
        "png" => Format::Png,
        "tif" | "tiff" => Format::Tiff,
        "exr" => Format::Exr,
        "r16" | "raw" => Format::Raw16,
        "r32" => Format::Raw32,
        _ => return Err("a heightmap's name must end in .png, .tif, .exr, .r16, .raw or .r32".into()),
    };
    let wanted = vertices(map.layout(), options.pixels);
    let samples = options.engine.map_or(wanted, |engine| engine.heightmap_size(wanted));
    let mut heights = heights(map, samples);
    let own @ [lowest, highest] = extremes(&heights).map(f64::from);
    let range @ [low, high] =
        options.height_range.unwrap_or(if highest > lowest { own } else { [lowest, lowest + 1.0] });
    if !(high - low).is_normal() {
        return Err(format!("the height range {low},{high} needs two different numbers").into());
    }
    let mut export = Export { height_range: Some(range), ..Export::default() };
    if lowest < low.min(high) || highest > low.max(high) {
        export.notes.push(format!(
            "the ground runs from {lowest} to {highest} m, and is cut off outside {low},{high}"
        ));
    }
    let is_flipped = options.engine == Some(Engine::Unity) && format == Format::Raw16;
    if is_flipped {
        heights = heights.rchunks(samples[0] as usize).flatten().copied().collect();
    }
    let sidecar = Sidecar {
        format: Sidecar::FORMAT.into(),
        samples,
        extent: map.layout().extent().into(),
        height_range: range,
        holds_metres: matches!(format, Format::Exr | Format::Raw32) && options.height_range.is_none(),
        rows: if is_flipped { Rows::SouthFirst } else { Rows::NorthFirst },
    };
    let mut description = json!(sidecar);
    if let Some(engine) = options.engine {
        let (key, settings, sentence) = engine.settings(samples, sidecar.extent, range);
        description[key] = settings;
        export.notes.push(sentence);
    }
    export.files = vec![
        (path.into(), encode(&heights, format, &sidecar)?),
        (sidecar_path(path), json_file(&description)),
    ];
    Ok(export)
}

/// Between vertices it asks the surface, so that walls stay upright at any size.
fn heights(map: &Map, size @ [columns, rows]: [u32; 2]) -> Vec<f32> {
    if size == vertices(map.layout(), None) {
        return ground_of(map);
    }
    let step = map.layout().extent().to_dvec2() / DVec2::new((columns - 1).into(), (rows - 1).into());
    let height =
        move |x: u32, z: u32| map.surface().footing((DVec2::new(x.into(), z.into()) * step).into()).to_f32();
    (0..rows).into_par_iter().flat_map_iter(|z| (0..columns).map(move |x| height(x, z))).collect()
}

fn encode(heights: &[f32], format: Format, sidecar: &Sidecar) -> Result<Vec<u8>, Cause> {
    let ([low, high], size @ [columns, rows]) = (sidecar.height_range, sidecar.samples);
    let share = |height: f32| ((f64::from(height) - low) / (high - low)).clamp(0.0, 1.0);
    let float = |height: f32| if sidecar.holds_metres { height } else { share(height) as f32 };
    let words = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        heights.iter().flat_map(|&height| bytes((share(height) * 65_535.0).round() as u16)).collect()
    };
    let mut file = Cursor::new(Vec::new());
    match format {
        Format::Raw16 => return Ok(words(u16::to_le_bytes)),
        Format::Raw32 => return Ok(heights.iter().flat_map(|&height| float(height).to_le_bytes()).collect()),
        Format::Png => return Ok(png(&words(u16::to_ne_bytes), size, ExtendedColorType::L16)?),
        Format::Tiff => TiffEncoder::new(&mut file).write_image(
            &words(u16::to_ne_bytes),
            columns,
            rows,
            ExtendedColorType::L16,
        )?,
        Format::Exr => {
            // In all three colours, since some programs read no other kind.
            let grey = SpecificChannels::rgb(|Vec2(x, y): Vec2<usize>| {
                let value = float(heights[y * columns as usize + x]);
                (value, value, value)
            });
            let image = Image::from_encoded_channels(
                (columns as usize, rows as usize),
                Encoding::SMALL_LOSSLESS,
                grey,
            );
            image.write().non_parallel().to_buffered(&mut file)?;
        }
    }
    Ok(file.into_inner())
}
