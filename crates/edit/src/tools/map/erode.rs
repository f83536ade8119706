//! `map.erode`.

use highground_map::{Fixed, Lattice, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::field::{Field, GridMotion};
use crate::ground::erosion::Erosion;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Wears the whole map down with rain and landslides. Cliffs and ramps stay.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Erode {
    #[serde(flatten)]
    erosion: Erosion,
}

/// Under symmetry the map takes the mean of its copies. Doing that often lets them deepen the same valleys.
const ROUNDS: usize = 6;

impl Tool for Erode {
    const ID: &str = "map.erode";
    const NAME: &str = "Erode";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (map, twins) = (whole.before, whole.exact_twins());
        let (layout, lattice) = (map.layout(), Lattice::Vertices);
        let (all, rounds) = (layout.sites(lattice), if twins.len() == 1 { 1 } else { ROUNDS });
        let (mut heights, ramps) = (Field::of(map, &layers::HEIGHT, all), Field::of(map, &layers::RAMP, all));
        for round in 0..rounds {
            // Whole numbers, so that the sum is the same in whatever order the copies come.
            let mut sums = Field::filled(all, 0i32);
            let mut last: Option<(Field<Fixed>, Field<f32>)> = None;
            for twin in &twins {
                let onto_map = GridMotion::new(|site| twin.site(lattice, site));
                let seen = Field::par_from_fn(twin.exact_inverse().rect(lattice, all), |site| {
                    heights[onto_map.site(site)]
                });
                // On a symmetric map every copy sees the same.
                let (seen, changes) = match last.take().filter(|(last, _)| *last == seen) {
                    Some(same) => same,
                    None => {
                        let turn = (1.0 / rounds as f64, whole.seed().with(round as i64));
                        let changes = self.erosion.changes(
                            &seen,
                            layout.cell_size,
                            turn,
                            &whole.progress.part(round, rounds),
                        )?;
                        (seen, changes)
                    }
                };
                for (site, &change) in changes.sites.sites::<[i32; 2]>().zip(&changes.values) {
                    sums[onto_map.site(site)] += (change * 1024.0) as i32;
                }
                last = Some((seen, changes));
            }
            heights = Field::par_from_fn(all, |site| {
                heights[site] + Fixed::from_raw(if ramps[site] { 0 } else { sums[site] / twins.len() as i32 })
            });
        }
        whole.rewrite(&layers::HEIGHT, whole.progress, |vertex, _| heights[vertex])
    }
}
