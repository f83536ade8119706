//! `highground pack`.

use std::path::PathBuf;
use std::process::ExitCode;

use highground::map::pack::{Manifest, find_file};
use highground::prelude::*;
use highground_content::{AddOptions, Addition, Role, add_to_pack, check_pack, new_pack};
use serde_json::json;

use crate::files::Overwrite;
use crate::report::{Report, printable, say};

/// Make, fill and check a content pack: a folder of your own textures and models
#[derive(clap::Args)]
#[command(after_help = "Example:
  highground pack new marsh
  highground pack add marsh downloads/mud_1k downloads/willow.glb
  highground new fen.rtsmap --pack marsh")]
pub struct Pack {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    New(New),
    Add(Add),
    Check(Check),
}

/// Start a pack, with a commented manifest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground pack new marsh")]
struct New {
    /// Its folder, whose name becomes its id
    dir: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Copy textures and glTF models into a pack, and list them in its manifest: all of them or none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  highground pack add marsh downloads/mud_1k downloads/willow.glb
  highground pack add marsh downloads/granite_2k --as cliff --replace slate")]
struct Add {
    /// The pack's folder
    dir: PathBuf,
    /// Pictures, .gltf and .glb files, and folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// What they become [default: pictures are layers, and models are trees or decor by their names]
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Option<Kind>,
    /// The tileset that takes layers and kits [default: the first]
    #[arg(long, value_name = "ID")]
    tileset: Option<String>,
    /// The layer or cliff whose place, and number, a texture set takes
    #[arg(long, value_name = "NAME")]
    replace: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Ground layers, from texture sets
    Layer,
    /// Cliff layers, from texture sets
    Cliff,
    /// Trees, from models or pictures
    Tree,
    /// Decor, from models or pictures
    Decor,
    /// Grass and flowers, from models or pictures
    Detail,
    /// The cliff pieces of the tiles style, from one model
    Kit,
}

/// Load everything in a pack and list what is wrong; the exit code is 1 if anything is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground pack check marsh --json")]
struct Check {
    /// The pack's folder
    dir: PathBuf,
}

impl Pack {
    pub fn run(self) -> anyhow::Result<(Report, ExitCode)> {
        match self.command {
            Command::New(command) => Ok((command.run()?, ExitCode::SUCCESS)),
            Command::Add(command) => Ok((command.run()?, ExitCode::SUCCESS)),
            Command::Check(command) => Ok(command.run()),
        }
    }
}

impl New {
    fn run(self) -> anyhow::Result<Report> {
        let file = find_file(&self.dir, Manifest::FILE_NAME.as_ref());
        self.overwrite.check(&file)?;
        let (pack, file) = (new_pack(&self.dir)?, file.display().to_string());
        Ok(Report {
            text: format!("wrote {file}; `highground pack add` adds textures and models"),
            json: json!({"id": pack.id, "tileset": pack.tilesets.first().map(|first| &first.id), "manifest": file}),
        })
    }
}

impl Add {
    fn run(self) -> anyhow::Result<Report> {
        let mut options = AddOptions::default();
        (options.tileset, options.replaces) = (self.tileset, self.replace);
        options.role = self.kind.map(|kind| match kind {
            Kind::Layer => Role::Layer,
            Kind::Cliff => Role::Cliff,
            Kind::Tree => Role::Tree,
            Kind::Decor => Role::Decor,
            Kind::Detail => Role::Detail,
            Kind::Kit => Role::Kit,
        });
        let added = add_to_pack(&self.dir, &self.files, &options)?;
        let (mut text, mut rows, mut ignored) = (String::new(), Vec::new(), Vec::new());
        for left in &added.ignored {
            say(format_args!("{}: ignored: {}", left.file.display(), left.cause));
            ignored.push(json!({"file": left.file.to_string_lossy(), "reason": left.cause}));
        }
        for Addition { role, id, file, is_new, notes, .. } in &added.additions {
            let (kind, file, verb) =
                (role.key(), file.to_string_lossy(), if *is_new { "added" } else { "already has" });
            notes.iter().for_each(|note| say(format_args!("{id}: note: {note}")));
            text += &(printable(&format!("{verb} {kind} {id}: {file}")) + "\n");
            rows.push(json!({"kind": kind, "id": id, "file": file, "new": is_new, "notes": notes}));
        }
        Ok(Report { text, json: json!({"added": rows, "ignored": ignored}) })
    }
}

impl Check {
    fn run(self) -> (Report, ExitCode) {
        let pack = ContentPack::load(&self.dir);
        let mut problems = Vec::new();
        if let Err(error) = &pack {
            say(format_args!("error: {error}"));
            problems.push(
                json!({"file": error.file.to_string_lossy(), "line": error.line, "message": error.cause}),
            );
        }
        for problem in pack.iter().flat_map(check_pack) {
            say(format_args!("error: {problem}"));
            problems.push(
                json!({"file": problem.file.to_string_lossy(), "line": null, "message": problem.cause}),
            );
        }
        let (verdict, code) = match problems.len() {
            0 => ("no problems".into(), ExitCode::SUCCESS),
            1 => ("1 problem".into(), ExitCode::FAILURE),
            count => (format!("{count} problems"), ExitCode::FAILURE),
        };
        let pack = pack.ok();
        let tilesets = pack.iter().flat_map(|pack| &pack.tilesets).map(|tileset| {
            let layers: Vec<_> = tileset.layers.iter().map(|layer| &layer.name).collect();
            let cliffs: Vec<_> = tileset.cliffs.iter().map(|cliff| &cliff.name).collect();
            json!({"id": tileset.id, "layers": layers, "cliffs": cliffs})
        });
        let json = json!({
            "id": pack.as_ref().map(|pack| &pack.id),
            "problems": problems,
            "tilesets": tilesets.collect::<Vec<_>>(),
            "prototypes": pack.iter().flat_map(|pack| pack.prototypes.keys()).collect::<Vec<_>>(),
        });
        (Report { text: format!("{}: {verdict}", self.dir.display()), json }, code)
    }
}
