//! Going back or forward to any step.

use std::time::{Duration, Instant};

use crate::session::Session;

/// How much of a frame a long way may take.
const BUDGET: Duration = Duration::from_millis(3);

impl Session {
    /// Undoes or redoes until this many steps are done, over as many frames as that takes.
    pub(crate) fn travel_to(&mut self, steps: usize) {
        self.cancel_drag();
        self.cancel_steps();
        self.drop_line();
        self.review.destination = Some(steps);
        self.wake_within(Duration::ZERO);
    }

    /// Whatever the user starts meanwhile ends the journey, as does a step that cannot be taken.
    pub(super) fn travel_on(&mut self) {
        let Some(destination) = self.review.destination.take() else { return };
        let started = Instant::now();
        while self.steps_done() != destination && !self.pointer.is_dragging() && !self.is_busy() {
            let done = self.steps_done();
            if done > destination {
                self.undo()
            } else {
                self.redo()
            }
            if self.steps_done() == done {
                return;
            }
            if started.elapsed() > BUDGET {
                self.review.destination = Some(destination);
                return self.wake_within(Duration::ZERO);
            }
        }
    }
}
