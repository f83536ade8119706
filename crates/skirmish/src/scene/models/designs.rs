//! What each unit and building looks like.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::kit::{Kit, Paint};

const SKIN: Paint = [236, 188, 146];
const STEEL: Paint = [198, 205, 214];
const WOOD: Paint = [140, 96, 56];
const DARK_WOOD: Paint = [78, 54, 36];
const STRAW: Paint = [232, 200, 110];
const CANVAS: Paint = [240, 230, 205];
const STONE: Paint = [160, 156, 146];

fn person(kit: &mut Kit, tunic: Paint) {
    for side in [-1.0, 1.0] {
        kit.block([0.32 * side, 0.45, 0.05], [0.42, 0.9, 0.55], DARK_WOOD);
        kit.ball([0.82 * side, 1.9, 0.15], [0.3, 0.55, 0.32], tunic);
    }
    kit.drum([0.0, 0.8, 0.0], 1.7, [0.82, 0.62], tunic);
    kit.drum([0.0, 1.3, 0.0], 0.22, [0.8, 0.78], DARK_WOOD);
    kit.ball([0.0, 2.95, 0.05], [0.58; 3], SKIN);
}

pub(super) fn worker(kit: &mut Kit, team: Paint) {
    person(kit, team);
    kit.drum([0.0, 3.2, -0.05], 0.55, [0.92, 0.12], STRAW);
    kit.disc([-0.9, 1.7, 0.7], Vec3::new(0.0, 0.6, 0.8), [0.09, 1.9], WOOD);
    kit.block([-0.9, 2.05, 1.45], [0.14, 0.7, 0.45], STEEL);
}

pub(super) fn soldier(kit: &mut Kit, team: Paint) {
    person(kit, team);
    kit.drum([0.0, 3.05, 0.0], 0.6, [0.66, 0.25], STEEL);
    kit.block([0.0, 3.75, -0.1], [0.18, 0.35, 0.9], team);
    kit.disc([0.7, 1.7, 0.72], Vec3::new(0.6, 0.0, 0.8), [0.78, 0.14], CANVAS);
    kit.ball([0.76, 1.7, 0.8], [0.26; 3], STEEL);
    kit.drum([-1.0, 0.3, 0.45], 4.0, [0.08, 0.08], WOOD);
    kit.drum([-1.0, 4.3, 0.45], 0.7, [0.2, 0.0], STEEL);
}

pub(super) fn wagon(kit: &mut Kit, team: Paint) {
    for (side, end) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        kit.disc([0.62 * side, 0.33, 0.48 * end], Vec3::X, [0.33, 0.14], DARK_WOOD);
        kit.disc([0.66 * side, 0.33, 0.48 * end], Vec3::X, [0.1, 0.16], STEEL);
    }
    kit.block([0.0, 0.56, 0.0], [1.08, 0.5, 1.6], WOOD);
    kit.disc([0.0, 0.9, -0.08], Vec3::Z, [0.53, 1.36], team);
    for along in [-0.68, -0.08, 0.52] {
        kit.disc([0.0, 0.9, along], Vec3::Z, [0.56, 0.1], CANVAS);
    }
    kit.disc([0.0, 0.6, 0.85], Vec3::Z, [0.15, 0.3], DARK_WOOD);
    kit.ball([0.0, 0.6, 1.0], [0.2; 3], STEEL);
}

pub(super) fn airship(kit: &mut Kit, team: Paint) {
    kit.ball([0.0, 1.7, 0.0], [1.15, 1.1, 2.1], CANVAS);
    kit.disc([0.0, 1.7, 0.0], Vec3::Z, [1.14, 0.9], team);
    for turn in [0.0, FRAC_PI_2] {
        let place = Transform::from_xyz(0.0, 1.7, -1.85).with_rotation(Quat::from_rotation_z(turn));
        kit.add(Cuboid::new(2.0, 0.08, 0.7), place, team);
    }
    kit.block([0.0, 0.1, 0.0], [0.7, 0.45, 1.3], WOOD);
    for along in [-0.5, 0.5] {
        kit.drum([0.0, 0.3, along], 0.5, [0.05, 0.05], DARK_WOOD);
    }
}

fn flag(kit: &mut Kit, foot: f32, size: f32, team: Paint) {
    kit.drum([0.0, foot, 0.0], size, [0.04 * size; 2], DARK_WOOD);
    kit.block([0.25 * size, foot + 0.82 * size, 0.0], [0.5 * size, 0.3 * size, 0.03 * size], team);
}

/// In rows of tiles, darker than the team's cloth.
fn tiled_roof(kit: &mut Kit, eaves: f32, height: f32, [bottom, top]: [f32; 2], team: Paint) {
    const ROWS: u8 = 4;
    for row in 0..ROWS {
        let [low, high] = [row, row + 1].map(|row| f32::from(row) / f32::from(ROWS));
        let tiles = team.map(|part| (f32::from(part) * [0.66, 0.76][usize::from(row % 2)]) as u8 + 16);
        let half_widths = [bottom.lerp(top, low) + 0.03, bottom.lerp(top, high)];
        kit.roof(eaves + low * height, height / f32::from(ROWS), half_widths, tiles);
    }
}

pub(super) fn hall(kit: &mut Kit, team: Paint) {
    // The plinth goes deep, for sloping ground.
    kit.block([0.0, -0.15, 0.0], [1.96, 0.6, 1.96], STONE);
    kit.block([0.0, 0.6, 0.0], [1.62, 0.9, 1.62], CANVAS);
    kit.block([0.0, 0.72, 0.0], [1.67, 0.06, 1.67], DARK_WOOD);
    for side in [-0.8, 0.8] {
        for along in [-0.8, -0.28, 0.28, 0.8] {
            kit.block([along, 0.6, side], [0.09, 0.9, 0.09], DARK_WOOD);
            kit.block([side, 0.6, along], [0.09, 0.9, 0.09], DARK_WOOD);
        }
        kit.block([0.68 * side, 0.48, 0.0], [0.2, 0.24, 1.66], team);
    }
    kit.block([0.0, 0.4, 0.82], [0.36, 0.5, 0.06], WOOD);
    tiled_roof(kit, 1.02, 0.4, [0.88, 0.36], team);
    kit.block([0.0, 1.58, 0.0], [0.6, 0.44, 0.6], CANVAS);
    kit.block([0.0, 1.56, 0.0], [0.16, 0.16, 0.63], DARK_WOOD);
    kit.block([0.56, 1.36, -0.4], [0.16, 0.5, 0.16], STONE);
    tiled_roof(kit, 1.78, 0.45, [0.38, 0.0], team);
    flag(kit, 2.18, 0.55, team);
}

pub(super) fn tower(kit: &mut Kit, team: Paint) {
    kit.roof(-0.6, 3.7, [1.0, 0.68], STONE);
    kit.block([0.0, 0.5, 0.88], [0.55, 1.0, 0.2], DARK_WOOD);
    kit.block([0.0, 3.3, 0.0], [1.8, 0.5, 1.8], WOOD);
    kit.block([0.0, 3.8, 0.0], [1.3, 0.6, 1.3], DARK_WOOD);
    tiled_roof(kit, 4.05, 1.1, [1.0, 0.0], team);
    flag(kit, 5.05, 1.1, team);
}
