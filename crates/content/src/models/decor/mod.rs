//! Decor, resources and landmarks, and the paints that they share.

mod bridges;
mod camps;
mod fences;
mod landmarks;
mod nature;
mod props;
mod ruins;

use glam::{Quat, Vec3};

use super::atlas::Swatch;
use super::chance::{Chance, GOLDEN_ANGLE};
use super::kit::{Kit, Paint, Recipe, toward, up};

pub(super) const RECIPES: [&[(&str, Recipe)]; 7] = [
    nature::RECIPES,
    ruins::RECIPES,
    fences::RECIPES,
    props::RECIPES,
    camps::RECIPES,
    bridges::RECIPES,
    landmarks::RECIPES,
];

const TIMBER: Paint = Paint::new(Swatch::BOARD, 0xd4_a468);
const DARK_TIMBER: Paint = Paint::new(Swatch::BOARD, 0xa0_7048);
const PLANKS: Paint = Paint::new(Swatch::PLANKS, 0xe0_b070);
const POLE: Paint = Paint::new(Swatch::BARK, 0xbc_9060);
const SAWN: Paint = Paint::new(Swatch::RINGS, 0xf0_cc90);
const STRAW: Paint = Paint::new(Swatch::THATCH, 0xf8_d070);
const ROPE: Paint = Paint::new(Swatch::PLAIN, 0xc8_b080);
const IRON: Paint = Paint::new(Swatch::BLOCK, 0x68_6c78);
const GOLD: Paint = Paint::new(Swatch::BLOCK, 0xff_c42c);
const ROCK: Paint = Paint::new(Swatch::ROCK, 0xb0_aaa4);
const STONE: Paint = Paint::new(Swatch::BLOCK, 0xd8_ccb4);
const MASONRY: Paint = Paint::new(Swatch::MASONRY, 0xd8_ccb8);
/// The inside of a doorway or a shaft.
const DARKNESS: Paint = Paint::new(Swatch::PLAIN, 0x20_1a1c);

fn turn(angle: f32) -> Quat {
    Quat::from_rotation_y(angle)
}

/// Loose stones, from `radius` down to half of it, that lie between two distances from the origin.
fn rubble(kit: &mut Kit, count: i32, [inner, outer]: [f32; 2], radius: f32, paint: Paint) {
    for index in 0..count {
        let seed = kit.seed.with(index);
        let at = toward(index as f32 * GOLDEN_ANGLE + kit.seed.unit(9) * 6.0)
            * (inner + (outer - inner) * ((index as f32 + seed.unit(0)) / count as f32).sqrt());
        let size =
            (Vec3::new(1.0, 0.7, 1.0) + seed.offset(1) * 0.2) * radius / (1.0 + 0.18 * index as f32).min(2.0);
        kit.rock(at + up(size.y * 0.25), size, paint);
    }
}

/// A roof whose ridge runs along Z above the origin. It reaches `half` each way, and is `thickness` deep.
fn gable_roof(
    kit: &mut Kit,
    [eaves, ridge]: [f32; 2],
    [half_x, half_z]: [f32; 2],
    thickness: f32,
    paint: Paint,
) {
    for side in [0.0, std::f32::consts::PI] {
        kit.place(Vec3::ZERO, turn(side), 1.0, |kit| {
            // The ridge sags in the middle, and the slope flattens toward the eaves.
            let at = |down: f32, along: f32| {
                let sag = 0.07 * half_z * (1.0 - along * along) + 0.4 * (ridge - eaves) * down * (1.0 - down);
                Vec3::new(half_x * down, ridge + (eaves - ridge) * down - sag, half_z * along)
            };
            for (top, foot) in [(0.0, 0.5), (0.5, 1.0)] {
                for (front, back) in [(1.0, 0.0), (0.0, -1.0)] {
                    let corners = [at(foot, front), at(foot, back), at(top, back), at(top, front)];
                    let places = [[0.0, foot], [1.0, foot], [1.0, top], [0.0, top]];
                    kit.patch(&corners, places, paint);
                }
            }
            let edge = [
                at(0.0, 1.0),
                at(0.5, 1.0),
                at(1.0, 1.0),
                at(1.0, 0.0),
                at(1.0, -1.0),
                at(0.5, -1.0),
                at(0.0, -1.0),
            ];
            for pair in edge.windows(2) {
                let corners = [pair[0] - up(thickness), pair[1] - up(thickness), pair[1], pair[0]];
                kit.patch(&corners, [[0.0, 0.6], [0.7, 0.6], [0.7, 0.5], [0.0, 0.5]], paint.times(0.6));
            }
        });
    }
}
