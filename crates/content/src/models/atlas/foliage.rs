//! Leaves, needles, blades and petals. Long things grow from the top of their swatch downward.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use highground_map::Seed;

use super::canvas::{Canvas, Stroke, tone};
use crate::models::chance::{Chance, GOLDEN_ANGLE};

const CENTER: Vec2 = Vec2::splat(0.5);

/// Leaves that overlap like shingles from `center` outward, and lean toward `lean`.
fn rosette(canvas: &mut Canvas, seed: Seed, center: Vec2, [radius, leaf]: [f32; 2], lean: Vec2, light: f32) {
    let count = (5.5 * (radius / leaf).powi(2)) as i32 + 3;
    for index in (0..count).rev() {
        let (seed, out) = (seed.with(index), ((index as f32 + 0.3) / count as f32).sqrt());
        let outward = Vec2::from_angle(index as f32 * GOLDEN_ANGLE + seed.signed(0) * 0.25);
        let middle = center + outward * out * (radius - leaf * 0.5) * (0.9 + 0.1 * seed.signed(1));
        let forward = Vec2::from_angle(seed.signed(2) * 0.5).rotate((outward + lean).normalize_or(outward));
        let half = forward * leaf * (0.5 + 0.08 * seed.signed(3));
        let value = light - 0.13 * out * out + 0.07 * seed.signed(4);
        let stroke =
            Stroke::new(middle - half, middle + half, leaf * 0.3, [tone(value - 0.13), tone(value + 0.06)]);
        canvas.paint_raised(Stroke { belly: 0.85, fold: 0.07, bend: 0.07 * seed.signed(5), ..stroke }, 0.2);
    }
}

/// A round mass of rosettes, as seen from above.
fn clump(canvas: &mut Canvas, seed: Seed, leaf: f32) {
    canvas.dot(CENTER, 0.27, tone(0.55));
    for (count, out, radius, light) in [(10, 0.31, 0.15, 0.92), (6, 0.18, 0.15, 0.97), (1, 0.0, 0.14, 1.0)] {
        for index in 0..count {
            let seed = seed.with(count).with(index);
            let outward = Vec2::from_angle((index as f32 + 0.2 * seed.signed(-1)) * TAU / count as f32);
            let center = CENTER + outward * out * (0.92 + 0.1 * seed.signed(-2));
            rosette(canvas, seed, center, [radius, leaf], outward * out * 3.0, light);
        }
    }
}

pub(super) fn broad_clump(canvas: &mut Canvas, seed: Seed) {
    clump(canvas, seed, 0.115);
}

pub(super) fn broad_sprig(canvas: &mut Canvas, seed: Seed) {
    rosette(canvas, seed, CENTER, [0.48, 0.2], Vec2::ZERO, 1.0);
}

pub(super) fn fine_clump(canvas: &mut Canvas, seed: Seed) {
    clump(canvas, seed, 0.085);
}

pub(super) fn fine_sprig(canvas: &mut Canvas, seed: Seed) {
    for index in 0..6 {
        let outward = Vec2::from_angle(index as f32 * TAU / 5.0) * f32::from(index < 5);
        let light = if index < 5 { 0.92 } else { 1.0 };
        rosette(canvas, seed.with(index), CENTER + outward * 0.25, [0.23, 0.14], outward * 0.5, light);
    }
}

/// It fits a kite that is widest at 0.6 of its length.
pub(super) fn bough(canvas: &mut Canvas, seed: Seed) {
    let spray = |canvas: &mut Canvas, seed: Seed, from: Vec2, to: Vec2, value: f32| {
        let forward = (to - from).normalize();
        let body = Stroke::new(from, to, 0.05, [tone(value - 0.25), tone(value + 0.05)]);
        canvas.paint_raised(body, 0.3);
        for index in (0..12).rev() {
            let (along, side) = ((index / 2) as f32 / 7.0, (index % 2 * 2 - 1) as f32);
            let (root, value) =
                (from.lerp(to, along), value - 0.16 + 0.22 * along + 0.04 * seed.signed(index));
            let tip = root + Vec2::from_angle(side * 0.6).rotate(forward) * (0.135 - 0.05 * along);
            canvas.paint(Stroke {
                belly: 0.7,
                ..Stroke::new(root, tip, 0.016, [tone(value - 0.1), tone(value + 0.1)])
            });
        }
    };
    canvas.paint(Stroke { belly: 1.3, ..Stroke::new(vec2(0.5, 0.0), vec2(0.5, 0.8), 0.2, [tone(0.55); 2]) });
    let pairs =
        [(0.56, 0.17, 0.85), (0.43, 0.31, 0.74), (0.3, 0.43, 0.61), (0.17, 0.3, 0.44), (0.05, 0.17, 0.29)];
    for (index, (root, out, tip)) in (0..).zip(pairs) {
        for side in [-1.0, 1.0] {
            spray(canvas, seed.with(index), vec2(0.5, root), vec2(0.5 + side * out, tip), 0.74 + 0.22 * tip);
        }
    }
    for tip in [0.98, 0.72, 0.48] {
        spray(canvas, seed, vec2(0.5, tip - 0.36), vec2(0.5, tip), 0.74 + 0.24 * tip);
    }
}

/// Leaflets in pairs along a rib, as long as `reach` says at each share of its length.
fn feather(canvas: &mut Canvas, seed: Seed, pairs: i32, [width, sweep]: [f32; 2], reach: fn(f32) -> f32) {
    for index in (0..pairs * 2).rev() {
        let (along, side) = ((index / 2) as f32 / pairs as f32, (index % 2 * 2 - 1) as f32);
        let root = vec2(0.5, 0.04 + along * (0.98 - sweep));
        let tip = root + vec2(side * reach(along) * (0.47 + 0.03 * seed.signed(index)), sweep);
        let value = 0.9 + 0.06 * seed.signed(index + 99);
        let leaflet = Stroke::new(root, tip, width, [tone(value - 0.16), tone(value + 0.08)]);
        canvas.paint_raised(Stroke { belly: 0.75, fold: 0.1, bend: -0.06 * side, ..leaflet }, 0.15);
    }
    canvas
        .paint(Stroke { belly: 0.5, ..Stroke::new(vec2(0.5, 0.0), vec2(0.5, 0.97), 0.025, [tone(1.0); 2]) });
}

pub(super) fn frond(canvas: &mut Canvas, seed: Seed) {
    feather(canvas, seed, 13, [0.055, 0.15], |along| (0.45 + 2.5 * along).min(2.9 - 2.9 * along).min(1.0));
}

/// It fits the same kite as a bough.
pub(super) fn fern(canvas: &mut Canvas, seed: Seed) {
    feather(canvas, seed, 12, [0.068, 0.07], |along| (0.15 + along * 1.6).min(2.3 - 2.25 * along));
}

pub(super) fn strands(canvas: &mut Canvas, seed: Seed) {
    for (strand, (x, length)) in (0..).zip([(0.14, 13), (0.86, 15), (0.32, 18), (0.68, 16), (0.5, 19)]) {
        for index in (0..length).rev() {
            let seed = seed.with(strand).with(index);
            let root = vec2(x + 0.03 * seed.signed(0), index as f32 * 0.048);
            let tip = root + vec2((index % 2 * 2 - 1) as f32 * 0.09, 0.12);
            let value = 0.82 + 0.03 * strand as f32 + 0.06 * seed.signed(1);
            canvas.paint_raised(Stroke::new(root, tip, 0.052, [tone(value - 0.1), tone(value + 0.06)]), 0.12);
        }
    }
}

/// Blades that spread from the middle of the top edge. Returns the strokes.
fn fan(canvas: &mut Canvas, seed: Seed, width: f32) -> [Stroke; 7] {
    [(-0.4, 0.86), (0.39, 0.84), (-0.16, 0.98), (0.2, 0.97), (-0.24, 0.7), (0.21, 0.66), (0.02, 0.88)].map(
        |(x, y)| {
            let value = 0.94 + 0.06 * seed.signed((x * 100.0) as i32);
            let blade = Stroke::new(
                vec2(0.5, 0.0),
                vec2(0.5 + x, y),
                width,
                [tone(value - 0.14), tone(value + 0.04)],
            );
            let blade = Stroke { bend: 0.13 * x, fold: 0.08, belly: 0.9, ..blade };
            canvas.paint(blade);
            blade
        },
    )
}

pub(super) fn blades(canvas: &mut Canvas, seed: Seed) {
    fan(canvas, seed, 0.038);
}

pub(super) fn ears(canvas: &mut Canvas, seed: Seed) {
    for Stroke { ends: [root, tip], .. } in fan(canvas, seed, 0.02) {
        canvas.paint(Stroke::new(root.lerp(tip, 0.72), tip, 0.038, [tone(0.9), tone(1.0)]));
    }
}

/// Forks that fit the same triangle as blades do.
pub(super) fn twigs(canvas: &mut Canvas, seed: Seed) {
    fn fork(canvas: &mut Canvas, seed: Seed, from: Vec2, reach: Vec2, width: f32) {
        let twig = Stroke::new(from, from + reach, width, [tone(0.75), tone(0.95)]);
        canvas.paint(Stroke { belly: 0.4, bend: 0.06 * seed.signed(0), ..twig });
        for (index, angle) in [(1, -0.5), (2, 0.5)].into_iter().filter(|_| width > 0.015) {
            let turned = Vec2::from_angle(angle + 0.12 * seed.signed(index)).rotate(reach);
            fork(
                canvas,
                seed.with(index),
                from + reach * (0.22 + 0.16 * index as f32),
                turned * 0.6,
                width * 0.66,
            );
        }
    }
    fork(canvas, seed, vec2(0.5, 0.0), Vec2::Y * 0.95, 0.03);
}

fn blossom(canvas: &mut Canvas, center: Vec2, petals: i32, [length, width]: [f32; 2], colors: [Vec3; 2]) {
    for index in 0..petals {
        let tip = center + Vec2::from_angle(index as f32 * TAU / petals as f32 + center.x * 20.0) * length;
        canvas.paint_raised(Stroke { belly: 1.6, ..Stroke::new(center, tip, width, colors) }, 0.12);
    }
}

pub(super) fn clover(canvas: &mut Canvas, seed: Seed) {
    for index in (0..8).rev() {
        let center = CENTER + Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * 0.125 * (index as f32).sqrt();
        let value = 0.9 + 0.1 * seed.signed(index);
        blossom(canvas, center, 3, [0.17, 0.09], [tone(value - 0.2), tone(value)]);
    }
}

pub(super) fn poppy(canvas: &mut Canvas, _: Seed) {
    blossom(canvas, CENTER, 5, [0.48, 0.23], [tone(0.7), tone(1.0)]);
    canvas.dot(CENTER, 0.1, tone(0.3));
}

pub(super) fn daisy(canvas: &mut Canvas, _: Seed) {
    blossom(canvas, CENTER, 9, [0.48, 0.11], [tone(0.92), Vec3::ONE]);
    canvas.dot(CENTER, 0.15, vec3(1.0, 0.76, 0.15));
}

pub(super) fn bells(canvas: &mut Canvas, _: Seed) {
    for center in [vec2(0.27, 0.3), vec2(0.72, 0.33), vec2(0.48, 0.7)] {
        blossom(canvas, center, 5, [0.26, 0.1], [tone(0.72), tone(1.0)]);
    }
}
