//! What the colours of the overlays that are on stand for, and their settings.

use bevy_egui::egui::{Align, Align2, Color32, FontId, Label, Layout, Rgba, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::mesh::ChangeMarks;
use highground::prelude::Movement;

use super::unit_picker;
use crate::commands::Command;
use crate::session::Session;
use crate::session::overlays::tint;
use crate::ui::review::paint_player;
use crate::ui::{theme, widgets};
use crate::wording::{capitalized, counted};

const WIDTH: f32 = 208.0;
const LISTED_CHANGES: usize = 4;
/// Linear, as the terrain has them.
const UNBUILDABLE: [u8; 4] = [220, 130, 6, 140];
const SLOPES: [[f32; 3]; 4] =
    [[0.10, 0.24, 0.45], [0.10, 0.55, 0.12], [0.80, 0.45, 0.03], [0.62, 0.03, 0.04]];
const LEVELS: [[f32; 3]; 8] = [
    [0.05, 0.10, 0.55],
    [0.03, 0.38, 0.50],
    [0.10, 0.42, 0.10],
    [0.68, 0.60, 0.08],
    [0.75, 0.26, 0.04],
    [0.55, 0.05, 0.07],
    [0.36, 0.10, 0.52],
    [0.75, 0.75, 0.78],
];

/// The command that switches it, and its contents.
type Section = (&'static str, fn(&mut Ui, &mut Session));

const SECTIONS: [Section; 8] = [
    ("overlay.pathing", pathing),
    ("overlay.sight", sight),
    ("overlay.levels", levels),
    ("overlay.slope", slope),
    ("overlay.territories", territories),
    ("overlay.chokes", chokes),
    ("overlay.changes", changes),
    ("overlay.grid", grid),
];

pub(super) fn is_needed(session: &Session) -> bool {
    SECTIONS.iter().any(|(id, _)| Command::named(id).is_on(session))
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 15.0;
    for (id, contents) in SECTIONS {
        let command = Command::named(id);
        if command.is_on(session) {
            widgets::heading(ui, command.label, |ui| {
                let (close, keys) =
                    (ui.add(widgets::small_icon(icons::X)), command.keys_text(&session.settings));
                if widgets::tooltip(close, (command.label, &keys), "Turns this overlay off.", None).clicked()
                {
                    command.run(session);
                }
            });
            contents(ui, session);
        }
    }
}

fn of_linear([red, green, blue]: [f32; 3]) -> Color32 {
    Rgba::from_rgb(red, green, blue).into()
}

fn of_tint([red, green, blue, _]: [u8; 4]) -> Color32 {
    of_linear([red, green, blue].map(|part| f32::from(part) / 255.0))
}

/// A row of swatches, each with its meaning.
fn keys(ui: &mut Ui, keys: &[(Color32, &str)]) {
    ui.horizontal(|ui| {
        for &(color, meaning) in keys {
            let (_, swatch) = ui.allocate_space(vec2(11.0, 11.0));
            ui.painter().rect_filled(swatch.expand(1.0), 3.0, theme::FAINT.gamma_multiply(0.7));
            ui.painter().rect_filled(swatch, 2.0, color);
            ui.label(RichText::new(meaning).small());
            ui.add_space(2.0);
        }
    });
}

fn remark(ui: &mut Ui, text: String) {
    ui.label(RichText::new(text).small().color(theme::FAINT));
}

fn pathing(ui: &mut Ui, session: &mut Session) {
    unit_picker::show(ui, session);
    keys(ui, &[(of_tint(tint::CLOSED), "Blocked"), (of_tint(tint::TOO_NARROW), "No room for it")]);
    if session.overlays.unit.movement == Movement::Ground {
        keys(ui, &[(of_tint(UNBUILDABLE), "Walkable, but not buildable")]);
    }
}

fn sight(ui: &mut Ui, session: &mut Session) {
    if !session.overlays.shows_pathing {
        let mut flies = session.overlays.unit.movement == Movement::Air;
        let ways = [
            (false, "On the ground", "Higher ground and trees are in its way."),
            (true, "In the air", "It sees over everything."),
        ];
        if widgets::segments(ui, &mut flies, &ways) {
            session.overlays.unit.movement = if flies { Movement::Air } else { Movement::Ground };
        }
    }
    ui.allocate_ui_with_layout(vec2(WIDTH, 21.0), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().interact_size.y = 21.0;
        ui.label(RichText::new("Range").small());
        let slider = widgets::slider(&mut session.overlays.eye.range, 2.0..=80.0).step_by(1.0).suffix(" m");
        ui.add(slider.max_decimals(0)).on_hover_text("How far the unit sees.");
    });
    keys(ui, &[(of_tint(tint::SEEN), "Seen"), (of_tint(tint::UNSEEN), "In range, but hidden")]);
}

fn levels(ui: &mut Ui, session: &mut Session) {
    let (strip, response) = ui.allocate_exact_size(vec2(WIDTH, 16.0), Sense::hover());
    let width = WIDTH / LEVELS.len() as f32;
    for (level, color) in LEVELS.map(of_linear).into_iter().enumerate() {
        let left = strip.left() + width * level as f32;
        let area = strip.with_min_x(left).with_max_x(left + width - 1.0);
        let ink = if color.intensity() > 0.55 { theme::ON_ACCENT } else { Color32::WHITE };
        ui.painter().rect_filled(area, 2.0, color);
        ui.painter().text(area.center(), Align2::CENTER_CENTER, level, FontId::proportional(11.0), ink);
    }
    response.on_hover_text("From level 8 on the colours repeat.");
    let interval = session.document.map().layout().level_height.to_f32() / 4.0;
    remark(ui, format!("A contour every {} m", (interval * 100.0).round() / 100.0));
}

fn slope(ui: &mut Ui, session: &mut Session) {
    let (rules, [level, gentle, steep, sheer]) = (session.document.map().rules(), SLOPES.map(of_linear));
    keys(ui, &[(level, "Level"), (gentle, "Gentle")]);
    keys(ui, &[(steep, &format!("Too steep to build on, over {:.0}°", rules.build_slope.to_f32()))]);
    keys(ui, &[(sheer, &format!("Too steep to walk on, over {:.0}°", rules.walk_slope.to_f32()))]);
}

fn territories(ui: &mut Ui, session: &mut Session) {
    let players = session.review.report.as_ref().map_or(&[][..], |report| &report.analysis.players);
    if players.is_empty() {
        return remark(ui, "They show once the map has starts, and has been checked.".into());
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(RichText::new("Reached first by").small());
        for player in players {
            let (badge, _) = ui.allocate_exact_size(vec2(17.0, 17.0), Sense::hover());
            paint_player(ui.painter(), badge.center(), player.player);
        }
    });
    keys(ui, &[(of_tint(tint::CONTESTED), "Contested")]);
}

fn chokes(ui: &mut Ui, session: &mut Session) {
    let count = session.review.report.as_ref().map_or(0, |report| report.analysis.chokes.len());
    keys(ui, &[(theme::INFO, &counted(count, "narrow place"))]);
}

fn changes(ui: &mut Ui, session: &mut Session) {
    let Some(changes) = &session.overlays.tinting.tint.changes else { return };
    let since = if session.sharing.is_some() { "sharing began" } else { "the last save" };
    if changes.differences.is_empty() {
        return remark(ui, format!("Nothing has changed since {since}."));
    }
    let meanings = ChangeMarks::LEGEND.map(|(_, meaning, ..)| capitalized(meaning));
    let colors = ChangeMarks::LEGEND.map(|(_, _, [red, green, blue], _)| Color32::from_rgb(red, green, blue));
    let all = Vec::from_iter(colors.into_iter().zip(meanings.iter().map(String::as_str)));
    all.chunks(3).for_each(|row| keys(ui, row));
    remark(ui, format!("{} since {since}", counted(changes.differences.len(), "change")));
    for difference in changes.differences.iter().take(LISTED_CHANGES) {
        ui.add(Label::new(RichText::new(capitalized(&difference.to_string())).small()).wrap());
    }
}

fn grid(ui: &mut Ui, session: &mut Session) {
    let cell = session.document.map().layout().cell_size;
    remark(ui, format!("Cells of {cell} m, bolder every eighth"));
}
