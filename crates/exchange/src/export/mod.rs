//! A map in the forms that other engines take.

mod engine;
mod gltf;
mod heightmap;
mod navmesh;
mod paint;
#[cfg(feature = "gltf")]
mod scene;
mod splat;

use std::fmt;
use std::path::{Path, PathBuf};

use highground_map::{ContentPack, Map, replace_file};

pub use self::engine::Engine;
use crate::ExchangeError;
use crate::error::Cause;

/// The most pixels along the side of a picture.
const MAX_PIXELS: u32 = 16_385;

/// Settings for an [`Export`]. Each form takes those that name it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The heights of a heightmap's black and white, outside which the ground is clamped. Without it, they are the
    /// map's lowest and highest, and a format of floats holds metres.
    pub height_range: Option<[f64; 2]>,
    /// Gives a heightmap or splat maps the next size that this engine takes.
    pub engine: Option<Engine>,
    /// Pixels along the map's longer side, for a heightmap, splat maps or the baked ground of a scene.
    pub pixels: Option<u32>,
    /// The radius of the units that a navmesh is for, in metres.
    pub radius: f32,
    /// Whether a scene has no collision meshes.
    pub omits_collision: bool,
}

/// Files that are made but not yet written, so that you can see first which they are.
///
/// ```
/// use highground_exchange::{Export, ExportOptions};
/// use highground_map::{Layout, Level, Map, Vertex, layers};
///
/// let mut map = Map::new(Layout::new(16, 8))?;
/// map.set(&layers::LEVEL, Vertex { x: 3, z: 3 }, Level(5))?;
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("heights.png");
///
/// let export = Export::heightmap(&map, &path, &ExportOptions::default())?;
/// assert_eq!((export.paths().count(), export.height_range()), (2, Some([4.0, 10.0])));
/// export.write()?;
/// assert_eq!(image::image_dimensions(&path)?, (17, 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Export {
    files: Vec<(PathBuf, Vec<u8>)>,
    /// One to make, if it is not there.
    folder: Option<PathBuf>,
    notes: Vec<String>,
    height_range: Option<[f64; 2]>,
}

impl Export {
    /// The ground as the name's ending says: 16 bits for `.png`, `.tif`, `.r16` and `.raw`, and floats for `.exr` and
    /// `.r32`. Its size and height range go in a `.json` beside it, which an import reads again.
    pub fn heightmap(
        map: &Map,
        path: impl AsRef<Path>,
        options: &ExportOptions,
    ) -> Result<Self, ExchangeError> {
        Self::make(path.as_ref(), options, |path| heightmap::make(map, path, options))
    }

    /// The share of each ground layer, roads included. A `.png` holds four layers, and further ones go in numbered
    /// files beside it. A name with no ending is a folder, with a grey picture for each layer in use.
    pub fn splat(
        map: &Map,
        pack: &ContentPack,
        path: impl AsRef<Path>,
        options: &ExportOptions,
    ) -> Result<Self, ExchangeError> {
        Self::make(path.as_ref(), options, |path| splat::make(map, pack, path, options))
    }

    /// Triangles over all the pathing cells that a ground unit of the radius fits in, as `.obj`, `.glb` or `.gltf`.
    pub fn navmesh(
        map: &Map,
        pack: &ContentPack,
        path: impl AsRef<Path>,
        options: &ExportOptions,
    ) -> Result<Self, ExchangeError> {
        Self::make(path.as_ref(), options, |path| navmesh::make(map, pack, path, options.radius))
    }

    /// The whole map as a scene, in a `.glb`, or a `.gltf` with a `.bin` beside it. It needs the cargo feature `gltf`.
    #[cfg(feature = "gltf")]
    pub fn gltf(
        map: &Map,
        pack: &ContentPack,
        path: impl AsRef<Path>,
        options: &ExportOptions,
    ) -> Result<Self, ExchangeError> {
        Self::make(path.as_ref(), options, |path| scene::make(map, pack, path, options))
    }

    fn make(
        path: &Path,
        options: &ExportOptions,
        make: impl FnOnce(&Path) -> Result<Self, Cause>,
    ) -> Result<Self, ExchangeError> {
        match options.pixels {
            Some(pixels) if !(2..=MAX_PIXELS).contains(&pixels) => {
                Err(format!("{pixels} pixels is outside the limit of 2 to {MAX_PIXELS}").into())
            }
            _ => make(path),
        }
        .map_err(|cause| ExchangeError::new(path, cause))
    }

    /// The files that it will write or replace.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// What the user should know, such as the numbers to type into the engine.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Of a heightmap: the heights of black and white, or its lowest and highest metres.
    pub fn height_range(&self) -> Option<[f64; 2]> {
        self.height_range
    }

    /// Writes all the files. None is replaced before all have been written out.
    pub fn write(&self) -> Result<(), ExchangeError> {
        if let Some(folder) = self.folder.as_ref().filter(|folder| !folder.is_dir()) {
            std::fs::create_dir(folder).map_err(|error| ExchangeError::new(folder, error))?;
        }
        write_all(&self.files)
    }
}

/// Each file waits under its temporary name while the rest are written.
fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), ExchangeError> {
    let Some(((path, bytes), others)) = files.split_first() else { return Ok(()) };
    let written = replace_file(path, |file| {
        file.write_all(bytes)?;
        file.flush()?;
        write_all(others).map_err(std::io::Error::other)
    });
    written.map_err(|error| error.downcast().unwrap_or_else(|error| ExchangeError::new(path, error)))
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}

fn json_file(json: &serde_json::Value) -> Vec<u8> {
    format!("{json:#}\n").into_bytes()
}
