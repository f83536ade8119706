//! What a glTF file names its buffers and pictures by.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use highground_map::pack::relative_path;

use super::GltfFile;
use crate::Problem;

impl GltfFile<'_> {
    /// The bytes behind a URI, with the file that holds them.
    pub(super) fn fetch(&self, uri: &str) -> Result<(Vec<u8>, PathBuf), Problem> {
        let Some(data) = uri.strip_prefix("data:") else {
            let path = self.resolve(uri)?;
            return Ok((self.folder.read(&path)?, path));
        };
        let encoded = data.split_once(";base64,").map(|(_, encoded)| encoded.trim_end_matches('='));
        let bytes = encoded.and_then(|encoded| STANDARD_NO_PAD.decode(encoded).ok());
        Ok((bytes.ok_or_else(|| self.problem("a data URI in it is not Base64"))?, self.path.into()))
    }

    /// Exporters do not all escape names, so a file with the very name is taken too.
    pub(super) fn resolve(&self, uri: &str) -> Result<PathBuf, Problem> {
        let beside = |name: &str| relative_path(self.path.parent().unwrap_or(Path::new("")), name);
        let literal = || beside(uri).filter(|path| self.folder.find(path).exists());
        let path = beside(&percent_decoded(uri)).ok_or_else(|| {
            self.problem(format!(
                "it names {:?}, which is outside the pack's folder",
                &uri[..uri.floor_char_boundary(200)]
            ))
        })?;
        Ok(if self.folder.find(&path).exists() { path } else { literal().unwrap_or(path) })
    }
}

pub(crate) fn percent_decoded(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
