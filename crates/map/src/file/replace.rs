//! Writing a file so that a failure or a crash leaves the old one whole.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use super::uncached::Uncached;

const TEMPORARY_PREFIX: &str = ".highground-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// Writes a temporary file beside `path`, syncs it and renames it into place.
///
/// A link is followed, and an existing file keeps its permissions. A read-only one is refused. Temporary files that
/// a killed program left in the folder are removed.
#[doc(hidden)]
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    replace(path, |file| write(file))
}

/// [`replace_file`], for a writer that seeks.
pub(super) fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<Uncached>) -> io::Result<()>,
) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::NotFound,
            format!("there is no folder {}", folder.display()),
        ));
    }
    remove_abandoned_files(folder);
    // Opened like any new file, so that it gets the usual permissions and not a temporary file's private ones.
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder, |path| fs::File::create_new(path))?;
    // The lock marks it as in use. Where there are no locks, nobody can take it for abandoned either.
    let _ = temporary.as_file().try_lock();
    let mut writer = BufWriter::with_capacity(super::BUFFER_BYTES, Uncached::new(temporary.as_file()));
    write(&mut writer)?;
    writer.flush()?;
    drop(writer);
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map_err(|failure| failure.error)?;
    // The rename lasts once the folder is synced. Not every system can do that, and the file is whole anyway.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Finds out whether [`replace_file`] could write there, and changes nothing.
#[doc(hidden)]
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match replace_file(path, |_| Err(io::ErrorKind::Interrupted.into())) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
        tried => tried,
    }
}

fn remove_abandoned_files(folder: &Path) {
    let is_abandoned = |entry: &fs::DirEntry| {
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        // One that is new and empty may be about to be locked.
        let is_settled =
            metadata.len() > 0 || metadata.modified().ok()?.elapsed().ok()? > Duration::from_secs(60);
        Some(is_settled && fs::File::open(entry.path()).ok()?.try_lock().is_ok())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && is_abandoned(&entry) == Some(true)
        {
            // It does no harm where it cannot be removed.
            let _ = fs::remove_file(entry.path());
        }
    }
}
