//! The modelling kit. A recipe is run twice, for the near and the middle level, and the kit simplifies what
//! it can by itself. Each piece draws its randomness from its place, so the levels agree.

mod cards;
mod far;
mod occlusion;
mod rocks;
mod samples;
mod solids;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use highground_map::Seed;
use highground_mesh::Mesh;

use super::atlas::Swatch;
use super::chance::Chance;
use crate::{Matter, Model, ModelDetail, Part, Texture};
pub(super) use cards::{Rib, Shading};
use far::Outline;

/// Builds one level of a model.
pub(super) type Recipe = fn(&mut Kit);

/// What a piece is covered with.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    swatch: Swatch,
    /// Linear.
    pub(super) color: Vec3,
    matter: Matter,
}

/// A linear colour from `0xRRGGBB` in sRGB.
pub(super) const fn rgb(color: u32) -> Vec3 {
    let [_, red, green, blue] = color.to_be_bytes();
    vec3(linear(red), linear(green), linear(blue))
}

/// A cubic that is close to the sRGB curve, and can be worked out while compiling.
const fn linear(part: u8) -> f32 {
    let share = part as f32 / 255.0;
    share * share * (0.75 + 0.25 * share)
}

/// A level step, at an angle from +Z toward +X.
pub(super) fn toward(angle: f32) -> Vec3 {
    vec3(angle.sin(), 0.0, angle.cos())
}

/// The point at this height above the origin.
pub(super) fn up(height: f32) -> Vec3 {
    Vec3::Y * height
}

impl Paint {
    pub(super) const fn new(swatch: Swatch, color: u32) -> Self {
        Self { swatch, color: rgb(color), matter: Matter::Solid }
    }

    pub(super) fn of(self, matter: Matter) -> Self {
        Self { matter, ..self }
    }

    pub(super) fn on(self, swatch: Swatch) -> Self {
        Self { swatch, ..self }
    }

    pub(super) fn times(self, factor: f32) -> Self {
        Self { color: self.color * factor, ..self }
    }

    /// A little lighter or darker, and warmer or cooler.
    fn varied(self, seed: Seed) -> Self {
        let factor = 1.0 + 0.16 * seed.signed(-1) + vec3(0.05, 0.0, -0.07) * seed.signed(-2);
        Self { color: self.color * factor, ..self }
    }
}

pub(super) struct Kit {
    pub(super) variant: usize,
    pub(super) is_near: bool,
    /// Differs between prototypes and between variants.
    pub(super) seed: Seed,
    /// The height at which it meets the ground, which darkens what is close.
    pub(super) ground: f32,
    mesh: Mesh<ModelDetail>,
    frame: Affine3A,
    outlines: Vec<Outline>,
}

impl Kit {
    /// All levels of what a recipe describes.
    pub(super) fn build(recipe: Recipe, seed: Seed, variant: usize, atlas: &Arc<Texture>) -> Model {
        let [near, middle] = [true, false].map(|is_near| {
            let (mesh, frame, outlines) = Default::default();
            let mut kit = Self { variant, is_near, seed, ground: 0.0, mesh, frame, outlines };
            recipe(&mut kit);
            occlusion::darken(&mut kit.mesh, kit.ground);
            kit
        });
        let far = far::build(&near.outlines, &near.mesh, atlas);
        let [near, middle] =
            [near, middle].map(|kit| vec![Part { mesh: kit.mesh, texture: Some(atlas.clone()) }]);
        Model { near, middle, far }
    }

    /// The first for the near level, and the second for the middle one.
    pub(super) fn by_level<T>(&self, near: T, middle: T) -> T {
        if self.is_near { near } else { middle }
    }

    /// One of these for each variant.
    pub(super) fn by_variant<T: Copy, const COUNT: usize>(&self, choices: [T; COUNT]) -> T {
        choices[self.variant % COUNT]
    }

    /// The randomness of a piece that lies here.
    pub(super) fn seed_at(&self, at: Vec3) -> Seed {
        let place = (self.frame.transform_point3(at) * 64.0).round().as_ivec3();
        self.seed.with(place.x).with(place.y).with(place.z)
    }

    /// Builds something about another origin, turned and scaled.
    pub(super) fn place(&mut self, origin: Vec3, turn: Quat, scale: f32, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, origin);
        build(self);
        self.frame = outer;
    }

    /// Builds something, and then changes each of its vertices by its position and normal in the model.
    pub(super) fn retouch(
        &mut self,
        build: impl FnOnce(&mut Self),
        change: impl Fn(Vec3, Vec3, &mut ModelDetail),
    ) {
        let first = self.mesh.positions.len();
        build(self);
        for index in first..self.mesh.positions.len() {
            change(
                self.mesh.positions[index].into(),
                self.mesh.normals[index].into(),
                &mut self.mesh.details[index],
            );
        }
    }

    /// Lets the wind move all that is built so far: by `most` metres at the top, and not at the ground.
    pub(super) fn sway(&mut self, most: f32) {
        let top = self.mesh.positions.iter().map(|at| at[1]).fold(0.01, f32::max);
        for (at, detail) in self.mesh.positions.iter().zip(&mut self.mesh.details) {
            detail.sway = most * (at[1].max(0.0) / top).powi(2);
        }
    }

    fn vertex(&mut self, at: Vec3, normal: Vec3, uv: Vec2, paint: Paint) -> u32 {
        let color = paint.color.min(Vec3::ONE).into();
        let detail = ModelDetail { uv: paint.swatch.uv(uv), color, sway: 0.0, matter: paint.matter };
        let normal = self.frame.transform_vector3(normal).normalize_or(Vec3::Y);
        self.mesh.add_vertex(self.frame.transform_point3(at), normal, detail)
    }

    /// Fills a convex outline, without the triangles that have no area, such as those at a pointed end.
    fn fill(&mut self, corners: &[u32]) {
        for pair in corners.windows(2).skip(1) {
            let triangle = [corners[0], pair[0], pair[1]];
            let [a, b, c] = triangle.map(|index| Vec3::from(self.mesh.positions[index as usize]));
            if (b - a).cross(c - a).length() > 1e-5 {
                self.mesh.indices.extend(triangle);
            }
        }
    }
}
