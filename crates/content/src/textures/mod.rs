//! Tiling textures for the ground and its walls.

mod noise;
mod sheet;
mod summer;

use glam::Vec2;
use highground_map::Seed;

use crate::{Material, Texture};

/// The built-in material with this id, such as `summer/grass`.
pub(crate) fn builtin_material(id: &str) -> Option<Material> {
    let name = id.strip_prefix("summer/")?;
    let seed = Seed::new(0).with_text(name);
    Some(match name {
        "grass" => summer::grass(seed),
        "dirt" => summer::dirt(seed),
        "rock" => summer::rock(seed),
        "sand" => summer::sand(seed),
        "stone" => summer::cliff(seed, [6, 11], [[132.0, 122.0, 110.0], [172.0, 150.0, 118.0]]),
        "slate" => summer::cliff(seed, [11, 5], [[96.0, 106.0, 122.0], [132.0, 140.0, 154.0]]),
        "sandstone" => summer::cliff(seed, [3, 16], [[190.0, 128.0, 82.0], [218.0, 174.0, 120.0]]),
        _ => return None,
    })
}

/// A faint grain in an sRGB colour.
pub(crate) fn plain_material(color: [u8; 3]) -> Material {
    summer::plain(Seed::new(0), color)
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

#[cfg(test)]
mod tests {
    use highground_map::ContentPack;

    use super::*;

    fn builtin_materials() -> Vec<(String, [u8; 3], Material)> {
        let tileset = ContentPack::builtin().tilesets.remove(0);
        let ground = tileset.layers.into_iter().map(|layer| (layer.name, layer.color));
        let layers = ground.chain(tileset.cliffs.into_iter().map(|layer| (layer.name, layer.color)));
        layers
            .map(|(name, color)| (name.clone(), color, builtin_material(&format!("summer/{name}")).unwrap()))
            .collect()
    }

    #[test]
    fn every_built_in_layer_has_a_texture_of_its_own_that_tiles() {
        let side = Material::SIDE as usize;
        for (name, color, made) in builtin_materials() {
            assert_ne!(made, plain_material(color), "{name}");
            assert_eq!(made.color.pixels.len(), (4 * side * side - 1) / 3, "{name}");
            for (across, along) in [(1, side), (side, 1)] {
                let step_between = |a: usize, b: usize| -> u32 {
                    let green = |line: usize, at: usize| made.color.pixels[line * across + at * along][1];
                    (0..side).map(|at| u32::from(green(a, at).abs_diff(green(b, at)))).sum()
                };
                let largest_inside = (1..side).map(|line| step_between(line - 1, line)).max().unwrap();
                assert!(step_between(side - 1, 0) <= largest_inside * 5 / 4, "{name} has a seam");
            }
        }
    }
}
