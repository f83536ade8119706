//! A layer's texture at the size that the baked ground shows it, to be read on the CPU.

use glam::{Vec2, Vec3, Vec4};
use highground_content::Library;
use highground_map::pack::LayerLook;

use super::materials::linear;

pub(super) struct Swatch {
    /// Linear colour, and the height that layers are blended by.
    texels: Vec<Vec4>,
    /// A power of two.
    side: usize,
    texels_per_metre: f32,
    is_regular: bool,
}

impl Swatch {
    pub(super) fn plain(color: [u8; 3]) -> Self {
        Self { texels: vec![linear(color).extend(0.5)], side: 1, texels_per_metre: 0.0, is_regular: true }
    }

    pub(super) fn new(library: &Library, look: &LayerLook, color: [u8; 3], pixels_per_metre: f32) -> Self {
        let (texture, metres) = (library.material(look, color).color, look.scale.to_f32().max(0.01));
        let (mut start, mut side) = (0, texture.side as usize);
        while side > 1 && side as f32 > 1.5 * metres * pixels_per_metre {
            (start, side) = (start + side * side, side / 2);
        }
        let tint = linear(look.tint);
        let texel = |&[red, green, blue, height]: &[u8; 4]| {
            (linear([red, green, blue]) * tint).extend(f32::from(height) / 255.0)
        };
        let texels = texture.pixels[start..][..side * side].iter().map(texel).collect();
        Self { texels, side, texels_per_metre: side as f32 / metres, is_regular: look.is_regular }
    }

    /// Draws its colours toward their mean. Grass is mere grain otherwise, at the size that it is baked at.
    pub(super) fn calmed(mut self) -> Self {
        let mean = self.texels.iter().map(|texel| texel.truncate()).sum::<Vec3>() / self.texels.len() as f32;
        self.texels.iter_mut().for_each(|texel| *texel = texel.truncate().lerp(mean, 0.25).extend(texel.w));
        self
    }

    /// Each whole number of `patch` shows the texture at another offset, which hides its repeat.
    pub(super) fn at(&self, point: Vec2, patch: f32) -> Vec4 {
        const OFFSET: Vec2 = Vec2::new(3.17, 5.71);
        if self.is_regular {
            return self.filtered(point);
        }
        let (first, part) = (patch.floor(), ((patch - patch.floor() - 0.5) * 8.0 + 0.5).clamp(0.0, 1.0));
        let shifted = |step: f32| self.filtered(point + (first + step) * OFFSET);
        if part == 0.0 || part == 1.0 { shifted(part) } else { shifted(0.0).lerp(shifted(1.0), part) }
    }

    fn filtered(&self, point: Vec2) -> Vec4 {
        let place = point * self.texels_per_metre;
        let (first, part) = (place.floor().as_ivec2(), place - place.floor());
        let wrapped = |index: i32| index as usize & (self.side - 1);
        let texel = |x: i32, z: i32| {
            self.texels[wrapped(first.y.wrapping_add(z)) * self.side + wrapped(first.x.wrapping_add(x))]
        };
        texel(0, 0).lerp(texel(1, 0), part.x).lerp(texel(0, 1).lerp(texel(1, 1), part.x), part.y)
    }
}
