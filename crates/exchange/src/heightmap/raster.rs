//! What every format is read into, and the limits that are checked before it is.

use std::path::Path;

use highground_map::limits::{MAX_SIDE, MIN_SIDE};

use super::resample;
use crate::error::Cause;

/// Bounds the memory of a file that is to be resampled.
const MAX_SAMPLES_A_SIDE: u32 = 4 * MAX_SIDE + 1;
/// Deflate shrinks by at most 1032 to 1, and a sample takes at least a bit.
const MOST_SAMPLES_IN_A_BYTE: u64 = 1032 * 8;
/// How far the tiles of a TIFF or EXR may reach past it. They are padded, but a small picture has no use for huge ones.
pub(super) const MOST_TILE_PADDING: usize = 4096;
/// Of latitude.
pub(super) const METRES_IN_A_DEGREE: f64 = 111_195.0;

pub(super) struct Raster {
    /// Columns and rows; at least 2 of each.
    pub size: [usize; 2],
    pub samples: Samples,
    pub unit: Unit,
    /// Whether the file had only 8 bits for a sample.
    pub is_coarse: bool,
    /// Metres from one row to the next, if the file tells.
    pub spacing: Option<f64>,
}

/// Row by row.
pub(super) enum Samples {
    Steps(Vec<u16>),
    /// NaN where there is no data.
    Reals(Vec<f32>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    /// From 0 for black to 65,535 for white.
    Grey,
    Metres,
    /// Metres, unless all lie from 0 to 1.
    Float,
}

impl Raster {
    pub(super) fn grey(size: [usize; 2], samples: Vec<u16>) -> Self {
        Self { size, samples: Samples::Steps(samples), unit: Unit::Grey, is_coarse: false, spacing: None }
    }

    pub(super) fn coarse(size: [usize; 2], samples: impl Iterator<Item = u8>) -> Self {
        Self { is_coarse: true, ..Self::grey(size, samples.map(|sample| u16::from(sample) * 257).collect()) }
    }

    /// Programs mark a gap with the end of a type's range, often without saying so. No ground lies there.
    pub(super) fn real(size: [usize; 2], mut samples: Vec<f32>, unit: Unit) -> Self {
        let is_gap = |sample: f32| sample.abs() > 1e30 || sample == -32_768.0 || sample == -32_767.0;
        samples.iter_mut().filter(|sample| is_gap(**sample)).for_each(|sample| *sample = f32::NAN);
        Self { size, samples: Samples::Reals(samples), unit, is_coarse: false, spacing: None }
    }

    pub(super) fn flip(&mut self) {
        fn flip<T>(samples: &mut [T], columns: usize) {
            samples.reverse();
            samples.chunks_mut(columns).for_each(<[T]>::reverse);
        }
        match &mut self.samples {
            Samples::Steps(samples) => flip(samples, self.size[0]),
            Samples::Reals(samples) => flip(samples, self.size[0]),
        }
    }

    pub(super) fn resampled(self, size: [usize; 2]) -> Samples {
        match &self.samples {
            _ if size == self.size => self.samples,
            Samples::Steps(samples) => Samples::Reals(resample(samples, self.size, size)),
            Samples::Reals(samples) => Samples::Reals(resample(samples, self.size, size)),
        }
    }
}

/// The lowest and the highest, passing over NaN. With no others they are infinite.
pub(crate) fn extremes(samples: &[f32]) -> [f32; 2] {
    let none = [f32::INFINITY, f32::NEG_INFINITY];
    samples.iter().fold(none, |[low, high], &sample| [low.min(sample), high.max(sample)])
}

/// What a file's header is held against before any memory is taken.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub file_bytes: u64,
    is_resampled: bool,
}

impl Bounds {
    pub(super) fn of(path: &Path, is_resampled: bool) -> std::io::Result<Self> {
        Ok(Self { file_bytes: path.metadata()?.len(), is_resampled })
    }

    pub(super) fn check(self, [width, height]: [u64; 2]) -> Result<[usize; 2], Cause> {
        let are_within = |[fewest, most]: [u32; 2]| {
            [width, height].iter().all(|side| (fewest.into()..=most.into()).contains(side))
        };
        let (as_it_is, resampled) = ([MIN_SIDE + 1, MAX_SIDE + 1], [2, MAX_SAMPLES_A_SIDE]);
        let limits @ [fewest, most] = if self.is_resampled { resampled } else { as_it_is };
        if !are_within(limits) {
            let advice = if are_within(resampled) { "; resample it with --size WxH" } else { "" };
            let limit = format!("the limit of {fewest} to {most} a side");
            return Err(format!("{width} × {height} pixels is outside {limit}{advice}").into());
        }
        if !are_within(as_it_is) && width * height / MOST_SAMPLES_IN_A_BYTE > self.file_bytes {
            let bytes = self.file_bytes;
            return Err(
                format!("it claims {width} × {height} pixels, which {bytes} bytes cannot hold").into()
            );
        }
        Ok([width as usize, height as usize])
    }
}

/// What there is to say about how a file was read.
#[derive(Default)]
pub(super) struct Remarks {
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

impl Remarks {
    pub(super) fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }
}

/// Rows from all over a grid, each with the index of its first sample; enough to judge it by.
pub(super) fn some_rows([columns, rows]: [usize; 2]) -> impl Iterator<Item = usize> + Clone {
    (0..rows).step_by(rows.div_ceil(64).max(1)).map(move |row| row * columns)
}

/// The mean difference between samples that lie `gap` apart in the file.
pub(super) fn mean_step(size: [usize; 2], gap: usize, sample: impl Fn(usize) -> f64) -> f64 {
    let firsts = some_rows(size).flat_map(|start| start..start + size[0]);
    mean(
        firsts
            .filter(|first| first + gap < size[0] * size[1])
            .map(|at| (sample(at) - sample(at + gap)).abs()),
    )
}

/// How much neighbours differ, beside how much any two samples do: near 0 for ground, and near 1 for noise.
pub(super) fn roughness(size: [usize; 2], sample: impl Fn(usize) -> f64) -> f64 {
    let samples = some_rows(size).flat_map(|start| start..start + size[0]).map(&sample);
    let middle = mean(samples.clone());
    let spread = mean(samples.map(|sample| (sample - middle).abs()));
    let step = mean_step(size, 1, &sample).midpoint(mean_step(size, size[0], &sample));
    if spread > 0.0 { step / spread } else { 0.0 }
}

/// Of those that are finite; 0 if none is.
pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let finite = values.filter(|value| value.is_finite());
    let (sum, count) = finite.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}
