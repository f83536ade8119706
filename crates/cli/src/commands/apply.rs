//! `highground apply`.

use std::path::PathBuf;

use anyhow::Context;
use highground::prelude::*;
use serde_json::json;

use crate::files::{Overwrite, input_name, load_map, read_input};
use crate::report::{Report, say};

/// Run a script of actions on a map: all of them or none
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"tool":"cliff.raise","at":[[40,40]],"brush":{"radius":12}}' | highground apply valley.rtsmap -"#)]
pub struct Apply {
    /// The map to edit
    map: PathBuf,
    /// One JSON action a line; - is standard input
    script: PathBuf,
    /// Write here, and leave the map as it is
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Apply {
    pub fn run(self) -> anyhow::Result<Report> {
        if let Some(output) = &self.output {
            self.overwrite.check(output)?;
        }
        let name = input_name(&self.script);
        let mut document = Document::new(load_map(&self.map)?);
        let script = Script::parse(read_input(&self.script)?).context(name.clone())?;
        let notes = script.run(&mut document).context(name.clone())?;
        let changed = document.has_unsaved_changes();
        let output = self.output.as_ref().unwrap_or(&self.map);
        if changed || self.output.is_some() {
            document.map().save(output)?;
        }
        notes.iter().for_each(|note| say(format_args!("{name}: {note}")));
        let actions = script.actions().len();
        let notes: Vec<_> = notes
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
