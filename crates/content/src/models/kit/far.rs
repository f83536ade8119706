//! The far level: a few closed shapes that take their colour and shading from the near one.

use std::f32::consts::TAU;

use glam::Vec3;
use highground_mesh::Mesh;

use super::samples::{self, Sample, bounds};
use super::solids::{middle_of, rings_along};
use super::{Kit, toward, up};
use crate::models::atlas::Swatch;
use crate::{Matter, ModelDetail, Texture};

pub(super) struct Outline {
    shape: Shape,
    matter: Matter,
}

enum Shape {
    /// Drawn tight about everything of its matter, with a ring at each of these angles above the level.
    Wrap(&'static [f32], usize),
    /// Either end may be a single point.
    Rings(Vec<Vec<Vec3>>),
}

impl Kit {
    /// From afar, all of this matter is one lump of 30 triangles.
    pub(in crate::models) fn far_lump(&mut self, matter: Matter) {
        self.outlines.push(Outline { shape: Shape::Wrap(&[-0.65, 0.0, 0.7], 5), matter });
    }

    /// As [`Kit::far_lump`], in 32 triangles, for what is flat or square.
    pub(in crate::models) fn far_drum(&mut self, matter: Matter) {
        self.outlines.push(Outline { shape: Shape::Wrap(&[-0.55, 0.5], 8), matter });
    }

    /// From afar, there is a three-sided tube along these centres and radii.
    pub(in crate::models) fn far_tube(&mut self, path: &[(Vec3, f32)], matter: Matter) {
        let mut rings = rings_along(path, 3);
        rings.iter_mut().for_each(Vec::dedup);
        self.far_loft(rings, matter);
    }

    /// From afar, there is a skin over these rings.
    pub(in crate::models) fn far_loft(&mut self, mut rings: Vec<Vec<Vec3>>, matter: Matter) {
        rings.iter_mut().flatten().for_each(|at| *at = self.frame.transform_point3(*at));
        self.outlines.push(Outline { shape: Shape::Rings(rings), matter });
    }
}

pub(super) fn build(outlines: &[Outline], near: &Mesh<ModelDetail>, texture: &Texture) -> Mesh<ModelDetail> {
    let mut far = Mesh::default();
    if outlines.is_empty() {
        return far;
    }
    let [low, high] = bounds(near.positions.iter().map(|&at| at.into()));
    let size = low.distance(high);
    let all = samples::all(near, texture, size / 80.0);
    let seen = samples::seen(&all, size / 36.0);
    for Outline { shape, matter } in outlines {
        let rings = match shape {
            Shape::Rings(rings) => rings.clone(),
            Shape::Wrap(angles, sides) => {
                let points: Vec<_> =
                    all.iter().filter(|sample| sample.matter == *matter).map(|sample| sample.at).collect();
                wrap(&points, angles, *sides)
            }
        };
        let middle = middle_of(&rings.concat());
        // Near leaves shadow one another, and a smooth lump does not.
        let shade = if matches!(matter, Matter::Leaves | Matter::Evergreen) { 0.86 } else { 1.0 };
        let mut vertex = |&at: &Vec3| {
            let Sample { normal, color, sway, .. } = blend(&seen, at.lerp(middle, 0.1), size * 0.08, *matter);
            let detail = ModelDetail {
                uv: Swatch::PLAIN.uv([0.5; 2].into()),
                color: (color * shade).into(),
                sway,
                matter: *matter,
            };
            far.add_vertex(
                at,
                (normal + (at - middle).normalize_or_zero() * 0.2).normalize_or(Vec3::Y),
                detail,
            )
        };
        let rings: Vec<Vec<_>> = rings.iter().map(|ring| ring.iter().map(&mut vertex).collect()).collect();
        far.indices.extend(skin(&rings).into_iter().flatten());
    }
    far
}

/// Every vertex lies on its own ray from one centre, so no triangle can turn inward.
fn wrap(points: &[Vec3], angles: &[f32], sides: usize) -> Vec<Vec<Vec3>> {
    let [low, high] = bounds(points.iter().copied());
    let (center, half) = ((low + high) * 0.5, (high - low) * 0.5);
    let offsets: Vec<_> = points.iter().map(|&at| ((at - center) / half).normalize_and_length()).collect();
    let reach = |ray: Vec3| {
        let mut lengths: Vec<_> =
            offsets.iter().filter(|(way, _)| way.dot(ray) > 0.93).map(|offset| offset.1).collect();
        // Where nothing lies this way, as under a crown, the shape is closed near its bounds.
        lengths.push(0.7);
        let rank = lengths.len() * 9 / 10;
        center
            + ray
                * half
                * *lengths.select_nth_unstable_by(rank, f32::total_cmp).1
                * (1.08 - 0.08 * ray.y.abs())
    };
    let ring = |(ring, angle): (usize, &f32)| {
        let stagger = if sides % 2 == 1 { 0.5 * ring as f32 } else { 0.0 };
        let ray = |side| toward((side as f32 + stagger) * TAU / sides as f32) * angle.cos() + up(angle.sin());
        (0..sides).map(|side| reach(ray(side))).collect()
    };
    let [bottom, top] = [Vec3::NEG_Y, Vec3::Y].map(|pole| vec![reach(pole)]);
    [bottom].into_iter().chain(angles.iter().enumerate().map(ring)).chain([top]).collect()
}

/// The mean of the samples about a point, where those of another matter hardly count.
fn blend(samples: &[Sample], at: Vec3, radius: f32, matter: Matter) -> Sample {
    let (mut normal, mut color, mut sway, mut total) = (Vec3::ZERO, Vec3::ZERO, 0.0, f32::MIN_POSITIVE);
    for sample in samples {
        let kinship = if sample.matter == matter { 1.0 } else { 0.001 };
        let weight = kinship / (1.0 + sample.at.distance_squared(at) / (radius * radius)).powi(3);
        (normal, color) = (normal + sample.normal * weight, color + sample.color * weight);
        (sway, total) = (sway + sample.sway * weight, total + weight);
    }
    Sample { at, normal: normal / total, color: color / total, sway: sway / total, matter }
}

/// Triangles between rings, and across both ends.
fn skin(rings: &[Vec<u32>]) -> Vec<[u32; 3]> {
    let (first, last) = (&rings[0], &rings[rings.len() - 1]);
    let mut triangles: Vec<_> = first.windows(2).skip(1).map(|pair| [first[0], pair[1], pair[0]]).collect();
    triangles.extend(last.windows(2).skip(1).map(|pair| [last[0], pair[0], pair[1]]));
    for pair in rings.windows(2) {
        for side in 0..pair[0].len().max(pair[1].len()) {
            let [[a, b], [c, d]] =
                [&pair[0], &pair[1]].map(|ring| [side, side + 1].map(|side| ring[side % ring.len()]));
            triangles.extend((a != b).then_some([a, b, c]));
            triangles.extend((c != d).then_some([b, d, c]));
        }
    }
    triangles
}
