//! Fields that give their value once it is settled, since each change to a pack rebuilds the terrain.

use std::ops::RangeInclusive;

use bevy_egui::egui::{ComboBox, Key, Response, TextEdit, Ui};

use crate::session::pack::values::hex;
use crate::ui::widgets;
use crate::wording::in_words;

/// Holds what is dragged or typed until the button is let go or the field is left. `field` says whether it is typed in.
fn settled<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    value: T,
    field: impl FnOnce(&mut Ui, &mut T) -> (Response, bool),
) -> Option<T> {
    let id = ui.next_auto_id().with("held");
    let held: Option<T> = ui.data(|data| data.get_temp(id));
    let (was_held, mut shown) = (held.is_some(), held.unwrap_or_else(|| value.clone()));
    let (response, is_typing) = field(ui, &mut shown);
    ui.data_mut(|data| data.remove::<T>(id));
    if shown == value || !(was_held || response.changed()) || ui.input(|input| input.key_pressed(Key::Escape))
    {
        return None;
    }
    if is_typing || ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, shown));
        return None;
    }
    Some(shown)
}

/// The numbers that a field takes, and how it shows them.
#[derive(Clone)]
pub(super) enum Scale {
    /// From 0 to 1, in per cent.
    Share,
    Slider(RangeInclusive<f64>, &'static str),
    Free(RangeInclusive<f64>, &'static str),
    Whole(RangeInclusive<f64>),
}

pub(super) fn number(ui: &mut Ui, value: f64, scale: &Scale) -> Option<f64> {
    settled(ui, (value * 1000.0).round() / 1000.0, |ui, value| {
        let response = match scale.clone() {
            Scale::Share => ui.add(widgets::share(value)),
            Scale::Slider(range, unit) => {
                let is_wide = range.end() - range.start() > 20.0;
                let slider = widgets::slider(value, range).logarithmic(is_wide).smallest_positive(0.05);
                ui.add(slider.suffix(unit))
            }
            Scale::Free(range, unit) => ui.add(widgets::number(value, range).suffix(unit)),
            Scale::Whole(range) => ui.add(widgets::number(value, range).speed(0.2).max_decimals(0)),
        };
        (response, false)
    })
    .map(|value| if matches!(scale, Scale::Whole(_)) { value.round() } else { value })
}

pub(super) fn pair(ui: &mut Ui, [first, second]: [f64; 2], between: &str, scale: &Scale) -> Option<[f64; 2]> {
    let new_first = number(ui, first, scale);
    ui.label(between);
    let new_second = number(ui, second, scale);
    new_first.or(new_second).map(|_| [new_first.unwrap_or(first), new_second.unwrap_or(second)])
}

pub(super) fn text(ui: &mut Ui, value: &str, hint: &str, width: f32) -> Option<String> {
    let typed = settled(ui, value.to_owned(), |ui, text| {
        let response = ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(width - 8.0));
        let is_typing = response.has_focus();
        (response, is_typing)
    });
    typed.map(|text| text.trim().to_owned()).filter(|text| text != value)
}

/// A swatch, and the colour's digits to type or paste.
pub(super) fn color(ui: &mut Ui, value: [u8; 3]) -> Option<[u8; 3]> {
    let picked = settled(ui, value, |ui, color| (ui.color_edit_button_srgb(color), false));
    let typed = text(ui, &hex(value), "#rrggbb", 72.0).and_then(|text| {
        let digits = Some(text.trim_start_matches('#')).filter(|digits| digits.len() == 6)?;
        let [_, color @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(color)
    });
    picked.or(typed)
}

pub(super) fn switch(ui: &mut Ui, mut value: bool) -> Option<bool> {
    ui.checkbox(&mut value, "").changed().then_some(value)
}

/// One of some ids, each shown in words.
pub(super) fn choice<'a>(ui: &mut Ui, value: &str, choices: &[&'a str], width: f32) -> Option<&'a str> {
    let mut chosen = None;
    let list = ComboBox::from_id_salt(ui.next_auto_id()).width(width).truncate().height(380.0);
    list.selected_text(in_words(value)).show_ui(ui, |ui| {
        for &choice in choices {
            if ui.selectable_label(choice == value, in_words(choice)).clicked() && choice != value {
                chosen = Some(choice);
            }
        }
    });
    chosen
}
