//! The dialog that chooses what to export.

use bevy_egui::egui::{Context, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::exchange::Engine;

use super::controls;
use crate::session::Session;
use crate::session::maps::export::{Export, Form};
use crate::ui::dialog::{self, Dialog};
use crate::ui::{theme, widgets};

const FORMS: [(Form, &str, &str, &str); 9] = [
    (
        Form::Scene,
        icons::CUBE,
        "glTF scene",
        "The whole map with textures and models, for Godot, Unity, Unreal and Blender.",
    ),
    (
        Form::Heightmap,
        icons::MOUNTAINS,
        "Heightmap",
        "The ground, in 16 bits or as floats, with its height range in a .json beside it.",
    ),
    (
        Form::Splat,
        icons::PAINT_ROLLER,
        "Splat maps",
        "The share of each ground layer, with the roads, as PNG pictures.",
    ),
    (Form::Navmesh, icons::POLYGON, "Navmesh", "Where units of one size can walk, as triangles."),
    (
        Form::Minimap,
        icons::MAP_TRIFOLD,
        "Minimap",
        "The playable part of the map from above, as a PNG picture.",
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
            let size = vec2(((ui.available_width() - 24.0) / 5.0).floor(), 58.0);
            for forms in FORMS.chunks(5) {
                ui.horizontal(|ui| {
                    for &(form, icon, name, about) in forms {
                        let tile = widgets::tile(ui, size, (icon, name), form == export.form, theme::CARD);
                        if tile.on_hover_text(about).clicked() {
                            export.form = form;
                        }
                    }
                });
            }
            widgets::card(ui, |ui| {
                ui.set_min_height(150.0);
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
        Form::Scene => {
            widgets::row(
                ui,
                "Ground",
                "The paint is baked into pictures of this size, all together.",
                |ui| {
                    ui.add(widgets::number(&mut export.ground_pixels, 256..=16_384).speed(16.0));
                    ui.colored_label(theme::FAINT, "pixels along the longer side");
                },
            );
            let tip = "Godot makes static bodies of them. Elsewhere they are meshes that draw nothing.";
            let mut has_collision = !export.options.omits_collision;
            ui.checkbox(&mut has_collision, "With collision meshes").on_hover_text(tip);
            export.options.omits_collision = !has_collision;
        }
        Form::Heightmap => {
            let formats = [
                ("png", "PNG", "16-bit grey, which Unreal takes."),
                ("tif", "TIFF", "16-bit grey."),
                (
                    "exr",
                    "EXR",
                    "Floats, which Godot and Blender take. They are metres, unless you set the heights.",
                ),
                ("raw", "Raw", "16 bits, little-endian, which Unity takes."),
            ];
            controls::choice_row(ui, "Format", &mut export.heightmap_ending, &formats);
            engine_row(ui, &mut export.options.engine);
            let fitted = (
                "Black is the lowest ground, and white the highest",
                "Turn it off to give several maps the same scale.",
            );
            controls::heights_rows(ui, &mut export.options.height_range, fitted);
        }
        Form::Splat => {
            let layouts = [
                (false, "Four layers each", "In red, green, blue and alpha, as Unity and Godot take them."),
                (true, "One layer each", "A folder of grey pictures, as Unreal takes them."),
            ];
            controls::choice_row(ui, "Pictures", &mut export.splits_splat, &layouts);
            engine_row(ui, &mut export.options.engine);
        }
        Form::Navmesh => {
            let formats =
                [("obj", "OBJ", "Plain text."), ("glb", "glTF", "Godot makes a navigation mesh of it.")];
            controls::choice_row(ui, "Format", &mut export.navmesh_ending, &formats);
            widgets::row(ui, "Radius", "The mesh keeps this far from all that blocks.", |ui| {
                ui.add(widgets::number(&mut export.options.radius, 0.0..=32.0).suffix(" m").speed(0.05));
                ui.colored_label(theme::FAINT, "of its units");
            });
        }
        _ => {}
    }
}

fn engine_row(ui: &mut Ui, engine: &mut Option<Engine>) {
    let engines = [
        (None, "The map's own", "Nothing is resampled."),
        (Some(Engine::Unity), "For Unity", "The next square that a Unity terrain takes."),
        (Some(Engine::Unreal), "For Unreal", "The next size that an Unreal landscape takes."),
    ];
    controls::choice_row(ui, "Size", engine, &engines);
}
