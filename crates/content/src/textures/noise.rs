//! Noise that repeats every unit along both axes, so that textures tile.

use glam::{IVec2, Vec2};
use highground_map::Seed;

fn lattice_seed(seed: Seed, cell: IVec2, period: IVec2) -> Seed {
    let cell = cell.rem_euclid(period);
    seed.with(cell.x << 16 | cell.y)
}

/// Two independent numbers from 0 to 1.
fn pair(seed: Seed) -> Vec2 {
    Vec2::new((seed.bits() >> 48) as f32, (seed.bits() >> 16 & 0xffff) as f32) / 65_535.0
}

/// Gradient noise with `period` bumps across and down, roughly from -1 to 1.
fn gradient(seed: Seed, at: Vec2, period: IVec2) -> f32 {
    let scaled = at * period.as_vec2();
    let (cell, part) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
    let corner =
        |step: IVec2| (pair(lattice_seed(seed, cell + step, period)) * 2.0 - 1.0).dot(part - step.as_vec2());
    let ease = part * part * part * (part * (part * 6.0 - 15.0) + 10.0);
    let row = |y| corner(IVec2::new(0, y)) * (1.0 - ease.x) + corner(IVec2::new(1, y)) * ease.x;
    (row(0) * (1.0 - ease.y) + row(1) * ease.y) * 2.0
}

/// Layers of gradient noise, each twice as fine and half as strong, from 0 to 1 about a mean of ½.
pub(super) fn fractal(seed: Seed, at: Vec2, period: [i32; 2], octaves: i32) -> f32 {
    let octave =
        |index: i32| gradient(seed.with(index), at, IVec2::from(period) << index) / (1 << index) as f32;
    (0.5 + 0.42 * (0..octaves).map(octave).sum::<f32>()).clamp(0.0, 1.0)
}

/// A push in any direction that varies smoothly, to bend straight features.
pub(super) fn warp(seed: Seed, at: Vec2, period: i32) -> Vec2 {
    Vec2::new(fractal(seed.with(1), at, [period; 2], 3), fractal(seed.with(2), at, [period; 2], 3)) - 0.5
}

/// One stone of a Voronoi pavement. Lengths are in stones.
pub(super) struct Stone {
    pub(super) seed: Seed,
    /// From the stone's centre to the place asked about.
    pub(super) offset: Vec2,
    /// Roughly how far that place is from the nearest crack.
    pub(super) inset: f32,
}

pub(super) fn stone(seed: Seed, at: Vec2, period: [i32; 2]) -> Stone {
    let scaled = at * IVec2::from(period).as_vec2();
    let mut nearest = Stone { seed, offset: Vec2::splat(9.0), inset: 0.0 };
    let mut second = f32::MAX;
    for step in (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1)) {
        let cell = scaled.floor().as_ivec2() + step;
        let seed = lattice_seed(seed, cell, period.into());
        let offset = scaled - (cell.as_vec2() + 0.1 + 0.8 * pair(seed));
        second = second.min(offset.length().max(nearest.offset.length()));
        if offset.length() < nearest.offset.length() {
            nearest = Stone { seed, offset, inset: 0.0 };
        }
    }
    Stone { inset: (second - nearest.offset.length()) / 2.0, ..nearest }
}
