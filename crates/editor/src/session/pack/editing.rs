//! Changing the pack in use, and taking changes back.

use highground::map::Map;
use highground::prelude::ContentPack;

use super::draft::Draft;
use super::entry::{Entry, Section};
use super::values::{self, Values};
use super::{Source, Trouble};
use crate::session::Session;
use crate::session::questions::Question;

const MOST_STEPS: usize = 200;

/// The manifest on the other side of a change.
pub(super) struct Step {
    name: String,
    text: String,
    /// The map when the change was made here. While it is the same, this is the last thing that the user did.
    map: Option<Map>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Back,
    Forward,
}

impl Source {
    /// Puts another text in place of the manifest's, as a step.
    pub(super) fn step_to(&mut self, name: &str, text: String, map: Option<Map>) {
        let text = std::mem::replace(&mut self.manifest.text, text);
        self.undos.push(Step { name: name.into(), text, map });
        self.undos.drain(..self.undos.len().saturating_sub(MOST_STEPS));
        self.redos.clear();
    }
}

impl Session {
    /// Why the pack cannot be edited now.
    pub(crate) fn pack_refusal(&self) -> Option<&'static str> {
        self.free_change_refusal().or(match &self.pack_editing.source {
            None => Some("This pack is read-only; make one of your own to change it"),
            Some(source) if source.adding.is_running() => Some("Files are being added to the pack"),
            Some(Source { trouble: Some(Trouble::Broken(_)), .. }) => {
                Some("The manifest must be mended first")
            }
            Some(Source { trouble: Some(Trouble::Conflict), .. }) => {
                Some("Choose first which version of the manifest stays")
            }
            Some(_) => None,
        })
    }

    /// Makes one change, unless it would leave the pack invalid. Says whether it went through.
    pub(crate) fn edit_pack(&mut self, name: &str, edit: impl FnOnce(&mut Draft, &ContentPack)) -> bool {
        let (refusal, map) = (self.pack_refusal(), self.document.map().clone());
        let Some(source) = self.pack_editing.source.as_mut().filter(|_| refusal.is_none()) else {
            self.warn(refusal.unwrap_or_default());
            return false;
        };
        let (mut draft, mut manifest) = (source.draft.clone(), source.manifest.clone());
        edit(&mut draft, self.document.pack());
        manifest.text = draft.text();
        if manifest.text == source.manifest.text {
            self.say("That changed nothing: it comes from what this is based on");
            return false;
        }
        if let Err(error) = manifest.parse() {
            self.warn(format!("The pack is as it was, since that would break it: {}", error.cause));
            return false;
        }
        source.step_to(name, manifest.text, Some(map));
        self.message = None;
        self.show_manifest();
        true
    }

    /// Changes the keys of a table `within` an entry.
    pub(crate) fn set_in_pack(&mut self, name: &str, entry: &Entry, within: &[&str], values: Values) {
        self.edit_pack(name, |draft, pack| {
            draft.prepare(entry, within, pack);
            for (key, value) in values {
                match value {
                    Some(value) => draft.set(&entry.place(within), key, value),
                    None => draft.remove(&entry.place(within), key),
                }
            }
        });
    }

    /// Changes a list or a table of an entry. `edit` is given its place.
    pub(crate) fn edit_part(
        &mut self,
        name: &str,
        (entry, key): (&Entry, &str),
        edit: impl FnOnce(&mut Draft, &[&str]),
    ) {
        self.edit_pack(name, |draft, pack| {
            draft.prepare(entry, &[key], pack);
            edit(draft, &entry.place(&[key]));
        });
    }

    /// Beside `sibling`, as a copy of it or from nothing.
    pub(crate) fn add_entry(&mut self, sibling: &Entry, name: &str, is_copy: bool) {
        let entry = sibling.sibling(&values::id_of(name));
        let add = |draft: &mut Draft, pack: &ContentPack| match is_copy {
            true => draft.duplicate(sibling, &entry, name, pack),
            false => draft.add(&entry, name, pack),
        };
        if self.edit_pack(&format!("Add {name}"), add) {
            self.pack_editing.choose(&entry);
        }
    }

    pub(crate) fn rename_entry(&mut self, entry: &Entry, name: &str) {
        let id = values::id_of(name);
        if self.edit_pack(&format!("Rename {}", entry.id), |draft, _| draft.rename_entry(entry, &id)) {
            self.pack_editing.choose(&entry.sibling(&id));
        }
    }

    /// Makes a tileset the one of new maps, or a base layout the usual one.
    pub(crate) fn put_first(&mut self, entry: &Entry) {
        self.edit_pack(&format!("Put {} first", entry.id), |draft, pack| {
            draft.prepare(entry, &[], pack);
            draft.declare(&entry.place(&[]));
            draft.move_first(&entry.parent(), &entry.id);
        });
    }

    /// Takes an entry's section out, which leaves one that is inherited as it came.
    pub(crate) fn remove_entry(&mut self, entry: &Entry) {
        let (Some(draft), pack) = (self.pack_editing.draft(), self.document.pack()) else { return };
        let is_inherited = draft.inherits(entry, pack);
        let renumbers = matches!(entry.section, Section::Layer | Section::Cliff)
            && !is_inherited
            && draft.get(&entry.place(&["replaces"])).is_none()
            && entry.section.ids(pack, &entry.tileset).last() != Some(&entry.id.as_str());
        let (name, entry) =
            (format!("{} {}", if is_inherited { "Reset" } else { "Remove" }, entry.id), entry.clone());
        let remove = move |session: &mut Session| {
            session.edit_pack(&name, |draft, _| draft.remove(&entry.parent(), &entry.id));
        };
        if !renumbers {
            return remove(self);
        }
        let text = "Maps store layers by number. The layers after this one would move up, so every map that is \
                    painted with them would look different.";
        self.open_dialog(
            Question::new("Remove this layer?", text).choice("Remove", remove).choice("Cancel", |_| {}),
        );
    }

    fn pack_step(&self, way: Way) -> Option<&Step> {
        let source = self.pack_editing.source.as_ref()?;
        if way == Way::Back { source.undos.last() } else { source.redos.last() }
    }

    pub(crate) fn pack_step_name(&self, way: Way) -> Option<&str> {
        self.pack_step(way).map(|step| step.name.as_str())
    }

    /// Whether undo or redo is meant for the pack: its panel is open, and the map has not changed since its step.
    pub(crate) fn is_pack_step_next(&self, way: Way) -> bool {
        self.pack_editing.is_open
            && !self.pointer.is_dragging()
            && !self.is_applying()
            && self.pack_step(way).is_some_and(|step| step.map.as_ref() == Some(self.document.map()))
    }

    pub(crate) fn travel_in_pack(&mut self, way: Way) {
        if let Some(reason) = self.pack_refusal() {
            return self.warn(reason);
        }
        let Some(source) = &mut self.pack_editing.source else { return };
        let (from, to, verb) = match way {
            Way::Back => (&mut source.undos, &mut source.redos, "Undid"),
            Way::Forward => (&mut source.redos, &mut source.undos, "Redid"),
        };
        let Some(mut step) = from.pop() else { return };
        std::mem::swap(&mut step.text, &mut source.manifest.text);
        let message = format!("{verb} in the pack: {}", step.name);
        to.push(Step { map: Some(self.document.map().clone()), ..step });
        self.say(message);
        self.show_manifest();
    }
}
