//! What kind of thing a file is, by its first bytes and failing that by its name.

use std::path::Path;

use crate::{is_movingai, text, warcraft3};

/// A kind of file that [`import`](crate::import()) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A picture, an elevation model or raw samples; also whatever is none of the others.
    Heightmap,
    /// A Warcraft III map: an archive, an unpacked folder or a bare `war3map.w3e`.
    Warcraft3,
    /// A Moving AI grid.
    MovingAi,
    /// A `.rtsmap`.
    Map,
}

impl Source {
    /// What a file holds, whatever it is named. One that cannot be read goes by its name.
    pub fn of(path: impl AsRef<Path>) -> Self {
        let (path, extension) = (path.as_ref(), text::extension(path.as_ref()));
        let head = path.is_file().then(|| text::head(path).ok()).flatten().map(|(head, _)| head);
        let head = head.unwrap_or_default();
        if text::letters(&head[..head.len().min(8)]).starts_with(b"rtsmap") {
            Self::Map
        } else if path.is_dir() || warcraft3::has_signature(&head) {
            Self::Warcraft3
        } else if crate::heightmap::has_signature(&head) {
            Self::Heightmap
        } else if is_movingai(path) {
            Self::MovingAi
        } else {
            match extension.as_str() {
                "w3x" | "w3m" | "w3e" => Self::Warcraft3,
                "rtsmap" => Self::Map,
                _ => Self::Heightmap,
            }
        }
    }
}
