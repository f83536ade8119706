//! The settings of trees, grasses, decor and resources.

use std::path::PathBuf;

use bevy_egui::egui::{Button, Ui};
use highground::map::pack::{Footprint, FootprintShape, ModelSource, Prototype, PrototypeKind};
use toml_edit::InlineTable;

use super::fields::{self, Scale};
use super::form::{self, EFFECTS, FileWish, Form, effect_name};
use crate::session::pack::values::{self, Values};
use crate::ui::widgets;

const OFFSETS: Scale = Scale::Free(-100.0..=100.0, " m");

pub(super) fn show(ui: &mut Ui, form: &mut Form, prototype: &Prototype) {
    let look = &prototype.look;
    form.text(ui, ("name", "Name", "What the editor calls it."), &prototype.name);
    form.text(
        ui,
        ("category", "Category", "The group that it is listed in, such as rocks."),
        &prototype.category,
    );
    models(ui, form, &look.source);
    let field = ("size", "Size", "What its models are scaled by. The footprint is not.");
    form.number(ui, field, look.size.to_f64(), Scale::Slider(0.001..=1000.0, " ×"));
    form.number(
        ui,
        ("y-offset", "Y offset", "How far it is raised above the ground."),
        look.y_offset.to_f64(),
        OFFSETS,
    );
    form.color(
        ui,
        ("color", "Tint", "A colour that its own is multiplied by. White leaves it as it is."),
        look.color,
    );
    let field = ("wind", "Wind", "How much the wind moves it; 1 is usual for a plant.");
    form.number(ui, field, look.wind.to_f64(), Scale::Slider(0.0..=10.0, ""));
    if prototype.kind == PrototypeKind::Detail {
        let field = ("most-per-texel", "Per texel", "The most that grow on one texel, at full density.");
        form.number(ui, field, look.most_per_texel.into(), Scale::Whole(1.0..=64.0));
    } else {
        footprint(ui, form, prototype.footprint);
        form.switch(
            ui,
            ("blocks-sight", "Blocks sight", "Units cannot see past it."),
            prototype.blocks_sight,
        );
        form.value(ui, ("entity", "Drawn", "Whether a game can attach components to each one."), |ui| {
            let mut is_entity = look.is_entity;
            let ways = [
                (false, "In batches", "Many are drawn at once, which costs least."),
                (true, "As entities", "Each is an entity that a game can attach components to."),
            ];
            widgets::segments(ui, &mut is_entity, &ways).then(|| is_entity.into())
        });
    }
    if prototype.kind != PrototypeKind::Marker {
        let field = ("default-mix", "Usual mix", "Brushes place it when no other kinds are picked.");
        form.switch(ui, field, prototype.is_in_default_mix);
    }
    if prototype.kind == PrototypeKind::Decor {
        deck(ui, form, prototype);
    }
}

fn variants(files: &[PathBuf]) -> Values {
    let list = match files {
        [] => None,
        [only] => Some(values::path(only)),
        _ => Some(files.iter().map(|file| values::path(file)).collect()),
    };
    vec![("card", None), ("model", list)]
}

fn models(ui: &mut Ui, form: &mut Form, source: &ModelSource) {
    let files = if let ModelSource::Files(files) = source { &files[..] } else { &[] };
    // It takes the place of the variant with this number, or follows the last.
    let ask_for_model = |form: &mut Form, number: usize| {
        let mut files = files.to_vec();
        form.session.ask_for_pack_file(form.entry.clone(), true, move |file| {
            files.splice(number..files.len().min(number + 1), [file]);
            variants(&files)
        });
    };
    let stand_in = if matches!(source, ModelSource::Builtin(_)) { "Built in" } else { "None" };
    for number in 0..files.len().max(1) {
        let label = if files.len() > 1 { format!("Variant {}", number + 1) } else { "Model".into() };
        let words = (label.as_str(), "A glTF model that stands on its origin and faces +Z.");
        match form.file(ui, words, files.get(number).map(PathBuf::as_path).ok_or(stand_in)) {
            Some(FileWish::Choose) => ask_for_model(form, number),
            Some(FileWish::Clear) => {
                form.set("Models", variants(&[&files[..number], &files[number + 1..]].concat()))
            }
            None => {}
        }
    }
    if !files.is_empty() {
        let (tip, refusal) =
            ("Adds another model, which is placed in turn with these.", form.session.pack_refusal());
        let button =
            |ui: &mut Ui| widgets::press(ui, Button::new("Add a variant…"), tip, refusal).then_some(());
        if form::row(ui, form.session, ("", tip), button).is_some() {
            ask_for_model(form, files.len());
        }
        return;
    }
    let card = if let ModelSource::Card(card) = source { Ok(card.as_path()) } else { Err("None") };
    match form.file(ui, ("Card", "In place of a model, a picture with transparency on crossed cards."), card)
    {
        Some(FileWish::Choose) => form.session.ask_for_pack_file(form.entry.clone(), false, |file| {
            vec![("model", None), ("card", Some(values::path(&file)))]
        }),
        Some(FileWish::Clear) => form.set("Card", vec![("card", None)]),
        None => {}
    }
}

fn footprint(ui: &mut Ui, form: &mut Form, footprint: Option<Footprint>) {
    let (mut shape, reach) = match footprint.map(|footprint| footprint.shape) {
        None => ("None", 1.0),
        Some(FootprintShape::Circle(radius)) => ("Circle", radius.to_f64()),
        Some(FootprintShape::Box([x, z])) => ("Box", x.max(z).to_f64()),
    };
    let shapes = [
        ("None", "None", "It does nothing to the pathing."),
        ("Circle", "Circle", "A circle about its position."),
        ("Box", "Box", "A rectangle that turns with it."),
    ];
    let words = ("Footprint", "The ground that it takes up.");
    if form::row(ui, form.session, words, |ui| widgets::segments(ui, &mut shape, &shapes).then_some(()))
        .is_some()
    {
        let values = match shape {
            "Circle" => vec![("footprint", Some(values::number(reach)))],
            "Box" => vec![("footprint", Some(values::pair([reach * 2.0; 2])))],
            _ => vec![("footprint", Some("none".into())), ("effect", None)],
        };
        // A section that says so would go on having none.
        let revived = footprint.is_none().then_some(("effect", None));
        form.set(words.0, values.into_iter().chain(revived).collect());
    }
    let Some(footprint) = footprint else { return };
    match footprint.shape {
        FootprintShape::Circle(_) => form.number(
            ui,
            ("footprint", "Radius", "That of its footprint."),
            reach,
            Scale::Slider(0.01..=64.0, " m"),
        ),
        FootprintShape::Box(half) => {
            form.sides(ui, ("footprint", "Sides", "Its footprint's width and length."), half)
        }
    }
    let field = ("effect", "Pathing", "What it does to the pathing inside its footprint.");
    form.choice(ui, field, &effect_name(Some(footprint.effect)), &EFFECTS[1..]);
}

fn deck(ui: &mut Ui, form: &mut Form, prototype: &Prototype) {
    let table = |size, height, arch| {
        let values = [
            ("size", values::pair(size)),
            ("height", values::number(height)),
            ("arch", values::number(arch)),
        ];
        InlineTable::from_iter(values).into()
    };
    form.optional(
        ui,
        ("deck", "Bridge", "Whether it has a deck that units walk across, along its Z."),
        |ui| {
            fields::switch(ui, prototype.deck.is_some())
                .map(|is_on| is_on.then(|| table([4.0, 12.0], 0.2, 0.0)))
        },
    );
    let Some(deck) = prototype.deck else { return };
    let (size, height, arch) = (values::sides(deck.half_size), deck.height.to_f64(), deck.arch.to_f64());
    form.value(ui, ("deck", "Deck", "The deck's width and length."), |ui| {
        fields::pair(ui, size, "×", &form::SIDE).map(|size| table(size, height, arch))
    });
    form.value(ui, ("deck", "Deck height", "Its height at both ends, above the model's origin."), |ui| {
        fields::number(ui, height, &OFFSETS).map(|height| table(size, height, arch))
    });
    form.value(ui, ("deck", "Arch", "How much higher the deck is in the middle."), |ui| {
        fields::number(ui, arch, &OFFSETS).map(|arch| table(size, height, arch))
    });
}
