//! The user's work on disk: the map's file, the journal, recordings and the settings. None of it may lose work
//! or hold up a frame.

pub(super) mod disk;
mod from_game;
pub(crate) mod journal;
mod leaving;
mod recording;
pub(crate) mod recovery;
mod saving;
mod scripts;
mod settings_file;
#[cfg(test)]
mod tests;
mod transcript;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use highground::prelude::{Action, Map};

use self::journal::Journal;
pub(crate) use self::leaving::Leave;
use self::recording::Recording;
use self::recovery::Recovery;
use self::saving::Saving;
use self::settings_file::SettingsFile;
use super::Session;
use super::jobs::Job;

pub(crate) const EXTENSION: &str = "rtsmap";
pub(crate) const MAP_FILES: (&str, &[&str]) = ("Highground maps", &[EXTENSION]);
const MOST_RECENT_MAPS: usize = 12;

/// The map as it was last opened or saved, and so what its file should hold.
pub(crate) struct Origin {
    path: Option<PathBuf>,
    map: Map,
}

pub(crate) struct Files {
    origin: Arc<Origin>,
    /// The map after the last step.
    latest: Map,
    /// How many steps, undos and redos lead from the origin to it.
    steps: usize,
    saving: Saving,
    opening: Job,
    journal: Option<Journal>,
    recovery: Recovery,
    recording: Option<Recording>,
    settings: Option<SettingsFile>,
}

impl Files {
    pub(super) fn new(map: &Map, path: Option<PathBuf>) -> Self {
        Self {
            origin: Arc::new(Origin { path, map: map.clone() }),
            latest: map.clone(),
            steps: 0,
            saving: Saving::default(),
            opening: Job::default(),
            journal: None,
            recovery: Recovery::default(),
            recording: None,
            settings: None,
        }
    }
}

impl Session {
    /// Starts using the user's own folders, for settings and the journal. Each game has journals of its own, so that
    /// it is offered no other game's maps.
    pub(crate) fn move_in(&mut self) {
        let mut own = PathBuf::from("highground");
        if self.host.is_game {
            let program = std::env::current_exe().unwrap_or_default();
            own.extend(["games".as_ref(), program.file_stem().unwrap_or_default()]);
        }
        match dirs::config_dir().zip(dirs::state_dir().or_else(dirs::data_local_dir)) {
            Some((config, state)) => self.move_into(&config.join("highground"), &state.join(own)),
            None => self.warn("There is no home folder, so neither settings nor unsaved work can be kept"),
        }
    }

    pub(crate) fn move_into(&mut self, config: &Path, state: &Path) {
        self.open_settings(config.join("settings.json"));
        self.files.journal = Some(Journal::new(state.join("journals")));
        self.files.recovery.is_due = true;
        self.note_recent_map();
    }

    /// The user has saved or given up all their work, and the editor is about to close.
    fn move_out(&mut self) {
        self.close_settings();
        self.files.journal.take().into_iter().for_each(Journal::close);
    }

    pub(super) fn update_files(&mut self) {
        self.update_saving();
        self.update_journal();
        self.update_recovery();
        self.update_settings();
    }

    /// A step is over, or an undo or redo. `action` made it, if one did. The map may be unchanged.
    pub(super) fn keep_step(&mut self, action: Option<&Action>) {
        if let Some(before) = self.keep_version(action) {
            self.share_step(action, &before);
        }
    }

    /// The map may have changed, by whoever's hand. If so, gives it as it was.
    pub(super) fn keep_version(&mut self, action: Option<&Action>) -> Option<Map> {
        let (files, map) = (&mut self.files, self.document.settled_map());
        let before =
            Some(std::mem::replace(&mut files.latest, map.clone())).filter(|before| before != map)?;
        if let Some(recording) = &mut files.recording {
            recording.add(action, &before, map);
        }
        files.steps += 1;
        if !self.document.has_unsaved_changes() {
            // Undo gives an equal map that shares less with the saved one, and each frame compares the two.
            self.document.mark_saved(self.document.map().clone());
        }
        self.write_journal();
        Some(before)
    }

    /// The map as it was last opened or saved, or when sharing began.
    pub(super) fn saved_map(&self) -> &Map {
        &self.files.origin.map
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.files.origin.path.as_deref()
    }

    /// The map's name, fit for naming a file.
    pub(crate) fn file_stem(&self) -> String {
        if let Some(stem) = self.path().and_then(Path::file_stem) {
            return stem.display().to_string();
        }
        let name = self.document.map().info().name.to_lowercase();
        let words: Vec<_> =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "map".into() } else { words.join("-").chars().take(60).collect() }
    }

    /// Why a command that needs a map cannot run.
    pub(crate) fn lacks_map(&self) -> Option<&'static str> {
        (self.maps.shows_start_screen && !self.maps.can_go_back).then_some("Open a map first")
    }

    /// Why one that changes the map cannot, since nobody would see it happen.
    pub(crate) fn hides_map(&self) -> Option<&'static str> {
        self.lacks_map().or(self.maps.shows_start_screen.then_some("Go back to the map first"))
    }

    pub(super) fn is_opening(&self) -> bool {
        self.files.opening.is_running()
    }

    pub(super) fn cancel_opening(&self) {
        self.files.opening.cancel();
    }

    /// The file at `path` holds this map now, from which `steps` lead to the one in the editor.
    fn settle_on(&mut self, origin: Origin, steps: usize) {
        self.document.mark_saved(origin.map.clone());
        (self.files.origin, self.files.steps) = (origin.into(), steps);
        self.note_recent_map();
        self.write_journal();
    }

    pub(super) fn settle_on_map(&mut self, path: Option<PathBuf>, map: Map) {
        self.settle_on(Origin { path, map }, 0);
    }

    fn note_recent_map(&mut self) {
        let Some(path) = self.path().and_then(|path| std::path::absolute(path).ok()) else { return };
        let recent = &mut self.settings.recent_maps;
        recent.retain(|other| *other != path);
        recent.insert(0, path);
        recent.truncate(MOST_RECENT_MAPS);
    }
}
