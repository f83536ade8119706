//! The path ruler, in the view and in the left panel.

use bevy::math::Vec3Swizzles;
use bevy_egui::egui::{Align, Color32, Layout, Ui};
use highground::nav::Path;
use highground::prelude::PathStatus;

use super::outlines::{route, wide_route};
use super::tags::Tags;
use super::unit_picker;
use crate::session::Session;
use crate::ui::ground::{Fade, Ground};
use crate::ui::{theme, widgets};

/// What came of the search, in brief and in full, unless the unit gets there.
fn trouble(path: &Path) -> Option<(&'static str, &'static str)> {
    match path.status {
        PathStatus::Success => None,
        PathStatus::Partial => Some(("No way", "It cannot get there. The line shows how near it comes.")),
        PathStatus::NoPath => Some(("No way", "It cannot get there, nor any nearer.")),
        PathStatus::InvalidStart => Some(("No room at the start", "It cannot stand where the path starts.")),
    }
}

pub(super) fn marks(ground: &Ground, session: &Session, tags: &mut Tags) {
    let ruler = &session.overlays.ruler;
    let Some(ends @ [from, to]) = ruler.ends else { return };
    wide_route(ground, ends.iter().map(|at| at.as_dvec2()), 1.0, Color32::WHITE.faded(0.6));
    let trouble = ruler.path.as_ref().and_then(trouble);
    let color = if trouble.is_some() { theme::WARNING } else { theme::ACCENT };
    let turns = ruler.path.iter().flat_map(|path| &path.waypoints);
    route(ground, turns.map(|turn| turn.xz().as_dvec2()), color);
    for (at, color) in [(from, Color32::WHITE), (to, color)] {
        ground.dot(at.into(), 5.5, color);
        tags.avoid(at.as_dvec2());
    }
    if let Some(path) = &ruler.path {
        let length = trouble.map_or(format!("{:.1} m", path.length), |(brief, _)| brief.into());
        tags.note(to.as_dvec2(), &format!("{length}  ·  {:.1} m straight", from.distance(to)), color);
    }
}

pub(super) fn cards(ui: &mut Ui, session: &mut Session) {
    widgets::card(ui, |ui| unit_picker::show(ui, session));
    let ruler = &session.overlays.ruler;
    widgets::card(ui, |ui| {
        let (Some([from, to]), Some(path)) = (ruler.ends, &ruler.path) else {
            ui.colored_label(theme::FAINT, "Drag across the ground, or click at the start and at the end.");
            return;
        };
        let straight = from.distance(to);
        match trouble(path) {
            Some((_, words)) => _ = ui.colored_label(theme::WARNING, words),
            None => {
                figure(ui, "Path", format!("{:.1} m", path.length), "The length of the way that it takes.")
            }
        }
        figure(ui, "Straight", format!("{straight:.1} m"), "The distance between the two ends.");
        if trouble(path).is_none() && straight > 1.0 {
            let detour = ((path.length / straight - 1.0) * 100.0).max(0.0);
            figure(
                ui,
                "Detour",
                format!("{detour:.0}%"),
                "How much longer the path is than the straight line.",
            );
        }
    });
}

fn figure(ui: &mut Ui, label: &str, value: String, tip: &str) {
    let row = ui.horizontal(|ui| {
        ui.colored_label(theme::FAINT, label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(theme::bold(value).size(15.0)));
    });
    row.response.on_hover_text(tip);
}
