//! Models of decor.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use highground_map::Seed;

use super::Model;
use super::parts::{Foliage, clump, limb, linear, on_circle, random};

/// The model of one variant of the built-in decor with this id.
pub(super) fn decor_model(id: &str, variant: u8) -> Option<Model> {
    let (seed, mut model) = (Seed::new(variant.into()).with_text(id), Model::default());
    match id {
        "boulder" => {
            stone(&mut model, seed, Vec3::ZERO, 1.0);
            for index in 1..=variant.min(2) {
                let at = on_circle(f32::from(index) * 2.2, 0.95);
                stone(&mut model, seed.with(100 + index), at, 0.6 / f32::from(index).sqrt());
            }
        }
        "bush" => bush(&mut model, seed, 2 + i32::from(variant.min(2))),
        "stump" => {
            let top = (Vec3::Y * 0.65, 0.38);
            limb(
                &mut model,
                &[(Vec3::NEG_Y * 0.3, 0.75), (Vec3::Y * 0.2, 0.44), top],
                vec3(96.0, 70.0, 48.0),
            );
            limb(&mut model, &[top, (Vec3::Y * 0.69, 0.0)], vec3(226.0, 190.0, 136.0));
        }
        _ => return None,
    }
    Some(model)
}

/// Rings of uneven facets, each lit flat.
fn stone(model: &mut Model, seed: Seed, at: Vec3, size: f32) {
    const SIDES: i32 = 7;
    const RINGS: [(f32, f32); 4] = [(-0.4, 0.85), (0.4, 1.05), (0.95, 0.68), (1.15, 0.0)];
    let corner = |ring: usize, side: i32| {
        let (height, radius) = RINGS[ring];
        let seed = seed.with(ring as i32).with(if radius > 0.0 { side % SIDES } else { 0 });
        let angle = (side as f32 + 0.5 * ring as f32 + 0.4 * random(seed, 0)) * TAU / SIDES as f32;
        let outward = on_circle(angle, radius * (0.8 + 0.3 * random(seed, 1)));
        at + (outward + Vec3::Y * height * (0.8 + 0.3 * random(seed, 2))) * size
    };
    for (ring, side) in (0..RINGS.len() - 1).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| corner(ring + up, side + on));
        for facet in [[a, b, d], [b, c, d]] {
            let Some(normal) = (facet[1] - facet[0]).cross(facet[2] - facet[0]).try_normalize() else {
                continue;
            };
            let color =
                linear(vec3(146.0, 140.0, 130.0) * (0.72 + 0.12 * ring as f32 + 0.12 * random(seed, side)));
            let corners = facet.map(|corner| model.add_vertex(corner, normal, color));
            model.indices.extend(corners);
        }
    }
}

fn bush(model: &mut Model, seed: Seed, clumps: i32) {
    let (shade, light) = (vec3(40.0, 84.0, 40.0), vec3(112.0, 158.0, 62.0));
    let foliage = Foliage { center: Vec3::Y * 0.3, radius: 1.2, shade, light };
    for index in 0..clumps {
        let center = on_circle(index as f32 * TAU / clumps as f32, 0.5) + Vec3::Y * 0.35;
        clump(model, seed.with(index), center, 0.55 + 0.25 * random(seed, index), &foliage);
    }
}

#[cfg(test)]
mod tests {
    use highground_map::ContentPack;
    use highground_map::pack::PrototypeKind;

    use super::*;

    #[test]
    fn every_variant_of_built_in_decor_has_a_model_of_its_own() {
        for (id, of) in
            ContentPack::builtin().prototypes.iter().filter(|(_, of)| of.kind == PrototypeKind::Decor)
        {
            let models: Vec<_> = (0..of.variants).map(|variant| decor_model(id, variant).unwrap()).collect();
            assert!(models.windows(2).all(|pair| pair[0].positions != pair[1].positions), "{id}");
            assert!(models[0].positions.iter().any(|position| position[1] < 0.0), "{id} floats");
        }
    }
}
