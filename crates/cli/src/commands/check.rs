//! `highground check`.

use std::process::ExitCode;

use crate::pack_choice::PackChoice;
use crate::report::Report;

/// Not built yet
#[derive(clap::Args)]
#[command(hide = true, after_help = "Example:\n  highground check")]
pub struct Check {}

impl Check {
    pub fn run(self, _: &PackChoice) -> anyhow::Result<(Report, ExitCode)> {
        anyhow::bail!("this command is not built yet")
    }
}
