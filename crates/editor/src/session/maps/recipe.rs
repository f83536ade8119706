//! What a new map is made from, and making it.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use highground::edit::Progress;
use highground::edit::generator::{Generator, Style};
use highground::exchange::{self, ImportOptions};
use highground::map::limits::cut_name;
use highground::prelude::{Action, ContentPack, Document, Layout, Map, Symmetry};

use super::import::in_editor_words;
use super::thumbnail::Thumbnail;

const PREVIEW_PIXELS: u32 = 640;
/// As `highground generate` has it, so that a seed gives the same map in both.
const GENERATED_LEVEL_HEIGHT: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Flat,
    Generated,
    Heightmap,
}

/// Whatever is None has not been chosen, and follows from the rest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub(crate) source: Source,
    pub(crate) size: Option<[u32; 2]>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) tileset: Option<String>,
    /// But for its size and the height of its levels.
    pub(crate) layout: Layout,
    pub(crate) level_height: Option<f64>,
    pub(crate) players: u8,
    pub(crate) style: Style,
    pub(crate) seed: u32,
    pub(crate) heightmap: Option<PathBuf>,
    /// But for what the other fields say.
    pub(crate) import: ImportOptions,
}

/// A new map that has no name yet.
pub(crate) struct Draft {
    pub(crate) map: Map,
    pub(crate) picture: Thumbnail,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            source: Source::Flat,
            size: None,
            symmetry: None,
            tileset: None,
            layout: Layout::default(),
            level_height: None,
            players: 2,
            style: Style::default(),
            seed: 1,
            heightmap: None,
            import: ImportOptions::default(),
        }
    }
}

impl Recipe {
    pub(crate) fn layout(&self) -> Layout {
        let mut layout = self.layout;
        [layout.width, layout.height] = self.size.unwrap_or([layout.width, layout.height]);
        let usual = (self.source == Source::Generated).then_some(GENERATED_LEVEL_HEIGHT);
        layout.level_height = self.level_height.or(usual).map_or(layout.level_height, Into::into);
        layout
    }

    /// None leaves it to the generator.
    pub(crate) fn wanted_symmetry(&self) -> Option<Symmetry> {
        self.symmetry.or(match self.source {
            Source::Flat => Some(Symmetry::Rotate2),
            Source::Generated => None,
            Source::Heightmap => Some(Symmetry::None),
        })
    }

    pub(crate) fn tileset_in(&self, pack: &ContentPack) -> String {
        let is_arid =
            self.source == Source::Generated && self.style == Style::Canyon && pack.folder.is_none();
        let wanted = self.tileset.as_deref().or(is_arid.then_some("desert"));
        let tileset = wanted.and_then(|id| pack.tileset(id)).or(pack.tilesets.first());
        tileset.map(|tileset| tileset.id.clone()).unwrap_or_default()
    }

    pub(crate) fn draft(&self, pack: Arc<ContentPack>, progress: &Progress) -> Result<Draft, Box<dyn Error>> {
        let (mut map, [warnings, notes]) = match self.source {
            Source::Heightmap => self.import(&pack)?,
            _ => (Map::new(self.layout())?, Default::default()),
        };
        let symmetry = self.wanted_symmetry();
        map.edit_info(|info| (info.pack, info.tileset) = (pack.id.clone(), self.tileset_in(&pack)))?;
        match (self.source, symmetry) {
            (Source::Generated, _) => {
                let generator =
                    Generator::new().players(self.players).style(self.style).seed(self.seed.into());
                symmetry
                    .into_iter()
                    .fold(generator, Generator::symmetry)
                    .run_watched(&mut map, &pack, progress)?;
            }
            (_, None | Some(Symmetry::None)) => {}
            (source, Some(symmetry)) => {
                let players = symmetry.twins(map.layout(), None).len() as u8;
                map.edit_info(|info| (info.symmetry, info.players) = (symmetry, players))?;
                if source == Source::Heightmap {
                    let mut document = Document::with_pack(map, pack.clone());
                    document.apply_watched(&Action::new("map.symmetrize"), progress)?;
                    map = document.map().clone();
                }
            }
        }
        progress.report(1.0)?;
        Ok(Draft { picture: Thumbnail::of_map(&map, &pack, PREVIEW_PIXELS), map, warnings, notes })
    }

    /// With its warnings and notes.
    fn import(&self, pack: &ContentPack) -> Result<(Map, [Vec<String>; 2]), String> {
        let path = self.heightmap.as_ref().ok_or("choose a heightmap first")?;
        let mut options = self.import.clone();
        let heightmap = &mut options.heightmap;
        (heightmap.layout, heightmap.size, heightmap.shrinks_to_fit) = (self.layout(), self.size, true);
        options.tileset = Some(self.tileset_in(pack)).filter(|id| !id.is_empty());
        let imported = exchange::import(path, pack, &options)
            .map_err(|error| format!("{}: {}", error.path.display(), in_editor_words(&error.cause)))?;
        let reworded = |remarks: Vec<String>| remarks.iter().map(|remark| in_editor_words(remark)).collect();
        Ok((imported.map, [imported.warnings, imported.notes].map(reworded)))
    }
}

impl Draft {
    /// The name is cut to what a map can hold. A blank one leaves the map its own.
    pub(crate) fn named(&self, name: &str) -> Map {
        let (mut map, name) = (self.map.clone(), cut_name(name.trim()));
        if name.is_empty() || map.edit_info(|info| info.name = name.into()).is_err() {
            return self.map.clone();
        }
        map
    }
}
