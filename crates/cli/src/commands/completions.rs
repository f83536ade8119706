//! `highground completions`.

use clap_complete::Shell;
use serde_json::json;

use crate::report::Report;

/// Print a script that lets a shell complete commands, flags and their choices
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(highground completions bash)
  highground completions fish > ~/.config/fish/completions/highground.fish")]
pub struct Completions {
    /// The shell that is to run it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: clap::Command) -> Report {
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        let text = String::from_utf8_lossy(&script).into_owned();
        Report { json: json!({"shell": self.shell.to_string(), "script": text}), text }
    }
}
