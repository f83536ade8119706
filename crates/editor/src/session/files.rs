//! New, open, save and quit, none of which may lose work or hold up a frame.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use highground::edit::{BrushImage, Note};
use highground::map::{FileError, MapError};
use highground::prelude::{ContentPack, Layout, Map, Symmetry};

use super::Session;

pub(crate) const EXTENSION: &str = "rtsmap";

/// A question that the editor is waiting on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    NewMap(NewMap),
    Open,
    BrushImage,

    SaveAs,
    UnsavedChanges,
    Failure { title: &'static str, cause: String },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NewMap {
    pub(crate) name: String,
    pub(crate) size: [u32; 2],
    pub(crate) symmetry: Symmetry,
}

impl Default for NewMap {
    fn default() -> Self {
        Self { name: "Untitled".into(), size: [128; 2], symmetry: Symmetry::Rotate2 }
    }
}

impl NewMap {
    pub(crate) fn build(&self, pack: &ContentPack) -> Result<Map, MapError> {
        let mut map = Map::new(Layout::new(self.size[0], self.size[1]))?;
        map.edit_info(|info| (info.name, info.symmetry) = (self.name.clone(), self.symmetry))?;
        map.edit_info(|info| pack.adopt(info))?;
        Ok(map)
    }
}

/// Something that puts the present map away.
pub(crate) enum Leave {
    New(Box<Map>),
    Open(PathBuf),
    Quit,
}

pub(super) struct Files {
    path: Option<PathBuf>,
    job: Option<Job>,
    /// What is to follow once unsaved changes have been dealt with.
    pending: Option<Leave>,
}

impl Files {
    pub(super) fn new(path: Option<PathBuf>) -> Self {
        Self { path, job: None, pending: None }
    }
}

/// A thread that saves or opens a file, and gives back the map that is in it.
struct Job {
    path: PathBuf,
    is_save: bool,
    thread: JoinHandle<Result<Map, FileError>>,
}

impl Session {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.files.path.as_deref()
    }

    pub(crate) fn activity(&self) -> Option<&'static str> {
        self.files.job.as_ref().map(|job| if job.is_save { "Saving…" } else { "Opening…" })
    }

    pub(super) fn is_opening(&self) -> bool {
        self.files.job.as_ref().is_some_and(|job| !job.is_save)
    }

    pub(crate) fn open_dialog(&mut self, dialog: Dialog) {
        self.release();
        self.dialog = Some(dialog);
    }

    /// Makes a picture the shape of the brush.
    pub(crate) fn load_brush_image(&mut self, path: &Path) {
        let bytes = std::fs::read(path).map_err(|error| error.to_string());
        self.dialog =
            match bytes.and_then(|bytes| BrushImage::decode(&bytes).map_err(|error| error.to_string())) {
                Ok(image) => {
                    self.palette.brush_image = Some(image);
                    None
                }
                Err(cause) => Some(Dialog::Failure {
                    title: "The picture could not be used",
                    cause: format!("{}: {cause}", path.display()),
                }),
            };
    }

    /// Closes the dialog, and drops whatever was waiting on it.
    pub(crate) fn dismiss_dialog(&mut self) {
        (self.dialog, self.files.pending) = (None, None);
    }

    pub(crate) fn save(&mut self) {
        self.finish_file_job(true);
        match self.files.path.clone() {
            Some(path) => self.save_as(path),
            None => self.open_dialog(Dialog::SaveAs),
        }
    }

    pub(crate) fn save_as(&mut self, path: PathBuf) {
        self.release();
        self.finish_file_job(true);
        self.dialog = None;
        let (map, target) = (self.document.map().clone(), path.clone());
        self.files.job =
            Some(Job { path, is_save: true, thread: thread::spawn(move || map.save(target).map(|()| map)) });
    }

    /// Goes ahead, or first asks about unsaved changes.
    pub(crate) fn leave(&mut self, leave: Leave) {
        self.release();
        self.cancel_task();
        self.dismiss_dialog();
        self.finish_file_job(true);
        if self.dialog.is_some() {
            return;
        }
        self.files.pending = Some(leave);
        if self.document.has_unsaved_changes() {
            self.dialog = Some(Dialog::UnsavedChanges);
        } else {
            self.go_ahead();
        }
    }

    /// Does what was waiting, whatever is unsaved.
    pub(crate) fn go_ahead(&mut self) {
        self.dialog = None;
        match self.files.pending.take() {
            Some(Leave::New(map)) => self.start_on(*map, None),
            Some(Leave::Open(path)) => {
                let source = path.clone();
                self.files.job =
                    Some(Job { path, is_save: false, thread: thread::spawn(|| Map::load_verified(source)) });
            }
            Some(Leave::Quit) => self.wants_to_quit = true,
            None => {}
        }
    }

    /// Takes the result of saving or opening, if it is ready or `waits`.
    pub(crate) fn finish_file_job(&mut self, waits: bool) {
        let Some(Job { path, is_save, thread }) =
            self.files.job.take_if(|job| waits || job.thread.is_finished())
        else {
            return;
        };
        let result =
            thread.join().map_err(|_| format!("{}: an internal error stopped the work", path.display()));
        match result.and_then(|result| result.map_err(|error| error.to_string())) {
            Ok(map) if is_save => {
                self.document.mark_saved(map);
                self.message = Some(Note::status(format!("Saved {}", path.display())));
                self.files.path = Some(path);
                if let Some(leave) = self.files.pending.take() {
                    self.leave(leave);
                }
            }
            Ok(map) => self.start_on(map, Some(path)),
            Err(cause) => {
                self.files.pending = None;
                let title = if is_save { "The map was not saved" } else { "The map could not be opened" };
                self.open_dialog(Dialog::Failure { title, cause });
            }
        }
    }

    fn start_on(&mut self, map: Map, path: Option<PathBuf>) {
        self.cancel();
        self.palette.symmetry = map.info().symmetry;
        self.document.open(map);
        (self.files.path, self.message, self.wants_framing) = (path, None, true);
    }
}
