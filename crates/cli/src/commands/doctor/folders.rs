//! The folders that are written to. Nothing is left in them, and none is made.

use std::env;
use std::path::Path;

use anyhow::ensure;
use highground::edit::checks::{Finding, Severity};
use highground_content::cache_folder;

use crate::files::check_writable;

pub fn check() -> [Finding; 2] {
    let current = env::current_dir().unwrap_or_else(|_| ".".into());
    let maps =
        judge("folder", &current, Severity::Error, "Maps cannot be saved there; work in another folder");
    let remedy = "Textures will be made anew at each start; name another folder in HIGHGROUND_CACHE";
    let cache = match cache_folder() {
        Some(folder) => judge("cache", &current.join(folder), Severity::Warning, remedy),
        None => Finding::new(Severity::Warning, "cache", format!("There is no cache folder. {remedy}.")),
    };
    [maps, cache]
}

fn judge(code: &'static str, folder: &Path, severity: Severity, remedy: &str) -> Finding {
    let name = folder.display();
    match try_writing(folder) {
        Ok(()) => Finding::new(Severity::Note, code, format!("{name} can be written to.")),
        Err(error) => Finding::new(
            severity,
            code,
            format!("{name} cannot be written to: {}. {remedy}.", error.root_cause()),
        ),
    }
}

/// A folder that is not there yet can be made if the nearest one above it can be written to.
fn try_writing(folder: &Path) -> anyhow::Result<()> {
    let existing = folder.ancestors().find(|path| path.symlink_metadata().is_ok()).unwrap_or(folder);
    ensure!(existing.is_dir(), "{} is not a folder", existing.display());
    check_writable(&existing.join("highground-doctor"))
}
