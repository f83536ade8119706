//! Wearing hills down, by water and by gravity. Both work on fine height alone.

mod hydraulic;
mod thermal;

use highground_map::{Fixed, Seed, Site};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::field::Field;
use crate::{EditError, Progress};

/// For each droplet to a vertex: how often the banks are softened, and the rounds of sliding.
const SHOWERS_PER_RAIN: f64 = 4.0;
const SLIDES_PER_RAIN: f64 = 8.0;

/// The settings that the erosion brush and `map.erode` share.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Erosion {
    /// What wears the ground down.
    kind: Kind,
    /// How long it goes on, in droplets for each vertex.
    #[schemars(range(min = 0.01, max = 16))]
    rain: f64,
    /// How many cells a droplet runs before it dries up.
    #[schemars(range(min = 1, max = 256))]
    steps: u16,
    /// Slopes steeper than this many degrees slide.
    #[schemars(range(min = 0, max = 89))]
    talus: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    /// Water and gravity together.
    Both,
    /// Running water, which carves valleys and leaves fans of silt.
    Hydraulic,
    /// Gravity, which makes steep slopes slide.
    Thermal,
}

impl Default for Erosion {
    fn default() -> Self {
        Self { kind: Kind::Both, rain: 2.0, steps: 48, talus: 36.0 }
    }
}

impl Erosion {
    /// See [`Tool::effort`](crate::Tool::effort).
    pub(crate) fn effort(&self) -> f64 {
        self.rain * f64::from(self.steps) / 16.0
    }

    /// How many metres each vertex rises in `share` of the whole time.
    pub(crate) fn changes(
        &self,
        heights: &Field<Fixed>,
        cell_size: Fixed,
        (share, seed): (f64, Seed),
        progress: &Progress,
    ) -> Result<Field<f32>, EditError> {
        // In cells, so that slopes are plain differences, and near zero, where an `f32` is finest.
        let (cell, base) = (cell_size.to_f32(), heights.values.first().copied().unwrap_or_default());
        let before = heights.map(|height| (height - base).to_f32() / cell);
        let (mut after, rain) = (before.clone(), self.rain * share);
        let stages = if self.kind == Kind::Both { 2 } else { 1 };
        if self.kind != Kind::Thermal {
            let droplets = (rain * heights.values.len() as f64).round() as usize;
            let showers = (rain * SHOWERS_PER_RAIN).ceil() as usize;
            for shower in 0..showers {
                let (seed, progress) =
                    (seed.with(shower as i64), progress.part(0, stages).part(shower, showers));
                hydraulic::erode(&mut after, (droplets + shower) / showers, self.steps, seed, &progress)?;
                after = softened(&before, &after);
            }
        }
        if self.kind != Kind::Hydraulic {
            let (talus, rounds) =
                (libm::tan(self.talus.to_radians()) as f32, (rain * SLIDES_PER_RAIN).ceil() as usize);
            for round in 0..rounds {
                progress.part(stages - 1, stages).report(round as f64 / rounds as f64)?;
                after = thermal::slid(&after, talus);
            }
        }
        after
            .values
            .iter_mut()
            .zip(before.values)
            .for_each(|(after, before)| *after = (*after - before) * cell);
        Ok(after)
    }
}

/// A droplet cuts a line one cell wide, and only softening what it did widens that into a valley.
fn softened(before: &Field<f32>, after: &Field<f32>) -> Field<f32> {
    let mut changes = after.clone();
    changes.values.iter_mut().zip(&before.values).for_each(|(change, before)| *change -= before);
    Field::par_from_fn(before.sites, |site| {
        let around: f32 =
            [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().map(|&[x, z]| changes.nearest(site.offset(x, z))).sum();
        before[site] + 0.4 * changes[site] + 0.15 * around
    })
}
