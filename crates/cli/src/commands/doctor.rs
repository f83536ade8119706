//! `highground doctor`.

mod adapter;
mod display;
mod folders;

use std::process::ExitCode;
use std::time::Duration;

use highground::edit::checks::{Finding, Severity};
use serde_json::json;

use super::check::{exit_code, summary};
use crate::report::{Report, printable};

/// Check this machine: its graphics adapter, its display, and the folders that are written to
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground doctor --json")]
pub struct Doctor {
    /// How long to wait for highground-studio to find a graphics adapter
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

impl Doctor {
    pub fn run(self) -> (Report, ExitCode) {
        let findings: Vec<Finding> = [adapter::check(Duration::from_secs(self.timeout)), display::check()]
            .into_iter()
            .chain(folders::check())
            .collect();
        // A note here says that something is in order.
        let (mut text, mut problems) = (String::new(), findings.clone());
        problems.retain(|finding| finding.severity > Severity::Note);
        for Finding { severity, code, message, .. } in &findings {
            let state = if *severity == Severity::Note { "ok".into() } else { severity.to_string() };
            text += &(printable(&format!("{state:<8}{code}: {message}")) + "\n");
        }
        text += &if problems.is_empty() { "all is in order".into() } else { summary(&problems) };
        (Report { text, json: json!({"findings": findings}) }, exit_code(&findings))
    }
}
