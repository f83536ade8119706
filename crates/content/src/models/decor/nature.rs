//! Rocks, bushes and what lies about in the wild.

use glam::{Quat, Vec3, vec3};

use super::{DARKNESS, IRON, ROCK, SAWN, TIMBER, rubble, turn};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::{Chance, GOLDEN_ANGLE};
use crate::models::kit::{Kit, Paint, Recipe, Shading, rgb, toward, up};
use crate::models::trees::{Clump, Crown, Greens, trunk};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("boulder", boulder),
    ("rock-spire", rock_spire),
    ("pebbles", |kit| {
        rubble(kit, kit.by_variant([7, 5, 10]), [0.0, 1.0], kit.by_variant([0.3, 0.38, 0.24]), ROCK)
    }),
    ("bush", bush),
    ("stump", |kit| stump(kit, 0.6)),
    ("old-stump", old_stump),
    ("log", log),
    ("mushrooms", mushrooms),
    ("bones", bones),
];

const OLD_BARK: Paint = Paint::new(Swatch::BARK, 0xb0_8458);

fn boulder(kit: &mut Kit) {
    let rocks = kit.by_variant::<&[[[f32; 3]; 2]], 3>([
        &[
            [[-0.1, 0.35, 0.0], [1.05, 1.0, 0.8]],
            [[0.7, 0.15, 0.45], [0.55, 0.55, 0.48]],
            [[-0.55, 0.05, 0.6], [0.5, 0.35, 0.38]],
        ],
        &[[[-0.3, 0.65, -0.1], [0.75, 1.2, 0.75]], [[0.45, 0.3, 0.2], [0.72, 0.72, 0.7]]],
        &[[[0.0, 0.2, 0.0], [1.2, 0.6, 0.95]], [[-0.25, 0.6, -0.15], [0.8, 0.6, 0.72]]],
    ]);
    kit.mossy(kit.by_variant([0.45, 0.25, 0.55]), |kit| {
        rocks.iter().for_each(|&[center, size]| kit.rock(center.into(), size.into(), ROCK));
    });
    rubble(kit, 3, [1.0, 1.2], 0.24, ROCK);
    kit.far_lump(Matter::Solid);
}

fn rock_spire(kit: &mut Kit) {
    let heights = kit.by_variant::<&[f32], 3>([&[4.2, 2.5, 1.5], &[3.4, 3.0, 1.3, 1.7], &[4.9, 1.7]]);
    kit.mossy(0.3, |kit| {
        for (index, &height) in heights.iter().enumerate() {
            let outward = toward(index as f32 * GOLDEN_ANGLE + height);
            let lean = Quat::from_axis_angle(Vec3::Y.cross(outward), 0.1 + 0.04 * index as f32);
            kit.place(outward * if index == 0 { 0.15 } else { 0.7 }, lean, 1.0, |kit| {
                let size = vec3(0.42 + 0.12 * height, height * 0.72, 0.4 + 0.11 * height);
                kit.rock(up(height * 0.3), size, ROCK);
            });
        }
    });
    rubble(kit, 3, [1.15, 1.45], 0.36, ROCK);
    kit.far_lump(Matter::Solid);
}

fn bush(kit: &mut Kit) {
    let (greens, swatches, count, dots) = kit.by_variant([
        ([0x20_5030, 0x50_9430, 0xa8_cc4c], Crown::BROAD, 4, None),
        ([0x1c_4c34, 0x40_8440, 0x88_bc58], Crown::FINE, 5, Some(0xff_b4d0)),
        ([0x34_582c, 0x70_9c30, 0xc4_d050], Crown::BROAD, 3, Some(0xe8_3428)),
    ]);
    let (size, matter) = (vec3(1.1, 0.8, 1.1), Matter::Evergreen);
    let crown = Crown { center: up(0.4), size, greens: Greens(greens), swatches, matter, plumpness: 0.95 };
    for index in 0..=count {
        let outward = toward(index as f32 * std::f32::consts::TAU / count as f32);
        let center =
            if index == count { up(0.75) } else { outward * 0.55 + up(0.35 + 0.1 * kit.seed.signed(index)) };
        kit.tube(&[(up(-0.15), 0.06), (center, 0.0)], 3, OLD_BARK.of(Matter::Bark));
        let radius = 0.56 + 0.08 * kit.seed.signed(index + 9);
        crown.grow(kit, Clump { center, radius });
        for dot in 0..dots.map_or(0, |_| 3) {
            let facing =
                (toward((index * 3 + dot) as f32 * GOLDEN_ANGLE) * 0.7 + center.with_y(1.0)).normalize();
            let light = |_, _| (facing, rgb(dots.unwrap_or_default()));
            let shading = Shading { swatch: Swatch::BELLS, matter, at: &light };
            kit.card(center + facing * radius * 0.85, facing, 0.11, shading);
        }
    }
    kit.sway(0.04);
    kit.far_lump(matter);
}

fn stump(kit: &mut Kit, height: f32) {
    let mut top = Vec::new();
    kit.mossy(0.35, |kit| top = trunk(kit, &[(up(0.35), 0.38), (up(height), 0.37)], 5, OLD_BARK));
    kit.cap(&top, SAWN);
}

/// One has an axe left in it, and the other has snapped.
fn old_stump(kit: &mut Kit) {
    let height = kit.by_variant([0.45, 0.85]);
    stump(kit, height);
    if kit.variant == 0 {
        kit.beam(vec3(0.0, 0.6, 0.0), vec3(0.7, 1.05, 0.1), [0.07, 0.07], TIMBER);
        return kit.beam(vec3(0.14, 0.38, 0.0), vec3(-0.03, 0.7, 0.0), [0.06, 0.24], IRON.times(2.5));
    }
    for index in 0..4 {
        let foot = toward(index as f32 * 0.8) * 0.24 + up(height - 0.1);
        kit.tube(
            &[(foot, 0.16), (foot + up(0.5 + 0.2 * kit.seed.signed(index)), 0.0)],
            4,
            OLD_BARK.times(1.4),
        );
    }
    toadstool(kit, vec3(0.55, 0.0, 0.35), 0.55, Paint::new(Swatch::SPOTS, 0xff_ffff));
}

fn log(kit: &mut Kit) {
    let along = |kit: &mut Kit, at: Vec3, half: f32, radius: f32, paint: Paint| {
        let middle = at + vec3(0.1, 0.04, 0.06);
        kit.log(
            &[(at - Vec3::X * half, radius), (middle, radius * 0.92), (at + Vec3::X * half, radius * 0.86)],
            9,
            paint,
            SAWN,
        );
    };
    if kit.variant == 2 {
        for (height, aside, half) in [(0.2, -0.28, 1.5), (0.2, 0.28, 1.35), (0.65, 0.0, 1.42)] {
            along(kit, vec3(0.0, height, aside), half, 0.29, OLD_BARK);
        }
    } else {
        let paint = kit.by_variant([OLD_BARK, Paint::new(Swatch::BIRCH_BARK, 0xe8_e0cc)]);
        kit.mossy(kit.by_variant([0.55, 0.1]), |kit| {
            along(kit, up(0.26), 1.6, kit.by_variant([0.44, 0.35]), paint)
        });
        kit.log(&[(vec3(0.5, 0.4, 0.0), 0.16), (vec3(0.85, 0.95, 0.25), 0.1)], 6, paint, SAWN);
        kit.log(&[(vec3(-0.6, 0.3, 0.0), 0.13), (vec3(-0.4, 0.55, -0.6), 0.08)], 6, paint, SAWN);
        toadstool(kit, vec3(-0.8, 0.0, 0.52), 0.6, Paint::new(Swatch::CLOTH, 0xe0_a050));
    }
    kit.far_tube(&[(vec3(-1.5, 0.3, 0.0), 0.55), (vec3(1.5, 0.3, 0.0), 0.5)], Matter::Solid);
}

fn toadstool(kit: &mut Kit, foot: Vec3, size: f32, cap: Paint) {
    let lean = Quat::from_scaled_axis(kit.seed_at(foot).offset(0) * vec3(0.25, 3.0, 0.25));
    kit.place(foot, lean, size, |kit| {
        kit.lathe(Vec3::ZERO, &[[0.11, -0.15], [0.07, 0.45]], 5, Paint::new(Swatch::CLOTH, 0xff_f0d4));
        let profile = [[0.32, 0.38], [0.23, 0.53], [0.0, 0.61]];
        kit.lathe(Vec3::ZERO, &profile, 8, cap);
    });
}

fn mushrooms(kit: &mut Kit) {
    let (count, cap) = kit.by_variant([
        (4, Paint::new(Swatch::SPOTS, 0xff_ffff)),
        (6, Paint::new(Swatch::CLOTH, 0xd8_9848)),
        (5, Paint::new(Swatch::RIBS, 0x98_90f0)),
    ]);
    kit.place(Vec3::ZERO, turn(count as f32), 1.0, |kit| {
        for index in (0..count).map(|index| index as f32) {
            toadstool(
                kit,
                toward(index * GOLDEN_ANGLE) * 0.34 * (index + 0.2).sqrt(),
                1.15 / (1.0 + 0.25 * index),
                cap,
            );
        }
    });
}

/// The skull of a horned beast, with its ribs or a few long bones.
fn bones(kit: &mut Kit) {
    let bone = Paint::new(Swatch::CLOTH, 0xfc_f0d4);
    let (at, scale) = kit.by_variant([(vec3(0.15, 0.1, 1.0), 0.85), (up(0.12), 1.2)]);
    kit.place(at, turn(0.4), scale, |kit| {
        let skull = [
            (0.1, -0.25, 0.0),
            (0.1, -0.15, 0.24),
            (0.08, 0.15, 0.24),
            (-0.03, 0.55, 0.12),
            (-0.06, 0.68, 0.0),
        ];
        kit.tube(&skull.map(|(y, z, radius)| (vec3(0.0, y, z), radius)), 6, bone);
        for side in [-1.0, 1.0] {
            let horn = [(0.15, 0.15, -0.08, 0.1), (0.5, 0.2, -0.1, 0.08), (0.62, 0.5, 0.15, 0.0)];
            kit.tube(&horn.map(|(x, y, z, radius)| (vec3(x * side, y, z), radius)), 5, bone.times(0.75));
            kit.lathe(vec3(0.13 * side, 0.235, 0.17), &[[0.075, 0.0], [0.0, 0.05]], 5, DARKNESS);
        }
    });
    if kit.variant == 0 {
        kit.tube(
            &[(vec3(0.1, 0.05, 0.85), 0.08), (vec3(0.0, 0.02, -0.2), 0.1), (vec3(0.25, 0.0, -1.4), 0.02)],
            5,
            bone,
        );
        for (index, side) in (0..8).map(|index| (index / 2, (index % 2 * 2 - 1) as f32)) {
            let size = 1.0 - 0.13 * (index as f32 - 1.0).abs();
            let rib = [(0.0, 0.0, 0.06), (0.55, 0.18, 0.07), (0.62, 0.6, 0.055), (0.3, 0.95, 0.0)];
            kit.tube(
                &rib.map(|(x, y, radius)| {
                    (vec3(x * side, y, 0.0) * size + Vec3::Z * (0.4 - 0.36 * index as f32), radius)
                }),
                4,
                bone,
            );
        }
    } else {
        for (at, angle) in [(vec3(-0.75, 0.03, 0.4), 0.5), (vec3(0.5, 0.03, -0.7), 1.9)] {
            let shape = [(-0.48, 0.0), (-0.4, 0.12), (-0.26, 0.055), (0.26, 0.055), (0.4, 0.12), (0.48, 0.0)];
            kit.tube(&shape.map(|(along, radius)| (at + toward(angle) * along, radius)), 5, bone);
        }
    }
}
