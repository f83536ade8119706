//! The questions that the session waits on.

use std::path::Path;

use bevy_egui::egui::{self, DragValue};
use egui_file_dialog::{DialogState, FileDialog};
use highground::map::limits::{MAX_SIDE, MIN_SIDE};

use super::{form, theme, tool_panel};
use crate::session::{Dialog, EXTENSION, Leave, NewMap, Session};

/// Drawn by egui, so that it works on a desktop that has no file dialog of its own.
#[derive(Default)]
pub(crate) struct FileBrowser(Option<FileDialog>);

pub(super) fn show(context: &egui::Context, session: &mut Session, browser: &mut FileBrowser) {
    let dialog = session.dialog.clone();
    if !matches!(dialog, Some(Dialog::Open | Dialog::SaveAs | Dialog::BrushImage)) {
        browser.0 = None;
    }
    let Some(dialog) = dialog else { return };
    let title = match &dialog {
        Dialog::Open | Dialog::SaveAs | Dialog::BrushImage => {
            return browse(context, session, browser, &dialog);
        }
        Dialog::NewMap(_) => "New map",
        Dialog::UnsavedChanges => "Save your changes?",
        Dialog::Failure { title, .. } => title,
    };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let modal = egui::Modal::new(title.into()).frame(frame).show(context, |ui| {
        ui.set_width(340.0);
        ui.heading(title);
        ui.add_space(8.0);
        match dialog {
            Dialog::NewMap(settings) => new_map(ui, session, settings),
            Dialog::Failure { cause, .. } => {
                ui.colored_label(theme::WARNING, cause);
                ui.label("The map in the editor is as it was.");
                if answer(ui, &["OK"]).is_some() {
                    session.dismiss_dialog();
                }
            }
            _ => unsaved_changes(ui, session),
        }
    });
    if modal.should_close() {
        session.dismiss_dialog();
    }
}

/// A row of buttons. Enter presses the first.
fn answer(ui: &mut egui::Ui, choices: &[&'static str]) -> Option<&'static str> {
    ui.add_space(10.0);
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (index, &choice) in choices.iter().enumerate() {
            if ui
                .add(egui::Button::new(choice).selected(index == 0).min_size(egui::vec2(0.0, 26.0)))
                .clicked()
            {
                chosen = Some(choice);
            }
        }
    });
    chosen.or(ui
        .input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
        .then(|| choices[0]))
}

fn unsaved_changes(ui: &mut egui::Ui, session: &mut Session) {
    ui.label(format!("{} has changes that are not in its file.", session.document.map().info().name));
    match answer(ui, &["Save", "Discard changes", "Cancel"]) {
        Some("Save") => session.save(),
        Some("Discard changes") => session.go_ahead(),
        Some(_) => session.dismiss_dialog(),
        None => {}
    }
}

fn new_map(ui: &mut egui::Ui, session: &mut Session, mut settings: NewMap) {
    form::grid("new map").show(ui, |ui| {
        ui.label("Name");
        ui.add(egui::TextEdit::singleline(&mut settings.name).char_limit(60).desired_width(242.0));
        ui.end_row();
        ui.label("Size");
        ui.horizontal(|ui| {
            for (side, after) in settings.size.iter_mut().zip(["×", "cells of 2 m"]) {
                ui.add(DragValue::new(side).range(MIN_SIDE..=MAX_SIDE).custom_parser(form::parse_number));
                ui.label(after);
            }
        });
        ui.end_row();
        ui.label("Symmetry");
        tool_panel::symmetry_picker(ui, &mut settings.symmetry);
    });
    match answer(ui, &["Create", "Cancel"]) {
        Some("Create") => match settings.build(session.document.pack()) {
            Ok(map) => session.leave(Leave::New(Box::new(map))),
            Err(error) => session.open_dialog(Dialog::Failure {
                title: "The map could not be made",
                cause: error.to_string(),
            }),
        },
        Some(_) => session.dismiss_dialog(),
        None => session.dialog = Some(Dialog::NewMap(settings)),
    }
}

fn browse(context: &egui::Context, session: &mut Session, browser: &mut FileBrowser, purpose: &Dialog) {
    let dialog = browser.0.get_or_insert_with(|| {
        // On a slow frame the letter of the shortcut that opened it arrives as typing.
        context.input_mut(|input| input.events.clear());
        open_browser(session, purpose)
    });
    dialog.update(context);
    match dialog.take_picked() {
        Some(path) if *purpose == Dialog::SaveAs => session.save_as(path),
        Some(path) if *purpose == Dialog::BrushImage => session.load_brush_image(&path),
        Some(path) => session.leave(Leave::Open(path)),
        None if *dialog.state() != DialogState::Open => session.dismiss_dialog(),
        None => {}
    }
}

fn open_browser(session: &Session, purpose: &Dialog) -> FileDialog {
    let (title, kind, extension) = match purpose {
        Dialog::BrushImage => ("Pick a grey picture for the brush", "PNG pictures", "png"),
        Dialog::SaveAs => ("Save the map", "Highground maps", EXTENSION),
        _ => ("Open a map", "Highground maps", EXTENSION),
    };
    let name = session
        .document
        .map()
        .info()
        .name
        .replace(|letter: char| !letter.is_alphanumeric(), "-")
        .to_lowercase();
    let name = session
        .path()
        .and_then(Path::file_name)
        .map_or(format!("{name}.{EXTENSION}"), |name| name.display().to_string());
    let mut dialog = FileDialog::new()
        .title(title)
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([720.0, 420.0])
        .add_file_filter_extensions(kind, vec![extension])
        .default_file_filter(kind)
        .add_save_extension(kind, extension)
        .default_save_extension(kind)
        .default_file_name(&name);
    if let Some(folder) =
        session.path().and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()))
    {
        dialog = dialog.initial_directory(folder);
    }
    if *purpose == Dialog::SaveAs {
        dialog.save_file();
    } else {
        dialog.pick_file();
    }
    dialog
}
