//! Models of trees.

use std::f32::consts::TAU;

use super::Model;
use glam::{Vec3, vec3};
use highground_map::Seed;

use super::parts::{Foliage, bough_tier, clump, limb, on_circle, random};

/// The model of the built-in tree with this id.
pub(super) fn tree_model(id: &str) -> Option<Model> {
    let seed = Seed::new(0).with_text(id);
    match id {
        "oak" => Some(oak(seed)),
        "birch" => Some(birch(seed)),
        "pine" => Some(pine(seed)),
        _ => None,
    }
}

/// A magenta post, which stands for a prototype that has no model.
pub(super) fn placeholder_model() -> Model {
    let mut model = Model::default();
    let rings = [(Vec3::ZERO, 0.6), (Vec3::Y * 2.0, 0.6), (Vec3::Y * 2.6, 0.0)];
    limb(&mut model, &rings, vec3(230.0, 40.0, 200.0));
    model
}

fn oak(seed: Seed) -> Model {
    let mut model = Model::default();
    let (bark, fork) = (vec3(96.0, 70.0, 48.0), vec3(0.1, 1.7, 0.0));
    limb(
        &mut model,
        &[(Vec3::NEG_Y * 0.5, 0.55), (Vec3::Y * 0.35, 0.3), (fork, 0.24), (Vec3::Y * 3.2, 0.1)],
        bark,
    );
    let foliage = Foliage {
        center: Vec3::Y * 3.2,
        radius: 2.3,
        shade: vec3(38.0, 82.0, 36.0),
        light: vec3(116.0, 160.0, 54.0),
    };
    for index in 0..5 {
        let seed = seed.with(index);
        let center = on_circle((index as f32 + 0.4 * random(seed, 0)) * TAU / 5.0, 1.25)
            + Vec3::Y * (2.7 + 0.8 * random(seed, 1));
        if index % 2 == 0 {
            limb(&mut model, &[(fork, 0.15), (center, 0.06)], bark);
        }
        clump(&mut model, seed, center, 0.95 + 0.25 * random(seed, 2), &foliage);
    }
    clump(&mut model, seed.with(10), vec3(0.35, 4.2, 0.1), 1.2, &foliage);
    clump(&mut model, seed.with(11), vec3(-0.6, 4.0, -0.3), 0.95, &foliage);
    model
}

fn birch(seed: Seed) -> Model {
    let mut model = Model::default();
    let rings = [
        (Vec3::NEG_Y * 0.5, 0.26),
        (vec3(0.05, 0.5, 0.0), 0.16),
        (vec3(-0.1, 2.0, 0.05), 0.13),
        (vec3(0.1, 4.8, 0.0), 0.05),
    ];
    limb(&mut model, &rings, vec3(220.0, 216.0, 200.0));
    let foliage = Foliage {
        center: Vec3::Y * 3.7,
        radius: 2.0,
        shade: vec3(72.0, 112.0, 38.0),
        light: vec3(166.0, 188.0, 68.0),
    };
    for index in 0..6 {
        let (seed, up) = (seed.with(index), index as f32 / 5.0);
        let center = on_circle(index as f32 * 2.4, 0.75 * (1.0 - up * up)) + Vec3::Y * (2.7 + 2.4 * up);
        clump(&mut model, seed, center, 0.9 - 0.25 * up + 0.1 * random(seed, 0), &foliage);
    }
    model
}

fn pine(seed: Seed) -> Model {
    let mut model = Model::default();
    limb(
        &mut model,
        &[(Vec3::NEG_Y * 0.5, 0.4), (Vec3::Y * 0.3, 0.22), (Vec3::Y * 3.0, 0.12)],
        vec3(92.0, 62.0, 44.0),
    );
    let foliage = Foliage {
        center: Vec3::Y * 3.0,
        radius: 3.5,
        shade: vec3(20.0, 58.0, 42.0),
        light: vec3(70.0, 128.0, 68.0),
    };
    for index in 0..7 {
        let up = index as f32 / 6.0;
        bough_tier(&mut model, seed.with(index), 2.6 + 4.2 * up, 1.85 - 1.35 * up, 1.6 - 0.5 * up, &foliage);
    }
    model
}

#[cfg(test)]
mod tests {
    use highground_map::ContentPack;
    use highground_map::pack::PrototypeKind;

    use super::*;

    #[test]
    fn every_built_in_tree_has_a_sound_model_rooted_in_the_ground() {
        for (id, _) in
            ContentPack::builtin().prototypes.iter().filter(|(_, of)| of.kind == PrototypeKind::Tree)
        {
            let model = tree_model(id).unwrap();
            let heights = || model.triangles().flatten().map(|corner| corner.y);
            assert!(heights().any(|height| height < 0.0) && heights().any(|height| height > 4.0), "{id}");
            assert!(model.normals.iter().all(|&normal| Vec3::from(normal).is_normalized()), "{id}");
        }
    }
}
