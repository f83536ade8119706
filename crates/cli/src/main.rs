//! The `highground` command: make, edit, query and convert maps with no engine and no GPU.

mod commands;
mod files;
mod progress_bar;
mod report;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{apply, export, import, info, new, path, probe, tools};
use crate::report::{Report, say};

/// Terrain for real-time strategy games: make, edit, query and convert .rtsmap files.
///
/// Positions are X,Z in metres from the north-west corner. The exit code is 0 on success, 1 when an input is
/// refused and 2 on wrong usage.
#[derive(Parser)]
#[command(name = "highground", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as one JSON value
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Info(info::Info),
    Tools(tools::Tools),
    Apply(apply::Apply),
    Probe(probe::Probe),
    Path(path::FindPath),
    Import(import::Import),
    Export(export::Export),
}

impl Command {
    fn run(self) -> anyhow::Result<Report> {
        match self {
            Self::New(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Tools(command) => command.run(),
            Self::Apply(command) => command.run(),
            Self::Probe(command) => command.run(),
            Self::Path(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(std::env::args_os().map(values::shield_negative_pair));
    match cli.command.run().and_then(|report| report.print(cli.json)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
