//! Writing a file so that a failure or a crash leaves the old one whole.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes a temporary file beside `path`, syncs it and renames it into place.
///
/// A link is followed, and an existing file keeps its permissions. A read-only one is refused.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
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
    // Opened like any new file, so that it gets the usual permissions and not a temporary file's private ones.
    let mut temporary =
        tempfile::Builder::new().prefix(".highground-").make_in(folder, |path| fs::File::create_new(path))?;
    let mut writer = BufWriter::new(temporary.as_file_mut());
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
