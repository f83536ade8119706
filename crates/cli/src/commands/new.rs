//! `highground new`.

use std::path::PathBuf;

use anyhow::Context;
use highground::prelude::*;

use super::info::written;
use crate::files::Overwrite;
use crate::map_setup::MapSetup;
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
