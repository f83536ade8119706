//! Wood, stone, straw and cloth, with worn edges painted in. Grain runs down the swatch.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use highground_map::Seed;

use super::canvas::{Canvas, Stroke, tone};
use crate::models::chance::Chance;

/// Half-clear strokes of one size, in tones between two, that turn from upright by at most `turn`.
fn streaks(
    canvas: &mut Canvas,
    seed: Seed,
    count: i32,
    [length, width, turn]: [f32; 3],
    [dark, light]: [f32; 2],
) {
    for seed in (0..count).map(|index| seed.with(count).with(index)) {
        let middle = vec2(seed.unit(0), seed.unit(1));
        let half = Vec2::from_angle(turn * seed.signed(2)).perp() * length * (0.3 + 0.3 * seed.unit(3));
        let stroke =
            Stroke::new(middle - half, middle + half, width, [tone(dark + (light - dark) * seed.unit(4)); 2]);
        canvas.paint(Stroke { opacity: 0.55, bend: 0.25 * turn.min(0.4) * seed.signed(5), ..stroke });
    }
}

/// What a colour is multiplied by at `depth` bevels from an edge: a dark joint, then a worn light rim.
fn rim(depth: f32) -> f32 {
    let joint = (depth * 2.0 - 0.3).clamp(0.0, 1.0);
    (0.55 + 0.45 * joint) * (1.0 + 0.14 * (1.0 - (depth - 1.0).abs()).max(0.0))
}

/// How far a place is inside the unit square, counted in `bevel` each way.
fn depth(at: Vec2, bevel: Vec2) -> f32 {
    (at.min(1.0 - at) / bevel).min_element().max(0.0)
}

pub(super) fn plain(canvas: &mut Canvas, _: Seed) {
    canvas.wash(|_, _| Vec3::ONE);
}

pub(super) fn bark(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.8));
    streaks(canvas, seed, 90, [0.35, 0.04, 0.1], [0.7, 1.0]);
    streaks(canvas, seed, 45, [0.35, 0.014, 0.12], [0.3, 0.55]);
}

pub(super) fn birch_bark(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.96));
    streaks(canvas, seed, 30, [0.2, 0.08, 0.3], [0.85, 1.0]);
    for seed in (0..26).map(|index| seed.with(index)) {
        let (middle, half) = (vec2(seed.unit(5), seed.unit(6)), Vec2::X * (0.08 + 0.16 * seed.unit(2)));
        canvas.paint(Stroke::new(middle - half, middle + half, 0.012 + 0.022 * seed.unit(3), [tone(0.3); 2]));
    }
}

pub(super) fn board(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.84));
    streaks(canvas, seed, 26, [0.6, 0.07, 0.03], [0.74, 0.96]);
    streaks(canvas, seed, 10, [0.5, 0.018, 0.04], [0.45, 0.6]);
    canvas.wash(|at, color| color * rim(0.8 + depth(at, vec2(0.12, 0.04))));
}

/// Five boards side by side, nailed at both ends.
pub(super) fn planks(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.86));
    streaks(canvas, seed, 70, [0.6, 0.018, 0.03], [0.74, 0.98]);
    streaks(canvas, seed, 30, [0.4, 0.005, 0.04], [0.45, 0.6]);
    canvas.wash(|at, color| {
        let board = (at.x * 5.0).floor();
        color
            * (0.95 + 0.07 * seed.signed(board as i32))
            * rim(depth(vec2(at.x * 5.0 - board, at.y), vec2(0.11, 0.02)))
    });
    for index in 0..10 {
        canvas.dot(vec2(0.1 + 0.2 * (index / 2) as f32, [0.07, 0.93][index % 2]), 0.013, tone(0.42));
    }
}

/// Straw that hangs downward, with lighter ends.
pub(super) fn thatch(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.72));
    for index in (0..330).rev() {
        let seed = seed.with(index);
        let root = vec2(seed.unit(0) * 1.06 - 0.03, (index / 66) as f32 * 0.22 - 0.2 + 0.09 * seed.unit(1));
        let (tip, value) = (root + vec2(0.03 * seed.signed(2), 0.36), 0.92 + 0.09 * seed.signed(3));
        canvas.paint_raised(Stroke::new(root, tip, 0.014, [tone(value - 0.16), tone(value + 0.05)]), 0.12);
    }
    // The layer above shades its top.
    canvas.wash(|at, color| color * vec3(0.8, 0.74, 0.7).lerp(Vec3::splat(1.06), at.y.clamp(0.0, 1.0)));
}

/// The sawn end of a log.
pub(super) fn rings(canvas: &mut Canvas, _: Seed) {
    canvas.wash(|at, _| {
        let radius = (at - 0.5).length() * (1.0 + 0.04 * ((at - 0.5).to_angle() * 3.0).sin());
        tone(if radius > 0.42 { 0.55 } else { 0.9 + 0.08 * (radius * 52.0).sin() })
    });
    canvas.paint(Stroke::new(vec2(0.52, 0.5), vec2(0.95, 0.7), 0.02, [tone(0.55); 2]));
}

/// The flutes of a column, or the ribs of a cactus.
pub(super) fn ribs(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.95));
    streaks(canvas, seed, 40, [0.25, 0.05, 1.5], [0.82, 1.0]);
    canvas.wash(|at, color| color * tone(0.68 + 0.32 * (at.x * TAU * 5.0).cos().abs().sqrt()));
}

pub(super) fn rock(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.88));
    streaks(canvas, seed, 60, [0.35, 0.07, 1.6], [0.7, 1.02]);
    streaks(canvas, seed, 120, [0.08, 0.018, 1.6], [0.64, 1.05]);
    for seed in (0..12).map(|index| seed.with(index)) {
        let mut at = vec2(seed.unit(-1), seed.unit(-2));
        for step in 0..3 {
            let stride = Vec2::from_angle(seed.unit(-3) * TAU + 0.7 * seed.signed(step)) * 0.09;
            for (shift, value) in [(0.008, 1.0), (0.0, 0.52)] {
                let crack = Stroke::new(at + shift, at + shift + stride * 1.2, 0.0065, [tone(value); 2]);
                canvas.paint(Stroke { opacity: 0.8, ..crack });
            }
            at += stride;
        }
    }
}

/// Staggered courses, with `[across, down]` stones that each have their own tone.
fn courses(canvas: &mut Canvas, seed: Seed, count: Vec2, shade: fn(Vec2) -> f32) {
    canvas.wash(|at, color| {
        let at = (at + 0.004 * vec2((at.y * 41.0).sin(), (at.x * 29.0).sin())) * count;
        let row = seed.with(at.y.floor() as i32);
        let x = at.x + 0.5 * at.y.floor() + 0.15 * row.signed(99);
        let stone = row.with(x.floor() as i32);
        let hue = 0.94 + 0.08 * stone.signed(0) + vec3(0.025, 0.0, -0.03) * stone.signed(1);
        color * hue * shade(vec2(x - x.floor(), at.y - at.y.floor()))
    });
}

pub(super) fn masonry(canvas: &mut Canvas, seed: Seed) {
    rock(canvas, seed);
    courses(canvas, seed, vec2(4.0, 5.0), |at| {
        let corner = (1.6 - at.min(1.0 - at) / vec2(0.09, 0.12)).max(Vec2::ZERO);
        rim(1.6 - corner.length()) * (1.05 - 0.1 * at.y)
    });
}

pub(super) fn shingles(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.95));
    courses(canvas, seed, vec2(6.0, 5.0), |at| {
        rim(at.x.min(1.0 - at.x) * 9.0 + 0.2) * (0.5 + 0.58 * at.y.sqrt())
    });
}

/// One dressed stone.
pub(super) fn block(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.87));
    streaks(canvas, seed, 30, [0.45, 0.11, 1.6], [0.76, 0.98]);
    streaks(canvas, seed, 6, [0.25, 0.012, 1.6], [0.5, 0.65]);
    canvas.wash(|at, color| color * rim(0.8 + depth(at, Vec2::splat(0.1))));
}

/// With folds, and a hem along its foot.
pub(super) fn cloth(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|_, _| tone(0.93));
    streaks(canvas, seed, 26, [0.9, 0.04, 0.1], [0.8, 1.0]);
    canvas.wash(|at, color| color * if (0.86..0.92).contains(&at.y) { 0.82 } else { 1.0 });
}

/// The cap of a toadstool.
pub(super) fn spots(canvas: &mut Canvas, seed: Seed) {
    canvas.wash(|at, _| vec3(0.95, 0.3, 0.16).lerp(vec3(0.75, 0.13, 0.1), at.y));
    for index in 0..9 {
        let center =
            vec2((index as f32 + 0.5) / 9.0, [0.4, 0.75][index as usize % 2] + 0.08 * seed.signed(index));
        let half = Vec2::Y * 0.13;
        canvas.paint(Stroke::new(center - half, center + half, 0.045, [vec3(1.0, 0.96, 0.86); 2]));
    }
}
