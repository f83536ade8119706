//! Keeping a terrain and the document in step, when a game can change the terrain too.
//!
//! The terrain is compared with what it held when the two last agreed. If that differs, the game has changed it, and
//! the editor writes nothing until it has taken that change or the user has ruled against it.

use std::path::PathBuf;
use std::sync::Arc;

use highground::prelude::{ContentPack, Map, Patch};

use crate::session::Session;
use crate::session::jobs::Job;
use crate::session::questions::Question;

/// Whose map stays, when the game's would cost unsaved edits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ruling {
    Mine,
    Theirs,
}

#[derive(Default)]
pub(super) struct Link {
    agreed: Option<Map>,
    /// Whether that is a preview, and not the document's map.
    is_preview: bool,
    /// The document's map without its unsaved edits.
    baseline: Option<Map>,
    /// The terrain's pack and the document's, when they were last looked at.
    packs: Option<[Arc<ContentPack>; 2]>,
    /// Whether the map has been saved, and a game that watches the file has yet to load it.
    pub(super) awaits_echo: bool,
    is_disputed: bool,
    ruling: Option<Ruling>,
    /// Those that maps have had here, any of which may hold the game's.
    files: Vec<PathBuf>,
    is_search_due: bool,
    search: Job,
}

impl Link {
    /// For another terrain.
    pub(super) fn start_over(&mut self, ruling: Option<Ruling>) {
        (self.agreed, self.is_preview, self.awaits_echo, self.is_disputed) = Default::default();
        (self.packs, self.ruling) = (None, ruling);
    }
}

fn patched(map: &Map, patch: &Patch) -> Option<Map> {
    let mut patched = map.clone();
    patch.apply(&mut patched).ok().map(|()| patched)
}

fn are_versions_of_one_map(one: &Map, other: &Map) -> bool {
    one.layout() == other.layout() && one.info().name == other.info().name
}

impl Session {
    /// Is told the terrain's map, and gives the one that it is to have instead.
    pub(crate) fn map_for_terrain(&mut self, theirs: &Map) -> Option<Map> {
        let is_news = self.host.is_game && self.host.link.agreed.as_ref() != Some(theirs);
        // Until a save is over, there is no telling what is unsaved or what is its echo.
        if is_news && (self.is_saving() || !(self.is_own(theirs) || self.take_change(theirs))) {
            return None;
        }
        let is_held = self.is_locked() && !self.host.link.is_preview;
        let map = if is_held { theirs } else { self.shown_map() }.clone();
        let is_preview = self.preview.is_some() && !self.is_locked();
        let link = &mut self.host.link;
        (link.agreed, link.is_preview) = (Some(map.clone()), is_preview);
        (link.ruling, link.is_disputed) = (None, false);
        link.is_search_due |= is_news;
        if self.host.is_game && !self.document.has_unsaved_changes() {
            link.baseline = Some(self.document.map().clone());
        }
        self.search_for_file();
        (map != *theirs).then_some(map)
    }

    /// Is told the terrain's pack, and gives the one that it is to have instead.
    pub(crate) fn pack_for_terrain(&mut self, theirs: &Arc<ContentPack>) -> Option<Arc<ContentPack>> {
        let is_seen = |session: &Self, side: usize, pack| {
            session.host.link.packs.as_ref().is_some_and(|packs| Arc::ptr_eq(&packs[side], pack))
        };
        if self.host.is_game && !is_seen(self, 0, theirs) {
            self.take_game_s_pack(theirs.clone());
            self.host.link.packs = Some([theirs.clone(), self.document.pack().clone()]);
        }
        let mine = self.document.pack().clone();
        if Arc::ptr_eq(&mine, theirs) || self.is_locked() || self.host.is_game && is_seen(self, 1, &mine) {
            return None;
        }
        self.host.link.packs = Some([mine.clone(), mine.clone()]);
        Some(mine)
    }

    pub(in crate::session) fn await_echo(&mut self) {
        self.host.link.awaits_echo = true;
    }

    /// Whether it is the document's map, or the one that the editor has just saved.
    fn is_own(&mut self, theirs: &Map) -> bool {
        let is_echo = self.host.link.awaits_echo && self.is_in_file(theirs);
        self.host.link.awaits_echo &= !is_echo;
        is_echo || theirs == self.document.map()
    }

    /// Says whether that is settled, one way or the other.
    fn take_change(&mut self, theirs: &Map) -> bool {
        if self.host.link.is_disputed && !self.dialogs.is_empty() {
            return false;
        }
        self.put_down();
        let (link, mine) = (&self.host.link, self.document.map());
        let agreed = link.agreed.as_ref().filter(|agreed| are_versions_of_one_map(agreed, theirs));
        let change = agreed.map(|agreed| Patch::between(agreed, theirs));
        // The terrain may have held a preview, which must not become part of the map.
        let version = match &change {
            Some(change) if agreed != Some(mine) => patched(mine, change),
            _ => agreed.map(|_| theirs.clone()),
        };
        let is_unsaved = self.document.has_unsaved_changes();
        let keeps_edits = is_unsaved
            && version.as_ref().zip(link.baseline.as_ref()).is_some_and(|(version, baseline)| {
                patched(version, &Patch::between(baseline, mine)).as_ref() == Some(version)
            });
        match link.ruling {
            _ if keeps_edits || !is_unsaved => {}
            Some(Ruling::Theirs) => {}
            Some(Ruling::Mine) => return true,
            None => {
                self.dispute();
                return false;
            }
        }
        let (path, link) = (self.path().map(PathBuf::from), &mut self.host.link);
        link.files.extend(path.filter(|path| !link.files.contains(path)));
        link.baseline = link.baseline.take().zip(change).and_then(|(map, change)| patched(&map, &change));
        let was_applying = self.cancel_steps();
        // A recording can follow any step, but not the opening of another map.
        match version.or_else(|| self.recorded_steps().map(|_| theirs.clone())) {
            Some(version) => self.take_game_s_version(version, keeps_edits),
            None => self.take_up_map(theirs.clone()),
        }
        self.trust_game_s_pack();
        if was_applying {
            self.warn("The game has changed the map, so what was under way is cancelled");
        }
        true
    }

    /// It asks again for as long as there is no answer.
    fn dispute(&mut self) {
        self.host.link.is_disputed = true;
        if !self.dialogs.is_empty() {
            return;
        }
        let rule = |ruling| move |session: &mut Session| session.host.link.ruling = Some(ruling);
        let name = &self.document.map().info().name;
        let text = format!("Its map lacks some of your unsaved changes to “{name}”.");
        let mut question = Question::new("The game has changed the map", text)
            .choice("Save mine first", |session| session.save(None))
            .choice("Take the game's", rule(Ruling::Theirs));
        if !self.is_locked() {
            question = question.choice("Put mine in the game", rule(Ruling::Mine));
        }
        self.open_dialog(question);
    }

    /// Save writes to a file only if that holds the game's map, so that one level never replaces another.
    fn search_for_file(&mut self) {
        let link = &mut self.host.link;
        if !link.search.is_running() && std::mem::take(&mut link.is_search_due) {
            let files = self.host.terrain_file.iter().chain(&link.files).cloned().collect();
            self.host.link.search = self.look_for_map_in(files);
        }
    }
}
