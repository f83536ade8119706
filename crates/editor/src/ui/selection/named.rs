//! What markers and regions have: a name, a kind, and the properties that a game reads.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Button, Key, Layout, TextEdit, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::map::pack::{self, Property, PrototypeKind};
use highground::prelude::ContentPack;
use serde_json::{Value, json};

use super::fields::{self, Edited, Unit};
use crate::session::Session;
use crate::session::selection::changes::Change;
use crate::session::selection::kinds::Kind;
use crate::session::selection::values::{Shared, Values};
use crate::ui::pickers::catalogue;
use crate::ui::{theme, widgets};
use crate::wording::in_words;

const LONGEST_NAME: usize = 200;
/// More rows would slow the frame. It takes a selection of many unlike objects to have so many.
const MOST_ROWS: usize = 64;

fn kinds_of(pack: &ContentPack, kind: Kind) -> &BTreeMap<String, pack::Kind> {
    if kind == Kind::Marker { &pack.marker_kinds } else { &pack.region_kinds }
}

fn declared<'a>(
    pack: &'a ContentPack,
    values: &Values,
    kind: Kind,
) -> Option<&'a BTreeMap<String, Property>> {
    Some(&kinds_of(pack, kind).get(values.kind.agreed()?)?.properties)
}

/// `Null` removes it.
fn property_change(name: &str, value: impl Into<Value>) -> Change {
    Change::set("Set property").with("properties", json!({ name: value.into() }))
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, values: &Values, kind: Kind) {
    let pack = session.document.pack().clone();
    let tip = "What a game finds it by. A name that is taken gets a number.";
    widgets::row(ui, "Name", tip, |ui| {
        fields::text(ui, &values.name, LONGEST_NAME, tip).sets(session, "Rename", "name");
    });
    let (kinds, tip) = (kinds_of(&pack, kind), "What it is to a game. The content pack lists the kinds.");
    widgets::row(ui, "Kind", tip, |ui| {
        let name = |id: &String| match kinds.get(id) {
            Some(kind) if !kind.name.is_empty() => kind.name.clone(),
            _ if id.is_empty() => "None".into(),
            _ => id.clone(),
        };
        let choices = [String::new()].into_iter().chain(kinds.keys().cloned());
        fields::choice(ui, &values.kind, choices, name, tip).makes(session, |id| {
            // A game reads only what the map holds, so the new kind's defaults are written down.
            let declared = kinds.get(&id).into_iter().flat_map(|kind| &kind.properties);
            let lacking = declared.filter(|(name, _)| !values.property_names().any(|known| known == *name));
            let defaults = Value::from_iter(lacking.map(|(name, property)| (name, property.default_text())));
            Change::set("Set kind").with("properties", defaults).with("kind", id)
        });
    });
    for (name, property) in declared(&pack, values, kind).into_iter().flatten() {
        let shared = values.property(name, &property.default_text());
        let is_resource = name == "resource" && values.kind.agreed().is_some_and(|kind| kind == "resource");
        let tip = format!("A game reads it as \"{name}\".");
        ui.push_id(name, |ui| {
            widgets::row(ui, &in_words(name), &tip, |ui| match is_resource {
                true => resource(ui, session, &pack, &shared, &tip),
                false => typed(ui, session, (name, property), &shared, &tip),
            });
        });
    }
    ui.separator();
}

fn resource(ui: &mut Ui, session: &mut Session, pack: &ContentPack, shared: &Shared<String>, tip: &str) {
    let ids = catalogue::of_kind(pack, PrototypeKind::Marker).into_iter().map(|(id, _)| id.to_owned());
    let name = |id: &String| pack.prototype(id).map_or(id, |(_, prototype)| &prototype.name).clone();
    fields::choice(ui, shared, ids, name, tip).makes(session, |id| property_change("resource", id));
}

fn typed(
    ui: &mut Ui,
    session: &mut Session,
    (name, property): (&str, &Property),
    shared: &Shared<String>,
    tip: &str,
) {
    let number =
        shared.first.as_ref().and_then(|text| text.parse().ok()).filter(|number: &f64| number.abs() < 1e9);
    let switch = shared.first.as_ref().and_then(|text| text.parse::<bool>().ok());
    let set = |text: String| property_change(name, text);
    match (property, number, switch) {
        (Property::Switch(_), _, Some(is_on)) => {
            fields::switch(ui, &shared.map(|_| is_on), "", tip)
                .makes(session, |is_on| set(is_on.to_string()));
        }
        (Property::Integer(_) | Property::Number(_), Some(number), _) => {
            let unit = if matches!(property, Property::Integer(_)) { Unit::Whole } else { Unit::Plain };
            let edit = fields::number(ui, &shared.map(|_| number), (-1e9..=1e9, unit), tip);
            edit.makes(session, |number| set(number.to_string()));
        }
        (Property::Choice(choices), ..) => {
            fields::choice(ui, shared, choices.iter().cloned(), |word| in_words(word), tip)
                .makes(session, set);
        }
        // A value that is not of its type shows as the text that it is.
        _ => fields::text(ui, shared, usize::MAX, tip).makes(session, set),
    }
}

/// Those that the kind does not declare.
pub(super) fn own_properties(ui: &mut Ui, session: &mut Session, values: &Values, kind: Kind) {
    let pack = session.document.pack().clone();
    let declared = declared(&pack, values, kind);
    ui.separator();
    let names =
        values.property_names().filter(|name| declared.is_none_or(|declared| !declared.contains_key(*name)));
    for name in names.take(MOST_ROWS) {
        ui.push_id(name, |ui| own_property(ui, session, name, &values.property(name, "")));
    }
    let id = ui.id().with("new property");
    let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    from_the_right(ui, |ui| {
        let is_taken = values.property_names().any(|known| known == name.trim());
        let refusal = match name.trim() {
            "" => Some("Type its name first"),
            _ => is_taken.then_some("It has a property of that name"),
        };
        let tip = "Adds a value of your own, for a game to read.";
        let is_pressed = widgets::press(ui, Button::new(format!("{}  Add", icons::PLUS)), tip, refusal);
        let field = TextEdit::singleline(&mut name).hint_text("New property").char_limit(LONGEST_NAME);
        let field = ui.add(field.desired_width(ui.available_width())).on_hover_text(tip);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_pressed || (is_entered && refusal.is_none()) {
            session.change_selection(property_change(std::mem::take(&mut name).trim(), ""));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, name));
}

fn own_property(ui: &mut Ui, session: &mut Session, name: &str, shared: &Shared<String>) {
    let (label, tip): (String, _) =
        (name.chars().take(40).collect(), format!("A game reads it as \"{name}\"."));
    widgets::row(ui, &label, &tip, |ui| {
        from_the_right(ui, |ui| {
            let remove = widgets::small_icon(icons::X).fill(theme::PANEL);
            if widgets::press(ui, remove, "Removes this property.", None) {
                session.change_selection(property_change(name, Value::Null));
            }
            fields::text(ui, shared, usize::MAX, &tip).makes(session, |text| property_change(name, text));
        });
    });
}

/// One line, whose last control takes what room is left.
fn from_the_right(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), controls);
}
