//! Maps that come from a running game, and not from a file.

use std::path::PathBuf;
use std::sync::Arc;

use highground::prelude::Map;

use super::Origin;
use super::leaving::load;
use crate::session::Session;
use crate::session::jobs::{Job, Notice};

impl Session {
    pub(in crate::session) fn is_saving(&self) -> bool {
        self.files.saving.is_running()
    }

    /// Whether this is the map as it was last opened or saved.
    pub(in crate::session) fn is_in_file(&self, map: &Map) -> bool {
        self.path().is_some() && self.files.origin.map == *map
    }

    /// As a step. What the game has made is none of the user's unsaved work.
    pub(in crate::session) fn take_game_s_version(&mut self, version: Map, has_user_s_edits: bool) {
        let before = self.document.map().clone();
        // Nothing in it can fail.
        _ = self.document.edit("Change by the game", |map| Ok(std::mem::replace(map, version.clone())));
        self.keep_step(None);
        self.follow_map(&before);
        if !has_user_s_edits {
            self.settle_on(Origin { path: None, map: version }, 0);
        }
    }

    /// If the map has no file, the first of these that holds it becomes that.
    pub(in crate::session) fn look_for_map_in(&mut self, files: Vec<PathBuf>) -> Job {
        if self.path().is_some() || files.is_empty() {
            return Job::default();
        }
        let (origin, map) = (self.files.origin.clone(), self.files.origin.map.clone());
        self.start_job(
            Notice::Quiet,
            move |_| files.into_iter().find(|file| load(file).is_ok_and(|held| held == map)),
            move |session, path| {
                if path.is_some() && Arc::ptr_eq(&origin, &session.files.origin) {
                    session.settle_on(Origin { path, map: origin.map.clone() }, session.files.steps);
                }
            },
        )
    }

    /// Finishes what must not wait until the editor is shown again.
    pub(in crate::session) fn pause_files(&mut self) {
        while self.is_saving() {
            self.wait_for(&self.files.saving.job.clone());
            self.update_saving();
        }
        self.update_settings();
    }
}
