//! `highground new`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use highground::edit::EditError;
use highground::map::limits::MAX_NAME_BYTES;
use highground::prelude::*;

use super::info::written;
use crate::files::Overwrite;
use crate::pack_choice::PackChoice;
use crate::report::Report;
use crate::values;

/// Make a flat map
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground new valley.rtsmap --size 128x96 --name \"Green Valley\"")]
pub struct New {
    /// The map to write
    out: PathBuf,
    /// Cells from west to east and from north to south
    #[arg(long, value_name = "WxH", default_value = "128x128", value_parser = values::size)]
    size: [u32; 2],
    #[command(flatten)]
    setup: MapSetup,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// All that describes a new map, but for its size.
#[derive(clap::Args)]
pub struct MapSetup {
    /// The side of a cell, in metres
    #[arg(long, value_name = "M", default_value = "2", value_parser = values::number, allow_negative_numbers = true)]
    cell: f64,
    /// The height of a cliff level, in metres
    #[arg(long, value_name = "M", default_value = "2", value_parser = values::number, allow_negative_numbers = true)]
    level_height: f64,
    /// The map's title [default: the file's name]
    #[arg(long, value_name = "S")]
    name: Option<String>,
    /// The tileset [default: the pack's first]
    #[arg(long, value_name = "ID")]
    pub tileset: Option<String>,
    /// The symmetry that the editor starts with, such as mirror-x or rotate2
    #[arg(long, value_name = "MODE", default_value = "none")]
    symmetry: Symmetry,
    /// The level that the ground starts at
    #[arg(long, value_name = "N", default_value_t = Layout::default().base_level.0)]
    base_level: u8,
    /// The highest level
    #[arg(long, value_name = "N", default_value_t = Layout::default().top_level.0)]
    top_level: u8,
    /// Texels of ground paint along a cell's side
    #[arg(long, value_name = "N", default_value_t = Layout::default().weight_resolution)]
    weight_resolution: u8,
    /// Texels of grass density along a cell's side
    #[arg(long, value_name = "N", default_value_t = Layout::default().detail_resolution)]
    detail_resolution: u8,
    /// Pathing cells along a cell's side
    #[arg(long, value_name = "N", default_value_t = Layout::default().pathing_resolution)]
    pathing_resolution: u8,
}

impl MapSetup {
    pub fn layout(&self, [width, height]: [u32; 2]) -> Layout {
        let mut layout = Layout::new(width, height);
        layout.cell_size = self.cell.into();
        layout.level_height = self.level_height.into();
        layout.base_level = Level(self.base_level);
        layout.top_level = Level(self.top_level);
        layout.weight_resolution = self.weight_resolution;
        layout.detail_resolution = self.detail_resolution;
        layout.pathing_resolution = self.pathing_resolution;
        layout
    }

    /// Gives a map its name, pack, tileset and symmetry. With no name given, it is named after `file`.
    fn describe(&self, map: &mut Map, pack: &ContentPack, file: &Path) -> Result<(), EditError> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        describe(map, pack, &stem[..stem.floor_char_boundary(MAX_NAME_BYTES)], self.tileset.as_deref())?;
        self.retitle(map)
    }

    /// Gives a map the name and the symmetry, if those were given.
    pub fn retitle(&self, map: &mut Map) -> Result<(), EditError> {
        Ok(map.edit_info(|info| {
            self.name.iter().for_each(|name| info.name.clone_from(name));
            if self.symmetry != Symmetry::None {
                info.symmetry = self.symmetry;
            }
        })?)
    }
}

/// With no tileset given, the map gets the pack's first.
pub fn describe(
    map: &mut Map,
    pack: &ContentPack,
    name: &str,
    tileset: Option<&str>,
) -> Result<(), EditError> {
    let known = pack.tilesets.iter().map(|tileset| tileset.id.as_str());
    let id = tileset.or(known.clone().next()).unwrap_or_default();
    let tileset = pack.tileset(id).ok_or_else(|| EditError::unknown("tileset", id, known))?;
    Ok(map.edit_info(|info| {
        (info.name, info.pack, info.tileset) = (name.into(), pack.id.clone(), tileset.id.clone())
    })?)
}

impl New {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        self.overwrite.check(&self.out)?;
        let place = || self.out.display().to_string();
        let mut map = Map::new(self.setup.layout(self.size)).with_context(place)?;
        self.setup.describe(&mut map, &pack.load()?, &self.out).with_context(place)?;
        map.save(&self.out)?;
        Ok(written(&map, &self.out))
    }
}
