//! Where the pointer is, and who gets its presses: a probe, the selection or the chosen tool.

use std::any::Any;

use bevy::math::{Ray3d, Vec2, Vec3Swizzles};
use highground::edit::Gesture;
use highground::prelude::Map;

use super::Session;
use super::palette::Mode;

/// Ctrl stands for Cmd too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub(crate) ctrl: bool,
    pub(crate) shift: bool,
    pub(crate) alt: bool,
}

/// What the left button does from its press to its release. It reads the pointer from the session.
pub(crate) trait Drag: Any + Send + Sync {
    /// The pointer has moved, or the camera under it.
    fn update(&mut self, session: &mut Session);

    /// Time has passed with the pointer where it is.
    fn rest(&mut self, _session: &mut Session, _seconds: f32) {}

    fn end(self: Box<Self>, session: &mut Session);

    /// Takes back whatever it has shown or done.
    fn cancel(self: Box<Self>, _session: &mut Session) {}
}

#[derive(Default)]
pub(crate) struct Pointer {
    /// In the window's logical pixels, while it is over the view.
    pub(crate) pixel: Option<Vec2>,
    /// The ground under it, in metres.
    pub(crate) hover: Option<Vec2>,
    pub(crate) modifiers: Modifiers,
    /// Whether the last press was the second of a double click.
    pub(crate) is_double_click: bool,
    /// What a key that is held would set by a drag, and its value.
    pub(crate) readout: Option<String>,
    drag: Option<Box<dyn Drag>>,
}

impl Pointer {
    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// The drag under way, if it is of this type.
    pub(crate) fn drag<T: Drag>(&self) -> Option<&T> {
        (self.drag.as_deref()? as &dyn Any).downcast_ref()
    }
}

/// The ground under a ray. Past the map's edge, and in holes, the base level stands in for it, so that a brush
/// can reach over the edge.
fn ground_under(map: &Map, ray: Ray3d, margin: f32) -> Option<Vec2> {
    if let Some(hit) = map.surface().raycast(ray.origin, *ray.direction, f32::INFINITY) {
        return Some(hit.position.xz());
    }
    let layout = map.layout();
    let distance = (layout.height_of(layout.base_level).to_f32() - ray.origin.y) / ray.direction.y;
    let (at, extent) = (ray.get_point(distance).xz(), layout.extent().to_vec2());
    (distance > 0.0 && at.distance(at.clamp(Vec2::ZERO, extent)) <= margin.min(extent.max_element()))
        .then_some(at)
}

impl Session {
    pub(crate) fn gesture(&self) -> Gesture {
        self.document.registry().find(self.palette.tool).map_or(Gesture::Click, |tool| tool.gesture)
    }

    pub(crate) fn pointer_ray(&self) -> Option<Ray3d> {
        self.pointer.pixel.map(|pixel| self.navigation.ray(pixel))
    }

    /// The pointer is at this pixel now, or off the view.
    pub(crate) fn point_at(&mut self, pixel: Option<Vec2>) {
        // The ground that a whole-map action is showing is not there to be edited.
        let pixel = pixel.filter(|_| self.maps.trials.open.is_none());
        let before = (std::mem::replace(&mut self.pointer.pixel, pixel), self.pointer.hover);
        let is_brushing = self.palette.mode() == Mode::Tool && self.gesture().is_brushed();
        let margin = if is_brushing { self.palette.brush.radius as f32 } else { f32::INFINITY };
        // A stroke is aimed at the ground as it was, or rising ground would pull the brush toward the camera.
        self.pointer.hover =
            self.pointer_ray().and_then(|ray| ground_under(self.document.settled_map(), ray, margin));
        if before != (pixel, self.pointer.hover) {
            self.with_drag(|drag, session| drag.update(session));
        }
    }

    pub(crate) fn press(&mut self) {
        self.end_drag();
        if self.pointer.pixel.is_none() || !self.dialogs.is_empty() || self.is_busy() {
            return;
        }
        self.message = None;
        self.pointer.drag = match self.palette.mode() {
            Mode::Tool => self.press_tool(),
            Mode::Select => self.press_selection(),
            Mode::Probe(probe) => self.press_probe(probe),
        };
    }

    pub(crate) fn rest(&mut self, seconds: f32) {
        self.with_drag(|drag, session| drag.rest(session, seconds));
    }

    pub(crate) fn end_drag(&mut self) {
        if let Some(drag) = self.pointer.drag.take() {
            drag.end(self);
        }
    }

    /// Says whether there was one.
    pub(crate) fn cancel_drag(&mut self) -> bool {
        self.pointer.drag.take().map(|drag| drag.cancel(self)).is_some()
    }

    /// Esc: takes back the innermost thing that is under way.
    pub(crate) fn escape(&mut self) {
        let _ = self.cancel_drag()
            || self.cancel_steps()
            || self.escape_maps()
            || self.escape_gesture()
            || self.escape_probe()
            || self.escape_selection()
            || self.review.pinned.take().is_some()
            || self.help.take().is_some();
    }

    fn with_drag(&mut self, use_it: impl FnOnce(&mut dyn Drag, &mut Self)) {
        if let Some(mut drag) = self.pointer.drag.take() {
            use_it(&mut *drag, self);
            self.pointer.drag = Some(drag);
        }
    }
}
