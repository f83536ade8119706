//! `map.cliffs`.

use highground_map::{Fixed, Lattice, Level, Rect, Site, Vertex, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::field::Field;
use crate::ground::levels::{cleaned, limit_to_single_steps};
use crate::ground::rims::Edges;
use crate::ground::{heights, passes};
use crate::text::counted;
use crate::{EditError, Gesture, Note, Progress, Tool, WholeMap};

/// Turns hills into flat cliff levels, with ramps that keep all of them connected. Ground that rises by more than a
/// level in a cell is cut back.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct MakeCliffs {
    /// The metres of hill that become one level; if unset, the height of a level.
    #[schemars(range(min = 0.05, max = 16000))]
    step: Option<f64>,
    /// How often the hills are smoothed first.
    #[schemars(range(max = 16))]
    smoothing: u8,
    /// Terraces and pits that are narrower than so many cells go.
    #[schemars(range(min = 1, max = 8))]
    narrowest: u8,
    /// The least that units can walk on across a ramp, in metres.
    #[schemars(range(min = 1, max = 32))]
    ramp_width: f64,
    /// Two terraces get a ramp about every so many metres.
    #[schemars(range(min = 8, max = 100_000))]
    ramp_spacing: f64,
    #[serde(flatten)]
    edges: Edges,
}

impl Default for MakeCliffs {
    fn default() -> Self {
        Self {
            step: None,
            smoothing: 2,
            narrowest: 2,
            ramp_width: 4.0,
            ramp_spacing: 80.0,
            edges: Edges::default(),
        }
    }
}

impl Tool for MakeCliffs {
    const ID: &str = "map.cliffs";
    const NAME: &str = "Hills to cliffs";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (layout, stages) =
            (whole.before.layout(), [0, 1, 2, 3].map(|index| whole.progress.part(index, 4)));
        let mut levels = self.levels(whole, &stages[0])?;
        limit_to_single_steps(&mut levels);
        let levels = cleaned(&levels, self.narrowest.into());

        let (cell, holes) =
            (layout.cell_size.to_f64(), Field::of(whole.before, &layers::HOLE, layout.cells()));
        let spacing = ((self.ramp_spacing / cell) as i32).clamp(4, 8192);
        let ramps =
            passes::choose(&levels, &holes, (spacing, whole.seed()), &whole.exact_twins(), &stages[1])?;
        let blocked =
            whole.before.rules().cliff_margin.to_f64() + cell / f64::from(2 * layout.pathing_resolution);
        let beside = (((self.ramp_width + 2.0 * blocked) / cell - 1.0) / 2.0).ceil().max(1.0) as i32;
        let mut flags = Field::filled(levels.sites, false);
        for cell in ramps.iter().flatten() {
            let corners =
                Rect::new(cell.xz(), cell.offset(2, 2).xz()).grown(beside).intersection(levels.sites);
            corners.sites::<Vertex>().for_each(|vertex| flags[vertex] = true);
        }
        whole.rewrite(&layers::LEVEL, &stages[2].part(0, 3), |vertex, _| levels[vertex])?;
        whole.rewrite(&layers::HEIGHT, &stages[2].part(1, 3), |_, _| Fixed::ZERO)?;
        whole.rewrite(&layers::RAMP, &stages[2].part(2, 3), |vertex, _| flags[vertex])?;
        let [lowest, highest] = [levels.values.iter().min(), levels.values.iter().max()]
            .map(|level| level.map_or(0, |level| level.0));
        whole.notes.push(Note::status(format!(
            "levels {lowest} to {highest}, with {}",
            counted(ramps.len(), "ramp")
        )));
        self.edges.apply(whole, &stages[3])
    }
}

impl MakeCliffs {
    fn levels(&self, whole: &mut WholeMap, progress: &Progress) -> Result<Field<Level>, EditError> {
        let layout = whole.before.layout();
        let mut relief = heights(whole.before, layout.sites(Lattice::Vertices)).map(Fixed::raw);
        for pass in 0..self.smoothing {
            progress.report(f64::from(pass) / f64::from(self.smoothing))?;
            relief = Field::par_from_fn(relief.sites, |vertex| {
                Rect::of(vertex).grown(1).sites::<Vertex>().map(|other| relief.nearest(other)).sum::<i32>()
                    / 9
            });
        }
        let (level_height, top) = (layout.level_height.to_f64(), i32::from(layout.top_level.0));
        let steps = |raw: i32, step: f64| (Fixed::from_raw(raw).to_f64() / step).round() as i32;
        let step = self.step.unwrap_or(level_height);
        let [low, high] =
            [relief.values.iter().min(), relief.values.iter().max()].map(|raw| raw.copied().unwrap_or(0));
        let needed = steps(high, step) - steps(low, step);
        if needed > top {
            let (needed, top) = (needed + 1, top + 1);
            whole.notes.push(Note::warning(format!(
                "the hills need {needed} levels and the map has {top}, so their tops are cut off; raise step"
            )));
        }
        // The lowest ground stays at its height, if there is room for the rest above it.
        let first = steps(low, level_height).min(top - needed).max(0);
        Ok(relief.map(|raw| Level((first + steps(raw, step) - steps(low, step)).min(top) as u8)))
    }
}
