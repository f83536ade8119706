//! A square of colour and height that wraps at its edges, to paint a material on.

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{Material, Texture};

const SIDE: i32 = Material::SIDE as i32;

/// A colour in sRGB from 0 to 255, and a height from 0 to 1.
pub(super) type Paint = (Vec3, f32);

pub(super) struct Sheet(Vec<Paint>);

impl Sheet {
    /// `paint` is given places from 0 to 1.
    pub(super) fn new(paint: impl Fn(Vec2) -> Paint + Sync) -> Self {
        let place = |index: i32| IVec2::new(index % SIDE, index / SIDE).as_vec2() / SIDE as f32;
        Self((0..SIDE * SIDE).into_par_iter().map(|index| paint(place(index))).collect())
    }

    fn index(pixel: IVec2) -> usize {
        (pixel.y.rem_euclid(SIDE) * SIDE + pixel.x.rem_euclid(SIDE)) as usize
    }

    /// Paints an ellipse with soft edges. `center` is from 0 to 1, and `radii` are in pixels. `paint` is given
    /// a place in the unit disc, with X along `direction`, and what lies there.
    pub(super) fn dab(
        &mut self,
        center: Vec2,
        direction: Vec2,
        radii: Vec2,
        paint: impl Fn(Vec2, Paint) -> Paint,
    ) {
        let (center, reach) = (center * SIDE as f32, radii.max_element().ceil() as i32 + 1);
        for step in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y))) {
            let pixel = center.as_ivec2() + step;
            let offset = pixel.as_vec2() - center;
            let local = Vec2::new(offset.dot(direction), direction.perp_dot(offset)) / radii;
            let cover = ((1.0 - local.length()) * radii.min_element()).min(1.0);
            if cover > 0.0 {
                let under = &mut self.0[Self::index(pixel)];
                let (color, height) = paint(local, *under);
                *under = (under.0.lerp(color, cover), under.1 + (height - under.1) * cover);
            }
        }
    }

    /// `relief` is how tall a height of 1 is, in pixels.
    pub(super) fn finish(self, relief: f32) -> Material {
        let byte = |part: f32| (part * 255.0).round() as u8;
        let color =
            self.0.iter().map(|(color, height)| [color.x as u8, color.y as u8, color.z as u8, byte(*height)]);
        let normal = (0..SIDE * SIDE).map(|index| {
            let height = |step: IVec2| self.0[Self::index(IVec2::new(index % SIDE, index / SIDE) + step)].1;
            let fall = |step: IVec2| (height(-step) - height(step)) * relief / 2.0;
            let normal = Vec3::new(fall(IVec2::X), fall(IVec2::Y), 1.0).normalize() * 0.5 + 0.5;
            [byte(normal.x), byte(normal.y), byte(normal.z), 255]
        });
        Material {
            color: Texture::with_mipmaps(Material::SIDE, color),
            normal: Texture::with_mipmaps(Material::SIDE, normal),
        }
    }
}
