//! `highground merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use highground::prelude::*;
use serde_json::json;

use crate::differences;
use crate::files::{Overwrite, load_maps};
use crate::report::{Report, say};

/// How git names the temporary files that it gives a merge driver.
const GIT_PREFIX: &str = ".merge_file_";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Side {
    Ours,
    Theirs,
}

/// Merge two edited versions of a map; on a conflict it lists the places, writes nothing and exits with 1
#[derive(clap::Args)]
#[command(after_help = "Examples:
  highground merge base.rtsmap mine.rtsmap yours.rtsmap -o both.rtsmap
  git config merge.rtsmap.driver 'highground merge %O %A %B -o %A'")]
pub struct Merge {
    /// The version that both started from
    base: PathBuf,
    /// One edited version
    ours: PathBuf,
    /// The other
    theirs: PathBuf,
    /// Where to write the merged map
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Settle each conflict with this side's value, and write the map
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    prefer: Option<Side>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Merge {
    pub fn run(self) -> anyhow::Result<(Report, ExitCode)> {
        let is_for_git = self.output == self.ours && self.ours.to_string_lossy().starts_with(GIT_PREFIX);
        if !is_for_git {
            self.overwrite.check(&self.output)?;
        }
        let [base, ours, theirs] = self.load(is_for_git)?;
        let is_resized = [&ours, &theirs].iter().any(|side| side.layout() != base.layout());
        let prefers_theirs = self.prefer == Some(Side::Theirs);
        let (mut merged, other) = if prefers_theirs { (theirs, ours) } else { (ours, theirs) };
        let conflicts = Patch::between(&base, &other).merge_into(&mut merged).with_context(|| {
            format!("{} and {} cannot be merged", self.ours.display(), self.theirs.display())
        })?;
        // Values always read from ours to theirs.
        let conflicts =
            if prefers_theirs && !is_resized { conflicts.reversed() } else { conflicts }.differences();
        let is_written = conflicts.is_empty() || self.prefer.is_some();
        if is_written {
            merged.save(&self.output)?;
        }
        let mut text: String =
            differences::lines(&conflicts).lines().map(|line| format!("conflict in {line}\n")).collect();
        if is_resized && !conflicts.is_empty() {
            text += "a change of size or layout conflicts with every edit of the other side\n";
        }
        text += &match is_written {
            true if is_for_git => "merged the map".into(),
            true => format!("wrote {}", self.output.display()),
            false => {
                "nothing was written; --prefer ours or --prefer theirs settles these and merges the rest"
                    .into()
            }
        };
        let json = json!({"output": is_written.then(|| self.output.display().to_string()), "conflicts": differences::json(&conflicts)});
        Ok((Report { json, text }, ExitCode::from(u8::from(!is_written))))
    }

    /// For a file that both branches have added, git gives an empty base.
    fn load(&self, is_for_git: bool) -> anyhow::Result<[Map; 3]> {
        if !is_for_git || self.base.metadata()?.len() > 0 {
            return load_maps([&self.base, &self.ours, &self.theirs].map(PathBuf::as_path));
        }
        say(format_args!("note: both sides added the map, so a flat one stands in for the base"));
        let [ours, theirs] = load_maps([&self.ours, &self.theirs].map(PathBuf::as_path))?;
        Ok([Map::new(*ours.layout())?, ours, theirs])
    }
}
