//! The fields of each whole-map action. One that has no form of its own here gets that of its schema.

use bevy_egui::egui::{Button, Grid, TextEdit, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::edit::generator::Style;
use highground::edit::{Document, ToolInfo};
use highground::map::limits::{MAX_NAME_BYTES, MAX_PLAYERS};
use highground::prelude::{Map, Symmetry};
use serde_json::{Map as JsonObject, Value};

use super::environment;
use super::values::Values;
use crate::session::maps::trial::Trial;
use crate::ui::maps::controls;
use crate::ui::{form, theme, tool_panel, widgets};
use crate::wording::in_words;

const COMPASS: [(&str, &str); 9] = [
    ("north-west", icons::ARROW_UP_LEFT),
    ("north", icons::ARROW_UP),
    ("north-east", icons::ARROW_UP_RIGHT),
    ("west", icons::ARROW_LEFT),
    ("center", icons::CIRCLE),
    ("east", icons::ARROW_RIGHT),
    ("south-west", icons::ARROW_DOWN_LEFT),
    ("south", icons::ARROW_DOWN),
    ("south-east", icons::ARROW_DOWN_RIGHT),
];

pub(super) fn show(
    ui: &mut Ui,
    tool: &ToolInfo,
    trial: &mut Trial,
    present: &JsonObject<String, Value>,
    document: &Document,
) {
    let is_plain = trial.is_plain();
    let values = &mut Values { schema: &tool.settings, present, settings: &mut trial.settings };
    match tool.id {
        "map.info" => return description(ui, values, document.map()),
        "map.environment" => return environment::show(ui, values),
        _ => {}
    }
    widgets::card(ui, |ui| {
        if !is_plain {
            let tip = "The symmetry that the result has.";
            widgets::row(ui, "Symmetry", tip, |ui| {
                ui.vertical(|ui| tool_panel::symmetry_picker(ui, &mut trial.symmetry));
            });
        }
        match tool.id {
            "map.resize" => {
                values.edit("size", [2; 2], |size| _ = controls::size_rows(ui, size));
                values.row(ui, ["anchor", "Anchor"], |ui, anchor| compass(ui, anchor, true));
                values.form(ui, document, |name| name == "continue_edge");
            }
            "map.transform" => orientation(ui, values),
            "map.symmetrize" => {
                let is_halved = trial.symmetry.twins(document.map().layout(), None).len() == 2;
                values.edit("from", if is_halved { "west" } else { "north-west" }.to_owned(), |from| {
                    widgets::row(ui, "Keep", "The side or corner that is copied.", |ui| {
                        compass(ui, from, false)
                    });
                });
            }
            "map.generate" => generation(ui, values, &mut trial.symmetry, document),
            "map.autopaint" => {
                if values.settings.is_empty() {
                    ui.colored_label(theme::FAINT, "With no rules here, the tileset's own are used.");
                }
                values.form(ui, document, |_| true);
            }
            "map.noise" | "map.cliffs" => {
                // A range of kilometres gets no slider, which is what a preview is best explored with.
                let mut schema = tool.settings.clone();
                for setting in
                    schema["properties"].as_object_mut().into_iter().flat_map(JsonObject::values_mut)
                {
                    if setting["maximum"].as_f64() > Some(1000.0) {
                        setting["maximum"] = 1000.into();
                    }
                }
                form::show(ui, (&schema, present), values.settings, document);
            }
            _ => values.form(ui, document, |_| true),
        }
        if !is_plain && !matches!(tool.id, "map.symmetrize" | "map.cliffs") {
            controls::seed_row(ui, &mut trial.seed);
        }
    });
}

fn description(ui: &mut Ui, values: &mut Values, map: &Map) {
    widgets::card(ui, |ui| {
        for names in [["name", "Name"], ["author", "Author"]] {
            values.row(ui, names, |ui, text: &mut String| {
                controls::wide_text(ui, TextEdit::singleline(text).char_limit(MAX_NAME_BYTES));
            });
        }
        values.row(ui, ["players", "Players"], |ui, players| {
            _ = ui.add(widgets::number(players, 0..=MAX_PLAYERS))
        });
        values.edit("description", String::new(), |text| {
            let field = TextEdit::multiline(text).hint_text("What players should know").desired_rows(5);
            controls::wide_text(ui, field).on_hover_text("The map's description.");
        });
    });
    let extent = map.layout().extent().to_dvec2();
    widgets::card(ui, |ui| {
        values.row(ui, ["symmetry", "Symmetry"], |ui, symmetry| {
            ui.vertical(|ui| tool_panel::symmetry_picker(ui, symmetry));
        });
        let middle = (extent / 2.0).to_array();
        values.edit("symmetry_center", middle, |center| {
            widgets::row(ui, "Its centre", "Metres from the west edge, and from the north edge.", |ui| {
                for (part, most) in center.iter_mut().zip(extent.to_array()) {
                    ui.add(widgets::number(part, 0.0..=most).suffix(" m").speed(0.25));
                }
                let (reset, refusal) = (icons::CROSSHAIR, (*center == middle).then_some("It is there"));
                if widgets::press(
                    ui,
                    widgets::small_icon(reset),
                    "Puts it in the middle of the map.",
                    refusal,
                ) {
                    *center = middle;
                }
            });
        });
    });
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Border", |_| {});
        let [width, height] = [map.layout().width, map.layout().height];
        values.edit("playable", [0, 0, width, height], |playable: &mut [u32; 4]| {
            let [west, north, east, south] = *playable;
            let mut sides = [west, width.saturating_sub(east), north, height.saturating_sub(south)];
            for (index, label) in ["West", "East", "North", "South"].into_iter().enumerate() {
                let most = [width, height][index / 2].saturating_sub(sides[index ^ 1] + 1);
                widgets::row(ui, label, "Cells along this edge that are only scenery.", |ui| {
                    ui.add(widgets::number(&mut sides[index], 0..=most));
                    ui.colored_label(theme::FAINT, "cells of scenery");
                });
            }
            *playable = [sides[0], sides[2], width - sides[1], height - sides[3]];
        });
    });
}

fn orientation(ui: &mut Ui, values: &mut Values) {
    values.row(ui, ["quarters", "Turn"], |ui, quarters: &mut i8| {
        let turns = [
            (0, "None", "Does not turn it."),
            (1, "90°", "A quarter turn clockwise."),
            (2, "180°", "A half turn."),
            (3, "270°", "A quarter turn anticlockwise."),
        ];
        ui.vertical(|ui| widgets::segments(ui, quarters, &turns));
    });
    values.row(ui, ["flip", "Flip"], |ui, flip: &mut String| {
        let flips = [
            ("none", "No", "Does not mirror it."),
            ("x", "W–E", "Swaps west and east."),
            ("z", "N–S", "Swaps north and south."),
        ];
        let mut chosen = flip.as_str();
        ui.vertical(|ui| widgets::segments(ui, &mut chosen, &flips));
        *flip = chosen.to_owned();
    });
}

fn generation(ui: &mut Ui, values: &mut Values, symmetry: &mut Symmetry, document: &Document) {
    if *symmetry == Symmetry::None {
        ui.colored_label(theme::FAINT, "With none, it picks one for the players.");
    }
    let players = document.map().info().players.clamp(2, 8);
    if players != document.map().info().players && values.get::<u8>("players").is_none() {
        values.set("players", players);
    }
    values.edit("players", players, |players| {
        if controls::players_row(ui, players) {
            // The generator then picks one that suits them.
            *symmetry = Symmetry::None;
        }
    });
    values.edit("style", Style::default(), |style| controls::style_row(ui, style));
    widgets::more(ui, "More settings", |ui| {
        values.form(ui, document, |name| !matches!(name, "players" | "style"))
    });
}

fn compass(ui: &mut Ui, chosen: &mut String, has_center: bool) {
    Grid::new("compass").spacing([3.0, 3.0]).min_col_width(0.0).show(ui, |ui| {
        for row in COMPASS.chunks(3) {
            for &(name, icon) in row {
                let button = Button::new(icon).selected(name == chosen).min_size(vec2(30.0, 26.0));
                let refusal = (name == "center" && !has_center).then_some("Choose a side or a corner");
                let tip = in_words(&name.replace("center", "centre"));
                if widgets::press(ui, button, &tip, refusal) {
                    *chosen = name.into();
                }
            }
            ui.end_row();
        }
    });
}
