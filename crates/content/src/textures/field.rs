//! One number for each pixel of a material, wrapping at the edges.

use glam::Vec2;

use super::dice::Dice;
use super::noise::fractal;
use crate::Material;

pub(super) const SIDE: usize = Material::SIDE as usize;
pub(super) const WIDTH: f32 = SIDE as f32;

/// Where a place's pixel is stored. A place may lie a few repeats outside the square.
pub(super) fn index(at: Vec2) -> usize {
    let wrapped = |part: f32| (part + 8.0 * WIDTH) as u32 as usize % SIDE;
    wrapped(at.y) * SIDE + wrapped(at.x)
}

pub(super) fn place(index: usize) -> Vec2 {
    Vec2::new((index % SIDE) as u32 as f32, (index / SIDE) as u32 as f32)
}

/// A step between two places in the square, taken across its edges where that is shorter.
pub(super) fn shortest(step: Vec2) -> Vec2 {
    let wrapped = |part: f32| if part.abs() > WIDTH / 2.0 { part - WIDTH.copysign(part) } else { part };
    Vec2::new(wrapped(step.x), wrapped(step.y))
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lower.
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// Follows `value` near 0, and never passes -1 or 1.
pub(super) fn soften(value: f32) -> f32 {
    value / (1.0 + value * value).sqrt()
}

#[derive(Clone)]
pub(super) struct Field(pub(super) Vec<f32>);

impl Field {
    pub(super) fn new(value: impl Fn(Vec2) -> f32) -> Self {
        Self((0..SIDE * SIDE).map(|index| value(place(index))).collect())
    }

    /// Smooth noise with `period` bumps across and down, mostly from -1 to 1.
    pub(super) fn clouds(dice: &mut Dice, period: [i32; 2], octaves: i32) -> Self {
        let seed = dice.seed();
        // Noise is slow, so it is sampled only as finely as its last octave needs.
        let [columns, rows] = period.map(|bumps| (((bumps as usize) << octaves) * 2).clamp(32, SIDE / 2));
        let sample = |index: usize| {
            let at =
                Vec2::new((index % columns) as f32 / columns as f32, (index / columns) as f32 / rows as f32);
            (fractal(seed, at + 0.137, period, octaves) - 0.5) * 3.0
        };
        let coarse: Vec<f32> = (0..columns * rows).map(sample).collect();
        Self(stretch_and_turn(&stretch_and_turn(&coarse, columns), rows))
    }

    pub(super) fn at(&self, at: Vec2) -> f32 {
        self.0[index(at)]
    }

    /// How much it rises in a pixel, along each axis.
    pub(super) fn slope(&self, at: Vec2) -> Vec2 {
        let rise = |step: Vec2| (self.at(at + step) - self.at(at - step)) / 2.0;
        Vec2::new(rise(Vec2::X), rise(Vec2::Y))
    }

    pub(super) fn mean(&self) -> f32 {
        self.0.chunks(SIDE).map(|row| row.iter().sum::<f32>()).sum::<f32>() / (WIDTH * WIDTH)
    }

    /// The mean of the square that reaches `reach` pixels each way.
    pub(super) fn blurred(&self, reach: usize) -> Self {
        let share = 1.0 / (2 * reach + 1) as f32;
        let mut across = Vec::with_capacity(SIDE * SIDE);
        for row in self.0.chunks(SIDE) {
            let mut sum: f32 = (SIDE - reach..=SIDE + reach).map(|x| row[x % SIDE]).sum();
            across.extend((0..SIDE).map(|x| {
                let mean = sum * share;
                sum += row[(x + reach + 1) % SIDE] - row[(x + SIDE - reach) % SIDE];
                mean
            }));
        }
        let row = |y: usize| &across[y % SIDE * SIDE..][..SIDE];
        let mut sums: Vec<f32> =
            (0..SIDE).map(|x| (SIDE - reach..=SIDE + reach).map(|y| row(y)[x]).sum()).collect();
        let mut blurred = Vec::with_capacity(SIDE * SIDE);
        for y in 0..SIDE {
            blurred.extend(sums.iter().map(|sum| sum * share));
            for ((sum, entering), leaving) in
                sums.iter_mut().zip(row(y + reach + 1)).zip(row(y + SIDE - reach))
            {
                *sum += entering - leaving;
            }
        }
        Self(blurred)
    }
}

/// Stretches rows of `length` values to the full side by a cubic B-spline, and makes them columns.
fn stretch_and_turn(values: &[f32], length: usize) -> Vec<f32> {
    let mut turned = Vec::with_capacity(values.len() / length * SIDE);
    for pixel in 0..SIDE {
        let (start, part) = (pixel * length / SIDE, (pixel * length % SIDE) as f32 / WIDTH);
        let inner = |part: f32| 4.0 + part * part * (3.0 * part - 6.0);
        let weights = [(1.0 - part).powi(3), inner(part), inner(1.0 - part), part.powi(3)];
        let taps = [0, 1, 2, 3].map(|step| ((start + step) % length, weights[step] / 6.0));
        let blend = |row: &[f32]| taps.iter().map(|&(tap, weight)| row[tap] * weight).sum::<f32>();
        turned.extend(values.chunks(length).map(blend));
    }
    turned
}

#[cfg(test)]
mod tests {
    use highground_map::Seed;

    use super::*;

    #[test]
    fn a_blur_is_the_mean_of_the_square_around_each_pixel() {
        let dice = &mut Dice(Seed::new(1));
        let field = Field((0..SIDE * SIDE).map(|_| dice.within(1.0)).collect());
        let blurred = field.blurred(2);
        for at in (0..SIDE * SIDE).step_by(73).map(place) {
            let square =
                (0..25).map(|step| field.at(at + Vec2::new((step % 5) as f32, (step / 5) as f32) - 2.0));
            assert!((blurred.at(at) - square.sum::<f32>() / 25.0).abs() < 1e-4, "{at}");
        }
    }
}
