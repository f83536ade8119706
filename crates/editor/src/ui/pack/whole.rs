//! The page about the pack as a whole: its files, its id and its redirects.

use bevy_egui::egui::{Color32, Label, RichText, Ui};
use egui_phosphor::regular as icons;

use super::{fields, form};
use crate::session::Session;
use crate::ui::{theme, widgets};

/// More would slow the frame, and are seen once these are mended.
const MOST_LISTED: usize = 100;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    widgets::card(ui, |ui| files(ui, session));
    widgets::card(ui, |ui| settings(ui, session));
    widgets::card(ui, |ui| redirects(ui, session));
}

fn files(ui: &mut Ui, session: &Session) {
    widgets::heading(ui, "Files", |_| {});
    let Some(folder) = &session.document.pack().folder else {
        return drop(
            ui.colored_label(theme::FAINT, "It has none: its textures and models are made by code."),
        );
    };
    ui.add(Label::new(RichText::new(folder.to_string_lossy()).color(theme::FAINT)).selectable(true));
    let problems = session.pack_editing.problems();
    if problems.is_empty() {
        ui.colored_label(theme::GOOD, format!("{}  No texture or model is missing.", icons::CHECK_CIRCLE));
    }
    for problem in problems.iter().take(MOST_LISTED) {
        let file = problem.file.strip_prefix(folder).unwrap_or(&problem.file).display();
        line(ui, icons::WARNING, theme::WARNING, &format!("{file}: {}", problem.cause));
    }
    if problems.len() > MOST_LISTED {
        ui.colored_label(theme::WARNING, format!("And {} more.", problems.len() - MOST_LISTED));
    }
    for remark in session.pack_editing.remarks.iter().take(MOST_LISTED) {
        line(ui, icons::INFO, theme::FAINT, remark);
    }
}

fn line(ui: &mut Ui, icon: &str, color: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        ui.colored_label(color, icon);
        ui.add(Label::new(RichText::new(text).color(color)).wrap());
    });
}

fn settings(ui: &mut Ui, session: &mut Session) {
    widgets::heading(ui, "Settings", |_| {});
    let words = ("Id", "What maps name the pack by. Other maps that name the old id will ask for it.");
    let id = form::row(ui, session, words, |ui| {
        fields::text(ui, &session.document.pack().id, "", ui.available_size_before_wrap().x)
    });
    let was_named = session.has_map_s_pack();
    if id.is_some_and(|id| session.edit_pack("Id of the pack", |draft, _| draft.set(&[], "id", id)))
        && was_named
    {
        session.give_pack_to_map();
    }
    let keeps = session.pack_editing.draft().is_none_or(|draft| draft.keeps_built_in());
    let words = ("Built in", "Whether it has all that the built-in pack has, beside what it lists itself.");
    if let Some(keeps) = form::row(ui, session, words, |ui| fields::switch(ui, keeps)) {
        session.edit_pack("Built-in things", |draft, _| draft.set(&[], "builtin", keeps));
    }
}

fn redirects(ui: &mut Ui, session: &mut Session) {
    widgets::heading(ui, "Redirects", |_| {});
    ui.colored_label(theme::FAINT, "Old ids that maps still use, each with what stands for it now.");
    let pack = session.document.pack().clone();
    let ids = Vec::from_iter(pack.prototypes.keys().map(String::as_str));
    for (old, new) in pack.redirects.iter().take(MOST_LISTED) {
        let changed = form::row(ui, session, (old, "What is used in its place."), |ui| {
            let chosen = fields::choice(ui, new, &ids, ui.available_size_before_wrap().x - 36.0);
            form::press(ui, session, icons::TRASH, "Removes this redirect.", None)
                .then_some(None)
                .or(chosen.map(Some))
        });
        if let Some(new) = changed {
            session.edit_pack(&format!("Redirect of {old}"), |draft, _| match new {
                Some(new) => draft.set(&["redirects"], old, new),
                None => draft.remove(&["redirects"], old),
            });
        }
    }
    let old = form::row(
        ui,
        session,
        ("Add", "Type an old id and press Enter; then choose what stands for it."),
        |ui| fields::text(ui, "", "An old id", ui.available_size_before_wrap().x),
    );
    let Some(old) = old else { return };
    if let Some(&new) = ids.iter().find(|id| **id != old) {
        session.edit_pack(&format!("Redirect of {old}"), |draft, _| draft.set(&["redirects"], &old, new));
    }
}
