//! Asking for the name of something in the pack.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align, Context, Key, Layout, TextEdit, Ui, vec2};
use highground::prelude::ContentPack;

use crate::session::Session;
use crate::session::pack::entry::Entry;
use crate::session::pack::values::id_of;
use crate::ui::dialog::{self, Dialog};
use crate::ui::{theme, widgets};
use crate::wording::in_words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Add,
    Duplicate,
    Rename,
}

pub(super) struct Naming {
    entry: Entry,
    purpose: Purpose,
    name: String,
    has_shown: bool,
}

impl Naming {
    pub(super) fn new(entry: &Entry, purpose: Purpose, pack: &ContentPack) -> Self {
        let stem = if purpose == Purpose::Add { "New".into() } else { in_words(&entry.id) };
        let mut names =
            (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem} {number}") });
        let is_free =
            |name: &String| purpose == Purpose::Rename || !entry.sibling(&id_of(name)).is_taken(pack);
        Self {
            name: names.find(is_free).unwrap_or_default(),
            entry: entry.clone(),
            purpose,
            has_shown: false,
        }
    }
}

impl Dialog for Naming {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        let (title, verb) = match self.purpose {
            Purpose::Add => (format!("New {}", self.entry.section.noun()), "Add"),
            Purpose::Duplicate => (format!("Duplicate {}", self.entry.id), "Duplicate"),
            Purpose::Rename => (format!("Rename {}", self.entry.id), "Rename"),
        };
        dialog::modal(context, &title, 320.0, |ui| {
            widgets::row(ui, "Name", "What it is called.", |ui| {
                name_field(ui, &mut self.name, &mut self.has_shown)
            });
            let named = self.entry.sibling(&id_of(&self.name));
            let refusal = match named.id.as_str() {
                "" => Some("It needs a name with a letter or a digit"),
                _ if self.purpose == Purpose::Rename && named == self.entry => Some("That is its name now"),
                _ => named.is_taken(session.document.pack()).then_some("The pack has one of that name"),
            };
            match refusal {
                Some(reason) => ui.colored_label(theme::WARNING, format!("{reason}.")),
                None => ui.colored_label(theme::FAINT, format!("Scripts and games name it {}.", named.id)),
            };
            let answer = confirm(ui, verb, refusal);
            match (answer, self.purpose) {
                (Some(true), Purpose::Rename) => session.rename_entry(&self.entry, &self.name),
                (Some(true), purpose) => {
                    session.add_entry(&self.entry, self.name.trim(), purpose != Purpose::Add)
                }
                _ => {}
            }
            answer.is_none()
        })
    }
}

/// It starts with the focus and all selected, so that typing replaces the suggestion.
pub(super) fn name_field(ui: &mut Ui, name: &mut String, has_shown: &mut bool) {
    let width = ui.available_size_before_wrap().x - 8.0;
    let mut field = TextEdit::singleline(name).char_limit(60).return_key(None).desired_width(width).show(ui);
    if !*has_shown && !ui.is_sizing_pass() {
        *has_shown = true;
        field.response.request_focus();
        field
            .state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(name.chars().count()))));
        field.state.store(ui.ctx(), field.response.id);
    }
}

/// A button that Enter presses even while a name is typed, and Cancel.
pub(super) fn confirm(ui: &mut Ui, verb: &str, refusal: Option<&str>) -> Option<bool> {
    ui.add_space(12.0);
    let size = vec2(ui.available_width(), widgets::LARGE_HEIGHT);
    let buttons = |ui: &mut Ui| {
        let is_entered = refusal.is_none() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_confirmed =
            widgets::press(ui, widgets::primary(verb), "Goes ahead (Enter).", refusal) || is_entered;
        let is_cancelled = widgets::press(ui, widgets::secondary("Cancel"), "Changes nothing (Esc).", None);
        (is_confirmed || is_cancelled).then_some(!is_cancelled)
    };
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), buttons).inner
}
