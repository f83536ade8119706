//! The brush's settings: those that the chosen tool has a use for.

use bevy_egui::egui::{Slider, Ui};
use egui_phosphor::regular as icons;
use highground::edit::{Brush, BrushShape, Gesture, ToolInfo};
use serde_json::{Value, json};

use super::{form, widgets};
use crate::commands::Command;
use crate::session::Session;
use crate::wording::in_words;

const SHAPES: [(Option<BrushShape>, &str, &str); 5] = [
    (Some(BrushShape::Circle), icons::CIRCLE, "Round"),
    (Some(BrushShape::Square), icons::SQUARE, "Square"),
    (Some(BrushShape::Diamond), icons::DIAMOND, "Diamond"),
    (Some(BrushShape::Noise), icons::CLOUD, "Round and patchy"),
    (None, icons::IMAGE, "A grey picture of your own…"),
];

pub(super) fn is_used_by(tool: &ToolInfo) -> bool {
    let (family, _) = tool.id.split_once('.').unwrap_or_default();
    tool.gesture.is_brushed() || !matches!(family, "paint" | "water" | "marker" | "road" | "ground" | "stamp")
}

fn schema(name: &str) -> &'static Value {
    &Brush::schema()["properties"][name]
}

fn slider(ui: &mut Ui, name: &str, keys: &str, slider: Slider) {
    let mut tip = form::description(schema(name));
    if !keys.is_empty() {
        tip += &format!(" In the view, hold {keys} and drag.");
    }
    widgets::row(ui, &in_words(name), &tip, |ui| _ = ui.add(slider));
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let gesture = session.gesture();
    let [radius, strength, hardness] = ["brush.radius", "brush.strength", "brush.hardness"]
        .map(|id| Command::named(id).keys_text(&session.settings));
    let palette = &mut session.palette;
    widgets::heading(ui, "Brush", |ui| {
        let is_usual = palette.brush == Brush::default() && palette.brush_image.is_none();
        let reset = widgets::small_icon(icons::ARROW_COUNTER_CLOCKWISE);
        if widgets::press(
            ui,
            reset,
            "Puts the brush back to its defaults.",
            is_usual.then_some("It is at its defaults"),
        ) {
            (palette.brush, palette.brush_image) = (Brush::default(), None);
        }
    });
    let brush = &mut palette.brush;
    slider(
        ui,
        "radius",
        &radius,
        widgets::slider(&mut brush.radius, 0.5..=512.0).logarithmic(true).max_decimals(1).suffix(" m"),
    );
    if gesture == Gesture::Paint {
        slider(ui, "strength", &strength, widgets::share(&mut brush.strength));
    }
    if matches!(gesture, Gesture::Paint | Gesture::Span) {
        slider(ui, "hardness", &hardness, widgets::share(&mut brush.hardness));
    }
    if gesture.is_brushed() {
        widgets::row(ui, "Shape", "The brush's outline.", |ui| shapes(ui, session));
        widgets::more(ui, "More of the brush", |ui| more(ui, &mut session.palette.brush, gesture));
    }
}

fn shapes(ui: &mut Ui, session: &mut Session) {
    let palette = &mut session.palette;
    let mut chosen = palette.brush_image.is_none().then_some(palette.brush.shape);
    match widgets::segments(ui, &mut chosen, &SHAPES).then_some(chosen) {
        Some(Some(shape)) => (palette.brush.shape, palette.brush_image) = (shape, None),
        Some(None) => session.ask_for_brush_picture(),
        None => {}
    }
}

fn more(ui: &mut Ui, brush: &mut Brush, gesture: Gesture) {
    if let (Gesture::Paint, Value::String(mut name)) = (gesture, json!(brush.falloff)) {
        form::row(ui, "falloff", schema("falloff"), |ui| {
            form::choice_or_text(ui, schema("falloff"), &mut name)
        });
        brush.falloff = serde_json::from_value(name.into()).unwrap_or_default();
    }
    for (name, degrees) in
        [("rotation", &mut brush.rotation), ("random_rotation", &mut brush.random_rotation)]
    {
        slider(ui, name, "", widgets::slider(degrees, 0.0..=360.0).max_decimals(0).suffix("°"));
    }
    slider(ui, "spacing", "", widgets::slider(&mut brush.spacing, 0.05..=8.0).logarithmic(true));
    slider(ui, "jitter", "", widgets::slider(&mut brush.jitter, 0.0..=4.0));
}
