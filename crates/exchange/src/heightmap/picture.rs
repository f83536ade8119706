//! Pictures through the `image` crate, with their size checked first.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::raster::Bounds;
use crate::error::Cause;

/// For a PNG's colour profile and texts, which are compressed too.
const MAX_METADATA_BYTES: u64 = 32 << 20;
/// More than any JPEG within the limits needs.
const MAX_JPEG_BYTES: u64 = 1 << 29;

pub(super) fn name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

pub(super) fn read(path: &Path, format: ImageFormat, bounds: Bounds) -> Result<DynamicImage, Cause> {
    let damaged = |error: ImageError| match error {
        ImageError::Unsupported(error) => format!("this kind of {} cannot be read: {error}", name(format)),
        _ => format!("this {} is damaged or cut short: {error}", name(format)),
    };
    if format == ImageFormat::Jpeg && bounds.file_bytes > MAX_JPEG_BYTES {
        return Err(format!("it is past the limit of {} MiB", MAX_JPEG_BYTES >> 20).into());
    }
    let (mut reader, mut limits) =
        (ImageReader::with_format(BufReader::new(File::open(path)?), format), Limits::no_limits());
    limits.max_alloc = Some(if format == ImageFormat::Png { MAX_METADATA_BYTES } else { 1 << 31 });
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    bounds.check(<[u32; 2]>::from(decoder.dimensions()).map(u64::from))?;
    if format == ImageFormat::Jpeg && !is_whole_jpeg(&std::fs::read(path)?) {
        return Err("this JPEG is damaged or cut short: its last scan has no end".into());
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(damaged)?)
}

/// The decoder fills what is missing with grey, which would pass for a plain.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    let mut at = 2;
    // Segments are skipped by their lengths, since a thumbnail in one has an end of its own.
    while let Some(&[0xff, marker, high, low]) = bytes.get(at..at + 4) {
        match marker {
            0xda => break,
            0xff => at += 1,
            _ => at += 2 + usize::from(u16::from_be_bytes([high, low])),
        }
    }
    bytes.get(at..).is_some_and(|scans| scans.windows(2).any(|pair| pair == [0xff, 0xd9]))
}

/// TGA has no signature at its start, but few values are allowed there.
pub(super) fn could_be_tga(head: &[u8]) -> bool {
    head.len() >= 18
        && matches!((head[1], head[2]), (1, 1 | 9) | (0, 2 | 3 | 10 | 11))
        && matches!(head[16], 8 | 15 | 16 | 24 | 32)
}

pub(super) fn has_tga_footer(path: &Path) -> bool {
    let mut footer = [0; 18];
    let read = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::End(-18))?;
        file.read_exact(&mut footer)
    });
    read.is_ok() && footer.starts_with(b"TRUEVISION-XFILE")
}
