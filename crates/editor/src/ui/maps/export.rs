//! The dialog that chooses what to export.

use bevy_egui::egui::{Context, Ui, vec2};
use egui_phosphor::regular as icons;

use super::controls;
use crate::session::Session;
use crate::session::maps::export::{Export, Form};
use crate::ui::dialog::{self, Dialog};
use crate::ui::{theme, widgets};

const FORMS: [(Form, &str, &str, &str); 6] = [
    (
        Form::Minimap,
        icons::MAP_TRIFOLD,
        "Minimap",
        "The playable part of the map from above, as a PNG picture.",
    ),
    (
        Form::Heightmap,
        icons::MOUNTAINS,
        "Heightmap",
        "The ground as a 16-bit grey PNG, with a pixel for each vertex.",
    ),
    (
        Form::Pathing,
        icons::FOOTPRINTS,
        "Pathing",
        "Where units can walk and build, as a PNG with a pixel for each pathing cell.",
    ),
    (
        Form::Report,
        icons::SCALES,
        "Report",
        "What the map offers each player and how fair it is, as a web page with pictures.",
    ),
    (
        Form::Arrays,
        icons::STACK,
        "Arrays",
        "A folder with every layer as a NumPy array, and the rest as map.json.",
    ),
    (
        Form::MovingAi,
        icons::GRID_FOUR,
        "Moving AI",
        "Where units can walk, as a .map file for pathfinding benchmarks.",
    ),
];

pub(crate) struct ExportDialog;

impl Dialog for ExportDialog {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        dialog::modal(context, "Export", 510.0, |ui| {
            let (export, was_typing) = (&mut session.maps.export, context.text_edit_focused());
            ui.horizontal(|ui| {
                let size = vec2(((ui.available_width() - 30.0) / 6.0).floor(), 58.0);
                for (form, icon, name, about) in FORMS {
                    let tile = widgets::tile(ui, size, (icon, name), form == export.form, theme::CARD);
                    if tile.on_hover_text(about).clicked() {
                        export.form = form;
                    }
                }
            });
            widgets::card(ui, |ui| {
                ui.set_min_height(74.0);
                for (.., about) in FORMS.iter().filter(|(form, ..)| *form == export.form) {
                    ui.label(*about);
                }
                ui.add_space(4.0);
                options(ui, export);
            });
            let answer = controls::answer(ui, &["Export…", "Cancel"], was_typing);
            if answer == Some("Export…") {
                session.ask_to_export();
            }
            answer.is_none()
        })
    }
}

fn options(ui: &mut Ui, export: &mut Export) {
    match export.form {
        Form::Minimap => widgets::row(ui, "Size", "Pixels along its longer side.", |ui| {
            ui.add(widgets::number(&mut export.pixels, 1..=16_384).speed(4.0));
            ui.colored_label(theme::FAINT, "pixels along the longer side");
        }),
        Form::Heightmap => {
            let mut is_fitted = export.height_range.is_none();
            let fit = ui.checkbox(&mut is_fitted, "Black is the lowest ground, and white the highest");
            if fit.on_hover_text("Turn it off to give several maps the same scale.").changed() {
                export.height_range = (!is_fitted).then_some([0.0, 32.0]);
            }
            if let Some(range) = &mut export.height_range {
                controls::heights_row(ui, range);
            }
        }
        _ => {}
    }
}
