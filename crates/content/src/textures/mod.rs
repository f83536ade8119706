//! Tiling textures for the ground and its walls.

mod noise;
mod sheet;
mod summer;

use glam::Vec2;
use highground_map::Seed;

/// A square RGBA texture that tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Pixels along a side of the largest mipmap; a power of two.
    pub side: u32,
    /// Every mipmap, from the largest down to one pixel, each row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Texture {
    fn with_mipmaps(side: u32, largest: impl Iterator<Item = [u8; 4]>) -> Self {
        let mut pixels: Vec<_> = largest.collect();
        let (mut start, mut width) = (0, side as usize);
        while width > 1 {
            for index in 0..width * width / 4 {
                let corner = start + index / (width / 2) * 2 * width + index % (width / 2) * 2;
                let sum = |part: usize| {
                    [0, 1, width, width + 1]
                        .map(|step| u16::from(pixels[corner + step][part]))
                        .iter()
                        .sum::<u16>()
                };
                pixels.push([0, 1, 2, 3].map(|part| ((sum(part) + 2) / 4) as u8));
            }
            (start, width) = (start + width * width, width / 2);
        }
        Self { side, pixels }
    }

    /// How many mipmaps it has.
    pub fn mipmap_count(&self) -> u32 {
        self.side.ilog2() + 1
    }
}

/// The textures of one ground or cliff layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Material {
    /// Colour in sRGB, with the height that layers are blended by in alpha.
    pub color: Texture,
    /// Normals: red along the rows, green down the columns.
    pub normal: Texture,
}

impl Material {
    /// Pixels along a side of both textures.
    pub const SIDE: u32 = 512;
}

/// The built-in material of the layer with this name; for any other name, a plain one in the sRGB `color`.
pub fn material(name: &str, color: [u8; 3]) -> Material {
    let seed = Seed::new(0).with_text(name);
    match name {
        "grass" => summer::grass(seed),
        "dirt" => summer::dirt(seed),
        "rock" => summer::rock(seed),
        "sand" => summer::sand(seed),
        "stone" => summer::cliff(seed, [6, 11], [[132.0, 122.0, 110.0], [172.0, 150.0, 118.0]]),
        "slate" => summer::cliff(seed, [11, 5], [[96.0, 106.0, 122.0], [132.0, 140.0, 154.0]]),
        "sandstone" => summer::cliff(seed, [3, 16], [[190.0, 128.0, 82.0], [218.0, 174.0, 120.0]]),
        _ => summer::plain(seed, color),
    }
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
        layers.map(|(name, color)| (name.clone(), color, material(&name, color))).collect()
    }

    #[test]
    fn every_built_in_layer_has_a_texture_of_its_own_that_tiles() {
        let side = Material::SIDE as usize;
        for (name, color, made) in builtin_materials() {
            assert_ne!(made, summer::plain(Seed::new(0).with_text(&name), color), "{name}");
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
