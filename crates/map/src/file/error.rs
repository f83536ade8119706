//! Why a map could not be read or written.

use std::fmt;
use std::path::{Path, PathBuf};

/// A map file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file, unless the bytes came from memory.
    pub path: Option<PathBuf>,
    /// What is wrong.
    pub problem: FileProblem,
}

/// What is wrong with a map file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileProblem {
    /// The system could not read or write it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is some other kind of file.
    #[error("not a Highground map: it does not start with RTSMAP")]
    NotAMap,
    /// It has this feature of a later format.
    #[error("this map needs a newer version of Highground, for its {0}")]
    NeedsNewerReader(String),
    /// Part of it is missing, altered or past a limit.
    #[error("cannot read {place}: {cause}")]
    Damaged {
        /// The header, or a section and where it starts.
        place: String,
        /// What is wrong there.
        cause: String,
    },
}

impl FileError {
    pub(super) fn new(path: Option<&Path>, problem: FileProblem) -> Self {
        Self { path: path.map(Path::to_path_buf), problem }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(f, "{}: {}", path.display(), self.problem),
            None => self.problem.fmt(f),
        }
    }
}
