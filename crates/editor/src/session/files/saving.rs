//! Writing the map to its file, but never over what another program put there.

use std::fs;
use std::path::{Path, PathBuf};

use highground::prelude::Map;

use super::{EXTENSION, Leave, MAP_FILES, Origin, disk};
use crate::session::Session;
use crate::session::jobs::{Job, Notice};
use crate::session::questions::{FileRequest, FileUse, Question};

type Sequel = Box<dyn FnOnce(&mut Session) + Send + Sync>;

#[derive(Default)]
pub(super) struct Saving {
    pub(super) job: Job,
    /// What was asked for meanwhile.
    waiting: Vec<Sequel>,
}

impl Saving {
    pub(super) fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// Once the save that is running has gone well.
    pub(super) fn then(&mut self, sequel: impl FnOnce(&mut Session) + Send + Sync + 'static) {
        self.waiting.push(Box::new(sequel));
    }
}

enum Setback {
    ChangedElsewhere,
    Failed(String),
}

impl Origin {
    /// Whether writing to `path` would replace something other than this map. It goes by what the file holds,
    /// since its time says too little on some disks and too much after a checkout.
    fn is_outdated_by(&self, path: &Path) -> bool {
        let is_ours = self.path.as_ref().is_some_and(|own| disk::is_same_file(own, path));
        let is_unchanged = |bytes: &[u8]| {
            bytes == self.map.to_bytes() || Map::from_bytes(bytes).is_ok_and(|map| map == self.map)
        };
        is_ours && disk::read(path).is_ok_and(|bytes| !is_unchanged(&bytes))
    }
}

impl Session {
    /// Saves, asking where if need be, and then leaves if that went well.
    pub(crate) fn save(&mut self, then: Option<Leave>) {
        match self.path() {
            _ if self.files.saving.is_running() => self.files.saving.then(|session| session.save(then)),
            Some(path) => self.save_to(path.into(), then),
            None if then.is_none() && self.is_kept_by_server() => {
                self.say("Every step on a shared map is saved by itself. Save as makes a copy")
            }
            None => self.save_as(then),
        }
    }

    pub(crate) fn save_as(&mut self, then: Option<Leave>) {
        let name = format!("{}.{EXTENSION}", self.file_stem());
        let folder = self.open_game_s_folder().or_else(|| self.folder_to_save_in());
        let request =
            FileRequest { title: "Save the map", purpose: FileUse::Save, kind: MAP_FILES, folder, name };
        self.ask_for_file(request, |session, path| session.save_to(path, then));
    }

    pub(crate) fn save_to(&mut self, path: PathBuf, then: Option<Leave>) {
        self.start_saving(path, false, then);
    }

    /// The map's own or, if it has none or that is gone, the folder for maps.
    pub(super) fn folder_to_save_in(&self) -> Option<PathBuf> {
        let own = self.path().and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let has_moved_in = self.files.journal.is_some();
        own.filter(|folder| folder.is_dir()).or_else(|| {
            self.maps_folder()
                .filter(|folder| folder.is_dir() || has_moved_in && fs::create_dir_all(folder).is_ok())
        })
    }

    pub(super) fn update_saving(&mut self) {
        if !self.files.saving.is_running() {
            std::mem::take(&mut self.files.saving.waiting).into_iter().for_each(|sequel| sequel(self));
        }
    }

    fn start_saving(&mut self, path: PathBuf, overwrites: bool, then: Option<Leave>) {
        if self.files.saving.is_running() {
            return self.files.saving.then(move |session| session.start_saving(path, overwrites, then));
        }
        self.end_drag();
        // Else the map that is coming would take this one's file for its own.
        self.files.opening.cancel();
        let (map, steps) = (self.document.map().clone(), self.files.steps);
        let (origin, target) = (self.files.origin.clone(), path.clone());
        let write = move || {
            let bytes = map.to_bytes();
            if !overwrites && origin.is_outdated_by(&target) {
                return Err(Setback::ChangedElsewhere);
            }
            disk::write(&target, &bytes).map(|()| map).map_err(Setback::Failed)
        };
        self.files.saving.job = self.start_job(
            Notice::Shown("Saving".into()),
            |_| write(),
            move |session, saved| match saved {
                Ok(map) => {
                    session.say(format!("Saved {}", path.display()));
                    let steps = session.files.steps.saturating_sub(steps);
                    session.settle_on(Origin { path: Some(path), map }, steps);
                    session.await_echo();
                    then.into_iter().for_each(|leave| session.leave(leave));
                }
                Err(setback) => {
                    session.files.saving.waiting.clear();
                    session.write_journal();
                    session.open_dialog(setback.question(path, overwrites, then));
                }
            },
        );
    }
}

impl Setback {
    fn question(self, path: PathBuf, overwrites: bool, then: Option<Leave>) -> Question {
        let then_too = then.clone();
        let elsewhere = |session: &mut Session| session.save_as(then_too);
        let question = match self {
            Self::ChangedElsewhere => Question::new(
                "The file has changed",
                "It no longer holds the map that you opened or last saved.\n\
                 Save as keeps both, Overwrite keeps yours, and Reload takes the file's.",
            )
            .cause(path.display().to_string())
            .choice("Save as…", elsewhere)
            .choice("Overwrite", |session| session.start_saving(path, true, then))
            .choice("Reload", Session::start_reloading),
            Self::Failed(cause) => Question::new(
                "The map was not saved",
                "Nothing is lost: your changes are still in the editor, and any earlier file is as it was.",
            )
            .cause(cause)
            .choice("Save as…", elsewhere)
            .choice("Try again", move |session| session.start_saving(path, overwrites, then)),
        };
        question.choice("Cancel", |_| {})
    }
}
