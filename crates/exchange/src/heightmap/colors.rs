//! A picture's colours as heights: their brightness, or one of the terrain-RGB codes.

use image::DynamicImage;

use super::Encoding;
use super::raster::{Raster, Remarks, Unit, extremes, roughness, some_rows};
use crate::error::Cause;

pub(super) const IN_COLOR: &str =
    "this picture is in colour, and its brightness is taken as height; a heightmap is grey";

/// Metres that the Earth's land spans, and its sea bed too.
const LAND: [f32; 2] = [-500.0, 9000.0];
const EARTH: [f32; 2] = [-11_100.0, 9000.0];

/// Alpha is ignored, except that terrain-RGB has no data where it is transparent.
pub(super) fn heights(
    picture: DynamicImage,
    encoding: Option<Encoding>,
    remarks: &mut Remarks,
) -> Result<Raster, Cause> {
    let size = [picture.width() as usize, picture.height() as usize];
    let channels = usize::from(picture.color().channel_count());
    let bytes = picture.as_flat_samples_u8().map(|flat| flat.samples);
    let colors = bytes.filter(|_| channels >= 3).map(|bytes| Colors { size, channels, bytes });
    let is_colorful = is_colorful(&picture);
    let inferred = colors.filter(|_| encoding.is_none() && is_colorful).and_then(Colors::clear_code);
    if let Some(code) = inferred {
        let name = if code == Encoding::Terrarium { "Terrarium" } else { "terrain-RGB" };
        remarks
            .note(format!("its colours are read as {name} elevations; if they are not, use --encoding grey"));
    }
    if let Some(code) = encoding.or(inferred).filter(|code| *code != Encoding::Brightness) {
        let colors =
            colors.ok_or("terrain-RGB needs 8 bits each of red, green and blue; leave out --encoding")?;
        return Ok(Raster::real(size, colors.decoded(code), Unit::Metres));
    }
    if is_colorful && encoding.is_none() {
        remarks.warnings.push(format!("{IN_COLOR}. If it is terrain-RGB, say so with --encoding"));
    }
    if let Some(bytes) = bytes {
        let pixels = bytes.chunks_exact(channels);
        return Ok(Raster::coarse(size, pixels.map(|pixel| brightness(pixel) as u8)));
    }
    Ok(Raster::grey(
        size,
        match picture {
            DynamicImage::ImageLuma16(grey) => grey.into_raw(),
            other => match other.as_flat_samples_u16() {
                Some(flat) => {
                    flat.samples.chunks_exact(channels).map(|pixel| brightness(pixel) as u16).collect()
                }
                None => other.into_luma16().into_raw(),
            },
        },
    ))
}

/// In integers, so that a grey pixel keeps its value exactly.
fn brightness<T: Copy + Into<u32>>(pixel: &[T]) -> u32 {
    match *pixel {
        [red, green, blue, ..] => {
            (2126 * red.into() + 7152 * green.into() + 722 * blue.into() + 5000) / 10_000
        }
        _ => pixel[0].into(),
    }
}

/// Whether more than one pixel in a hundred is clearly not grey.
fn is_colorful(picture: &DynamicImage) -> bool {
    fn count<T: Copy + Into<u32>>(samples: &[T], channels: usize, slack: u32) -> usize {
        let differ = |one: T, other: T| one.into().abs_diff(other.into()) > slack;
        samples.chunks_exact(channels).filter(|at| differ(at[0], at[1]) || differ(at[1], at[2])).count()
    }
    let channels = usize::from(picture.color().channel_count());
    let colored = match (picture.as_flat_samples_u8(), picture.as_flat_samples_u16()) {
        (Some(flat), _) if channels >= 3 => count(flat.samples, channels, 8),
        (_, Some(flat)) if channels >= 3 => count(flat.samples, channels, 8 * 257),
        _ => 0,
    };
    colored > picture.width() as usize * picture.height() as usize / 100
}

/// Eight bits each of red, green, blue and perhaps alpha.
#[derive(Clone, Copy)]
struct Colors<'a> {
    size: [usize; 2],
    channels: usize,
    bytes: &'a [u8],
}

impl Colors<'_> {
    fn decoded(self, code: Encoding) -> Vec<f32> {
        let (step, lowest) =
            if code == Encoding::Terrarium { (1.0 / 256.0, -32_768.0) } else { (0.1, -10_000.0) };
        let height = |pixel: &[u8]| match *pixel {
            [_, _, _, 0] => f32::NAN,
            _ => (lowest + step * f64::from(u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]))) as f32,
        };
        self.bytes.chunks_exact(self.channels).map(height).collect()
    }

    /// A code is clearly right if it gives heights of this Earth that are much smoother than the brightness is.
    /// For Mapbox's, land's heights are enough, as they leave red only two of its values.
    fn clear_code(self) -> Option<Encoding> {
        let as_grey = roughness(self.size, |at| brightness(self.pixel(at)).into());
        [Encoding::TerrainRgb, Encoding::Terrarium].into_iter().find(|&code| {
            let heights = self.decoded(code);
            let [low, high] = extremes(&heights);
            let lies_in = |[least, most]: [f32; 2]| least <= low && low <= high && high <= most;
            (lies_in(LAND) && (code == Encoding::TerrainRgb || self.counts_like_digits()))
                || (lies_in(EARTH) && roughness(self.size, |at| heights[at].into()) < 0.5 * as_grey)
        })
    }

    fn pixel(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.channels..][..3]
    }

    /// Whether red changes only where green runs over, and blue is a fraction that is unused or all but random.
    fn counts_like_digits(self) -> bool {
        let firsts = some_rows(self.size).flat_map(|start| start..start + self.size[0] - 1);
        let mut pairs = firsts.map(|at| (self.pixel(at), self.pixel(at + 1)));
        let is_blue_unused = pairs.clone().all(|(pixel, _)| pixel[2] == 0);
        pairs.all(|(one, next)| one[0] == next[0] || one[1].abs_diff(next[1]) > 128)
            && (is_blue_unused || roughness(self.size, |at| self.pixel(at)[2].into()) > 1.0)
    }
}
