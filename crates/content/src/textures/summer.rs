//! The materials of the summer tileset. Each covers about 8 m.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use highground_map::Seed;

use super::Material;
use super::noise::{fractal, stone, warp};
use super::sheet::Sheet;

fn random(seed: Seed, index: i32) -> f32 {
    seed.with(index).fraction() as f32
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let part = ((value - low) / (high - low)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// A seed and a place for each of `count` marks.
fn scattered(seed: Seed, count: i32) -> impl Iterator<Item = (Seed, Vec2)> {
    (0..count)
        .map(move |index| seed.with(index))
        .map(|seed| (seed, Vec2::new(random(seed, 100), random(seed, 101))))
}

pub(super) fn grass(seed: Seed) -> Material {
    let tone = |at: Vec2| {
        let patch = vec3(78.0, 116.0, 50.0).lerp(vec3(108.0, 138.0, 58.0), fractal(seed, at, [5, 5], 3));
        patch * (0.9 + 0.2 * fractal(seed.with(1), at, [19, 19], 2))
    };
    let mut sheet = Sheet::new(|at| (tone(at) * 0.8, 0.3));
    for (tuft, root) in scattered(seed.with(2), 5200) {
        let lean = (fractal(seed.with(3), root, [4, 4], 2) - 0.5) * 3.0 - TAU / 4.0;
        let color = tone(root) * (0.88 + 0.26 * random(tuft, 0));
        for blade in (1..=5).map(|index| tuft.with(index)) {
            let (direction, length) =
                (Vec2::from_angle(lean + (random(blade, 0) - 0.5) * 2.0), 5.0 + 5.0 * random(blade, 1));
            sheet.dab(
                root + direction * length / Material::SIDE as f32,
                direction,
                Vec2::new(length, 1.7),
                |at, _| (color * (0.98 + 0.16 * at.x) + vec3(8.0, 4.0, 0.0) * at.x, 0.5 + 0.25 * at.x),
            );
        }
    }
    for (flower, at) in scattered(seed.with(4), 36) {
        let color =
            if random(flower, 0) < 0.6 { vec3(226.0, 206.0, 92.0) } else { vec3(226.0, 228.0, 206.0) };
        sheet.dab(at, Vec2::X, Vec2::splat(2.4), |_, _| (color, 0.8));
    }
    sheet.finish(2.5)
}

fn add_pebbles(sheet: &mut Sheet, seed: Seed, count: i32, largest: f32, color: Vec3) {
    for (pebble, at) in scattered(seed, count) {
        let radius = 2.0 + (largest - 2.0) * random(pebble, 0).powi(4);
        let (direction, radii) =
            (Vec2::from_angle(random(pebble, 1) * TAU), Vec2::new(radius, radius * 0.75));
        let color = color * (0.82 + 0.3 * random(pebble, 2));
        sheet.dab(at, direction, radii + 2.0, |_, (under, height)| (under * 0.86, height));
        sheet.dab(at, direction, radii, |at, (_, height)| {
            let dome = (1.0 - at.length_squared()).max(0.0).sqrt();
            (color * (0.84 + 0.2 * dome), height + dome * radius / 24.0)
        });
    }
}

pub(super) fn dirt(seed: Seed) -> Material {
    let mut sheet = Sheet::new(|at| {
        let bent = at + warp(seed, at, 6) * 0.05;
        let (patches, clods) = (fractal(seed, bent, [5, 5], 4), fractal(seed.with(3), bent, [26, 26], 3));
        let dryness = smoothstep(0.5, 0.7, fractal(seed.with(4), at, [4, 4], 2));
        let crack = (1.0 - smoothstep(0.0, 0.05, stone(seed.with(5), bent, [15, 15]).inset)) * dryness;
        let color = vec3(120.0, 96.0, 64.0).lerp(vec3(160.0, 134.0, 92.0), patches) * (0.88 + 0.24 * clods);
        (color * (1.0 - 0.18 * crack), 0.15 + 0.3 * patches + 0.25 * clods - 0.1 * crack)
    });
    add_pebbles(&mut sheet, seed.with(6), 420, 8.0, vec3(160.0, 142.0, 116.0));
    sheet.finish(12.0)
}

pub(super) fn rock(seed: Seed) -> Material {
    let sheet = Sheet::new(|at| {
        let bent = at + warp(seed, at, 8) * 0.035;
        let (slab, grain) = (stone(seed, bent, [7, 7]), fractal(seed.with(3), at, [22, 22], 4));
        let chip = stone(seed.with(4), bent, [18, 18]);
        let face = smoothstep(0.0, 0.09, slab.inset);
        let tilt = slab.offset.dot(Vec2::from_angle(random(slab.seed, 0) * TAU));
        let color = vec3(124.0, 124.0, 122.0).lerp(vec3(156.0, 148.0, 132.0), random(slab.seed, 1));
        let color = color * (0.8 + 0.26 * grain + 0.1 * random(chip.seed, 0));
        let height =
            0.55 + 0.2 * random(slab.seed, 2) + 0.16 * tilt + 0.1 * grain + 0.04 * random(chip.seed, 1);
        (vec3(78.0, 74.0, 62.0).lerp(color, smoothstep(0.0, 0.05, slab.inset)), 0.1 + face * (height - 0.1))
    });
    sheet.finish(9.0)
}

pub(super) fn sand(seed: Seed) -> Material {
    let mut sheet = Sheet::new(|at| {
        let bent = at + warp(seed, at, 3) * 0.14;
        let ripple = ((bent.x * 5.0 + bent.y * 15.0) * TAU).sin() * fractal(seed.with(3), at, [4, 4], 2);
        let (patches, grain) =
            (fractal(seed.with(4), at, [5, 5], 3), fractal(seed.with(5), at, [128, 128], 2));
        let color = vec3(196.0, 172.0, 122.0).lerp(vec3(220.0, 200.0, 150.0), patches);
        (color * (0.95 + 0.1 * grain + 0.025 * ripple), 0.25 + 0.25 * patches + 0.08 * ripple)
    });
    add_pebbles(&mut sheet, seed.with(6), 90, 4.5, vec3(190.0, 176.0, 150.0));
    sheet.finish(10.0)
}

/// Rows run from the top of a wall down.
/// A wall of so many `blocks` across and down, each of a shade between two `colors`.
pub(super) fn cliff(seed: Seed, blocks: [i32; 2], colors: [[f32; 3]; 2]) -> Material {
    let sheet = Sheet::new(|at| {
        let bent = at + warp(seed, at, 6) * Vec2::new(0.03, 0.035);
        let (block, flake) = (stone(seed, bent, blocks), stone(seed.with(3), bent, [17, 24]));
        let (strata, grain) =
            (fractal(seed.with(4), bent, [2, 26], 3), fractal(seed.with(5), at, [30, 30], 3));
        let face = smoothstep(0.0, 0.16, block.inset);
        let color = Vec3::from(colors[0]).lerp(colors[1].into(), random(block.seed, 0));
        // The top of each block is painted lighter, so that walls keep their relief in shadow.
        let light =
            0.74 + 0.26 * strata + 0.12 * grain + 0.12 * random(flake.seed, 0) - 0.26 * block.offset.y;
        let tilt = flake.offset.dot(Vec2::from_angle(random(flake.seed, 1) * TAU));
        let height = face * (0.45 + 0.3 * random(block.seed, 1)) + 0.12 * strata + 0.07 * tilt + 0.05 * grain;
        (vec3(58.0, 50.0, 46.0).lerp(color * light, 0.2 + 0.8 * smoothstep(0.0, 0.07, block.inset)), height)
    });
    sheet.finish(14.0)
}

pub(super) fn plain(seed: Seed, color: [u8; 3]) -> Material {
    let sheet = Sheet::new(|at| {
        let mottle = fractal(seed, at, [8, 8], 4);
        (Vec3::from(color.map(f32::from)) * (0.85 + 0.3 * mottle), mottle)
    });
    sheet.finish(6.0)
}
