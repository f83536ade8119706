//! A change to the selection: first shown as a preview, and then made as one step.

use bevy::math::{Vec2, Vec3Swizzles};
use highground::edit::{Action, Document};
use highground::prelude::{Map, ObjectId, Symmetry};
use serde_json::{Map as JsonObject, Value};

use super::FEW;
use super::pull::Pull;
use crate::session::Session;
use crate::session::jobs::Job;
use crate::session::palette::SELECT_TOOL;

/// Changing an object costs about as much as looking at so many.
const EFFORT: usize = 25;

/// An action that lacks only its objects.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    /// That of its step.
    name: &'static str,
    tool: &'static str,
    settings: JsonObject<String, Value>,
    /// Of twins that are both selected, the one nearer to this place leads and the other follows.
    lead: Option<Vec2>,
}

impl Change {
    /// With the settings of `decor.select`.
    pub(crate) fn transform(name: &'static str) -> Self {
        Self { name, tool: SELECT_TOOL, settings: JsonObject::new(), lead: None }
    }

    /// With the settings of `object.set`.
    pub(crate) fn set(name: &'static str) -> Self {
        Self { tool: "object.set", ..Self::transform(name) }
    }

    pub(crate) fn with(mut self, setting: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(setting.into(), value.into());
        self
    }

    pub(super) fn led_from(self, place: Vec2) -> Self {
        Self { lead: Some(place), ..self }
    }

    pub(super) fn of(self, ids: impl IntoIterator<Item = ObjectId>) -> Self {
        self.with("ids", Value::from_iter(ids.into_iter().map(u64::from)))
    }
}

#[derive(Default)]
pub(super) struct Rehearsal {
    /// What a field that is being dragged asks for. It asks again in every frame.
    asked: Option<Change>,
    tried: Option<Change>,
    is_shown: bool,
    job: Job,
}

impl Rehearsal {
    pub(super) fn is_under_way(&self) -> bool {
        self.tried.is_some()
    }
}

fn rehearse(mut fork: Document, action: &Action) -> Option<Map> {
    fork.apply(action).ok().map(|_| fork.map().clone())
}

impl Session {
    /// As one step.
    pub(crate) fn change_selection(&mut self, change: Change) {
        self.change_selection_then(change, |_, _| {});
    }

    /// `sequel` is given the map as it was.
    pub(super) fn change_selection_then(
        &mut self,
        change: Change,
        sequel: impl FnOnce(&mut Session, &Map) + Send + Sync + 'static,
    ) {
        self.cancel_drag();
        self.settle_selection();
        if !self.selected().is_empty() {
            let ids = self.leaders_first(change.lead);
            self.make(change.of(ids), sequel);
        }
    }

    /// For a change that has its objects.
    pub(super) fn make(
        &mut self,
        change: Change,
        sequel: impl FnOnce(&mut Session, &Map) + Send + Sync + 'static,
    ) {
        let (name, action) = (change.name, self.action_of(change));
        self.apply_as(Some(name), action, sequel);
    }

    /// Shows a change for one frame, without making it.
    pub(crate) fn preview_change(&mut self, change: Change) {
        let rehearsal = &mut self.selection.rehearsal;
        let is_new = rehearsal.tried.as_ref() != Some(&change);
        rehearsal.asked = Some(change);
        if is_new {
            self.wake_within(std::time::Duration::ZERO);
        }
    }

    /// Whether the view shows the selection other than the map has it.
    pub(crate) fn is_rehearsing(&self) -> bool {
        self.selection.rehearsal.is_shown
    }

    fn action_of(&mut self, change: Change) -> Action {
        // Only new objects need a seed, and the map finds them free ids with any.
        let mut action = Action::new(change.tool).symmetry(self.palette.symmetry);
        (action.settings, action.symmetry_center) =
            (change.settings, self.document.map().info().symmetry_center);
        action
    }

    pub(super) fn leaders_first(&self, lead: Option<Vec2>) -> Vec<ObjectId> {
        let chosen = &self.selection.chosen;
        if self.palette.symmetry == Symmetry::None {
            return chosen.ids.clone();
        }
        // The nudge takes it off every axis, where twins would be equally near.
        let lead = lead.unwrap_or(chosen.middle.as_vec2()) + Vec2::new(0.37, 0.11);
        let distances = chosen.feet.iter().map(|foot| foot.xz().distance(lead).to_bits());
        let mut ranked: Vec<_> = distances.zip(chosen.ids.iter().copied()).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, id)| id).collect()
    }

    pub(super) fn update_rehearsal(&mut self) {
        let pulled = self.pointer.drag::<Pull>().and_then(|pull| pull.change.clone());
        let (is_applying, count) = (self.is_applying(), self.selected().len());
        let change = self.selection.rehearsal.asked.take().or(pulled);
        let change = change.filter(|change| self.tool_refusal(change.tool).is_none());
        let rehearsal = &mut self.selection.rehearsal;
        let Some(change) = change else {
            rehearsal.job.cancel();
            rehearsal.tried = None;
            // It lasts until the map is so.
            if !is_applying && std::mem::take(&mut rehearsal.is_shown) {
                self.preview = None;
            }
            return;
        };
        if rehearsal.job.is_running() || rehearsal.tried.as_ref() == Some(&change) {
            return;
        }
        rehearsal.tried = Some(change.clone());
        // The terrain could not follow more within a frame, so only their dots move.
        if count <= FEW {
            let ids = self.leaders_first(change.lead);
            let (fork, action) = (self.document.fork(), self.action_of(change.of(ids)));
            self.selection.rehearsal.job = self.soon(
                count * EFFORT,
                move || rehearse(fork, &action),
                |session, map| (session.selection.rehearsal.is_shown, session.preview) = (map.is_some(), map),
            );
        }
    }
}
