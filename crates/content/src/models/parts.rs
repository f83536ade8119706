//! The parts that trees are made of. Colours are given in sRGB from 0 to 255.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use highground_map::Seed;

use super::Model;

/// A crown as a whole, which its parts are shaded by so that it reads as one soft mass.
pub(crate) struct Foliage {
    pub(crate) center: Vec3,
    pub(crate) radius: f32,
    pub(crate) shade: Vec3,
    pub(crate) light: Vec3,
}

pub(crate) fn random(seed: Seed, index: i32) -> f32 {
    seed.with(index).fraction() as f32
}

pub(crate) fn on_circle(angle: f32, radius: f32) -> Vec3 {
    vec3(angle.sin(), 0.0, angle.cos()) * radius
}

pub(crate) fn linear(color: Vec3) -> [f32; 3] {
    (color / 255.0).powf(2.2).into()
}

/// A tube through rings, each a centre and a radius.
pub(crate) fn limb(model: &mut Model, rings: &[(Vec3, f32)], color: Vec3) {
    const SIDES: u32 = 5;
    let first = model.positions.len() as u32;
    for &(center, radius) in rings {
        for side in 0..SIDES {
            let outward = on_circle(side as f32 * TAU / SIDES as f32, 1.0);
            model.add_vertex(
                center + outward * radius,
                outward,
                linear(color * (0.85 + 0.15 * (side % 2) as f32)),
            );
        }
    }
    for ring in (0..rings.len() as u32 - 1).map(|ring| first + ring * SIDES) {
        for (side, next) in (0..SIDES).map(|side| (side, (side + 1) % SIDES)) {
            model.add_quad([ring + side, ring + next, ring + SIDES + next, ring + SIDES + side]);
        }
    }
}

/// A ball of leaves: a dark core that stops the light, and loose leaves that break up its outline.
pub(crate) fn clump(model: &mut Model, seed: Seed, center: Vec3, radius: f32, foliage: &Foliage) {
    const LEAVES: i32 = 44;
    let vertex = |model: &mut Model, at: Vec3, lightness: f32| {
        let (in_clump, in_crown) = ((at - center) / radius, (at - foliage.center) / foliage.radius);
        let exposure = (0.3 + 0.3 * in_clump.y + 0.35 * in_crown.y + lightness).clamp(0.0, 1.0);
        let normal = (in_clump * 0.7 + in_crown + Vec3::Y * 0.35).normalize_or(Vec3::Y);
        model.add_vertex(at, normal, linear(foliage.shade.lerp(foliage.light, exposure)))
    };
    let squash = vec3(1.0, 0.85, 1.0) * radius;

    // An icosahedron: two poles, and a zigzag of ten around the middle.
    let [top, bottom] = [Vec3::Y, Vec3::NEG_Y].map(|pole| vertex(model, center + pole * squash * 0.92, -0.1));
    let belt: [u32; 10] = std::array::from_fn(|index| {
        let direction = on_circle(index as f32 * TAU / 10.0, 0.894)
            + Vec3::Y * if index % 2 == 0 { 0.447 } else { -0.447 };
        vertex(model, center + direction * squash * 0.92, -0.1)
    });
    for index in 0..10 {
        let [a, b, c] = [0, 1, 2].map(|step| belt[(index + step) % 10]);
        model.indices.extend(if index % 2 == 0 { [a, b, c, top, a, c] } else { [a, c, b, bottom, c, a] });
    }

    for index in 0..LEAVES {
        // A golden-angle spiral from the top, which leaves out the underside that nobody sees.
        let (seed, height) = (seed.with(index), 1.0 - 1.55 * (index as f32 + 0.5) / LEAVES as f32);
        let outward = on_circle(index as f32 * 2.4, (1.0 - height * height).sqrt()) + Vec3::Y * height;
        let facing =
            (outward + vec3(random(seed, 0), random(seed, 1) + 0.3, random(seed, 2)) - 0.5).normalize();
        let (across, along) = facing.any_orthonormal_pair();
        let (middle, lightness) =
            (center + outward * squash * (0.88 + 0.16 * random(seed, 3)), 0.3 * random(seed, 4));
        let corners = [0.0, 1.0, 2.0].map(|corner| {
            let (sin, cos) = ((corner / 3.0 + random(seed, 5)) * TAU).sin_cos();
            vertex(model, middle + (across * cos + along * sin) * 0.36 * radius.sqrt(), lightness)
        });
        model.indices.extend(corners);
    }
}

/// A ring of drooping conifer boughs that hang from the trunk at the height `top`.
pub(crate) fn bough_tier(
    model: &mut Model,
    seed: Seed,
    top: f32,
    radius: f32,
    droop: f32,
    foliage: &Foliage,
) {
    let boughs = 6 + (radius * 3.0) as i32;
    for index in 0..boughs {
        let seed = seed.with(index);
        let angle = (index as f32 + 0.5 * random(seed, 0)) * TAU / boughs as f32 + top * 3.0;
        let (reach, fall) = (radius * (0.85 + 0.3 * random(seed, 1)), droop * (0.88 + 0.2 * random(seed, 2)));
        let mut vertex = |turn: f32, out: f32, down: f32, lightness: f32| {
            let outward = on_circle(angle + turn * TAU / boughs as f32, 1.0);
            let at = outward * reach * out + Vec3::Y * (top - fall * down);
            let exposure =
                lightness * (0.8 + 0.2 * random(seed, 3)) + 0.2 * (at.y - foliage.center.y) / foliage.radius;
            let color = foliage.shade.lerp(foliage.light, exposure.clamp(0.0, 1.0));
            model.add_vertex(at, (outward * 0.8 + Vec3::Y).normalize(), linear(color))
        };
        let (root, ridge, tip) =
            (vertex(0.0, 0.0, 0.0, 0.1), vertex(0.0, 0.55, 0.62, 0.55), vertex(0.0, 1.0, 1.0, 1.0));
        let (left, right) = (vertex(-0.68, 0.66, 0.92, 0.3), vertex(0.68, 0.66, 0.92, 0.3));
        model.add_quad([ridge, root, left, tip]);
        model.add_quad([ridge, tip, right, root]);
    }
}
