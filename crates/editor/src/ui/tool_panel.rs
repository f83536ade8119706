//! The left panel: tools, their settings, the brush and symmetry.

use bevy_egui::egui::{self, Button, RichText, Slider, SliderClamping, vec2};
use highground::edit::{Brush, BrushShape, Gesture};
use highground::prelude::Symmetry;

use super::{form, theme};
use crate::session::{Session, categories};

pub(super) fn show(ui: &mut egui::Ui, session: &mut Session) {
    egui::Panel::left("tools").exact_size(272.0).resizable(false).frame(theme::panel_frame(10)).show(
        ui,
        |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                tools(ui, session);
                theme::section(ui, "Brush");
                let gesture = session.gesture();
                brush(ui, &mut session.palette.brush, gesture);
                theme::section(ui, "Symmetry");
                symmetry_picker(ui, &mut session.palette.symmetry);
            });
        },
    );
}

fn tools(ui: &mut egui::Ui, session: &mut Session) {
    let Session { document, palette, .. } = session;
    let registry = document.registry();
    let Ok(chosen) = registry.find(palette.tool) else { return };
    let tools_of = |category| registry.tools().iter().filter(move |tool| tool.category == category);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (category, key) in categories(registry) {
            let button = Button::new(RichText::new(theme::icon_of(category)).size(21.0))
                .selected(category == chosen.category);
            let tip = key.map_or(category.into(), |key| format!("{category} ({key})"));
            if ui.add_sized([38.0, 36.0], button).on_hover_text(tip).clicked() {
                palette.tool = tools_of(category).next().unwrap_or(chosen).id;
            }
        }
    });
    theme::section(ui, chosen.category);
    ui.horizontal_wrapped(|ui| {
        for tool in tools_of(chosen.category) {
            let button = Button::new(format!("{}  {}", theme::icon_of(tool.id), tool.name))
                .selected(tool.id == chosen.id);
            if ui.add(button.min_size(vec2(122.0, 28.0))).on_hover_text(&tool.description).clicked() {
                palette.tool = tool.id;
            }
        }
    });
    ui.colored_label(theme::FAINT, chosen.description.replace("Inverted,", "With Shift"));
    if palette.tool == chosen.id {
        form::show(ui, &chosen.settings, palette.settings_mut(), document);
    }
}

fn brush(ui: &mut egui::Ui, brush: &mut Brush, gesture: Gesture) {
    form::grid("brush").show(ui, |ui| {
        let mut row = |name: &str, slider: Slider, is_used: bool| {
            form::label(ui, name, &Brush::schema()["properties"][name]);
            ui.add_enabled(is_used, slider.custom_parser(form::parse_number))
                .on_disabled_hover_text("This tool takes all that is within the radius, whole");
            ui.end_row();
        };
        let radius =
            Slider::new(&mut brush.radius, 0.5..=64.0).logarithmic(true).clamping(SliderClamping::Edits);
        row("radius", radius.max_decimals(1).suffix(" m"), true);
        row(
            "strength",
            Slider::new(&mut brush.strength, 0.0..=1.0).max_decimals(2),
            gesture == Gesture::Paint,
        );
        row(
            "hardness",
            Slider::new(&mut brush.hardness, 0.0..=1.0).max_decimals(2),
            gesture == Gesture::Paint,
        );
        if brush.shape != BrushShape::Circle {
            row("rotation", Slider::new(&mut brush.rotation, 0.0..=90.0).max_decimals(0).suffix("°"), true);
        }
        form::label(ui, "shape", &Brush::schema()["properties"]["shape"]);
        ui.horizontal(|ui| {
            use egui_phosphor::regular::{CIRCLE, DIAMOND, SQUARE};
            for (shape, icon) in
                [(BrushShape::Circle, CIRCLE), (BrushShape::Square, SQUARE), (BrushShape::Diamond, DIAMOND)]
            {
                let button = Button::new(RichText::new(icon).size(16.0)).selected(brush.shape == shape);
                if ui.add(button).on_hover_text(format!("{shape:?}")).clicked() {
                    brush.shape = shape;
                }
            }
        });
    });
}

pub(super) fn symmetry_picker(ui: &mut egui::Ui, symmetry: &mut Symmetry) {
    let words = |mode: Symmetry| match mode {
        Symmetry::None => "None",
        Symmetry::MirrorX => "Mirror west to east",
        Symmetry::MirrorZ => "Mirror north to south",
        Symmetry::MirrorXz => "Mirror both ways",
        Symmetry::MirrorDiagonal => "Mirror on the diagonal",
        Symmetry::MirrorAntidiagonal => "Mirror on the other diagonal",
        Symmetry::Rotate2 => "Rotate, 2 players",
        Symmetry::Rotate3 => "Rotate, 3 players",
        Symmetry::Rotate4 => "Rotate, 4 players",
        Symmetry::Rotate6 => "Rotate, 6 players",
        Symmetry::Rotate8 => "Rotate, 8 players",
        other => other.name(),
    };
    egui::ComboBox::from_id_salt("symmetry")
        .width(250.0)
        .height(400.0)
        .selected_text(words(*symmetry))
        .show_ui(ui, |ui| {
            for &mode in Symmetry::ALL {
                ui.selectable_value(symmetry, mode, words(mode));
            }
        });
}
