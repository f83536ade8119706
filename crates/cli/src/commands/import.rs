//! `highground import`.

use std::path::PathBuf;

use anyhow::Context;
use highground::exchange::{HeightmapOptions, import_heightmap};

use super::info::written;
use super::new::MapSetup;
use crate::files::Overwrite;
use crate::pack_choice::PackChoice;
use crate::report::{Report, say};
use crate::values;

/// Make a map from a heightmap: an 8- or 16-bit PNG, one pixel for each vertex
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  highground import hills.png -o hills.rtsmap --height-range 0,24 --size 128x128"
)]
pub struct Import {
    /// The heightmap
    file: PathBuf,
    /// The map to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The ground height of black and of full white, in metres
    #[arg(long, value_name = "LOW,HIGH", default_value = "0,32", value_parser = values::pair)]
    height_range: [f64; 2],
    /// Resample to this many cells
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    setup: MapSetup,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Import {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        self.overwrite.check(&self.output)?;
        let pack = pack.load()?;
        let mut options = HeightmapOptions::default();
        options.height_range = self.height_range;
        options.size = self.size;
        options.layout = self.setup.layout(self.size.unwrap_or_default());
        let mut imported = import_heightmap(&self.file, &options)?;
        self.setup
            .describe(&mut imported.map, &pack, &self.file)
            .with_context(|| self.output.display().to_string())?;
        imported.map.save(&self.output)?;
        imported
            .warnings
            .iter()
            .for_each(|warning| say(format_args!("{}: warning: {warning}", self.file.display())));
        Ok(written(&imported.map, &self.output))
    }
}
