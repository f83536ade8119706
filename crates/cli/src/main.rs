//! The `highground` command: make, edit, query and convert maps with no engine and no GPU.

mod commands;
mod files;
mod pack_choice;
mod progress_bar;
mod report;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{
    analyze, apply, check, demo, doctor, export, generate, import, info, new, pack, path, probe, sight, tools,
};
use crate::pack_choice::PackChoice;
use crate::report::{Report, say};

/// Terrain for real-time strategy games: make, edit, query and convert .rtsmap files.
///
/// Positions are X,Z in metres from the north-west corner. The exit code is 0 on success, 1 on a finding or a
/// refused input, and 2 on wrong usage.
#[derive(Parser)]
#[command(name = "highground", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as one JSON value
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    pack: PackChoice,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Info(info::Info),
    Tools(tools::Tools),
    Apply(apply::Apply),
    Probe(probe::Probe),
    Path(path::FindPath),
    Sight(sight::Look),
    Check(check::Check),
    Analyze(analyze::Analyze),
    Generate(generate::Generate),
    Import(import::Import),
    Export(export::Export),
    Pack(pack::Pack),
    Demo(demo::Demo),
    Doctor(doctor::Doctor),
}

impl Command {
    fn run(self, pack: &PackChoice) -> anyhow::Result<(Report, ExitCode)> {
        let report = match self {
            Self::New(command) => command.run(pack),
            Self::Info(command) => command.run(),
            Self::Tools(command) => command.run(),
            Self::Apply(command) => command.run(pack),
            Self::Probe(command) => command.run(pack),
            Self::Path(command) => command.run(pack),
            Self::Sight(command) => command.run(pack),
            Self::Import(command) => command.run(pack),
            Self::Export(command) => command.run(pack),
            Self::Pack(command) => return command.run(),
            Self::Check(command) => return command.run(pack),
            Self::Analyze(command) => return command.run(pack),
            Self::Generate(command) => command.run(pack),
            Self::Demo(command) => return command.run(pack),
            Self::Doctor(command) => return command.run(pack),
        };
        Ok((report?, ExitCode::SUCCESS))
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(std::env::args_os().map(values::shield_negative_pair));
    match cli.command.run(&cli.pack).and_then(|(report, code)| report.print(cli.json).map(|()| code)) {
        Ok(code) => code,
        Err(error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
