//! What is left of old buildings.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};

use super::{GOLD, STONE, rubble, turn};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::Chance;
use crate::models::kit::{Kit, Paint, Recipe, up};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("ruined-wall", ruined_wall),
    ("pillar", pillar),
    ("arch", arch),
    ("statue", statue),
    ("obelisk", obelisk),
];

const MARBLE: Paint = Paint::new(Swatch::ROCK, 0xe4_dcc8);

fn ruined_wall(kit: &mut Kit) {
    const COURSE: f32 = 0.58;
    // For each course, from the lowest, where its stones start and end; each stone is about a metre long.
    let courses = kit.by_variant::<&[&[[f32; 2]]], 3>([
        &[&[[-2.0, 2.0]], &[[-2.0, 1.4]], &[[-2.0, 0.7]], &[[-2.0, -0.3]], &[[-1.9, -0.9]]],
        &[
            &[[-2.0, 2.0]],
            &[[-2.0, -0.4], [0.5, 2.0]],
            &[[-2.0, -0.8], [0.8, 2.0]],
            &[[-1.9, -1.1], [0.6, 2.0]],
            &[[1.1, 2.0]],
        ],
        &[
            &[[-2.0, 2.0]],
            &[[-1.6, 1.7]],
            &[[-1.2, -0.4], [0.4, 1.3]],
            &[[-1.1, -0.4], [0.4, 1.2]],
            &[[-0.9, 0.9]],
        ],
    ]);
    kit.mossy(0.5, |kit| {
        for (course, runs) in courses.iter().enumerate() {
            for &[start, end] in *runs {
                let count = (end - start).round().max(1.0);
                for stone in 0..count as i32 {
                    let length = (end - start) / count;
                    let foot =
                        vec3(start + (stone as f32 + 0.5) * length, course as f32 * COURSE - 0.15, 0.0);
                    let seed = kit.seed_at(foot);
                    let size =
                        vec3(length - 0.03, COURSE, 0.88 - 0.04 * course as f32 + 0.06 * seed.signed(0));
                    kit.place(foot, turn(0.06 * seed.signed(1)), 1.0, |kit| {
                        kit.block(Vec3::ZERO, size, STONE)
                    });
                }
            }
        }
        for at in [vec3(1.2, -0.15, 0.85), vec3(-0.3, -0.2, -0.8)] {
            let tumble = Quat::from_scaled_axis(kit.seed_at(at).offset(0) * vec3(0.3, 1.0, 0.3));
            kit.place(at, tumble, 1.0, |kit| kit.block(Vec3::ZERO, vec3(0.75, 0.5, 0.5), STONE));
        }
    });
    rubble(kit, 3, [0.7, 1.1], 0.24, MARBLE.times(0.7));
    kit.far_drum(Matter::Solid);
}

/// A fluted shaft whose top is broken off at a slant.
fn broken_shaft(kit: &mut Kit, [from, to]: [f32; 2]) {
    let mut rings = kit.rings(Vec3::ZERO, &[[0.47, from], [0.44, to]], kit.sides(10));
    rings[1].iter_mut().for_each(|at| at.y += at.x * 0.55 + 0.08 * (at.z * 14.0).sin());
    kit.loft(&rings, MARBLE.on(Swatch::RIBS));
    kit.cap(&rings[1], MARBLE);
    rings[0].reverse();
    kit.cap(&rings[0], MARBLE);
}

fn pillar(kit: &mut Kit) {
    kit.mossy(0.35, |kit| {
        kit.block(up(-0.2), vec3(1.35, 0.52, 1.35), STONE);
        kit.lathe(Vec3::ZERO, &[[0.6, 0.3], [0.62, 0.44], [0.45, 0.58]], 10, MARBLE);
        if kit.variant == 0 {
            kit.lathe(Vec3::ZERO, &[[0.47, 0.5], [0.46, 1.6], [0.39, 3.3]], 10, MARBLE.on(Swatch::RIBS));
            kit.lathe(Vec3::ZERO, &[[0.4, 3.2], [0.58, 3.45], [0.55, 3.55]], 10, MARBLE);
            kit.block(up(3.52), vec3(1.2, 0.34, 1.2), STONE.times(1.15));
        } else {
            broken_shaft(kit, [0.5, kit.by_variant([0.0, 2.4, 1.2])]);
        }
        if kit.variant == 2 {
            let fallen = turn(0.1) * Quat::from_rotation_x(1.5);
            kit.place(vec3(1.0, 0.26, -0.6), fallen, 0.9, |kit| broken_shaft(kit, [0.0, 1.2]));
        }
    });
    rubble(kit, 1 + kit.variant as i32, [0.85, 1.1], 0.25, MARBLE.times(0.8));
    kit.far_lump(Matter::Solid);
}

fn arch(kit: &mut Kit) {
    const SPAN: f32 = 1.95;
    const SPRING: f32 = 2.5;
    let is_whole = kit.variant == 0;
    kit.mossy(0.45, |kit| {
        for side in [-SPAN, SPAN] {
            let courses = [[-0.2, 0.65, 1.25], [0.45, 0.9, 0.9], [1.35, 0.85, 0.86], [2.2, 0.32, 1.12]];
            for [foot, height, width] in courses {
                kit.block(vec3(side, foot, 0.0), vec3(width, height, width), STONE);
            }
        }
        for index in (0..9).filter(|index| is_whole || !(4..8).contains(index)) {
            let (slant, key) =
                (Quat::from_rotation_z((4 - index) as f32 * PI / 9.0), f32::from(index == 4) * 0.22);
            kit.place(up(SPRING), slant, 1.0, |kit| {
                kit.block(
                    up(SPAN - 0.36 - key * 0.4),
                    vec3(0.72, 0.7 + key * 1.6, 0.86 + key),
                    STONE.times(1.1),
                );
            });
        }
        for at in [vec3(1.5, -0.2, 1.3), vec3(2.7, -0.2, -1.0)].into_iter().filter(|_| !is_whole) {
            kit.place(at, Quat::from_scaled_axis(at * 0.15 + Vec3::Y), 1.0, |kit| {
                kit.block(Vec3::ZERO, Vec3::splat(0.72), STONE)
            });
        }
    });
    let spine = [[-SPAN, -0.2], [-SPAN * 0.9, 3.5], [0.0, 4.6], [SPAN * 0.9, 3.5], [SPAN, -0.2]]
        .map(|[x, y]| (vec3(x, y, 0.0), 0.65));
    if is_whole {
        kit.far_tube(&spine, Matter::Solid);
    } else {
        [&spine[..2], &spine[3..]].into_iter().for_each(|leg| kit.far_tube(leg, Matter::Solid));
    }
}

/// Two steps and a die; returns the height of its top.
fn pedestal(kit: &mut Kit) -> f32 {
    kit.mossy(0.4, |kit| {
        for [foot, height, width] in [[-0.2, 0.48, 1.85], [0.28, 0.6, 1.35], [0.88, 0.2, 1.52]] {
            kit.block(up(foot), vec3(width, height, width), STONE.times(0.85));
        }
    });
    1.08
}

/// A cloaked guard, who leans on a sword or holds a spear and a shield.
fn statue(kit: &mut Kit) {
    let (top, paint) = (pedestal(kit), kit.by_variant([MARBLE, Paint::new(Swatch::ROCK, 0x80_bca4)]));
    kit.place(up(top), Quat::IDENTITY, 1.4, |kit| {
        let mut body =
            kit.rings(Vec3::ZERO, &[[0.44, 0.0], [0.25, 1.05], [0.4, 1.6], [0.1, 1.85]], kit.sides(8));
        body.iter_mut().flatten().for_each(|at| at.z *= 0.72);
        kit.loft(&body, paint.on(Swatch::CLOTH));
        let cloak = [(0.52, 0.0, -0.24), (0.34, 1.72, -0.12)].map(|(half, y, z)| {
            [(-1.0, 0.15), (1.0, 0.15), (0.6, -0.24), (-0.6, -0.24)]
                .map(|(x, back)| vec3(x * half, y, z + back))
                .to_vec()
        });
        kit.facets(&cloak, paint.on(Swatch::RIBS).times(0.8));
        kit.lathe(vec3(0.0, 1.84, 0.03), &[[0.2, 0.0], [0.23, 0.25], [0.15, 0.42], [0.0, 0.52]], 7, paint);
        kit.beam(vec3(-0.15, 2.03, 0.22), vec3(0.15, 2.03, 0.22), [0.06, 0.06], paint.times(0.15));
        let hands = kit.by_variant([
            [vec3(-0.05, 1.25, 0.48), vec3(0.05, 1.25, 0.48)],
            [vec3(-0.62, 1.45, 0.38), vec3(0.42, 1.1, 0.38)],
        ]);
        for (side, hand) in [-1.0, 1.0].into_iter().zip(hands) {
            kit.lathe(
                vec3(side * 0.43, 1.52, 0.0),
                &[[0.21, 0.0], [0.16, 0.15], [0.0, 0.22]],
                6,
                paint.times(1.1),
            );
            kit.tube(
                &[(vec3(side * 0.43, 1.6, 0.0), 0.12), (vec3(side * 0.48, 1.2, 0.14), 0.11), (hand, 0.09)],
                5,
                paint,
            );
        }
        if kit.variant == 0 {
            kit.beam(vec3(0.0, 0.0, 0.52), vec3(0.0, 1.05, 0.5), [0.19, 0.06], paint.times(1.15));
            kit.beam(vec3(-0.32, 1.06, 0.5), vec3(0.32, 1.06, 0.5), [0.1, 0.1], GOLD);
            kit.beam(vec3(0.0, 1.05, 0.5), vec3(0.0, 1.48, 0.5), [0.09, 0.09], GOLD);
        } else {
            let spear = [(0.0, 0.05), (2.55, 0.045), (2.65, 0.13), (3.1, 0.0)]
                .map(|(y, radius)| (hands[0].with_y(y), radius));
            kit.tube(&spear, 4, GOLD);
            kit.place(hands[1], turn(0.4) * Quat::from_rotation_x(1.4), 1.0, |kit| {
                kit.lathe(Vec3::ZERO, &[[0.0, 0.04], [0.48, 0.05], [0.0, 0.2]], 9, GOLD.times(0.8));
            });
        }
    });
    kit.far_lump(Matter::Solid);
}

fn obelisk(kit: &mut Kit) {
    let foot = pedestal(kit);
    let (top, color, runes) = kit.by_variant([(4.6, 0xe0_c494, 0xff_c848), (3.9, 0x74_7c94, 0x60_e8ff)]);
    let paint = Paint::new(Swatch::BLOCK, color);
    kit.facets(&kit.rings(Vec3::ZERO, &[[0.76, foot], [0.48, top]], 4), paint);
    kit.facets(
        &kit.rings(Vec3::ZERO, &[[0.48, top], [0.0, top + 0.65]], 4),
        kit.by_variant([GOLD, paint.times(1.4)]),
    );
    let glow = Paint::new(Swatch::PLAIN, runes).of(Matter::Glow);
    for (side, row) in (0..16).map(|index| (index / 4, index % 4)) {
        kit.place(Vec3::ZERO, turn(side as f32 * PI / 2.0), 1.0, |kit| {
            let on_face = |x: f32, rise: f32| {
                let share = 0.18 + 0.2 * row as f32 + rise;
                vec3(x, foot + (top - foot) * share, 0.55 - 0.198 * share)
            };
            let (half, skew) =
                (0.1 + 0.05 * ((row + side) % 2) as f32, 0.035 * kit.seed.with(side).signed(row));
            kit.panel(
                &[on_face(0.0, -0.07), on_face(half, skew), on_face(0.0, 0.07), on_face(-half, skew)],
                glow,
            );
        });
    }
    kit.far_lump(Matter::Solid);
}
