//! The right panel: the minimap, a summary of the map's state, and under them tabs.

mod fairness;
mod findings;
mod fix_all;
mod history;
mod minimap;
mod pins;
mod summary;

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Sense, Stroke, Ui, pos2, vec2};
use highground::edit::checks::Severity;
use highground::mesh::player_color;

pub(super) use self::minimap::view_outline;
pub(super) use self::pins::marks;
use super::{selection, theme, widgets};
use crate::commands::Command;
use crate::session::Session;
use crate::session::settings::SideTab;

const TABS: [&str; 5] =
    ["panel.outline", "panel.properties", "panel.history", "panel.findings", "panel.fairness"];

pub(super) fn side_panel(ui: &mut Ui, session: &mut Session) {
    let width = if ui.ctx().content_rect().width() < 1600.0 { 276.0 } else { 324.0 };
    let panel = egui::Panel::right("side").exact_size(width).resizable(false).frame(theme::panel_frame(8));
    panel.show(ui, |ui| {
        minimap::show(ui, session);
        summary::show(ui, session);
        tabs(ui, session);
        match session.settings.layout.side_tab {
            SideTab::Outline => selection::outline(ui, session),
            SideTab::Properties => selection::properties(ui, session),
            SideTab::History => history::show(ui, session),
            SideTab::Findings => findings::show(ui, session),
            SideTab::Fairness => fairness::show(ui, session),
        }
    });
}

/// Each an icon over a name, and as wide as its name needs.
fn tabs(ui: &mut Ui, session: &mut Session) {
    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), 42.0));
    let (painter, commands) = (ui.painter(), TABS.map(Command::named));
    let names = commands.map(|command| {
        painter.layout_no_wrap(command.label.into(), FontId::proportional(11.0), Color32::PLACEHOLDER)
    });
    let spare = (strip.width() - names.iter().map(|name| name.size().x).sum::<f32>()) / TABS.len() as f32;
    painter.hline(strip.x_range(), strip.bottom(), Stroke::new(1.0, theme::LINE));
    let mut left = strip.left();
    for (command, name) in commands.into_iter().zip(names) {
        let area = egui::Rect::from_x_y_ranges(left..=left + name.size().x + spare, strip.y_range());
        let response = ui.interact(area, ui.id().with(command.id), Sense::click());
        let is_chosen = command.is_on(session);
        let color = match is_chosen {
            true => theme::ACCENT,
            false if response.hovered() => theme::TEXT,
            false => theme::FAINT,
        };
        let top = area.center_top() + vec2(0.0, 3.0);
        painter.text(top, Align2::CENTER_TOP, command.icon, FontId::proportional(16.0), color);
        painter.galley(pos2(left + spare / 2.0, area.bottom() - 5.0 - name.size().y), name, color);
        if is_chosen {
            painter.hline(area.x_range().shrink(2.0), area.bottom(), Stroke::new(2.0, color));
        }
        let keys = command.keys_text(&session.settings);
        if widgets::tooltip(response, (command.label, &keys), command.help, None).clicked() {
            command.run(session);
        }
        left = area.right();
    }
}

/// Its icon and colour.
fn look_of(severity: Severity) -> (&'static str, Color32) {
    use egui_phosphor::regular as icons;
    match severity {
        Severity::Error => (icons::WARNING_OCTAGON, theme::ERROR),
        Severity::Warning => (icons::WARNING, theme::WARNING),
        Severity::Note => (icons::INFO, theme::INFO),
    }
}

pub(super) fn color_of(player: u8) -> Color32 {
    let [red, green, blue] = player_color(player);
    Color32::from_rgb(red, green, blue)
}

/// A disc in a player's colour, with their number.
pub(super) fn paint_player(painter: &Painter, center: Pos2, player: u8) {
    let fill = color_of(player);
    let ink = if fill.intensity() > 0.6 { theme::ON_ACCENT } else { Color32::WHITE };
    painter.circle(center, 7.5, fill, Stroke::new(1.0, Color32::from_white_alpha(200)));
    painter.text(center, Align2::CENTER_CENTER, u32::from(player) + 1, FontId::proportional(10.5), ink);
}
