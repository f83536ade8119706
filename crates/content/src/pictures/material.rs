//! A ground or cliff material from a colour picture, and a normal and a height map where there are any.

use glam::{Vec3, Vec4};

use super::{Meaning, Picture, byte, srgb_color};
use crate::{Material, Texture};

const SIDE: usize = Material::SIDE as usize;
/// How tall a height of 1 is, in pixels, where normals follow from the height.
const RELIEF: f32 = 5.0;
/// Brightness that varies by less than this is not stretched further, or a faint grain would become rubble.
const LEAST_BRIGHTNESS_RANGE: f32 = 0.3;

/// With `normal` goes whether its green points down the picture.
pub(crate) fn material(
    color: &Picture,
    normal: Option<(&Picture, bool)>,
    height: Option<&Picture>,
) -> Material {
    let colors: Vec<_> = color
        .resampled(Material::SIDE, Meaning::Color)
        .iter()
        .map(|pixel| srgb_color(pixel.truncate()))
        .collect();
    let heights = match height {
        Some(map) => stretched(
            map.resampled(Material::SIDE, Meaning::Data).iter().map(|pixel| pixel.x).collect(),
            1e-4,
        ),
        None => {
            let brightness =
                |color: &[u8; 3]| Vec3::from(color.map(f32::from)).dot(Vec3::new(0.3, 0.6, 0.1)) / 255.0;
            stretched(blurred(&colors.iter().map(brightness).collect::<Vec<_>>()), LEAST_BRIGHTNESS_RANGE)
        }
    };
    let normals = match normal {
        Some((map, is_dx)) => mapped_normals(&map.resampled(Material::SIDE, Meaning::Data), is_dx),
        None => derived_normals(&heights),
    };
    let color =
        colors.iter().zip(&heights).map(|(&[red, green, blue], &height)| [red, green, blue, byte(height)]);
    let normal = normals
        .iter()
        .map(|normal| (normal.normalize_or(Vec3::Z) * 0.5 + 0.5).extend(1.0).to_array().map(byte));
    Material {
        color: Texture::with_mipmaps(Material::SIDE, color),
        normal: Texture::with_mipmaps(Material::SIDE, normal),
    }
}

/// A magenta checker, which stands for pictures that are missing or broken.
pub(crate) fn placeholder_material() -> Material {
    let square = |index: usize| (index % SIDE / 64 + index / SIDE / 64) % 2;
    let color = (0..SIDE * SIDE).map(|index| [[255, 0, 255, 128], [96, 0, 96, 128]][square(index)]);
    Material {
        color: Texture::with_mipmaps(Material::SIDE, color),
        normal: Texture::with_mipmaps(Material::SIDE, std::iter::repeat_n([128, 128, 255, 255], SIDE * SIDE)),
    }
}

/// Spreads all but the lowest and highest hundredth over 0.1 to 0.9, so that any two layers blend evenly.
fn stretched(heights: Vec<f32>, least_range: f32) -> Vec<f32> {
    let mut sorted = heights.clone();
    let [low, high] =
        [1, 99].map(|percent| *sorted.select_nth_unstable_by(SIDE * SIDE * percent / 100, f32::total_cmp).1);
    let gain = 0.8 / (high - low).max(least_range);
    heights.into_iter().map(|height| (0.5 + (height - low.midpoint(high)) * gain).clamp(0.0, 1.0)).collect()
}

fn beside(values: &[f32], index: usize, [right, down]: [isize; 2]) -> f32 {
    let wrapped = |at: usize, step| at.wrapping_add_signed(step) % SIDE;
    values[wrapped(index / SIDE, down) * SIDE + wrapped(index % SIDE, right)]
}

fn blurred(values: &[f32]) -> Vec<f32> {
    let along = |values: &[f32], [x, y]: [isize; 2]| -> Vec<f32> {
        let mean =
            |index| (-2..=2).map(|step| beside(values, index, [x * step, y * step])).sum::<f32>() / 5.0;
        (0..values.len()).map(mean).collect()
    };
    along(&along(values, [1, 0]), [0, 1])
}

fn derived_normals(heights: &[f32]) -> Vec<Vec3> {
    let fall = |index, [x, y]: [isize; 2]| {
        (beside(heights, index, [-x, -y]) - beside(heights, index, [x, y])) * RELIEF / 2.0
    };
    (0..heights.len()).map(|index| Vec3::new(fall(index, [1, 0]), fall(index, [0, 1]), 1.0)).collect()
}

fn mapped_normals(pixels: &[Vec4], is_dx: bool) -> Vec<Vec3> {
    // A float map may hold the normals themselves, and a map of two channels leaves blue empty.
    let is_signed = pixels.iter().filter(|pixel| pixel.x < 0.0 || pixel.y < 0.0).count() > pixels.len() / 20;
    let normal = |pixel: &Vec4| {
        let Vec3 { x, y, z } = if is_signed { pixel.truncate() } else { pixel.truncate() * 2.0 - 1.0 };
        Vec3::new(
            x,
            if is_dx { y } else { -y },
            if z > 0.0 { z } else { (1.0 - x * x - y * y).max(0.01).sqrt() },
        )
    };
    pixels.iter().map(normal).collect()
}
