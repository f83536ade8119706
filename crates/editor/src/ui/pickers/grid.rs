//! Rows of thumbnails to click, which scroll once there are many.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align, Align2, FontId, Id, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use egui_phosphor::regular as icons;
use highground::prelude::ContentPack;

use super::faces::{CORNERS, Face};
use crate::ui::theme;

const PICTURE: Vec2 = vec2(56.0, 46.0);
const TILE: Vec2 = vec2(PICTURE.x + 4.0, PICTURE.y + 20.0);
const LINE: f32 = 12.0;
const GLIMPSE: f32 = 18.0;
/// A longer name may need a second line.
const SHORT_NAME: usize = 10;
const ENLARGED: Vec2 = vec2(168.0, 138.0);

#[derive(Clone, Copy)]
pub(in crate::ui) struct Tile<'a> {
    pub(in crate::ui) face: Face<'a>,
    pub(in crate::ui) is_chosen: bool,
}

pub(in crate::ui) struct Grid<'a> {
    pub(in crate::ui) pack: &'a Arc<ContentPack>,
    pub(in crate::ui) most_height: f32,
    /// The last line of each tooltip.
    pub(in crate::ui) hint: &'a str,
}

impl<'a> Grid<'a> {
    /// Short enough to leave the brush in reach.
    pub(super) fn for_setting(ui: &Ui, pack: &'a Arc<ContentPack>, hint: &'a str) -> Self {
        let rows = ((ui.ctx().content_rect().height() - 460.0) / 2.0 / TILE.y).round().clamp(2.0, 5.0);
        Self { pack, most_height: (rows + 0.4) * TILE.y, hint }
    }

    /// Gives the number of the tile that was clicked.
    pub(in crate::ui) fn show(&self, ui: &mut Ui, tiles: &[Tile]) -> Option<usize> {
        let columns = ((ui.available_width() / TILE.x) as usize).max(1);
        let has_long_names = tiles.iter().any(|tile| tile.face.name().chars().count() > SHORT_NAME);
        let tile = TILE + vec2(0.0, if has_long_names { LINE } else { 0.0 });
        let size = tile * vec2(columns as f32, tiles.len().div_ceil(columns) as f32);
        // A glimpse of the next row shows that there are more.
        let most = tile.y * (self.most_height / tile.y).floor() + GLIMPSE;
        let height = if size.y <= self.most_height { size.y } else { most };
        let id = ui.id().with("grid");
        let rows = ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height);
        let contents = |ui: &mut Ui| {
            let corner = ui.allocate_space(size).1.min;
            let place = |number: usize| {
                Rect::from_min_size(
                    corner + tile * vec2((number % columns) as f32, (number / columns) as f32),
                    tile,
                )
            };
            reveal_choice(ui, id, tiles, place);
            let mut clicked = None;
            for (number, tile) in tiles.iter().enumerate() {
                if ui.is_rect_visible(place(number))
                    && self.tile(ui, id.with(number), place(number), tile).clicked()
                {
                    clicked = Some(number);
                }
            }
            clicked
        };
        rows.auto_shrink([false, true]).show(ui, contents).inner
    }

    fn tile(&self, ui: &Ui, id: Id, area: Rect, &Tile { face, is_chosen }: &Tile) -> Response {
        let (response, painter) = (ui.interact(area, id, Sense::CLICK), ui.painter());
        let picture = Rect::from_min_size(area.min + vec2(2.0, 2.0), PICTURE);
        face.paint(ui, picture, self.pack);
        if is_chosen {
            painter.rect_stroke(picture, CORNERS, Stroke::new(2.0, theme::ACCENT), StrokeKind::Middle);
            let badge = picture.right_top() + vec2(-7.0, 7.0);
            painter.circle_filled(badge, 6.0, theme::ACCENT);
            painter.text(
                badge,
                Align2::CENTER_CENTER,
                icons::CHECK,
                FontId::proportional(9.0),
                theme::ON_ACCENT,
            );
        } else if response.hovered() {
            painter.rect_stroke(picture, CORNERS, Stroke::new(1.0, theme::TEXT), StrokeKind::Outside);
        }
        let color = if is_chosen { theme::ACCENT } else { theme::TEXT };
        let mut name = LayoutJob::simple_singleline(face.name(), FontId::proportional(10.5), color);
        let max_rows = if area.height() > TILE.y { 2 } else { 1 };
        name.wrap =
            TextWrapping { max_rows, break_anywhere: max_rows == 1, ..TextWrapping::wrap_at_width(TILE.x) };
        name.halign = Align::Center;
        name.sections.iter_mut().for_each(|section| section.format.line_height = Some(LINE));
        painter.galley(pos2(area.center().x, picture.max.y + 2.0), painter.layout_job(name), color);
        response.on_hover_ui(|ui| {
            ui.set_max_width(ENLARGED.x);
            let area = ui.allocate_space(ENLARGED).1;
            face.paint(ui, area, self.pack);
            ui.label(theme::bold(face.name()));
            for (line, color) in [(face.facts().as_str(), theme::TEXT), (self.hint, theme::FAINT)] {
                if !line.is_empty() {
                    ui.colored_label(color, line);
                }
            }
        })
    }
}

/// Scrolls to a lone choice when it changes, as it does when it is picked off the map.
fn reveal_choice(ui: &Ui, id: Id, tiles: &[Tile], place: impl Fn(usize) -> Rect) {
    let mut chosen = tiles.iter().enumerate().filter(|(_, tile)| tile.is_chosen).map(|(number, _)| number);
    let lone = chosen.next().filter(|_| chosen.next().is_none());
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), lone));
    if let Some(number) = lone.filter(|_| lone != before) {
        ui.scroll_to_rect_animation(place(number), None, bevy_egui::egui::style::ScrollAnimation::none());
    }
}
