//! The left panel: tools, their settings, the brush and symmetry.

use bevy_egui::egui::{self, Button, RichText, vec2};
use highground::edit::Gesture;
use highground::prelude::Symmetry;

use super::{brush_panel, form, theme};
use crate::session::{Session, categories};

pub(super) fn show(ui: &mut egui::Ui, session: &mut Session) {
    egui::Panel::left("tools").exact_size(272.0).resizable(false).frame(theme::panel_frame(10)).show(
        ui,
        |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                tools(ui, session);
                if session.gesture() == Gesture::WholeMap {
                    let button =
                        Button::new("Apply to the whole map").selected(true).min_size(vec2(0.0, 28.0));
                    let button = ui
                        .add_enabled(!session.is_busy(), button)
                        .on_disabled_hover_text("Something else is under way");
                    if button.clicked() {
                        session.run_on_whole_map();
                    }
                } else {
                    theme::section(ui, "Brush");
                    brush_panel::show(ui, session);
                }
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
            if ui.add_sized([38.0, 32.0], button).on_hover_text(tip).clicked() {
                palette.tool = tools_of(category).next().unwrap_or(chosen).id;
            }
        }
    });
    theme::section(ui, chosen.category);
    ui.horizontal_wrapped(|ui| {
        for tool in tools_of(chosen.category) {
            let button = Button::new(format!("{}  {}", theme::icon_of(tool.id), tool.name))
                .selected(tool.id == chosen.id);
            if ui.add(button.min_size(vec2(122.0, 25.0))).on_hover_text(&tool.description).clicked() {
                palette.tool = tool.id;
            }
        }
    });
    ui.colored_label(theme::FAINT, chosen.description.replace("Inverted,", "With Shift").replace('`', ""));
    if palette.tool == chosen.id {
        let is_whole_map = chosen.gesture == Gesture::WholeMap;
        let present =
            is_whole_map.then(|| chosen.pick(document.map(), document.pack(), [0.0, 0.0])).flatten();
        ui.push_id(chosen.id, |ui| {
            form::show(ui, (&chosen.settings, &present.unwrap_or_default()), palette.settings_mut(), document)
        });
    }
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

#[cfg(test)]
#[path = "../../../highground/examples/creep.rs"]
mod creep;

#[cfg(test)]
mod tests {
    use highground::prelude::{Layout, Map};

    use super::*;

    fn texts(shape: &egui::Shape, found: &mut Vec<String>) {
        match shape {
            egui::Shape::Text(text) => found.push(text.galley.text().into()),
            egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| texts(shape, found)),
            _ => {}
        }
    }

    #[test]
    fn every_tool_has_a_panel_with_all_its_settings_and_so_has_a_game_s_own() {
        creep::main().unwrap();
        let mut session = Session::new(Map::new(Layout::new(16, 16)).unwrap(), None);
        session.document.registry_mut().register::<creep::Creep>();
        let (context, registry) = (egui::Context::default(), session.document.registry().clone());
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(1280.0, 2000.0)));
        for tool in registry.tools() {
            session.palette.tool = tool.id;
            let input = egui::RawInput { screen_rect, ..Default::default() };
            let (mut output, mut shown) = (context.run_ui(input, |ui| show(ui, &mut session)), Vec::new());
            output.textures_delta.clear();
            output.shapes.iter().for_each(|clipped| texts(&clipped.shape, &mut shown));
            assert!(shown.iter().any(|text| text.ends_with(tool.name)), "{}", tool.id);
            for (name, schema) in tool.settings["properties"].as_object().into_iter().flatten() {
                let label = theme::capitalized(&name.replace('_', " "));
                assert!(shown.contains(&label) || schema["x-picks"] == "objects", "{} {name}", tool.id);
            }
            assert!(session.palette.settings_mut().is_empty(), "showing {} changed its settings", tool.id);
        }
    }
}
