//! The live preview of a new map.

use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};
use egui_phosphor::regular as icons;
use highground::prelude::{Map, Point};

use super::controls;
use crate::session::maps::forecast::Forecast;
use crate::session::maps::recipe::{Draft, Recipe, Source};
use crate::ui::theme;
use crate::wording::capitalized;

pub(super) fn show(ui: &mut Ui, side: f32, recipe: &Recipe, forecast: &Forecast<Recipe, Draft>) {
    let (area, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    ui.painter().rect_filled(area, 6, theme::WELL);
    let (mut caption, mut warnings, mut notes) = (String::new(), &[][..], &[][..]);
    match forecast.last() {
        _ if recipe.source == Source::Heightmap && recipe.heightmap.is_none() => {
            let text = "Choose a heightmap, or drop one on the window.";
            controls::placeholder(ui, area, icons::IMAGE, theme::FAINT, text);
        }
        Some((last, Ok(draft))) => {
            let tint = if last == recipe { Color32::WHITE } else { Color32::from_gray(150) };
            let picture = controls::fitted_picture(ui, area.shrink(6.0), &draft.picture, tint);
            if last.source == Source::Flat {
                symmetry_guide(ui, picture, &draft.map);
            }
            (caption, warnings, notes) = (describe(&draft.map), &draft.warnings, &draft.notes);
        }
        Some((last, Err(error))) if last == recipe => {
            controls::placeholder(ui, area, icons::WARNING, theme::WARNING, &capitalized(error));
        }
        _ => {}
    }
    if let Some(fraction) = forecast.progress() {
        controls::progress_line(ui, area, fraction);
    }
    ui.vertical_centered(|ui| {
        ui.set_max_width(side);
        ui.colored_label(theme::FAINT, caption);
        for warning in warnings {
            ui.colored_label(theme::WARNING, capitalized(warning));
        }
        for note in notes {
            ui.label(RichText::new(capitalized(note)).size(11.5).color(theme::FAINT));
        }
    });
}

fn describe(map: &Map) -> String {
    let (layout, metres) = (map.layout(), map.layout().extent().to_vec2());
    let cells = controls::size_and_players([layout.width, layout.height], map.info().players);
    format!("{cells} · {:.0} × {:.0} m", metres.x, metres.y)
}

/// Flat ground has nothing to show, so a stroke is drawn on it with the copies that the symmetry would make.
fn symmetry_guide(ui: &Ui, picture: Rect, map: &Map) {
    let twins = map.info().symmetry.twins(map.layout(), None);
    if twins.len() < 2 {
        return;
    }
    let (painter, extent) = (ui.painter_at(picture), map.layout().extent().to_vec2());
    let pixel = |at: Point| picture.lerp_inside(Vec2::from((at.to_vec2() / extent).to_array()));
    let hook = (0..=24).map(|step| {
        let (along, radius) = (step as f32 / 24.0, extent.min_element() / 2.0);
        let direction = bevy::math::Vec2::from_angle((192.0 + 26.0 * along * along).to_radians());
        Point::from(extent / 2.0 + direction * radius * (0.3 + 0.52 * along))
    });
    for (index, twin) in twins.iter().enumerate() {
        let color = if index == 0 { Color32::WHITE } else { theme::ACCENT };
        let line: Vec<Pos2> = hook.clone().map(|at| pixel(twin.point(at))).collect();
        // Edged in black, for snow.
        for (color, edge) in [(Color32::from_black_alpha(190), 1.0), (color, 0.0)] {
            painter.extend(Shape::dotted_line(&line, color, 8.0, 1.6 + edge));
            if let Some(&end) = line.last() {
                painter.circle_stroke(end, 11.0 - edge, Stroke::new(2.0 + 2.0 * edge, color));
            }
        }
    }
    let (foot, font) = (picture.center_bottom() - vec2(0.0, 10.0), FontId::proportional(12.0));
    let legend =
        painter.layout_no_wrap("A stroke in white, and its copies in gold".into(), font, theme::TEXT);
    let place = Align2::CENTER_BOTTOM.anchor_size(foot, legend.size());
    if place.width() < picture.width() {
        painter.rect_filled(place.expand2(vec2(8.0, 3.0)), 4, theme::WELL.gamma_multiply(0.8));
        painter.galley(place.min, legend, theme::TEXT);
    }
    for arm in [vec2(6.0, 0.0), vec2(0.0, 6.0)] {
        painter
            .line_segment([picture.center() - arm, picture.center() + arm], Stroke::new(1.5, theme::ACCENT));
    }
}
