//! The choice of the unit that overlays and probes are for.

use bevy_egui::egui::{ComboBox, Ui};

use crate::commands::Command;
use crate::session::Session;
use crate::session::overlays::units::{MOVEMENTS, Unit, units_of};
use crate::ui::widgets;
use crate::wording::in_words;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let words = |name: &str, unit: Unit| match unit.radius {
        0.0 => format!("{} unit", in_words(name)),
        radius => format!("{} unit, {} m wide", in_words(name), (radius * 200.0).round() / 100.0),
    };
    let (pack, (present, unit)) = (session.document.pack().clone(), session.chosen_unit());
    let mut chosen = None;
    let list = ComboBox::from_id_salt("unit").width(ui.available_width()).truncate();
    let list = list.selected_text(words(present, unit)).show_ui(ui, |ui| {
        for (name, unit) in units_of(&pack) {
            if ui.selectable_label(name == present, words(name, unit)).clicked() {
                chosen = Some((name, unit));
            }
        }
    });
    let keys = Command::named("overlay.next-unit").keys_text(&session.settings);
    widgets::tooltip(list.response, ("Unit", &keys), "The sizes are those of the content pack.", None);
    if let Some((name, unit)) = chosen {
        session.choose_unit(name, unit);
    }
    widgets::segments(ui, &mut session.overlays.unit.movement, &MOVEMENTS);
}
