//! From a file's samples to metres.

use highground_map::Layout;
use highground_map::limits::MAX_HEIGHT;

use super::raster::{Raster, Remarks, Samples, Unit, extremes, mean_step};
use super::{HeightmapOptions, Sidecar};
use crate::error::Cause;

const USUAL_RANGE: [f64; 2] = [0.0, 32.0];
/// Mean rises for each metre: that of ground which is mostly too steep to walk on, and that of playable hills.
const TOO_STEEP: f64 = 0.7;
const HILLY: f64 = 0.15;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    offset: f64,
    pub factor: f64,
    /// From the lowest to the highest sample, if they keep their own metres.
    relief: Option<f64>,
}

impl Scale {
    pub(super) fn of(
        raster: &Raster,
        options: &HeightmapOptions,
        sidecar: Option<&Sidecar>,
        remarks: &mut Remarks,
    ) -> Result<Self, Cause> {
        let stated = sidecar.filter(|sidecar| !sidecar.holds_metres).map(|sidecar| sidecar.height_range);
        let range @ [low, high] = options.height_range.or(stated).unwrap_or(USUAL_RANGE);
        if options.height_range.is_none() && stated.is_some() {
            remarks.note(format!("black is {low} m and white is {high} m, as the .json beside it says"));
        }
        let samples = match &raster.samples {
            Samples::Reals(samples) if raster.unit != Unit::Grey => samples,
            _ => return Ok(Self::stretching([0.0, 65_535.0], range)),
        };
        let own @ [lowest, highest] = extremes(samples).map(f64::from);
        if lowest > highest {
            return Err("none of its samples has data".into());
        }
        let is_normalised = sidecar.map_or(lowest >= 0.0 && highest <= 1.0, |sidecar| !sidecar.holds_metres);
        if raster.unit == Unit::Float && is_normalised {
            if sidecar.is_none() {
                remarks.note(format!(
                    "its values all lie in 0–1, so they are taken as normalised: 0 is {low} m and 1 is {high} m; \
                     --height-range sets those"
                ));
            }
            return Ok(Self::stretching([0.0, 1.0], range));
        }
        if options.height_range.is_some() {
            return Ok(Self::stretching(own, range));
        }
        if let Some(index) = samples.iter().position(|sample| sample.abs() > MAX_HEIGHT.to_f32()) {
            let (column, row, height) = (index % raster.size[0], index / raster.size[0], samples[index]);
            return Err(format!(
                "column {column}, row {row} is {height} m high, outside the limit of ±{MAX_HEIGHT} m; scale it \
                 with --height-range LOW,HIGH"
            )
            .into());
        }
        remarks.note(format!("it holds real elevations, from {lowest:.1} to {highest:.1} m, and keeps them"));
        Ok(Self { offset: 0.0, factor: 1.0, relief: Some(highest - lowest) })
    }

    fn stretching([from, to]: [f64; 2], [low, high]: [f64; 2]) -> Self {
        let factor = if to > from { (high - low) / (to - from) } else { 0.0 };
        Self { offset: low - from * factor, factor, relief: None }
    }

    #[inline]
    pub(super) fn metres(self, sample: f64) -> f64 {
        self.offset + sample * self.factor
    }

    /// Real metres on cells that are far smaller than the file's make needles of mountains.
    pub(super) fn remark_on_steepness(self, raster: &Raster, layout: &Layout, remarks: &mut Remarks) {
        let (Some(relief), Samples::Reals(samples)) = (self.relief, &raster.samples) else { return };
        let between_rows = layout.extent().z.to_f64() / (raster.size[1] - 1) as f64;
        let slope = mean_step(raster.size, raster.size[0], |index| samples[index].into()) / between_rows;
        if slope > TOO_STEEP {
            let (cell, playable) = (layout.cell_size, (relief * HILLY / slope).ceil());
            remarks.note(format!(
                "on cells of {cell} m, much of it is too steep to walk on; --height-range 0,{playable} makes hills of it"
            ));
        }
    }

    /// Says so if the map is stretched, or steeper or flatter than the land that the file shows.
    pub(super) fn remark_on_proportions(
        self,
        samples @ [columns, rows]: [usize; 2],
        spacing: Option<f64>,
        layout: &Layout,
        remarks: &mut Remarks,
    ) {
        let [across, down] = [(samples[0], layout.width), (samples[1], layout.height)]
            .map(|(samples, cells)| (samples - 1) as f64 / f64::from(cells));
        let is_near = |ratio: f64| (0.95..1.05).contains(&ratio);
        if !is_near(across / down) {
            let (width, height) = (layout.width, layout.height);
            remarks.note(format!("its {columns} × {rows} samples are stretched to {width} × {height} cells"));
        }
        let cell = layout.cell_size.to_f64();
        let true_cell = spacing.map(|spacing| spacing * down).filter(|cell| cell.is_normal() && *cell > 0.0);
        if let Some(true_cell) = true_cell.filter(|true_cell| !is_near(true_cell / cell)) {
            let range = self.relief.map(|relief| {
                format!(
                    "; --height-range 0,{:.1} gives the slopes of the real land",
                    relief * cell / true_cell
                )
            });
            let (true_cell, range) = ((true_cell * 100.0).round() / 100.0, range.unwrap_or_default());
            remarks.note(format!("a cell is {cell} m, and stands for {true_cell} m of the file{range}"));
        }
    }
}
