//! What one action may ask for, so that a mistake is refused before it takes hours.

use std::ops::RangeInclusive;

use highground_map::{Fixed, Layout, Point};

use crate::{Action, EditError, ToolInfo};

/// Nearly an hour of a resting pointer.
pub(crate) const MAX_POINTS: usize = 65_536;
/// Bounds the memory of one dab. On a map no larger than this, any radius will do.
const MAX_RADIUS_CELLS: u32 = 512;
/// The most cells under all dabs of a stroke and of its copies, a cell counting once for each dab over it.
const MAX_CELLS_DABBED: f64 = 200e6;
/// What a dab costs however small it is, in cells.
const DAB_OVERHEAD: f64 = 64.0;

#[derive(Clone)]
pub(super) struct Limits {
    tool: &'static str,
    points: RangeInclusive<usize>,
    extent: Point,
    step: f64,
    most_dabs: f64,
    count: usize,
    last: Option<Point>,
    /// Roughly how many the points so far come to.
    pub(super) dabs: f64,
}

fn refusal(text: String) -> Result<(), EditError> {
    Err(EditError::Invalid(text))
}

pub(super) fn check_reach(action: &Action, layout: &Layout) -> Result<(), EditError> {
    let (radius, widest) = (action.brush.radius, f64::from(MAX_RADIUS_CELLS) * layout.cell_size.to_f64());
    if radius > widest && layout.width.max(layout.height) > 2 * MAX_RADIUS_CELLS {
        return refusal(format!(
            "brush.radius is {radius} m; on a map this large the limit is {MAX_RADIUS_CELLS} cells, or {widest} m"
        ));
    }
    match action.symmetry_center {
        Some(center) if !layout.contains(center) => {
            refusal(format!("symmetry_center {center} is off the map"))
        }
        _ => Ok(()),
    }
}

impl Limits {
    /// For dabs `step` metres apart, which with their copies are `effort` times the work of painting.
    pub(super) fn new(tool: &ToolInfo, action: &Action, layout: &Layout, effort: f64, step: f64) -> Self {
        let across = if tool.gesture.is_brushed() {
            2.0 * action.brush.radius / layout.cell_size.to_f64()
        } else {
            0.0
        };
        let cells = across.min(layout.width.into()) * across.min(layout.height.into());
        Self {
            tool: tool.id,
            points: tool.points.clone(),
            extent: layout.extent(),
            step,
            most_dabs: (MAX_CELLS_DABBED / (cells + DAB_OVERHEAD) / effort).floor().max(2.0),
            count: 0,
            last: None,
            dabs: 0.0,
        }
    }

    pub(super) fn check_count(&self, count: usize) -> Result<(), EditError> {
        match (self.tool, *self.points.end()) {
            (_, most) if count <= most => Ok(()),
            (tool, 0) => refusal(format!("{tool} takes no points")),
            (tool, most) => refusal(format!("{tool} has too many points; the limit is {most}")),
        }
    }

    pub(super) fn check_enough(&self) -> Result<(), EditError> {
        match (self.tool, *self.points.start()) {
            (_, fewest) if self.count >= fewest => Ok(()),
            (tool, 1) => refusal(format!("{tool} needs a point, as in \"at\": [[40, 40]]")),
            (tool, fewest) => {
                refusal(format!("{tool} needs {fewest} points, as in \"at\": [[40, 40], [60, 50]]"))
            }
        }
    }

    pub(super) fn add(&mut self, point: Point) -> Result<(), EditError> {
        if [point.x, point.z].contains(&Fixed::from(f64::NAN)) {
            return refusal(format!("at[{}] is not a number, or is far off the map", self.count));
        }
        // A stroke may run off the map, but a point far beyond it is a mistake, and would be slow to reach.
        let (size, at) = (self.extent.to_dvec2(), point.to_dvec2());
        if (at - size / 2.0).abs().cmpgt(size / 2.0 + size.max_element().max(128.0)).any() {
            let Point { x, z } = self.extent;
            return refusal(format!("the point {point} is far off the map, which is {x} by {z} m"));
        }
        self.count += 1;
        self.check_count(self.count)?;
        let travelled = self.last.replace(point).map_or(0.0, |last| last.to_dvec2().distance(at) / self.step);
        self.dabs += if travelled > 0.0 { travelled } else { 1.0 };
        if self.dabs > self.most_dabs {
            return refusal(format!(
                "the stroke is too long: with this brush, settings and symmetry the limit is {} dabs; split it, or raise brush.spacing",
                self.most_dabs
            ));
        }
        Ok(())
    }
}
