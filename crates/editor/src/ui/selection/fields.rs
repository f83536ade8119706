//! Fields for values that several objects may differ in. Each edit, however long it takes, is one change.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Checkbox, ComboBox, Key, Response, TextEdit, Ui, vec2};
use serde_json::Value;

use super::handles::AXIS_COLORS;
use crate::session::Session;
use crate::session::selection::changes::Change;
use crate::session::selection::values::Shared;
use crate::ui::widgets;

/// What a field shows while the objects differ.
pub(super) const MIXED: &str = "Mixed";

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Metres,
    Degrees,
    Times,
    Plain,
    Whole,
}

/// What a field has come to.
pub(super) struct Edit<T> {
    value: T,
    /// Or else it is still being dragged.
    is_done: bool,
}

impl<T> Edit<T> {
    pub(super) fn done(value: T) -> Self {
        Self { value, is_done: true }
    }
}

pub(super) trait Edited<T> {
    /// Previews the change, or makes it.
    fn makes(self, session: &mut Session, change: impl FnOnce(T) -> Change);

    /// The same for a setting of `object.set`, under this name in the history.
    fn sets(self, session: &mut Session, step: &'static str, setting: &str)
    where
        Self: Sized,
        T: Into<Value>,
    {
        self.makes(session, |value| Change::set(step).with(setting, value));
    }
}

impl<T> Edited<T> for Option<Edit<T>> {
    fn makes(self, session: &mut Session, change: impl FnOnce(T) -> Change) {
        match self {
            Some(Edit { value, is_done: true }) => session.change_selection(change(value)),
            Some(Edit { value, .. }) => session.preview_change(change(value)),
            None => {}
        }
    }
}

/// A field keeps what is being typed or dragged under its own id, until that is done.
fn take_draft<T: Clone + Default + Send + Sync + 'static>(ui: &Ui, id: egui::Id) -> Option<T> {
    ui.data_mut(|data| data.remove_temp::<Option<T>>(id.with("draft"))).flatten()
}

fn keep_draft<T: Clone + Send + Sync + 'static>(ui: &Ui, id: egui::Id, draft: T) {
    ui.data_mut(|data| data.insert_temp(id.with("draft"), Some(draft)));
}

fn is_cancelled(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Escape))
}

fn explain(response: Response, tip: &str) -> Response {
    let refusal = (!response.enabled()).then_some("It is locked");
    widgets::tooltip(response, ("", ""), tip, refusal)
}

pub(super) fn number(
    ui: &mut Ui,
    shared: &Shared<f64>,
    (range, unit): (RangeInclusive<f64>, Unit),
    tip: &str,
) -> Option<Edit<f64>> {
    let (suffix, speed, decimals) = match unit {
        Unit::Metres => (" m", 0.05, 2),
        Unit::Degrees => ("°", 1.0, 1),
        Unit::Times => ("", 0.01, 2),
        Unit::Plain => ("", 0.05, 3),
        Unit::Whole => ("", 0.2, 0),
    };
    let round = move |value: f64| egui::emath::round_to_decimals(value, decimals) + 0.0;
    // Rounded as it is shown, so that leaving a field untouched changes nothing.
    let (id, old) = (ui.next_auto_id(), round(shared.first?));
    let dragged: Option<f64> = take_draft(ui, id);
    let (mut value, was_typed) = (dragged.unwrap_or(old), Cell::new(false));
    let is_mixed = shared.is_mixed && dragged.is_none();
    let field = widgets::number(&mut value, range).speed(speed).max_decimals(decimals);
    let field = field
        .suffix(if is_mixed { "" } else { suffix })
        .custom_formatter(|value, _| if is_mixed { MIXED.into() } else { round(value).to_string() })
        .custom_parser(|text| widgets::parse_number(text).inspect(|_| was_typed.set(true)));
    let response = explain(ui.add(field), tip);
    let value = round(value);
    let has_changed = value != old || (shared.is_mixed && (was_typed.get() || dragged.is_some()));
    if response.dragged() && has_changed {
        keep_draft(ui, id, value);
    }
    (has_changed && !is_cancelled(ui)).then_some(Edit { value, is_done: !response.dragged() })
}

/// [`number`], edged with the colour of its arrow in the view.
pub(super) fn along_axis(
    ui: &mut Ui,
    axis: usize,
    shared: &Shared<f64>,
    limits: (RangeInclusive<f64>, Unit),
    tip: &str,
) -> Option<Edit<f64>> {
    let id = shared.first.map(|_| ui.next_auto_id())?;
    let edit = number(ui, shared, limits, tip);
    if let Some(field) = ui.ctx().read_response(id).map(|field| field.rect) {
        ui.painter().rect_filled(
            field.with_max_x(field.left() + 2.0).shrink2(vec2(0.0, 3.0)),
            1,
            AXIS_COLORS[axis],
        );
    }
    edit
}

pub(super) fn text(
    ui: &mut Ui,
    shared: &Shared<String>,
    most_letters: usize,
    tip: &str,
) -> Option<Edit<String>> {
    let (id, old) = (ui.next_auto_id(), shared.agreed().cloned().unwrap_or_default());
    let draft: Option<String> = take_draft(ui, id);
    let mut text = draft.clone().unwrap_or_else(|| old.clone());
    let field = TextEdit::singleline(&mut text).id(id.with("text")).char_limit(most_letters);
    let field = field.hint_text(if shared.is_mixed { MIXED } else { "" }).desired_width(ui.available_width());
    let response = explain(ui.add(field), tip);
    let is_touched = draft.is_some() || response.changed();
    if response.has_focus() && is_touched {
        keep_draft(ui, id, text);
        return None;
    }
    (is_touched && text != old && !is_cancelled(ui)).then(|| Edit::done(text))
}

pub(super) fn switch(ui: &mut Ui, shared: &Shared<bool>, label: &str, tip: &str) -> Option<Edit<bool>> {
    let mut is_on = shared.first? && !shared.is_mixed;
    let response = explain(ui.add(Checkbox::new(&mut is_on, label).indeterminate(shared.is_mixed)), tip);
    response.changed().then(|| Edit::done(is_on))
}

/// `name` gives the words for a value, which need not be among the choices.
pub(super) fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    shared: &Shared<T>,
    choices: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
    tip: &str,
) -> Option<Edit<T>> {
    let menu = ComboBox::from_id_salt(ui.next_auto_id()).width(ui.available_width()).truncate().height(300.0);
    let mut picked = None;
    let menu = menu.selected_text(shared.agreed().map_or(MIXED.into(), &name)).show_ui(ui, |ui| {
        for choice in choices {
            let is_chosen = shared.agreed() == Some(&choice);
            if ui.selectable_label(is_chosen, name(&choice)).clicked() && !is_chosen {
                picked = Some(Edit::done(choice));
            }
        }
    });
    explain(menu.response, tip);
    picked
}

pub(super) fn color(ui: &mut Ui, shared: &Shared<[u8; 3]>, tip: &str) -> Option<Edit<[u8; 3]>> {
    let (id, old) = (ui.next_auto_id(), shared.first?);
    let draft: Option<[u8; 3]> = take_draft(ui, id);
    let mut value = draft.unwrap_or(old);
    let response = explain(ui.color_edit_button_srgb(&mut value), tip);
    if shared.is_mixed {
        ui.weak(MIXED);
    }
    let is_done = ui.input(|input| !input.pointer.any_down());
    let is_touched = draft.is_some() || response.changed();
    if is_touched && !is_done {
        keep_draft(ui, id, value);
    }
    (is_touched && (value != old || shared.is_mixed)).then_some(Edit { value, is_done })
}
