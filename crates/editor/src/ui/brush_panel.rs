//! The brush's settings: those that the chosen tool has a use for.

use bevy_egui::egui::{self, Button, RichText, Slider, SliderClamping};
use egui_phosphor::regular as icons;
use highground::edit::{Brush, BrushShape, Gesture};
use serde_json::{Value, json};

use super::form;
use crate::session::{Dialog, Session};

const SHAPES: [(BrushShape, &str); 4] = [
    (BrushShape::Circle, icons::CIRCLE),
    (BrushShape::Square, icons::SQUARE),
    (BrushShape::Diamond, icons::DIAMOND),
    (BrushShape::Noise, icons::CLOUD),
];

fn schema(name: &str) -> &'static Value {
    &Brush::schema()["properties"][name]
}

fn slider(ui: &mut egui::Ui, name: &str, slider: Slider) {
    form::row(ui, name, schema(name), |ui| _ = ui.add(slider.custom_parser(form::parse_number)));
}

pub(super) fn show(ui: &mut egui::Ui, session: &mut Session) {
    let (gesture, brush) = (session.gesture(), &mut session.palette.brush);
    let radius = Slider::new(&mut brush.radius, 0.5..=64.0).logarithmic(true).clamping(SliderClamping::Edits);
    slider(ui, "radius", radius.max_decimals(1).suffix(" m"));
    if gesture == Gesture::Paint {
        slider(ui, "strength", Slider::new(&mut brush.strength, 0.0..=1.0).max_decimals(2));
    }
    if matches!(gesture, Gesture::Paint | Gesture::Span) {
        slider(ui, "hardness", Slider::new(&mut brush.hardness, 0.0..=1.0).max_decimals(2));
    }
    if gesture.is_brushed() {
        form::row(ui, "shape", schema("shape"), |ui| shapes(ui, session));
        egui::CollapsingHeader::new("More")
            .show_unindented(ui, |ui| more(ui, &mut session.palette.brush, gesture));
    }
}

fn shapes(ui: &mut egui::Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut button = |icon: &str, tip: &str, is_chosen| {
        ui.add(Button::new(RichText::new(icon).size(16.0)).selected(is_chosen)).on_hover_text(tip).clicked()
    };
    let (has_image, palette) = (session.palette.brush_image.is_some(), &mut session.palette);
    for (shape, icon) in SHAPES {
        if button(icon, &format!("{shape:?}"), palette.brush.shape == shape && !has_image) {
            (palette.brush.shape, palette.brush_image) = (shape, None);
        }
    }
    if button(icons::IMAGE, "A grey picture of your own…", has_image) {
        session.open_dialog(Dialog::BrushImage);
    }
}

fn more(ui: &mut egui::Ui, brush: &mut Brush, gesture: Gesture) {
    if let (Gesture::Paint, Value::String(mut name)) = (gesture, json!(brush.falloff)) {
        form::row(ui, "falloff", schema("falloff"), |ui| {
            form::choice_or_text(ui, schema("falloff"), &mut name)
        });
        brush.falloff = serde_json::from_value(name.into()).unwrap_or_default();
    }
    slider(ui, "rotation", Slider::new(&mut brush.rotation, 0.0..=360.0).max_decimals(0).suffix("°"));
    slider(
        ui,
        "random_rotation",
        Slider::new(&mut brush.random_rotation, 0.0..=360.0).max_decimals(0).suffix("°"),
    );
    slider(ui, "spacing", Slider::new(&mut brush.spacing, 0.05..=8.0).logarithmic(true).max_decimals(2));
    slider(ui, "jitter", Slider::new(&mut brush.jitter, 0.0..=4.0).max_decimals(2));
}
