//! TIFF and GeoTIFF. The `image` crate knows neither signed samples nor the tags that make them elevations.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use image::{DynamicImage, ImageFormat, RgbImage};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError};

use super::picture;
use super::raster::{Bounds, METRES_IN_A_DEGREE, MOST_TILE_PADDING, Raster, Unit};
use crate::error::Cause;

/// The photometric interpretations of grey and of a palette.
const BLACK_IS_ZERO: u16 = 1;
const PALETTE: u16 = 3;
const GDAL_METADATA: Tag = Tag::Unknown(42_112);
const MAX_BANDS: u16 = 4;

pub(super) enum Contents {
    Heights(Raster),
    Colors(DynamicImage),
}

fn damaged(error: TiffError) -> Cause {
    match error {
        TiffError::UnsupportedError(error) => {
            format!("this kind of TIFF cannot be read: {error}; save it with LZW or Deflate, in 8 to 64 bits")
        }
        _ => format!("this TIFF is damaged or cut short: {error}"),
    }
    .into()
}

/// Of several bands, the first is the height.
pub(super) fn read(path: &Path, bounds: Bounds) -> Result<Contents, Cause> {
    let (mut decoder, size) = open(BufReader::new(File::open(path)?), bounds)?;
    let mut number = |tag| decoder.find_tag_unsigned_vec::<u16>(tag).ok()??.first().copied();
    let (is_float, is_indexed) =
        (number(Tag::SampleFormat) == Some(3), number(Tag::PhotometricInterpretation) == Some(PALETTE));
    if is_indexed {
        return indexed(path, bounds, &mut decoder).map(Contents::Colors);
    }
    match decoder.colortype().map_err(damaged)? {
        color if color.num_samples() > MAX_BANDS => {
            Err(format!("it has {} bands, past the limit of {MAX_BANDS}", color.num_samples()).into())
        }
        ColorType::Gray(8 | 16 | 32 | 64) | ColorType::Multiband { bit_depth: 8 | 16 | 32 | 64, .. } => {
            first_band(decoder, size).map(Contents::Heights)
        }
        _ if is_float => first_band(decoder, size).map(Contents::Heights),
        _ => picture::read(path, ImageFormat::Tiff, bounds).map(Contents::Colors),
    }
}

fn open<R: Read + Seek>(file: R, bounds: Bounds) -> Result<(Decoder<R>, [usize; 2]), Cause> {
    let mut decoder = Decoder::new(file).map_err(damaged)?;
    let size = bounds.check(<[u32; 2]>::from(decoder.dimensions().map_err(damaged)?).map(u64::from))?;
    let (tile_width, tile_height) = decoder.chunk_dimensions();
    if tile_width as usize > size[0] + MOST_TILE_PADDING
        || (decoder.tile_count().is_ok() && tile_height as usize > size[1] + MOST_TILE_PADDING)
    {
        return Err(
            format!("this TIFF is damaged: it claims tiles of {tile_width} × {tile_height} pixels").into()
        );
    }
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(size[0] * size[1] * 8);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bounds.file_bytes as usize);
    Ok((decoder.with_limits(limits), size))
}

fn first_band<R: Read + Seek>(mut decoder: Decoder<R>, size: [usize; 2]) -> Result<Raster, Cause> {
    fn band<T: Copy>(samples: Vec<T>, [columns, rows]: [usize; 2]) -> impl Iterator<Item = T> {
        // Where the bands lie apart, only the first has been read.
        let bands = (samples.len() / (columns * rows)).max(1);
        samples.into_iter().step_by(bands).take(columns * rows)
    }
    let survey = Survey::of(&mut decoder);
    let measured = |samples: &mut dyn Iterator<Item = f64>, unit| {
        let metres = samples.map(|sample| survey.metres(sample)).collect();
        Raster { spacing: survey.spacing, ..Raster::real(size, metres, unit) }
    };
    let is_picture = !survey.is_present;
    Ok(match decoder.read_image().map_err(damaged)? {
        DecodingResult::U8(all) if is_picture => Raster::coarse(size, band(all, size)),
        DecodingResult::U16(all) if is_picture => Raster::grey(size, band(all, size).collect()),
        DecodingResult::U32(all) if is_picture => Raster::real(
            size,
            band(all, size).map(|at| (f64::from(at) / 65_537.0) as f32).collect(),
            Unit::Grey,
        ),
        DecodingResult::U8(all) => measured(&mut band(all, size).map(f64::from), Unit::Metres),
        DecodingResult::U16(all) => measured(&mut band(all, size).map(f64::from), Unit::Metres),
        DecodingResult::U32(all) => measured(&mut band(all, size).map(f64::from), Unit::Metres),
        DecodingResult::U64(all) => measured(&mut band(all, size).map(|at| at as f64), Unit::Metres),
        DecodingResult::I8(all) => measured(&mut band(all, size).map(f64::from), Unit::Metres),
        DecodingResult::I16(all) => measured(&mut band(all, size).map(f64::from), Unit::Metres),
        DecodingResult::I32(all) => measured(&mut band(all, size).map(f64::from), Unit::Metres),
        DecodingResult::I64(all) => measured(&mut band(all, size).map(|at| at as f64), Unit::Metres),
        DecodingResult::F16(all) => measured(&mut band(all, size).map(f64::from), Unit::Float),
        DecodingResult::F32(all) => measured(&mut band(all, size).map(f64::from), Unit::Float),
        DecodingResult::F64(all) => measured(&mut band(all, size), Unit::Float),
    })
}

/// The decoder refuses a palette, so it is given a copy that calls itself grey, and the indices are looked up here.
fn indexed(
    path: &Path,
    bounds: Bounds,
    original: &mut Decoder<BufReader<File>>,
) -> Result<DynamicImage, Cause> {
    let unreadable = || "this TIFF has a palette that is not of 8 bits; save it as a PNG";
    let palette = original.get_tag_u16_vec(Tag::ColorMap).map_err(damaged)?;
    let bytes_of =
        if original.byte_order() == ByteOrder::BigEndian { u16::to_be_bytes } else { u16::to_le_bytes };
    let (mut file, directory) = (std::fs::read(path)?, original.ifd_pointer().ok_or_else(unreadable)?.0);
    // A count, then entries of a tag, a type, a count and a value.
    let entries = file.get_mut(directory as usize + 2..).unwrap_or_default().as_chunks_mut::<12>().0;
    let tag = bytes_of(Tag::PhotometricInterpretation.to_u16());
    let entry = entries.iter_mut().find(|entry| entry.starts_with(&tag)).ok_or_else(unreadable)?;
    entry[8..10].copy_from_slice(&bytes_of(BLACK_IS_ZERO));
    let (mut decoder, [width, height]) = open(Cursor::new(file), bounds)?;
    if palette.len() != 3 * 256 || decoder.colortype().map_err(damaged)? != ColorType::Gray(8) {
        return Err(unreadable().into());
    }
    let DecodingResult::U8(indices) = decoder.read_image().map_err(damaged)? else {
        return Err(unreadable().into());
    };
    let color = |index: u8| [0, 256, 512].map(|channel| (palette[channel + usize::from(index)] >> 8) as u8);
    let pixels = indices.into_iter().flat_map(color).collect();
    Ok(RgbImage::from_raw(width as u32, height as u32, pixels).ok_or_else(unreadable)?.into())
}

/// What the GeoTIFF and GDAL tags say.
struct Survey {
    is_present: bool,
    no_data: Option<f32>,
    /// A sample times this, plus the offset, is metres.
    factor: f64,
    offset: f64,
    spacing: Option<f64>,
}

impl Survey {
    const MODEL_TYPE: u16 = 1024;
    const GEOGRAPHIC: u16 = 2;
    const LINEAR_UNITS: u16 = 3076;
    const VERTICAL_UNITS: u16 = 4099;

    fn of<R: Read + Seek>(decoder: &mut Decoder<R>) -> Self {
        let keys = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        // After a header, each key is its id, where its value lies (0 for here), a count and the value.
        let key =
            |id| keys.as_chunks::<4>().0.iter().skip(1).find(|key| key[..2] == [id, 0]).map(|key| key[3]);
        let metres_in = |unit| match key(unit) {
            Some(9002) => 0.3048,
            Some(9003) => 1200.0 / 3937.0,
            _ => 1.0,
        };
        let is_in_degrees = key(Self::MODEL_TYPE) == Some(Self::GEOGRAPHIC);
        let ground_unit = if is_in_degrees { METRES_IN_A_DEGREE } else { metres_in(Self::LINEAR_UNITS) };
        let pixel = decoder.get_tag_f64_vec(Tag::ModelPixelScaleTag).unwrap_or_default();
        let metadata = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
        let item = |role: &str| {
            metadata.split_once(&format!("role=\"{role}\">"))?.1.split('<').next()?.trim().parse::<f64>().ok()
        };
        let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
        let marks = [Tag::GeoKeyDirectoryTag, Tag::ModelPixelScaleTag, Tag::ModelTransformationTag];
        Self {
            is_present: no_data.is_some()
                || marks.iter().any(|&tag| decoder.image_ifd().find_entry(tag).is_some()),
            no_data: no_data.and_then(|text| text.trim().parse().ok()),
            factor: item("scale").unwrap_or(1.0) * metres_in(Self::VERTICAL_UNITS),
            offset: item("offset").unwrap_or(0.0) * metres_in(Self::VERTICAL_UNITS),
            spacing: pixel.get(1).map(|side| side.abs() * ground_unit),
        }
    }

    fn metres(&self, sample: f64) -> f32 {
        if self.no_data == Some(sample as f32) {
            f32::NAN
        } else {
            (sample * self.factor + self.offset) as f32
        }
    }
}
