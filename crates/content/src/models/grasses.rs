//! Tufts of grass and flowers. Their normals point up, so that they take the light as the ground does.

use std::f32::consts::TAU;

use glam::Vec3;

use super::atlas::Swatch;
use super::chance::{Chance, GOLDEN_ANGLE};
use super::kit::{Kit, Recipe, Rib, Shading, rgb, toward, up};
use super::trees::Greens;
use crate::Matter;

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("tall-grass", tall_grass),
    ("dry-grass", dry_grass),
    ("clover", clover),
    ("fern", fern),
    ("reeds", reeds),
    ("poppy", |kit| flowers(kit, Swatch::POPPY, 0xf0_3420, [0.58, 0.115])),
    ("daisy", |kit| flowers(kit, Swatch::DAISY, 0xff_fcf4, [0.42, 0.105])),
    ("bluebell", |kit| flowers(kit, Swatch::BELLS, 0x80_84ff, [0.48, 0.13])),
    ("buttercup", |kit| flowers(kit, Swatch::BELLS, 0xff_d828, [0.38, 0.12])),
];

/// Metres that the wind moves the tips.
const SWAY: f32 = 0.15;
const MEADOW: Greens = Greens([0x48_7a2c, 0x6c_a038, 0xac_c858]);

/// Fans of blades; the first stand tall, and the last lean out as far as `spread`.
fn tuft(kit: &mut Kit, count: i32, [height, spread]: [f32; 2], swatch: Swatch, greens: Greens) {
    for index in 0..count {
        let (seed, share) = (kit.seed.with(index), (index as f32 + 0.5) / count as f32);
        let outward = toward(index as f32 * GOLDEN_ANGLE);
        let tip = outward * spread * (0.4 + 0.6 * share) + up(height * (1.0 - 0.4 * share));
        let light = |_, along: f32| (Vec3::Y, greens.at(along * (0.9 + 0.15 * seed.signed(0))));
        let across =
            (outward.cross(Vec3::Y) + outward * if index % 2 == 0 { 0.6 } else { -0.6 }) * spread * 0.62;
        kit.fan(
            outward * 0.05 - up(0.08),
            tip,
            across,
            Shading { swatch, matter: Matter::Leaves, at: &light },
        );
    }
}

fn tall_grass(kit: &mut Kit) {
    tuft(kit, 7, [0.72, 0.46], Swatch::BLADES, MEADOW);
    kit.sway(SWAY);
}

fn dry_grass(kit: &mut Kit) {
    tuft(kit, 7, [0.75, 0.48], Swatch::EARS, Greens([0x94_8040, 0xc8_ac5c, 0xf0_dc94]));
    kit.sway(SWAY);
}

fn clover(kit: &mut Kit) {
    tuft(kit, 2, [0.36, 0.25], Swatch::BLADES, MEADOW);
    for index in 0..4 {
        let (outward, color) = (toward(index as f32 * GOLDEN_ANGLE), rgb([0x6c_b04c, 0x88_c058][index % 2]));
        let shading =
            Shading { swatch: Swatch::CLOVER, matter: Matter::Leaves, at: &|_, _| (Vec3::Y, color) };
        kit.card(outward * 0.2 + up(0.2 - 0.03 * index as f32), outward * 0.3 + Vec3::Y, 0.25, shading);
    }
    let shading =
        Shading { swatch: Swatch::BELLS, matter: Matter::Solid, at: &|_, _| (Vec3::Y, rgb(0xf4_d4e4)) };
    kit.card(toward(1.0) * 0.12 + up(0.28), Vec3::Y, 0.065, shading);
    kit.sway(SWAY * 0.5);
}

fn fern(kit: &mut Kit) {
    let greens = Greens([0x28_5c30, 0x4c_9438, 0x94_c450]);
    for index in 0..7 {
        let (outward, size) = (toward(index as f32 * TAU / 7.0), 1.0 + 0.18 * kit.seed.signed(index));
        let rise = 0.42 + 0.16 * (index % 2) as f32;
        let ribs = Rib::kite([
            up(-0.05),
            (outward * 0.4 + up(rise)) * size,
            (outward * 0.82 + up(rise - 0.06)) * size,
        ]);
        let shading = Shading {
            swatch: Swatch::FERN,
            matter: Matter::Leaves,
            at: &|_, along| (Vec3::Y, greens.at(along)),
        };
        kit.frond(&ribs, outward.cross(Vec3::Y) * 0.22, 0.0, shading);
    }
    kit.sway(SWAY * 0.7);
}

/// A thin triangle from the ground up to `top`.
fn stalk(kit: &mut Kit, top: Vec3) {
    let light = |_, along: f32| (Vec3::Y, MEADOW.at(0.6 - 0.5 * along));
    let across = top.cross(Vec3::Y).normalize() * 0.022;
    kit.fan(top, up(-0.05), across, Shading { swatch: Swatch::PLAIN, matter: Matter::Leaves, at: &light });
}

fn reeds(kit: &mut Kit) {
    tuft(kit, 5, [1.15, 0.42], Swatch::BLADES, Greens([0x38_6834, 0x60_9444, 0xa4_bc64]));
    for index in 0..3 {
        let outward = toward(1.0 + index as f32 * GOLDEN_ANGLE);
        let top = outward * 0.3 + up(1.18 - 0.1 * index as f32);
        stalk(kit, top);
        let shading =
            Shading { swatch: Swatch::PLAIN, matter: Matter::Solid, at: &|_, _| (Vec3::Y, rgb(0x6c_4426)) };
        kit.frond(&Rib::kite([top * 0.72, top * 0.88, top]), outward.cross(Vec3::Y) * 0.05, 0.0, shading);
    }
    kit.sway(SWAY);
}

fn flowers(kit: &mut Kit, swatch: Swatch, color: u32, [height, radius]: [f32; 2]) {
    tuft(kit, 5, [height * 0.85, 0.33], Swatch::BLADES, MEADOW);
    for index in 0..3 {
        let (outward, size) = (toward(1.0 + index as f32 * GOLDEN_ANGLE), 1.0 - 0.13 * index as f32);
        let head = outward * (0.14 + 0.07 * index as f32) + up(height * size);
        stalk(kit, head - up(0.01));
        let shading = Shading { swatch, matter: Matter::Solid, at: &|_, _| (Vec3::Y, rgb(color)) };
        kit.card(head, outward * 0.35 + Vec3::Y, radius * size, shading);
    }
    kit.sway(SWAY);
}
