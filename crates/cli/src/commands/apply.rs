//! `highground apply`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use highground::prelude::*;
use serde_json::json;

use crate::files::{Overwrite, check_writable, input_name, read_input};
use crate::pack_choice::PackChoice;
use crate::progress_bar::with_progress_bar;
use crate::report::{Report, say};

/// Run a script of actions on a map: all of them or none
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"tool":"cliff.raise","at":[[40,40]],"brush":{"radius":12}}' | highground apply valley.rtsmap -"#)]
pub struct Apply {
    /// The map to edit
    map: PathBuf,
    /// One JSON action a line; - is standard input. Files that it names are relative to it
    script: PathBuf,
    /// Write here, and leave the map as it is
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Apply {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        if let Some(output) = &self.output {
            self.overwrite.check(output)?;
        }
        let name = input_name(&self.script);
        let (map, pack) = pack.load_with_map(&self.map)?;
        let mut document = Document::with_pack(map, pack);
        let folder = self.script.parent().unwrap_or(Path::new(""));
        let script = Script::parse_in(read_input(&self.script)?, folder).context(name.clone())?;
        let outcome = with_progress_bar(|progress| script.run_watched(&mut document, progress))
            .context(name.clone())?;
        for path in outcome.stamps.keys() {
            self.overwrite.check(path)?;
            check_writable(path)?;
        }
        let changed = document.has_unsaved_changes();
        let output = self.output.as_ref().unwrap_or(&self.map);
        if changed || self.output.is_some() {
            document.map().save(output)?;
        }
        outcome.stamps.iter().try_for_each(|(path, stamp)| stamp.save(path))?;
        outcome.notes.iter().for_each(|note| say(format_args!("{name}: {note}")));
        let actions = script.actions().len();
        let notes: Vec<_> = outcome
            .notes
            .iter()
            .map(|at| json!({"line": at.line, "warning": at.note.is_warning, "message": at.note.text}))
            .collect();
        let result =
            if changed { format!("wrote {}", output.display()) } else { "the map is unchanged".into() };
        Ok(Report {
            json: json!({"actions": actions, "changed": changed, "notes": notes}),
            text: format!("ran {actions} {}; {result}", if actions == 1 { "action" } else { "actions" }),
        })
    }
}
