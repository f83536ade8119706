//! Taking out the terraces that rounding to 8 bits, or to whole metres, leaves on gentle slopes.

use rayon::prelude::*;

use super::raster::{Raster, Samples};

/// One step of 8 bits, in those of 16.
pub(super) const EIGHT_BIT: f32 = 257.0;
/// Wide blurs reach across wide terraces, and narrow ones then give back the shape.
const RADII: [usize; 9] = [16, 8, 8, 4, 4, 2, 2, 1, 1];

/// What all samples are a multiple of, if that is coarse enough to show.
pub(super) fn step_of(raster: &Raster) -> Option<f32> {
    match &raster.samples {
        Samples::Steps(samples) => {
            // Programs widen 8 bits to 16 in either way.
            [257, 256].into_iter().find(|step| samples.iter().all(|sample| sample % step == 0)).map(f32::from)
        }
        Samples::Reals(samples) => {
            samples.iter().all(|sample| sample.is_nan() || sample.fract() == 0.0).then_some(1.0)
        }
    }
}

/// Blurs again and again, each time pulling every sample back to where it would round to what the file has. So
/// cliffs and peaks stay, and only what rounding could have made goes.
pub(super) fn smooth(raster: &mut Raster, step: f32) {
    let rounded: Vec<f32> = match &mut raster.samples {
        Samples::Steps(samples) => samples.iter().map(|&sample| sample.into()).collect(),
        Samples::Reals(samples) => std::mem::take(samples),
    };
    let ([columns, rows], mut samples) = (raster.size, rounded.clone());
    let mut turned = vec![0.0; samples.len()];
    for radius in RADII {
        blur_rows(&mut samples, columns, radius);
        transpose(&samples, columns, &mut turned);
        blur_rows(&mut turned, rows, radius);
        transpose(&turned, rows, &mut samples);
        let pairs = samples.par_iter_mut().zip(&rounded).with_min_len(4096);
        pairs.for_each(|(sample, own)| *sample = sample.max(own - step / 2.0).min(own + step / 2.0));
    }
    raster.samples = Samples::Reals(samples);
}

/// A box that narrows toward the ends, since a lopsided one would bend a slope there.
fn blur_rows(samples: &mut [f32], columns: usize, radius: usize) {
    samples.par_chunks_mut(columns).for_each_init(Vec::new, |sums: &mut Vec<f64>, row| {
        sums.clear();
        sums.push(0.0);
        row.iter().for_each(|&sample| sums.push(sums[sums.len() - 1] + f64::from(sample)));
        for (x, sample) in row.iter_mut().enumerate() {
            let reach = radius.min(x).min(columns - 1 - x);
            *sample = ((sums[x + reach + 1] - sums[x - reach]) / (2 * reach + 1) as f64) as f32;
        }
    });
}

/// In bands of columns, which stay in the cache.
fn transpose(samples: &[f32], columns: usize, turned: &mut [f32]) {
    const BAND: usize = 16;
    let rows = samples.len() / columns;
    turned.par_chunks_mut(BAND * rows).enumerate().for_each(|(band, turned)| {
        for (z, row) in samples.chunks(columns).enumerate() {
            let part = row[band * BAND..].iter().take(BAND);
            part.enumerate().for_each(|(x, &sample)| turned[x * rows + z] = sample);
        }
    });
}
