//! `highground tools`.

use highground::edit::{Registry, ToolInfo};
use serde_json::json;

use crate::report::Report;

/// List the tools that scripts can use, with their settings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground tools --json")]
pub struct Tools {}

impl Tools {
    pub fn run(self) -> anyhow::Result<Report> {
        let registry = Registry::default();
        Ok(Report { json: json!(registry.tools()), text: registry.tools().iter().map(describe).collect() })
    }
}

fn describe(tool: &ToolInfo) -> String {
    let settings = tool.settings["properties"].as_object().into_iter().flatten().map(|(name, schema)| {
        let description = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        let choices: Vec<_> = schema["oneOf"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|one| one["const"].as_str())
            .collect();
        let choices =
            if choices.is_empty() { String::new() } else { format!(" One of {}.", choices.join(", ")) };
        format!("    {name:<12}{description}{choices} [{}]\n", schema["default"])
    });
    format!("{:<16}{}\n{}", tool.id, tool.description, settings.collect::<String>())
}
