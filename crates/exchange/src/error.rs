//! Why a file could not be imported or exported.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// What is wrong, before it is known with which file.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A file that could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct ExchangeError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub cause: String,
}

impl ExchangeError {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}
