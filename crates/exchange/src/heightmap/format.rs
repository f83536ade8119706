//! Which format a heightmap has: by its first bytes, and by its name where the format has no signature.

use std::path::Path;

use image::{DynamicImage, ImageFormat};

use super::raster::{Bounds, Raster, Remarks};
use super::{HeightmapOptions, Sidecar, ascii_grid, colors, exr, picture, raw, tiff};
use crate::error::Cause;
use crate::text;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    /// One that the `image` crate reads all that we need of.
    Picture(ImageFormat),
    Tiff,
    Exr,
    AsciiGrid,
    Raw,
}

pub(crate) fn has_signature(head: &[u8]) -> bool {
    Format::signed(head).is_some()
}

/// A picture that is not a heightmap, such as a mask.
pub(crate) fn read_picture(path: &Path) -> Result<DynamicImage, Cause> {
    let format = match Format::of(path, false)? {
        Format::Picture(format) => format,
        Format::Tiff => ImageFormat::Tiff,
        Format::Exr => ImageFormat::OpenExr,
        Format::AsciiGrid | Format::Raw => return Err("this is not a picture; save it as a PNG".into()),
    };
    picture::read(path, format, Bounds::of(path, true)?)
}

impl Format {
    pub(super) fn of(path: &Path, is_raw: bool) -> Result<Self, Cause> {
        if !path.metadata()?.is_file() {
            return Err("it is not an ordinary file".into());
        }
        let ((head, _), extension) = (text::head(path)?, text::extension(path));
        let is_named_raw = raw::EXTENSIONS.contains(&extension.as_str());
        match Self::signed(&head) {
            _ if head.is_empty() => Err("the file is empty".into()),
            _ if is_raw => Ok(Self::Raw),
            Some(format) => Ok(format),
            None if is_named_raw && !picture::has_tga_footer(path) => Ok(Self::Raw),
            None if picture::could_be_tga(&head) => Ok(Self::Picture(ImageFormat::Tga)),
            None if extension == "asc" => Ok(Self::AsciiGrid),
            None => Err(match ImageFormat::from_extension(&extension).filter(ImageFormat::reading_enabled) {
                Some(format) => format!("this is not a {} picture", picture::name(format)),
                None => {
                    "this is not a heightmap, a Warcraft III map or a Moving AI grid; if it is raw samples, \
                         give its shape with --raw-size WxH"
                        .into()
                }
            }
            .into()),
        }
    }

    fn signed(head: &[u8]) -> Option<Self> {
        match image::guess_format(head) {
            Ok(ImageFormat::Tiff) => Some(Self::Tiff),
            Ok(ImageFormat::OpenExr) => Some(Self::Exr),
            // Two letters are also a likely first sample, so the bytes that BMP reserves must be zero too.
            Ok(ImageFormat::Bmp) if head.get(6..10) != Some(&[0; 4]) => None,
            Ok(format) if format.reading_enabled() => Some(Self::Picture(format)),
            // BigTIFF.
            _ if head.starts_with(b"II+\0\x08\0") || head.starts_with(b"MM\0+\0\x08") => Some(Self::Tiff),
            _ => ascii_grid::has_signature(head).then_some(Self::AsciiGrid),
        }
    }

    pub(super) fn read(
        self,
        path: &Path,
        bounds: Bounds,
        options: &HeightmapOptions,
        sidecar: Option<&Sidecar>,
        remarks: &mut Remarks,
    ) -> Result<Raster, Cause> {
        let picture = match self {
            Self::Picture(format) => picture::read(path, format, bounds)?,
            Self::Tiff => match tiff::read(path, bounds)? {
                tiff::Contents::Heights(raster) => return Ok(raster),
                tiff::Contents::Colors(picture) => picture,
            },
            Self::Exr => return exr::read(path, bounds, remarks),
            Self::AsciiGrid => return ascii_grid::read(path, bounds),
            Self::Raw => return raw::read(path, bounds, options, sidecar, remarks),
        };
        colors::heights(picture, options.encoding, remarks)
    }
}
