//! The `highground` command: make, edit, query and convert maps with no engine and no GPU.

mod commands;
mod differences;
mod files;
mod map_setup;
mod pack_choice;
mod progress_bar;
mod report;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    analyze, apply, check, completions, demo, diff, doctor, export, generate, import, info, manual, merge,
    new, pack, path, probe, serve, sight, tools,
};
use crate::pack_choice::PackChoice;
use crate::report::{Report, say};

/// Terrain for real-time strategy games: make, edit, query and convert .rtsmap files.
///
/// Positions are X,Z in metres from the north-west corner. The exit code is 0 on success, 1 on a finding or a
/// refused input, and 2 on wrong usage.
#[derive(Parser)]
#[command(
    name = "highground",
    version,
    after_help = "Example:\n  highground generate duel.rtsmap --seed 7 && highground analyze duel.rtsmap"
)]
struct Cli<C: Subcommand> {
    #[command(subcommand)]
    command: C,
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
    Diff(diff::Diff),
    Merge(merge::Merge),
    Serve(serve::Serve),
    Pack(pack::Pack),
    Demo(demo::Demo),
    Doctor(doctor::Doctor),
    Completions(completions::Completions),
}

// Completions offer hidden commands too, so they are made from `Command` alone.
#[derive(Subcommand)]
enum AnyCommand {
    #[command(flatten)]
    Listed(Box<Command>),
    #[command(hide = true)]
    Manual(manual::Manual),
}

impl Cli<AnyCommand> {
    fn run(self) -> anyhow::Result<ExitCode> {
        let (pack, success) = (&self.pack, |report: Report| (report, ExitCode::SUCCESS));
        let (report, code) = match self.command {
            AnyCommand::Manual(command) => success(command.run(Cli::<Command>::command())?),
            AnyCommand::Listed(command) => match *command {
                Command::New(command) => success(command.run(pack)?),
                Command::Info(command) => success(command.run()?),
                Command::Tools(command) => success(command.run()),
                Command::Apply(command) => success(command.run(pack)?),
                Command::Probe(command) => success(command.run(pack)?),
                Command::Path(command) => success(command.run(pack)?),
                Command::Sight(command) => success(command.run(pack)?),
                Command::Check(command) => command.run(pack)?,
                Command::Analyze(command) => success(command.run(pack)?),
                Command::Generate(command) => success(command.run(pack)?),
                Command::Import(command) => success(command.run(pack)?),
                Command::Export(command) => success(command.run(pack)?),
                Command::Diff(command) => command.run(pack)?,
                Command::Merge(command) => command.run()?,
                Command::Serve(command) => return command.run(pack, self.json).map(|()| ExitCode::SUCCESS),
                Command::Pack(command) => command.run()?,
                Command::Demo(command) => success(command.run()?),
                Command::Doctor(command) => command.run(),
                Command::Completions(command) => success(command.run(Cli::<Command>::command())),
            },
        };
        report.print(self.json).map(|()| code)
    }
}

fn main() -> ExitCode {
    match Cli::<AnyCommand>::parse_from(std::env::args_os().map(values::shield_negative_pair)).run() {
        Ok(code) => code,
        Err(error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
