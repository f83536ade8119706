//! Names for files, and plain words for what a disk refuses.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use highground::map::replace_file;

/// Names the file and the cause.
pub(in crate::session) fn trouble(path: &Path, error: &io::Error) -> String {
    let own_words = error.to_string();
    let cause = match error.kind() {
        _ if error.raw_os_error().is_none() => &own_words,
        ErrorKind::StorageFull => "the disk is full",
        ErrorKind::QuotaExceeded => "your share of the disk is full",
        ErrorKind::FileTooLarge => "the system allows no file this large there",
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only",
        ErrorKind::PermissionDenied => "you have no permission for it or its folder",
        ErrorKind::NotFound => "there is no such file",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => "a file is where its folder should be",
        ErrorKind::IsADirectory => "it is a folder",
        _ => own_words.split(" (os error").next().unwrap_or_default(),
    };
    format!("{}: {cause}", path.display())
}

/// If anything fails, the file that was there is whole.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    replace_file(path, |file| file.write_all(bytes)).map_err(|error| trouble(path, &error))
}

/// Refuses a device or a pipe, which might never end.
pub(in crate::session) fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    fs::read(path)
}

/// Writes `a.WORD.EXTENSION` beside `a.*`, numbered if that would replace something else.
pub(super) fn write_beside(
    path: &Path,
    word: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf, String> {
    let words = iter::once(word.into()).chain((2..).map(|number| format!("{word}-{number}")));
    let mut names = words.map(|word: String| path.with_extension(format!("{word}.{extension}")));
    let is_free =
        |name: &PathBuf| name.symlink_metadata().is_err() || read(name).is_ok_and(|old| old == bytes);
    let name = names.find(is_free).expect("the numbers never run out");
    write(&name, bytes).map(|()| name)
}

pub(in crate::session) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    real(one) == real(other)
}
