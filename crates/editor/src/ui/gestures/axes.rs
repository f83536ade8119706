//! The lines of a mirror symmetry, or the sectors and centre of a turning one.

use bevy::math::DVec2;
use bevy_egui::egui::{Align2, FontId, Stroke};
use egui_phosphor::regular as icons;
use highground::map::{Angle, Twin};

use super::pen::Pen;
use crate::ui::ground::Fade;
use crate::ui::theme;

/// Along a spoke as long as the map's diagonal.
const SAMPLES: f64 = 160.0;

pub(super) fn show(pen: &Pen, twins: &[Twin]) {
    let [_, other, ..] = twins else { return };
    let (center, extent) = (other.center(), pen.map.layout().extent().to_dvec2());
    let (step, color) = (extent.length() / SAMPLES, theme::ACCENT.faded(0.8));
    let spoke = |direction: DVec2| {
        let to_edge = (DVec2::select(direction.cmpgt(DVec2::ZERO), extent, DVec2::ZERO) - center) / direction;
        let length = [0, 1].map(|axis| if direction[axis].abs() < 1e-6 { f64::MAX } else { to_edge[axis] });
        let length = length[0].min(length[1]).max(0.0);
        let count = (length / step).ceil().clamp(1.0, SAMPLES) as u32;
        (0..=count)
            .map(move |index| pen.at(center + direction * length * f64::from(index) / f64::from(count)))
    };
    if twins.iter().any(|twin| twin.is_mirror()) {
        for mirror in twins.iter().filter(|twin| twin.is_mirror()) {
            // A mirror's line runs half way between any direction and its image.
            let direction = Angle::from(mirror.yaw(Angle::default()).degrees() / 2.0).turn(DVec2::Y);
            [direction, -direction].into_iter().for_each(|way| pen.trace(spoke(way), 1.2, color));
        }
        return;
    }
    // Sectors can be cut anywhere, so their borders are dashed.
    for twin in twins {
        let pixels = Vec::from_iter(spoke(twin.yaw(Angle::whole(180)).turn(DVec2::Y)));
        for dash in pixels.as_chunks::<2>().0 {
            pen.trace(dash.iter().copied(), 1.4, color);
        }
    }
    if let Some(middle) = pen.at(center) {
        pen.painter.circle(middle, 9.0, theme::PANEL.faded(0.85), Stroke::new(1.0, color));
        let font = FontId::proportional(12.0);
        pen.painter.text(middle, Align2::CENTER_CENTER, icons::ARROWS_CLOCKWISE, font, theme::ACCENT);
    }
}
