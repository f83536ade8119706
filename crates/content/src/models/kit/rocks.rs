//! Chiselled rocks: what is left of a ball when flat pieces are struck off it.

use glam::{Vec2, Vec3, vec2, vec3};
use highground_map::Seed;

use super::solids::middle_of;
use super::{Kit, Paint, rgb, toward, up};
use crate::models::chance::{Chance, GOLDEN_ANGLE};

/// A normal, and a distance from the centre.
type Plane = (Vec3, f32);

fn planes(seed: Seed, count: i32) -> Vec<Plane> {
    let plane = |index: i32| {
        let height = 0.97 - 1.45 * index as f32 / (count - 1) as f32;
        let even = toward(index as f32 * GOLDEN_ANGLE + seed.unit(-1) * 6.0) * (1.0 - height * height).sqrt()
            + up(height);
        ((even + seed.offset(index) * 0.27).normalize(), 0.84 + 0.13 * seed.signed(index))
    };
    (0..count).map(plane).chain([(Vec3::NEG_Y, 0.75)]).collect()
}

/// The part of one plane that lies inside all the others.
fn face(planes: &[Plane], index: usize) -> Vec<Vec3> {
    let (normal, distance) = planes[index];
    let across = normal.any_orthonormal_vector() * 4.0;
    let along = normal.cross(across);
    let mut corners = [across, along, -across, -along].map(|step| normal * distance + step).to_vec();
    for &(normal, distance) in planes[..index].iter().chain(&planes[index + 1..]) {
        let mut kept = Vec::new();
        for (corner, &from) in corners.iter().enumerate() {
            let to = corners[(corner + 1) % corners.len()];
            let [before, after] = [from, to].map(|at| at.dot(normal) - distance);
            kept.extend((before <= 0.0).then_some(from));
            kept.extend((before * after < 0.0).then(|| from.lerp(to, before / (before - after))));
        }
        corners = kept;
    }
    corners
}

impl Kit {
    /// A rock that reaches about `size` each way. A large one has more faces, and worn edges when near.
    pub(in crate::models) fn rock(&mut self, center: Vec3, size: Vec3, paint: Paint) {
        let (seed, bulk) = (self.seed_at(center), size.element_sum() / 3.0);
        let planes = planes(
            seed,
            if bulk > 0.7 {
                13
            } else if bulk > 0.33 {
                9
            } else {
                7
            },
        );
        let paint = paint.varied(seed);
        for (index, &(normal, _)) in planes[..planes.len() - 1].iter().enumerate() {
            let corners = face(&planes, index);
            if corners.len() < 3 {
                continue;
            }
            let (middle, (across, along)) = (middle_of(&corners), normal.any_orthonormal_pair());
            let shade = (0.92 + 0.18 * normal.y) * (1.0 + 0.12 * seed.signed(index as i32 + 50));
            let shift = 0.5 + 0.15 * seed.offset(index as i32 + 50).truncate();
            let vertex = |kit: &mut Self, at: Vec3, normal: Vec3, light: f32| {
                let uv =
                    shift + vec2((at - middle).dot(across), (at - middle).dot(along)) * 0.5 * bulk.min(1.0);
                let warmth = 1.0 + vec3(0.1, 0.02, -0.12) * at.y;
                let paint =
                    Paint { color: paint.color * warmth * shade * light * (0.9 + 0.2 * at.y), ..paint };
                kit.vertex(center + at * size, normal / size, uv.clamp(Vec2::ZERO, Vec2::ONE), paint)
            };
            let rounded = |at: Vec3| {
                let touching =
                    planes.iter().filter(|(normal, distance)| (at.dot(*normal) - distance).abs() < 1e-3);
                touching.map(|plane| plane.0).sum::<Vec3>().normalize_or(normal)
            };
            if !self.is_near || bulk <= 0.7 {
                let flat: Vec<_> =
                    corners.iter().map(|&at| vertex(self, at, normal.lerp(rounded(at), 0.3), 1.08)).collect();
                self.fill(&flat);
                continue;
            }
            let rim: Vec<_> = corners.iter().map(|&at| vertex(self, at, rounded(at), 1.4)).collect();
            let inset = |at: Vec3| at.lerp(middle, (0.12 / at.distance(middle)).min(0.5));
            let flat: Vec<_> = corners.iter().map(|&at| vertex(self, inset(at), normal, 1.0)).collect();
            self.fill(&flat);
            for (corner, next) in (0..rim.len()).map(|corner| (corner, (corner + 1) % rim.len())) {
                self.fill(&[rim[corner], rim[next], flat[next], flat[corner]]);
            }
        }
    }

    /// Builds something with patches of moss on what faces up; `amount` is from 0 to 1.
    pub(in crate::models) fn mossy(&mut self, amount: f32, build: impl FnOnce(&mut Self)) {
        let phase = self.seed.offset(7) * 3.0;
        self.retouch(build, |at, normal, detail| {
            let patch = (at * 2.1 + phase).map(f32::sin).element_sum() / 3.0;
            let cover = ((normal.y * 0.8 + patch + amount - 1.15) * 3.0).clamp(0.0, 0.85);
            detail.color = Vec3::from(detail.color).lerp(rgb(0x7c_9834), cover).into();
        });
    }
}
