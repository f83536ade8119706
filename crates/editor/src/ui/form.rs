//! A tool's settings, laid out from their schema.

use bevy_egui::egui::{self, Button, Color32, DragValue, RichText, Slider};
use highground::edit::Document;
use highground::map::pack::PrototypeKind;
use serde_json::{Map as JsonObject, Value, json};

use super::theme;

pub(super) fn grid(id: &str) -> egui::Grid {
    egui::Grid::new(id).num_columns(2).min_col_width(68.0).spacing([6.0, 6.0])
}

pub(super) fn label(ui: &mut egui::Ui, name: &str, schema: &Value) {
    ui.label(theme::capitalized(&name.replace('_', " "))).on_hover_text(description(schema));
}

/// Takes a decimal comma. Words and absurd numbers leave a field as it was.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.abs() < 1e9)
}

fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// `settings` holds only those that differ from their defaults.
pub(super) fn show(
    ui: &mut egui::Ui,
    schema: &Value,
    settings: &mut JsonObject<String, Value>,
    document: &Document,
) {
    ui.add_space(4.0);
    grid("settings").show(ui, |ui| {
        for (name, schema) in schema["properties"].as_object().into_iter().flatten() {
            let mut value = settings.get(name).unwrap_or(&schema["default"]).clone();
            label(ui, name, schema);
            // Inside a plain column, or the grid would not make room for a second line.
            ui.vertical(|ui| ui.horizontal_wrapped(|ui| field(ui, schema, &mut value, document)));
            ui.end_row();
            if value == schema["default"] {
                settings.remove(name);
            } else {
                settings.insert(name.clone(), value);
            }
        }
    });
    if !settings.is_empty()
        && ui.small_button("Reset").on_hover_text("Put this tool's settings back to their defaults").clicked()
    {
        settings.clear();
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|types| types.contains(&name.into()))
}

fn field(ui: &mut egui::Ui, schema: &Value, value: &mut Value, document: &Document) {
    if has_type(schema, "null") && (has_type(schema, "number") || has_type(schema, "integer")) {
        let mut is_set = !value.is_null();
        if ui.checkbox(&mut is_set, "").on_hover_text(description(schema)).changed() {
            *value = if is_set { json!(0) } else { Value::Null };
        }
    }
    match (schema["x-picks"].as_str(), &mut *value) {
        (Some("layer"), _) => layer_picker(ui, value, document),
        (Some("trees"), Value::Array(chosen)) => tree_picker(ui, chosen, document),
        (_, Value::Bool(flag)) => _ = ui.checkbox(flag, "").on_hover_text(description(schema)),
        (_, Value::Number(_)) => number(ui, schema, value),
        (_, Value::Array(items)) => {
            items.iter_mut().for_each(|item| field(ui, &schema["items"], item, document))
        }
        (_, Value::String(text)) => choice_or_text(ui, schema, text),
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

fn choice_or_text(ui: &mut egui::Ui, schema: &Value, text: &mut String) {
    let described = schema["oneOf"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|one| Some((one["const"].as_str()?, one)));
    let bare =
        schema["enum"].as_array().into_iter().flatten().filter_map(|name| Some((name.as_str()?, schema)));
    let choices: Vec<_> = described.chain(bare).collect();
    if choices.is_empty() {
        ui.text_edit_singleline(text);
    }
    for (name, schema) in choices {
        if ui
            .add(Button::new(theme::capitalized(name)).selected(text == name))
            .on_hover_text(description(schema))
            .clicked()
        {
            *text = name.into();
        }
    }
}

fn layer_picker(ui: &mut egui::Ui, value: &mut Value, document: &Document) {
    for (number, layer) in document.pack().tileset_of(document.map()).layers.iter().enumerate() {
        let [red, green, blue] = layer.color;
        let swatch = RichText::new("⏺").color(Color32::from_rgb(red, green, blue));
        let button = Button::new((swatch, theme::capitalized(&layer.name))).min_size(egui::vec2(82.0, 24.0));
        if ui.add(button.selected(*value == number)).clicked() {
            *value = number.into();
        }
    }
}

/// An empty list means every tree, so it shows as all of them chosen.
fn tree_picker(ui: &mut egui::Ui, chosen: &mut Vec<Value>, document: &Document) {
    let trees =
        || document.pack().prototypes.iter().filter(|(_, prototype)| prototype.kind == PrototypeKind::Tree);
    for (id, prototype) in trees() {
        let is_chosen = |id: &String| chosen.is_empty() || chosen.contains(&id.as_str().into());
        if ui.add(Button::new(&prototype.name).selected(is_chosen(id))).clicked() {
            let toggled = trees().map(|(other, _)| other).filter(|&other| is_chosen(other) != (other == id));
            *chosen = toggled.map(|id| id.as_str().into()).collect();
        }
    }
}
