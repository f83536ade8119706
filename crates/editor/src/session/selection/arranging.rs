//! Deleting, duplicating, grounding, turning and locking the selection, and handing a transform on.

use std::collections::BTreeSet;

use bevy::math::DVec2;
use highground::prelude::{Map, ObjectId, Patch, Point};
use serde_json::Value;

use super::changes::Change;
use super::kinds::{Kind, is_locked};
use super::values::Shared;
use crate::session::Session;

impl Session {
    pub(crate) fn delete_selection(&mut self) {
        self.remove_selection("Delete", "Deleted");
    }

    pub(super) fn remove_selection(&mut self, name: &'static str, verb: &'static str) {
        let what = self.selection.chosen.counted();
        self.change_selection_then(Change::transform(name).with("delete", true), move |session, _| {
            session.report(format!("{verb} {what}"));
        });
    }

    /// The copies stand a cell to the south-east, or the other way at the map's edge, and are selected.
    pub(crate) fn duplicate_selection(&mut self) {
        self.cancel_drag();
        self.settle_selection();
        if self.selected().is_empty() {
            return;
        }
        let (fork, symmetry, ids) = (self.document.fork(), self.palette.symmetry, self.leaders_first(None));
        let (step, extent) =
            (fork.map().layout().cell_size.to_f64(), fork.map().layout().extent().to_dvec2());
        let has_room = (self.selection.chosen.span[1] + step).cmple(extent);
        let shift = DVec2::select(has_room, DVec2::splat(step), DVec2::splat(-step));
        let count = ids.len();
        let plan = move || {
            // Each copy brings its own twins, so of twins that are both selected one is enough.
            let (mut followers, mut leaders) = (BTreeSet::new(), Vec::new());
            for id in ids {
                if !followers.contains(&id) {
                    followers.extend(fork.twins_of(id, symmetry));
                    leaders.push(id);
                }
            }
            let objects = leaders.iter().filter_map(|&id| fork.map().objects().get(id));
            let places = objects.map(|object| (object.position.to_dvec2() + shift).into()).collect();
            let change =
                Change::transform("Duplicate").with("duplicate", true).with("move", shift.to_array());
            (change.of(leaders), places)
        };
        self.selection.preparing = self.soon(count * 4, plan, |session, (change, places)| {
            session.make(change, |session, before| session.select_added(before, places));
        });
    }

    /// Selects what has been added at these places, and so not their twins.
    pub(super) fn select_added(&mut self, before: &Map, places: BTreeSet<Point>) {
        let (before, after) = (before.clone(), self.document.map().clone());
        if after.objects().len() <= before.objects().len() {
            if self.message.as_ref().is_none_or(|note| !note.text.contains("left alone")) {
                self.warn("Nothing was added: the same objects stand there already");
            }
            return;
        }
        self.select_found(places.len(), false, move || {
            let patch = Patch::between(&before, &after);
            let added = patch.changed_objects().filter(|(_, old, _)| old.is_none());
            let meant = added.filter(|(.., new)| new.is_some_and(|new| places.contains(&new.position)));
            meant.map(|(id, ..)| id).collect()
        });
    }

    pub(crate) fn ground_selection(&mut self) {
        let change = Change::transform("Snap to ground").with("ground", true);
        self.change_selection_then(change, |session, before| {
            if session.document.map() == before {
                session.say("It is on the ground already");
            }
        });
    }

    /// Clockwise, as seen from above.
    pub(crate) fn turn_selection(&mut self) {
        self.change_selection(Change::transform("Turn").with("turn", -90));
    }

    /// Whether it has decor, and all of that is locked.
    pub(crate) fn is_selection_locked(&self) -> bool {
        let chosen = &self.selection.chosen;
        chosen.locked > 0 && chosen.locked == chosen.count_of(Kind::Decor)
    }

    pub(crate) fn lock_selection(&mut self) {
        self.cancel_drag();
        self.settle_selection();
        self.set_locks(self.selected().to_vec(), !self.is_selection_locked());
    }

    /// Locks or unlocks whatever decor is among these objects.
    pub(crate) fn set_locks(&mut self, mut ids: Vec<ObjectId>, locks: bool) {
        let map = self.document.map().clone();
        let count = ids.len();
        let plan = move || {
            let is_due = |object| Kind::of(object) == Some(Kind::Decor) && is_locked(object) != locks;
            ids.retain(|&id| map.objects().get(id).is_some_and(is_due));
            Change::transform(if locks { "Lock" } else { "Unlock" }).with("lock", locks).of(ids)
        };
        self.selection.preparing = self.soon(count, plan, |session, change| session.make(change, |_, _| {}));
    }

    /// Its lift, turn, tilt, scale and size: all but its place, which no two objects should share.
    pub(crate) fn copy_transform(&mut self) {
        let values = &self.selection.chosen.values;
        let each = |axes: &[Shared<f64>; 3]| Value::from_iter(axes.iter().map(|axis| axis.first));
        let change = Change::set("Paste transform")
            .with("lift", values.lift.first)
            .with("yaw", values.yaw.first)
            .with("pitch", values.pitch.first)
            .with("roll", values.roll.first)
            .with("radius", values.radius.first)
            .with("scale", each(&values.scale))
            .with("size", each(&values.size));
        self.selection.transform = Some(change);
        self.say("Copied its lift, turn and size");
    }

    pub(crate) fn has_transform(&self) -> bool {
        self.selection.transform.is_some()
    }

    pub(crate) fn paste_transform(&mut self) {
        if let Some(change) = self.selection.transform.clone() {
            self.change_selection(change);
        }
    }

    /// Unless the step had something of its own to say.
    pub(super) fn report(&mut self, text: String) {
        if self.message.is_none() {
            self.say(text);
        }
    }
}
