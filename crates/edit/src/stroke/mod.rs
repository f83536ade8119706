//! Running a tool along a stroke, once for each symmetric copy.
//!
//! Each copy works in its own [`View`] of the map as it was before the dab, with the same seed. Their changes
//! are merged by a rule that ignores their order, so a symmetric map stays symmetric bit for bit. A turn that
//! the grid cannot follow moves the brush instead of the view.

mod changes;
mod limits;
mod spacing;

use std::sync::Arc;

use highground_map::{ContentPack, Map, Point, Seed, Twin};
use rayon::prelude::*;

pub(crate) use self::changes::Changes;
use self::limits::Limits;
pub(crate) use self::limits::MAX_POINTS;
use self::spacing::{Spacing, Sweep};
use crate::tool::RunningTool;
use crate::twinning::Twinning;
use crate::{Action, Canvas, Dab, EditError, Note, Progress, Stamp, ToolInfo, View, WholeMap};

/// The copies of a brush with a smaller radius than this are done sooner than another thread wakes.
const WIDE_CELLS: f64 = 6.0;

pub(crate) struct Stroke {
    pub(crate) name: &'static str,
    /// With the points so far.
    pub(crate) action: Action,
    pub(crate) notes: Vec<Note>,
    pub(crate) copied: Option<Stamp>,
    /// The map before the stroke.
    pub(crate) before: Map,
    pack: Arc<ContentPack>,
    progress: Progress,
    twins: Vec<Twin>,
    /// One for each twin.
    tools: Vec<Box<dyn RunningTool>>,
    twinning: Twinning,
    spacing: Spacing,
    limits: Limits,
    dabs: i64,
    /// How many dabs the points that it began with come to, if the dabs are where its time goes.
    expected_dabs: f64,
}

impl Stroke {
    /// A stroke with none of the action's points yet. It refuses at once what they would come to.
    pub(crate) fn new(
        tool: &ToolInfo,
        action: &Action,
        map: &Map,
        pack: &Arc<ContentPack>,
        progress: &Progress,
    ) -> Result<Self, EditError> {
        let layout = map.layout();
        action.brush.check()?;
        let twins = action.symmetry.twins(layout, action.symmetry_center);
        let spacing = Spacing::new(tool.gesture, action, layout.cell_size.to_f64());
        limits::check_reach(action, layout)?;
        let original = tool.start(&action.settings)?;
        let effort = twins.len() as f64 * original.effort(layout).max(1.0);
        let limits = Limits::new(tool, action, layout, effort, spacing.step);
        let mut rehearsal = limits.clone();
        rehearsal.check_count(action.at.len())?;
        action.at.iter().try_for_each(|&point| rehearsal.add(point))?;
        Ok(Self {
            name: tool.name,
            action: Action { at: Vec::new(), ..action.clone() },
            notes: Vec::new(),
            copied: None,
            before: map.clone(),
            pack: pack.clone(),
            progress: progress.clone(),
            tools: twins.iter().map(|_| original.duplicate()).collect(),
            twinning: Twinning::new(&twins, Seed::new(action.seed)),
            twins,
            spacing,
            limits,
            dabs: 0,
            expected_dabs: if tool.gesture.is_brushed() { rehearsal.dabs } else { f64::INFINITY },
        })
    }

    pub(crate) fn extend(&mut self, map: &mut Map, point: Point) -> Result<(), EditError> {
        self.limits.add(point)?;
        self.action.at.push(point);
        self.spacing.advance(point.to_dvec2()).into_iter().try_for_each(|sweep| self.dab(map, sweep))
    }

    pub(crate) fn finish(&mut self, map: &mut Map) -> Result<(), EditError> {
        self.limits.check_enough()?;
        if let Some(sweep) = self.spacing.finish() {
            self.dab(map, sweep)?;
        }
        self.run_copies(map, |tool, canvas, _, _| {
            tool.end(canvas);
            Ok(())
        })?;
        self.tools[0].finish(&mut WholeMap {
            map,
            before: &self.before,
            pack: &self.pack,
            action: &self.action,
            twins: &self.twins,
            progress: &self.progress,
            notes: &mut self.notes,
            twinning: &mut self.twinning,
            copied: &mut self.copied,
        })?;
        self.progress.report(1.0)
    }

    fn dab(&mut self, map: &mut Map, sweep: Sweep) -> Result<(), EditError> {
        self.progress.report(self.dabs as f64 / self.expected_dabs)?;
        let (seed, is_first) = (Seed::new(self.action.seed).with(self.dabs), self.dabs == 0);
        let sweep = self.spacing.jittered(sweep, seed);
        self.dabs += 1;
        self.run_copies(map, |tool, canvas, action, twin| {
            let dab = Dab::new(action, seed, sweep, twin);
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
        run: impl Fn(&mut dyn RunningTool, &mut Canvas, &Action, Twin) -> Result<(), EditError> + Sync,
    ) -> Result<(), EditError> {
        let run_copy = |(index, tool): (usize, &mut Box<dyn RunningTool>)| {
            let (twin, mut changes) = (self.twins[index], Changes::default());
            let view = View::new(map, &self.pack, &self.action, &self.twins, twin);
            let result = run(
                &mut **tool,
                &mut Canvas::new(view, &mut changes, index == 0, &self.progress),
                &self.action,
                twin,
            );
            changes.refusal = result.err().or(changes.refusal);
            changes
        };
        let copies = if self.action.brush.radius < WIDE_CELLS * map.layout().cell_size.to_f64() {
            self.tools.iter_mut().enumerate().map(run_copy).collect()
        } else {
            self.tools.par_iter_mut().enumerate().map(run_copy).collect()
        };
        self.notes.extend(Changes::commit(copies, map, &mut self.twinning)?);
        Ok(())
    }
}
