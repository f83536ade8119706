//! What letting go of a file over the window would do.

use bevy_egui::egui::{Color32, Id, LayerId, Order, Rect, Stroke, StrokeKind, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use super::controls;
use crate::session::Session;
use crate::session::maps::import::FileKind;
use crate::ui::theme;

pub(super) fn show(ui: &Ui, session: &Session) {
    let Some(path) = &session.maps.hovered_file else { return };
    let kind = FileKind::of(path);
    let (icon, text) = match kind {
        FileKind::Stamp | FileKind::Script if session.maps.shows_start_screen => {
            (icons::PROHIBIT, "Open or make a map first")
        }
        FileKind::Map => (icons::MAP_TRIFOLD, "Drop to open this map"),
        FileKind::Heightmap if !session.pack_editing.is_open => {
            (icons::MOUNTAINS, "Drop to make a map from this heightmap")
        }
        FileKind::Warcraft => (icons::CASTLE_TURRET, "Drop to import this Warcraft III map"),
        FileKind::Grid => (icons::GRID_FOUR, "Drop to make a map from this grid"),
        FileKind::Stamp => (icons::STAMP, "Drop to take this stamp in hand"),
        FileKind::Script => (icons::SCROLL, "Drop to run this script on the map"),
        FileKind::Heightmap | FileKind::Texture | FileKind::Content => {
            (icons::PACKAGE, "Drop to offer this to the content pack")
        }
        FileKind::Unknown => (icons::PROHIBIT, "The editor has no use for this kind of file"),
    };
    let color = if icon == icons::PROHIBIT { theme::WARNING } else { theme::ACCENT };
    let (window, id) = (ui.ctx().content_rect(), Id::new("drop hint"));
    let front = UiBuilder::new().layer_id(LayerId::new(Order::Tooltip, id)).max_rect(window);
    let ui = Ui::new(ui.ctx().clone(), id, front);
    let card = Rect::from_center_size(window.center(), vec2(380.0, 150.0));
    ui.painter().rect_filled(window, 0, Color32::from_black_alpha(150));
    ui.painter().rect_stroke(window.shrink(12.0), 12, Stroke::new(2.0, color), StrokeKind::Inside);
    ui.painter().rect(card, 10, theme::PANEL, Stroke::new(1.0, theme::LINE), StrokeKind::Inside);
    let name = path.file_name().unwrap_or_default().display();
    controls::placeholder(&ui, card, icon, color, &format!("{text}\n{name}"));
}
