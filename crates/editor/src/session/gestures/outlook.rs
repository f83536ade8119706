//! Trying the next action on a copy of the map behind the frame, one trial at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use highground::edit::{Action, Gesture, Progress};
use highground::map::{ContentPack, Map};

use super::prospect::Prospect;
use super::roads::HandleDrag;
use super::span::Span;
use crate::session::Session;
use crate::session::jobs::{Job, Notice};

/// A trial that is out of date may go on this long. Stopping it at once would show nothing while the pointer moves.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Outlook {
    /// What the latest trial is of. Without one, its result is not wanted.
    asked: Option<Question>,
    trial: Option<Trial>,
    latest: Option<Arc<Prospect>>,
    /// Whether the session's preview is the map of a prospect.
    is_previewed: bool,
}

struct Question {
    action: Action,
    map: Map,
    pack: Arc<ContentPack>,
}

/// It is stopped through a `Progress` of its own, so that its job counts as running until its thread is done.
struct Trial {
    job: Job,
    progress: Progress,
    began: Instant,
}

impl Outlook {
    pub(super) fn clear(&mut self) {
        self.latest = None;
        self.stop();
    }

    fn stop(&mut self) {
        self.asked = None;
        self.trial.iter().for_each(|trial| trial.progress.cancel());
    }
}

impl Session {
    /// What a click would do now, or letting go of a drag.
    pub(crate) fn prospect(&self) -> Option<&Arc<Prospect>> {
        // Straight after a click, a second one would find the first in its way. Showing that would look like a failure.
        let is_spent = |prospect: &Prospect| {
            self.gestures.spent_at.is_some() && (prospect.is_refused || !prospect.figures.is_empty())
        };
        self.gestures.outlook.latest.as_ref().filter(|prospect| !is_spent(prospect))
    }

    pub(super) fn update_outlook(&mut self) {
        match self.next_action() {
            Some(action) => self.try_out(action),
            None => self.gestures.outlook.clear(),
        }
        self.update_preview();
    }

    fn next_action(&self) -> Option<Action> {
        if self.tool_in_use().is_none() || self.document.is_stroking() || self.is_busy() || self.is_picking()
        {
            return None;
        }
        match self.gesture() {
            Gesture::WholeMap => None,
            Gesture::Span => self.pointer.drag::<Span>()?.action(self.tool_action()),
            Gesture::Joints => match self.pointer.drag::<HandleDrag>() {
                Some(drag) => drag.action(self.tool_action()),
                None => self.drafted_action(),
            },
            _ => self.aimed_point().map(|at| self.tool_action().at(at)),
        }
    }

    fn try_out(&mut self, action: Action) {
        let (map, pack, outlook) = (self.document.map(), self.document.pack(), &mut self.gestures.outlook);
        let is_same =
            |asked: &Question| asked.action == action && asked.map == *map && Arc::ptr_eq(&asked.pack, pack);
        if outlook.asked.as_ref().is_some_and(is_same) {
            return;
        }
        if let Some(trial) = outlook.trial.as_ref().filter(|trial| trial.job.is_running()) {
            match GRACE.checked_sub(trial.began.elapsed()) {
                Some(left) => self.wake_within(left),
                None => outlook.stop(),
            }
            return;
        }
        outlook.asked = Some(Question { action: action.clone(), map: map.clone(), pack: pack.clone() });
        let (fork, swatch, progress) =
            (self.document.fork(), self.stamp_swatch().cloned(), Progress::default());
        let watched = progress.clone();
        let job = self.start_job(
            Notice::Quiet,
            move |_| Prospect::of(&fork, action, swatch.as_deref(), &watched),
            |session, prospect| {
                let outlook = &mut session.gestures.outlook;
                if outlook.asked.is_some() {
                    outlook.latest = Some(Arc::new(prospect));
                }
            },
        );
        self.gestures.outlook.trial = Some(Trial { job, progress, began: Instant::now() });
    }

    /// A slope, and a road that is pulled by a handle, show as they will be. That lasts until they are so.
    fn update_preview(&mut self) {
        let is_slope = self.palette.tool == "height.slope" && self.pointer.drag::<Span>().is_some();
        let is_wanted = is_slope || self.pointer.drag::<HandleDrag>().is_some();
        let map = self.prospect().filter(|_| is_wanted).map(|prospect| prospect.map.clone());
        if map.is_some() || (self.gestures.outlook.is_previewed && !self.is_applying()) {
            self.gestures.outlook.is_previewed = map.is_some();
            self.preview = map;
        }
    }
}
