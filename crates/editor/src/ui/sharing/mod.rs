//! A shared map: the others' brushes, and who is there.

mod starting;

use bevy_egui::egui::{Color32, Context, Label, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icons;
use highground::net::{Peer, Status};

pub(crate) use self::starting::{HostDialog, JoinDialog};
use super::dialog::{self, Dialog};
use super::gestures::pen::Pen;
use super::ground::Ground;
use super::{theme, widgets};
use crate::session::Session;
use crate::session::sharing::Sharing;
use crate::wording::counted;

/// Light enough to read on a dark tag, and none like the white and gold of one's own brush.
const COLORS: [Color32; 8] = [
    Color32::from_rgb(90, 200, 255),
    Color32::from_rgb(255, 120, 200),
    Color32::from_rgb(190, 150, 255),
    Color32::from_rgb(80, 235, 205),
    Color32::from_rgb(255, 125, 110),
    Color32::from_rgb(190, 240, 110),
    Color32::from_rgb(140, 165, 255),
    Color32::from_rgb(255, 185, 170),
];

fn color_of(peer: &Peer) -> Color32 {
    COLORS[usize::from(peer.seat) % COLORS.len()]
}

fn icon_of(peer: &Peer) -> &'static str {
    match &peer.cursor {
        _ if !peer.may_edit => icons::EYE,
        Some(cursor) if !cursor.tool.is_empty() => theme::icon_of(&cursor.tool),
        _ => icons::CURSOR,
    }
}

pub(super) fn marks(ground: &Ground, session: &Session) {
    let Some(sharing) = &session.sharing else { return };
    let (pen, widest) = (Pen::new(ground), ground.map.layout().extent().to_dvec2().max_element());
    for peer in &sharing.peers {
        let Some(cursor) = &peer.cursor else { continue };
        let (at, radius) = (cursor.at.to_dvec2().clamp_length_max(4.0 * widest), cursor.radius.to_f64());
        if radius > 0.0 {
            pen.ring(at, radius.min(widest), 2.0, color_of(peer));
        }
        pen.dot(at.into(), 3.5, color_of(peer));
        pen.tag(pen.at(at), format!("{}  {}", icon_of(peer), peer.name), color_of(peer));
    }
}

/// The icon, words and colour of the top bar's badge.
pub(super) fn summary(sharing: &Sharing) -> (&'static str, String, Color32) {
    let role = match &sharing.hosting {
        Some(_) => "Hosting",
        None if sharing.may_edit => "Shared",
        None => "Watching",
    };
    match (&sharing.status, sharing.client.unconfirmed()) {
        (Status::Online, _) => {
            (icons::USERS_THREE, format!("{role} · {} here", sharing.peers.len() + 1), theme::GOOD)
        }
        (_, 0) => (icons::WIFI_SLASH, "Offline".into(), theme::WARNING),
        (_, unsent) => {
            (icons::WIFI_SLASH, format!("Offline · {} to send", counted(unsent, "step")), theme::WARNING)
        }
    }
}

pub(crate) struct People;

impl Dialog for People {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        let Some(sharing) = &session.sharing else { return false };
        let (leave, mut chosen) = (if sharing.hosting.is_some() { "Stop hosting" } else { "Leave" }, None);
        let stays = dialog::modal(context, "Shared map", 440.0, |ui| {
            ui.label(match (&sharing.status, &sharing.hosting) {
                (Status::Offline(reason), _) => {
                    RichText::new(format!("Offline, as {reason}. It keeps trying.")).color(theme::WARNING)
                }
                (_, Some(hosting)) => format!("Every step is saved to {}.", hosting.path.display()).into(),
                (_, None) => format!("Every step is saved by {}.", sharing.client.address()).into(),
            });
            if let Some((editing, watching)) = sharing.hosting.as_ref().map(|hosting| &hosting.invitations) {
                ui.add_space(6.0);
                invitation(ui, "To edit", editing);
                watching.iter().for_each(|watching| invitation(ui, "To watch", watching));
                ui.colored_label(theme::FAINT, "Others paste this into File > Join a map.");
            }
            ui.add_space(6.0);
            widgets::card(ui, |ui| {
                ScrollArea::vertical().max_height(180.0).show(ui, |ui| people(ui, sharing))
            });
            chosen = dialog::answer(ui, &["Done", leave]);
            chosen.is_none()
        });
        if chosen == Some(leave) {
            session.ask_to_end_sharing();
        }
        stays
    }
}

fn invitation(ui: &mut Ui, label: &str, text: &str) {
    widgets::row(ui, label, "Whoever has this can join.", |ui| {
        if widgets::press(ui, widgets::icon_button(icons::COPY, false), "Copies the invitation.", None) {
            ui.ctx().copy_text(text.into());
        }
        // The window may be seen by more people than the token is meant for.
        let shown = text.split_once('#').map_or(text.into(), |(address, _)| format!("{address}#••••••"));
        ui.add(Label::new(theme::bold(shown)).truncate());
    });
}

fn people(ui: &mut Ui, sharing: &Sharing) {
    ui.set_width(ui.available_width());
    ui.label(format!("{}  You", if sharing.may_edit { icons::USER } else { icons::EYE }));
    for peer in &sharing.peers {
        let role = if peer.may_edit { "" } else { " (watching)" };
        ui.colored_label(color_of(peer), format!("{}  {}{role}", icon_of(peer), peer.name));
    }
}
