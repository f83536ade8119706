//! The objects that are selected, and what can be done to them.

mod arranging;
pub(crate) mod bodies;
pub(crate) mod changes;
pub(crate) mod chosen;
pub(crate) mod clipboard;
mod copying;
pub(crate) mod handles;
pub(crate) mod kinds;
mod listing;
pub(crate) mod outline;
mod picking;
mod pointing;
pub(crate) mod pull;
pub(crate) mod sweep;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod values;

use std::sync::Arc;

use bevy::math::Vec3;
use highground::prelude::{Map, Object, ObjectId};

use self::bodies::Measuring;
use self::changes::{Change, Rehearsal};
use self::chosen::Chosen;
use self::clipboard::Clipboard;
use self::handles::HandleOptions;
use self::kinds::{Kind, Kinds};
use self::outline::Outline;
use self::pointing::Hover;
use self::sweep::Dots;
use super::Session;
use super::jobs::{Job, Notice};
use super::palette::{Mode, SELECT_TOOL};

/// So many objects can be walked within a frame.
pub(crate) const FEW: usize = 2000;

#[derive(Default)]
pub(crate) struct Selection {
    /// What the user chose, sorted. It outlasts the objects, so that undo brings them back selected.
    wanted: Arc<Vec<ObjectId>>,
    /// Those of them that are in the map. It is empty while another tool is in hand.
    pub(crate) chosen: Arc<Chosen>,
    pub(crate) handles: HandleOptions,
    pub(crate) hidden: Kinds,
    /// Kinds that cannot be selected. Unlike the lock on a piece of decor, this is no part of the map.
    pub(crate) locked: Kinds,
    pub(crate) outline: Outline,
    pub(crate) clipboard: Clipboard,
    pub(crate) dots: Dots,
    pub(crate) hover: Hover,
    pub(crate) measuring: Measuring,
    rehearsal: Rehearsal,
    transform: Option<Change>,
    /// The settled map, as of the last frame. A stroke under way therefore costs nothing here.
    seen: Option<Map>,
    /// Counts the changes of `seen`.
    version: u64,
    /// The tool in hand as of the last frame, and the last one that was not this.
    tool: Option<&'static str>,
    other_tool: Option<&'static str>,
    has_shown_properties: bool,
    summing_up: Job,
    /// Work that will end in a new selection or a step.
    preparing: Job,
}

impl Session {
    pub(super) fn update_selection(&mut self) {
        self.follow_selection();
        self.update_rehearsal();
        self.update_hover();
        self.update_dots();
        self.update_outline();
        self.measure_models();
    }

    pub(super) fn forget_selection(&mut self) {
        let selection = &mut self.selection;
        selection.summing_up.cancel();
        selection.preparing.cancel();
        selection.outline.forget();
        (selection.wanted, selection.chosen, selection.hidden, selection.locked) = Default::default();
    }

    /// Says whether Esc had anything to drop.
    pub(super) fn escape_selection(&mut self) -> bool {
        let was_preparing = self.selection.preparing.is_running();
        self.selection.preparing.cancel();
        if was_preparing || self.selection.rehearsal.is_under_way() {
            return true;
        }
        let had_some = !self.selected().is_empty();
        if had_some {
            self.select(Vec::new());
        }
        had_some
    }

    pub(crate) fn is_selecting(&self) -> bool {
        self.palette.mode() == Mode::Select
    }

    /// Takes up the Select tool, or goes back to the tool before it.
    pub(crate) fn toggle_selecting(&mut self) {
        let other = self.selection.other_tool.filter(|_| self.is_selecting());
        self.palette.choose(other.unwrap_or(SELECT_TOOL));
    }

    /// Sorted.
    pub(crate) fn selected(&self) -> &[ObjectId] {
        &self.selection.chosen.ids
    }

    pub(crate) fn is_selected(&self, id: ObjectId) -> bool {
        self.selected().binary_search(&id).is_ok()
    }

    /// The selected object, if there is just one.
    pub(crate) fn lone_object(&self) -> Option<&Object> {
        let &[id] = self.selected() else { return None };
        self.document.map().objects().get(id)
    }

    /// The lowest and highest corner of all that is selected.
    pub(crate) fn selection_bounds(&self) -> Option<[Vec3; 2]> {
        self.selection.chosen.bounds
    }

    /// Whether the outline hides this object.
    pub(crate) fn is_hidden(&self, object: &Object) -> bool {
        self.selection.hidden.holds(object)
    }

    /// Whether the next click or key would act on a selection or a clipboard that is not known yet.
    pub(crate) fn is_selection_pending(&self) -> bool {
        self.selection.summing_up.is_running() || self.selection.preparing.is_running()
    }

    /// In place of what was selected. It takes up the Select tool.
    pub(crate) fn select(&mut self, mut ids: Vec<ObjectId>) {
        ids.sort_unstable();
        ids.dedup();
        self.selection.wanted = Arc::new(ids);
        if !self.is_selecting() {
            self.end_drag();
            self.palette.choose(SELECT_TOOL);
        }
        self.sum_up_selection();
    }

    /// Selects what `find` gives, which looks at so many objects. With `toggles` they join the selection, or
    /// leave it if all of them are in it.
    pub(crate) fn select_found(
        &mut self,
        count: usize,
        toggles: bool,
        find: impl FnOnce() -> Vec<ObjectId> + Send + 'static,
    ) {
        self.cancel_drag();
        self.settle_selection();
        let before = if toggles { self.selection.chosen.clone() } else { Arc::default() };
        let count = count + before.ids.len();
        let combine = move || {
            let (mut ids, before) = (find(), &before.ids);
            ids.sort_unstable();
            if ids.iter().all(|id| before.binary_search(id).is_ok()) {
                return before.iter().copied().filter(|id| ids.binary_search(id).is_err()).collect();
            }
            ids.extend(before);
            ids.sort_unstable();
            ids
        };
        self.selection.preparing = self.soon(count, combine, Session::select);
    }

    pub(crate) fn select_all(&mut self) {
        let map = self.document.map().clone();
        let count = map.objects().len();
        self.select_found(count, false, move || map.objects().iter().map(|(id, _)| id).collect());
    }

    /// Drops all other kinds from the selection.
    pub(crate) fn select_only(&mut self, kind: Kind) {
        let (map, chosen) = (self.document.map().clone(), self.selection.chosen.clone());
        self.select_found(chosen.ids.len(), false, move || {
            let is_of_kind = |id: &ObjectId| map.objects().get(*id).and_then(Kind::of) == Some(kind);
            chosen.ids.iter().copied().filter(is_of_kind).collect()
        });
    }

    pub(crate) fn toggle_hidden(&mut self, kind: Kind) {
        self.selection.hidden.toggle(kind);
        self.sum_up_selection();
    }

    pub(crate) fn toggle_locked(&mut self, kind: Kind) {
        self.selection.locked.toggle(kind);
        self.sum_up_selection();
    }

    fn out_of_reach(&self) -> Kinds {
        self.selection.hidden.with(self.selection.locked)
    }

    /// Does work on so many objects at once if they are few, and else behind the frame.
    fn soon<T: Send + 'static>(
        &mut self,
        count: usize,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Session, T) + Send + 'static,
    ) -> Job {
        if count > FEW {
            return self.start_job(Notice::Quiet, |_| work(), then);
        }
        then(self, work());
        Job::default()
    }

    /// Before acting on the selection. Keys and clicks in the view have waited already, so this seldom does.
    fn settle_selection(&mut self) {
        self.wait_for(&self.selection.preparing.clone());
        self.follow_selection();
        self.wait_for(&self.selection.summing_up.clone());
    }

    fn follow_selection(&mut self) {
        let (map, selection) = (self.document.settled_map(), &mut self.selection);
        let has_changed = selection.seen.replace(map.clone()).is_none_or(|seen| seen != *map);
        selection.version += u64::from(has_changed);
        let tool = self.palette.probe.is_none().then_some(self.palette.tool);
        let has_new_tool = std::mem::replace(&mut selection.tool, tool) != tool;
        if let Some(tool) = tool.filter(|&tool| has_new_tool && tool != SELECT_TOOL) {
            selection.other_tool = Some(tool);
            // Nobody should place what they cannot see.
            Kind::placed_by(tool).inspect(|&kind| selection.hidden.remove(kind));
        }
        if has_new_tool && !self.is_selecting() && self.is_dragging_selection() {
            self.cancel_drag();
        }
        if has_changed || has_new_tool {
            self.sum_up_selection();
        }
    }

    fn sum_up_selection(&mut self) {
        self.selection.summing_up.cancel();
        let wanted = if self.is_selecting() { self.selection.wanted.clone() } else { Arc::default() };
        let (map, left_out) = (self.document.settled_map().clone(), self.out_of_reach());
        self.selection.summing_up = self.soon(
            wanted.len(),
            move || Chosen::of(&map, &wanted, left_out),
            |session, chosen| session.selection.chosen = Arc::new(chosen),
        );
    }
}
