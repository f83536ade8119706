//! Reading a colour from a texture.

use bevy::math::{Vec2, Vec4};
use highground_content::Texture;

use crate::srgb::linear;

pub(super) struct Mipmap<'a> {
    side: usize,
    pixels: &'a [[u8; 4]],
}

impl<'a> Mipmap<'a> {
    /// The smallest that still has a texel for each sample, when the whole texture spans this many of them.
    pub(super) fn spanning(texture: &'a Texture, samples: f32) -> Self {
        let (mut side, mut pixels) = (texture.side as usize, &texture.pixels[..]);
        while side > 1 && (side / 2) as f32 >= samples {
            (side, pixels) = (side / 2, &pixels[side * side..]);
        }
        Self { side, pixels }
    }

    pub(super) fn texel(&self, uv: Vec2) -> [u8; 4] {
        let index = |part: f32| ((part - part.floor()) * self.side as f32) as usize % self.side;
        self.pixels[index(uv.y) * self.side + index(uv.x)]
    }

    /// Linear, with its alpha.
    pub(super) fn color(&self, uv: Vec2) -> Vec4 {
        let [red, green, blue, alpha] = self.texel(uv);
        linear([red, green, blue]).extend(f32::from(alpha) / 255.0)
    }
}
