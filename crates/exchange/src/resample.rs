//! Resampling a grid of heights so that its corners stay its corners.

/// Resamples rows of `from[0]` samples to `to[0]` × `to[1]`. Every side is at least 2.
///
/// A tent filter is bilinear when it enlarges, and widens to take in every sample when it shrinks.
pub(crate) fn resample(samples: &[u16], from: [usize; 2], to: [usize; 2]) -> Vec<f32> {
    if from == to {
        return samples.iter().map(|&sample| sample.into()).collect();
    }
    let across = taps(from[0], to[0]);
    let narrowed: Vec<f32> = samples
        .chunks(from[0])
        .flat_map(|row| across.iter().map(move |taps| filter(taps, |column| row[column].into())))
        .collect();
    let narrowed = &narrowed;
    let rows = taps(from[1], to[1]);
    rows.iter()
        .flat_map(|taps| (0..to[0]).map(move |column| filter(taps, |row| narrowed[row * to[0] + column])))
        .collect()
}

fn filter(taps: &[(usize, f64)], sample: impl Fn(usize) -> f32) -> f32 {
    taps.iter().map(|&(index, weight)| f64::from(sample(index)) * weight).sum::<f64>() as f32
}

/// For each new sample, the old ones that it mixes and their weights.
fn taps(from: usize, to: usize) -> Vec<Vec<(usize, f64)>> {
    let last = (from - 1) as f64;
    let taps_of = |index: usize| {
        let center = index as f64 * last / (to - 1) as f64;
        // The tent narrows toward an edge, since a lopsided one would pull a slope toward the middle.
        let reach = (last / (to - 1) as f64).min(center.min(last - center) + 1.0).max(1.0);
        let range = (center - reach).max(0.0).ceil() as usize..=(center + reach).min(last) as usize;
        let weight = |index: usize| (1.0 - (index as f64 - center).abs() / reach).max(0.0);
        let total: f64 = range.clone().map(weight).sum();
        range.map(|index| (index, weight(index) / total)).collect()
    };
    (0..to).map(taps_of).collect()
}
