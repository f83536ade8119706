//! `highground generate`.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use highground::edit::generator::{Generator, Stage, Style};
use highground::prelude::*;
use serde_json::json;

use super::info::written;
use crate::files::Overwrite;
use crate::map_setup::describe;
use crate::pack_choice::PackChoice;
use crate::progress_bar::with_progress_bar;
use crate::report::Report;
use crate::values;

/// Make a finished, fair map from a seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  highground generate duel.rtsmap --style rivers --seed 7
  highground generate wooded.rtsmap --from bare.rtsmap --stages trees,decor,grass")]
pub struct Generate {
    /// The map to write
    out: PathBuf,
    /// Cells from west to east and from north to south
    #[arg(long, value_name = "WxH", default_value = "128x128", value_parser = values::size)]
    size: [u32; 2],
    /// How many players it seats, from 2 to 8 [default: 2, or as many as the --from map is meant for]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// The same seed gives the same map
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Such as rotate2 or mirror-x [default: one that suits the players]
    #[arg(long, value_name = "MODE")]
    symmetry: Option<Symmetry>,
    /// The kind of land
    #[arg(long, value_name = "S", default_value_t, ignore_case = true,
        value_parser = PossibleValuesParser::new(Style::ALL.iter().map(|style| style.name())).try_map(|name| name.parse::<Style>()))]
    style: Style,
    /// The pack's arrangement of resources, such as crystals [default: its first]
    #[arg(long, value_name = "ID", default_value = "", hide_default_value = true)]
    base_layout: String,
    /// The height of a cliff level, in metres
    #[arg(long, value_name = "M", default_value = "2.5", value_parser = values::number, allow_negative_numbers = true)]
    level_height: f64,
    /// The map's title [default: its style and seed]
    #[arg(long, value_name = "S")]
    name: Option<String>,
    /// The tileset [default: the pack's first; for a canyon with the built-in pack, desert]
    #[arg(long, value_name = "ID")]
    tileset: Option<String>,
    /// Work on this map in place of a flat one
    #[arg(long, value_name = "MAP", conflicts_with_all = ["size", "level_height", "name", "tileset"])]
    from: Option<PathBuf>,
    /// Run only these stages [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true,
        value_parser = PossibleValuesParser::new(Stage::ALL.iter().map(|stage| stage.name())).try_map(|name| name.parse::<Stage>()))]
    stages: Vec<Stage>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Generate {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        self.overwrite.check(&self.out)?;
        let place = || self.from.as_ref().unwrap_or(&self.out).display().to_string();
        let (mut map, pack) = match &self.from {
            Some(path) => pack.load_with_map(path)?,
            None => {
                let pack = pack.load()?;
                (self.flat_map(&pack).with_context(place)?, pack)
            }
        };
        let players = self.players.unwrap_or(map.info().players);
        let mut generator = Generator::new()
            .players(players)
            .style(self.style)
            .seed(self.seed)
            .base_layout(&self.base_layout);
        if let Some(symmetry) = self.symmetry {
            generator = generator.symmetry(symmetry);
        }
        if !self.stages.is_empty() {
            generator = generator.stages(self.stages.iter().copied());
        }
        with_progress_bar(|progress| generator.run_watched(&mut map, &pack, progress)).with_context(place)?;
        map.save(&self.out)?;
        let (mut report, symmetry) = (written(&map, &self.out), map.info().symmetry);
        report.json["symmetry"] = json!(symmetry);
        report.text +=
            &format!("; {} for {} players, with the symmetry {symmetry}", self.style, map.info().players);
        Ok(report)
    }

    /// It is named after what made it and not after its file, so that the same request gives the same bytes.
    fn flat_map(&self, pack: &ContentPack) -> anyhow::Result<Map> {
        let mut layout = Layout::new(self.size[0], self.size[1]);
        layout.level_height = self.level_height.into();
        let mut map = Map::new(layout)?;
        let (initial, rest) = self.style.name().split_at(1);
        let desert = (self.style == Style::Canyon && pack.folder.is_none()).then_some("desert");
        let name = format!("{}{rest} {}", initial.to_uppercase(), self.seed);
        describe(&mut map, pack, self.name.as_ref().unwrap_or(&name), self.tileset.as_deref().or(desert))?;
        Ok(map)
    }
}
