//! A tool's settings, laid out from their schema.

mod fields;
mod panel_schema;

use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icons;
use highground::edit::Document;
use serde_json::{Map as JsonObject, Value, json};

pub(super) use self::fields::{choice_or_text, choices};
pub(super) use self::panel_schema::for_panel;
use super::{pickers, widgets};
use crate::wording::in_words;

pub(super) fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ").replace('`', "")
}

/// `settings` holds only those that differ from their defaults, or from the map's `present` values.
pub(super) fn show(
    ui: &mut Ui,
    (schema, present): (&Value, &JsonObject<String, Value>),
    settings: &mut JsonObject<String, Value>,
    document: &Document,
) {
    // Objects are picked in the view.
    let shown = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, schema)| schema["x-picks"] != "objects");
    let (more, main): (Vec<_>, Vec<_>) = shown.partition(|(_, schema)| schema["x-more"] == true);
    let mut rows = |ui: &mut Ui, rows: &[(&String, &Value)]| {
        for &(name, schema) in rows {
            let usual = present.get(name).unwrap_or(&schema["default"]);
            let mut value = settings.get(name).unwrap_or(usual).clone();
            ui.push_id(name, |ui| setting(ui, (name, schema), &mut value, usual.is_null(), document));
            if value == *usual {
                settings.remove(name);
            } else {
                settings.insert(name.clone(), value);
            }
        }
    };
    rows(ui, &main);
    if !more.is_empty() {
        widgets::more(ui, "More settings", |ui| rows(ui, &more));
    }
}

fn setting(
    ui: &mut Ui,
    (name, schema): (&str, &Value),
    value: &mut Value,
    is_optional: bool,
    document: &Document,
) {
    match value {
        Value::Array(items) if schema["items"]["properties"].is_object() => {
            list(ui, (name, schema), items, document)
        }
        Value::Bool(flag) if !is_optional => {
            _ = ui.checkbox(flag, in_words(name)).on_hover_text(description(schema))
        }
        value => row(ui, name, schema, |ui| {
            let mut is_set = !value.is_null();
            // The words beside an empty box say what ticking it does.
            let offer = match is_set {
                true => "",
                false if description(schema).contains("if unset") => "Set by hand",
                false => "Use",
            };
            if is_optional && ui.checkbox(&mut is_set, offer).changed() {
                *value = if is_set { fields::first_value(schema) } else { Value::Null };
            }
            fields::field(ui, schema, value, document, !is_optional);
        }),
    }
}

/// A label, and beside or under it the setting's fields.
pub(super) fn row(ui: &mut Ui, name: &str, schema: &Value, fields: impl FnOnce(&mut Ui)) {
    // The pictures of prototypes say what they are better than that word does.
    let label = if name == "prototypes" { "Kinds".into() } else { in_words(name) };
    if schema["x-picks"].as_str().is_some_and(pickers::is_wide) {
        ui.label(label).on_hover_text(description(schema));
        ui.vertical(fields);
    } else {
        widgets::row(ui, &label, &description(schema), fields);
    }
}

/// A list of objects, each a form of its own.
fn list(ui: &mut Ui, (name, schema): (&str, &Value), items: &mut Vec<Value>, document: &Document) {
    row(ui, name, schema, |ui| {
        if widgets::press(ui, Button::new(format!("{}  Add", icons::PLUS)), &description(schema), None) {
            items.push(json!({}));
        }
    });
    let mut number = 0;
    items.retain_mut(|item| {
        number += 1;
        ui.separator();
        if let Value::Object(settings) = item {
            ui.push_id(number, |ui| show(ui, (&schema["items"], &JsonObject::new()), settings, document));
        }
        !widgets::press(
            ui,
            Button::new(format!("{}  Remove", icons::TRASH)),
            "Takes this one off the list.",
            None,
        )
    });
}
