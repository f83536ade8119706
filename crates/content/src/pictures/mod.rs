//! A user's pictures, of any size, depth and format, made into textures.

mod material;
mod model_texture;

use std::io::Cursor;

use glam::{Vec3, Vec4};
use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits};
pub(crate) use material::{material, placeholder_material};
pub(crate) use model_texture::{Sampling, model_texture};

const MAX_SIDE: u32 = 16_384;
const MAX_DECODED_BYTES: u64 = 1 << 30;

pub(crate) fn linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn linear_color(color: [u8; 3]) -> Vec3 {
    color.map(|part| linear(f32::from(part) / 255.0)).into()
}

pub(crate) fn srgb_color(color: Vec3) -> [u8; 3] {
    let encode =
        |part: f32| if part <= 0.003_130_8 { part * 12.92 } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 };
    color.to_array().map(|part| byte(encode(part)))
}

fn byte(part: f32) -> u8 {
    (part * 255.0).round() as u8
}

pub(crate) struct Picture(DynamicImage);

/// What the numbers of a picture stand for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// Heights or normals, which are taken as they are.
    Data,
    /// sRGB, or linear light in a float picture. Alpha is ignored.
    Color,
    /// As a colour, but multiplied by its alpha.
    CutOut,
}

impl Picture {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        // TGA alone has no signature.
        let known = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), known.unwrap_or(ImageFormat::Tga));
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        limits.max_alloc = Some(MAX_DECODED_BYTES);
        reader.limits(limits);
        match reader.decode() {
            Ok(image) if image.width() > 0 && image.height() > 0 => Ok(Self(image)),
            Err(ImageError::Limits(_)) if known.is_some() => {
                Err(format!("the picture is past the limit of {MAX_SIDE} pixels a side or 1 GiB"))
            }
            Err(error) if known.is_some() => Err(format!("the picture cannot be read: {error}")),
            _ => Err("it is not a PNG, JPEG, WebP, TGA, TIFF, BMP or OpenEXR picture".into()),
        }
    }

    /// Its width divided by its height.
    pub(crate) fn aspect(&self) -> f32 {
        self.0.width() as f32 / self.0.height() as f32
    }

    /// In sRGB.
    pub(crate) fn mean_color(&self) -> [u8; 3] {
        srgb_color(self.resampled(16, Meaning::Color).iter().sum::<Vec4>().truncate() / 256.0)
    }

    /// `side` rows of `side` pixels, through a tent filter that wraps at the edges.
    fn resampled(&self, side: u32, meaning: Meaning) -> Vec<Vec4> {
        let (across, down) = (taps(self.0.width(), side), taps(self.0.height(), side));
        let mut narrow = Vec::with_capacity(side as usize * self.0.height() as usize);
        self.for_each_row(meaning, |row| {
            narrow.extend(
                across.iter().map(|taps| taps.iter().map(|&(x, weight)| row[x] * weight).sum::<Vec4>()),
            );
        });
        let side = side as usize;
        let mut pixels = vec![Vec4::ZERO; side * side];
        for (row, taps) in pixels.chunks_mut(side).zip(down) {
            for (y, weight) in taps {
                row.iter_mut().zip(&narrow[y * side..]).for_each(|(sum, &pixel)| *sum += pixel * weight);
            }
        }
        pixels
    }

    fn for_each_row(&self, meaning: Meaning, visit: impl FnMut(&[Vec4])) {
        let table = |most: u16| -> Vec<f32> {
            let shares = (0..=most).map(|sample| f32::from(sample) / f32::from(most));
            shares.map(|share| if meaning == Meaning::Data { share } else { linear(share) }).collect()
        };
        if let Some(flat) = self.0.as_flat_samples_u8() {
            let table = table(255);
            self.rows(flat.samples, meaning, |at| table[usize::from(at)], |at| f32::from(at) / 255.0, visit);
        } else if let Some(flat) = self.0.as_flat_samples_u16() {
            let table = table(65_535);
            self.rows(
                flat.samples,
                meaning,
                |at| table[usize::from(at)],
                |at| f32::from(at) / 65_535.0,
                visit,
            );
        } else if let Some(flat) = self.0.as_flat_samples_f32() {
            let tame = |at: f32| if at.is_finite() { at.clamp(-1e9, 1e9) } else { 0.0 };
            self.rows(flat.samples, meaning, tame, |at| tame(at).clamp(0.0, 1.0), visit);
        }
    }

    fn rows<T: Copy>(
        &self,
        samples: &[T],
        meaning: Meaning,
        value: impl Fn(T) -> f32,
        alpha: impl Fn(T) -> f32,
        mut visit: impl FnMut(&[Vec4]),
    ) {
        let (channels, mut row) = (usize::from(self.0.color().channel_count()), Vec::new());
        for samples in samples.chunks_exact(channels * self.0.width() as usize) {
            row.clear();
            row.extend(samples.chunks_exact(channels).map(|pixel| {
                let color = match *pixel {
                    [red, green, blue, ..] => Vec3::new(value(red), value(green), value(blue)),
                    _ => Vec3::splat(value(pixel[0])),
                };
                let has_alpha = meaning == Meaning::CutOut && channels % 2 == 0;
                color.extend(1.0) * if has_alpha { alpha(pixel[channels - 1]) } else { 1.0 }
            }));
            visit(&row);
        }
    }
}

/// For each of `to` pixels, which of `from` it is made of, and their weights.
fn taps(from: u32, to: u32) -> Vec<Vec<(usize, f32)>> {
    let step = from as f32 / to as f32;
    let reach = step.max(1.0);
    let taps_of = |index: u32| {
        let center = (index as f32 + 0.5) * step - 0.5;
        let sources = (center - reach).floor() as i32 + 1..(center + reach).ceil() as i32;
        let weight = |source: i32| reach - (source as f32 - center).abs();
        let total: f32 = sources.clone().map(weight).sum();
        sources.map(|source| (source.rem_euclid(from as i32) as usize, weight(source) / total)).collect()
    };
    (0..to).map(taps_of).collect()
}
