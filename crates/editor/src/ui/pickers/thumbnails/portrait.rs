//! A model seen from above and a little to one side, drawn by a small rasteriser.

use bevy::math::{Mat3, Vec2, Vec3, Vec4};
use bevy_egui::egui::{Color32, ColorImage, Rgba};
use highground_content::{Matter, Model, Part};

use super::sampling::Mipmap;

/// Along each side of a pixel.
const SAMPLES: usize = 3;
/// The part of the picture that the model may fill.
const FILL: f32 = 0.9;
/// Toward the sun, with X to the right, Y up and Z toward the eye.
const SUN: Vec3 = Vec3::new(-0.48, 0.64, 0.6);
const SUNLIGHT: Vec3 = Vec3::new(1.15, 1.08, 0.95);
const SKYLIGHT: Vec3 = Vec3::new(0.5, 0.54, 0.62);

struct Canvas {
    size: [usize; 2],
    /// Linear, and with an alpha of 1 where something is drawn.
    colors: Vec<Vec4>,
    nearness: Vec<f32>,
}

/// Nothing if the model is empty.
pub(super) fn draw(model: &Model, size: [usize; 2]) -> Option<ColorImage> {
    let turn = Mat3::from_rotation_x(24_f32.to_radians()) * Mat3::from_rotation_y(-32_f32.to_radians());
    let all = model.near.iter().flat_map(|part| &part.mesh.positions).map(|&at| turn * Vec3::from(at));
    let (low, high) = all.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let mut canvas = Canvas::new(size.map(|side| side * SAMPLES));
    let room = Vec2::from(canvas.size.map(|side| side as f32));
    let zoom = (room * FILL / (high - low).truncate().max(Vec2::splat(1e-6))).min_element();
    let project = |&at: &[f32; 3]| {
        (turn * Vec3::from(at) - low.midpoint(high)) * Vec3::new(zoom, -zoom, 1.0) + (room / 2.0).extend(0.0)
    };
    for part in &model.near {
        let places: Vec<_> = part.mesh.positions.iter().map(project).collect();
        for corners in part.mesh.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| corners[corner] as usize);
            canvas.triangle(part, corners, corners.map(|corner| places[corner]), &turn);
        }
    }
    Some(canvas.reduced(size))
}

fn light(matter: Matter, normal: Vec3) -> Vec3 {
    let sun = match matter {
        Matter::Glow => return Vec3::splat(1.4),
        // Light passes through foliage.
        Matter::Evergreen | Matter::Leaves => 0.4 + 0.6 * normal.dot(SUN),
        // Both sides of a triangle are drawn.
        _ if normal.z < -0.3 => -normal.dot(SUN),
        _ => normal.dot(SUN),
    };
    SKYLIGHT * (0.85 + 0.15 * normal.y) + SUNLIGHT * sun.max(0.0)
}

impl Canvas {
    fn new(size: [usize; 2]) -> Self {
        let count = size[0] * size[1];
        Self { size, colors: vec![Vec4::ZERO; count], nearness: vec![f32::MIN; count] }
    }

    fn triangle(&mut self, part: &Part, corners: [usize; 3], places: [Vec3; 3], turn: &Mat3) {
        let [a, b, c] = places.map(Vec3::truncate);
        let area = (b - a).perp_dot(c - a);
        if !area.is_normal() {
            return;
        }
        let details = corners.map(|corner| part.mesh.details[corner]);
        let uvs = details.map(|detail| Vec2::from(detail.uv));
        let span = (area / (uvs[1] - uvs[0]).perp_dot(uvs[2] - uvs[0])).abs().sqrt();
        let mipmap = part.texture.as_deref().map(|texture| Mipmap::spanning(texture, span));
        let [first, second, third] = [0, 1, 2].map(|corner| {
            let normal = *turn * Vec3::from(part.mesh.normals[corners[corner]]);
            Vec3::from(details[corner].color) * light(details[corner].matter, normal)
        });
        let (lit, depths) = (Mat3::from_cols(first, second, third), Vec3::from(places.map(|at| at.z)));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c).ceil());
        for y in low.y as usize..(high.y as usize).min(self.size[1]) {
            for x in low.x as usize..(high.x as usize).min(self.size[0]) {
                let (at, index) = (Vec2::new(x as f32 + 0.5, y as f32 + 0.5), y * self.size[0] + x);
                let [a, b, c] = [a - at, b - at, c - at];
                let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                if shares.min_element() < 0.0 || shares.dot(depths) <= self.nearness[index] {
                    continue;
                }
                let uv = uvs[0] * shares.x + uvs[1] * shares.y + uvs[2] * shares.z;
                let paint = mipmap.as_ref().map_or(Vec4::ONE, |mipmap| mipmap.color(uv));
                if paint.w >= 0.5 {
                    self.colors[index] = (paint.truncate() * (lit * shares)).min(Vec3::ONE).extend(1.0);
                    self.nearness[index] = shares.dot(depths);
                }
            }
        }
    }

    fn reduced(&self, [width, height]: [usize; 2]) -> ColorImage {
        let pixels = (0..width * height).map(|index| {
            let corner = (index / width * self.size[0] + index % width) * SAMPLES;
            let rows = (0..SAMPLES).map(|row| &self.colors[corner + row * self.size[0]..][..SAMPLES]);
            let sum: Vec4 = rows.flatten().sum();
            let color = sum / sum.w.max(1.0);
            Color32::from(Rgba::from_rgb(color.x, color.y, color.z))
                .gamma_multiply(sum.w / (SAMPLES * SAMPLES) as f32)
        });
        ColorImage::new([width, height], pixels.collect())
    }
}
