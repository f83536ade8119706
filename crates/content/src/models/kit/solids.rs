//! Lofts, tubes, beams and blocks. Outlines run counter-clockwise as seen from outside, or from their far end.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::{Kit, Paint, toward, up};
use crate::models::chance::Chance;

/// Rings about a path of centres and radii, which do not twist where it bends.
pub(super) fn rings_along(path: &[(Vec3, f32)], sides: usize) -> Vec<Vec<Vec3>> {
    let mut turn = Quat::IDENTITY;
    let rings = path.iter().enumerate().map(|(index, &(center, radius))| {
        let stride = path[(index + 1).min(path.len() - 1)].0 - path[index.saturating_sub(1)].0;
        turn = Quat::from_rotation_arc(turn * Vec3::Y, stride.normalize()) * turn;
        (0..sides).map(|side| center + turn * toward(side as f32 * TAU / sides as f32) * radius).collect()
    });
    rings.collect()
}

pub(super) fn middle_of(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}

impl Kit {
    /// A flat triangle or quadrilateral that shows its whole swatch, from the bottom left.
    pub(in crate::models) fn panel(&mut self, corners: &[Vec3], paint: Paint) {
        let third = if corners.len() == 3 { 0.5 } else { 1.0 };
        self.patch(corners, [[0.0, 1.0], [1.0, 1.0], [third, 0.0], [0.0, 0.0]], paint);
    }

    /// As [`Kit::panel`], with the place of each corner in the swatch.
    pub(in crate::models) fn patch(&mut self, corners: &[Vec3], places: [[f32; 2]; 4], paint: Paint) {
        let normal = (corners[2] - corners[0]).cross(corners[corners.len() - 1] - corners[1]);
        let corners: Vec<_> =
            corners.iter().zip(places).map(|(&at, uv)| self.vertex(at, normal, uv.into(), paint)).collect();
        self.fill(&corners);
    }

    /// Closes a ring with the circle in the middle of a swatch.
    pub(in crate::models) fn cap(&mut self, ring: &[Vec3], paint: Paint) {
        let normal = (ring[1] - ring[0]).cross(ring[2] - ring[0]);
        let uv = |index: usize| 0.5 + 0.5 * Vec2::from_angle(index as f32 * TAU / ring.len() as f32);
        let corners: Vec<_> =
            (0..ring.len()).map(|index| self.vertex(ring[index], normal, uv(index), paint)).collect();
        self.fill(&corners);
    }

    /// A smooth skin over rings, wrapped once in its swatch, whose foot is at the first ring.
    pub(in crate::models) fn loft(&mut self, rings: &[Vec<Vec3>], paint: Paint) {
        let (sides, first) = (rings[0].len(), self.mesh.positions.len());
        let mut lengths = vec![0.0];
        for pair in rings.windows(2) {
            lengths.push(lengths[lengths.len() - 1] + pair[0][0].distance(pair[1][0]));
        }
        for (index, ring) in rings.iter().enumerate() {
            let (before, after) = (&rings[index.saturating_sub(1)], &rings[(index + 1).min(rings.len() - 1)]);
            for seam in 0..=sides {
                let side = seam % sides;
                // The rings on either side give a direction even where this one is a point.
                let around = [before, ring, after]
                    .map(|ring| ring[(side + 1) % sides] - ring[(side + sides - 1) % sides]);
                let normal = around.iter().sum::<Vec3>().cross(after[side] - before[side]);
                let uv = vec2(seam as f32 / sides as f32, 1.0 - lengths[index] / lengths[rings.len() - 1]);
                self.vertex(ring[side], normal, uv, paint);
            }
        }
        for ring in 0..rings.len() - 1 {
            for corner in (0..sides).map(|side| first + ring * (sides + 1) + side) {
                self.fill(&[0, 1, sides + 2, sides + 1].map(|step| (corner + step) as u32));
            }
        }
    }

    /// As [`Kit::loft`], but with flat sides that each show the whole swatch.
    pub(in crate::models) fn facets(&mut self, rings: &[Vec<Vec3>], paint: Paint) {
        for pair in rings.windows(2) {
            for side in 0..pair[0].len() {
                let next = (side + 1) % pair[0].len();
                let corners = [pair[0][side], pair[0][next], pair[1][next], pair[1][side]];
                self.panel(&corners[..if corners[2] == corners[3] { 3 } else { 4 }], paint);
            }
        }
    }

    /// The sides that a round thing has at this level, if it has `sides` when near.
    pub(in crate::models) fn sides(&self, sides: usize) -> usize {
        self.by_level(sides, (sides * 2 / 3).max(3))
    }

    /// An open tube along centres and radii.
    pub(in crate::models) fn tube(&mut self, path: &[(Vec3, f32)], sides: usize, paint: Paint) {
        self.loft(&rings_along(path, self.sides(sides)), paint);
    }

    /// A tube with both ends closed.
    pub(in crate::models) fn log(&mut self, path: &[(Vec3, f32)], sides: usize, paint: Paint, ends: Paint) {
        let mut rings = rings_along(path, self.sides(sides));
        self.loft(&rings, paint.varied(self.seed_at(path[0].0)));
        self.cap(&rings[rings.len() - 1], ends);
        rings[0].reverse();
        self.cap(&rings[0], ends);
    }

    /// Level rings above `foot`, from pairs of radius and height.
    pub(in crate::models) fn rings(&self, foot: Vec3, profile: &[[f32; 2]], sides: usize) -> Vec<Vec<Vec3>> {
        let ring = |&[radius, height]: &[f32; 2]| {
            (0..sides)
                .map(|side| foot + up(height) + toward((side as f32 + 0.5) * TAU / sides as f32) * radius)
                .collect()
        };
        profile.iter().map(ring).collect()
    }

    /// A turned shape, from pairs of radius and height.
    pub(in crate::models) fn lathe(&mut self, foot: Vec3, profile: &[[f32; 2]], sides: usize, paint: Paint) {
        self.loft(&self.rings(foot, profile, self.sides(sides)), paint);
    }

    /// A roughly hewn timber. Its width is level; an upright one is wide along X.
    pub(in crate::models) fn beam(&mut self, from: Vec3, to: Vec3, [width, depth]: [f32; 2], paint: Paint) {
        let (seed, forward) = (self.seed_at(from.lerp(to, 0.4)), (to - from).normalize());
        let across =
            if forward.y.abs() > 0.95 { Vec3::X.reject_from(forward) } else { Vec3::Y.cross(forward) };
        let (across, paint) = (across.normalize(), paint.varied(seed));
        let rings = [(from, 0), (to, 4)].map(|(end, first)| {
            let corners = (first..).zip([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]);
            let skew = |index| seed.offset(index) * 0.09 * width.min(depth);
            corners
                .map(|(index, (x, y))| {
                    end + across * width * x + forward.cross(across) * depth * y + skew(index)
                })
                .collect::<Vec<_>>()
        });
        self.facets(&rings, paint);
        if self.is_near || forward.y > 0.7 {
            self.panel(&rings[1], paint.times(1.15));
        }
        if self.is_near && self.frame.transform_point3(from).y > self.ground {
            self.panel(&[3, 2, 1, 0].map(|corner| rings[0][corner]), paint.times(1.15));
        }
    }

    /// A dressed stone that stands on `foot`, a little out of true, with a bevelled top.
    pub(in crate::models) fn block(&mut self, foot: Vec3, size: Vec3, paint: Paint) {
        let (seed, bevel) = (self.seed_at(foot), (size.min_element() * 0.2).min(0.1));
        let paint = paint.varied(seed);
        let ring = |height: f32, inset: f32, first: i32| -> Vec<_> {
            let corners = (first..).zip([(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]);
            let half = size * 0.5 - inset;
            corners
                .map(|(index, (x, z))| {
                    foot + vec3(x * half.x, height, z * half.z) + seed.offset(index) * bevel * 0.45
                })
                .collect()
        };
        let top = ring(size.y, self.by_level(bevel, bevel * 0.5), 4);
        if self.is_near {
            let shoulder = ring(size.y - bevel, 0.0, 4);
            self.facets(&[ring(0.0, 0.0, 0), shoulder.clone()], paint);
            self.facets(&[shoulder, top.clone()], paint.times(1.2));
        } else {
            self.facets(&[ring(0.0, 0.0, 0), top.clone()], paint);
        }
        self.panel(&top, paint.times(1.1));
    }
}
