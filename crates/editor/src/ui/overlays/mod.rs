//! The overlays and probes, in the view.

mod landmarks;
mod legend;
mod outlines;
mod ruler;
mod tags;
mod unit_picker;
mod wall_off;

use bevy::math::DVec2;
use bevy_egui::egui::{Align, Align2, Area, Id, Layout, Ui, pos2};
use egui_phosphor::regular as icons;
use highground::prelude::Pathing;

pub(super) use self::outlines::route;
use self::tags::Tags;
use super::ground::Ground;
use super::{theme, widgets};
use crate::commands::Command;
use crate::session::Session;
use crate::session::overlays::Probe;

/// Between the edge of the view and what floats over it.
const MARGIN: f32 = 8.0;
/// The widest say least, and come last.
const MOST_CHOKES: usize = 100;
const SWITCHES: [&[&str]; 2] = [
    &[
        "overlay.pathing",
        "overlay.grid",
        "overlay.levels",
        "overlay.slope",
        "overlay.markers",
        "overlay.sight",
    ],
    &["probe.ruler", "probe.wall-off"],
];

pub(super) fn marks(ground: &Ground, session: &Session, pathing: &Pathing) {
    let mut tags = Tags::new(ground);
    let names = landmarks::show(ground, session, &mut tags);
    if let Some(at) = session.overlays.eye.at {
        ground.dot(at.into(), 4.0, theme::ACCENT);
    }
    match session.palette.probe {
        Some(Probe::Ruler) => ruler::marks(ground, session, &mut tags),
        Some(Probe::WallOff) => wall_off::marks(ground, session, pathing, &mut tags),
        None => {}
    }
    chokes(ground, session, &mut tags);
    names.into_iter().for_each(|name| tags.name(name));
}

fn chokes(ground: &Ground, session: &Session, tags: &mut Tags) {
    let report = session.review.report.iter().filter(|_| session.overlays.shows_chokes);
    let chokes = report.flat_map(|report| &report.analysis.chokes).take(MOST_CHOKES);
    for choke in chokes.clone() {
        route(ground, choke.ends.into_iter().flatten().map(DVec2::from), theme::INFO);
        tags.avoid(choke.at.into());
    }
    for choke in chokes {
        tags.note(choke.at.into(), &format!("{:.1} m", choke.width), theme::INFO);
    }
}

/// Whatever floats over the view: switches and legends.
pub(super) fn floating(ui: &mut Ui, session: &mut Session) {
    let view = session.navigation.view.inflate(-MARGIN);
    let area = |name: &str| Area::new(Id::new(name)).movable(false).fade_in(false);
    let bar = area("overlay switches").pivot(Align2::CENTER_TOP).fixed_pos(pos2(view.center().x, view.min.y));
    bar.show(ui.ctx(), |ui| theme::floating_frame().inner_margin(3).show(ui, |ui| switches(ui, session)));
    if legend::is_needed(session) {
        let corner = area("legend").pivot(Align2::LEFT_BOTTOM).fixed_pos(pos2(view.min.x, view.max.y));
        corner.show(ui.ctx(), |ui| {
            theme::floating_frame()
                .fill(theme::PANEL)
                .inner_margin(8)
                .show(ui, |ui| legend::show(ui, session))
        });
    }
}

fn switches(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (index, group) in SWITCHES.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|id| widgets::command_icon(ui, session, id));
        }
    });
}

/// The left panel, while a probe is in use.
pub(super) fn probe_card(ui: &mut Ui, session: &mut Session) {
    let Some(probe) = session.palette.probe else { return };
    let command = Command::named(match probe {
        Probe::Ruler => "probe.ruler",
        Probe::WallOff => "probe.wall-off",
    });
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(theme::bold(format!("{}  {}", command.icon, command.label)).size(14.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::press(ui, widgets::icon_button(icons::X, false), "Goes back to the tool.", None) {
                    session.toggle_probe(probe);
                }
            });
        });
        ui.colored_label(theme::FAINT, format!("{} The map is not changed.", command.help));
    });
    match probe {
        Probe::Ruler => ruler::cards(ui, session),
        Probe::WallOff => wall_off::cards(ui, session),
    }
}
