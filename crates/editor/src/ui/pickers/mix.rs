//! Picking several trees, grasses or pieces of decor.

use std::sync::Arc;

use bevy_egui::egui::{Align, Button, Context, Id, Label, Layout, RichText, Ui};
use highground::map::pack::PrototypeKind;
use highground::prelude::ContentPack;
use serde_json::Value;

use super::catalogue::{self, Entry};
use super::faces::Face;
use super::grid::{Grid, Tile};
use crate::ui::{theme, widgets};

const HINT: &str = "Ctrl+click or Shift+click mixes it with others.";

/// Whether an empty list stands for everything, as it does for an eraser, and not for the pack's usual mix.
#[derive(Clone, Copy, Default)]
struct EmptyIsAll(bool);

/// Takes what an empty list means from the settings of the tool in use.
pub(in crate::ui) fn follow_tool(context: &Context, schema: &Value) {
    let description = schema["properties"]["prototypes"]["description"].as_str().unwrap_or_default();
    context.data_mut(|data| data.insert_temp(Id::NULL, EmptyIsAll(description.contains("if empty, all"))));
}

pub(super) fn show(ui: &mut Ui, list: &mut Vec<Value>, pack: &Arc<ContentPack>, kind: PrototypeKind) {
    let all = catalogue::of_kind(pack, kind);
    // What was picked from another pack would make the tool fail.
    let known = |name: &Value| {
        let id = name.as_str().map(|name| pack.prototype(name).map_or(name, |(id, _)| id))?;
        all.iter().find(|(known, _)| known.eq_ignore_ascii_case(id)).copied()
    };
    list.retain(|name| known(name).is_some());
    if all.is_empty() {
        ui.colored_label(theme::FAINT, "The content pack has none.");
        return;
    }
    let EmptyIsAll(is_eraser) = ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    let has_usual = !is_eraser && all.iter().any(|(_, prototype)| prototype.is_in_default_mix);
    let mut chosen: Vec<Entry> = list.iter().filter_map(known).collect();
    if chosen.is_empty() {
        chosen.extend(all.iter().filter(|(_, prototype)| prototype.is_in_default_mix || !has_usual));
    }
    let is_chosen = |id: &str| chosen.iter().any(|(other, _)| *other == id);
    let shown = catalogue::narrow(ui, &all);
    let tile = |&(id, prototype)| Tile { face: Face::Model(id, prototype), is_chosen: is_chosen(id) };
    let tiles: Vec<_> = shown.iter().map(tile).collect();
    if let Some(number) = Grid::for_setting(ui, pack, HINT).show(ui, &tiles) {
        let id = shown[number].0;
        let mixes = ui.input(|input| input.modifiers.command || input.modifiers.shift);
        let others = chosen.iter().map(|(other, _)| *other).filter(|other| mixes && *other != id);
        *list = others.map(Value::from).collect();
        if list.is_empty() || !is_chosen(id) {
            list.push(id.into());
        }
    }
    ui.horizontal(|ui| {
        if has_usual {
            let button = Button::new("Usual mix").selected(list.is_empty());
            if widgets::press(ui, button, "Picks those that the content pack uses unasked.", None) {
                list.clear();
            }
        }
        let is_narrowed = shown.len() < all.len();
        let is_all = chosen.len() == shown.len() && shown.iter().all(|(id, _)| is_chosen(id));
        let button = Button::new(if is_narrowed { "All these" } else { "All kinds" }).selected(is_all);
        let refusal = shown.is_empty().then_some("None is listed.");
        if widgets::press(ui, button, "Picks every one that is listed above.", refusal) {
            *list = shown.iter().filter(|_| has_usual || is_narrowed).map(|(id, _)| (*id).into()).collect();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let count = RichText::new(format!("{} of {} picked", chosen.len(), all.len()))
                .small()
                .color(theme::FAINT);
            ui.add(Label::new(count)).on_hover_ui(|ui| {
                ui.label(
                    Vec::from_iter(chosen.iter().map(|(_, prototype)| prototype.name.as_str())).join(", "),
                );
                ui.colored_label(theme::FAINT, "Ctrl+click or Shift+click adds one, or takes it out.");
            });
        });
    });
}
