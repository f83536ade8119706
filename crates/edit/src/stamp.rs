//! A piece of a map, to place again.

use std::path::Path;

use highground_map::{FileError, Map};
use serde::{Deserialize, Serialize};

use crate::{EditError, inline};

/// An area with all its layers and objects. It is a small map and is stored as one, so any map up to
/// [`Stamp::MAX_SIDE`] can serve as a stamp. In JSON it is a `data:` URL.
///
/// ```
/// use highground_edit::{Action, Document, Stamp};
/// use highground_map::{Layout, Map};
///
/// let mut document = Document::new(Map::new(Layout::new(16, 16))?);
/// document.apply(&Action::new("cliff.raise").at([16.0, 16.0]).radius(6.0))?;
/// let mut place = Action::new("stamp.place").at([80.0, 80.0]);
/// place.stamp = Some(Stamp::new(document.map().clone())?);
///
/// document.open(Map::new(Layout::new(64, 64))?);
/// document.apply(&place)?;
/// assert_eq!(document.map().surface().height([80.0, 80.0]), Some(6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Stamp(Box<Map>);

impl Stamp {
    /// The most cells along a side.
    pub const MAX_SIDE: u32 = 512;
    /// What the names of stamp files end in.
    pub const EXTENSION: &str = "rtsstamp";

    /// All of a map, as a stamp.
    pub fn new(map: Map) -> Result<Self, EditError> {
        Self::check_size([map.layout().width, map.layout().height])?;
        Ok(Self(Box::new(map)))
    }

    pub(crate) fn check_size([width, height]: [u32; 2]) -> Result<(), EditError> {
        if width.max(height) > Self::MAX_SIDE {
            return Err(EditError::Invalid(format!(
                "the stamp is {width} × {height} cells; the limit is {} a side",
                Self::MAX_SIDE
            )));
        }
        Ok(())
    }

    /// From the bytes of a stamp file or a map file.
    pub fn decode(file: &[u8]) -> Result<Self, EditError> {
        let damaged = |error: FileError| EditError::Invalid(error.to_string());
        let stamp = Self::new(Map::from_bytes(file).map_err(damaged)?)?;
        stamp.map().verify().map_err(damaged)?;
        Ok(stamp)
    }

    /// Writes a file. If anything fails, the file that was there is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.0.save(path)
    }

    /// What it holds.
    pub fn map(&self) -> &Map {
        &self.0
    }
}

impl TryFrom<String> for Stamp {
    type Error = String;

    fn try_from(url: String) -> Result<Self, String> {
        inline::read("stamp", &url, Self::decode)
    }
}

impl From<Stamp> for String {
    fn from(stamp: Stamp) -> Self {
        inline::write("application/octet-stream", &stamp.0.to_bytes())
    }
}
