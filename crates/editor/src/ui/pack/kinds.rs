//! The settings of a kind of marker or region: its icon and its typed properties.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy_egui::egui::{Popup, PopupCloseBehavior, ScrollArea, Ui};
use egui_phosphor::regular as icons;
use highground::map::Fixed;
use highground::map::pack::{Kind, Property};

use super::fields::{self, Scale};
use super::form::{self, Form};
use crate::session::pack::entry::{BUILT_IN, Section};
use crate::session::pack::values;
use crate::ui::{theme, widgets};

const PROPERTIES: &str = "properties";
const TYPES: [&str; 5] = ["switch", "whole number", "number", "text", "choice"];
const ICON_COLUMNS: usize = 9;

/// By the names that a manifest gives them.
static ICONS: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    icons::ICONS.iter().map(|(name, icon)| (name.to_lowercase().replace('_', "-"), *icon)).collect()
});

pub(super) fn icon_of(kind: &Kind) -> &'static str {
    ICONS.get(&kind.icon.to_lowercase()).copied().unwrap_or(icons::QUESTION)
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, kind: &Kind) {
    form.text(ui, ("name", "Name", "What the editor calls it."), &kind.name);
    form.value(ui, ("icon", "Icon", "What stands for it on the map."), |ui| {
        icon_picker(ui, kind).map(Into::into)
    });
    ui.add_space(4.0);
    widgets::heading(ui, "Properties", |ui| {
        if form::press(ui, form.session, icons::PLUS, "Adds a property, for the game to read.", None) {
            let mut names = (1..).map(|number| format!("property-{number}"));
            let name = names.find(|name| !kind.properties.contains_key(name)).unwrap_or_default();
            form.session.edit_part("Add a property", (form.entry, PROPERTIES), |draft, all| {
                draft.set(all, &name, "")
            });
        }
    });
    if kind.properties.is_empty() {
        ui.colored_label(theme::FAINT, "It has none yet.");
    }
    for (name, of) in &kind.properties {
        ui.separator();
        ui.push_id(name, |ui| property(ui, form, kind, (name, of)));
    }
}

fn icon_picker(ui: &mut Ui, kind: &Kind) -> Option<&'static str> {
    let button = ui.button(format!("{}  {}", icon_of(kind), kind.icon));
    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let list = |ui: &mut Ui| {
        ui.set_width(ICON_COLUMNS as f32 * 30.0 + 12.0);
        let mut search: String = ui.data(|data| data.get_temp(button.id)).unwrap_or_default();
        let field = widgets::search_field(ui, &mut search, "Search icons");
        if button.clicked() {
            field.request_focus();
        }
        let found = Vec::from_iter(ICONS.iter().filter(|(name, _)| widgets::is_found(&search, name)));
        ui.data_mut(|data| data.insert_temp(button.id, search));
        let (mut chosen, rows) = (None, Vec::from_iter(found.chunks(ICON_COLUMNS)));
        let area = ScrollArea::vertical().max_height(200.0).min_scrolled_height(200.0).auto_shrink(false);
        area.show_rows(ui, 24.0, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for &(name, icon) in *row {
                        if widgets::press(ui, widgets::icon_button(icon, *name == kind.icon), name, None) {
                            chosen = Some(name.as_str());
                        }
                    }
                });
            }
        });
        chosen.inspect(|_| ui.close())
    };
    popup.show(list)?.inner.filter(|name| *name != kind.icon)
}

fn type_of(property: &Property) -> &'static str {
    match property {
        Property::Switch(_) => "switch",
        Property::Integer(_) => "whole number",
        Property::Number(_) => "number",
        Property::Choice(_) => "choice",
        _ => "text",
    }
}

fn blank(type_name: &str) -> Property {
    match type_name {
        "switch" => Property::Switch(false),
        "whole number" => Property::Integer(0),
        "number" => Property::Number(Fixed::ZERO),
        "choice" => Property::Choice(vec!["first".into(), "second".into()]),
        _ => Property::Text(String::new()),
    }
}

fn property(ui: &mut Ui, form: &mut Form, kind: &Kind, (name, property): (&str, &Property)) {
    let (session, entry) = (&mut *form.session, form.entry);
    let built_in =
        if entry.section == Section::Marker { &BUILT_IN.marker_kinds } else { &BUILT_IN.region_kinds };
    let is_built_in = session.pack_editing.draft().is_none_or(|draft| draft.keeps_built_in())
        && built_in.get(&entry.id).is_some_and(|kind| kind.properties.contains_key(name));
    let refusal = is_built_in.then_some("It is built in; a copy of the built-in pack can go without it");
    let (mut renamed, mut is_removed) = (None, false);
    form::row(ui, session, ("Property", "The name that the game reads it by."), |ui| {
        let width = ui.available_size_before_wrap().x - 36.0;
        renamed = ui.add_enabled_ui(!is_built_in, |ui| fields::text(ui, name, "", width)).inner;
        is_removed = form::press(ui, session, icons::TRASH, "Removes this property.", refusal);
        None::<()>
    });
    let retyped = form::row(ui, session, ("Type", "What it holds."), |ui| {
        fields::choice(ui, type_of(property), &TYPES, ui.available_size_before_wrap().x).map(blank)
    });
    let words = match property {
        Property::Choice(_) => ("Choices", "Words with commas between them. The first is the default."),
        _ => ("Default", "What a new one starts with."),
    };
    let changed = form::row(ui, session, words, |ui| default(ui, property));
    let (step, part) = (format!("Properties of {}", entry.id), (entry, PROPERTIES));
    if let Some(property) = retyped.or(changed) {
        session.edit_part(&step, part, |draft, all| draft.set(all, name, values::property(&property)));
    }
    match renamed.filter(|new| !new.is_empty()) {
        Some(new) if kind.properties.contains_key(&new) => {
            session.warn(format!("It has a property {new} already"))
        }
        Some(new) => session.edit_part(&step, part, |draft, all| draft.rename(all, name, &new)),
        None if is_removed => session.edit_part(&step, part, |draft, all| draft.remove(all, name)),
        None => {}
    }
}

fn default(ui: &mut Ui, property: &Property) -> Option<Property> {
    let width = ui.available_size_before_wrap().x;
    match property {
        Property::Switch(is_on) => fields::switch(ui, *is_on).map(Property::Switch),
        Property::Integer(whole) => fields::number(ui, *whole as f64, &Scale::Whole(-1e9..=1e9))
            .map(|new| Property::Integer(new as i64)),
        Property::Number(any) => fields::number(ui, any.to_f64(), &Scale::Free(-1e6..=1e6, ""))
            .map(|new| Property::Number(new.into())),
        Property::Choice(words) => fields::text(ui, &words.join(", "), "", width).map(|text| {
            Property::Choice(
                text.split(',').map(str::trim).filter(|word| !word.is_empty()).map(Into::into).collect(),
            )
        }),
        other => fields::text(ui, &other.default_text(), "Empty", width).map(Property::Text),
    }
}
