//! Resampling a grid of heights so that its corners stay its corners.

use rayon::prelude::*;

/// Resamples rows of `from[0]` samples to `to[0]` × `to[1]`. Every side is at least 2.
///
/// It enlarges along a curve, so that the old grid leaves no creases, and shrinks through a tent that takes in every
/// sample. Neither overshoots at a cliff.
pub(crate) fn resample<T: Copy + Sync + Into<f32>>(
    samples: &[T],
    from: [usize; 2],
    to: [usize; 2],
) -> Vec<f32> {
    let [across, down] = [0, 1].map(|axis| filters(from[axis], to[axis]));
    let mut narrowed = vec![0.0; to[0] * from[1]];
    narrowed.par_chunks_mut(to[0]).zip(samples.par_chunks(from[0])).for_each(|(new, old)| {
        new.iter_mut().zip(&across).for_each(|(new, filter)| *new = filter.of(|column| old[column].into()));
    });
    let mut resampled = vec![0.0; to[0] * to[1]];
    resampled.par_chunks_mut(to[0]).zip(&down).for_each(|(new, filter)| {
        for (column, new) in new.iter_mut().enumerate() {
            *new = filter.of(|row| narrowed[row * to[0] + column]);
        }
    });
    resampled
}

/// How one new sample follows from the old ones.
enum Filter {
    /// So far from the old sample `index` to the next, of `count`.
    Curve { index: usize, part: f64, count: usize },
    /// Old samples and their weights.
    Tent(Vec<(usize, f64)>),
}

impl Filter {
    #[inline]
    fn of(&self, sample: impl Fn(usize) -> f32) -> f32 {
        let sample = |index| f64::from(sample(index));
        match *self {
            Self::Tent(ref taps) => {
                taps.iter().map(|&(index, weight)| sample(index) * weight).sum::<f64>() as f32
            }
            Self::Curve { index, part, count } => {
                let (start, rise) = (sample(index), sample(index + 1) - sample(index));
                let before = if index > 0 { start - sample(index - 1) } else { rise };
                let after = if index + 2 < count { sample(index + 2) - sample(index + 1) } else { rise };
                let (leaving, arriving) = (tangent(before, rise), tangent(rise, after));
                let bend = (leaving - rise) * (1.0 - part) + (rise - arriving) * part;
                (start + part * (rise + (1.0 - part) * bend)) as f32
            }
        }
    }
}

/// The slope at a sample between two rises. It is held to what keeps a cubic from overshooting.
fn tangent(before: f64, after: f64) -> f64 {
    let most = if before * after > 0.0 { 3.0 * before.abs().min(after.abs()) } else { 0.0 };
    before.midpoint(after).clamp(-most, most)
}

fn filters(from: usize, to: usize) -> Vec<Filter> {
    let last = (from - 1) as f64;
    let filter = |index: usize| {
        let center = index as f64 * last / (to - 1) as f64;
        if to > from {
            let index = (center as usize).min(from - 2);
            return Filter::Curve { index, part: center - index as f64, count: from };
        }
        // Its taps are even about the centre, and fewer near an edge, since a lopsided tent would bend a slope.
        let reach = (last / (to - 1) as f64).min(center.min(last - center).floor() + 1.0);
        let (nearest, part, most) = (center as usize, center.fract(), reach.ceil() as usize - 1);
        let weight = |tap: usize| (1.0 - tap.abs_diff(nearest) as f64 / reach).max(0.0);
        let total: f64 = (nearest - most..=nearest + most).map(weight).sum();
        // Each tap lies between two samples, and is shared by them.
        let shared = |index: usize| {
            let from_before = if index > nearest - most { weight(index - 1) * part } else { 0.0 };
            (index, (weight(index) * (1.0 - part) + from_before) / total)
        };
        Filter::Tent((nearest - most..=(nearest + most + 1).min(from - 1)).map(shared).collect())
    };
    (0..to).map(filter).collect()
}
