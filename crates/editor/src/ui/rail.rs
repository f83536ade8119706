//! The strip of categories at the left edge.

use bevy_egui::egui::{self, Align2, FontId, Ui, vec2};
use egui_phosphor::regular as icons;

use super::{theme, widgets};
use crate::commands::Command;
use crate::session::Session;
use crate::session::palette::{Mode, SELECT_TOOL};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let frame = egui::Frame::new().fill(theme::WELL).inner_margin(egui::Margin::symmetric(2, 6));
    egui::Panel::left("categories").exact_size(66.0).resizable(false).frame(frame).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| entries(ui, session));
    });
}

fn entries(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let (registry, mode) = (session.document.registry().clone(), session.palette.mode());
    let tip = "Picks objects, to move, turn, copy and edit them.";
    if entry(ui, session, (icons::CURSOR, "Select"), "select.tool", tip, mode == Mode::Select) {
        session.put_trial_away();
        session.palette.choose(SELECT_TOOL);
    }
    ui.separator();
    for category in session.palette.categories(&registry) {
        let tools = session.palette.tools_of(&registry, category);
        let is_chosen = mode == Mode::Tool && tools.iter().any(|tool| tool.id == session.palette.tool);
        let tip = tools.iter().map(|tool| tool.name).collect::<Vec<_>>().join(", ");
        let command = format!("tools.{}", category.to_lowercase());
        if entry(ui, session, (theme::icon_of(category), category), &command, &tip, is_chosen) {
            session.put_trial_away();
            session.palette.choose_category(&registry, category);
            session.settings.layout.shows_tools = true;
        }
    }
}

/// A game's own category has no command, and so no key.
fn entry(
    ui: &mut Ui,
    session: &Session,
    (icon, name): (&str, &str),
    command: &str,
    tip: &str,
    is_chosen: bool,
) -> bool {
    let command = Command::all().find(|(_, known)| known.id == command);
    let keys = command.map(|(_, command)| command.keys_text(&session.settings)).unwrap_or_default();
    let is_chosen = is_chosen && session.maps.trials.open.is_none();
    let tile = widgets::tile(ui, vec2(ui.available_width(), 46.0), (icon, name), is_chosen, theme::WELL);
    if keys.len() == 1 {
        let corner = tile.rect.right_top() + vec2(-5.0, 3.0);
        ui.painter().text(corner, Align2::RIGHT_TOP, &keys, FontId::proportional(9.5), theme::FAINT);
    }
    widgets::tooltip(tile, (name, &keys), tip, None).clicked()
}
