//! `highground diff`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use highground::exchange::export_picture;
use highground::mesh::{ChangeMarks, difference_picture};
use highground::prelude::*;
use serde_json::json;

use crate::differences;
use crate::files::{Overwrite, check_png_name, load_maps};
use crate::pack_choice::PackChoice;
use crate::report::{Report, printable};

/// What git passes for the missing side of a file that is added or deleted, on every system.
const NO_FILE: &str = "/dev/null";

/// Tell what differs between two maps, by layer and place; the exit code is 1 if anything does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground diff old.rtsmap new.rtsmap -o changes.png")]
pub struct Diff {
    /// The map before
    #[arg(required_unless_present = "git")]
    a: Option<PathBuf>,
    /// The map after
    #[arg(required_unless_present = "git")]
    b: Option<PathBuf>,
    /// Draw the differences on the second map
    #[arg(short, long, value_name = "PNG")]
    output: Option<PathBuf>,
    /// The longer side of the picture
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(16..=8192), requires = "output")]
    pixels: u32,
    /// Act as git's external diff, which passes these arguments and wants exit code 0
    #[arg(long, value_name = "ARGS", num_args = 1..=9, allow_hyphen_values = true, conflicts_with_all = ["a", "output"])]
    git: Vec<OsString>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Diff {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<(Report, ExitCode)> {
        let Some((a, b)) = self.a.as_deref().zip(self.b.as_deref()) else {
            return Ok((for_git(&self.git), ExitCode::SUCCESS));
        };
        if let Some(output) = &self.output {
            check_png_name(output)?;
            self.overwrite.check(output)?;
        }
        let [before, after] = load_maps([a, b])?;
        let found = Patch::between(&before, &after).differences();
        let mut text =
            if found.is_empty() { "the maps are the same\n".into() } else { differences::lines(&found) };
        if let Some(output) = &self.output {
            export_picture(&difference_picture(&after, &pack.load()?, &found, self.pixels), output)?;
            let shown = ChangeMarks::LEGEND.iter().filter(|key| found.iter().any(|one| one.aspect == key.0));
            let legend: String =
                shown.map(|(_, meaning, _, color)| format!("; {color} is {meaning}")).collect();
            text += &format!("wrote {}{legend}", output.display());
        }
        let json = json!({"same": found.is_empty(), "differences": differences::json(&found)});
        Ok((Report { json, text }, ExitCode::from(u8::from(!found.is_empty()))))
    }
}

/// The arguments are the path, and then unless it is unmerged the file, hash and mode of each side. An error here
/// would end git's diff of all other files too.
fn for_git(arguments: &[OsString]) -> Report {
    let path = arguments.first().map(|path| printable(&path.to_string_lossy())).unwrap_or_default();
    let news = match arguments {
        [_, old, _, _, _, ..] if old == NO_FILE => "the map is new".into(),
        [_, _, _, _, new, ..] if new == NO_FILE => "the map is deleted".into(),
        [_, old, _, _, new, ..] => match load_maps([old, new].map(Path::new)) {
            Ok([old, new]) if old == new => "the maps are the same".into(),
            Ok([old, new]) => differences::lines(&Patch::between(&old, &new).differences()),
            Err(error) => printable(&format!("it cannot be compared: {error:#}")),
        },
        _ => "the map is unmerged".into(),
    };
    let text = news.lines().fold(format!("diff --highground {path}"), |text, line| text + "\n  " + line);
    Report { json: json!({"path": path, "message": news}), text }
}
