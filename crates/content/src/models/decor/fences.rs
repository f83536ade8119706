//! Lengths of fence. Each runs 4 m along X, so that they join end to end.

use glam::{Vec3, vec3};

use super::{DARK_TIMBER, POLE, STONE, TIMBER, turn};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::Chance;
use crate::models::kit::{Kit, Paint, Recipe, up};

pub(super) const RECIPES: &[(&str, Recipe)] =
    &[("fence", fence), ("palisade", palisade), ("stone-wall", stone_wall)];

/// Where each of `count` things stands, evenly spread so that the next length goes on in step.
fn stations(count: i32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (index as f32 + 0.5) * 4.0 / count as f32 - 2.0)
}

fn far_wall(kit: &mut Kit, height: f32, half_depth: f32) {
    let section = [(-0.1, -1.0), (height, -0.7), (height, 0.7), (-0.1, 1.0)];
    let rings = [-2.0, 2.0].map(|x| section.map(|(y, side)| vec3(x, y, side * half_depth)).to_vec());
    kit.far_loft(rings.into(), Matter::Solid);
}

fn fence(kit: &mut Kit) {
    for x in stations(3) {
        let lean = kit.seed_at(Vec3::X * x).offset(0) * 0.07;
        kit.beam(vec3(x, -0.25, 0.0), vec3(x, 1.25, 0.0) + lean, [0.24, 0.24], DARK_TIMBER.times(1.2));
    }
    for (rail, height) in [0.45, 0.95].into_iter().enumerate() {
        let joint = vec3(0.0, height + 0.07 * kit.seed.signed(rail as i32), 0.14);
        let fallen = if kit.variant == 2 && rail == 1 { vec3(0.15, -0.9, 0.3) } else { Vec3::ZERO };
        kit.beam(vec3(-2.0, height, 0.14), joint + fallen, [0.1, 0.21], TIMBER);
        kit.beam(joint, vec3(2.0, height, 0.14), [0.1, 0.21], TIMBER);
    }
    for x in stations(10).filter(|_| kit.variant == 1).collect::<Vec<_>>() {
        let seed = kit.seed_at(Vec3::X * x);
        let top = vec3(x + 0.04 * seed.signed(0), 1.3 + 0.1 * seed.signed(1), 0.22);
        kit.beam(vec3(x, 0.1, 0.22), top, [0.27, 0.07], TIMBER.times(1.25));
    }
}

fn palisade(kit: &mut Kit) {
    let stake = |kit: &mut Kit, foot: Vec3, top: Vec3, radius: f32, sides: usize| {
        let (shoulder, shade) =
            (top.move_towards(foot, radius * 2.3), 1.0 + 0.2 * kit.seed_at(foot).signed(0));
        kit.tube(&[(foot, radius * 1.05), (shoulder, radius)], sides, POLE.times(shade));
        kit.tube(&[(shoulder, radius), (top, 0.0)], sides, Paint::new(Swatch::BOARD, 0xf4_d098));
    };
    for x in stations(8) {
        let top = vec3(x, 2.9, 0.0) + kit.seed_at(Vec3::X * x).offset(1) * vec3(0.04, 0.28, 0.1);
        stake(kit, vec3(x, -0.3, 0.0), top, 0.27, 8);
    }
    for (height, side) in [(0.7, 1.0), (1.75, 1.0), (1.3, -1.0)] {
        kit.beam(vec3(-2.0, height, 0.29 * side), vec3(2.0, height, 0.29 * side), [0.14, 0.24], DARK_TIMBER);
    }
    if kit.variant == 1 {
        stations(4).for_each(|x| stake(kit, vec3(x, -0.1, -0.1), vec3(x, 1.35, 1.15), 0.14, 6));
    }
    far_wall(kit, 2.6, 0.3);
}

fn stone_wall(kit: &mut Kit) {
    let paint = kit.by_variant([STONE.times(0.72), STONE.times(0.85)]);
    let courses = kit.by_variant([
        [(4, 0.6, 0.85), (5, 0.4, 0.72), (7, 0.26, 0.55)],
        [(5, 0.55, 0.75), (4, 0.42, 0.66), (3, 0.2, 0.86)],
    ]);
    kit.mossy(kit.by_variant([0.55, 0.25]), |kit| {
        let mut foot = -0.2;
        for (course, (count, height, depth)) in courses.into_iter().enumerate() {
            for x in stations(count) {
                let (seed, roughness) =
                    (kit.seed_at(vec3(x, foot, 0.0)), kit.by_variant([0.08, 0.02]) * course as f32);
                let size = vec3(
                    4.0 / count as f32 - 0.03,
                    height + roughness * seed.unit(0),
                    depth + 0.05 * seed.signed(1),
                );
                kit.place(Vec3::X * x + up(foot), turn(roughness * seed.signed(2)), 1.0, |kit| {
                    kit.block(Vec3::ZERO, size, paint)
                });
            }
            foot += height;
        }
    });
    far_wall(kit, 1.0, 0.42);
}
