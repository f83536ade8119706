//! The only ways in which the map is changed, so that the journal and a recording see every step.

use std::collections::VecDeque;

use highground::edit::{Action, Document, EditError, Gesture, Note, Outcome, Progress};
use highground::map::{Map, MapError};

use super::Session;
use super::jobs::{Job, Notice};

/// Is given the map as it was before the action.
type Sequel = Box<dyn FnOnce(&mut Session, &Map) + Send + Sync>;

#[derive(Default)]
pub(super) struct Steps {
    running: Job,
    is_whole_map: bool,
    waiting: VecDeque<(Option<&'static str>, Action, Sequel)>,
}

impl Session {
    /// Runs an action behind the frame, after those that were asked for before it, and makes it a step.
    pub(crate) fn apply(&mut self, action: Action) {
        self.apply_then(action, |_, _| {});
    }

    /// [`Session::apply`], and then `sequel` with the map as it was before, unless the action failed.
    pub(crate) fn apply_then(
        &mut self,
        action: Action,
        sequel: impl FnOnce(&mut Session, &Map) + Send + Sync + 'static,
    ) {
        self.apply_as(None, action, sequel);
    }

    /// [`Session::apply_then`], with a name for the step in place of its tool's.
    pub(crate) fn apply_as(
        &mut self,
        name: Option<&'static str>,
        action: Action,
        sequel: impl FnOnce(&mut Session, &Map) + Send + Sync + 'static,
    ) {
        if self.refuses(|session| session.tool_refusal(&action.tool)) {
            return;
        }
        if !self.is_applying() {
            // Whatever still waits came after an action that was cancelled.
            self.steps.waiting.clear();
        }
        self.steps.waiting.push_back((name, action, Box::new(sequel)));
        self.start_next_action();
    }

    /// Makes one step of whatever `work` does to a fork behind the frame, and then gives `sequel` its result.
    pub(super) fn apply_work<T: Send + 'static>(
        &mut self,
        name: &str,
        work: impl FnOnce(&mut Document, &Progress) -> T + Send + 'static,
        sequel: impl FnOnce(&mut Session, T) + Send + 'static,
    ) {
        self.end_drag();
        if self.refuses(Self::step_refusal) {
            return;
        }
        let (mut fork, name) = (self.document.fork(), name.to_owned());
        let running = self.start_job(
            Notice::Cancellable(name.clone()),
            move |progress| (work(&mut fork, progress), fork),
            move |session, (result, fork)| {
                let before = session.document.map().clone();
                session.document.adopt(&name, fork);
                session.keep_step(None);
                sequel(session, result);
                session.follow_map(&before);
                session.start_next_action();
            },
        );
        self.steps = Steps { running, is_whole_map: true, waiting: VecDeque::new() };
    }

    /// Whether an action is running, whose result will replace the map.
    pub(crate) fn is_applying(&self) -> bool {
        self.steps.running.is_running()
    }

    /// Whether the action that is running came of a click or a key, and so should soon be over.
    pub(crate) fn is_applying_briefly(&self) -> bool {
        self.is_applying() && !self.steps.is_whole_map
    }

    /// Whether the map is about to be replaced, so that an edit now would be lost.
    pub(crate) fn is_busy(&self) -> bool {
        self.is_applying() || self.is_opening()
    }

    fn step_refusal(&self) -> Option<&'static str> {
        self.change_refusal()
            .or(self.is_busy().then_some("Something else is under way; try again when it is done"))
    }

    pub(super) fn wait_for_brief_action(&mut self) {
        while self.is_applying_briefly() {
            self.wait_for(&self.steps.running.clone());
        }
    }

    /// Makes a quick change that no tool makes, as one step. Says whether it went through.
    pub(crate) fn edit(&mut self, name: &str, edit: impl FnOnce(&mut Map) -> Result<(), MapError>) -> bool {
        self.end_drag();
        if self.refuses(Self::step_refusal) {
            return false;
        }
        let result = self.document.edit(name, edit).inspect_err(|error| self.warn(error.to_string()));
        self.keep_step(None);
        result.is_ok()
    }

    /// Says whether it has begun.
    pub(super) fn begin_stroke(&mut self, action: &Action) -> bool {
        !self.refuses(|session| session.tool_refusal(&action.tool))
            && self.document.begin_stroke(action).inspect_err(|error| self.warn(error.to_string())).is_ok()
    }

    /// Makes the stroke under way a step.
    pub(crate) fn end_stroke(&mut self) {
        let outcome = self.document.end_stroke();
        self.conclude(outcome);
    }

    pub(crate) fn undo(&mut self) {
        if !self.pointer.is_dragging() && !self.drafted_joints().is_empty() {
            return self.take_joint_back();
        }
        self.travel("undo", "Undid", self.undo_name().map(str::to_owned));
    }

    pub(crate) fn redo(&mut self) {
        self.travel("redo", "Redid", self.redo_name().map(str::to_owned));
    }

    /// Stops the action that is running and those that wait, and says whether there was one.
    pub(crate) fn cancel_steps(&mut self) -> bool {
        let was_applying = self.is_applying();
        std::mem::take(&mut self.steps).running.cancel();
        if was_applying {
            self.say("Cancelled");
        }
        was_applying
    }

    /// What is under way is the last thing that the user did, so that is what undo takes back.
    fn travel(&mut self, word: &str, verb: &str, step: Option<String>) {
        if self.cancel_drag() | self.cancel_steps() || self.is_opening() || self.refuses(Self::change_refusal)
        {
            return;
        }
        let Some(step) = step else { return self.say(format!("Nothing to {word}")) };
        if self.sharing.is_some() {
            self.travel_in_shared_map(word == "undo");
        } else {
            let outcome = self.document.apply(&Action::new(word));
            if !self.conclude(outcome) {
                return;
            }
        }
        self.say(format!("{verb} {step}"));
    }

    fn start_next_action(&mut self) {
        if self.is_applying() {
            return;
        }
        self.end_stroke_if_any();
        let Some((name, action, sequel)) = self.steps.waiting.pop_front().filter(|_| !self.is_opening())
        else {
            return;
        };
        let tool = self.document.registry().find(&action.tool).ok();
        let name = name.unwrap_or(tool.map_or("", |tool| tool.name));
        self.steps.is_whole_map = tool.is_some_and(|tool| tool.gesture == Gesture::WholeMap);
        let mut fork = self.document.fork();
        self.steps.running = self.start_job(
            Notice::Cancellable(name.into()),
            move |progress| (fork.apply_watched(&action, progress), fork),
            move |session, (outcome, fork)| {
                let before = session.document.map().clone();
                session.document.adopt(name, fork);
                if session.conclude(outcome) {
                    sequel(session, &before);
                }
                session.follow_map(&before);
                session.start_next_action();
            },
        );
    }

    fn end_stroke_if_any(&mut self) {
        if self.document.is_stroking() {
            self.end_drag();
        }
    }

    /// A whole-map action can change what the camera and the palette took from the map.
    pub(super) fn follow_map(&mut self, before: &Map) {
        let map = self.document.map();
        self.navigation.wants_framing |= map.layout() != before.layout();
        if map.info().symmetry != before.info().symmetry {
            self.palette.symmetry = map.info().symmetry;
        }
    }

    fn conclude(&mut self, outcome: Result<Outcome, EditError>) -> bool {
        let Ok(outcome) = outcome.inspect_err(|error| self.warn(error.to_string())) else { return false };
        let nothing = (!outcome.changed).then(|| Note::status("That changed nothing"));
        self.message = outcome.notes.into_iter().max_by_key(|note| note.is_warning).or(nothing);
        self.message_since = None;
        self.keep_step(Some(&outcome.action));
        true
    }
}
