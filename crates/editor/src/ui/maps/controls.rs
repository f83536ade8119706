//! Controls that the dialogs and windows for whole maps share.

use std::time::SystemTime;

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::text_edit::TextEditState;
use bevy_egui::egui::{
    Align, Align2, Button, Color32, CornerRadius, FontId, Id, Image, Key, Margin, Modifiers, Pos2, Rect,
    Response, Sense, Stroke, StrokeKind, TextEdit, TextStyle, TextWrapMode, Ui, WidgetText, pos2, vec2,
};
use egui_phosphor::regular as icons;
use highground::edit::generator::Style;
use highground::map::ContentPack;
use highground::map::limits::{MAX_HEIGHT, MAX_SIDE, MIN_SIDE};
use highground::map::pack::Tileset;

use crate::session::maps::roll_dice;
use crate::session::maps::thumbnail::Thumbnail;
use crate::ui::{dialog, theme, widgets};
use crate::wording::{capitalized, in_words};

const SIZES: [(u32, &str); 5] = [
    (64, "A small arena"),
    (96, "A quick game for two"),
    (128, "The usual size for two players"),
    (192, "For four players"),
    (256, "For six or eight players"),
];

/// Width and height in cells, under a row of usual sizes. Says whether they changed.
pub(super) fn size_rows(ui: &mut Ui, size: &mut [u32; 2]) -> bool {
    let before = *size;
    widgets::row(ui, "Size", "Cells from west to east, and from north to south.", |ui| {
        ui.vertical(|ui| {
            let labels = SIZES.map(|(side, _)| side.to_string());
            let choices = Vec::from_iter(
                SIZES.iter().zip(&labels).map(|(&(side, tip), label)| ([side; 2], &**label, tip)),
            );
            widgets::segments(ui, size, &choices);
            ui.horizontal(|ui| {
                let [width, height] = size;
                ui.add(widgets::number(width, MIN_SIDE..=MAX_SIDE)).on_hover_text("Cells from west to east.");
                ui.colored_label(theme::FAINT, "×");
                ui.add(widgets::number(height, MIN_SIDE..=MAX_SIDE))
                    .on_hover_text("Cells from north to south.");
                ui.colored_label(theme::FAINT, "cells");
            });
        });
    });
    before != *size
}

/// Says whether the number changed.
pub(super) fn players_row(ui: &mut Ui, players: &mut u8) -> bool {
    let before = *players;
    widgets::row(ui, "Players", "How many start locations it has.", |ui| {
        let tip = "Each player gets an equal share, under a symmetry that suits their number.";
        let labels = ["2", "3", "4", "5", "6", "7", "8"];
        let counts = Vec::from_iter((2..).zip(labels).map(|(count, label)| (count, label, tip)));
        ui.vertical(|ui| widgets::segments(ui, players, &counts));
    });
    before != *players
}

pub(super) fn style_row(ui: &mut Ui, chosen: &mut Style) {
    widgets::row(ui, "Style", "The kind of land.", |ui| {
        let (columns, gap) = ((ui.available_width() / 88.0).floor().max(2.0), 3.0);
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (vec2(gap, gap), 4.0);
        let width = ((ui.available_width() + gap) / columns - gap).floor();
        for &style in Style::ALL {
            let (icon, tip) = match style {
                Style::Highlands => (icons::MOUNTAINS, "Plateaus on three levels, between crags."),
                Style::Rivers => (icons::WAVES, "Lowlands that rivers divide, with fords."),
                Style::Islands => (icons::ISLAND, "Islands in a sea, joined by shallows."),
                Style::Canyon => (icons::CACTUS, "Narrow ways between mesas."),
                Style::Open => (icons::PLANT, "Wide, rolling fields with few obstacles."),
                Style::Forest => (icons::TREE_EVERGREEN, "Clearings and lanes in deep woods."),
                _ => (icons::MAP_TRIFOLD, "Another kind of land."),
            };
            let name = capitalized(style.name());
            let button = Button::new(if width < 88.0 { name } else { format!("{icon}  {name}") });
            if widgets::press(ui, button.selected(style == *chosen).min_size([width, 24.0].into()), tip, None)
            {
                *chosen = style;
            }
        }
    });
}

/// Gives a text field the focus with all of its text selected, so that typing replaces that. Call it before adding
/// the field, until it says that it is done: a dialog's first pass only measures it.
pub(crate) fn select_all(ui: &Ui, field: Id, text: &str) -> bool {
    let mut state = TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
    ui.ctx().request_repaint();
    !ui.is_sizing_pass()
}

/// A text field that takes the rest of its row.
pub(crate) fn wide_text(ui: &mut Ui, field: TextEdit) -> Response {
    ui.add(field.desired_width(ui.available_width()).margin(Margin::symmetric(6, 3)))
}

/// As in `3 days ago`.
pub(crate) fn age(time: SystemTime) -> String {
    let minutes = time.elapsed().unwrap_or_default().as_secs() / 60;
    let units = [(525_600, "year"), (43_200, "month"), (1440, "day"), (60, "hour"), (1, "minute")];
    match units.into_iter().find(|(length, _)| minutes >= *length) {
        Some((length, unit)) if minutes < 2 * length => format!("1 {unit} ago"),
        Some((length, unit)) => format!("{} {unit}s ago", minutes / length),
        None => "just now".into(),
    }
}

/// One line that is cut short to fit, with its top left corner at `at`.
pub(crate) fn line(ui: &Ui, at: Pos2, text: impl Into<WidgetText>, width: f32) {
    let galley = text.into().into_galley(ui, Some(TextWrapMode::Truncate), width, TextStyle::Body);
    ui.painter().galley(at, galley, theme::TEXT);
}

/// A dialog's buttons. If a field had the focus as the frame began, Enter only ends what was typed there.
pub(crate) fn answer(ui: &mut Ui, choices: &[&'static str], was_typing: bool) -> Option<&'static str> {
    if was_typing {
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    }
    dialog::answer(ui, choices)
}

/// One of a few values, each with its name and tip.
pub(super) fn choice_row<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    choices: &[(T, &str, &str)],
) {
    widgets::row(ui, label, "", |ui| {
        ui.vertical(|ui| widgets::segments(ui, chosen, choices));
    });
}

/// A box with this text and tip for having no range, and the range if there is one.
pub(super) fn heights_rows(ui: &mut Ui, range: &mut Option<[f64; 2]>, (unset, tip): (&str, &str)) {
    widgets::row(ui, "Heights", "", |ui| {
        let mut is_unset = range.is_none();
        if ui.checkbox(&mut is_unset, unset).on_hover_text(tip).changed() {
            *range = (!is_unset).then_some([0.0, 32.0]);
        }
    });
    let Some(range) = range else { return };
    let tip = "The height of the ground where the picture is black, and where it is white.";
    widgets::row(ui, "", tip, |ui| {
        for (height, shade) in range.iter_mut().zip(["for black", "for white"]) {
            ui.add(
                widgets::number(height, -MAX_HEIGHT.to_f64()..=MAX_HEIGHT.to_f64()).suffix(" m").speed(0.25),
            );
            ui.colored_label(theme::FAINT, shade);
            ui.add_space(8.0);
        }
    });
}

pub(super) fn seed_row(ui: &mut Ui, seed: &mut u32) {
    widgets::row(ui, "Seed", "The same seed gives the same result.", |ui| {
        ui.add(widgets::number(seed, 0..=999_999_999));
        let dice = Button::new(format!("{}  Roll", icons::DICE_FIVE));
        if widgets::press(ui, dice, "Tries another seed.", None) {
            *seed = roll_dice();
        }
    });
}

/// A tile for each tileset, in the colours of its ground. Says whether the choice changed.
pub(super) fn tileset_tiles(ui: &mut Ui, pack: &ContentPack, chosen: &mut String) -> bool {
    let before = chosen.clone();
    let gap = ui.spacing().item_spacing.x;
    let width = ((ui.available_width() - 2.0 * gap) / 3.0).floor();
    ui.vertical(|ui| {
        for row in pack.tilesets.chunks(3) {
            ui.horizontal(|ui| {
                for tileset in row {
                    let (area, response) = ui.allocate_exact_size(vec2(width, 34.0), Sense::click());
                    tileset_tile(ui, area, tileset, tileset.id == *chosen, response.hovered());
                    let layers = Vec::from_iter(tileset.layers.iter().map(|layer| &*layer.name)).join(", ");
                    let title = in_words(&tileset.id);
                    if widgets::tooltip(response, (&title, ""), &capitalized(&layers), None).clicked() {
                        chosen.clone_from(&tileset.id);
                    }
                }
            });
        }
    });
    before != *chosen
}

fn tileset_tile(ui: &Ui, area: Rect, tileset: &Tileset, is_chosen: bool, is_hovered: bool) {
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 5, if is_hovered { theme::LINE } else { theme::CARD });
    let bands = Rect::from_min_max(area.min, area.max - vec2(0.0, 20.0));
    let layers = &tileset.layers[..tileset.layers.len().min(5)];
    // The first layer covers most of a map, so it takes half of the tile.
    let edge = |index: usize| match index {
        0 => bands.left(),
        _ if layers.len() == 1 => bands.right(),
        _ => bands.center().x + bands.width() / 2.0 * (index - 1) as f32 / (layers.len() - 1) as f32,
    };
    for (index, layer) in layers.iter().enumerate() {
        let [nw, ne] = [index == 0, index + 1 == layers.len()].map(|is_end| if is_end { 5 } else { 0 });
        let [red, green, blue] = layer.color;
        let band = Rect::from_x_y_ranges(edge(index)..=edge(index + 1), bands.y_range());
        painter.rect_filled(band, CornerRadius { nw, ne, sw: 0, se: 0 }, Color32::from_rgb(red, green, blue));
    }
    let (name, color) = (in_words(&tileset.id), if is_chosen { theme::ACCENT } else { theme::TEXT });
    let middle = pos2(area.center().x, area.bottom() - 11.0);
    painter.text(middle, Align2::CENTER_CENTER, name, FontId::proportional(12.0), color);
    if is_chosen {
        painter.rect_stroke(area, 5, Stroke::new(1.5, theme::ACCENT), StrokeKind::Inside);
    }
}

/// Draws a picture as large as fits, and gives the part of `area` that it covers.
pub(super) fn fitted_picture(ui: &Ui, area: Rect, picture: &Thumbnail, tint: Color32) -> Rect {
    let size = vec2(picture.size().x, picture.size().y);
    let fitted = Rect::from_center_size(area.center(), size * (area.size() / size).min_elem());
    Image::new((picture.texture(ui.ctx()), size)).tint(tint).corner_radius(4).paint_at(ui, fitted);
    fitted
}

/// An icon over a few words, in the middle of an area that has no picture.
pub(crate) fn placeholder(ui: &Ui, area: Rect, icon: &str, color: Color32, text: &str) {
    let painter = ui.painter_at(area);
    let mut words = LayoutJob::simple(text.into(), FontId::proportional(12.5), color, area.width() - 24.0);
    words.halign = Align::Center;
    (words.wrap.max_rows, words.wrap.overflow_character) =
        (((area.height() - 60.0) / 17.0) as usize, Some('…'));
    let words = painter.layout_job(words);
    let top = area.center() - vec2(0.0, (words.size().y + 40.0) / 2.0);
    painter.text(top, Align2::CENTER_TOP, icon, FontId::proportional(30.0), color);
    painter.galley(top + vec2(0.0, 40.0), words, color);
}

/// A thin bar along the top of an area.
pub(super) fn progress_line(ui: &Ui, area: Rect, fraction: f32) {
    let line = Rect::from_min_size(area.min, vec2(area.width(), 3.0));
    ui.painter().rect_filled(line, 2, theme::LINE);
    ui.painter().rect_filled(
        line.with_max_x(line.left() + line.width() * fraction.max(0.04)),
        2,
        theme::ACCENT,
    );
}

/// As in `128 × 128 · 2 players`.
pub(super) fn size_and_players([width, height]: [u32; 2], players: u8) -> String {
    match players {
        0 => format!("{width} × {height}"),
        1 => format!("{width} × {height} · 1 player"),
        _ => format!("{width} × {height} · {players} players"),
    }
}
