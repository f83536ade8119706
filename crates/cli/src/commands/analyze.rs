//! `highground analyze`.

use std::process::ExitCode;

use crate::pack_choice::PackChoice;
use crate::report::Report;

/// Not built yet
#[derive(clap::Args)]
#[command(hide = true, after_help = "Example:\n  highground analyze")]
pub struct Analyze {}

impl Analyze {
    pub fn run(self, _: &PackChoice) -> anyhow::Result<(Report, ExitCode)> {
        anyhow::bail!("this command is not built yet")
    }
}
