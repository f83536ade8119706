//! Rows that each edit one key of a table in the manifest.

use std::path::Path;

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::map::Fixed;
use highground::map::limits::TRAVEL_COSTS;
use highground::map::pack::Effect;
use toml_edit::Value;

use super::fields::{self, Scale};
use crate::session::Session;
use crate::session::pack::entry::Entry;
use crate::session::pack::values::{self, Values};
use crate::ui::{theme, widgets};

/// Its key in the manifest, its label and its tooltip.
pub(super) type Field = (&'static str, &'static str, &'static str);

pub(super) const SIDE: Scale = Scale::Free(0.01..=128.0, " m");
pub(super) const EFFECTS: [&str; 8] =
    ["none", "unwalkable", "walkable", "unbuildable", "buildable", "unflyable", "flyable", "blocks-sight"];

pub(super) fn effect_name(effect: Option<Effect>) -> String {
    serde_json::to_value(effect).unwrap_or_default().as_str().unwrap_or("none").into()
}

/// A row whose fields are disabled, with the reason, while the pack cannot be edited.
pub(super) fn row<T>(
    ui: &mut Ui,
    session: &Session,
    (label, tip): (&str, &str),
    fields: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let (refusal, mut value) = (session.pack_refusal(), None);
    let tip = refusal.map_or(tip.into(), |reason| format!("{tip}\n{reason}."));
    widgets::row(ui, label, &tip, |ui| {
        if refusal.is_some() {
            ui.disable();
        }
        value = fields(ui);
    });
    value
}

/// A small button that changes the pack.
pub(super) fn press(ui: &mut Ui, session: &Session, icon: &str, tip: &str, refusal: Option<&str>) -> bool {
    widgets::press(ui, widgets::small_icon(icon), tip, session.pack_refusal().or(refusal))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileWish {
    Choose,
    Clear,
}

pub(super) struct Form<'a> {
    pub(super) session: &'a mut Session,
    pub(super) entry: &'a Entry,
    /// The table's place in the entry.
    pub(super) within: &'a [&'a str],
}

impl Form<'_> {
    pub(super) fn set(&mut self, label: &str, values: Values) {
        self.session.set_in_pack(&format!("{label} of {}", self.entry.id), self.entry, self.within, values);
    }

    /// `fields` gives the new value when there is one, which is `None` if the key is to go.
    pub(super) fn optional(
        &mut self,
        ui: &mut Ui,
        (key, label, tip): Field,
        fields: impl FnOnce(&mut Ui) -> Option<Option<Value>>,
    ) {
        if let Some(value) = row(ui, self.session, (label, tip), fields) {
            self.set(label, vec![(key, value)]);
        }
    }

    pub(super) fn value(&mut self, ui: &mut Ui, field: Field, fields: impl FnOnce(&mut Ui) -> Option<Value>) {
        self.optional(ui, field, |ui| fields(ui).map(Some));
    }

    pub(super) fn number(&mut self, ui: &mut Ui, field: Field, value: f64, scale: Scale) {
        self.value(ui, field, |ui| fields::number(ui, value, &scale).map(values::number));
    }

    /// A width and a length, from how far a rectangle reaches each way.
    pub(super) fn sides(&mut self, ui: &mut Ui, field: Field, half: [Fixed; 2]) {
        self.value(ui, field, |ui| fields::pair(ui, values::sides(half), "×", &SIDE).map(values::pair));
    }

    /// A travel cost that can be left to the ground.
    pub(super) fn cost(&mut self, ui: &mut Ui, field: Field, cost: Option<Fixed>) {
        self.optional(ui, field, |ui| {
            let switched = fields::switch(ui, cost.is_some()).map(|is_on| is_on.then(|| 1.into()));
            let Some(cost) = cost else {
                ui.colored_label(theme::FAINT, "That of the ground");
                return switched;
            };
            let changed = fields::number(ui, cost.to_f64(), &Scale::Slider(TRAVEL_COSTS, ""));
            switched.or(changed.map(|cost| Some(values::number(cost))))
        });
    }

    pub(super) fn color(&mut self, ui: &mut Ui, field: Field, color: [u8; 3]) {
        self.value(ui, field, |ui| fields::color(ui, color).map(|color| values::hex(color).into()));
    }

    pub(super) fn switch(&mut self, ui: &mut Ui, field: Field, is_on: bool) {
        self.value(ui, field, |ui| {
            let mut is_on = is_on;
            let words = if is_on { "Yes" } else { "No" };
            ui.checkbox(&mut is_on, words).changed().then(|| is_on.into())
        });
    }

    /// Emptying it takes its key out.
    pub(super) fn text(&mut self, ui: &mut Ui, field: Field, text: &str) {
        self.optional(ui, field, |ui| {
            let typed = fields::text(ui, text, "", ui.available_size_before_wrap().x)?;
            Some((!typed.is_empty()).then(|| typed.into()))
        });
    }

    pub(super) fn choice(&mut self, ui: &mut Ui, field: Field, value: &str, choices: &[&str]) {
        self.value(ui, field, |ui| {
            fields::choice(ui, value, choices, ui.available_size_before_wrap().x).map(Value::from)
        });
    }

    /// A file of the pack, or what stands in for it, with buttons that choose another and take it out.
    pub(super) fn file(
        &self,
        ui: &mut Ui,
        words: (&str, &str),
        file: Result<&Path, &str>,
    ) -> Option<FileWish> {
        row(ui, self.session, words, |ui| {
            let size = vec2(ui.available_size_before_wrap().x, ui.spacing().interact_size.y);
            let line = |ui: &mut Ui| {
                let is_cleared =
                    file.is_ok() && press(ui, self.session, icons::X, "Stops using this file.", None);
                let tip = "Chooses a file. One from elsewhere is copied into the pack.";
                let is_chosen = widgets::press(
                    ui,
                    Button::new(if file.is_ok() { icons::DOTS_THREE } else { "Choose…" }),
                    tip,
                    self.session.pack_refusal(),
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.file_name(ui, file));
                is_chosen.then_some(FileWish::Choose).or(is_cleared.then_some(FileWish::Clear))
            };
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), line).inner
        })
    }

    fn file_name(&self, ui: &mut Ui, file: Result<&Path, &str>) {
        let file = match file {
            Ok(file) => file,
            Err(stand_in) => {
                return drop(ui.add(Label::new(RichText::new(stand_in).color(theme::FAINT)).truncate()));
            }
        };
        let problem =
            self.session.pack_editing.problems().iter().find(|problem| problem.file.ends_with(file));
        // The files of a texture set differ only at the end.
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let excess = name.chars().count().saturating_sub((ui.available_width() / 6.8) as usize);
        let shown = |cut| format!("…{}", String::from_iter(name.chars().skip(cut + 1)));
        let name = RichText::new(if excess > 0 { shown(excess) } else { name.to_string() });
        let name = name.color(if problem.is_some() { theme::ERROR } else { theme::TEXT });
        let response = ui.add(Label::new(name).truncate().show_tooltip_when_elided(false));
        widgets::tooltip(
            response,
            ("", ""),
            &file.to_string_lossy(),
            problem.map(|problem| problem.cause.as_str()),
        );
    }
}
