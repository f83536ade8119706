//! The settings of ground and cliff layers.

use std::path::PathBuf;

use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icons;
use highground::map::limits::TRAVEL_COSTS;
use highground::map::pack::{CliffLayer, GroundLayer, LayerLook, TextureSource, Tileset};

use super::fields::{self, Scale};
use super::form::{self, EFFECTS, FileWish, Form, effect_name};
use crate::session::pack::values::{self, Values};
use crate::ui::widgets;

const SURFACES: [&str; 8] = ["grass", "dirt", "stone", "sand", "mud", "snow", "ice", "wood"];

pub(super) fn ground(ui: &mut Ui, form: &mut Form, layer: &GroundLayer) {
    look(ui, form, &layer.look, layer.color);
    let field = (
        "surface",
        "Surface",
        "What it is like underfoot, for the game's sounds and dust. Any word will do.",
    );
    form.value(ui, field, |ui| {
        let typed = fields::text(ui, &layer.surface_kind, "", ui.available_size_before_wrap().x - 42.0);
        let chosen = fields::choice(ui, "", &SURFACES, 0.0);
        typed.filter(|word| !word.is_empty()).or(chosen.map(String::from)).map(Into::into)
    });
    let field = ("effect", "Pathing", "What it does to the pathing wherever it is the strongest layer.");
    form.choice(ui, field, &effect_name(layer.effect), &EFFECTS);
    let field = ("travel-cost", "Travel cost", "How many metres a path counts for each metre across it.");
    form.number(
        ui,
        field,
        layer.travel_cost.map_or(1.0, |cost| cost.to_f64()),
        Scale::Slider(TRAVEL_COSTS, ""),
    );
}

pub(super) fn cliff(ui: &mut Ui, form: &mut Form, cliff: &CliffLayer, tileset: &Tileset) {
    look(ui, form, &cliff.look, cliff.color);
    let layers = Vec::from_iter(["none"].into_iter().chain(tileset.layers.iter().map(|layer| &*layer.name)));
    let edge = cliff.edge_layer.and_then(|number| layers.get(usize::from(number) + 1)).unwrap_or(&"none");
    form.choice(
        ui,
        ("edge", "Edge layer", "The ground layer that is painted along its walls."),
        edge,
        &layers,
    );
}

fn look(ui: &mut Ui, form: &mut Form, look: &LayerLook, color: [u8; 3]) {
    textures(ui, form, &look.source);
    form.color(
        ui,
        ("tint", "Tint", "A colour that the texture is multiplied by. White leaves it as it is."),
        look.tint,
    );
    let field = ("scale", "Scale", "How many metres the texture covers before it repeats.");
    form.number(ui, field, look.scale.to_f64(), Scale::Slider(0.1..=1000.0, " m"));
    let field = (
        "regular",
        "In rows",
        "For bricks and planks, which must line up. Others are shuffled to hide repeats.",
    );
    form.switch(ui, field, look.is_regular);
    form.color(ui, ("color", "Minimap", "Its colour on the minimap, and in the facets style."), color);
}

fn textures(ui: &mut Ui, form: &mut Form, source: &TextureSource) {
    let stand_in = if *source == TextureSource::Plain { "Plain colour" } else { "Built in" };
    let color =
        if let TextureSource::Files { color, .. } = source { Ok(color.as_path()) } else { Err(stand_in) };
    let (wish, label) = (form.file(ui, ("Texture", "Its colour picture, of any size."), color), "Texture");
    grant(form, (wish, label), "texture", values::textures(&TextureSource::Plain));
    if let TextureSource::Files { normal, normal_is_dx, height, .. } = source {
        let (key, other) = if *normal_is_dx { ("normal-dx", "normal") } else { ("normal", "normal-dx") };
        let words =
            ("Normal map", "Which way each point of it faces. Without one, that follows from the height.");
        let wish = form.file(ui, words, normal.as_deref().ok_or("From the height"));
        grant(form, (wish, words.0), key, vec![(key, None)]);
        if let Some(normal) = normal {
            let is_flipped =
                form::row(ui, form.session, ("", "Which way the normal map's green points."), |ui| {
                    let kinds =
                        [(false, "OpenGL", "Green points up."), (true, "DirectX", "Green points down.")];
                    widgets::segments(ui, &mut normal_is_dx.clone(), &kinds).then_some(())
                });
            if is_flipped.is_some() {
                form.set(words.0, vec![(key, None), (other, Some(values::path(normal)))]);
            }
        }
        let words =
            ("Height map", "Decides how it blends with other layers. Without one, brightness stands in.");
        let wish = form.file(ui, words, height.as_deref().ok_or("From brightness"));
        grant(form, (wish, words.0), "height", vec![("height", None)]);
    }
    let tip = "Takes the colour, normal and height maps of a downloaded folder. The layer keeps its name and number.";
    let refusal = form.session.pack_refusal();
    let button = Button::new(format!("{}  Replace from a folder…", icons::FOLDER_OPEN));
    if form::row(ui, form.session, ("", tip), |ui| widgets::press(ui, button, tip, refusal).then_some(()))
        .is_some()
    {
        form.session.ask_for_texture_set(form.entry.clone());
    }
}

fn grant(form: &mut Form, (wish, label): (Option<FileWish>, &str), key: &'static str, cleared: Values) {
    let chosen = move |file: PathBuf| vec![(key, Some(values::path(&file)))];
    match wish {
        Some(FileWish::Choose) => form.session.ask_for_pack_file(form.entry.clone(), false, chosen),
        Some(FileWish::Clear) => form.set(label, cleared),
        None => {}
    }
}
