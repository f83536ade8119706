//! Bridges, whose tops follow the deck that the built-in pack gives them.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};

use super::{DARK_TIMBER, MASONRY, PLANKS, POLE, ROPE, SAWN, STONE, TIMBER, turn};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::Chance;
use crate::models::kit::{Kit, Paint, Recipe, up};

pub(super) const RECIPES: &[(&str, Recipe)] = &[("bridge", timber), ("stone-bridge", stone)];

const HALF_WIDTH: f32 = 2.5;
const HALF_LENGTH: f32 = 8.0;
/// Where the piers end.
const BED: f32 = -4.0;

/// The point on the deck above `x` and `z`.
fn deck(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.1 + 0.8 * (1.0 - (z / HALF_LENGTH).powi(2)), z)
}

/// The start and end along Z of each of `count` equal lengths.
fn spans(count: i32) -> impl Iterator<Item = [f32; 2]> {
    (0..count)
        .map(move |index| [index, index + 1].map(|end| (end as f32 * 2.0 / count as f32 - 1.0) * HALF_LENGTH))
}

/// Builds the side at +X, and again turned about for the other side.
fn both_sides(kit: &mut Kit, build: impl Fn(&mut Kit)) {
    [0.0, PI].into_iter().for_each(|angle| kit.place(Vec3::ZERO, turn(angle), 1.0, &build));
}

fn far_deck(kit: &mut Kit, depth: f32) {
    let section = |index: i32| {
        let z = (index as f32 / 3.0 - 1.0) * HALF_LENGTH;
        vec![deck(HALF_WIDTH + 0.4, z), deck(-HALF_WIDTH - 0.4, z), deck(0.0, z) - up(depth)]
    };
    kit.far_loft((0..=6).map(section).collect(), Matter::Solid);
}

fn timber(kit: &mut Kit) {
    const RAIL: f32 = HALF_WIDTH + 0.2;
    kit.ground = BED;
    let (shade, is_roped) = (kit.by_variant([1.0, 0.8]), kit.variant == 1);
    for [from, to] in spans(8) {
        let sunk = up(kit.by_level(0.03, 0.0));
        let corners =
            [deck(-RAIL, to), deck(RAIL, to), deck(RAIL, from), deck(-RAIL, from)].map(|at| at - sunk);
        let places = if from % 4.0 == 0.0 {
            [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]
        } else {
            [[1.0, 1.0], [1.0, 0.0], [0.0, 0.0], [0.0, 1.0]]
        };
        kit.patch(&corners, places, PLANKS.times(shade * kit.by_level(0.2, 1.0)));
    }
    for [from, to] in spans(kit.by_level(28, 0)) {
        let (z, seed) = ((from + to) * 0.5, kit.seed_at(Vec3::Z * from));
        let slope = Quat::from_rotation_arc(Vec3::Z, (deck(0.0, to) - deck(0.0, from)).normalize());
        kit.place(deck(0.0, z) - up(0.06), slope, 1.0, |kit| {
            let [left, right] = [0, 1].map(|end| Vec3::X * (RAIL + 0.18 + 0.16 * seed.signed(end)));
            kit.beam(-left, right, [to - from - 0.05, 0.14], TIMBER.times(shade));
        });
    }
    both_sides(kit, |kit| {
        let post = |z: f32| deck(RAIL, z * 0.96);
        for [from, to] in spans(4) {
            kit.beam(post(from) - up(0.3), post(to) - up(0.3), [0.3, 0.42], DARK_TIMBER);
            for &height in kit.by_level::<&[f32]>(&[1.0, 0.52], &[1.0]) {
                let [start, end] = [from, to].map(|z| post(z) + up(height));
                if is_roped {
                    let sag = start.midpoint(end) - up(0.22);
                    let path = kit.by_level(vec![start, sag, end], vec![start, end]);
                    kit.tube(&path.into_iter().map(|at| (at, 0.075)).collect::<Vec<_>>(), 3, ROPE);
                } else {
                    kit.beam(start, end, [0.22 * height.sqrt(), 0.18], TIMBER);
                }
            }
        }
        for z in [-8.0, -4.0, 0.0, 4.0, 8.0_f32] {
            let (top, foot) =
                (post(z) + up(1.3 + 0.03 * z.abs()), post(z).with_y(if z.abs() < 8.0 { BED } else { -1.0 }));
            if is_roped && kit.is_near {
                kit.log(&[(foot, 0.3), (top, 0.23)], 6, POLE, SAWN);
            } else {
                kit.beam(foot, top, [0.4, 0.4], DARK_TIMBER.times(1.15));
            }
        }
        for z in kit.by_level::<&[f32]>(&[-4.0, 4.0], &[]) {
            kit.beam(post(*z).with_y(-2.6), post(0.0) - up(0.5), [0.2, 0.24], DARK_TIMBER);
        }
    });
    far_deck(kit, 1.0);
}

/// A wall that faces +X between two posts, each with a foot and a top, in stones about 0.5 m each way.
fn wall(kit: &mut Kit, [from, to]: [[Vec3; 2]; 2], paint: Paint) {
    let start = (from[0].z + HALF_LENGTH) % 2.0 / 2.0;
    let end = start + (to[0].z - from[0].z) / 2.0;
    let [near, far] = [to, from].map(|[foot, top]| ((top.y - foot.y) / 2.4).min(1.0));
    kit.patch(
        &[to[0], from[0], from[1], to[1]],
        [[end, near], [start, far], [start, 0.0], [end, 0.0]],
        paint,
    );
}

fn stone(kit: &mut Kit) {
    const OUTER: f32 = HALF_WIDTH + 0.55;
    const PARAPET: f32 = 0.6;
    kit.ground = BED;
    // The middle and half the span of each arch, and the middle and length of each pier.
    let (arches, piers) = kit.by_variant::<(&[[f32; 2]], &[[f32; 2]]), 2>([
        (&[[-4.0, 3.0], [4.0, 3.0]], &[[-7.5, 1.0], [0.0, 2.0], [7.5, 1.0]]),
        (&[[0.0, 6.0]], &[[-7.0, 2.0], [7.0, 2.0]]),
    ]);
    let soffit = |x: f32, z: f32| {
        let rise = arches
            .iter()
            .map(|[middle, half]| (1.0 - ((z - middle) / half).powi(2)).max(0.0).sqrt())
            .sum::<f32>();
        vec3(x, -1.9 + rise * if arches.len() == 1 { 2.2 } else { 1.9 }, z)
    };
    both_sides(kit, |kit| {
        for [from, to] in spans(8) {
            let corners = [deck(0.0, to), deck(HALF_WIDTH, to), deck(HALF_WIDTH, from), deck(0.0, from)];
            kit.panel(&corners, Paint::new(Swatch::MASONRY, 0xd0_bc9c));
            let (inner, outer) =
                ([from, to].map(|z| deck(HALF_WIDTH, z)), [from, to].map(|z| deck(OUTER, z)));
            let places = [[0.0, 0.4], [1.0, 0.4], [1.0, 0.0], [0.0, 0.0]];
            kit.patch(&[inner[0], inner[1], inner[1] + up(PARAPET), inner[0] + up(PARAPET)], places, MASONRY);
            if !kit.is_near {
                kit.panel(
                    &[inner[1], outer[1], outer[0], inner[0]].map(|at| at + up(PARAPET)),
                    STONE.times(1.15),
                );
            }
        }
        for [from, to] in spans(16) {
            wall(kit, [from, to].map(|z| [soffit(OUTER, z), deck(OUTER, z) + up(PARAPET)]), MASONRY);
            if kit.is_near {
                kit.panel(
                    &[soffit(0.0, from), soffit(OUTER, from), soffit(OUTER, to), soffit(0.0, to)],
                    MASONRY.times(0.5),
                );
                if soffit(0.0, (from + to) * 0.5).y > -1.9 {
                    kit.beam(
                        soffit(OUTER, from) + up(0.1),
                        soffit(OUTER, to) + up(0.1),
                        [0.26, 0.42],
                        STONE.times(1.1),
                    );
                }
            }
        }
        for [from, to] in spans(kit.by_level(10, 0)) {
            let [from, to] =
                [from + 0.02, to - 0.02].map(|z| deck(HALF_WIDTH + 0.34, z) + up(PARAPET + 0.06));
            kit.beam(from, to, [0.66, 0.22], STONE.times(1.1));
        }
        for &[z, _] in piers {
            let foot = deck(HALF_WIDTH + 0.47, z * HALF_LENGTH / piers[0][0].abs() * 0.96) - up(0.6);
            kit.block(foot, vec3(0.9, 1.75, 0.9), STONE);
            if kit.is_near {
                kit.facets(&kit.rings(foot, &[[0.5, 1.74], [0.0, 2.15]], 4), STONE.times(1.15));
            }
        }
    });
    for &[z, length] in piers {
        let ring = |y: f32, flare: f32| {
            [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
                .map(|(x, along)| vec3(x * (OUTER + flare), y, z + along * length * 0.5))
                .to_vec()
        };
        kit.facets(&[ring(BED, 0.4), ring(-1.9, 0.0)], MASONRY.times(0.85));
    }
    both_sides(kit, |kit| {
        let end = [(-OUTER, -1.9), (OUTER, -1.9), (OUTER, 0.1), (-OUTER, 0.1)];
        kit.panel(&end.map(|(x, y)| vec3(x, y, HALF_LENGTH)), MASONRY);
    });
    far_deck(kit, 2.5);
}
