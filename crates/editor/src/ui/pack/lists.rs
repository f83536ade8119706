//! A page of things of one sort: thumbnails, buttons that add and remove, and the settings of the chosen one.

use std::sync::Arc;

use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icons;
use highground::map::Weights;
use highground::prelude::ContentPack;

use super::form::{self, Form};
use super::naming::{Naming, Purpose};
use super::{game, kinds, layers, prototypes, scroll, tilesets};
use crate::session::Session;
use crate::session::pack::entry::{Entry, Section};
use crate::session::questions::FileUse;
use crate::ui::pickers::catalogue;
use crate::ui::pickers::faces::Face;
use crate::ui::pickers::grid::{Grid, Tile};
use crate::ui::widgets;

const MOST_CLIFFS: usize = 4;

pub(super) fn show(ui: &mut Ui, session: &mut Session, section: Section) {
    let (pack, entry) = (session.document.pack().clone(), session.chosen_entry(section));
    let shown = match section.prototype_kind() {
        Some(kind) => {
            let found = catalogue::narrow(ui, &catalogue::of_kind(&pack, kind));
            found.into_iter().map(|(id, _)| id).collect()
        }
        None => section.ids(&pack, &entry.tileset),
    };
    let tile = |id: &&str| Some(Tile { face: face(&pack, &entry.sibling(id))?, is_chosen: *id == entry.id });
    let tiles: Vec<_> = shown.iter().filter_map(tile).collect();
    let most_height = (ui.ctx().content_rect().height() * 0.28).min(400.0);
    let clicked = Grid { pack: &pack, most_height, hint: "" }.show(ui, &tiles);
    ui.horizontal(|ui| adders(ui, session, &entry));
    if let Some(face) = face(&pack, &entry) {
        scroll(ui, &entry, |ui| {
            widgets::card(ui, |ui| {
                widgets::heading(ui, &face.name(), |ui| buttons(ui, session, &entry));
                settings(ui, &mut Form { session, entry: &entry, within: &[] }, &pack);
            })
        });
    }
    // Last, so that what was being typed still goes to the one that it was typed for.
    if let Some(number) = clicked {
        session.pack_editing.choose(&entry.sibling(shown[number]));
    }
}

fn face<'a>(pack: &'a ContentPack, Entry { section, tileset, id }: &Entry) -> Option<Face<'a>> {
    let kind = |kind| Face::Kind(kinds::icon_of(kind), kind);
    let number = || section.ids(pack, tileset).iter().position(|other| other == id);
    match section {
        Section::Tileset => pack.tileset(id).map(Face::Tileset),
        Section::Layer => Some(Face::Layer(pack.tileset(tileset)?, number()?)),
        Section::Cliff => Some(Face::Cliff(pack.tileset(tileset)?, number()?)),
        Section::Marker => pack.marker_kinds.get(id).map(kind),
        Section::Region => pack.region_kinds.get(id).map(kind),
        Section::Base => pack.base_layouts.get(number()?).map(Face::Base),
        Section::Unit => {
            let (id, unit) = pack.units.get_key_value(id)?;
            Some(Face::Sign(if unit.flies { icons::BIRD } else { icons::PERSON_SIMPLE_WALK }, id))
        }
        Section::Building => pack.buildings.get_key_value(id).map(|(id, _)| Face::Sign(icons::HOUSE, id)),
        _ => pack.prototypes.get_key_value(id).map(|(id, prototype)| Face::Model(id, prototype)),
    }
}

fn settings(ui: &mut Ui, form: &mut Form, pack: &Arc<ContentPack>) {
    match face(pack, form.entry) {
        Some(Face::Tileset(tileset)) => tilesets::show(ui, form, tileset),
        Some(Face::Layer(tileset, number)) => layers::ground(ui, form, &tileset.layers[number]),
        Some(Face::Cliff(tileset, number)) => layers::cliff(ui, form, &tileset.cliffs[number], tileset),
        Some(Face::Model(_, prototype)) => prototypes::show(ui, form, prototype),
        Some(Face::Kind(_, kind)) => kinds::show(ui, form, kind),
        Some(Face::Base(layout)) => game::base(ui, form, layout),
        Some(Face::Sign(_, id)) if form.entry.section == Section::Unit => {
            game::unit(ui, form, pack.units[id])
        }
        Some(Face::Sign(_, id)) => game::building(ui, form, pack.buildings[id]),
        None => {}
    }
}

fn lack_of_room(session: &Session, entry: &Entry) -> Option<&'static str> {
    match (entry.section, entry.section.ids(session.document.pack(), &entry.tileset).len()) {
        (Section::Layer, Weights::LAYERS..) => {
            Some("A tileset has at most 16; replace the textures of one instead")
        }
        (Section::Cliff, MOST_CLIFFS..) => {
            Some("A tileset has at most 4; replace the textures of one instead")
        }
        _ => None,
    }
}

fn adders(ui: &mut Ui, session: &mut Session, entry: &Entry) {
    let (section, no_room) = (entry.section, lack_of_room(session, entry));
    let tip = format!("Adds a plain {}.", section.noun());
    if widgets::press(
        ui,
        Button::new(format!("{}  New…", icons::PLUS)),
        &tip,
        session.pack_refusal().or(no_room),
    ) {
        session.open_dialog(Naming::new(entry, Purpose::Add, session.document.pack()));
    }
    let (label, tips) = match section {
        Section::Layer | Section::Cliff => (
            "From a picture…",
            [
                "Makes a layer of each texture set in a downloaded folder. You can also drop it on the window.",
                "Makes a layer of one picture.",
            ],
        ),
        Section::Tree | Section::Detail | Section::Decor => (
            "From a model…",
            ["Adds every glTF model in a folder.", "Adds a glTF model. You can also drop it on the window."],
        ),
        _ => return,
    };
    // With the built-in pack, these offer to make one that can take the files.
    let refusal = session.pack_refusal().filter(|_| session.pack_editing.draft().is_some()).or(no_room);
    let buttons = [("From a folder…", FileUse::Folder), (label, FileUse::Open)];
    for ((label, purpose), tip) in buttons.into_iter().zip(tips) {
        if widgets::press(ui, Button::new(label), tip, refusal) {
            session.ask_for_additions(section, purpose);
        }
    }
}

/// From right to left.
fn buttons(ui: &mut Ui, session: &mut Session, entry: &Entry) {
    let (pack, section) = (session.document.pack().clone(), entry.section);
    let draft = session.pack_editing.draft();
    let is_inherited = draft.is_none_or(|draft| draft.inherits(entry, &pack));
    let has_section = draft.is_some_and(|draft| draft.get(&entry.place(&[])).is_some());
    let origin = match section.is_of_tileset() {
        true => "It comes from the tileset that this one is based on; a new tileset starts without it",
        false => "It is built in; a copy of the built-in pack can go without it",
    };
    let (icon, tip, refusal) = match is_inherited && has_section {
        true => (icons::ARROW_COUNTER_CLOCKWISE, "Takes out all changes to it.", None),
        false => (icons::TRASH, "Removes it from the pack. Its files stay.", is_inherited.then_some(origin)),
    };
    if form::press(ui, session, icon, tip, refusal) {
        session.remove_entry(entry);
    }
    if form::press(ui, session, icons::COPY, "Duplicates it.", lack_of_room(session, entry)) {
        session.open_dialog(Naming::new(entry, Purpose::Duplicate, &pack));
    }
    let has_free_id =
        section.is_of_tileset() || matches!(section, Section::Base | Section::Unit | Section::Building);
    if has_free_id
        && form::press(ui, session, icons::PENCIL_SIMPLE, "Renames it.", is_inherited.then_some(origin))
    {
        session.open_dialog(Naming::new(entry, Purpose::Rename, &pack));
    }
    let tip = match section {
        Section::Tileset => "Makes it the tileset that new maps start with.",
        Section::Base => "Makes it the usual layout.",
        _ => return,
    };
    let is_first = section.ids(&pack, "").first() == Some(&entry.id.as_str());
    if form::press(ui, session, icons::STAR, tip, is_first.then_some("It is that already")) {
        session.put_first(entry);
    }
}
