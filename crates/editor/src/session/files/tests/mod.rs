mod fidgeting;
mod hardship;
mod journal;
mod recording;
mod saving;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};

use highground::prelude::*;
use tempfile::TempDir;

use crate::session::Session;
use crate::testing::{Editor, flat};

/// A user's folders, which outlast the editors that run in them. Dropping an editor is a crash.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn session(&self, map: Map, path: Option<PathBuf>) -> Session {
        let mut session = Session::new(map, path);
        session.move_into(&self.path("config"), &self.path("state"));
        session.settings.maps_folder = Some(self.path("maps"));
        session
    }

    /// On a flat map with no file.
    fn start(&self) -> Editor {
        Editor::with(self.session(flat(), None))
    }

    /// On the map in this file, which is made if it is not there.
    fn open(&self, name: &str) -> Editor {
        let path = self.path(name);
        if !path.exists() {
            named(path.file_stem().unwrap().to_str().unwrap()).save(&path).unwrap();
        }
        Editor::with(self.session(load(&path), Some(path)))
    }

    fn journals(&self) -> Vec<PathBuf> {
        let mut files = files_in(&self.path("state/journals"));
        files.retain(|path| path.extension().is_some_and(|extension| extension == "journal"));
        files
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn named(name: &str) -> Map {
    let mut map = flat();
    map.edit_info(|info| info.name = name.into()).unwrap();
    map
}

fn load(path: &Path) -> Map {
    Map::load_verified(path).unwrap()
}

/// Raises a cliff with the pointer, and gives the map as it then is.
fn raise(editor: &mut Editor, at: [f32; 2]) -> Map {
    let before = editor.map().clone();
    assert_ne!(editor.choose("cliff.raise").click_at(at).map(), &before);
    editor.map().clone()
}
