//! Turning the pointer into strokes.

use bevy::math::{Ray3d, Vec2, Vec3Swizzles};
use highground::edit::{Gesture, Note};
use highground::prelude::{Action, Fixed, Map, Point};

use super::Session;

/// Seconds between the dabs of a pointer that rests.
const REPEAT_SECONDS: f32 = 0.05;
/// A stall longer than this, such as a sleeping laptop, is not painted up for afterwards.
const LONGEST_FRAME: f32 = 1.0;

#[derive(Default)]
pub(super) struct Pointer {
    hover: Option<Vec2>,
    /// The last point of the stroke under way, and how long the pointer has rested there.
    resting: Option<(Point, f32)>,
    /// A drag that does nothing until it ends, with its points so far.
    sketch: Option<Action>,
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
    pub(crate) fn hover(&self) -> Option<Vec2> {
        self.pointer.hover
    }

    pub(crate) fn sketch(&self) -> Option<&Action> {
        self.pointer.sketch.as_ref()
    }

    pub(crate) fn gesture(&self) -> Gesture {
        self.document.registry().find(self.palette.tool).map_or(Gesture::Click, |tool| tool.gesture)
    }

    /// The pointer is along this ray now, or off the view.
    pub(crate) fn point_along(&mut self, ray: Option<Ray3d>) {
        // A stroke is aimed at the ground as it was, or rising ground would pull the brush toward the camera.
        let radius =
            if self.gesture().is_brushed() { self.palette.brush.radius as f32 } else { f32::INFINITY };
        self.pointer.hover = ray.and_then(|ray| ground_under(self.document.settled_map(), ray, radius));
        if let (Some((last, _)), Some(at)) = (self.pointer.resting, self.pointer.hover.map(Point::from))
            && at != last
        {
            self.extend_stroke(at, 0.0);
        }
        let gesture = self.gesture();
        if let (Some(action), Some(at)) = (&mut self.pointer.sketch, self.pointer.hover.map(Point::from)) {
            sketch_to(action, gesture, at);
        }
    }

    pub(crate) fn press(&mut self, invert: bool) {
        self.release();
        let Some(at) = self.pointer.hover.filter(|_| self.dialog.is_none() && !self.is_busy()) else {
            return;
        };
        self.message = None;
        let action = self.palette.take_action(self.document.map(), invert);
        match self.gesture() {
            Gesture::WholeMap => {}
            Gesture::Click => self.start_task(action.at(at)),
            Gesture::Span | Gesture::Joints => self.pointer.sketch = Some(action.at(at).at(at)),
            _ => match self.document.begin_stroke(&action) {
                Ok(()) => self.extend_stroke(at.into(), 0.0),
                Err(error) => self.report(Err(error)),
            },
        }
    }

    /// Takes the chosen tool's settings from what is under the pointer.
    pub(crate) fn pick(&mut self) {
        let (document, tool) = (&self.document, self.document.registry().find(self.palette.tool).ok());
        let picked = tool
            .zip(self.pointer.hover)
            .and_then(|(tool, at)| tool.pick(document.map(), document.pack(), at));
        self.message = Some(Note::status(if picked.is_some() {
            "Picked"
        } else {
            "This tool has nothing to pick here"
        }));
        self.palette.settings_mut().extend(picked.into_iter().flatten());
    }

    /// Time has passed with the pointer where it is.
    pub(crate) fn rest(&mut self, seconds: f32) {
        let paints = self.gesture() == Gesture::Paint && self.pointer.hover.is_some();
        let Some((_, rested)) = self.pointer.resting.as_mut().filter(|_| paints) else { return };
        *rested += seconds.min(LONGEST_FRAME);
        while let Some((at, rested)) = self.pointer.resting.filter(|&(_, rested)| rested >= REPEAT_SECONDS) {
            self.extend_stroke(at, rested - REPEAT_SECONDS);
        }
    }

    pub(crate) fn release(&mut self) {
        if let Some(action) = self.pointer.sketch.take() {
            self.start_task(action);
        } else if self.pointer.resting.take().is_some() {
            let outcome = self.document.end_stroke();
            self.report_outcome(outcome);
        }
    }

    /// Takes back whatever is under way.
    pub(crate) fn cancel(&mut self) {
        (self.pointer.resting, self.pointer.sketch) = (None, None);
        self.document.cancel_stroke();
        self.cancel_task();
    }

    fn extend_stroke(&mut self, at: Point, rested: f32) {
        self.pointer.resting = Some((at, rested));
        if let Err(error) = self.document.extend_stroke(at) {
            self.pointer.resting = None;
            self.report(Err(error));
        }
    }
}

/// The last point follows the pointer. A line leaves a joint behind at every stride of the brush's width.
fn sketch_to(action: &mut Action, gesture: Gesture, at: Point) {
    action.at.pop();
    let stride = Fixed::from(2.0 * action.brush.radius);
    if gesture == Gesture::Joints && action.at.last().is_some_and(|joint| !joint.is_within(stride, at)) {
        action.at.push(at);
    }
    action.at.push(at);
}
