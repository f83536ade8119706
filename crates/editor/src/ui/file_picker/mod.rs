//! Choosing a file. Drawn by egui, so that it works on a desktop that has no file dialog of its own.

mod folders;
#[cfg(test)]
mod tests;
mod view;

use std::fs;
use std::path::{Path, PathBuf};

use bevy_egui::egui::Context;

use self::folders::{Entry, Place};
use super::dialog::{self, Dialog};
use crate::session::Session;
use crate::session::maps::forecast::Forecast;
use crate::session::questions::{FileRequest, FileUse};

type Sequel = Box<dyn FnOnce(&mut Session, PathBuf) + Send + Sync>;

pub(crate) struct FilePicker {
    request: FileRequest,
    then: Option<Sequel>,
    /// Empty until it is first shown.
    places: Vec<Place>,
    folder: PathBuf,
    listing: Listing,
    name: String,
    /// Whether the name was typed, and so narrows the list.
    is_typed: bool,
    wants_focus: bool,
    /// The entry that was clicked or reached by the arrows. Its name may not survive as text.
    marked: Option<PathBuf>,
    shows_all_files: bool,
    problem: Option<String>,
    /// A file that is there already, while the user decides.
    to_replace: Option<PathBuf>,
}

/// What a folder holds, of files with these extensions.
type Listing = Forecast<(PathBuf, &'static [&'static str]), Vec<Entry>>;

impl FilePicker {
    pub(crate) fn new(request: FileRequest, then: Sequel) -> Self {
        Self {
            name: if request.purpose == FileUse::Open { String::new() } else { request.name.clone() },
            request,
            then: Some(then),
            places: Vec::new(),
            folder: PathBuf::new(),
            listing: Listing::default(),
            is_typed: false,
            wants_focus: true,
            marked: None,
            shows_all_files: false,
            problem: None,
            to_replace: None,
        }
    }

    pub(crate) fn pick(&mut self, session: &mut Session, path: PathBuf) {
        if let Some(then) = self.then.take() {
            then(session, path);
        }
    }

    fn find_start(&mut self, session: &Session) {
        let absolute = |path: &Path| std::path::absolute(path).ok();
        let beside_map = session.path().and_then(absolute).and_then(|path| Some(path.parent()?.to_owned()));
        let maps = session.maps_folder();
        // The maps folder is made when something is first saved in it. Until then it has nothing to open.
        let usable = maps.clone().filter(|folder| self.request.purpose != FileUse::Open || folder.is_dir());
        let start = self.request.folder.clone().or(beside_map.clone()).or(usable).or_else(dirs::home_dir);
        self.folder = absolute(&start.unwrap_or(".".into())).unwrap_or_default();
        self.places = folders::places(maps, beside_map);
    }

    fn go_to(&mut self, folder: PathBuf) {
        // A name to save under is kept, unless it was typed to get here.
        if self.request.purpose != FileUse::Save {
            self.name.clear();
        } else if self.target() == folder {
            self.name = self.request.name.clone();
        }
        (self.folder, self.marked, self.problem, self.to_replace) = (folder, None, None, None);
        (self.is_typed, self.wants_focus) = (false, true);
    }

    fn mark(&mut self, entry: &Entry) {
        if !entry.is_folder || self.request.purpose != FileUse::Save {
            self.name.clone_from(&entry.name);
        }
        (self.marked, self.problem, self.to_replace) = (Some(entry.path.clone()), None, None);
        (self.is_typed, self.wants_focus) = (false, true);
    }

    fn target(&self) -> PathBuf {
        self.marked.clone().unwrap_or_else(|| folders::resolve(&self.folder, self.name.trim()))
    }

    /// Enter, or the main button: goes into a folder, or gives what was chosen. `first` is at the top of the list.
    fn confirm(&mut self, first: Option<&Entry>) -> Option<PathBuf> {
        let (mut path, extensions) = (self.target(), self.request.kind.1);
        let is_blank = self.marked.is_none() && self.name.trim().is_empty();
        if self.request.purpose == FileUse::Open && !path.exists() {
            path = first.filter(|_| self.is_typed).map_or(path, |entry| entry.path.clone());
        }
        match self.request.purpose {
            FileUse::Folder if path.is_file() => self.problem = Some("That is a file, not a folder.".into()),
            FileUse::Folder => return Some(path),
            _ if is_blank => self.problem = Some("Choose a file, or type its name.".into()),
            _ if path.is_dir() => self.go_to(path),
            FileUse::Open if path.exists() => return Some(path),
            FileUse::Open => self.problem = Some(format!("There is no {}.", path.display())),
            FileUse::Save => {
                if !folders::is_of_kind(&path, extensions) {
                    path.add_extension(extensions[0]);
                }
                if path.exists() && self.to_replace.as_ref() != Some(&path) {
                    self.to_replace = Some(path);
                } else {
                    return self.make_room(path);
                }
            }
        }
        None
    }

    fn make_room(&mut self, path: PathBuf) -> Option<PathBuf> {
        let folder = path.parent()?;
        let made = fs::create_dir_all(folder);
        self.problem = made.err().map(|error| format!("{} could not be made: {error}", folder.display()));
        self.problem.is_none().then_some(path)
    }

    /// Under the name that is typed.
    fn make_folder(&mut self) {
        let folder = self.target();
        match fs::create_dir_all(&folder) {
            Ok(()) => self.go_to(folder),
            Err(error) => self.problem = Some(format!("{} could not be made: {error}", folder.display())),
        }
    }
}

impl Dialog for FilePicker {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        if self.places.is_empty() {
            self.find_start(session);
        }
        let extensions = if self.shows_all_files { &[] } else { self.request.kind.1 };
        let mut listing = std::mem::take(&mut self.listing);
        let list = |(folder, extensions): (PathBuf, _), _: &_| folders::list(&folder, extensions);
        let entries = listing.follow(session, &(self.folder.clone(), extensions), list);
        let mut chosen = None;
        let stays = dialog::modal(context, self.request.title, 720.0, |ui| {
            let answer = self.contents(ui, entries);
            let stays = matches!(answer, view::Answer::None);
            if let view::Answer::Chosen(path) = answer {
                chosen = Some(path);
            }
            stays
        });
        self.listing = listing;
        chosen.into_iter().for_each(|path| self.pick(session, path));
        stays
    }
}
