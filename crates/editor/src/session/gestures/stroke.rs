//! A drag that paints as it goes.

use std::time::Duration;

use highground::edit::Gesture;
use highground::prelude::{Action, Fixed, Point};

use super::aim::pinned;
use crate::session::Session;
use crate::session::pointer::Drag;

/// Seconds between the dabs of a pointer that rests.
const REPEAT_SECONDS: f32 = 0.05;
/// A stall longer than this, such as a sleeping laptop, is not painted up for afterwards.
const LONGEST_FRAME: f32 = 1.0;
/// A click that slips by no more than this still places the one object that its ghost showed.
const SLIP: Fixed = Fixed::ONE;

pub(super) struct Stroke {
    last: Point,
    /// How long the pointer has rested there since the last dab.
    rested: f32,
    /// What the stroke becomes if it leaves its first point, when that has placed the one object of a ghost.
    if_dragged: Option<Action>,
}

impl Stroke {
    pub(super) fn begin(session: &mut Session, at: Point) -> Option<Self> {
        let action = session.take_tool_action();
        let (first, if_dragged) = match pinned(&session.document, &action) {
            Some(pinned) => (pinned, Some(action)),
            None => (action, None),
        };
        session.begin_stroke(&first.at(at)).then_some(Self { last: at, rested: 0.0, if_dragged })
    }
}

/// An error takes the stroke back, and the rest of the drag then does nothing.
fn extend(session: &mut Session, at: Point) {
    if session.document.is_stroking()
        && let Err(error) = session.document.extend_stroke(at)
    {
        session.warn(error.to_string());
    }
}

impl Drag for Stroke {
    fn update(&mut self, session: &mut Session) {
        let Some(at) = session.pointer.hover.map(Point::from).filter(|&at| at != self.last) else { return };
        if let Some(action) = self.if_dragged.take_if(|_| !self.last.is_within(SLIP, at)) {
            session.document.cancel_stroke();
            session.begin_stroke(&action.at(self.last));
        }
        if self.if_dragged.is_none() {
            (self.last, self.rested) = (at, 0.0);
            extend(session, at);
        }
    }

    fn rest(&mut self, session: &mut Session, seconds: f32) {
        if session.gesture() == Gesture::Paint && session.pointer.hover.is_some() && self.if_dragged.is_none()
        {
            session.wake_within(Duration::ZERO);
            self.rested += seconds.min(LONGEST_FRAME);
            while self.rested >= REPEAT_SECONDS {
                self.rested -= REPEAT_SECONDS;
                extend(session, self.last);
            }
        }
    }

    fn end(self: Box<Self>, session: &mut Session) {
        if session.document.is_stroking() {
            session.end_stroke();
            session.gestures.spent_at = session.pointer.pixel;
        }
    }

    fn cancel(self: Box<Self>, session: &mut Session) {
        session.document.cancel_stroke();
    }
}
