//! `docs/tools.md`, written from the schemas of the brush and the tools.

use highground::edit::{Brush, Gesture, Registry, ToolInfo};
use serde_json::Value;

const OPENING: &str = "# Tools

<!-- Made by `highground tools --markdown > docs/tools.md` from the doc comments in crates/edit. -->

Every tool works the same in the editor, in a [script](scripts.md) and from Rust. \"Inverted\" means with Shift in the
editor, and with `\"invert\": true` in a script.

## The brush

";

pub fn page(registry: &Registry) -> String {
    let mut page = format!("{OPENING}{}", table(Brush::schema()));
    for tools in registry.tools().chunk_by(|one, other| one.category == other.category) {
        page += &format!("\n## {}\n", tools[0].category);
        for tool in tools {
            page += &format!("\n### `{}`: {}\n\n{} {}\n", tool.id, tool.name, tool.description, points(tool));
            if properties(&tool.settings).next().is_some() {
                page += &format!("\n{}", table(&tool.settings));
            }
        }
    }
    page
}

fn points(tool: &ToolInfo) -> String {
    let most = tool.points.end();
    match tool.gesture {
        _ if *most == 0 => "*No points.*".into(),
        Gesture::Paint => "*A soft brush.*".into(),
        Gesture::Select => "*A hard brush.*".into(),
        Gesture::Click => format!("*Clicks, up to {most}.*"),
        Gesture::Span => "*A drag.*".into(),
        Gesture::Joints => format!("*Joints, up to {most}.*"),
        _ => "*No points.*".into(),
    }
}

pub fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

pub fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn branches(schema: &Value) -> impl Iterator<Item = &Value> {
    ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten()
}

/// The names that a setting can have, each with what it means if the schema says.
pub fn choices(schema: &Value) -> Vec<(&str, String)> {
    let listed = schema["enum"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|name| Some((name.as_str()?, String::new())));
    let own = schema["const"].as_str().map(|name| (name, description(schema)));
    listed.chain(own).chain(branches(schema).flat_map(choices)).collect()
}

fn table(schema: &Value) -> String {
    format!("| setting | takes | default | meaning |\n|---|---|---|---|\n{}", rows(schema, ""))
}

fn rows(schema: &Value, prefix: &str) -> String {
    let row = |(name, setting): (&String, &Value)| {
        let default = match &setting["default"] {
            Value::Null => "unset".into(),
            default => format!(
                "`{}`",
                default.to_string().replace(".0,", ",").replace(".0]", "]").trim_end_matches(".0")
            ),
        };
        let explained = choices(setting).into_iter().filter(|(_, meaning)| !meaning.is_empty());
        let meanings: String =
            explained.map(|(choice, meaning)| format!("<br>`{choice}`: {meaning}")).collect();
        let nested = rows(&setting["items"], &format!("{name}[]."));
        format!(
            "| `{prefix}{name}` | {} | {default} | {}{meanings} |\n{nested}",
            takes(setting),
            description(setting)
        )
    };
    properties(schema).map(row).collect()
}

fn takes(schema: &Value) -> String {
    let choices = choices(schema);
    if choices.iter().any(|(_, meaning)| !meaning.is_empty()) {
        return "a choice".into();
    } else if !choices.is_empty() {
        return choices.iter().map(|(name, _)| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    }
    let [low, high] = ["minimum", "maximum"].map(|key| schema[key].as_f64());
    let range = match (low, high) {
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("{low} or more"),
        _ => "a number".into(),
    };
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("number") => range,
        Some("integer") => format!("{range}, whole"),
        Some("boolean") => "true or false".into(),
        Some("string") => "text".into(),
        Some("object") => "an object".into(),
        Some("array") if schema["minItems"].is_number() => {
            format!("{} × ({})", schema["minItems"], takes(&schema["items"]))
        }
        Some("array") => format!("a list, each {}", takes(&schema["items"])),
        _ => branches(schema).map(takes).filter(|words| !words.is_empty()).collect::<Vec<_>>().join(", or "),
    }
}
