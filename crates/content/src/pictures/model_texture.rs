//! The texture of a user's model or card.

use glam::Vec4;
use highground_map::Seed;
use image::imageops::FilterType;

use super::{Meaning, Picture, byte, srgb_color};
use crate::Texture;

const MAX_SIDE: u32 = 2048;
/// Pixel art is enlarged to this, so that its pixels stay square under a smooth filter.
const PIXEL_ART_SIDE: u32 = 512;

/// How a material reads its picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    /// Pixels with less alpha than this are cut out. With 0, none are.
    pub(crate) cutoff: u8,
    pub(crate) is_pixel_art: bool,
}

pub(crate) fn model_texture(picture: &Picture, sampling: Sampling) -> Texture {
    let side = picture.0.width().max(picture.0.height()).next_power_of_two().min(MAX_SIDE);
    if sampling.is_pixel_art && side < PIXEL_ART_SIDE {
        let enlarged = picture.0.resize_exact(PIXEL_ART_SIDE, PIXEL_ART_SIDE, FilterType::Nearest);
        return model_texture(&Picture(enlarged), sampling);
    }
    let largest =
        picture.resampled(side, if sampling.cutoff == 0 { Meaning::Color } else { Meaning::CutOut });
    let mut levels: Vec<_> = std::iter::successors(Some(largest), |level| halved(level)).collect();
    fill_clear_pixels(&mut levels);
    let cutoff = (f32::from(sampling.cutoff) - 0.5).max(0.0) / 255.0;
    let coverage = levels[0].iter().filter(|pixel| pixel.w >= cutoff).count() as f64 / levels[0].len() as f64;
    levels.iter_mut().skip(1).for_each(|level| break_ties(level));
    let pixels = levels.iter().enumerate().flat_map(|(number, level)| {
        let cutoff = if number == 0 { cutoff } else { cutoff_for(level, coverage) };
        level.iter().map(move |pixel| {
            let [red, green, blue] = srgb_color(pixel.truncate());
            [red, green, blue, if coverage == 1.0 { 255 } else { recentred(pixel.w, cutoff) }]
        })
    });
    Texture { side, pixels: pixels.collect() }
}

fn halved(level: &[Vec4]) -> Option<Vec<Vec4>> {
    let (side, half) = (level.len().isqrt(), level.len().isqrt() / 2);
    let mean = |index: usize| {
        let corner = index / half * 2 * side + index % half * 2;
        [0, 1, side, side + 1].iter().map(|step| level[corner + step]).sum::<Vec4>() / 4.0
    };
    (half > 0).then(|| (0..half * half).map(mean).collect())
}

/// Divides colours by their alpha, and gives clear pixels the colour around them, so that edges have no dark rim.
fn fill_clear_pixels(levels: &mut [Vec<Vec4>]) {
    let mut smaller: &[Vec4] = &[Vec4::ONE];
    for level in levels.iter_mut().rev() {
        let side = level.len().isqrt();
        for (index, pixel) in level.iter_mut().enumerate() {
            let around = smaller[index / side / 2 * (side / 2) + index % side / 2];
            *pixel = if pixel.w > 1e-5 { *pixel / pixel.w } else { around }.with_w(pixel.w);
        }
        smaller = level;
    }
}

/// The means of a hard mask take few values, and equal pixels could only be kept or cut all together.
fn break_ties(level: &mut [Vec4]) {
    for (index, pixel) in level.iter_mut().enumerate().filter(|(_, pixel)| pixel.w < 1.0) {
        pixel.w *= 1.0 - f32::from(Seed::new(index as u64).bits() as u8) * 1e-5;
    }
}

/// The alpha that this share of the pixels reach, so that leaves do not thin out with distance.
fn cutoff_for(level: &[Vec4], coverage: f64) -> f32 {
    let mut alphas: Vec<_> = level.iter().map(|pixel| pixel.w).collect();
    let kept = ((level.len() as f64 * coverage).round() as usize).max(1);
    alphas.select_nth_unstable_by(level.len() - kept, f32::total_cmp).1.max(1e-3)
}

/// Moves the cutoff to a half, which is where models are cut out.
fn recentred(alpha: f32, cutoff: f32) -> u8 {
    if alpha < cutoff {
        byte(0.5 * alpha / cutoff).min(127)
    } else {
        byte(1.0 - 0.5 * (1.0 - alpha) / (1.0 - cutoff).max(1e-3)).max(128)
    }
}
