//! The dialog that makes a pack.

use std::path::PathBuf;

use bevy_egui::egui::{Button, Context, Label, RichText, Ui};

use super::naming::{confirm, name_field};
use crate::session::Session;
use crate::session::pack::creating::{Cargo, Start};
use crate::session::pack::values::id_of;
use crate::session::questions::{FileRequest, FileUse};
use crate::ui::dialog::{self, Dialog};
use crate::ui::{theme, widgets};

pub(crate) struct NewPack {
    pub(crate) cargo: Cargo,
    pub(super) start: Start,
    name: String,
    place: PathBuf,
    has_shown: bool,
}

impl NewPack {
    pub(crate) fn new(session: &Session) -> Self {
        let (name, place) = ("My pack".into(), session.place_for_new_pack());
        Self { cargo: Cargo::default(), start: Start::Extension, name, place, has_shown: false }
    }

    fn starts(&mut self, ui: &mut Ui, session: &Session) {
        let extension =
            "It has all that is built in, and a tileset of its own. You add to that and change it.";
        let (label, copy) = match session.pack_editing.draft() {
            Some(_) => {
                ("Copy this pack", "It has the files and the manifest of the pack in use, with every edit.")
            }
            None => {
                ("Copy the built-in pack", "It lists each built-in thing itself, so that any can be removed.")
            }
        };
        widgets::row(ui, "Start", "What the pack begins with.", |ui| {
            let starts =
                [(Start::Extension, "Extend the built-in pack", extension), (Start::Copy, label, copy)];
            widgets::segments(ui, &mut self.start, &starts);
        });
        widgets::row(ui, "", "", |ui| {
            ui.colored_label(theme::FAINT, if self.start == Start::Copy { copy } else { extension });
        });
    }

    fn ask_for_place(&self, session: &mut Session) {
        let request = FileRequest {
            title: "Choose where the pack's folder goes",
            purpose: FileUse::Folder,
            kind: ("", &[]),
            folder: self.place.ancestors().find(|folder| folder.is_dir()).map(Into::into),
            name: String::new(),
        };
        session.ask_for_file(request, |session, place| {
            if let Some(dialog) = session.dialog_mut::<Self>() {
                dialog.place = place;
            }
        });
    }
}

impl Dialog for NewPack {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        dialog::modal(context, "New content pack", 440.0, |ui| {
            if let Some(first) = self.cargo.files().next() {
                let name = first.file_name().unwrap_or_default().display();
                let others = if self.cargo.files().count() > 1 { " and the other files" } else { "" };
                ui.label(format!(
                    "The pack in use is read-only, so {name}{others} will go into one of your own."
                ));
                ui.add_space(6.0);
            }
            widgets::row(ui, "Name", "What maps name the pack by, and what its folder is called.", |ui| {
                name_field(ui, &mut self.name, &mut self.has_shown)
            });
            self.starts(ui, session);
            let id = id_of(&self.name);
            let folder = self.place.join(&id);
            widgets::row(ui, "Folder", "Where its manifest, textures and models are kept.", |ui| {
                if widgets::press(ui, Button::new("Change…"), "Chooses another place for the folder.", None)
                {
                    self.ask_for_place(session);
                }
                ui.add(Label::new(RichText::new(folder.to_string_lossy()).color(theme::FAINT)).wrap());
            });
            let refusal = match folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
                _ if id.is_empty() => Some("It needs a name with a letter or a digit"),
                is_taken => is_taken.then_some("That folder exists already; choose another name or place"),
            };
            refusal.map(|reason| ui.colored_label(theme::WARNING, format!("{reason}.")));
            let answer = confirm(ui, "Make the pack", refusal);
            if answer == Some(true) {
                session.create_pack(folder, self.start, std::mem::take(&mut self.cargo));
            }
            answer.is_none()
        })
    }
}
