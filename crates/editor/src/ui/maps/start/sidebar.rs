//! The start screen's left side: the program's name, and the ways to begin.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    self, Align, Align2, CursorIcon, FontId, Frame, Layout, Margin, Rect, RichText, Sense, Shape, Ui, Vec2,
    vec2,
};
use egui_phosphor::regular as icons;

use crate::commands::Command;
use crate::session::Session;
use crate::ui::maps::controls;
use crate::ui::{theme, widgets};

const WAYS: [(&str, &str, &str); 5] = [
    ("file.new", "New map", "Flat, generated or from a picture"),
    ("file.open", "Open…", "A map from anywhere"),
    ("map.import", "Import…", "Heightmap or Warcraft III"),
    ("share.join", "Join…", "Edit a map that someone hosts"),
    ("help.tutorial", "Tutorial", "A map for two in ten minutes"),
];

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let frame =
        Frame::new().fill(theme::PANEL).inner_margin(Margin { left: 20, right: 20, top: 26, bottom: 14 });
    egui::Panel::left("start").exact_size(296.0).resizable(false).frame(frame).show(ui, |ui| {
        contours(ui, ui.max_rect() + frame.inner_margin);
        brand(ui);
        ui.spacing_mut().item_spacing.y = 8.0;
        for (id, title, about) in WAYS {
            let command = Command::named(id);
            if !command.is_offered(session) {
                continue;
            }
            let keys = command.keys_text(&session.settings);
            if way(ui, [command.icon, title, about, &keys, command.help], id == "file.new") {
                command.run(session);
            }
        }
        if session.maps.can_go_back {
            ui.add_space(12.0);
            let tip = "Goes back to the map that is open.";
            session.maps.shows_start_screen &=
                !way(ui, [icons::ARROW_LEFT, "Back", &session.title(), "Esc", tip], false);
        }
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let faint = |text: &str| RichText::new(text).size(11.5).color(theme::FAINT);
            ui.label(faint(concat!("Version ", env!("CARGO_PKG_VERSION"))));
            ui.label(faint("You can also drop a file on this window."));
        });
    });
}

fn brand(ui: &mut Ui) {
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), 72.0));
    let badge = Rect::from_min_size(area.min, Vec2::splat(46.0));
    ui.painter().rect_filled(badge, 11, theme::ACCENT);
    let font = FontId::proportional(30.0);
    ui.painter().text(badge.center(), Align2::CENTER_CENTER, icons::MOUNTAINS, font, theme::ON_ACCENT);
    controls::line(ui, area.min + vec2(58.0, -3.0), theme::bold("Highground").size(23.0), 200.0);
    let motto = RichText::new("Terrain for strategy games").color(theme::FAINT);
    controls::line(ui, area.min + vec2(59.0, 28.0), motto, 200.0);
}

/// A large button. Says whether it was clicked.
fn way(ui: &mut Ui, [icon, title, about, keys, tip]: [&str; 5], is_main: bool) -> bool {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 56.0), Sense::click());
    let is_lit = response.hovered() || response.has_focus();
    let (fill, text, faint, mark) = if is_main {
        (theme::ACCENT, theme::ON_ACCENT, theme::ON_ACCENT, theme::ON_ACCENT)
    } else {
        (theme::CARD, theme::TEXT, theme::FAINT, theme::ACCENT)
    };
    let painter = ui.painter();
    painter.rect_filled(area, 8, if is_lit { fill.lerp_to_gamma(egui::Color32::WHITE, 0.1) } else { fill });
    painter.text(
        area.left_center() + vec2(26.0, 0.0),
        Align2::CENTER_CENTER,
        icon,
        FontId::proportional(22.0),
        mark,
    );
    painter.text(
        area.right_top() + vec2(-10.0, 11.0),
        Align2::RIGHT_TOP,
        keys,
        FontId::proportional(11.0),
        faint,
    );
    let width = area.width() - 56.0;
    controls::line(ui, area.min + vec2(50.0, 9.0), theme::bold(title).size(14.0).color(text), width);
    controls::line(ui, area.min + vec2(50.0, 30.0), RichText::new(about).size(11.5).color(faint), width);
    widgets::tooltip(response.on_hover_cursor(CursorIcon::PointingHand), (title, keys), tip, None).clicked()
}

/// The contour lines of a hill, fading toward its foot.
fn contours(ui: &Ui, area: Rect) {
    const RINGS: u8 = 13;
    let (painter, summit) =
        (ui.ctx().layer_painter(ui.layer_id()).with_clip_rect(area), area.max - vec2(70.0, 165.0));
    for ring in (1..=RINGS).map(f32::from) {
        let point = |step: u8| {
            let angle = f32::from(step) / 128.0 * TAU;
            let swell = |waves: f32, drift: f32| (angle * waves + ring * drift + waves).sin() / waves;
            let radius = ring
                * 17.0
                * (1.0 + 0.3 * swell(2.0, 0.08) + 0.3 * swell(3.0, -0.13) + 0.2 * swell(5.0, 0.2));
            summit + Vec2::angled(angle) * radius
        };
        let color = theme::ACCENT.gamma_multiply(0.34 * (1.0 - ring / f32::from(RINGS + 1)));
        painter.add(Shape::closed_line((0..128).map(point).collect(), (1.0, color)));
    }
}
