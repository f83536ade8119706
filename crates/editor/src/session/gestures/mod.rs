//! Turning the pointer into the chosen tool's actions, and foreseeing what they would do.

mod aim;
pub(crate) mod block;
pub(crate) mod figures;
mod hints;
mod joints;
mod outlook;
mod picking;
pub(crate) mod prospect;
pub(crate) mod roads;
pub(crate) mod sheet;
pub(crate) mod span;
pub(crate) mod stamps;
mod stroke;
pub(crate) mod swatch;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use bevy::math::Vec2;
use highground::edit::Gesture;

use self::figures::Ghosts;
use self::joints::Draft;
use self::outlook::Outlook;
use self::roads::RoadChoice;
use self::span::Span;
use self::stamps::Stamps;
use self::stroke::Stroke;
use self::swatch::BrushSwatch;
use super::Session;
use super::palette::Mode;
use super::pointer::Drag;

/// A pointer that has gone no farther than this from its press has clicked, and not dragged.
const CLICK_PIXELS: f32 = 5.0;

#[derive(Default)]
pub(crate) struct Gestures {
    /// The tool that the draft and the choice of a road belong to.
    tool: Option<&'static str>,
    outlook: Outlook,
    ghosts: Ghosts,
    draft: Option<Draft>,
    road: Option<RoadChoice>,
    stamps: Stamps,
    brush_swatch: BrushSwatch,
    /// Where the pointer last did something, until it moves on.
    spent_at: Option<Vec2>,
}

impl Session {
    pub(super) fn update_gestures(&mut self) {
        self.follow_tool();
        self.follow_roads();
        if self.gestures.spent_at.is_some_and(|pixel| self.has_left(pixel)) {
            self.gestures.spent_at = None;
        }
        self.update_outlook();
        self.update_ghosts();
        self.update_brush_swatch();
    }

    /// The stamp stays, to be placed in the next map.
    pub(super) fn forget_gestures(&mut self) {
        (self.gestures.draft, self.gestures.road, self.gestures.spent_at) = (None, None, None);
        self.gestures.outlook.clear();
    }

    /// Says whether Esc had something half drawn to drop.
    pub(super) fn escape_gesture(&mut self) -> bool {
        self.gestures.draft.take().is_some() || self.gestures.road.take().is_some()
    }

    pub(super) fn press_tool(&mut self) -> Option<Box<dyn Drag>> {
        self.follow_tool();
        let (at, pixel) = (self.aimed_point()?, self.pointer.pixel?);
        if self.is_picking() {
            self.pick();
            return None;
        }
        if self.refuses(Self::change_refusal) {
            return None;
        }
        match self.gesture() {
            Gesture::WholeMap => None,
            Gesture::Click => {
                let action = self.take_tool_action().at(at);
                self.apply(action);
                self.gestures.spent_at = Some(pixel);
                None
            }
            Gesture::Span => Some(Box::new(Span::begin(self, at, pixel))),
            Gesture::Joints => self.press_road_handle(pixel).or_else(|| self.press_joint(at, pixel)),
            _ => Some(Box::new(Stroke::begin(self, at)?)),
        }
    }

    /// The chosen tool, if it is the one that the left button uses.
    fn tool_in_use(&self) -> Option<&'static str> {
        (self.palette.mode() == Mode::Tool).then_some(self.palette.tool)
    }

    fn follow_tool(&mut self) {
        let tool = self.tool_in_use();
        if std::mem::replace(&mut self.gestures.tool, tool) != tool {
            if self.is_sketching() {
                self.cancel_drag();
            }
            self.forget_gestures();
        }
    }

    /// Whether a drag is under way that changes nothing until it ends.
    fn is_sketching(&self) -> bool {
        self.pointer.drag::<Span>().is_some()
            || self.pointer.drag::<roads::HandleDrag>().is_some()
            || self.pointer.drag::<joints::Trace>().is_some()
    }

    fn has_left(&self, pixel: Vec2) -> bool {
        self.pointer.pixel.is_none_or(|now| now.distance(pixel) > CLICK_PIXELS)
    }
}
