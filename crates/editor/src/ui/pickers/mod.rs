//! Fields for settings whose schema says, under `x-picks`, that they name something in the content pack.

pub(super) mod catalogue;
pub(super) mod faces;
pub(super) mod grid;
mod mix;
#[cfg(test)]
mod tests;
mod thumbnails;

use std::sync::Arc;

use bevy_egui::egui::{TextEdit, Ui};
use egui_phosphor::regular as icons;
use highground::edit::Document;
use highground::map::pack::PrototypeKind;
use highground::prelude::ContentPack;
use serde_json::{Map as JsonObject, Value, json};

use self::faces::Face;
use self::grid::{Grid, Tile};
pub(super) use self::mix::follow_tool;
use super::theme;

/// Whether this picker takes the panel's whole width, under its label rather than beside it.
pub(super) fn is_wide(picks: &str) -> bool {
    ["layer", "cliff", "trees", "decor", "details", "resource", "base", "tileset", "properties"]
        .contains(&picks)
}

/// Says whether there is a picker of this name.
pub(super) fn show(ui: &mut Ui, picks: &str, value: &mut Value, document: &Document) -> bool {
    let pack = document.pack();
    let tileset = pack.tileset_of(document.map());
    let picker = |ui: &mut Ui| {
        match (picks, value) {
            ("layer", value) => {
                let layers = tileset.layers.iter().enumerate();
                by_number(
                    ui,
                    value,
                    pack,
                    layers.map(|(number, layer)| (&*layer.name, Face::Layer(tileset, number))),
                );
            }
            ("cliff", value) => {
                let cliffs = tileset.cliffs.iter().enumerate();
                by_number(
                    ui,
                    value,
                    pack,
                    cliffs.map(|(number, cliff)| (&*cliff.name, Face::Cliff(tileset, number))),
                );
            }
            ("trees", Value::Array(list)) => mix::show(ui, list, pack, PrototypeKind::Tree),
            ("decor", Value::Array(list)) => mix::show(ui, list, pack, PrototypeKind::Decor),
            ("details", Value::Array(list)) => mix::show(ui, list, pack, PrototypeKind::Detail),
            ("resource", Value::String(id)) => {
                let resources = catalogue::of_kind(pack, PrototypeKind::Marker).into_iter();
                let resources = resources.map(|(id, prototype)| (id, Face::Model(id, prototype)));
                by_id(ui, id, pack, [("", Face::Sign(icons::COINS, "Usual"))].into_iter().chain(resources));
            }
            ("base", Value::String(id)) => {
                by_id(ui, id, pack, pack.base_layouts.iter().map(|layout| (&*layout.id, Face::Base(layout))));
            }
            ("tileset", Value::String(id)) => {
                by_id(
                    ui,
                    id,
                    pack,
                    pack.tilesets.iter().map(|tileset| (&*tileset.id, Face::Tileset(tileset))),
                );
            }
            ("color", value) => {
                let mut color: [u8; 3] = serde_json::from_value(value.clone()).unwrap_or_default();
                if ui.color_edit_button_srgb(&mut color).on_hover_text("Click to choose a colour.").changed()
                {
                    *value = json!(color);
                }
            }
            ("properties", Value::Object(properties)) => named_texts(ui, properties),
            _ => return false,
        }
        true
    };
    if is_wide(picks) { ui.push_id(picks, |ui| ui.vertical(picker).inner).inner } else { picker(ui) }
}

type Choice<'a> = (&'a str, Face<'a>);

fn one_of(ui: &mut Ui, chosen: Option<usize>, pack: &Arc<ContentPack>, choices: &[Choice]) -> Option<usize> {
    if choices.is_empty() {
        ui.colored_label(theme::FAINT, "The content pack has none.");
        return None;
    }
    let tile = |(number, &(_, face))| Tile { face, is_chosen: chosen == Some(number) };
    let mut grid = Grid::for_setting(ui, pack, "");
    if matches!(choices[0].1, Face::Tileset(_)) {
        // No brush lies under this one.
        grid.most_height *= 2.0;
    }
    grid.show(ui, &Vec::from_iter(choices.iter().enumerate().map(tile)))
}

fn find(choices: &[Choice], name: &str) -> Option<usize> {
    choices.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
}

/// The setting may hold a name too.
fn by_number<'a>(
    ui: &mut Ui,
    value: &mut Value,
    pack: &Arc<ContentPack>,
    choices: impl Iterator<Item = Choice<'a>>,
) {
    let choices = Vec::from_iter(choices);
    let chosen = value.as_u64().map(|number| number as usize).or_else(|| find(&choices, value.as_str()?));
    if let Some(number) = one_of(ui, chosen, pack, &choices) {
        *value = number.into();
    }
}

/// An empty id means the first, which also stands in for one that this pack lacks.
fn by_id<'a>(
    ui: &mut Ui,
    id: &mut String,
    pack: &Arc<ContentPack>,
    choices: impl Iterator<Item = Choice<'a>>,
) {
    let choices = Vec::from_iter(choices);
    let chosen = find(&choices, id);
    match one_of(ui, chosen.or(Some(0)), pack, &choices) {
        Some(number) => *id = choices[number].0.into(),
        None if chosen.is_none() => id.clear(),
        None => {}
    }
}

fn named_texts(ui: &mut Ui, properties: &mut JsonObject<String, Value>) {
    let mut rows: Vec<_> = properties
        .iter()
        .map(|(name, text)| [name.clone(), text.as_str().unwrap_or_default().into()])
        .collect();
    // The blank row at the end is for a new one, and a row that is emptied goes.
    rows.push(Default::default());
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    for row in &mut rows {
        ui.horizontal(|ui| {
            for (text, hint) in row.iter_mut().zip(["name", "value"]) {
                ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(width)).on_hover_text(
                    "For the game to read. Type in the last row to add one; empty a row to remove it.",
                );
            }
        });
    }
    rows.retain(|row| *row != ["", ""]);
    *properties = rows.into_iter().map(|[name, text]| (name, text.into())).collect();
}
