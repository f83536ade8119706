//! A square of colour and height that wraps at its edges, to paint a material on.

use glam::{Vec2, Vec3};

use super::field::{Field, SIDE, index, place, soften};
use crate::{Material, Texture};

/// What lies at one pixel.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub(super) color: Vec3,
    /// In pixels, so that slopes are true.
    pub(super) height: f32,
}

impl Paint {
    pub(super) fn tint(&mut self, color: Vec3, amount: f32) {
        self.color = self.color.lerp(color, amount);
    }

    pub(super) fn cover(&mut self, color: Vec3, height: f32, amount: f32) {
        self.tint(color, amount);
        self.height += (height - self.height) * amount;
    }

    /// Covers only what is lower, so that marks overlap alike in whatever order they are made.
    pub(super) fn stack(&mut self, color: Vec3, height: f32, amount: f32) {
        self.cover(color, height, amount * ((height - self.height) * 2.0).clamp(0.0, 1.0));
    }
}

pub(super) struct Sheet(Vec<Paint>);

impl Sheet {
    /// `paint` gives the colour and height at a place, in pixels.
    pub(super) fn new(paint: impl Fn(Vec2) -> (Vec3, f32)) -> Self {
        let paints = (0..SIDE * SIDE).map(|index| paint(place(index)));
        Self(paints.map(|(color, height)| Paint { color, height }).collect())
    }

    pub(super) fn at(&self, at: Vec2) -> Paint {
        self.0[index(at)]
    }

    pub(super) fn heights(&self) -> Field {
        Field(self.0.iter().map(|paint| paint.height).collect())
    }

    pub(super) fn repaint(&mut self, paint: impl Fn(Vec2, &mut Paint)) {
        self.0.iter_mut().enumerate().for_each(|(index, under)| paint(place(index), under));
    }

    /// Repaints a box, which may cross the edges.
    pub(super) fn repaint_box(&mut self, low: Vec2, high: Vec2, paint: impl Fn(Vec2, &mut Paint)) {
        let (low, high) = (low.floor().as_ivec2(), high.ceil().as_ivec2() + 1);
        for y in low.y..high.y {
            let row = &mut self.0[y as usize % SIDE * SIDE..][..SIDE];
            for x in low.x..high.x {
                paint(Vec2::new(x as f32, y as f32), &mut row[x as usize % SIDE]);
            }
        }
    }

    /// Takes out most of any light or dark patch large enough to show the repeat.
    pub(super) fn even_out(&mut self) {
        let values = Field(self.0.iter().map(|paint| paint.color.element_sum()).collect());
        let (mean, broad) = (values.mean(), values.blurred(56).blurred(40));
        self.repaint(|at, paint| paint.color *= mean / broad.at(at));
    }

    /// Heights are spread about ½, so that any two layers blend on equal terms. `relief` scales the slopes
    /// of the normal map.
    pub(super) fn finish(self, relief: f32) -> Material {
        let heights = self.heights().blurred(1);
        let mean = heights.mean();
        let deviation = Field::new(|at| (heights.at(at) - mean).powi(2)).mean().sqrt().max(0.01);
        let byte = |part: f32| (part * 127.5 + 128.0) as u8;
        let color = self.0.iter().zip(&heights.0).map(|(Paint { color, .. }, height)| {
            let height = 1.1 * soften(0.55 * (height - mean) / deviation);
            [color.x as u8, color.y as u8, color.z as u8, byte(height)]
        });
        let normal = (0..SIDE * SIDE).map(|index| {
            let normal =
                (heights.slope(place(index)) * -relief).clamp_length_max(1.2).extend(1.0).normalize();
            [byte(normal.x), byte(normal.y), byte(normal.z), 255]
        });
        Material {
            color: Texture::with_mipmaps(Material::SIDE, color),
            normal: Texture::with_mipmaps(Material::SIDE, normal),
        }
    }
}
