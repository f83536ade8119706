//! Actions that are not brushed run behind the frame, since a fill or a whole-map action can take a while.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use highground::edit::{Action, Document, EditError, Note, Outcome, Progress};

use super::Session;

/// Most clicks are done within this, and then show in the same frame and never hold up the next click.
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) struct Task {
    name: &'static str,
    progress: Progress,
    /// Gives back the fork of the document that it worked in.
    thread: JoinHandle<(Document, Result<Outcome, EditError>)>,
}

impl Session {
    /// Runs the chosen whole-map action.
    pub(crate) fn run_on_whole_map(&mut self) {
        self.release();
        if !self.is_busy() {
            let action = self.palette.take_action(self.document.map(), false);
            self.start_task(action);
        }
    }

    /// The name of the action that is running, and how much of it is done.
    pub(crate) fn task_progress(&self) -> Option<(&'static str, f64)> {
        self.task.as_ref().map(|task| (task.name, task.progress.fraction()))
    }

    /// Whether the map is about to be replaced, so that an edit now would be lost.
    pub(crate) fn is_busy(&self) -> bool {
        self.task.is_some() || self.is_opening()
    }

    pub(super) fn start_task(&mut self, action: Action) {
        let name = self.document.registry().find(&action.tool).map_or("", |tool| tool.name);
        let (mut fork, progress, start) = (self.document.fork(), Progress::default(), Instant::now());
        let watched = progress.clone();
        let thread = thread::spawn(move || {
            let outcome = fork.apply_watched(&action, &watched);
            (fork, outcome)
        });
        while !thread.is_finished() && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_micros(500));
        }
        self.task = Some(Task { name, progress, thread });
        self.finish_task(false);
    }

    /// Makes the result a step, if it is ready or `waits`.
    pub(crate) fn finish_task(&mut self, waits: bool) {
        let Some(task) = self.task.take_if(|task| waits || task.thread.is_finished()) else { return };
        let Ok((fork, outcome)) = task.thread.join() else {
            self.message =
                Some(Note::warning(format!("An internal error stopped {}; the map is unchanged", task.name)));
            return;
        };
        self.wants_framing |= fork.map().layout() != self.document.map().layout();
        self.document.adopt(task.name, fork);
        self.report_outcome(outcome);
    }

    pub(crate) fn cancel_task(&mut self) {
        if let Some(task) = self.task.take() {
            task.progress.cancel();
            self.message = Some(Note::status(format!("Cancelled {}", task.name)));
        }
    }
}
