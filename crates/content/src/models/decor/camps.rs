//! Where people live and gather.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec3, vec3};

use super::{
    DARK_TIMBER, DARKNESS, GOLD, IRON, MASONRY, PLANKS, POLE, ROCK, ROPE, SAWN, STONE, STRAW, gable_roof,
    rubble, turn,
};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::{Chance, GOLDEN_ANGLE};
use crate::models::kit::{Kit, Paint, Recipe, rgb, toward, up};

pub(super) const RECIPES: &[(&str, Recipe)] =
    &[("tent", tent), ("campfire", campfire), ("banner", banner), ("hut", hut)];

const CANVAS: Paint = Paint::new(Swatch::CLOTH, 0xf0_e0bc);
pub(super) const RED: Paint = Paint::new(Swatch::CLOTH, 0xd0_4034);
pub(super) const BLUE: Paint = Paint::new(Swatch::CLOTH, 0x44_70cc);

/// Flat sides over rings, in two paints by turns.
fn stripes(kit: &mut Kit, rings: &[Vec<Vec3>], paints: [Paint; 2]) {
    let (sides, count) = (rings[0].len(), (rings.len() - 1) as f32);
    for (ring, pair) in rings.windows(2).enumerate() {
        let [foot, top] = [0.0, 1.0].map(|step| 1.0 - (ring as f32 + step) / count);
        for (side, next) in (0..sides).map(|side| (side, (side + 1) % sides)) {
            let corners = [pair[0][side], pair[0][next], pair[1][next], pair[1][side]];
            kit.patch(&corners, [[0.0, foot], [1.0, foot], [1.0, top], [0.0, top]], paints[side % 2]);
        }
    }
}

fn guy(kit: &mut Kit, from: Vec3, peg: Vec3) {
    if kit.is_near {
        kit.tube(&[(peg, 0.025), (from, 0.025)], 3, ROPE);
        kit.beam(peg - up(0.15), peg * 1.04 + up(0.25), [0.08, 0.08], DARK_TIMBER);
    }
}

/// A small flag that streams along X from the top of a pole.
pub(super) fn pennant(kit: &mut Kit, foot: Vec3, paint: Paint) {
    kit.tube(&[(foot, 0.05), (foot + up(1.0), 0.03)], 4, POLE);
    let corners = [up(0.5), vec3(0.95, 0.66, 0.15), up(0.95)].map(|corner| foot + corner);
    kit.retouch(|kit| kit.panel(&corners, paint), |at, _, detail| detail.sway = 0.15 * (at.x - foot.x).abs());
}

fn tent(kit: &mut Kit) {
    match kit.variant {
        0 => {
            gable_roof(kit, [-0.02, 2.05], [1.5, 1.55], 0.1, CANVAS);
            kit.log(&[(vec3(0.0, 2.03, -1.8), 0.07), (vec3(0.0, 2.03, 1.8), 0.07)], 5, POLE, SAWN);
            for end in [0.0, TAU / 2.0] {
                kit.place(Vec3::ZERO, turn(end), 1.0, |kit| {
                    kit.panel(
                        &[vec3(-1.2, -0.1, 1.45), vec3(1.2, -0.1, 1.45), vec3(0.0, 1.95, 1.45)],
                        CANVAS.times(0.8),
                    );
                    kit.tube(&[(vec3(0.0, -0.2, 1.6), 0.07), (vec3(0.0, 2.35, 1.6), 0.05)], 5, POLE);
                    [-0.9, 0.9].into_iter().for_each(|x| guy(kit, vec3(0.0, 2.05, 1.6), vec3(x, 0.0, 2.25)));
                });
            }
            kit.panel(&[vec3(-0.55, 0.0, 1.48), vec3(0.55, 0.0, 1.48), vec3(0.0, 1.65, 1.48)], DARKNESS);
        }
        1 => {
            stripes(kit, &kit.rings(Vec3::ZERO, &[[1.75, -0.15], [1.5, 1.55]], 14), [CANVAS, RED]);
            stripes(
                kit,
                &kit.rings(Vec3::ZERO, &[[1.7, 1.25], [1.68, 1.55], [0.7, 2.2], [0.03, 3.05]], 14),
                [RED, CANVAS],
            );
            kit.panel(&[vec3(-0.55, 0.0, 1.73), vec3(0.55, 0.0, 1.73), vec3(0.0, 1.5, 1.54)], DARKNESS);
            pennant(kit, up(2.9), BLUE);
            (0..4)
                .map(|index| toward((index as f32 + 0.5) * FRAC_PI_2))
                .for_each(|out| guy(kit, out * 1.65 + up(1.5), out * 2.4));
        }
        _ => {
            let hide = Paint::new(Swatch::CLOTH, 0xd8_a870);
            stripes(kit, &kit.rings(Vec3::ZERO, &[[1.8, -0.15], [1.32, 0.65]], 8), [hide, hide.times(0.8)]);
            stripes(kit, &kit.rings(Vec3::ZERO, &[[1.32, 0.65], [1.15, 0.95]], 8), [RED.times(0.7); 2]);
            stripes(kit, &kit.rings(Vec3::ZERO, &[[1.15, 0.95], [0.16, 2.8]], 8), [hide.times(1.15), hide]);
            for out in (0..8).map(|index| toward((index as f32 + 0.5) * TAU / 8.0)) {
                kit.tube(&[(out * 1.8 - up(0.15), 0.06), (up(3.6) - out * 0.3, 0.04)], 4, POLE);
            }
            kit.panel(&[vec3(-0.5, 0.0, 1.62), vec3(0.5, 0.0, 1.62), vec3(0.0, 1.45, 0.87)], DARKNESS);
        }
    }
    kit.far_lump(Matter::Solid);
}

fn campfire(kit: &mut Kit) {
    kit.lathe(Vec3::ZERO, &[[0.75, -0.05], [0.5, 0.05], [0.0, 0.08]], 8, Paint::new(Swatch::ROCK, 0x54_4844));
    for index in 0..kit.by_level(9, 7) {
        let at = toward(index as f32 * TAU / kit.by_level(9.0, 7.0)) * 0.72 + up(0.06);
        kit.rock(at, vec3(0.23, 0.18, 0.23) * (1.0 + 0.2 * kit.seed.signed(index)), ROCK);
    }
    for out in (0..4).map(|index| toward(index as f32 * FRAC_PI_2 + 0.4)) {
        kit.tube(&[(out * 0.55 + up(0.05), 0.1), (out * 0.05 + up(0.42), 0.07)], 5, POLE.times(0.6));
    }
    let flames = |kit: &mut Kit| {
        for index in 0..kit.by_level(5, 3) {
            let (out, size) = (
                toward(index as f32 * GOLDEN_ANGLE) * f32::from(index > 0),
                if index == 0 { 1.0 } else { 0.62 },
            );
            let tongue = [(0.1, 0.1, 0.2), (0.22, 0.42, 0.27), (0.26, 1.2, 0.0)];
            let path = tongue.map(|(aside, y, radius)| (out * aside + up(y * size), radius * size));
            kit.tube(&path, 5, Paint::new(Swatch::PLAIN, 0xff_ffff).of(Matter::Glow));
        }
    };
    kit.retouch(flames, |at, _, detail| {
        let heat = (at.y * 0.8 + at.with_y(0.0).length() - 0.4).clamp(0.0, 1.0);
        detail.color = rgb(0xff_d850).lerp(rgb(0xf0_4010), heat.sqrt()).into();
        detail.sway = 0.12 * at.y.max(0.0).powi(2);
    });
    if kit.variant == 1 {
        for out in (0..3).map(|index| toward(index as f32 * TAU / 3.0 + 1.0)) {
            kit.tube(&[(out - up(0.1), 0.055), (up(2.1) - out * 0.14, 0.04)], 4, POLE);
        }
        kit.tube(&[(up(1.2), 0.02), (up(1.85), 0.02)], 3, IRON);
        kit.lathe(up(0.85), &[[0.12, 0.0], [0.33, 0.17], [0.26, 0.4]], 8, IRON);
        kit.cap(&kit.rings(up(0.85), &[[0.27, 0.36]], kit.sides(8))[0], Paint::new(Swatch::PLAIN, 0xb8_7c38));
    }
}

fn banner(kit: &mut Kit) {
    let (cloth, tail) =
        kit.by_variant([(RED, 0.45), (BLUE, -0.4), (Paint::new(Swatch::CLOTH, 0x84_48a8), 0.0)]);
    kit.tube(&[(up(-0.25), 0.09), (up(3.7), 0.06)], 6, POLE);
    kit.lathe(up(3.65), &[[0.05, 0.0], [0.14, 0.14], [0.0, 0.5]], 5, GOLD);
    kit.log(&[(vec3(-0.78, 3.4, 0.08), 0.06), (vec3(0.78, 3.4, 0.08), 0.06)], 5, POLE, GOLD);
    // It billows forward, so that it shows from above.
    let at = |x: f32, down: f32, lift: f32| {
        let drop = 2.0 * down - tail * (1.0 - x.abs()) * f32::from(down == 1.0);
        vec3(x * 0.62, 3.38 - drop, 0.14 + 0.25 * drop + 0.06 * x * (down * 5.0).sin() + lift)
    };
    let hang = |kit: &mut Kit| {
        for (top, foot) in [(0.0, 0.35), (0.35, 0.7), (0.7, 1.0)] {
            for (left, right, paint) in
                [(-1.0, -0.8, GOLD), (-0.8, 0.0, cloth), (0.0, 0.8, cloth), (0.8, 1.0, GOLD)]
            {
                let corners =
                    [at(left, foot, 0.0), at(right, foot, 0.0), at(right, top, 0.0), at(left, top, 0.0)];
                kit.patch(
                    &corners,
                    [[0.0, foot], [1.0, foot], [1.0, top], [0.0, top]],
                    paint.on(Swatch::CLOTH),
                );
            }
        }
        for lift in [-0.04, 0.04] {
            kit.panel(
                &[at(0.0, 0.58, lift), at(0.5, 0.35, lift), at(0.0, 0.12, lift), at(-0.5, 0.35, lift)],
                GOLD,
            );
        }
    };
    kit.retouch(hang, |at, _, detail| detail.sway = 0.07 * (3.38 - at.y).max(0.0));
    rubble(kit, 4, [0.2, 0.32], 0.24, ROCK);
}

fn hut(kit: &mut Kit) {
    let door = |kit: &mut Kit, z: f32| {
        kit.panel(
            &[(-0.5, 0.0), (0.5, 0.0), (0.5, 1.6), (-0.5, 1.6)].map(|(x, y)| vec3(x, y, z)),
            PLANKS.times(0.55),
        );
        kit.beam(vec3(-0.7, 1.65, z), vec3(0.7, 1.68, z), [0.2, 0.2], DARK_TIMBER);
        kit.block(vec3(0.0, -0.15, z + 0.25), vec3(1.2, 0.3, 0.55), STONE);
    };
    if kit.variant == 2 {
        kit.facets(&kit.rings(Vec3::ZERO, &[[1.95, -0.25], [1.85, 2.1]], 8), MASONRY);
        for profile in [[[2.35, 1.85], [1.4, 2.9]], [[1.65, 2.75], [0.65, 3.7]], [[0.9, 3.55], [0.02, 4.5]]] {
            stripes(kit, &kit.rings(Vec3::ZERO, &profile, kit.sides(9)), [STRAW, STRAW.times(0.92)]);
        }
        door(kit, 1.83);
        return kit.far_lump(Matter::Solid);
    }
    let (wall, roof) =
        kit.by_variant([(CANVAS.on(Swatch::ROCK), STRAW), (PLANKS, Paint::new(Swatch::SHINGLES, 0x5c_84c4))]);
    kit.facets(&kit.rings(Vec3::ZERO, &[[2.62, -0.3], [2.45, 0.6]], 4), MASONRY.times(0.75));
    kit.facets(&kit.rings(Vec3::ZERO, &[[2.45, 0.6], [2.5, 2.2]], 4), wall);
    for side in 0..4 {
        kit.place(Vec3::ZERO, turn(side as f32 * FRAC_PI_2), 1.0, |kit| {
            kit.beam(vec3(1.75, 0.0, 1.75), vec3(1.77, 2.1, 1.77), [0.28, 0.28], DARK_TIMBER);
            if side % 2 == 0 {
                kit.panel(&[vec3(-1.7, 2.2, 1.77), vec3(1.7, 2.2, 1.77), vec3(0.0, 3.75, 1.77)], wall);
                kit.beam(vec3(-1.7, 2.1, 1.8), vec3(1.7, 2.1, 1.8), [0.16, 0.22], DARK_TIMBER);
                kit.beam(vec3(0.0, 2.2, 1.8), vec3(0.0, 3.8, 1.8), [0.2, 0.14], DARK_TIMBER);
            }
            for x in [-1.1, 1.1] {
                let pane = |half: f32, z: f32| {
                    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                        .map(|(u, v)| vec3(x + u * half, 1.25 + v * half, z))
                };
                kit.panel(&pane(0.34, 1.78), DARK_TIMBER);
                if kit.is_near {
                    kit.panel(&pane(0.22, 1.8), Paint::new(Swatch::BLOCK, 0xf0_c070).of(Matter::Glow));
                }
            }
        });
    }
    door(kit, 1.85);
    gable_roof(kit, [1.95, 4.1], [2.3, 2.05], kit.by_variant([0.28, 0.14]), roof);
    kit.tube(&[(vec3(0.0, 4.15, -2.25), 0.14), (up(3.97), 0.14), (vec3(0.0, 4.15, 2.25), 0.14)], 5, POLE);
    let chimney = kit.rings(vec3(1.0, 0.0, -0.8), &[[0.52, 2.5], [0.42, 4.2]], 4);
    kit.facets(&chimney, MASONRY);
    kit.block(vec3(1.0, 4.15, -0.8), vec3(0.76, 0.2, 0.76), STONE);
    kit.panel(&kit.rings(vec3(1.0, 0.0, -0.8), &[[0.3, 4.38]], 4)[0], DARKNESS);
    let section = [(1.9, -0.2), (2.2, 2.0), (0.0, 4.0), (-2.2, 2.0), (-1.9, -0.2)];
    kit.far_loft(
        [-1.95, 0.0, 1.95].map(|z| section.map(|(x, y)| vec3(x, y, z)).to_vec()).into(),
        Matter::Solid,
    );
}
