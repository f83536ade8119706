//! Resources, and the watchtower.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3, vec3};

use super::camps::{BLUE, pennant};
use super::{DARK_TIMBER, DARKNESS, GOLD, IRON, MASONRY, PLANKS, ROCK, TIMBER, rubble, turn};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::{Chance, GOLDEN_ANGLE};
use crate::models::kit::{Kit, Paint, Recipe, rgb, toward, up};

pub(super) const RECIPES: &[(&str, Recipe)] =
    &[("gold", mine), ("crystal", crystal), ("gas", vent), ("watchtower", watchtower)];

fn mine(kit: &mut Kit) {
    let rock = Paint::new(Swatch::ROCK, 0xb0_9c84);
    kit.mossy(0.3, |kit| {
        kit.rock(vec3(0.0, 1.0, -0.55), vec3(1.55, 2.3, 1.4), rock);
        kit.rock(vec3(-1.45, 0.55, 0.2), vec3(0.9, 1.6, 1.25), rock);
        kit.rock(vec3(1.45, 0.4, 0.0), vec3(0.85, 1.25, 1.45), rock);
    });
    let mouth = [(-0.8, -0.1), (0.8, -0.1), (0.68, 1.8), (-0.68, 1.8)];
    let [back, front] = [0.0, 1.35].map(|z| mouth.map(|(x, y)| vec3(x, y, z)).to_vec());
    kit.panel(&front, DARKNESS);
    kit.facets(&[back, front], PLANKS.times(0.6));
    for side in [-1.0, 1.0] {
        kit.beam(vec3(side * 0.88, -0.2, 1.45), vec3(side * 0.72, 1.85, 1.42), [0.32, 0.32], TIMBER);
        if kit.is_near {
            kit.beam(
                vec3(side * 0.32, 0.08, 1.3),
                vec3(side * 0.32, 0.08, 2.45),
                [0.08, 0.1],
                IRON.times(1.5),
            );
        }
    }
    kit.beam(vec3(-1.2, 1.92, 1.42), vec3(1.2, 2.0, 1.42), [0.42, 0.36], TIMBER);
    for z in kit.by_level::<&[f32]>(&[1.6, 1.95, 2.3], &[]) {
        kit.beam(vec3(-0.55, 0.0, *z), vec3(0.55, 0.0, *z), [0.2, 0.12], DARK_TIMBER);
    }
    let seams = [
        [1.35, 0.15, 1.65, 0.42],
        [-0.45, 2.55, -0.2, 0.45],
        [1.45, 1.3, 0.3, 0.4],
        [-1.45, 1.8, 0.4, 0.36],
        [0.5, 2.3, -0.7, 0.33],
        [-1.4, 0.1, 1.75, 0.3],
        [1.85, 0.1, 1.45, 0.26],
        [1.0, 0.05, 2.1, 0.2],
        [-0.3, 1.4, -1.65, 0.32],
    ];
    for [x, y, z, size] in seams {
        let at = vec3(x, y, z);
        if kit.is_near {
            kit.rock(at, Vec3::splat(size), GOLD);
        } else {
            kit.facets(&kit.rings(at, &[[size * 1.15, -size * 0.4], [0.0, size * 1.2]], 5), GOLD);
        }
    }
    kit.far_lump(Matter::Solid);
}

fn crystal(kit: &mut Kit) {
    kit.rock(up(0.0), vec3(1.0, 0.36, 0.95), Paint::new(Swatch::ROCK, 0x74_7890));
    for index in 0..8 {
        let (out, size) = (toward(index as f32 * GOLDEN_ANGLE), 1.0 / (1.0 + 0.2 * index as f32));
        let spread = (index as f32 / 7.0).sqrt();
        let pose = Quat::from_axis_angle(Vec3::Y.cross(out), 0.08 + 0.62 * spread) * turn(index as f32);
        kit.place(out * 0.65 * spread, pose, size, |kit| {
            let rings = kit.rings(Vec3::ZERO, &[[0.27, 0.0], [0.42, 1.55], [0.0, 2.2]], 5);
            for (side, next) in (0..5).map(|side| (side, (side + 1) % 5)) {
                // Glowing faces take no light, so each has its own tone.
                let tone = [1.0, 0.55, 0.8, 0.42, 0.68][side];
                let paint = Paint::new(Swatch::BLOCK, 0x58_c8ff).of(Matter::Glow).times(tone);
                let face = |kit: &mut Kit| {
                    kit.panel(&[rings[0][side], rings[0][next], rings[1][next], rings[1][side]], paint)
                };
                kit.retouch(face, |at, _, detail| {
                    detail.color = (rgb(0x28_40b0) * tone)
                        .lerp(detail.color.into(), (at.y / size / 1.3).clamp(0.0, 1.0))
                        .into();
                });
                let tip = Paint::new(Swatch::BLOCK, 0xa8_f0ff).of(Matter::Glow).times(0.35 + 0.65 * tone);
                kit.panel(&[rings[1][side], rings[1][next], rings[2][0]], tip);
            }
        });
    }
    rubble(kit, 3, [0.9, 1.1], 0.22, ROCK.times(0.6));
    kit.far_lump(Matter::Glow);
}

fn vent(kit: &mut Kit) {
    let rock = Paint::new(Swatch::ROCK, 0x88_807c);
    let crater = |kit: &mut Kit| {
        let mut rings =
            kit.rings(Vec3::ZERO, &[[2.05, -0.2], [1.45, 0.55], [1.12, 1.25], [0.85, 1.2], [0.62, 0.7]], 9);
        rings[..4].iter_mut().flatten().for_each(|at| *at += kit.seed_at(*at).offset(0) * 0.13);
        kit.facets(&rings, rock);
        for index in 0..kit.by_level(7, 5) {
            let seed = kit.seed.with(index);
            let at = toward(index as f32 * TAU / kit.by_level(7.0, 5.0)) * 1.55 + up(0.25);
            kit.rock(at, vec3(0.52, 0.72 + 0.25 * seed.signed(0), 0.52), rock);
        }
    };
    // The fumes stain the lip.
    kit.retouch(crater, |at, _, detail| {
        let stain = (1.35 - at.with_y(0.0).length()).clamp(0.0, 0.8);
        detail.color = Vec3::from(detail.color).lerp(rgb(0x98_d848), stain).into();
    });
    let glow = Paint::new(Swatch::PLAIN, 0x48_d050).of(Matter::Glow);
    let pool = |kit: &mut Kit| kit.lathe(Vec3::ZERO, &[[0.85, 0.85], [0.0, 0.92]], 9, glow);
    kit.retouch(pool, |at, _, detail| {
        detail.color = rgb(0xd0_ff90).lerp(rgb(0x20_a040), at.with_y(0.0).length() / 0.85).into()
    });
    for index in 0..kit.by_level(4, 2) {
        let (at, size) = (toward(index as f32 * GOLDEN_ANGLE) * 0.35 + up(0.88), 0.24 - 0.04 * index as f32);
        kit.lathe(
            at,
            &[[size, 0.0], [size * 0.7, size * 0.75], [0.0, size]],
            7,
            Paint::new(Swatch::PLAIN, 0xb0_ff88).of(Matter::Glow),
        );
    }
    kit.far_lump(Matter::Solid);
}

fn watchtower(kit: &mut Kit) {
    kit.facets(&kit.rings(Vec3::ZERO, &[[1.75, -0.3], [1.35, 1.9], [1.25, 4.0]], 6), MASONRY);
    kit.panel(
        &[(-0.42, 0.0, 1.5), (0.42, 0.0, 1.5), (0.38, 1.5, 1.27), (-0.38, 1.5, 1.27)].map(Vec3::from),
        PLANKS.times(0.5),
    );
    let gallery = kit.rings(Vec3::ZERO, &[[1.5, 3.7], [2.05, 4.2], [2.1, 5.0]], 4);
    kit.facets(&gallery, PLANKS.times(0.85));
    kit.panel(&gallery[1], PLANKS.times(0.7));
    for side in 0..4 {
        kit.place(Vec3::ZERO, turn(side as f32 * FRAC_PI_2), 1.0, |kit| {
            kit.beam(vec3(1.42, 4.1, 1.42), vec3(1.15, 6.4, 1.15), [0.24, 0.24], DARK_TIMBER);
            kit.beam(vec3(-1.6, 5.0, 1.47), vec3(1.6, 5.0, 1.47), [0.22, 0.18], TIMBER);
            if kit.is_near {
                kit.beam(vec3(0.8, 2.9, 0.8), vec3(1.42, 4.2, 1.42), [0.2, 0.2], DARK_TIMBER);
            }
        });
    }
    let roof = kit.rings(Vec3::ZERO, &[[2.05, 6.2], [0.95, 6.95], [0.0, 8.1]], 4);
    kit.facets(&roof, Paint::new(Swatch::SHINGLES, 0xd8_6c48));
    pennant(kit, up(7.9), BLUE);
    let mut far = kit.rings(Vec3::ZERO, &[[1.8, -0.3], [1.4, 3.6], [2.1, 5.0], [2.0, 6.2]], 4);
    far.push(vec![up(8.1)]);
    kit.far_loft(far, Matter::Solid);
}
