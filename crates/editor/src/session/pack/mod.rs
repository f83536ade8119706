//! Choosing the content pack, and editing it.
//!
//! The manifest's text is the truth. An edit changes that text, the pack is parsed from it, and it is written behind
//! the frame. The terrain draws with whatever pack the document has.

mod adding;
mod audit;
mod choosing;
pub(crate) mod creating;
pub(crate) mod draft;
pub(crate) mod editing;
pub(crate) mod entry;
mod from_game;
pub(crate) mod sections;
#[cfg(test)]
mod tests;
pub(crate) mod values;
mod watch;
mod writing;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use highground::map::pack::{Manifest, PackError};
use highground::prelude::ContentPack;
use highground_content::Problem;

use self::adding::Batch;
use self::audit::Audit;
use self::draft::Draft;
use self::editing::Step;
use self::entry::{Entry, Section};
use self::watch::Watch;
use super::Session;
use super::jobs::Job;
use super::settings::SideTab;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Page {
    List(Section),
    Water,
    Seasons,
    AutoPaint,
    Pack,
}

impl Default for Page {
    fn default() -> Self {
        Self::List(Section::Layer)
    }
}

#[derive(Default)]
pub(crate) struct PackEditing {
    pub(crate) is_open: bool,
    pub(crate) page: Page,
    /// What was decided or left out when files were last added.
    pub(crate) remarks: Vec<String>,
    /// The right panel's tab when this panel took its place.
    covered_tab: SideTab,
    chosen: HashMap<Section, String>,
    /// Of the pack in use, if that has a folder.
    source: Option<Source>,
    /// The pack that the editor was started with, which maps do not put away.
    given: Option<Arc<ContentPack>>,
    /// The pack that the map named when that was last looked for.
    followed: Option<String>,
    opening: Job,
    waiting: Vec<Batch>,
}

/// What keeps the manifest in the editor from being the one on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// The file has this fault, and the last good pack is in use.
    Broken(String),
    /// Edits could not be written, for this reason.
    Unwritten(String),
    /// Another program changed the file before edits were written.
    Conflict,
}

struct Source {
    manifest: Manifest,
    draft: Draft,
    /// The text as it was last read or written.
    on_disk: String,
    trouble: Option<Trouble>,
    undos: Vec<Step>,
    redos: Vec<Step>,
    writing: Job,
    adding: Job,
    /// None while the editor itself changes the files.
    watch: Option<Watch>,
    audit: Audit,
}

impl Source {
    fn new(manifest: Manifest) -> Self {
        let (undos, redos, writing, adding, audit) = Default::default();
        let (draft, on_disk) = (Draft::parse(&manifest.text).unwrap_or_default(), manifest.text.clone());
        Self { manifest, draft, on_disk, trouble: None, undos, redos, writing, adding, watch: None, audit }
    }

    fn has_unwritten_edits(&self) -> bool {
        self.manifest.text != self.on_disk
    }

    fn is_busy(&self) -> bool {
        self.writing.is_running() || self.adding.is_running()
    }
}

/// A manifest that parses, and the pack that it gives.
type Reading = Result<(Manifest, ContentPack), PackError>;

fn read(folder: &Path) -> Reading {
    let manifest = Manifest::read(folder.canonicalize().as_deref().unwrap_or(folder))?;
    manifest.parse().map(|pack| (manifest, pack))
}

impl PackEditing {
    pub(crate) fn draft(&self) -> Option<&Draft> {
        self.source.as_ref().map(|source| &source.draft)
    }

    pub(crate) fn trouble(&self) -> Option<&Trouble> {
        self.source.as_ref()?.trouble.as_ref()
    }

    /// The pictures and models that are missing or broken, while the panel is open.
    pub(crate) fn problems(&self) -> &[Problem] {
        self.source.as_ref().map_or(&[], |source| &source.audit.problems)
    }

    pub(crate) fn is_opening(&self) -> bool {
        self.opening.is_running()
    }

    pub(crate) fn choose(&mut self, entry: &Entry) {
        self.chosen.insert(entry.section, entry.id.clone());
    }
}

impl Session {
    pub(super) fn update_pack(&mut self) {
        self.pack_editing.is_open &= self.pack_editing.covered_tab == self.settings.layout.side_tab;
        if self.is_locked() {
            return;
        }
        self.follow_map_s_pack();
        self.take_news_of_pack();
        self.write_pack();
        self.start_adding();
        self.watch_pack();
        self.audit_pack();
    }

    /// Another map has taken the place of the last.
    pub(super) fn forget_map_s_pack(&mut self) {
        self.pack_editing.followed = None;
        self.pack_editing.chosen.remove(&Section::Tileset);
    }

    pub(crate) fn show_pack_panel(&mut self, is_open: bool) {
        (self.pack_editing.is_open, self.pack_editing.covered_tab) = (is_open, self.settings.layout.side_tab);
    }

    /// The one that the panel shows: the last that was chosen, or else the first. It has no id if there is none.
    pub(crate) fn chosen_entry(&self, section: Section) -> Entry {
        let (pack, chosen) = (self.document.pack(), &self.pack_editing.chosen);
        let tileset = chosen.get(&Section::Tileset).and_then(|id| pack.tileset(id));
        let tileset = tileset.unwrap_or(pack.tileset_of(self.document.map())).id.clone();
        let ids = section.ids(pack, &tileset);
        let id = match section {
            Section::Tileset => Some(tileset.as_str()),
            _ => ids
                .iter()
                .find(|id| chosen.get(&section).is_some_and(|it| it == *id))
                .or(ids.first())
                .copied(),
        };
        Entry { section, id: id.unwrap_or_default().into(), tileset }
    }

    /// Puts the pack that the manifest describes to use, afresh even if it is the same, as its files may not be.
    fn show_manifest(&mut self) {
        let Some(source) = &mut self.pack_editing.source else { return };
        source.trouble.take_if(|trouble| matches!(trouble, Trouble::Unwritten(_)));
        if let (Ok(draft), Ok(pack)) = (Draft::parse(&source.manifest.text), source.manifest.parse()) {
            source.draft = draft;
            source.audit.compare(self.document.pack(), &pack);
            self.document.set_pack(pack.into());
        }
    }
}
