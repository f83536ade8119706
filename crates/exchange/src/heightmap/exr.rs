//! OpenEXR. The `image` crate reads only files with red, green and blue, and heightmaps often have one channel.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use exr::meta::BlockDescription;
use exr::prelude::{ReadChannels, ReadLayers, ReadSpecificChannel, Text, Vec2};

use super::colors::IN_COLOR;
use super::raster::{Bounds, MOST_TILE_PADDING, Raster, Remarks, Unit};
use crate::error::Cause;

const MAX_CHANNELS: usize = 64;

struct Band {
    columns: usize,
    heights: Vec<f32>,
    colored: usize,
}

/// The height is the channel R, Y or Z, or else the first that is not alpha.
pub(super) fn read(path: &Path, bounds: Bounds, remarks: &mut Remarks) -> Result<Raster, Cause> {
    let damaged = |error| format!("this EXR is damaged, cut short or of a kind that cannot be read: {error}");
    let reader = exr::block::read(BufReader::new(File::open(path)?), false).map_err(damaged)?;
    for header in reader.headers() {
        let size = bounds.check([header.layer_size.0 as u64, header.layer_size.1 as u64])?;
        if header.channels.list.len() > MAX_CHANNELS {
            return Err(format!("it is past the limit of {MAX_CHANNELS} channels").into());
        }
        if let BlockDescription::Tiles(tiles) = header.blocks
            && let Vec2(width, height) = tiles.tile_size
            && (width > size[0] + MOST_TILE_PADDING || height > size[1] + MOST_TILE_PADDING)
        {
            return Err(format!("this EXR is damaged: it claims tiles of {width} × {height} pixels").into());
        }
    }
    let channels = reader.headers().iter().take(1).flat_map(|header| &header.channels.list);
    let names: Vec<String> = channels.map(|channel| channel.name.to_string()).collect();
    // A renderer puts the name of a pass before the channel's own.
    let ending_in = |wanted| names.iter().find(|name| name.rsplit('.').next() == Some(wanted));
    let name = ["R", "Y", "Z"].into_iter().find_map(ending_in).or(names.iter().find(|name| *name != "A"));
    let name = name.and_then(Text::new_or_none).ok_or("this EXR has no channel but alpha")?;
    let (green, blue) = if name == *"G" || name == *"B" { ("no green", "no blue") } else { ("G", "B") };

    let wanted = exr::prelude::read().no_deep_data().largest_resolution_level().specific_channels();
    let wanted = wanted.required(name).optional(green, f32::NAN).optional(blue, f32::NAN).collect_pixels(
        |size, _| Band { columns: size.0, heights: vec![0.0; size.area()], colored: 0 },
        |band: &mut Band, Vec2(x, y), (height, green, blue): (f32, f32, f32)| {
            band.heights[y * band.columns + x] = height;
            let slack = 0.03 * height.abs().max(1.0);
            band.colored +=
                usize::from((height - green).abs() > slack && green != 0.0 || (green - blue).abs() > slack);
        },
    );
    let image =
        wanted.first_valid_layer().all_attributes().non_parallel().from_chunks(reader).map_err(damaged)?;
    let (Vec2(columns, rows), band) = (image.layer_data.size, image.layer_data.channel_data.pixels);
    if band.colored > band.heights.len() / 100 {
        remarks.warnings.push(IN_COLOR.replace("brightness", "red"));
    }
    Ok(Raster::real([columns, rows], band.heights, Unit::Float))
}
