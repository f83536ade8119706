//! The server's map with a client's own edits on top, and no network in sight. One edit is with the server at a
//! time, so by the time that an undo is sent, it is known what its step really did.

use std::collections::VecDeque;

use highground_edit::Action;
use highground_map::{Map, Patch};

use super::Answer;
use super::history::History;
use crate::protocol::Verdict;

const KEPT_ANSWERS: usize = 1024;

#[derive(Clone)]
pub(super) struct Pending {
    pub(super) number: u64,
    /// The step in the history that it makes, undoes or redoes.
    step: u64,
    name: String,
    /// With none, it is sent as its patch.
    pub(super) actions: Vec<Action>,
    /// What it is expected to do.
    pub(super) patch: Patch,
    /// Whether an earlier run of the server may have taken it without a word.
    is_doubtful: bool,
}

pub(super) struct Replica {
    pub(super) confirmed: Map,
    pending: VecDeque<Pending>,
    /// On the first of them, while its step is on the way.
    verdict: Option<Verdict>,
    /// `confirmed` with all of them, once it has been asked for.
    view: Option<Map>,
    numbers: u64,
    pub(super) history: History,
    pub(super) answers: VecDeque<Answer>,
}

impl Replica {
    pub(super) fn new(confirmed: Map) -> Self {
        let (pending, history, answers) = Default::default();
        Self { confirmed, pending, verdict: None, view: None, numbers: 0, history, answers }
    }

    pub(super) fn view(&mut self) -> Map {
        let with_pending = || {
            let mut map = self.confirmed.clone();
            self.pending.iter().for_each(|pending| pending.foresee(&mut map));
            map
        };
        self.view.get_or_insert_with(with_pending).clone()
    }

    pub(super) fn unconfirmed(&self) -> usize {
        self.pending.len()
    }

    pub(super) fn submit(&mut self, name: &str, actions: Vec<Action>, patch: Patch) {
        let step = self.numbers + 1;
        self.history.record(step, name, patch.clone());
        self.queue((step, name.into(), patch), actions);
    }

    pub(super) fn undo(&mut self) -> Option<()> {
        self.history.undo().map(|undo| self.queue(undo, Vec::new()))
    }

    pub(super) fn redo(&mut self) -> Option<()> {
        self.history.redo().map(|redo| self.queue(redo, Vec::new()))
    }

    fn queue(&mut self, (step, name, patch): (u64, String, Patch), actions: Vec<Action>) {
        self.numbers += 1;
        let pending = Pending { number: self.numbers, step, name, actions, patch, is_doubtful: false };
        self.view.iter_mut().for_each(|view| pending.foresee(view));
        self.pending.push_back(pending);
    }

    /// The edit to send, unless the server has it.
    pub(super) fn unanswered(&self) -> Option<&Pending> {
        self.pending.front().filter(|_| self.verdict.is_none())
    }

    /// What this step is expected to do, if it is this client's own.
    pub(super) fn foreseen(&self, step: u64) -> Option<&Patch> {
        self.verdict.as_ref().filter(|verdict| verdict.step == Some(step))?;
        Some(&self.pending.front()?.patch)
    }

    /// The server that had this edit is gone. Its actions might now run twice, but its patch cannot do so.
    pub(super) fn doubt(&mut self, number: u64) {
        if let Some(pending) = self.pending.front_mut().filter(|pending| pending.number == number) {
            (pending.actions, pending.is_doubtful) = (Vec::new(), true);
        }
    }

    pub(super) fn take_verdict(&mut self, verdict: Verdict) {
        let Some(pending) = self.unanswered().filter(|pending| pending.number == verdict.number) else {
            return;
        };
        let nothing = (!pending.is_doubtful).then(|| Patch::between(&self.confirmed, &self.confirmed));
        if self.verdict.insert(verdict).step.is_none() {
            self.conclude(nothing);
        }
    }

    pub(super) fn take_step(&mut self, step: u64, map: Map) {
        let before = std::mem::replace(&mut self.confirmed, map);
        self.view = None;
        if self.foreseen(step).is_some() {
            self.conclude(Some(Patch::between(&before, &self.confirmed)));
        }
    }

    /// It holds every edit that has had its verdict.
    pub(super) fn take_map(&mut self, map: Map) {
        (self.confirmed, self.view) = (map, None);
        self.conclude(None);
    }

    /// `effect` is what the first edit did, if that is known.
    fn conclude(&mut self, effect: Option<Patch>) {
        let Some(Verdict { step, refusal, conflicts, .. }) = self.verdict.take() else { return };
        let Some(edit) = self.pending.pop_front() else { return };
        if let Some(effect) = effect {
            match self.pending.iter_mut().find(|later| later.step == edit.step) {
                Some(reversal) => reversal.patch = effect.reversed(),
                None => self.history.correct(edit.step, effect),
            }
        }
        if refusal.is_some() {
            self.history.forget(edit.step);
        }
        if self.answers.len() == KEPT_ANSWERS {
            self.answers.pop_front();
        }
        self.answers.push_back(Answer { name: edit.name, changed: step.is_some(), refusal, conflicts });
        self.view = None;
    }
}

impl Pending {
    /// One that no longer fits the map shows nothing until the server has answered.
    fn foresee(&self, map: &mut Map) {
        _ = if self.actions.is_empty() {
            self.patch.merge_into(map).map(drop)
        } else {
            self.patch.apply(map)
        };
    }
}
