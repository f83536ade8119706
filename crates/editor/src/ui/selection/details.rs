//! The properties that only some kinds of object have.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Button, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::map::limits::MAX_PLAYERS;
use highground::map::pack::PrototypeKind;

use super::fields::{self, Edited, MIXED, Unit};
use super::named;
use crate::session::Session;
use crate::session::selection::changes::Change;
use crate::session::selection::chosen::Chosen;
use crate::session::selection::kinds::Kind;
use crate::session::selection::values::{Shared, Values};
use crate::ui::pickers::catalogue;
use crate::ui::pickers::faces::Face;
use crate::ui::pickers::grid::{Grid, Tile};
use crate::ui::widgets;
use crate::wording::in_words;

/// What they are, which comes before where they are.
pub(super) fn identity(ui: &mut Ui, session: &mut Session, chosen: &Chosen) {
    match chosen.only_kind() {
        Some(Kind::Tree) => prototype(ui, session, &chosen.values, PrototypeKind::Tree),
        Some(Kind::Decor) => prototype(ui, session, &chosen.values, PrototypeKind::Decor),
        Some(kind @ (Kind::Marker | Kind::Region)) => named::show(ui, session, &chosen.values, kind),
        Some(Kind::Start) if chosen.ids.len() == 1 => {
            let tip = "Who begins here. If they have a start already, the two are exchanged.";
            let name = |player: &u8| format!("Player {}", u32::from(*player) + 1);
            widgets::row(ui, "Player", tip, |ui| {
                fields::choice(ui, &chosen.values.player, 0..MAX_PLAYERS, name, tip).sets(
                    session,
                    "Set player",
                    "player",
                );
            });
        }
        _ => {}
    }
}

pub(super) fn rest(ui: &mut Ui, session: &mut Session, chosen: &Chosen) {
    let (values, Some(kind)) = (&chosen.values, chosen.only_kind()) else { return };
    if kind == Kind::Region {
        let tip = "A rectangle covers the ground at any height; a box and a sphere are volumes.";
        widgets::row(ui, "Shape", tip, |ui| {
            let edit = fields::choice(
                ui,
                &values.shape,
                ["rectangle", "box", "sphere"],
                |shape| in_words(shape),
                tip,
            );
            edit.sets(session, "Set shape", "shape");
        });
    }
    if values.size[0].first.is_some() {
        let limits = (0.1..=300_000.0, Unit::Plain);
        widgets::row(ui, "Size, m", "", |ui| {
            each_axis(ui, session, &values.size, limits, ("Resize", "size"))
        });
    }
    if values.radius.first.is_some() {
        widgets::row(ui, "Radius", "How far it reaches.", |ui| {
            let edit =
                fields::number(ui, &values.radius, (0.0..=32_768.0, Unit::Metres), "How far it reaches.");
            edit.sets(session, "Resize", "radius");
        });
    }
    if values.color.first.is_some() {
        let (label, tip) = match kind {
            Kind::Region => ("Colour", "Its colour in the editor."),
            _ => ("Tint", "Its own colours are multiplied by this. White leaves them as they are."),
        };
        widgets::row(ui, label, tip, |ui| {
            fields::color(ui, &values.color, tip).sets(session, "Set colour", "color")
        });
    }
    match kind {
        Kind::Decor => decor(ui, session, values),
        Kind::Road => road(ui, session, values),
        Kind::Marker | Kind::Region => named::own_properties(ui, session, values, kind),
        _ => {}
    }
}

/// A field for each axis that has a value. They are named as a step and as a setting of `object.set`.
pub(super) fn each_axis(
    ui: &mut Ui,
    session: &mut Session,
    axes: &[Shared<f64>; 3],
    limits: (RangeInclusive<f64>, Unit),
    (step, setting): (&'static str, &str),
) {
    for (axis, tip) in ["Its width.", "Its height.", "Its depth."].into_iter().enumerate() {
        fields::along_axis(ui, axis, &axes[axis], limits.clone(), tip).makes(session, |new| {
            Change::set(step).with(setting, [0, 1, 2].map(|other| (other == axis).then_some(new)))
        });
    }
}

fn prototype(ui: &mut Ui, session: &mut Session, values: &Values, kind: PrototypeKind) {
    let (pack, id) = (session.document.pack().clone(), ui.id().with("shows prototypes"));
    let mut is_open: bool = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let present = values.prototype.agreed().map(|id| pack.prototype(id).ok_or(id));
    let name = match present {
        Some(Ok((_, prototype))) => prototype.name.clone(),
        Some(Err(id)) => format!("{id} (not in the pack)"),
        None => MIXED.into(),
    };
    widgets::row(ui, "Type", "", |ui| {
        let button = Button::new(name).right_text(if is_open { icons::CARET_UP } else { icons::CARET_DOWN });
        let button = button.truncate().min_size(vec2(ui.available_width(), 0.0));
        let refusal = (!ui.is_enabled()).then_some("It is locked");
        is_open ^= widgets::press(ui, button, "Exchanges it for another of the content pack.", refusal);
    });
    if is_open {
        let found = catalogue::narrow(ui, &catalogue::of_kind(&pack, kind));
        let present = present.and_then(Result::ok).map(|(id, _)| id);
        let tiles =
            found.iter().map(|&(id, of)| Tile { face: Face::Model(id, of), is_chosen: present == Some(id) });
        let grid =
            Grid { pack: &pack, most_height: 158.0, hint: "Click to exchange the selection for this." };
        if let Some(number) = grid.show(ui, &Vec::from_iter(tiles)) {
            session.change_selection(Change::set("Exchange").with("prototype", found[number].0));
            is_open = false;
        }
    }
    ui.data_mut(|data| data.insert_temp(id, is_open));
    let variants = present.and_then(Result::ok).map_or(0, |(_, prototype)| prototype.variants);
    if variants > 1 && kind == PrototypeKind::Decor {
        let (tip, shown) =
            ("Which of its models it shows.", values.variant.map(|variant| variant % variants));
        widgets::row(ui, "Variant", tip, |ui| {
            let edit = fields::choice(
                ui,
                &shown,
                0..variants,
                |variant| format!("{} of {variants}", variant + 1),
                tip,
            );
            edit.sets(session, "Set variant", "variant");
        });
    }
}

fn decor(ui: &mut Ui, session: &mut Session, values: &Values) {
    let edit = fields::switch(ui, &values.destructible, "Destructible", "A game can destroy it.");
    edit.sets(session, "Set destructible", "destructible");
    let edit = fields::switch(
        ui,
        &values.ignores_pathing,
        "Ignored by pathing",
        "Units go as if it were not there.",
    );
    edit.sets(session, "Set pathing", "ignores_pathing");
}

fn road(ui: &mut Ui, session: &mut Session, values: &Values) {
    let pack = session.document.pack().clone();
    let layers = &pack.tileset_of(session.document.map()).layers;
    widgets::row(ui, "Width", "", |ui| {
        let edit = fields::number(ui, &values.width, (0.25..=64.0, Unit::Metres), "From edge to edge.");
        edit.sets(session, "Resize", "width");
    });
    let tip = "The ground that it looks like.";
    widgets::row(ui, "Material", tip, |ui| {
        let names = layers.iter().map(|layer| layer.name.clone());
        fields::choice(ui, &values.material, names, |name| in_words(name), tip)
            .sets(session, "Restyle", "material");
    });
    let tip = "The layer that it paints under it, which footsteps and pathing go by.";
    widgets::row(ui, "Paints", tip, |ui| {
        let numbers = [None].into_iter().chain((0..layers.len() as u8).map(Some));
        let name = |number: &Option<u8>| match number.map(|number| (number, layers.get(usize::from(number))))
        {
            None => "Nothing".into(),
            Some((number, layer)) => layer.map_or(format!("Layer {number}"), |layer| in_words(&layer.name)),
        };
        fields::choice(ui, &values.layer, numbers, name, tip)
            .makes(session, |number| Change::set("Restyle").with("layer", number.map_or(-1, i16::from)));
    });
    let edit =
        fields::switch(ui, &values.level, "Levels the ground", "The ground is flat from edge to edge.");
    edit.sets(session, "Restyle", "level");
}
