//! What the findings and the analysis point at in the view.

use bevy::math::DVec2;
use bevy_egui::egui::{Align2, Color32, FontId, Stroke, vec2};
use highground::edit::checks::Finding;

use super::look_of;
use crate::session::Session;
use crate::session::settings::SideTab;
use crate::ui::ground::Ground;
use crate::ui::overlays::route;
use crate::ui::theme;

pub(in crate::ui) fn marks(ground: &Ground, session: &Session) {
    let (review, layout) = (&session.review, &session.settings.layout);
    match (layout.side_tab, &review.report) {
        _ if !layout.shows_side => {}
        (SideTab::Findings, _) => review.pinned.iter().for_each(|finding| pin(ground, finding)),
        (SideTab::Fairness, Some(report)) => {
            for rush in report.analysis.rushes.iter().filter(|rush| review.route == Some(rush.players)) {
                route(ground, rush.route.iter().map(|&turn| DVec2::from(turn)), theme::ACCENT);
            }
        }
        _ => {}
    }
}

fn pin(ground: &Ground, finding: &Finding) {
    let Some((at, foot)) = finding.at.and_then(|at| Some((at, ground.pixel(at)?))) else { return };
    let ((icon, color), head) = (look_of(finding.severity), foot - vec2(0.0, 38.0));
    ground.circle(at.to_dvec2(), 3.0, color);
    ground.painter.line_segment([foot, head], Stroke::new(4.0, Color32::from_black_alpha(90)));
    ground.painter.line_segment([foot, head], Stroke::new(2.0, color));
    ground.painter.circle(head, 14.0, theme::PANEL, Stroke::new(2.0, color));
    ground.painter.text(head, Align2::CENTER_CENTER, icon, FontId::proportional(17.0), color);
}
