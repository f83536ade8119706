//! Tiling textures for the ground and its walls, and the noise and sheets that they are painted with.

// A plain material needs only some of what the built-in ones do.
#![cfg_attr(not(feature = "builtin-pack"), allow(dead_code))]

#[cfg(feature = "builtin-pack")]
pub(crate) mod builtin;
mod dice;
mod field;
mod noise;
mod sheet;

use glam::{Vec2, Vec3};
use highground_map::Seed;

use self::dice::Dice;
use self::field::Field;
use self::sheet::Sheet;
use crate::{Material, Texture};

/// A faint grain in an sRGB colour.
pub(crate) fn plain_material(color: [u8; 3]) -> Material {
    let (color, mottle) =
        (Vec3::from(color.map(f32::from)), Field::clouds(&mut Dice(Seed::new(0)), [8, 8], 4));
    Sheet::new(|at| (color * (1.0 + 0.1 * mottle.at(at)), 2.0 * mottle.at(at))).finish(1.0)
}

/// Smooth noise for shaders: red and green are independent clouds, blue and alpha the slopes of ripples.
#[doc(hidden)]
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
