//! `highground apply`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use highground::edit::ScriptOutcome;
use highground::net::{Client, ClientOptions};
use highground::prelude::*;
use serde_json::json;

use crate::files::{Overwrite, input_name, read_input};
use crate::pack_choice::{PackChoice, note_other_pack};
use crate::progress_bar::with_progress_bar;
use crate::report::{Report, say};
use crate::values::token_or_variable;

/// Run a script of actions on a map: all of them or none
#[derive(clap::Args)]
#[command(
    override_usage = "highground apply [OPTIONS] <MAP> <SCRIPT>\n       highground apply [OPTIONS] --join <ADDR> <SCRIPT>",
    after_help = r#"Examples:
  echo '{"tool":"cliff.raise","at":[[40,40]],"brush":{"radius":12}}' | highground apply valley.rtsmap -
  highground apply --join localhost:7447 woods.jsonl"#
)]
pub struct Apply {
    /// The map to edit; left out with --join
    #[arg(value_name = "MAP")]
    first: PathBuf,
    /// One JSON action a line; - is standard input. Files that it names are relative to it
    #[arg(value_name = "SCRIPT", required_unless_present = "join", conflicts_with = "join")]
    second: Option<PathBuf>,
    /// Write here, and leave the map as it is
    #[arg(short, long, value_name = "OUT", conflicts_with = "join")]
    output: Option<PathBuf>,
    /// Edit the map that is shared at this address: HOST:PORT, or wss://… for TLS
    #[arg(long, value_name = "ADDR")]
    join: Option<String>,
    /// What that server asks for [default: $HIGHGROUND_TOKEN]
    #[arg(long, requires = "join")]
    token: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Apply {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        let path = self.second.as_ref().unwrap_or(&self.first);
        let (name, folder) = (input_name(path), path.parent().unwrap_or(Path::new("")));
        if let Some(output) = &self.output {
            self.overwrite.check(output)?;
        }
        let (map, pack, client) = match &self.join {
            Some(address) => {
                let pack = pack.load()?;
                let client = self.join(address, &pack)?;
                (client.map(), pack, Some(client))
            }
            None => pack.load_with_map(&self.first).map(|(map, pack)| (map, pack, None))?,
        };
        let mut document = Document::with_pack(map.clone(), pack);
        let script = Script::parse_in(read_input(path)?, folder).context(name.clone())?;
        let outcome = with_progress_bar(|progress| script.run_watched(&mut document, progress))
            .context(name.clone())?;
        self.overwrite.check_all(outcome.stamps.keys())?;
        let (mut changed, output) =
            (document.has_unsaved_changes(), self.output.as_ref().unwrap_or(&self.first));
        match &client {
            Some(client) if changed => {
                changed = send(client, &script, &outcome, Patch::between(&map, document.map()))?;
            }
            None if changed || self.output.is_some() => document.map().save(output)?,
            _ => {}
        }
        outcome.stamps.iter().try_for_each(|(path, stamp)| stamp.save(path))?;
        outcome.notes.iter().for_each(|note| say(format_args!("{name}: {note}")));
        let actions = script.actions().len();
        let notes: Vec<_> = outcome
            .notes
            .iter()
            .map(|at| json!({"line": at.line, "warning": at.note.is_warning, "message": at.note.text}))
            .collect();
        let result = match &client {
            _ if !changed => "the map is unchanged".into(),
            Some(client) => format!("saved by {}", client.address()),
            None => format!("wrote {}", output.display()),
        };
        Ok(Report {
            json: json!({"actions": actions, "changed": changed, "notes": notes}),
            text: format!("ran {actions} {}; {result}", if actions == 1 { "action" } else { "actions" }),
        })
    }

    fn join(&self, address: &str, pack: &ContentPack) -> anyhow::Result<Client> {
        let mut options = ClientOptions::default();
        options.name = format!("{} (script)", options.name);
        options.token = token_or_variable(self.token.clone(), "HIGHGROUND_TOKEN");
        (options.pack, options.saves_each_edit) = (pack.clone().into(), true);
        let client = Client::join(address, options)?;
        ensure!(client.may_edit(), "{}: the token is read-only, so it cannot edit", client.address());
        note_other_pack(&client.address(), &client.map(), pack);
        Ok(client)
    }
}

/// Says whether the server's map changed.
fn send(client: &Client, script: &Script, outcome: &ScriptOutcome, patch: Patch) -> anyhow::Result<bool> {
    // The server cannot read back a stamp file that the script writes, so such a script is sent as its result.
    let actions = script.actions().filter(|_| outcome.stamps.is_empty()).cloned().collect();
    client.submit("Script", actions, patch);
    client.wait_until_confirmed().context("the script may or may not have been taken")?;
    let (answer, address) =
        (client.take_answers().pop().context("the server gave no answer")?, client.address());
    if let Some(refusal) = answer.refusal {
        bail!("{address}: the server refused the script: {refusal}");
    }
    for place in answer.conflicts {
        say(format_args!("{address}: warning: left as someone else had just changed it: {place}"));
    }
    Ok(answer.changed)
}
