//! Running a tool along a stroke, once for each symmetric copy.
//!
//! Each copy works in its own [`View`] of the map as it was before the dab, with the same seed. Their changes
//! are merged by a rule that ignores their order, so a symmetric map stays symmetric bit for bit. A turn that
//! the grid cannot follow moves the brush instead of the view.

mod changes;
mod placement;
mod spacing;

pub(crate) use changes::Changes;
use highground_map::{ContentPack, Layout, Map, Point, Seed, Twin};
pub(crate) use placement::Placement;

use self::spacing::{Spacing, Sweep};
use crate::tool::RunningTool;
use crate::{Action, Canvas, Dab, EditError, Note, ToolInfo, View};

/// Bounds the memory of one dab. On a map no larger than this, any radius will do.
const MAX_RADIUS_CELLS: u32 = 512;

pub(crate) struct Stroke {
    pub(crate) name: &'static str,
    /// With the points so far.
    pub(crate) action: Action,
    pub(crate) notes: Vec<Note>,
    twins: Vec<Twin>,
    /// One for each twin.
    tools: Vec<Box<dyn RunningTool>>,
    spacing: Spacing,
    dabs: i64,
}

impl Stroke {
    /// A stroke with none of the action's points yet.
    pub(crate) fn new(tool: &ToolInfo, action: &Action, layout: &Layout) -> Result<Self, EditError> {
        action.brush.check()?;
        let widest = f64::from(MAX_RADIUS_CELLS) * layout.cell_size.to_f64();
        if action.brush.radius > widest && layout.width.max(layout.height) > 2 * MAX_RADIUS_CELLS {
            let radius = action.brush.radius;
            return Err(EditError::Invalid(format!(
                "brush.radius is {radius} m; on a map this large the limit is {MAX_RADIUS_CELLS} cells, or {widest} m"
            )));
        }
        if let Some(center) = action.symmetry_center.filter(|&center| !layout.contains(center)) {
            return Err(EditError::Invalid(format!("symmetry_center {center} is off the map")));
        }
        let original = tool.start(&action.settings)?;
        let twins = action.symmetry.twins(layout, action.symmetry_center);
        Ok(Self {
            name: tool.name,
            action: Action { at: Vec::new(), ..action.clone() },
            notes: Vec::new(),
            tools: twins.iter().map(|_| original.duplicate()).collect(),
            twins,
            spacing: Spacing::new(tool.gesture, &action.brush, layout.cell_size.to_f64()),
            dabs: 0,
        })
    }

    pub(crate) fn extend(
        &mut self,
        map: &mut Map,
        pack: &ContentPack,
        point: Point,
    ) -> Result<(), EditError> {
        // A stroke may run off the map, but a point far beyond it is a mistake, and would be slow to reach.
        let extent = map.layout().extent();
        let (size, at) = (extent.to_dvec2(), point.to_dvec2());
        if (at - size / 2.0).abs().cmpgt(size / 2.0 + size.max_element()).any() {
            let (x, z) = (extent.x, extent.z);
            return Err(EditError::Invalid(format!(
                "the point {point} is far off the map, which is {x} by {z} m"
            )));
        }
        self.action.at.push(point);
        self.spacing.advance(at).into_iter().try_for_each(|sweep| self.dab(map, pack, sweep))
    }

    pub(crate) fn finish(&mut self, map: &mut Map, pack: &ContentPack) -> Result<(), EditError> {
        if self.dabs == 0 {
            let tool = &self.action.tool;
            return Err(EditError::Invalid(format!("{tool} needs a point, as in \"at\": [[40, 40]]")));
        }
        if let Some(sweep) = self.spacing.finish() {
            self.dab(map, pack, sweep)?;
        }
        self.run_copies(map, pack, |tool, canvas, _| {
            tool.end(canvas);
            Ok(())
        })
    }

    fn dab(&mut self, map: &mut Map, pack: &ContentPack, sweep: Sweep) -> Result<(), EditError> {
        let (brush, invert, is_first) = (self.action.brush, self.action.invert, self.dabs == 0);
        let seed = Seed::new(self.action.seed).with(self.dabs);
        self.dabs += 1;
        self.run_copies(map, pack, |tool, canvas, twin| {
            let dab =
                Dab::new(brush, invert, seed, sweep.map(|end| twin.loosely_turned(end)), twin.loose_turn());
            if is_first {
                tool.begin(canvas.view(), &dab)?;
            }
            tool.dab(canvas, &dab);
            Ok(())
        })
    }

    fn run_copies(
        &mut self,
        map: &mut Map,
        pack: &ContentPack,
        run: impl Fn(&mut dyn RunningTool, &mut Canvas, Twin) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let mut changes = Changes::default();
        for (index, (tool, &twin)) in self.tools.iter_mut().zip(&self.twins).enumerate() {
            run(&mut **tool, &mut Canvas::new(View::new(map, pack, twin), &mut changes, index == 0), twin)?;
        }
        self.notes.extend(changes.commit(map, &self.twins, Seed::new(self.action.seed))?);
        Ok(())
    }
}
