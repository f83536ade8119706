//! `highground export`.

use std::path::PathBuf;

use highground::exchange::{
    self, Engine, ExportOptions, export_arrays, export_minimap, export_movingai, export_pathing,
};
use serde_json::json;

use crate::files::Overwrite;
use crate::pack_choice::PackChoice;
use crate::report::{Report, say};
use crate::values::{self, one_of};

const ENGINES: &[(&str, Engine)] = &[("unity", Engine::Unity), ("unreal", Engine::Unreal)];

/// Write a map in another form
#[derive(clap::Args)]
#[command(after_help = "Example:
  highground export valley.rtsmap --as gltf -o valley.glb
  highground export valley.rtsmap --as heightmap --for unity -o valley.raw
  highground export valley.rtsmap --as navmesh --radius 1.25 -o valley.obj")]
pub struct Export {
    /// The map to read
    map: PathBuf,
    /// What to write
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Kind,
    /// The file to write, or the folder for arrays or grey splat maps
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// For a heightmap: the heights of black and white [default: the map's lowest and highest]
    #[arg(long, value_name = "LOW,HIGH", value_parser = values::pair)]
    height_range: Option<[f64; 2]>,
    /// For a heightmap or splat maps: the next size that this engine takes
    #[arg(long = "for", value_name = "ENGINE", value_parser = one_of(ENGINES), ignore_case = true)]
    engine: Option<Engine>,
    /// Pixels along the map's longer side [default: 512 for a minimap, 4096 for glTF's ground, else the map's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16_384))]
    pixels: Option<u32>,
    /// For a navmesh: the radius of its units, in metres
    #[arg(long, value_name = "M", default_value = "0", value_parser = values::not_negative, allow_negative_numbers = true)]
    radius: f64,
    /// For glTF: leave out the collision meshes
    #[arg(long)]
    no_collision: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Every layer as a NumPy array, and the rest as map.json
    Arrays,
    /// The ground as a 16-bit .png, .tif, .r16 or .raw, or as floats in an .exr or .r32
    Heightmap,
    /// The ground layers: four to a .png, or one each in a folder
    Splat,
    /// The whole scene with textures and models, as a .glb or .gltf
    Gltf,
    /// Where units can walk, as triangles in an .obj, .glb or .gltf
    Navmesh,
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
        let (path, mut options) = (&self.output, ExportOptions::default());
        (options.height_range, options.engine, options.pixels) =
            (self.height_range, self.engine, self.pixels);
        (options.radius, options.omits_collision) = (self.radius as f32, self.no_collision);
        match self.kind {
            Kind::Arrays => export_arrays(&map, &pack, path)?,
            Kind::Minimap => export_minimap(&map, &pack, path, self.pixels.unwrap_or(512))?,
            Kind::Pathing => export_pathing(&map, &pack, path)?,
            Kind::Movingai => export_movingai(&map, &pack, path)?,
            Kind::Heightmap => self.write(exchange::Export::heightmap(&map, path, &options)?, &mut report)?,
            Kind::Splat => self.write(exchange::Export::splat(&map, &pack, path, &options)?, &mut report)?,
            Kind::Gltf => self.write(exchange::Export::gltf(&map, &pack, path, &options)?, &mut report)?,
            Kind::Navmesh => {
                self.write(exchange::Export::navmesh(&map, &pack, path, &options)?, &mut report)?
            }
        }
        Ok(report)
    }

    fn write(&self, export: exchange::Export, report: &mut Report) -> anyhow::Result<()> {
        export.paths().try_for_each(|path| self.overwrite.check(path))?;
        export.write()?;
        export.notes().iter().for_each(|note| say(format_args!("{}: note: {note}", self.output.display())));
        let files: Vec<_> = export.paths().map(|path| path.display().to_string()).collect();
        report.text = format!("wrote {}", files.join(", "));
        (report.json["files"], report.json["notes"]) = (json!(files), json!(export.notes()));
        if let Some([low, high]) = export.height_range() {
            report.json["height_range"] = json!([low, high]);
            report.text += &format!("; its height range is {low},{high}");
        }
        Ok(())
    }
}
