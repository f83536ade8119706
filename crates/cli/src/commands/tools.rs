//! `highground tools`.

mod markdown;

use highground::edit::{Registry, ToolInfo};
use serde_json::json;

use self::markdown::{choices, description, properties};
use crate::report::Report;

/// List the tools that scripts can use, with their settings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground tools --json")]
pub struct Tools {
    /// Write the list as a page of the manual
    #[arg(long)]
    markdown: bool,
}

impl Tools {
    pub fn run(self) -> Report {
        let registry = Registry::default();
        let text = if self.markdown {
            markdown::page(&registry)
        } else {
            registry.tools().iter().map(describe).collect()
        };
        Report { json: json!(registry.tools()), text }
    }
}

fn describe(tool: &ToolInfo) -> String {
    let settings = properties(&tool.settings).map(|(name, schema)| {
        let choices: Vec<_> = choices(schema).into_iter().map(|(name, _)| name).collect();
        let choices =
            if choices.is_empty() { String::new() } else { format!(" One of {}.", choices.join(", ")) };
        format!("    {name:<11} {}{choices} [{}]\n", description(schema), schema["default"])
    });
    format!("{:<16}{}\n{}", tool.id, tool.description, settings.collect::<String>())
}
