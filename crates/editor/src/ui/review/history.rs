//! The history tab: every step, with a click to go back or forward to it.

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::session::Session;
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 22.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let document = &session.document;
    let (count, done) = (session.step_names().len(), session.steps_done());
    if count == 0 {
        let text = "Each step that you take is listed here. Click one to go back to it.";
        return widgets::empty_state(ui, icons::CLOCK_COUNTER_CLOCKWISE, theme::FAINT, text);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = ScrollArea::vertical().id_salt("history").auto_shrink(false);
    // The present step is brought into sight when it changes, and otherwise the list stays where it was put.
    let id = ui.id().with("history shown");
    let (shown, offset): (usize, f32) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if shown != done {
        let top = done as f32 * ROW_HEIGHT;
        list = list.vertical_scroll_offset(offset.max(top + ROW_HEIGHT - ui.available_height()).min(top));
    }
    let mut chosen = None;
    let output = list.show_rows(ui, ROW_HEIGHT, count + 1, |ui, rows| {
        let names = std::iter::once("Beginning").chain(session.step_names());
        for (row, name) in names.enumerate().skip(rows.start).take(rows.len()) {
            let tool = document.registry().tools().iter().find(|tool| tool.name == name);
            let plain = if row == 0 { icons::FILE } else { icons::PENCIL_SIMPLE };
            let text =
                RichText::new(format!("{}  {name}", tool.map_or(plain, |tool| theme::icon_of(tool.id))));
            let (text, tip) = match row.cmp(&done) {
                std::cmp::Ordering::Less => (text, "Click to go back to here."),
                std::cmp::Ordering::Equal => (text, "The map is as this left it."),
                std::cmp::Ordering::Greater => {
                    (text.color(theme::FAINT.gamma_multiply(0.7)), "Undone. Click to redo up to here.")
                }
            };
            let number = RichText::new(if row == 0 { String::new() } else { row.to_string() }).small().weak();
            let button = Button::selectable(row == done, text).right_text(number).truncate();
            if widgets::press(ui, button.min_size(vec2(ui.available_width(), ROW_HEIGHT)), tip, None) {
                chosen = Some(row);
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (done, output.state.offset.y)));
    if let Some(row) = chosen {
        session.travel_to(row);
    }
}
