//! Paths inside a pack, which must mean the same on every system.

use std::path::{Path, PathBuf};

/// The path that `text` names from the folder `start`, with either kind of slash and with no `.` or `..` left.
/// It is `None` if it is absolute, or climbs above where `start` itself starts.
#[doc(hidden)]
pub fn relative_path(start: &Path, text: &str) -> Option<PathBuf> {
    if text.starts_with(['/', '\\']) || text.contains(':') {
        return None;
    }
    let mut path = start.to_path_buf();
    for part in text.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => path.pop().then_some(())?,
            name => path.push(name),
        }
    }
    Some(path)
}

/// `folder.join(path)`, with each name that is not there replaced by one that differs only in letter case.
#[doc(hidden)]
pub fn find_file(folder: &Path, path: &Path) -> PathBuf {
    path.iter().fold(folder.to_path_buf(), |folder, name| {
        let exact = folder.join(name);
        if exact.exists() {
            return exact;
        }
        let wanted = name.to_string_lossy().to_lowercase();
        let names =
            folder.join(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let found = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min();
        found.map_or(exact, |name| folder.join(name))
    })
}
