//! The top of the panel: which pack is in use, and whatever about it needs the user.

use std::path::Path;

use bevy_egui::egui::{Button, Color32, ComboBox, Frame, Label, RichText, Stroke, Ui};
use egui_phosphor::regular as icons;

use super::NewPack;
use crate::commands::Command;
use crate::session::Session;
use crate::session::pack::creating::Start;
use crate::session::pack::editing::Way;
use crate::session::pack::entry::BUILT_IN;
use crate::session::pack::{Page, Trouble};
use crate::ui::{theme, widgets};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    widgets::heading(ui, "Content pack", |ui| {
        let keys = Command::named("pack.panel").keys_text(&session.settings);
        let close = ui.add(widgets::small_icon(icons::X));
        if widgets::tooltip(close, ("Close", &keys), "Brings the minimap and its tabs back.", None).clicked()
        {
            session.show_pack_panel(false);
        }
        travel_button(ui, session, Way::Forward);
        travel_button(ui, session, Way::Back);
    });
    chooser(ui, session);
    match session.pack_editing.trouble().cloned() {
        Some(trouble) => trouble_notice(ui, session, &trouble),
        None if session.pack_editing.is_opening() => {}
        None => standing_notice(ui, session),
    }
}

fn travel_button(ui: &mut Ui, session: &mut Session, way: Way) {
    let (id, verb, nothing) = match way {
        Way::Back => ("pack.undo", "Undo", "Nothing in the pack to undo"),
        Way::Forward => ("pack.redo", "Redo", "Nothing in the pack to redo"),
    };
    let (command, step) = (Command::named(id), session.pack_step_name(way));
    let refusal = step.map_or(Some(nothing), |_| session.pack_refusal());
    let keys =
        if session.is_pack_step_next(way) { command.keys_text(&session.settings) } else { String::new() };
    let button = ui.add_enabled(refusal.is_none(), widgets::small_icon(command.icon));
    if widgets::tooltip(button, (&format!("{verb} in the pack"), &keys), step.unwrap_or_default(), refusal)
        .clicked()
    {
        session.travel_in_pack(way);
    }
}

fn chooser(ui: &mut Ui, session: &mut Session) {
    let pack = session.document.pack().clone();
    let name = if pack.id == BUILT_IN.id { "Built-in pack" } else { &pack.id };
    let list = ComboBox::from_id_salt("pack").width(ui.available_width()).truncate().height(400.0);
    let list = list.selected_text(theme::bold(format!("{}  {name}", icons::PACKAGE))).show_ui(ui, |ui| {
        for folder in session.settings.recent_packs.clone() {
            let name = folder.file_name().unwrap_or_default().display();
            let is_in_use = pack.folder.as_deref() == Some(Path::new(&folder));
            let button = Button::selectable(is_in_use, format!("{}  {name}", icons::FOLDER));
            if widgets::press(ui, button, &folder.to_string_lossy(), None) && !is_in_use {
                session.open_pack(folder);
            }
        }
        if !session.settings.recent_packs.is_empty() {
            ui.separator();
        }
        for command in ["pack.open", "pack.new", "pack.built-in"].map(Command::named) {
            let button = Button::selectable(false, format!("{}  {}", command.icon, command.label));
            widgets::command_as(ui, session, command, button);
        }
    });
    let place = pack.folder.as_ref().map_or("It has no folder.".into(), |folder| folder.to_string_lossy());
    list.response.on_hover_text(format!("The pack in use. Click to open or make another.\n{place}"));
}

/// Gives the number of the button that was pressed. Each is a label and a tip.
fn notice(ui: &mut Ui, color: Color32, text: &str, buttons: &[(&str, &str)]) -> Option<usize> {
    let frame = Frame::new().fill(theme::CARD).stroke(Stroke::new(1.0, color.gamma_multiply(0.6)));
    let mut pressed = None;
    frame.corner_radius(6).inner_margin(7).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(text).size(11.5).color(color)).wrap());
        ui.horizontal_wrapped(|ui| {
            for (number, (label, tip)) in buttons.iter().enumerate() {
                pressed = widgets::press(ui, Button::new(*label), tip, None).then_some(number).or(pressed);
            }
        });
    });
    pressed
}

fn trouble_notice(ui: &mut Ui, session: &mut Session, trouble: &Trouble) {
    let keep = "Writes the editor's version. The one on disk is kept beside it, under another name.";
    match trouble {
        Trouble::Broken(fault) => {
            let text = format!("{fault}\nThe last good pack stays in use until the file is mended.");
            if notice(ui, theme::ERROR, &text, &[("Restore the last good one", keep)]).is_some() {
                session.keep_own_manifest();
            }
        }
        Trouble::Unwritten(fault) => {
            let text = format!("{fault}\nYour changes are in use, but not saved.");
            let buttons = [
                ("Try again", "Writes the manifest now."),
                ("Save a copy…", "Copies the pack with your changes to another folder, and uses that."),
            ];
            match notice(ui, theme::ERROR, &text, &buttons) {
                Some(0) => session.retry_writing_pack(),
                Some(_) => {
                    let mut dialog = NewPack::new(session);
                    dialog.start = Start::Copy;
                    session.open_dialog(dialog);
                }
                None => {}
            }
        }
        Trouble::Conflict => {
            let text =
                "Another program changed the manifest before your changes were saved. Which version stays?";
            let theirs = "Loads the one on disk. Undo in the pack brings yours back.";
            match notice(ui, theme::WARNING, text, &[("The one on disk", theirs), ("Mine", keep)]) {
                Some(0) => session.take_manifest_on_disk(),
                Some(_) => session.keep_own_manifest(),
                None => {}
            }
        }
    }
}

/// Only the most pressing, so that the settings keep their room.
fn standing_notice(ui: &mut Ui, session: &mut Session) {
    let (named, problems) =
        (session.document.map().info().pack.clone(), session.pack_editing.problems().len());
    let is_listed = session.pack_editing.page == Page::Pack;
    if !session.has_map_s_pack() {
        let adopt = (
            "Use this pack for the map",
            "Makes the map name the pack in use. Its objects stay as they are.",
        );
        let (text, buttons) = match named == BUILT_IN.id {
            true => ("The map still names the built-in pack.".into(), vec![adopt]),
            false => (
                format!(
                    "The map was made with the pack “{named}”, which is not loaded. It keeps all that it uses."
                ),
                vec![adopt, ("Find it…", "Chooses the folder of that pack.")],
            ),
        };
        match notice(ui, theme::WARNING, &text, &buttons) {
            Some(0) => session.give_pack_to_map(),
            Some(_) => session.ask_for_pack(),
            None => {}
        }
    } else if session.pack_editing.draft().is_none() {
        let text = "This pack is read-only. Make your own to add textures and models, or to change these.";
        let command = Command::named("pack.new");
        if notice(ui, theme::INFO, text, &[("Make your own pack…", command.help)]).is_some() {
            command.run(session);
        }
    } else if let [first, others @ ..] = &session.pack_editing.remarks[..] {
        let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        let buttons = [("OK", "Puts this note away."), ("Show all", "Lists them on the Pack page.")];
        match notice(ui, theme::INFO, &format!("{first}{more}"), &buttons[..1 + others.len().min(1)]) {
            Some(0) => session.pack_editing.remarks.clear(),
            Some(_) => session.pack_editing.page = Page::Pack,
            None => {}
        }
    } else if problems > 0 && !is_listed {
        let text = match problems {
            1 => "A file is missing or broken, and is drawn in magenta.".into(),
            _ => format!("{problems} files are missing or broken, and are drawn in magenta."),
        };
        if notice(ui, theme::WARNING, &text, &[("Show", "Lists them on the Pack page.")]).is_some() {
            session.pack_editing.page = Page::Pack;
        }
    }
}
