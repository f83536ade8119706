//! A user's picture as the shape of the brush.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use glam::DVec2;
use image::{ImageError, ImageReader};
use serde::{Deserialize, Serialize};

use crate::field::Field;
use crate::{EditError, inline};

const MAX_SIDE: u32 = 4096;

/// A grey picture whose longer side spans the brush: white acts fully, and black or clear not at all.
///
/// A picture that is all black acts wherever it is opaque. In JSON it is a `data:` URL.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BrushImage(Arc<Decoded>);

struct Decoded {
    file: Vec<u8>,
    samples: Field<u16>,
}

impl BrushImage {
    /// From the bytes of a PNG file of any depth and colour type, up to 4096 pixels a side.
    pub fn decode(file: &[u8]) -> Result<Self, EditError> {
        let reader =
            || ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(ImageError::IoError);
        let refusal = |error| {
            EditError::Invalid(match error {
                ImageError::Unsupported(_) => "it is not a PNG picture".into(),
                other => format!("the picture is damaged: {other}"),
            })
        };
        let (width, height) = reader().and_then(ImageReader::into_dimensions).map_err(refusal)?;
        if width.max(height) > MAX_SIDE {
            return Err(EditError::Invalid(format!(
                "the picture is {width} × {height} pixels; the limit for a brush is {MAX_SIDE} a side"
            )));
        }
        let pixels = reader().and_then(ImageReader::decode).map_err(refusal)?.into_luma_alpha16();
        let is_black = pixels.pixels().all(|pixel| pixel[0] == 0 || pixel[1] == 0);
        let is_stencil = is_black && pixels.pixels().any(|pixel| pixel[1] < u16::MAX);
        let all = highground_map::Rect::new([0, 0], [width as i32, height as i32]);
        let samples = Field::from_fn(all, |[x, z]: [i32; 2]| {
            let [grey, alpha] = pixels[(x as u32, z as u32)].0.map(u32::from);
            (if is_stencil { alpha } else { grey * alpha / 65_535 }) as u16
        });
        Ok(Self(Arc::new(Decoded { file: file.to_vec(), samples })))
    }

    /// From 0 to 1, at an offset from the brush's centre in radii.
    pub(super) fn sample(&self, offset: DVec2) -> f64 {
        let samples = &self.0.samples;
        let size = DVec2::from(samples.sites.max.map(f64::from));
        let pixel = (offset * size.max_element() + size) / 2.0;
        if pixel.min_element() < 0.0 || pixel.cmpgt(size).any() {
            return 0.0;
        }
        samples.interpolated(pixel - 0.5, f64::from) / 65_535.0
    }
}

impl PartialEq for BrushImage {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.file == other.0.file
    }
}

impl fmt::Debug for BrushImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BrushImage").field(&self.0.samples.sites.size()).finish()
    }
}

impl TryFrom<String> for BrushImage {
    type Error = String;

    fn try_from(url: String) -> Result<Self, String> {
        inline::read("brush_image", &url, Self::decode)
    }
}

impl From<BrushImage> for String {
    fn from(image: BrushImage) -> Self {
        inline::write("image/png", &image.0.file)
    }
}
