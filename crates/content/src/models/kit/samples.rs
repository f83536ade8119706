//! Points spread over a model, from which its occlusion and its far level are worked out.

use glam::{Vec2, Vec3, vec3};
use highground_mesh::Mesh;

use super::{linear, toward, up};
use crate::{Matter, ModelDetail, Texture};

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) at: Vec3,
    pub(super) normal: Vec3,
    /// Linear, with the texture's.
    pub(super) color: Vec3,
    pub(super) sway: f32,
    pub(super) matter: Matter,
}

/// The lowest and the highest corner of a box about some points.
pub(super) fn bounds(points: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
}

/// The weights of the corners at points of a triangle that lie about `spacing` apart.
pub(super) fn spread([a, b, c]: [Vec3; 3], spacing: f32) -> impl Iterator<Item = Vec3> {
    let count = ((b - a).cross(c - a).length() * 0.5 / (spacing * spacing)) as u32 + 1;
    (1..=count).map(|index| {
        // The plastic number's sequence covers a square evenly, and the square folds into the triangle.
        let at = (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32 + 0.6).fract();
        let at = if at.element_sum() > 1.0 { 1.0 - at } else { at };
        vec3(1.0 - at.x - at.y, at.x, at.y)
    })
}

fn texel(texture: &Texture, uv: Vec2) -> [u8; 4] {
    let [x, y] = (uv * texture.side as f32).to_array().map(|at| at as usize % texture.side as usize);
    texture.pixels[y * texture.side as usize + x]
}

/// Points on all that is not cut out.
pub(super) fn all(mesh: &Mesh<ModelDetail>, texture: &Texture, spacing: f32) -> Vec<Sample> {
    let mut samples = Vec::new();
    for triangle in
        mesh.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| index as usize))
    {
        let [corners, normals] =
            [&mesh.positions, &mesh.normals].map(|of| triangle.map(|index| Vec3::from(of[index])));
        let details = triangle.map(|index| mesh.details[index]);
        for weights in spread(corners, spacing) {
            let mix = |[a, b, c]: [Vec3; 3]| a * weights.x + b * weights.y + c * weights.z;
            let place = mix(details.map(|detail| Vec2::from(detail.uv).extend(detail.sway)));
            let [red, green, blue, alpha] = texel(texture, place.truncate());
            if alpha >= 128 {
                let color = mix(details.map(|detail| detail.color.into()))
                    * Vec3::from([red, green, blue].map(linear));
                samples.push(Sample {
                    at: mix(corners),
                    normal: mix(normals),
                    color,
                    sway: place.z,
                    matter: details[0].matter,
                });
            }
        }
    }
    samples
}

/// What the playing camera sees of them from three sides, one for each of its pixels, which are `pixel` wide.
pub(super) fn seen(samples: &[Sample], pixel: f32) -> Vec<Sample> {
    const SIDE: usize = 64;
    let [low, high] = bounds(samples.iter().map(|sample| sample.at));
    let view = |angle: f32| {
        let (back, right) = (toward(angle) * 0.57 + up(0.82), toward(angle).cross(Vec3::Y));
        let mut nearest: Vec<Option<&Sample>> = vec![None; SIDE * SIDE];
        for sample in samples {
            let offset = (sample.at - (low + high) * 0.5) / pixel;
            let [x, y] =
                [right, back.cross(right)].map(|axis| (offset.dot(axis) + SIDE as f32 * 0.5) as usize % SIDE);
            if nearest[y * SIDE + x].is_none_or(|other| other.at.dot(back) < sample.at.dot(back)) {
                nearest[y * SIDE + x] = Some(sample);
            }
        }
        nearest.into_iter().flatten().copied()
    };
    [0.3, 2.4, 4.5].into_iter().flat_map(view).collect()
}
