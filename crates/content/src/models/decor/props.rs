//! Things that people leave about.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec3, vec3};

use super::{
    DARK_TIMBER, DARKNESS, IRON, PLANKS, POLE, ROCK, ROPE, SAWN, STONE, STRAW, TIMBER, gable_roof, rubble,
    turn,
};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::Chance;
use crate::models::kit::{Kit, Paint, Recipe, toward, up};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("crate", crates),
    ("barrel", barrels),
    ("cart", cart),
    ("haystack", haystack),
    ("signpost", signpost),
    ("lantern", lantern),
    ("well", well),
];

/// A framed box, a metre each way before scaling.
fn one_crate(kit: &mut Kit, foot: Vec3, angle: f32, scale: f32) {
    kit.place(foot, turn(angle), scale, |kit| {
        let rings = kit.rings(Vec3::ZERO, &[[0.66, -0.1], [0.66, 0.95]], 4);
        kit.facets(&rings, PLANKS);
        kit.panel(&rings[1], PLANKS.times(1.15));
        for side in 0..4 {
            kit.place(Vec3::ZERO, turn(side as f32 * FRAC_PI_2), 1.0, |kit| {
                kit.beam(vec3(-0.5, 0.92, 0.44), vec3(0.38, 0.92, 0.44), [0.15, 0.15], DARK_TIMBER);
                if kit.is_near {
                    kit.beam(vec3(0.44, -0.1, 0.44), vec3(0.44, 0.9, 0.44), [0.15, 0.15], DARK_TIMBER);
                    kit.beam(
                        vec3(-0.42, 0.05, 0.47),
                        vec3(0.42, 0.85, 0.47),
                        [0.07, 0.15],
                        DARK_TIMBER.times(1.3),
                    );
                }
            });
        }
    });
}

fn crates(kit: &mut Kit) {
    let stack = kit.by_variant::<&[[f32; 5]], 3>([
        &[[0.0, 0.0, 0.0, 0.0, 1.15]],
        &[[-0.3, 0.0, -0.15, 0.1, 1.0], [0.58, 0.0, 0.35, 0.6, 0.65]],
        &[[-0.45, 0.0, 0.0, 0.1, 0.85], [0.47, 0.0, 0.1, -0.15, 0.85], [0.0, 0.86, 0.0, 0.5, 0.72]],
    ]);
    stack.iter().for_each(|&[x, y, z, angle, scale]| one_crate(kit, vec3(x, y, z), angle, scale));
}

fn one_barrel(kit: &mut Kit, foot: Vec3, pose: Quat, scale: f32) {
    kit.place(foot, pose, scale, |kit| {
        let profile = kit.by_level::<&[_]>(
            &[[0.36, -0.08], [0.46, 0.3], [0.46, 0.7], [0.37, 1.05]],
            &[[0.37, -0.08], [0.48, 0.5], [0.37, 1.05]],
        );
        let rings = kit.rings(Vec3::ZERO, profile, kit.sides(10));
        kit.loft(&rings, PLANKS.times(0.8));
        kit.cap(&kit.rings(Vec3::ZERO, &[[0.38, 1.0]], kit.sides(10))[0], PLANKS.times(1.2));
        for hoop in [[[0.44, 0.14], [0.47, 0.26]], [[0.47, 0.73], [0.435, 0.86]]] {
            kit.lathe(Vec3::ZERO, &hoop, 10, IRON);
        }
    });
}

fn barrels(kit: &mut Kit) {
    let standing = kit.by_variant::<&[[f32; 3]], 3>([
        &[[0.0, 0.0, 1.2]],
        &[[-0.4, -0.25, 1.0], [0.45, -0.2, 0.9], [0.0, 0.48, 0.78]],
        &[[-0.4, -0.1, 1.0]],
    ]);
    standing.iter().for_each(|&[x, z, scale]| one_barrel(kit, vec3(x, 0.0, z), turn(x * 3.0), scale));
    if kit.variant == 2 {
        one_barrel(kit, vec3(0.35, 0.36, -0.35), turn(0.3) * Quat::from_rotation_x(FRAC_PI_2), 0.9);
    }
}

fn wheel(kit: &mut Kit, hub: Vec3) {
    kit.place(hub, Quat::from_rotation_z(FRAC_PI_2 + 0.08 * hub.x), 1.0, |kit| {
        let rim = |kit: &mut Kit, profile: &[[f32; 2]], paint| kit.lathe(Vec3::ZERO, profile, 12, paint);
        rim(kit, &[[0.62, -0.08], [0.62, 0.08]], IRON);
        rim(kit, &[[0.62, 0.08], [0.44, 0.03]], TIMBER);
        rim(kit, &[[0.44, -0.03], [0.62, -0.08]], TIMBER);
        for spoke in 0..kit.by_level(4, 2) {
            let out = toward(spoke as f32 * PI / kit.by_level(4.0, 2.0) + 0.3) * 0.5;
            kit.tube(&[(-out, 0.05), (out, 0.05)], 4, TIMBER);
        }
        if kit.is_near {
            kit.log(&[(up(-0.16), 0.12), (up(0.16), 0.12)], 6, DARK_TIMBER, IRON);
        }
    });
}

fn cart(kit: &mut Kit) {
    [-0.92, 0.92].into_iter().for_each(|x| wheel(kit, vec3(x, 0.5, -0.3)));
    // It rests on its shafts.
    kit.place(vec3(0.0, 0.66, -0.3), Quat::from_rotation_x(0.27), 1.0, |kit| {
        let ring = |y: f32, half: f32| {
            [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
                .map(|(x, z)| vec3(x * half, y, z * (half + 0.35)))
        };
        let [floor, brim] = [ring(0.0, 0.62), ring(0.5, 0.76)];
        kit.panel(&floor, PLANKS);
        for (corner, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let wall = [floor[corner], floor[next], brim[next], brim[corner]];
            let places = [[0.0, 0.0], [0.0, 1.0], [0.4, 1.0], [0.4, 0.0]];
            kit.patch(&wall, places, PLANKS);
            kit.patch(&[3, 2, 1, 0].map(|index| wall[index] * vec3(0.95, 1.0, 0.96)), places, PLANKS);
            kit.beam(brim[corner], brim[next], [0.13, 0.11], DARK_TIMBER);
        }
        for x in [-0.5, 0.5] {
            kit.beam(vec3(x, -0.08, -1.0), vec3(x * 0.8, -0.08, 2.2), [0.12, 0.12], DARK_TIMBER.times(1.3));
        }
        if kit.variant == 1 {
            let mut heap =
                kit.rings(Vec3::ZERO, &[[0.8, 0.35], [0.75, 0.75], [0.42, 1.1], [0.0, 1.2]], kit.sides(8));
            heap.iter_mut().flatten().for_each(|at| at.z *= 1.45);
            kit.loft(&heap, STRAW);
        } else if kit.variant == 2 {
            for (x, y) in [(-0.33, 0.3), (0.33, 0.3), (0.0, 0.72)] {
                kit.log(&[(vec3(x, y, -1.0 - y * 0.3), 0.28), (vec3(x, y, 0.9), 0.26)], 7, POLE, SAWN);
            }
        }
    });
    kit.far_lump(Matter::Solid);
}

fn haystack(kit: &mut Kit) {
    if kit.variant == 0 {
        for profile in [
            [[1.2, -0.15], [1.2, 0.5], [0.9, 1.1]],
            [[1.2, 0.8], [0.95, 1.3], [0.55, 1.7]],
            [[0.82, 1.5], [0.5, 1.95], [0.0, 2.25]],
        ] {
            let mut rings = kit.rings(Vec3::ZERO, &profile, kit.sides(14));
            rings[0].iter_mut().for_each(|at| *at += kit.seed_at(*at).offset(0) * 0.09);
            kit.loft(&rings, STRAW);
        }
        kit.tube(&[(up(2.0), 0.07), (vec3(0.1, 2.8, 0.0), 0.04)], 5, POLE);
    } else {
        for (x, y, angle) in [(-0.55, 0.45, 0.1), (0.57, 0.45, -0.12), (0.0, 1.3, 0.25)] {
            kit.place(vec3(x, y, 0.0), turn(angle), 1.0, |kit| {
                kit.log(
                    &[(Vec3::Z * -0.75, 0.55), (Vec3::Z * 0.75, 0.55)],
                    10,
                    STRAW,
                    Paint::new(Swatch::RINGS, 0xf0_cc70),
                );
                for z in [-0.4, 0.33] {
                    kit.tube(&[(Vec3::Z * z, 0.565), (Vec3::Z * (z + 0.07), 0.565)], 10, POLE);
                }
            });
        }
    }
    kit.far_lump(Matter::Solid);
}

fn signpost(kit: &mut Kit) {
    kit.beam(up(-0.25), vec3(0.06, 2.3, 0.0), [0.2, 0.2], DARK_TIMBER);
    for &[height, angle] in
        kit.by_variant::<&[[f32; 2]], 2>([&[[1.85, 0.0]], &[[2.0, 0.3], [1.55, 2.7], [1.1, -0.7]]])
    {
        kit.place(up(height), turn(angle) * Quat::from_rotation_z(0.08), kit.by_variant([1.2, 1.0]), |kit| {
            kit.beam(vec3(-0.4, 0.0, 0.13), vec3(0.65, 0.0, 0.13), [0.1, 0.36], TIMBER.times(1.4));
            let head =
                [(-0.26, 0.18), (-0.26, 0.08), (0.26, 0.08), (0.26, 0.18)].map(|(y, z)| vec3(0.62, y, z));
            kit.facets(&[head.into(), vec![vec3(0.98, 0.0, 0.13); 4]], TIMBER.times(1.4));
            for (x, length) in [(-0.25, 0.25), (0.07, 0.14), (0.28, 0.27)] {
                let word = [(0.0, -0.04), (length, -0.04), (length, 0.04), (0.0, 0.04)];
                kit.panel(&word.map(|(along, y)| vec3(x + along, y, 0.195)), DARK_TIMBER.times(0.3));
            }
        });
    }
    rubble(kit, 3, [0.22, 0.3], 0.2, ROCK);
}

fn lantern(kit: &mut Kit) {
    let foot = kit.by_variant([vec3(0.75, 1.65, 0.0), up(1.55)]);
    if kit.variant == 0 {
        kit.beam(up(-0.25), vec3(-0.05, 2.8, 0.0), [0.22, 0.22], DARK_TIMBER);
        kit.beam(vec3(-0.25, 2.52, 0.0), vec3(0.95, 2.6, 0.0), [0.14, 0.16], TIMBER);
        kit.beam(up(1.95), vec3(0.45, 2.52, 0.0), [0.1, 0.1], TIMBER);
        kit.tube(&[(foot + up(0.7), 0.03), (foot + up(0.9), 0.03)], 3, IRON);
        rubble(kit, 3, [0.22, 0.3], 0.2, ROCK);
    } else {
        for [foot, height, width] in [[-0.2, 0.5, 0.75], [0.3, 1.05, 0.38], [1.35, 0.18, 0.62]] {
            kit.block(up(foot), vec3(width, height, width), STONE);
        }
    }
    let glass = kit.rings(foot, &[[0.2, 0.0], [0.3, 0.5]], 4);
    kit.facets(&glass, Paint::new(Swatch::BLOCK, 0xff_d070).of(Matter::Glow));
    (0..4).for_each(|corner| kit.tube(&[(glass[0][corner], 0.03), (glass[1][corner], 0.03)], 3, IRON));
    kit.facets(&kit.rings(foot, &[[0.35, 0.48], [0.1, 0.66], [0.0, 0.82]], 4), IRON.times(1.3));
}

fn well(kit: &mut Kit) {
    let courses = kit.by_level::<&[[f32; 2]]>(&[[-0.2, 0.62], [0.42, 0.38]], &[[-0.2, 1.0]]);
    for (course, &[foot, height]) in courses.iter().rev().enumerate() {
        for stone in 0..9 {
            kit.place(Vec3::ZERO, turn((stone as f32 + 0.5 * course as f32) * TAU / 9.0), 1.0, |kit| {
                kit.block(vec3(0.0, foot, 0.88), vec3(0.68, height, 0.36), STONE.times(0.85));
            });
        }
    }
    kit.cap(&kit.rings(Vec3::ZERO, &[[0.85, 0.2]], 6)[0], DARKNESS);
    kit.cap(&kit.rings(Vec3::ZERO, &[[0.8, 0.4]], 6)[0], Paint::new(Swatch::PLAIN, 0x34_84b0));
    let top = kit.by_variant([2.55, 1.9]);
    [-0.92, 0.92]
        .into_iter()
        .for_each(|z| kit.beam(vec3(0.0, 0.7, z), vec3(0.0, top, z), [0.19, 0.19], DARK_TIMBER));
    kit.log(&[(vec3(0.0, 1.65, -1.15), 0.09), (vec3(0.0, 1.65, 1.15), 0.09)], 6, TIMBER, SAWN);
    kit.tube(&[(vec3(0.0, 1.65, -0.25), 0.15), (vec3(0.0, 1.65, 0.25), 0.15)], 6, ROPE);
    kit.tube(&[(vec3(0.12, 0.4, 0.0), 0.03), (vec3(0.12, 1.65, 0.0), 0.03)], 3, ROPE);
    if kit.variant == 0 {
        gable_roof(kit, [2.1, 2.8], [0.85, 1.2], 0.1, Paint::new(Swatch::SHINGLES, 0xd8_6c48));
    } else {
        one_barrel(kit, vec3(0.9, 0.82, 0.1), Quat::IDENTITY, 0.42);
    }
    kit.far_lump(Matter::Solid);
}
