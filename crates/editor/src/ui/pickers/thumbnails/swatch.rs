//! A piece of a layer's texture, lit from the upper left.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{ColorImage, Rgba};
use highground_content::Material;

use super::sampling::Mipmap;
use crate::srgb::linear;

/// The part of the texture that the picture's width shows. All of it would be too fine to tell apart.
const CROP: f32 = 0.4;
const SAMPLES: [[f32; 2]; 4] = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];

pub(super) fn draw(material: &Material, tint: [u8; 3], [width, height]: [usize; 2]) -> ColorImage {
    let (span, tint) = (width.max(height) as f32 / CROP, linear(tint));
    let [color, normal] = [&material.color, &material.normal].map(|texture| Mipmap::spanning(texture, span));
    let lit = |uv: Vec2| {
        let [right, down, ..] = normal.texel(uv).map(|part| f32::from(part) / 127.5 - 1.0);
        color.color(uv).truncate() * tint * (1.0 - 0.5 * (right + down)).max(0.3)
    };
    let pixels = (0..width * height).map(|index| {
        let corner = Vec2::new((index % width) as f32, (index / width) as f32);
        let sum: Vec3 = SAMPLES.into_iter().map(|at| lit((corner + Vec2::from(at)) / span)).sum();
        let mean = sum / SAMPLES.len() as f32;
        Rgba::from_rgb(mean.x, mean.y, mean.z).into()
    });
    ColorImage::new([width, height], pixels.collect())
}
