//! The state of the editor, and all that a user can do to it, with no window in sight.

mod files;
mod outlook;
mod palette;
mod pointer;
mod task;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::prelude::Resource;
pub(crate) use files::{Dialog, EXTENSION, Leave, NewMap};
use highground::edit::{Document, EditError, Note, Outcome};
use highground::prelude::Map;
pub(crate) use palette::categories;

use self::files::Files;
use self::outlook::Outlook;
use self::palette::Palette;
use self::pointer::Pointer;
use self::task::Task;

#[derive(Resource)]
pub(crate) struct Session {
    pub(crate) document: Document,
    pub(crate) palette: Palette,
    pub(crate) dialog: Option<Dialog>,
    /// What came of the last thing done.
    pub(crate) message: Option<Note>,
    pub(crate) shows_pathing: bool,
    /// Whether Shift is held.
    pub(crate) inverts: bool,
    pub(crate) wants_framing: bool,
    pub(crate) wants_to_quit: bool,
    pointer: Pointer,
    files: Files,
    task: Option<Task>,
    outlook: Outlook,
}

impl Session {
    pub(crate) fn new(map: Map, path: Option<PathBuf>) -> Self {
        Self {
            palette: Palette::new(&map),
            document: Document::new(map),
            dialog: None,
            message: None,
            shows_pathing: false,
            inverts: false,
            wants_framing: true,
            wants_to_quit: false,
            pointer: Pointer::default(),
            files: Files::new(path),
            task: None,
            outlook: Outlook::default(),
        }
    }

    /// The map's name, with a star while it has unsaved changes.
    pub(crate) fn title(&self) -> String {
        let name = self.document.map().info().name.replace(char::is_control, " ");
        format!("{name}{}", if self.document.has_unsaved_changes() { "*" } else { "" })
    }

    pub(crate) fn undo(&mut self) {
        self.release();
        self.cancel_task();
        let name = self.document.undo_name().map(|name| format!("Undid {name}"));
        let undone = self.document.undo();
        self.report(undone.map(|_| Note::status(name.unwrap_or("Nothing to undo".into()))));
    }

    pub(crate) fn redo(&mut self) {
        self.release();
        self.cancel_task();
        let name = self.document.redo_name().map(|name| format!("Redid {name}"));
        let redone = self.document.redo();
        self.report(redone.map(|_| Note::status(name.unwrap_or("Nothing to redo".into()))));
    }

    fn report_outcome(&mut self, outcome: Result<Outcome, EditError>) {
        match outcome {
            Ok(outcome) => {
                let nothing = (!outcome.changed).then(|| Note::status("That changed nothing"));
                self.message = outcome.notes.into_iter().max_by_key(|note| note.is_warning).or(nothing);
            }
            Err(error) => self.report(Err(error)),
        }
    }

    fn report(&mut self, result: Result<Note, EditError>) {
        self.message = Some(result.unwrap_or_else(|error| Note::warning(error.to_string())));
    }
}
