//! Brush strokes on one swatch. Places run from 0 to 1 inside its margin, and colours are sRGB from 0 to 1.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

/// A grey from 0 to 1 that is cool where dark and warm where light, as a painter mixes it.
pub(super) fn tone(value: f32) -> Vec3 {
    let value = value.clamp(0.0, 1.0);
    vec3(0.82, 0.95, 1.12).lerp(vec3(1.0, 1.0, 0.95), value) * value
}

/// A pointed dab: a leaf, a blade, a petal or a streak.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) ends: [Vec2; 2],
    /// Half its greatest width, as a share of the canvas's.
    pub(super) width: f32,
    pub(super) colors: [Vec3; 2],
    /// How far its middle is pushed aside, as a share of its length.
    pub(super) bend: f32,
    /// Below 1 it is widest near its start, and above 1 near its end.
    pub(super) belly: f32,
    /// How much darker one half is, as if folded along a rib.
    pub(super) fold: f32,
    pub(super) opacity: f32,
}

impl Stroke {
    pub(super) fn new(from: Vec2, to: Vec2, width: f32, colors: [Vec3; 2]) -> Self {
        Self { ends: [from, to], width, colors, bend: 0.0, belly: 1.0, fold: 0.0, opacity: 1.0 }
    }
}

pub(super) struct Canvas {
    size: [usize; 2],
    margin: f32,
    /// Colour is multiplied by alpha.
    pixels: Vec<Vec4>,
}

impl Canvas {
    pub(super) fn new(size: [usize; 2], margin: f32) -> Self {
        Self { size, margin, pixels: vec![Vec4::ZERO; size[0] * size[1]] }
    }

    fn inner_size(&self) -> Vec2 {
        vec2(self.size[0] as f32, self.size[1] as f32) - 2.0 * self.margin
    }

    /// Makes every pixel opaque, in a colour that follows from its place and its present colour.
    pub(super) fn wash(&mut self, color: impl Fn(Vec2, Vec3) -> Vec3) {
        let (width, inner) = (self.size[0], self.inner_size());
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let at = (vec2((index % width) as f32, (index / width) as f32) + 0.5 - self.margin) / inner;
            *pixel = color(at, pixel.truncate()).extend(1.0);
        }
    }

    pub(super) fn paint(&mut self, stroke: Stroke) {
        self.trace(stroke, |pixel, along, aside, depth| {
            let color = stroke.colors[0].lerp(stroke.colors[1], along);
            let color = color * (1.0 - stroke.fold * (aside + 0.5).clamp(0.0, 1.0));
            *pixel = pixel.lerp(color.extend(1.0), depth.min(1.0) * stroke.opacity);
        });
    }

    /// Paints over a soft shadow, which falls only on what is already there.
    pub(super) fn paint_raised(&mut self, stroke: Stroke, shadow: f32) {
        let [from, to] = stroke.ends;
        let ends = [from.lerp(to, 0.15), from.lerp(to, 1.25)];
        let blur = stroke.width * self.inner_size().x;
        self.trace(Stroke { ends, width: stroke.width * 1.6, ..stroke }, |pixel, _, _, depth| {
            *pixel *= (1.0 - vec3(1.1, 1.0, 0.85) * shadow * (depth / blur).min(1.0)).extend(1.0);
        });
        self.paint(stroke);
    }

    pub(super) fn dot(&mut self, center: Vec2, radius: f32, color: Vec3) {
        let half = Vec2::X * radius * 1.1;
        self.paint(Stroke::new(center - half, center + half, radius, [color; 2]));
    }

    /// Visits the pixels of a stroke with the share of its length, and pixels from its rib and from its edge.
    fn trace(&mut self, stroke: Stroke, mut visit: impl FnMut(&mut Vec4, f32, f32, f32)) {
        const STEPS: usize = 24;
        let [from, to] = stroke.ends.map(|end| end * self.inner_size() + self.margin);
        let (width, length) = (stroke.width * self.inner_size().x, from.distance(to));
        let widths: [f32; STEPS + 1] = std::array::from_fn(|step| {
            width * (PI * (step as f32 / STEPS as f32).powf(stroke.belly)).sin().max(0.0).powf(0.7)
        });
        let (forward, reach) = ((to - from) / length, width + stroke.bend.abs() * length + 1.0);
        let (low, high) = (from.min(to) - reach, from.max(to) + reach);
        for y in low.y as usize..(high.y as usize).min(self.size[1]) {
            for x in low.x as usize..(high.x as usize).min(self.size[0]) {
                let offset = vec2(x as f32, y as f32) + 0.5 - from;
                let along = offset.dot(forward) / length;
                if !(0.0..0.999).contains(&along) {
                    continue;
                }
                let aside = forward.perp_dot(offset) - stroke.bend * length * 4.0 * along * (1.0 - along);
                let place = along * STEPS as f32;
                let step = place as usize;
                let half = widths[step] + (widths[step + 1] - widths[step]) * (place - step as f32);
                if aside.abs() < half + 0.5 {
                    visit(&mut self.pixels[y * self.size[0] + x], along, aside, half + 0.5 - aside.abs());
                }
            }
        }
    }

    /// Its pixels. Clear ones take the colour of what is near, so that filtering draws no fringe.
    pub(super) fn finish(self) -> impl Iterator<Item = [u8; 4]> {
        const BLOCK: usize = 16;
        let width = self.size[0];
        let block = move |index: usize| index / width / BLOCK * (width / BLOCK) + index % width / BLOCK;
        let mean = self.pixels.iter().sum::<Vec4>() / self.pixels.len() as f32;
        let mut sums = vec![mean; self.pixels.len() / BLOCK / BLOCK];
        self.pixels.iter().enumerate().for_each(|(index, pixel)| sums[block(index)] += pixel);
        self.pixels.into_iter().enumerate().map(move |(index, pixel)| {
            let source = if pixel.w > 0.05 { pixel } else { sums[block(index)] };
            ((source.truncate() / source.w).extend(pixel.w) * 255.0 + 0.5).to_array().map(|part| part as u8)
        })
    }
}
