//! Reading back what a frame says, as a user would see it.

use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::{Rect, Shape};

/// Each text that shows, with the part of it that does, from back to front.
pub(crate) fn texts_of(shapes: &[ClippedShape]) -> Vec<(String, Rect)> {
    let mut found = Vec::new();
    shapes.iter().for_each(|clipped| collect(&clipped.shape, clipped.clip_rect, &mut found));
    found
}

fn collect(shape: &Shape, clip: Rect, found: &mut Vec<(String, Rect)>) {
    match shape {
        Shape::Text(text) => {
            let area = text.visual_bounding_rect().intersect(clip);
            found.extend(area.is_positive().then(|| (text.galley.text().into(), area)));
        }
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, clip, found)),
        _ => {}
    }
}
