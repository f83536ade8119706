//! `highground import`.

use std::path::PathBuf;

use anyhow::Context;
use highground::exchange::{ByteOrder, Encoding, ImportOptions, RawType, import};
use serde_json::json;

use super::info::written;
use crate::files::Overwrite;
use crate::map_setup::MapSetup;
use crate::pack_choice::PackChoice;
use crate::report::{Report, say};
use crate::values::{self, one_of};

const ENCODINGS: &[(&str, Encoding)] = &[
    ("grey", Encoding::Brightness),
    ("terrain-rgb", Encoding::TerrainRgb),
    ("terrarium", Encoding::Terrarium),
];
const RAW_TYPES: &[(&str, RawType)] =
    &[("u8", RawType::U8), ("u16", RawType::U16), ("i16", RawType::I16), ("f32", RawType::F32)];
const BYTE_ORDERS: &[(&str, ByteOrder)] = &[("little", ByteOrder::Little), ("big", ByteOrder::Big)];

/// Make a map from a heightmap, a Warcraft III map or a Moving AI grid
#[derive(clap::Args)]
#[command(after_help = "Example:
  highground import hills.png -o hills.rtsmap --height-range 0,24 --size 128x128
  highground import island.exr -o island.rtsmap --cliffs --water-level 5 --woods woods.png
  highground import Arena.w3x -o arena.rtsmap")]
pub struct Import {
    /// A PNG, JPEG, TGA, TIFF, GeoTIFF, EXR, .r16, .r32, .raw, .asc or .hgt; a .w3x, .w3m, war3map.w3e or unpacked
    /// folder; a Moving AI .map; or a .rtsmap to add masks to
    file: PathBuf,
    /// The map to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    setup: MapSetup,
    #[command(flatten)]
    heightmap: Heightmap,
    #[command(flatten)]
    masks: Masks,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Heightmaps")]
struct Heightmap {
    /// The ground height of black and of full white, in metres [default: 0,32; real elevations keep their metres]
    #[arg(long, value_name = "LOW,HIGH", value_parser = values::pair)]
    height_range: Option<[f64; 2]>,
    /// Resample to this many cells
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    /// Turn the hills into cliff levels, joined by ramps
    #[arg(long)]
    cliffs: bool,
    /// Take out the steps that 8 bits or whole metres leave on gentle slopes
    #[arg(long)]
    smooth_steps: bool,
    /// Take the first row as the south edge, as in a raw file from Unity
    #[arg(long)]
    flip: bool,
    /// What a picture's colours stand for [default: inferred]
    #[arg(long, value_name = "CODE", value_parser = one_of(ENCODINGS), ignore_case = true)]
    encoding: Option<Encoding>,
    /// The samples across and down a raw file [default: a square]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    raw_size: Option<[u32; 2]>,
    /// The samples of a raw file [default: inferred]
    #[arg(long, value_name = "TYPE", value_parser = one_of(RAW_TYPES), ignore_case = true)]
    raw_type: Option<RawType>,
    /// The byte order of a raw file [default: inferred]
    #[arg(long, value_name = "ORDER", value_parser = one_of(BYTE_ORDERS), ignore_case = true)]
    byte_order: Option<ByteOrder>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures laid over the map")]
struct Masks {
    /// A splat map, whose red, green, blue and alpha are four ground layers; repeat it for more
    #[arg(long, value_name = "FILE")]
    splat: Vec<PathBuf>,
    /// The layers in those channels [default: the tileset's, in order]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', requires = "splat")]
    splat_layers: Vec<String>,
    /// Paint a ground layer where a picture is white; repeat it for more
    #[arg(long, value_name = "LAYER=FILE", value_parser = layer_and_file)]
    mask: Vec<(String, PathBuf)>,
    /// Put water where a picture is white
    #[arg(long, value_name = "FILE")]
    water: Option<PathBuf>,
    /// The height of the water, in metres; without --water, flood all that is lower
    #[arg(long, value_name = "M", value_parser = values::number, allow_negative_numbers = true)]
    water_level: Option<f64>,
    /// Plant trees where a picture is white
    #[arg(long, value_name = "FILE")]
    woods: Option<PathBuf>,
}

fn layer_and_file(text: &str) -> Result<(String, PathBuf), String> {
    let (layer, file) =
        text.split_once('=').ok_or("expected a layer, = and a file, as in rock=slopes.png")?;
    Ok((layer.into(), file.into()))
}

impl Import {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        self.overwrite.check(&self.output)?;
        let mut imported = import(&self.file, &pack.load()?, &self.options())?;
        self.setup.retitle(&mut imported.map).with_context(|| self.output.display().to_string())?;
        imported.map.save(&self.output)?;
        for (kind, remarks) in [("note", &imported.notes), ("warning", &imported.warnings)] {
            remarks.iter().for_each(|remark| say(format_args!("{}: {kind}: {remark}", self.file.display())));
        }
        let mut report = written(&imported.map, &self.output);
        report.json["notes"] = json!(imported.notes);
        report.json["warnings"] = json!(imported.warnings);
        report.json["conversions"] = json!(imported.conversions);
        Ok(report)
    }

    fn options(&self) -> ImportOptions {
        let mut options = ImportOptions::default();
        (options.tileset, options.makes_cliffs) = (self.setup.tileset.clone(), self.heightmap.cliffs);

        let (wanted, given) = (&mut options.heightmap, &self.heightmap);
        wanted.layout = self.setup.layout(given.size.unwrap_or_default());
        (wanted.height_range, wanted.size) = (given.height_range, given.size);
        (wanted.smooths_steps, wanted.flips, wanted.encoding) =
            (given.smooth_steps, given.flip, given.encoding);
        (wanted.raw_size, wanted.raw_type, wanted.byte_order) =
            (given.raw_size, given.raw_type, given.byte_order);

        let (wanted, given) = (&mut options.masks, &self.masks);
        (wanted.splats, wanted.splat_layers) = (given.splat.clone(), given.splat_layers.clone());
        (wanted.layers, wanted.woods) = (given.mask.clone(), given.woods.clone());
        (wanted.water, wanted.water_level) = (given.water.clone(), given.water_level);
        options
    }
}
