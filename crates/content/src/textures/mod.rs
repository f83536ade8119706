//! Tiling textures for the ground and its walls.
//!
//! Each is painted on a sheet of colour and height: forms first, then the light on them, then brush marks.
//! The techniques take their colours as arguments, and each climate is a palette for them.

mod brushes;
mod chisel;
mod cliffs;
mod color;
mod desert;
mod dice;
mod drifts;
mod field;
mod grass;
mod light;
mod noise;
mod outline;
mod plants;
mod sheet;
mod soils;
mod stones;
mod summer;
#[cfg(test)]
mod tests;
mod winter;

use glam::{Vec2, Vec3};
use highground_map::Seed;

use self::dice::Dice;
use self::field::Field;
use self::sheet::Sheet;
use crate::{Material, Texture};

/// The built-in material with this id, such as `summer/grass`.
pub(crate) fn builtin_material(id: &str) -> Option<Material> {
    let (climate, name) = id.split_once('/')?;
    let dice = &mut Dice(Seed::new(0).with_text(id));
    let mut sheet = match climate {
        "summer" => summer::paint(name, dice),
        "winter" => winter::paint(name, dice),
        "desert" => desert::paint(name, dice),
        _ => None,
    }?;
    sheet.even_out();
    // Some light is painted in already, so the sun adds only part of the relief.
    Some(sheet.finish(0.42))
}

/// A faint grain in an sRGB colour.
pub(crate) fn plain_material(color: [u8; 3]) -> Material {
    let (color, mottle) =
        (Vec3::from(color.map(f32::from)), Field::clouds(&mut Dice(Seed::new(0)), [8, 8], 4));
    Sheet::new(|at| (color * (1.0 + 0.1 * mottle.at(at)), 2.0 * mottle.at(at))).finish(1.0)
}

/// Smooth noise for shaders: red and green are independent clouds, blue and alpha the slopes of ripples.
pub fn noise_texture() -> Texture {
    const SIDE: u32 = 256;
    let pixels = (0..SIDE * SIDE).map(|index| {
        let at = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
        let cloud = |number, period| noise::fractal(Seed::new(number), at, [period; 2], 4);
        let ripple = |step: Vec2| noise::fractal(Seed::new(3), at + step / SIDE as f32, [7, 10], 3);
        let slope = |step: Vec2| 0.5 + 4.0 * (ripple(step) - ripple(-step));
        [cloud(1, 4), cloud(2, 6), slope(Vec2::X), slope(Vec2::Y)].map(|part| (part * 255.0) as u8)
    });
    Texture::with_mipmaps(SIDE, pixels)
}
