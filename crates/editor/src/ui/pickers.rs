//! Fields for settings whose schema says, under `x-picks`, that they name something in the content pack.

use bevy_egui::egui::{self, Button, Color32, RichText, TextEdit};
use highground::edit::Document;
use highground::map::pack::PrototypeKind;
use serde_json::{Map as JsonObject, Value, json};

use super::theme;

/// Says whether there is a picker of this name.
pub(super) fn show(ui: &mut egui::Ui, picks: &str, value: &mut Value, document: &Document) -> bool {
    let pack = document.pack();
    let tileset = pack.tileset_of(document.map());
    let of_kind = |kind| {
        let prototypes = pack.prototypes.iter().filter(move |(_, prototype)| prototype.kind == kind);
        prototypes.map(|(id, prototype)| (id.as_str(), prototype.name.as_str())).collect::<Vec<_>>()
    };
    match (picks, value) {
        ("layer", value) => {
            swatches(ui, value, tileset.layers.iter().map(|layer| (&*layer.name, layer.color)))
        }
        ("cliff", value) => {
            swatches(ui, value, tileset.cliffs.iter().map(|cliff| (&*cliff.name, cliff.color)))
        }
        ("trees", Value::Array(chosen)) => several(ui, chosen, &of_kind(PrototypeKind::Tree)),
        ("decor", Value::Array(chosen)) => several(ui, chosen, &of_kind(PrototypeKind::Decor)),
        ("details", Value::Array(chosen)) => several(ui, chosen, &of_kind(PrototypeKind::Detail)),
        ("resource", Value::String(id)) => {
            one(ui, id, [("", "Usual")].into_iter().chain(of_kind(PrototypeKind::Marker)))
        }
        ("base", Value::String(id)) => {
            one(ui, id, pack.base_layouts.iter().map(|layout| (&*layout.id, &*layout.id)))
        }
        ("tileset", Value::String(id)) => {
            one(ui, id, pack.tilesets.iter().map(|tileset| (&*tileset.id, &*tileset.id)))
        }
        ("color", value) => {
            let mut color: [u8; 3] = serde_json::from_value(value.clone()).unwrap_or_default();
            if ui.color_edit_button_srgb(&mut color).changed() {
                *value = json!(color);
            }
        }
        ("properties", Value::Object(properties)) => named_texts(ui, properties),
        _ => return false,
    }
    true
}

fn swatches<'a>(ui: &mut egui::Ui, value: &mut Value, layers: impl Iterator<Item = (&'a str, [u8; 3])>) {
    for (number, (name, [red, green, blue])) in layers.enumerate() {
        let swatch = RichText::new("⏺").color(Color32::from_rgb(red, green, blue));
        let button = Button::new((swatch, theme::capitalized(name))).min_size(egui::vec2(72.0, 24.0));
        if ui.add(button.selected(*value == number)).clicked() {
            *value = number.into();
        }
    }
}

/// An empty id means the first.
fn one<'a>(ui: &mut egui::Ui, chosen: &mut String, choices: impl Iterator<Item = (&'a str, &'a str)>) {
    for (index, (id, name)) in choices.enumerate() {
        let is_chosen = chosen == id || (chosen.is_empty() && index == 0);
        if ui.add(Button::new(theme::capitalized(name)).selected(is_chosen)).clicked() {
            *chosen = id.into();
        }
    }
}

/// An empty list means all, so it shows as all of them chosen.
fn several(ui: &mut egui::Ui, chosen: &mut Vec<Value>, choices: &[(&str, &str)]) {
    for &(id, name) in choices {
        let is_chosen = |id: &str| chosen.is_empty() || chosen.contains(&id.into());
        if ui.add(Button::new(name).selected(is_chosen(id))).clicked() {
            let toggled = choices.iter().filter(|(other, _)| is_chosen(other) != (*other == id));
            *chosen = toggled.map(|&(id, _)| id.into()).collect();
        }
    }
}

fn named_texts(ui: &mut egui::Ui, properties: &mut JsonObject<String, Value>) {
    let mut rows: Vec<_> = properties
        .iter()
        .map(|(name, text)| [name.clone(), text.as_str().unwrap_or_default().into()])
        .collect();
    // The blank row at the end is for a new one, and a row that is emptied goes.
    rows.push(Default::default());
    for row in &mut rows {
        for (text, hint) in row.iter_mut().zip(["name", "value"]) {
            ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(70.0));
        }
        ui.end_row();
    }
    rows.retain(|row| *row != ["", ""]);
    *properties = rows.into_iter().map(|[name, text]| (name, text.into())).collect();
}
