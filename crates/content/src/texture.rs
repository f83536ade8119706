//! Textures with their mipmaps, and the pair that makes a ground or cliff material.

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
    /// `largest` is `side` rows of `side` pixels.
    pub(crate) fn with_mipmaps(side: u32, largest: impl Iterator<Item = [u8; 4]>) -> Self {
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
