//! The field for one value of a setting.

use bevy_egui::egui::{self, Button, Ui};
use highground::edit::Document;
use serde_json::{Value, json};

use super::description;
use crate::ui::{pickers, widgets};
use crate::wording::in_words;

/// A slider is of no use for a range that is wider than this.
const WIDEST_SLIDER: f64 = 1000.0;

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|types| types.contains(&name.into()))
}

/// What a setting that has no default starts as.
pub(super) fn first_value(schema: &Value) -> Value {
    match choices(schema).first() {
        Some((name, _)) => json!(name),
        None if has_type(schema, "array") => {
            let mut items =
                vec![first_value(&schema["items"]); schema["minItems"].as_u64().unwrap_or(0) as usize];
            // A range starts wide, so that turning it on shuts nothing out.
            if let ([_, to], true) =
                (&mut items[..], description(schema).to_lowercase().contains("from and to"))
            {
                *to = json!(schema["items"]["maximum"].as_i64().unwrap_or(64).min(90));
            }
            items.into()
        }
        None if has_type(schema, "boolean") => json!(true),
        None if has_type(schema, "string") && !has_type(schema, "integer") => json!(""),
        None => schema.get("minimum").filter(|least| least.as_f64() > Some(0.0)).cloned().unwrap_or(json!(0)),
    }
}

/// `is_alone` says that it has its row to itself, and so room for a slider.
pub(super) fn field(ui: &mut Ui, schema: &Value, value: &mut Value, document: &Document, is_alone: bool) {
    if !value.is_null()
        && schema["x-picks"].as_str().is_some_and(|picks| pickers::show(ui, picks, value, document))
    {
        return;
    }
    match value {
        Value::Bool(flag) => _ = ui.checkbox(flag, ""),
        Value::Number(_) => number(ui, schema, unit(schema), value, is_alone),
        Value::Array(items) if !choices(&schema["items"]).is_empty() => some_of(ui, &schema["items"], items),
        Value::Array(items) => {
            for item in items {
                match item {
                    Value::Number(_) => number(ui, &schema["items"], unit(schema), item, false),
                    _ => field(ui, &schema["items"], item, document, false),
                }
            }
        }
        Value::String(text) => choice_or_text(ui, schema, text),
        _ => {}
    }
}

/// Every description names its unit.
fn unit(schema: &Value) -> &'static str {
    let text = description(schema).to_lowercase();
    [("degrees", "°"), ("metres", " m")]
        .into_iter()
        .find(|(word, _)| text.contains(word))
        .map_or("", |(_, sign)| sign)
}

fn number(ui: &mut Ui, schema: &Value, unit: &str, value: &mut Value, is_alone: bool) {
    let offset = if schema["x-counts-from-one"] == true { 1.0 } else { 0.0 };
    let mut number = value.as_f64().unwrap_or_default() + offset;
    let [least, most] = [("minimum", f64::MIN), ("maximum", f64::MAX)]
        .map(|(key, none)| schema[key].as_f64().unwrap_or(none) + offset);
    let is_whole = has_type(schema, "integer");
    let decimals = if is_whole || unit == "°" {
        0
    } else if number.abs() < 1.0 {
        2
    } else {
        1
    };
    let response = if is_alone && [least, most] == [0.0, 1.0] && !is_whole {
        ui.add(widgets::share(&mut number))
    } else if is_alone && most - least <= WIDEST_SLIDER {
        let is_logarithmic = least >= 0.0 && most > 30.0 && unit != "°";
        let slider = widgets::slider(&mut number, least..=most)
            .logarithmic(is_logarithmic)
            .smallest_positive(if is_whole { 1.0 } else { 0.05 });
        ui.add(slider.max_decimals(decimals).suffix(unit))
    } else {
        let field = widgets::number(&mut number, least..=most).max_decimals(if is_whole { 0 } else { 2 });
        ui.add(field.speed(if unit == "°" { 1.0 } else { 0.1 }).suffix(unit))
    };
    if response.changed() {
        *value = if is_whole { json!((number - offset).round() as i64) } else { json!(number) };
    }
}

/// The names that a setting can have, each with the schema that describes it.
pub(crate) fn choices(schema: &Value) -> Vec<(&str, &Value)> {
    let own = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    let branches = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    own.filter_map(|name| Some((name.as_str()?, schema))).chain(branches.flat_map(choices)).collect()
}

/// A button for each choice, which puts it into the list or takes it out.
fn some_of(ui: &mut Ui, schema: &Value, chosen: &mut Vec<Value>) {
    for (name, schema) in choices(schema) {
        let is_chosen = chosen.iter().any(|item| item == name);
        if widgets::press(ui, Button::new(in_words(name)).selected(is_chosen), &description(schema), None) {
            chosen.retain(|item| item != name);
            chosen.extend((!is_chosen).then(|| json!(name)));
        }
    }
}

pub(crate) fn choice_or_text(ui: &mut Ui, schema: &Value, text: &mut String) {
    let choices: Vec<_> = choices(schema)
        .into_iter()
        .map(|(name, schema)| (name, in_words(name), description(schema)))
        .collect();
    if choices.is_empty() {
        return free_text(ui, schema, text);
    }
    let mut chosen = choices.iter().map(|(name, ..)| *name).find(|name| name == text).unwrap_or_default();
    let longest = choices.iter().map(|(name, ..)| name.len()).max().unwrap_or(0);
    if (longest * 7 + 4) * choices.len() <= ui.available_width() as usize {
        widgets::segments(
            ui,
            &mut chosen,
            &Vec::from_iter(choices.iter().map(|(name, label, tip)| (*name, &**label, &**tip))),
        );
    } else {
        let list =
            egui::ComboBox::from_id_salt("choice").width(ui.available_size_before_wrap().x).height(400.0);
        list.selected_text(in_words(text)).show_ui(ui, |ui| {
            for (name, label, tip) in &choices {
                ui.selectable_value(&mut chosen, *name, label).on_hover_text(tip);
            }
        });
    }
    if !chosen.is_empty() {
        *text = chosen.into();
    }
}

/// Beside it, a list of any usual values.
fn free_text(ui: &mut Ui, schema: &Value, text: &mut String) {
    let usual = schema["x-suggests"].as_array().filter(|usual| !usual.is_empty());
    let width = ui.available_size_before_wrap().x - if usual.is_some() { 42.0 } else { 8.0 };
    ui.add(egui::TextEdit::singleline(text).desired_width(width));
    if let Some(usual) = usual {
        let list = egui::ComboBox::from_id_salt("usual").width(0.0).height(400.0).selected_text("").show_ui(
            ui,
            |ui| {
                for name in usual.iter().filter_map(Value::as_str) {
                    ui.selectable_value(text, name.into(), name);
                }
            },
        );
        list.response.on_hover_text("Those that the content pack has.");
    }
}
