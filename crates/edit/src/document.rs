//! A map being edited.

use std::sync::Arc;

use highground_map::{ContentPack, Map, MapError, Patch, Point};

use crate::history::History;
use crate::stroke::Stroke;
use crate::{Action, EditError, Note, Progress, Registry, Stamp};

/// What came of an action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The action with all its points: applied to the map as it was, it gives the same result.
    pub action: Action,
    /// Whether the map changed. If not, there is no new step and redo is as it was.
    pub changed: bool,
    /// What the tool has to say.
    pub notes: Vec<Note>,
}

/// A map with its tools and history.
///
/// A step is recorded as the difference that it made, so no tool can forget to be undoable. Whatever fails
/// leaves the map as it was. Any other edit first ends a stroke that is under way.
///
/// ```
/// use highground_edit::{Action, Document};
/// use highground_map::{Layout, Map};
///
/// let mut document = Document::new(Map::new(Layout::new(32, 32))?);
/// document.apply(&Action::new("cliff.raise").at([30.0, 30.0]).radius(10.0))?;
/// assert_eq!(document.map().surface().height([30.0, 30.0]), Some(6.0));
///
/// document.undo()?;
/// assert_eq!(document.map().surface().height([30.0, 30.0]), Some(4.0));
/// assert!(!document.has_unsaved_changes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Document {
    map: Map,
    saved: Map,
    pack: Arc<ContentPack>,
    registry: Registry,
    history: History,
    clipboard: Option<Stamp>,
    /// The stroke under way.
    stroke: Option<Stroke>,
    /// How many [`Document::step`]s are open.
    depth: usize,
}

impl Document {
    /// With the built-in tools and content pack.
    pub fn new(map: Map) -> Self {
        Self::with_pack(map, ContentPack::builtin())
    }

    /// With the built-in tools and this content pack.
    pub fn with_pack(map: Map, pack: impl Into<Arc<ContentPack>>) -> Self {
        let (registry, history) = Default::default();
        Self {
            saved: map.clone(),
            map,
            pack: pack.into(),
            registry,
            history,
            clipboard: None,
            stroke: None,
            depth: 0,
        }
    }

    /// A document on a copy of the settled map, with the same tools, pack and clipboard and no history. Long work
    /// can run in it on another thread, and [`Document::adopt`] can then take the result.
    pub fn fork(&self) -> Self {
        let (registry, clipboard) = (self.registry.clone(), self.clipboard.clone());
        Self { registry, clipboard, ..Self::with_pack(self.settled_map().clone(), self.pack.clone()) }
    }

    /// Takes the map of a [fork](Document::fork) as one step, and its clipboard.
    pub fn adopt(&mut self, name: &str, fork: Self) {
        self.settle();
        let before = std::mem::replace(&mut self.map, fork.settled_map().clone());
        self.record(name, &before);
        self.clipboard = fork.clipboard;
    }

    /// Starts afresh on another map, with the same tools, pack and clipboard.
    pub fn open(&mut self, map: Map) {
        self.history.clear();
        (self.saved, self.map, self.stroke) = (map.clone(), map, None);
    }

    /// The map, with any stroke under way.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map without the stroke under way.
    pub fn settled_map(&self) -> &Map {
        self.stroke.as_ref().map_or(&self.map, |stroke| &stroke.before)
    }

    /// The content pack.
    pub fn pack(&self) -> &Arc<ContentPack> {
        &self.pack
    }

    /// Changes the content pack, and keeps the map and its history. A stroke under way ends with the pack that
    /// it began with.
    pub fn set_pack(&mut self, pack: Arc<ContentPack>) {
        self.pack = pack;
    }

    /// The tools.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The tools, to add a game's own.
    pub fn registry_mut(&mut self) -> &mut Registry {
        &mut self.registry
    }

    /// What `stamp.copy` last copied, which `stamp.place` places unless its action carries a stamp.
    pub fn clipboard(&self) -> Option<&Stamp> {
        self.clipboard.as_ref()
    }

    /// Runs a whole action as one step.
    pub fn apply(&mut self, action: &Action) -> Result<Outcome, EditError> {
        self.apply_watched(action, &Progress::default())
    }

    /// [`Document::apply`], which reports to `progress` and can be cancelled through it.
    pub fn apply_watched(&mut self, action: &Action, progress: &Progress) -> Result<Outcome, EditError> {
        let word = action.tool.to_ascii_lowercase();
        let changed = match word.as_str() {
            "undo" | "redo" if !action.at.is_empty() || !action.settings.is_empty() => {
                return Err(EditError::Invalid(format!("{word} takes no points and no settings")));
            }
            "undo" => self.undo()?,
            "redo" => self.redo()?,
            _ => return self.begin_watched(action, progress).and_then(|()| self.end_stroke()),
        };
        let notes =
            if changed { Vec::new() } else { vec![Note::warning(format!("there is nothing to {word}"))] };
        Ok(Outcome { action: action.clone(), changed, notes })
    }

    /// Starts a stroke with the points that the action has, if any. Feeding it the rest one by one gives the
    /// same map as [`Document::apply`].
    pub fn begin_stroke(&mut self, action: &Action) -> Result<(), EditError> {
        self.begin_watched(action, &Progress::default())
    }

    fn begin_watched(&mut self, action: &Action, progress: &Progress) -> Result<(), EditError> {
        self.settle();
        let tool = self.registry.find(&action.tool)?;
        let mut stroke = Stroke::new(tool, action, &self.map, &self.pack, progress)?;
        if tool.id == "stamp.place" && action.stamp.is_none() {
            stroke.action.stamp = self.clipboard.clone();
        }
        self.stroke = Some(stroke);
        action.at.iter().try_for_each(|&point| self.extend_stroke(point))
    }

    /// Adds a point to the stroke under way. An error cancels the stroke.
    pub fn extend_stroke(&mut self, point: impl Into<Point>) -> Result<(), EditError> {
        let stroke = self.stroke.as_mut().ok_or_else(no_stroke)?;
        stroke.extend(&mut self.map, point.into()).inspect_err(|_| self.cancel_stroke())
    }

    /// Makes the stroke under way a step. An error cancels it.
    pub fn end_stroke(&mut self) -> Result<Outcome, EditError> {
        let mut stroke = self.stroke.take().ok_or_else(no_stroke)?;
        if let Err(error) = stroke.finish(&mut self.map) {
            self.map = stroke.before;
            return Err(error);
        }
        let changed = self.record(stroke.name, &stroke.before);
        self.clipboard = stroke.copied.or(self.clipboard.take());
        Ok(Outcome { action: stroke.action, changed, notes: stroke.notes })
    }

    /// Takes back the stroke under way, if there is one.
    pub fn cancel_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.map = stroke.before;
        }
    }

    /// Whether a stroke is under way.
    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// Changes the map directly, as one step.
    pub fn edit<T>(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut Map) -> Result<T, MapError>,
    ) -> Result<T, EditError> {
        self.step(name, |document| Ok(edit(&mut document.map)?))
    }

    /// Makes all the edits inside one step, or none if it returns an error. Steps nest.
    pub fn step<T, E>(&mut self, name: &str, edits: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.settle();
        let before = self.map.clone();
        self.depth += 1;
        let result = edits(self);
        self.settle();
        self.depth -= 1;
        if result.is_ok() {
            self.record(name, &before);
        } else {
            self.map = before;
        }
        result
    }

    /// Puts back the map, the history and the clipboard if `edits` fails.
    pub(crate) fn all_or_none<T, E>(
        &mut self,
        edits: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.settle();
        let before = (self.map.clone(), self.history.clone(), self.clipboard.clone(), None);
        edits(self).inspect_err(|_| (self.map, self.history, self.clipboard, self.stroke) = before)
    }

    /// Undoes the last step, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool, EditError> {
        self.leave_the_present()?;
        let Some(step) = self.history.to_undo() else { return Ok(false) };
        step.patch.reversed().apply(&mut self.map)?;
        self.history.mark_undone();
        Ok(true)
    }

    /// Redoes the last step that was undone, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool, EditError> {
        self.leave_the_present()?;
        let Some(step) = self.history.to_redo() else { return Ok(false) };
        step.patch.apply(&mut self.map)?;
        self.history.mark_redone();
        Ok(true)
    }

    /// The name of the step that [`Document::undo`] would undo.
    pub fn undo_name(&self) -> Option<&str> {
        Some(&self.history.to_undo()?.name)
    }

    /// The name of the step that [`Document::redo`] would redo.
    pub fn redo_name(&self) -> Option<&str> {
        Some(&self.history.to_redo()?.name)
    }

    /// The name of each step in the history, the oldest first. Those that have been undone come last.
    pub fn step_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.history.names()
    }

    /// How many of the [steps](Document::step_names) are in the map, and so can be undone.
    pub fn steps_done(&self) -> usize {
        self.history.done
    }

    /// Roughly how many bytes the history holds.
    pub fn history_memory(&self) -> usize {
        self.history.memory
    }

    /// From the next step on, forgets the oldest ones beyond this many bytes. The default is 512 MiB.
    pub fn set_history_limit(&mut self, bytes: usize) {
        self.history.limit = bytes;
    }

    /// Notes which version of the map is on disk. It may be an earlier one, if saving took a while.
    pub fn mark_saved(&mut self, saved: Map) {
        self.saved = saved;
    }

    /// Whether the map differs from the one opened or last saved.
    pub fn has_unsaved_changes(&self) -> bool {
        self.map != self.saved
    }

    fn settle(&mut self) {
        // Nobody is waiting for this stroke's outcome, and one that fails has been taken back.
        let _ = self.end_stroke();
    }

    fn leave_the_present(&mut self) -> Result<(), EditError> {
        if self.depth > 0 {
            return Err(EditError::Invalid("undo and redo cannot be part of a step".into()));
        }
        self.settle();
        Ok(())
    }

    fn record(&mut self, name: &str, before: &Map) -> bool {
        let patch = Patch::between(before, &self.map);
        let changed = !patch.is_empty();
        if changed && self.depth == 0 {
            self.history.record(name, patch);
        }
        changed
    }
}

fn no_stroke() -> EditError {
    EditError::Invalid("no stroke is under way".into())
}
