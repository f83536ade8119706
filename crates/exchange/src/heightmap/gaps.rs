//! Filling the samples that have no data, as a skin stretched over the rim of each gap.

/// Passes of smoothing at each size of the grid.
const PASSES: usize = 12;

/// Replaces each NaN, and says how many there were. If there is nothing else, they stay.
///
/// A grid of half the size is filled first, so that a wide gap costs no more for each sample than a narrow one.
pub(crate) fn fill_gaps(samples: &mut [f32], [columns, rows]: [usize; 2]) -> usize {
    let count = samples.iter().filter(|sample| sample.is_nan()).count();
    if count == 0 || count == samples.len() {
        return count;
    }
    let half = [columns.div_ceil(2), rows.div_ceil(2)];
    let mut coarse: Vec<f32> = (0..half[0] * half[1])
        .map(|index| {
            let [x, z] = [index % half[0] * 2, index / half[0] * 2];
            let [east, south] = [(x + 1).min(columns - 1), (z + 1).min(rows - 1)];
            let block = [[x, z], [east, z], [x, south], [east, south]].map(|[x, z]| samples[z * columns + x]);
            let known = block.iter().filter(|sample| !sample.is_nan());
            known.clone().sum::<f32>() / known.count() as f32
        })
        .collect();
    fill_gaps(&mut coarse, half);

    let places = (0..rows as u32).flat_map(|z| (0..columns as u32).map(move |x| [x, z]));
    let gaps: Vec<_> =
        places.zip(&*samples).filter(|(_, sample)| sample.is_nan()).map(|(at, _)| at).collect();
    let gaps = gaps.iter().map(|at| at.map(|index| index as usize));
    gaps.clone().for_each(|[x, z]| samples[z * columns + x] = coarse[z / 2 * half[0] + x / 2]);
    for [x, z] in std::iter::repeat_n(gaps, PASSES).flatten() {
        let at = |x: usize, z: usize| samples[z.min(rows - 1) * columns + x.min(columns - 1)];
        let sum = (at(x.saturating_sub(1), z) + at(x + 1, z)) + (at(x, z.saturating_sub(1)) + at(x, z + 1));
        samples[z * columns + x] = sum / 4.0;
    }
    count
}
