//! `highground export`.

use std::path::PathBuf;

use highground::exchange::{
    export_arrays, export_heightmap, export_minimap, export_movingai, export_pathing,
};
use serde_json::json;

use crate::files::Overwrite;
use crate::pack_choice::PackChoice;
use crate::report::Report;
use crate::values;

/// Write a map in another form
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground export valley.rtsmap --as minimap -o valley.png")]
pub struct Export {
    /// The map to read
    map: PathBuf,
    /// What to write
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Kind,
    /// The file to write, or for arrays the folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// For a heightmap: the heights of black and white [default: the map's lowest and highest]
    #[arg(long, value_name = "LOW,HIGH", value_parser = values::pair)]
    height_range: Option<[f64; 2]>,
    /// For a minimap: pixels along its longer side
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=16_384))]
    pixels: u32,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Every layer as a NumPy array, and the rest as map.json
    Arrays,
    /// The ground as a 16-bit grey PNG
    Heightmap,
    /// The map from above, as a PNG
    Minimap,
    /// Where units can walk and build, as a PNG with a pixel for each pathing cell
    Pathing,
    /// Where units can walk, as a Moving AI .map file
    Movingai,
}

impl Export {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        self.overwrite.check(&self.output)?;
        let (map, pack) = pack.load_with_map(&self.map)?;
        let output = self.output.display().to_string();
        let mut report = Report { json: json!({"output": output}), text: format!("wrote {output}") };
        match self.kind {
            Kind::Arrays => export_arrays(&map, &pack, &self.output)?,
            Kind::Minimap => export_minimap(&map, &pack, &self.output, self.pixels)?,
            Kind::Pathing => export_pathing(&map, &pack, &self.output)?,
            Kind::Movingai => export_movingai(&map, &pack, &self.output)?,
            Kind::Heightmap => {
                let [low, high] = export_heightmap(&map, &self.output, self.height_range)?;
                report.json["height_range"] = json!([low, high]);
                report.text += &format!("; to import it again, use --height-range {low},{high}");
            }
        }
        Ok(report)
    }
}
