//! What the file picker reads from the disk.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use egui_phosphor::regular as icons;

pub(super) struct Entry {
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) is_folder: bool,
    pub(super) bytes: u64,
    pub(super) modified: Option<SystemTime>,
}

pub(super) struct Place {
    pub(super) icon: &'static str,
    pub(super) name: String,
    pub(super) path: PathBuf,
}

/// Any file, if there are no extensions.
pub(super) fn is_of_kind(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.is_empty() || extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Folders and then files of a kind, by name, without the hidden ones. A folder that is not there yet is empty.
pub(super) fn list(folder: &Path, extensions: &[&str]) -> Result<Vec<Entry>, String> {
    let found = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        found => found.map_err(|error| format!("This folder cannot be read: {error}"))?,
    };
    let entry = |found: fs::DirEntry| {
        let (name, path) = (found.file_name().display().to_string(), found.path());
        let file = fs::metadata(&path).ok().filter(|_| !name.starts_with('.'))?;
        let (is_folder, bytes, modified) = (file.is_dir(), file.len(), file.modified().ok());
        (is_folder || is_of_kind(&path, extensions)).then_some(Entry {
            name,
            path,
            is_folder,
            bytes,
            modified,
        })
    };
    let mut entries = Vec::from_iter(found.flatten().filter_map(entry));
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    Ok(entries)
}

/// The folders that are a click away.
pub(super) fn places(maps: Option<PathBuf>, beside_map: Option<PathBuf>) -> Vec<Place> {
    let usual = [
        (icons::MAP_TRIFOLD, "Your maps", maps),
        (icons::MAP_PIN, "Beside this map", beside_map),
        (icons::HOUSE, "Home", dirs::home_dir()),
        (icons::DESKTOP, "Desktop", dirs::desktop_dir()),
        (icons::FILES, "Documents", dirs::document_dir()),
        (icons::DOWNLOAD_SIMPLE, "Downloads", dirs::download_dir()),
        (icons::IMAGE, "Pictures", dirs::picture_dir()),
        (icons::HARD_DRIVE, "Computer", cfg!(unix).then(|| "/".into())),
    ];
    let usual = usual
        .into_iter()
        .filter_map(|(icon, name, path)| Some(Place { icon, name: name.into(), path: path? }));
    let drives = ('C'..='Z').filter(|_| cfg!(windows)).map(|letter| Place {
        icon: icons::HARD_DRIVE,
        name: format!("{letter}:"),
        path: format!("{letter}:\\").into(),
    });
    let mut places = Vec::<Place>::new();
    for place in usual.chain(drives.filter(|drive| drive.path.is_dir())) {
        if places.iter().all(|other| other.path != place.path) {
            places.push(place);
        }
    }
    places
}

/// Where a typed name leads from a folder. It may be a whole path, or start with `~` or `..`.
pub(super) fn resolve(folder: &Path, name: &str) -> PathBuf {
    let home = Path::new(name).strip_prefix("~").ok().zip(dirs::home_dir());
    let mut path = PathBuf::new();
    for part in home.map_or_else(|| folder.join(name), |(rest, home)| home.join(rest)).components() {
        match part {
            std::path::Component::ParentDir => _ = path.pop(),
            part => path.push(part),
        }
    }
    path
}
