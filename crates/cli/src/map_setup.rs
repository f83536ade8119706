//! The flags and the description of a new map, for every command that makes one.

use std::path::Path;

use highground::edit::EditError;
use highground::map::limits::cut_name;
use highground::prelude::*;

use crate::values;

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
    pub fn describe(&self, map: &mut Map, pack: &ContentPack, file: &Path) -> Result<(), EditError> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        describe(map, pack, cut_name(&stem), self.tileset.as_deref())?;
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
