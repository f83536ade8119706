//! `highground info`.

use std::path::{Path, PathBuf};

use highground::map::{FORMAT_VERSION, Header};
use highground::prelude::*;
use serde_json::{Value, json};

use crate::files::load_map;
use crate::report::{Report, printable};

/// Describe a map
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground info valley.rtsmap --json")]
pub struct Info {
    /// The map to read
    map: PathBuf,
}

impl Info {
    pub fn run(self) -> anyhow::Result<Report> {
        let json = summary(&load_map(&self.map)?, Header::load(&self.map)?.format_version);
        let line = |(key, value): (&String, &Value)| {
            format!(
                "{:<16}{}\n",
                key.replace('_', " "),
                value.as_str().map_or_else(|| value.to_string(), printable)
            )
        };
        Ok(Report { text: json.as_object().into_iter().flatten().map(line).collect(), json })
    }
}

/// What a command that has written a map reports.
pub fn written(map: &Map, path: &Path) -> Report {
    let Layout { width, height, cell_size, .. } = map.layout();
    let text = format!("wrote {}: {width} × {height} cells of {cell_size} m", path.display());
    Report { json: summary(map, FORMAT_VERSION), text }
}

fn summary(map: &Map, format_version: u32) -> Value {
    let (info, layout) = (map.info(), map.layout());
    let count = |is_wanted: fn(&ObjectKind) -> bool| {
        map.objects().iter().filter(|(_, at)| is_wanted(&at.kind)).count()
    };
    json!({
        "name": info.name,
        "author": info.author,
        "description": info.description,
        "players": info.players,
        "pack": info.pack,
        "tileset": info.tileset,
        "symmetry": info.symmetry,
        "width": layout.width,
        "height": layout.height,
        "cell_size": layout.cell_size,
        "level_height": layout.level_height,
        "format_version": format_version,
        "trees": count(|kind| matches!(kind, ObjectKind::Tree(_))),
        "decor": count(|kind| matches!(kind, ObjectKind::Decor(_))),
        "starts": count(|kind| matches!(kind, ObjectKind::Start(_))),
        "regions": count(|kind| matches!(kind, ObjectKind::Region(_))),
        "markers": count(|kind| matches!(kind, ObjectKind::Marker(_))),
        "roads": count(|kind| matches!(kind, ObjectKind::Road(_))),
    })
}
