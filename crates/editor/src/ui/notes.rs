//! Short texts over the view, which take no click: the last message, and the value of a dial.

use std::time::Duration;

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Id, LayerId, Order, Painter, Pos2, Stroke, Ui, pos2, vec2,
};
use egui_phosphor::regular as icons;

use super::theme;
use crate::session::Session;
use crate::wording::capitalized;

const STATUS_SECONDS: f64 = 4.0;
const WARNING_SECONDS: f64 = 20.0;

/// `ui` has the view left.
pub(super) fn show(ui: &Ui, session: &mut Session) {
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::new("notes")));
    if let Some((text, pixel)) = session.pointer.readout.as_ref().zip(session.pointer.pixel) {
        pill(
            &painter,
            pos2(pixel.x, pixel.y - 14.0),
            format!("{text}   {}", icons::ARROWS_HORIZONTAL),
            theme::TEXT,
            300.0,
        );
    }
    let Some(note) = session.message.clone() else { return };
    let now = ui.input(|input| input.time);
    let lifetime = if note.is_warning { WARNING_SECONDS } else { STATUS_SECONDS };
    let left = *session.message_since.get_or_insert(now) + lifetime - now;
    if left > 0.0 {
        session.wake_within(Duration::from_secs_f64(left));
        let view =
            if session.maps.shows_start_screen { ui.max_rect() } else { ui.available_rect_before_wrap() };
        let (icon, color) =
            if note.is_warning { (icons::WARNING, theme::WARNING) } else { (icons::INFO, theme::TEXT) };
        let text = format!("{icon}  {}", capitalized(&note.text));
        pill(
            &painter,
            view.center_bottom() - vec2(0.0, 18.0),
            text,
            color,
            (view.width() - 60.0).clamp(200.0, 640.0),
        );
    }
}

fn pill(painter: &Painter, foot: Pos2, text: String, color: Color32, width: f32) {
    let galley = painter.layout(text, FontId::proportional(12.5), color, width);
    let area = Align2::CENTER_BOTTOM.anchor_size(foot, galley.size());
    let (fill, edge) = (theme::PANEL, Stroke::new(1.0, theme::LINE));
    painter.rect(area.expand2(vec2(10.0, 5.0)), 6, fill, edge, egui::StrokeKind::Inside);
    painter.galley(area.min, galley, color);
}
