//! The `.json` that is written beside an exported heightmap, and read when that comes back.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use highground_map::limits::MAX_HEIGHT;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Cause;
use crate::text;

const MAX_BYTES: u64 = 1 << 20;

/// What the picture or the raw samples cannot say themselves. Later versions may add fields.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sidecar {
    /// [`Sidecar::FORMAT`], which tells it from another program's file of the same name.
    pub format: String,
    /// Columns and rows.
    pub samples: [u32; 2],
    /// Metres from west to east and from north to south.
    pub extent: [f64; 2],
    /// Of black and white; or of the lowest and highest sample, where those are metres.
    pub height_range: [f64; 2],
    pub holds_metres: bool,
    pub rows: Rows,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rows {
    NorthFirst,
    SouthFirst,
}

/// The whole name with `.json` after it, so that `a.png` and `a.r16` each have their own.
pub(crate) fn sidecar_path(path: &Path) -> PathBuf {
    path.with_added_extension("json")
}

impl Sidecar {
    pub(crate) const FORMAT: &str = "highground-heightmap";

    pub(super) fn beside(heightmap: &Path) -> Result<Option<Self>, Cause> {
        let path = sidecar_path(heightmap);
        let is_ours = |text: &String| text.contains(Self::FORMAT);
        let text = path.is_file().then(|| text::read(&path, MAX_BYTES, |_| Ok(())));
        let in_sidecar = |cause: Cause| format!("{} beside it: {cause}", path.display());
        let text = match text {
            // Another program's file can be anything, but one that cannot be opened may be ours.
            Some(Err(cause)) if is_denied(&cause) => return Err(in_sidecar(cause).into()),
            text => text.and_then(Result::ok).filter(is_ours),
        };
        Ok(text.map(|text| Self::parse(&text).map_err(in_sidecar)).transpose()?)
    }

    fn parse(text: &str) -> Result<Self, Cause> {
        let sidecar: Self = serde_json::from_str(text)?;
        if sidecar.height_range.iter().any(|height| height.abs() > MAX_HEIGHT.to_f64()) {
            let range = Value::from(&sidecar.height_range[..]);
            return Err(format!("the height range {range} is outside the limit of ±{MAX_HEIGHT} m").into());
        }
        Ok(sidecar)
    }

    /// Metres from one row to the next.
    pub(super) fn spacing(&self) -> f64 {
        self.extent[1] / (f64::from(self.samples[1]) - 1.0)
    }
}

fn is_denied(cause: &Cause) -> bool {
    cause.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::PermissionDenied)
}
