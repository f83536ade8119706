//! A tool's settings, laid out from their schema.

use bevy_egui::egui::{self, Button, DragValue, Slider};
use highground::edit::Document;

use serde_json::{Map as JsonObject, Value, json};

use super::{pickers, theme};

const LABEL_WIDTH: f32 = 76.0;

pub(super) fn grid(id: &str) -> egui::Grid {
    egui::Grid::new(id).num_columns(2).min_col_width(68.0).spacing([6.0, 6.0])
}

/// Takes a decimal comma. Words and absurd numbers leave a field as it was.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.abs() < 1e9)
}

fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// `settings` holds only those that differ from their defaults, or from the map's `present` values.
pub(super) fn show(
    ui: &mut egui::Ui,
    (schema, present): (&Value, &JsonObject<String, Value>),
    settings: &mut JsonObject<String, Value>,
    document: &Document,
) {
    ui.add_space(4.0);
    rows(ui, (schema, present), settings, document);
    if !settings.is_empty()
        && ui.small_button("Reset").on_hover_text("Put this tool's settings back to their defaults").clicked()
    {
        settings.clear();
    }
}

fn rows(
    ui: &mut egui::Ui,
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
    for (name, schema) in shown {
        let usual = present.get(name).unwrap_or(&schema["default"]);
        let mut value = settings.get(name).unwrap_or(usual).clone();
        ui.push_id(name, |ui| match &mut value {
            Value::Array(items) if schema["items"]["properties"].is_object() => {
                list(ui, (name, schema), items, document)
            }
            value => row(ui, name, schema, |ui| {
                if usual.is_null() {
                    optional(ui, schema, value);
                }
                field(ui, schema, value, document);
            }),
        });
        if value == *usual {
            settings.remove(name);
        } else {
            settings.insert(name.clone(), value);
        }
    }
}

/// A label, and beside it fields that wrap.
pub(super) fn row(ui: &mut egui::Ui, name: &str, schema: &Value, fields: impl FnOnce(&mut egui::Ui)) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add_space(2.0);
            ui.label(theme::capitalized(&name.replace('_', " "))).on_hover_text(description(schema));
        });
        ui.vertical(|ui| ui.horizontal_wrapped(fields));
    });
}

/// A list of objects, each a form of its own.
fn list(ui: &mut egui::Ui, (name, schema): (&str, &Value), items: &mut Vec<Value>, document: &Document) {
    row(ui, name, schema, |ui| {
        if ui.button("Add").on_hover_text(description(schema)).clicked() {
            items.push(json!({}));
        }
    });
    let mut number = 0;
    items.retain_mut(|item| {
        number += 1;
        ui.separator();
        if let Value::Object(settings) = item {
            ui.push_id(number, |ui| rows(ui, (&schema["items"], &JsonObject::new()), settings, document));
        }
        !ui.small_button("Remove").clicked()
    });
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|types| types.contains(&name.into()))
}

fn optional(ui: &mut egui::Ui, schema: &Value, value: &mut Value) {
    let mut is_set = !value.is_null();
    if ui.checkbox(&mut is_set, "").on_hover_text(description(schema)).changed() {
        *value = if is_set { first_value(schema) } else { Value::Null };
    }
}

/// What a setting that has no default starts as.
fn first_value(schema: &Value) -> Value {
    match choices(schema).first() {
        Some((name, _)) => json!(name),
        None if has_type(schema, "array") => {
            vec![first_value(&schema["items"]); schema["minItems"].as_u64().unwrap_or(0) as usize].into()
        }
        None if has_type(schema, "boolean") => json!(true),
        None if has_type(schema, "string") => json!(""),
        None => schema.get("minimum").filter(|least| least.as_f64() > Some(0.0)).cloned().unwrap_or(json!(0)),
    }
}

fn field(ui: &mut egui::Ui, schema: &Value, value: &mut Value, document: &Document) {
    if !value.is_null()
        && schema["x-picks"].as_str().is_some_and(|picks| pickers::show(ui, picks, value, document))
    {
        return;
    }
    match value {
        Value::Bool(flag) => _ = ui.checkbox(flag, "").on_hover_text(description(schema)),
        Value::Number(_) => number(ui, schema, value),
        Value::Array(items) if !choices(&schema["items"]).is_empty() => some_of(ui, &schema["items"], items),
        Value::Array(items) => items.iter_mut().for_each(|item| field(ui, &schema["items"], item, document)),
        Value::String(text) => choice_or_text(ui, schema, text),
        _ => _ = ui.colored_label(theme::FAINT, "not set"),
    }
}

fn number(ui: &mut egui::Ui, schema: &Value, value: &mut Value) {
    let mut number = value.as_f64().unwrap_or_default();
    let range =
        schema["minimum"].as_f64().unwrap_or(f64::MIN)..=schema["maximum"].as_f64().unwrap_or(f64::MAX);
    let is_whole = has_type(schema, "integer");
    let response = if range == (0.0..=1.0) && !is_whole {
        ui.add(Slider::new(&mut number, range).max_decimals(2).custom_parser(parse_number))
    } else {
        let field =
            DragValue::new(&mut number).range(range).speed(0.05).max_decimals(if is_whole { 0 } else { 2 });
        ui.add(field.custom_parser(parse_number))
    };
    if response.on_hover_text(description(schema)).changed() {
        *value = if is_whole { json!(number.round() as i64) } else { json!(number) };
    }
}

/// The names that a setting can have, each with the schema that describes it.
fn choices(schema: &Value) -> Vec<(&str, &Value)> {
    let own = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    let branches = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    own.filter_map(|name| Some((name.as_str()?, schema))).chain(branches.flat_map(choices)).collect()
}

fn words(name: &str) -> String {
    theme::capitalized(&name.replace('-', " "))
}

/// A button for each choice, which puts it into the list or takes it out.
fn some_of(ui: &mut egui::Ui, schema: &Value, chosen: &mut Vec<Value>) {
    for (name, schema) in choices(schema) {
        let is_chosen = chosen.iter().any(|item| item == name);
        if ui.add(Button::new(words(name)).selected(is_chosen)).on_hover_text(description(schema)).clicked() {
            chosen.retain(|item| item != name);
            chosen.extend((!is_chosen).then(|| json!(name)));
        }
    }
}

pub(super) fn choice_or_text(ui: &mut egui::Ui, schema: &Value, text: &mut String) {
    let choices = choices(schema);
    let (chosen, mut picked) = (words(text), None);
    let mut buttons = |ui: &mut egui::Ui| {
        for &(name, schema) in &choices {
            let button = ui.add(Button::new(words(name)).selected(text == name));
            if button.on_hover_text(description(schema)).clicked() {
                picked = Some(name.to_owned());
            }
        }
    };
    match choices.iter().map(|(name, _)| name.len() + 3).sum() {
        0 => {
            _ = ui
                .add(egui::TextEdit::singleline(text).desired_width(138.0))
                .on_hover_text(description(schema))
        }
        // As many letters as fit on one line.
        1..=24 => buttons(ui),
        _ => {
            _ = egui::ComboBox::from_id_salt("choice")
                .width(130.0)
                .height(400.0)
                .selected_text(chosen)
                .show_ui(ui, buttons)
        }
    }
    if let Some(name) = picked {
        *text = name;
    }
}
