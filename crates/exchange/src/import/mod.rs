//! A new map from a file of any kind that can be read.

mod cliffs;
mod source;

use std::path::Path;

use highground_edit::EditError;
use highground_map::limits::cut_name;
use highground_map::{ContentPack, Map, MapError};

pub use self::source::Source;
use crate::error::Cause;
use crate::{ExchangeError, HeightmapOptions, Masks, heightmap, import_movingai, warcraft3};

/// How to make a map from a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// How a heightmap is read. A Warcraft III map takes only the scale and the resolutions of its `layout`.
    pub heightmap: HeightmapOptions,
    /// The id of a tileset. Without it, a Warcraft III map gets the nearest, and any other the pack's first.
    pub tileset: Option<String>,
    /// Whether the hills become cliff levels, joined by ramps.
    pub makes_cliffs: bool,
    /// Pictures that give the ground's paint, the water and the woods.
    pub masks: Masks,
}

/// A map made from another kind of file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The map, with the title that the file holds or else the file's name.
    pub map: Map,
    /// What is probably not as the user meant it.
    pub warnings: Vec<String>,
    /// How the file was read, where it did not say so itself.
    pub notes: Vec<String>,
    /// What became of each sort of thing in a Warcraft III map.
    pub conversions: Vec<Conversion>,
}

/// What became of all things of one sort.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Conversion {
    /// `tile`, `doodad`, `cliff doodad`, `unit` or `file`.
    pub kind: &'static str,
    /// What the game calls it, such as `LTlt`.
    pub id: String,
    /// How many there were; of a tile, its vertices.
    pub count: usize,
    /// The layer, prototype or marker that stands for it. None if it was left out.
    pub became: Option<String>,
}

impl Imported {
    pub(crate) fn of(map: Map) -> Self {
        Self { map, warnings: Vec::new(), notes: Vec::new(), conversions: Vec::new() }
    }
}

/// Makes a map from a heightmap, a Warcraft III map or a Moving AI grid. Given a `.rtsmap`, it adds the cliffs and
/// masks to that.
///
/// ```
/// use highground_exchange::{ImportOptions, import};
/// use highground_map::ContentPack;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("bank.asc");
/// std::fs::write(&path, "ncols 3\nnrows 3\ncellsize 2\n 5 6 7\n 5 6 7\n 5 6 7")?;
/// let imported = import(&path, &ContentPack::builtin(), &ImportOptions::default())?;
/// assert_eq!(imported.map.surface().height([4.0, 0.0]), Some(7.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn import(
    path: impl AsRef<Path>,
    pack: &ContentPack,
    options: &ImportOptions,
) -> Result<Imported, ExchangeError> {
    let path = path.as_ref();
    let at_file = |cause: Cause| ExchangeError::new(path, cause);
    let source = if options.heightmap.says_raw() { Source::Heightmap } else { Source::of(path) };
    let tileset = options.tileset.as_deref().map(|id| {
        let known = pack.tilesets.iter().map(|tileset| tileset.id.as_str());
        pack.tileset(id).ok_or_else(|| at_file(EditError::unknown("tileset", id, known).into()))
    });
    let tileset = tileset.transpose()?;
    let mut imported = match source {
        Source::Heightmap => heightmap::import(path, &options.heightmap).map_err(at_file)?,
        Source::MovingAi => Imported::of(import_movingai(path)?),
        Source::Warcraft3 => {
            warcraft3::import(path, pack, tileset, options.heightmap.layout).map_err(at_file)?
        }
        Source::Map => Imported::of(Map::load_verified(path).map_err(|error| at_file(error.problem.into()))?),
    };
    let described = imported.map.edit_info(|info| {
        if matches!(source, Source::Heightmap | Source::MovingAi) {
            pack.adopt(info);
        }
        tileset.inspect(|tileset| (info.pack, info.tileset) = (pack.id.clone(), tileset.id.clone()));
    });
    described.map_err(|error| at_file(error.into()))?;
    if source != Source::Heightmap && options.heightmap.is_about_samples() {
        imported.warnings.push("this is not a heightmap, so it keeps its own size and heights".into());
    }
    if options.makes_cliffs {
        cliffs::make(&mut imported, pack).map_err(at_file)?;
    }
    options.masks.apply(&mut imported, pack, path)?;
    Ok(imported)
}

pub(crate) fn set_name(map: &mut Map, name: &str) -> Result<(), MapError> {
    map.edit_info(|info| info.name = cut_name(name).into())
}
