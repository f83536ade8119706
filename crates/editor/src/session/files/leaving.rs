//! New, open, reload and quit, each of which first asks about whatever is unsaved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::entity::Entity;
use highground::map::FileProblem;
use highground::map::limits::MIN_SIDE;
use highground::prelude::{Layout, Map, Patch};

use super::recovery::LostWork;
use super::{Origin, disk};
use crate::session::Session;
use crate::session::jobs::Notice;
use crate::session::questions::Question;
use crate::session::sharing::plan::Plan;

/// Something that puts the present map away.
#[derive(Clone)]
pub(crate) enum Leave {
    /// For a map that has no file yet, and is nothing to lose: an empty one, or a demo.
    New(Box<Map>),
    /// For one that was generated or imported, and so is unsaved from the start.
    Made(Box<Map>),
    Open(PathBuf),
    Recover(Arc<LostWork>),
    /// For another of a game's terrains. This one keeps its changes for as long as the game runs.
    Terrain(Entity),
    /// For one that others edit too.
    Share(Plan),
    Quit,
}

impl Leave {
    fn refusal(&self, session: &Session) -> Option<&'static str> {
        session.game_s_refusal().filter(|_| !matches!(self, Self::Terrain(_) | Self::Quit))
    }
}

pub(super) fn load(path: &Path) -> Result<Map, String> {
    Map::load_verified(path).map_err(|error| match &error.problem {
        FileProblem::Io(error) => disk::trouble(path, error),
        _ => error.to_string(),
    })
}

/// The same as `map`, but sharing all that it can with `other`, so that comparing the two is quick from now on.
pub(super) fn sharing_with(other: &Map, map: Map) -> Map {
    let mut shared = other.clone();
    if Patch::between(other, &map).apply(&mut shared).is_ok() { shared } else { map }
}

impl Session {
    /// Goes ahead, or first asks about a recording and unsaved changes.
    pub(crate) fn leave(&mut self, leave: Leave) {
        if self.refuses(|session| leave.refusal(session)) {
            return;
        }
        self.end_drag();
        self.cancel_steps();
        self.dialogs.clear();
        if self.files.saving.is_running() {
            return self.files.saving.then(|session| session.leave(leave));
        }
        if self.recorded_steps().is_some_and(|steps| steps > 0) {
            return self.stop_recording(Some(leave));
        }
        if self.asks_about_guests(Some(leave.clone())) {
            return;
        }
        if !self.document.has_unsaved_changes() {
            return self.go_ahead(leave);
        }
        let again = leave.clone();
        let without_saving =
            if matches!(leave, Leave::Terrain(_)) { "Don't save" } else { "Discard changes" };
        self.open_dialog(
            Question::new("Save your changes?", self.unsaved_news())
                .choice("Save", |session| session.save(Some(leave)))
                .choice(without_saving, |session| session.go_ahead(again))
                .choice("Cancel", |_| {}),
        );
    }

    /// Reads the map's file again, as a step that can be undone.
    pub(crate) fn reload(&mut self) {
        self.end_drag();
        if self.files.saving.is_running() {
            return self.files.saving.then(Self::reload);
        }
        if !self.document.has_unsaved_changes() {
            return self.start_reloading();
        }
        let text = format!("{} Reloading takes them out, and Undo brings them back.", self.unsaved_news());
        self.open_dialog(
            Question::new("Reload the map?", text)
                .choice("Reload", Self::start_reloading)
                .choice("Cancel", |_| {}),
        );
    }

    pub(super) fn start_reloading(&mut self) {
        let Some(path) = self.path().map(Path::to_owned) else { return };
        let source = path.clone();
        self.apply_work(
            "Reload",
            move |fork, _| {
                let theirs = sharing_with(fork.map(), load(&source)?);
                let replaced = fork.edit("Reload", |map| Ok(std::mem::replace(map, theirs)));
                replaced.map(drop).map_err(|error| error.to_string())
            },
            |session, reloaded| match reloaded {
                Ok(()) => {
                    session.say(format!("Reloaded {}", path.display()));
                    session.settle_on(Origin { path: Some(path), map: session.document.map().clone() }, 0);
                }
                Err(cause) => session.report_failure("The map could not be reloaded", cause),
            },
        );
    }

    /// Puts the present map away for this one. The journal is left to the caller.
    pub(super) fn take_up(&mut self, origin: Origin) {
        self.files.opening.cancel();
        self.replace_map(origin.map.clone());
        let files = &mut self.files;
        (files.latest, files.steps, files.recording) = (origin.map.clone(), 0, None);
        files.origin = origin.into();
        self.note_recent_map();
    }

    /// For a map that has no file.
    pub(in crate::session) fn take_up_map(&mut self, map: Map) {
        self.take_up(Origin { path: None, map });
        self.write_journal();
    }

    /// No file holds any version of the map.
    pub(in crate::session) fn mark_unsaved(&mut self) {
        let nothing = Map::new(Layout::new(MIN_SIDE, MIN_SIDE)).expect("that is the smallest map");
        self.document.mark_saved(nothing);
    }

    fn unsaved_news(&self) -> String {
        let name = &self.document.map().info().name;
        match self.path() {
            _ if self.sharing.is_some() => format!("“{name}” has changes that have not reached the server."),
            Some(path) => format!("“{name}” has changes that are not in {}.", disk::name_of(path)),
            None => format!("“{name}” has not been saved to a file yet."),
        }
    }

    fn go_ahead(&mut self, leave: Leave) {
        if self.refuses(|session| leave.refusal(session)) {
            return;
        }
        self.end_sharing();
        match leave {
            Leave::Terrain(terrain) => self.host.wanted = Some(terrain),
            Leave::New(map) => self.take_up_map(*map),
            Leave::Share(plan) => self.start_sharing(plan),
            Leave::Made(map) => {
                self.take_up(Origin { path: None, map: *map });
                self.mark_unsaved();
                self.write_journal();
            }
            Leave::Open(path) => self.start_opening(path),
            Leave::Recover(work) => self.recover(&work),
            // The pack comes first, since the user may yet go back to it and then needs the journal.
            Leave::Quit => self.leave_pack(|session| {
                session.move_out();
                session.wants_to_quit = true;
            }),
        }
    }

    fn start_opening(&mut self, path: PathBuf) {
        self.open_with(
            ["Opening", "The map could not be opened"],
            || load(&path).map(|map| Origin { path: Some(path), map }),
            |session, origin| {
                session.take_up(origin);
                session.write_journal();
            },
        );
    }

    /// Fetches another map behind the frame, and allows no edit meanwhile.
    pub(in crate::session) fn open_with<T: Send + 'static>(
        &mut self,
        [doing, failure]: [&'static str; 2],
        fetch: impl FnOnce() -> Result<T, String> + Send + 'static,
        then: impl FnOnce(&mut Session, T) + Send + 'static,
    ) {
        self.files.opening.cancel();
        self.files.opening = self.start_job(
            Notice::Cancellable(doing.into()),
            |_| fetch(),
            move |session, fetched| match fetched {
                Ok(fetched) => then(session, fetched),
                Err(cause) => session.report_failure(failure, cause),
            },
        );
    }
}
