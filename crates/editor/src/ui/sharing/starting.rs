//! The dialogs that host a map and join one.

use bevy_egui::egui::{Context, Id, TextEdit, Ui};

use crate::session::Session;
use crate::session::sharing::plan::Plan;
use crate::ui::dialog::{self, Dialog};
use crate::ui::maps::controls;
use crate::ui::{theme, widgets};

fn name_row(ui: &mut Ui, session: &mut Session) {
    widgets::row(ui, "Your name", "What the others see beside your brush.", |ui| {
        let field = TextEdit::singleline(&mut session.settings.sharing.name).char_limit(40);
        controls::wide_text(ui, field.hint_text("Your login name"));
    });
}

#[derive(Default)]
pub(crate) struct HostDialog {
    is_open_to_others: bool,
}

impl Dialog for HostDialog {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        dialog::modal(context, "Host this map", 440.0, |ui| {
            let was_typing = context.text_edit_focused();
            name_row(ui, session);
            widgets::row(ui, "Open to", "Who can reach the map.", |ui| {
                let choices = [
                    (false, "This machine", "Other windows and scripts here can join, with no token."),
                    (true, "Other machines", "Whoever has your invitation can join."),
                ];
                ui.vertical(|ui| widgets::segments(ui, &mut self.is_open_to_others, &choices));
            });
            widgets::row(ui, "Port", "Where it listens. 0 is any port that is free.", |ui| {
                ui.add(widgets::number(&mut session.settings.sharing.port, 0..=u16::MAX));
            });
            ui.add_space(4.0);
            ui.colored_label(
                theme::FAINT,
                "The map is saved now, and then after every step. Undo starts afresh.",
            );
            if self.is_open_to_others {
                ui.colored_label(
                    theme::WARNING,
                    "The connection is not encrypted, so use a network that you trust.",
                );
            }
            let answer = controls::answer(ui, &["Host", "Cancel"], was_typing);
            if answer == Some("Host") {
                session.share(Plan::Host { is_open_to_others: self.is_open_to_others });
            }
            answer.is_none()
        })
    }
}

pub(crate) struct JoinDialog {
    invitation: String,
    watches: bool,
    has_focus: bool,
}

impl JoinDialog {
    pub(crate) fn new(session: &Session) -> Self {
        Self { invitation: session.settings.sharing.address.clone(), watches: false, has_focus: false }
    }
}

impl Dialog for JoinDialog {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        dialog::modal(context, "Join a map", 440.0, |ui| {
            let (field, usual) =
                (Id::new("invitation"), format!("localhost:{}", highground::net::DEFAULT_PORT));
            self.has_focus = self.has_focus || controls::select_all(ui, field, &self.invitation);
            widgets::row(
                ui,
                "Invitation",
                "The host's address, and after a # its token if it has one.",
                |ui| {
                    controls::wide_text(
                        ui,
                        TextEdit::singleline(&mut self.invitation).id(field).hint_text(&usual),
                    );
                },
            );
            name_row(ui, session);
            widgets::row(ui, "Join to", "What you can do there.", |ui| {
                let choices = [
                    (false, "Edit", "Your steps change the map."),
                    (true, "Watch", "Nothing that you do changes it."),
                ];
                ui.vertical(|ui| widgets::segments(ui, &mut self.watches, &choices));
            });
            let answer = dialog::answer(ui, &["Join", "Cancel"]);
            if answer == Some("Join") {
                let invitation =
                    if self.invitation.trim().is_empty() { usual } else { self.invitation.clone() };
                session.share(Plan::Join { invitation, watches: self.watches });
            }
            answer.is_none()
        })
    }
}
