//! The settings of a tileset as a whole: its style, water and seasons.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use highground::map::pack::Tileset;
use highground::prelude::Action;

use super::fields::Scale;
use super::form::{FileWish, Form};
use crate::session::Session;
use crate::session::pack::entry::Entry;
use crate::session::pack::values;
use crate::ui::{theme, widgets};
use crate::wording::in_words;

const HEIGHTS: Scale = Scale::Free(-32_000.0..=32_000.0, " m");

pub(super) fn use_for_map(session: &mut Session, tileset: &Tileset) {
    session.apply(Action::new("map.tileset").setting("tileset", tileset.id.as_str()));
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, tileset: &Tileset) {
    let is_in_use = form.session.document.pack().tileset_of(form.session.document.map()).id == tileset.id;
    let tip = "Swaps the map's tileset for this one. Each layer gives way to the one with its number.";
    if is_in_use {
        ui.colored_label(theme::GOOD, format!("{}  The map uses this tileset.", icons::CHECK_CIRCLE));
    } else if widgets::press(ui, widgets::primary("Use for this map"), tip, None) {
        use_for_map(form.session, tileset);
    }
    form.value(ui, ("style", "Style", "How the ground and the cliffs are drawn."), |ui| {
        let mut style = values::style(tileset.style);
        let styles = [
            ("blended", "Blended", "Layers blend by their height maps, and cliffs are sculpted."),
            ("tiles", "Tiles", "Transition tiles lie between layers, and cliffs come from a kit."),
            ("facets", "Facets", "Flat-shaded triangles in plain colours."),
        ];
        widgets::segments(ui, &mut style, &styles).then(|| style.into())
    });
    let words = ("Cliff kit", "A glTF file with the cliff pieces of the tiles style.");
    match form.file(ui, words, tileset.cliff_kit.as_deref().ok_or("Built in")) {
        Some(FileWish::Choose) => form.session.ask_for_pack_file(form.entry.clone(), true, |file| {
            vec![("cliff-kit", Some(values::path(&file))), ("style", Some("tiles".into()))]
        }),
        Some(FileWish::Clear) => form.set(words.0, vec![("cliff-kit", None)]),
        None => {}
    }
    let field = ("road-travel-cost", "Road cost", "How many metres a path counts for each metre of road.");
    form.cost(ui, field, tileset.road_travel_cost);
}

pub(super) fn water(ui: &mut Ui, session: &mut Session, entry: &Entry, tileset: &Tileset) {
    let (form, water) = (&mut Form { session, entry, within: &["water"] }, &tileset.water);
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Wading", |_| {});
        let field = (
            "shallow-depth",
            "Deepest",
            "Units wade through water up to this depth. At 0, all water blocks.",
        );
        form.number(ui, field, tileset.shallow_depth.to_f64(), Scale::Slider(0.0..=100.0, " m"));
        let field = ("travel-cost", "Travel cost", "How many metres a path counts for each metre of wading.");
        form.cost(ui, field, tileset.shallow_travel_cost);
    });
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Look", |_| {});
        form.color(
            ui,
            ("shallow-color", "Shallows", "Its colour where it can be waded."),
            water.shallow_color,
        );
        form.color(ui, ("deep-color", "Deeps", "Its colour where it cannot be waded."), water.deep_color);
        let field = ("clarity", "Clarity", "The depth at which the bed is all but hidden.");
        form.number(ui, field, water.clarity.to_f64(), Scale::Slider(0.01..=100.0, " m"));
        let field = ("foam", "Foam", "How much foam the shore has; 1 is usual.");
        form.number(ui, field, water.foam.to_f64(), Scale::Slider(0.0..=10.0, ""));
        let field = ("ripples", "Ripples", "How strong the ripples are; 1 is usual.");
        form.number(ui, field, water.ripples.to_f64(), Scale::Slider(0.0..=10.0, ""));
    });
}

pub(super) fn seasons(ui: &mut Ui, session: &mut Session, entry: &Entry, tileset: &Tileset) {
    ui.colored_label(theme::FAINT, "The map's own season is set under Map, Environment.");
    for (name, season) in ["winter", "spring", "summer", "autumn"].into_iter().zip(tileset.seasons.0) {
        let form = &mut Form { session, entry, within: &["season", name] };
        widgets::card(ui, |ui| {
            widgets::heading(ui, &in_words(name), |_| {});
            let field = ("snow-line", "Snow line", "Snow lies above this height over the map's base level.");
            form.number(ui, field, season.snow_line.to_f64(), HEIGHTS);
            let field =
                ("grass-line", "Grass line", "Grass is green below this height, and withered above it.");
            form.number(ui, field, season.grass_line.to_f64(), HEIGHTS);
            let field =
                ("frost", "Frost", "How much snow lies on trees, decor and ledges below the snow line.");
            form.number(ui, field, season.frost.to_f64(), Scale::Share);
            let field = (
                "leaves",
                "Leaves",
                "At 0 leaves are green, at 1 they have turned, and at 2 they have fallen.",
            );
            form.number(ui, field, season.leaves.to_f64(), Scale::Slider(0.0..=2.0, ""));
        });
    }
}
