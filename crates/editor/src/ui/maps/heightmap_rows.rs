//! The rows of the new map's dialog that say how a heightmap is read, and what is laid over it.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::exchange::{ByteOrder, Encoding, HeightmapOptions, Masks, RawType};
use highground::map::limits::MAX_HEIGHT;

use super::controls;
use super::new_map::NewMapDialog;
use crate::session::Session;
use crate::session::maps::import::{HEIGHTMAP_FILES, MASK_FILES};
use crate::session::maps::recipe::Recipe;
use crate::session::questions::{FileRequest, FileUse};
use crate::ui::{theme, widgets};

const INFERRED: &str = "Told from the file, where one answer is clearly right.";

pub(super) fn show(ui: &mut Ui, recipe: &mut Recipe, session: &mut Session) {
    let (file, import) = (recipe.heightmap.as_deref(), &mut recipe.import);
    let tip =
        "A picture, a GeoTIFF, an .asc, an .hgt or raw samples. Unless you give a size, each is one vertex.";
    widgets::row(ui, "Picture", tip, |ui| {
        if file_button(ui, file.map_or("Choose a picture…".into(), name), tip, 0.0) {
            ask(session, "Choose a heightmap", HEIGHTMAP_FILES, file, NewMapDialog::use_heightmap);
        }
    });
    let own =
        ("As the file has them", "Real elevations keep their metres, and a picture runs from 0 to 32 m.");
    controls::heights_rows(ui, &mut import.heightmap.height_range, own);
    widgets::row(ui, "Shape", "", |ui| {
        ui.checkbox(&mut import.makes_cliffs, "Cliffs")
            .on_hover_text("Turns the hills into cliff levels, joined by ramps.");
        let tip = "Takes out the steps that 8 bits or whole metres leave on gentle slopes.";
        ui.checkbox(&mut import.heightmap.smooths_steps, "Smooth steps").on_hover_text(tip);
        let tip = "Takes the first row as the south edge, as in a raw file from Unity.";
        ui.checkbox(&mut import.heightmap.flips, "Flip").on_hover_text(tip);
    });
    let ending = file.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
    if ["r8", "r16", "r32", "raw"].contains(&ending.as_str()) {
        raw_rows(ui, &mut import.heightmap);
    } else {
        (import.heightmap.raw_size, import.heightmap.raw_type) = (None, None);
    }
    widgets::more(ui, "Paint, water and woods", |ui| {
        mask_rows(ui, &mut import.masks, session, file);
        let encodings = [
            (None, "Auto", INFERRED),
            (Some(Encoding::Brightness), "Grey", "Brighter is higher."),
            (Some(Encoding::TerrainRgb), "Mapbox", "Terrain-RGB elevations."),
            (Some(Encoding::Terrarium), "Terrarium", "Mapzen's elevations."),
        ];
        controls::choice_row(ui, "Colours", &mut import.heightmap.encoding, &encodings);
    });
}

fn raw_rows(ui: &mut Ui, options: &mut HeightmapOptions) {
    widgets::row(ui, "Samples", "A raw file does not say how many it has across and down.", |ui| {
        let mut is_square = options.raw_size.is_none();
        if ui.checkbox(&mut is_square, "A square").changed() {
            options.raw_size = (!is_square).then_some([513, 257]);
        }
        for side in options.raw_size.iter_mut().flatten() {
            ui.add(widgets::number(side, 2..=16_385));
        }
    });
    let types = [
        (None, "Auto", INFERRED),
        (Some(RawType::U8), "8", "Black to white in 8 bits."),
        (Some(RawType::U16), "16", "Black to white in 16 bits."),
        (Some(RawType::I16), "±16", "Whole metres, with a sign."),
        (Some(RawType::F32), "Float", "Metres, or 0 to 1."),
    ];
    controls::choice_row(ui, "Type", &mut options.raw_type, &types);
    let orders = [
        (None, "Auto", INFERRED),
        (Some(ByteOrder::Little), "Windows", "Little-endian."),
        (Some(ByteOrder::Big), "Mac", "Big-endian."),
    ];
    controls::choice_row(ui, "Byte order", &mut options.byte_order, &orders);
}

fn mask_rows(ui: &mut Ui, masks: &mut Masks, session: &mut Session, beside: Option<&Path>) {
    // Says whether the row is to be cleared.
    let mut row = |label, tip, files: &[PathBuf], choose, take: fn(&mut Masks, PathBuf)| {
        let mut is_cleared = false;
        widgets::row(ui, label, tip, |ui| {
            let names: Vec<_> = files.iter().map(|file| name(file)).collect();
            let (text, room) =
                if names.is_empty() { (format!("{choose}…"), 0.0) } else { (names.join(", "), 34.0) };
            if file_button(ui, text, tip, room) {
                ask(session, choose, MASK_FILES, beside, move |dialog, path| {
                    take(&mut dialog.recipe.import.masks, path)
                });
            }
            is_cleared =
                !names.is_empty() && widgets::press(ui, Button::new(icons::X), "Takes it away.", None);
        });
        is_cleared
    };
    let tip =
        "Red, green, blue and alpha are the tileset's first four layers. Choose another for the next four.";
    if row("Paint", tip, &masks.splats, "Choose a splat map", |masks, path| masks.splats.push(path)) {
        masks.splats.clear();
    }
    let tip = "Trees grow where it is white, and thinly where it is grey.";
    if row("Woods", tip, masks.woods.as_slice(), "Choose a mask of woods", |masks, path| {
        masks.woods = Some(path)
    }) {
        masks.woods = None;
    }
    let tip = "Lakes and rivers lie where it is white.";
    if row("Water", tip, masks.water.as_slice(), "Choose a mask of water", |masks, path| {
        masks.water = Some(path)
    }) {
        masks.water = None;
    }
    widgets::row(ui, "", "Without a mask, it floods all ground that is lower.", |ui| {
        let mut has_level = masks.water_level.is_some();
        if ui.checkbox(&mut has_level, "At one level").changed() {
            masks.water_level = has_level.then_some(4.0);
        }
        if let Some(level) = &mut masks.water_level {
            ui.add(
                widgets::number(level, -MAX_HEIGHT.to_f64()..=MAX_HEIGHT.to_f64()).suffix(" m").speed(0.1),
            );
            ui.colored_label(theme::FAINT, "high");
        }
    });
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// As wide as its row, but for some `room` after it.
fn file_button(ui: &mut Ui, text: String, tip: &str, room: f32) -> bool {
    let (button, size) =
        (Button::new(format!("{}  {text}", icons::IMAGE)), vec2(ui.available_width() - room, 24.0));
    ui.allocate_ui(size, |ui| widgets::press(ui, button.truncate().min_size(size), tip, None)).inner
}

fn ask(
    session: &mut Session,
    title: &'static str,
    kind: (&'static str, &'static [&'static str]),
    beside: Option<&Path>,
    take: impl FnOnce(&mut NewMapDialog, PathBuf) + Send + Sync + 'static,
) {
    let folder = beside.and_then(Path::parent).map(Into::into);
    let request = FileRequest { title, purpose: FileUse::Open, kind, folder, name: String::new() };
    session.ask_for_file(request, |session, path| {
        if let Some(dialog) = session.dialog_mut::<NewMapDialog>() {
            take(dialog, path);
        }
    });
}
