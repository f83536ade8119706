//! The one thread that changes the map: it runs edits in the order that they came, and saves them.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use highground_map::{ContentHash, Map, Patch};
use tungstenite::Bytes;

use super::Hub;
use super::room::Step;
use super::store::Store;
use crate::protocol::{Edit, Form, FromServer, Hex, Verdict, encode};
use crate::{NetError, lock};

/// A script that takes longer is sent as its result, rather than have every client run it too.
const QUICK: Duration = Duration::from_millis(50);
/// A patch is quicker to apply than its script is to run, so one that is no larger than this is always sent.
const SMALL_PATCH: usize = 6 << 10;
const MOST_CONFLICTS: usize = 8;
const LONGEST_REFUSAL: usize = 1000;

pub(super) struct Submission {
    pub(super) author: Hex,
    pub(super) edit: Edit,
    pub(super) data: Bytes,
}

pub(super) struct Keeper {
    pub(super) hub: Arc<Hub>,
    pub(super) store: Store,
    pub(super) map: ContentHash,
}

impl Keeper {
    pub(super) fn run(mut self, queue: &Receiver<Option<Submission>>) -> Result<Map, NetError> {
        loop {
            match queue.recv_timeout(self.store.time_to_save()) {
                Ok(Some(submission)) => self.take(&submission),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
            }
            if self.store.time_to_save().is_zero() {
                self.store.save_or_warn(self.map.map());
            }
        }
        self.store.close(self.map.map()).map(|()| self.map.map().clone())
    }

    fn take(&mut self, submission: &Submission) {
        let Submission { author, edit, .. } = *submission;
        if edit.number <= self.hub.room.last_edit(author) {
            return;
        }
        let mut verdict = Verdict { number: edit.number, ..Verdict::default() };
        let step = match self.make_step(submission, &mut verdict) {
            Ok(step) => step,
            // With no verdict, its author sends it again to the next server.
            Err(_) if self.hub.progress.report(0.0).is_err() => return,
            Err(refusal) => {
                verdict.refusal = Some(refusal.chars().take(LONGEST_REFUSAL).collect());
                None
            }
        };
        if edit.saves {
            self.store.save_or_warn(self.map.map());
        }
        self.hub.room.publish(author, verdict, step.map(|step| (step, self.map.clone())));
    }

    fn make_step(
        &mut self,
        Submission { edit, data, .. }: &Submission,
        verdict: &mut Verdict,
    ) -> Result<Option<Step>, String> {
        let (before, started) = (self.map.map(), Instant::now());
        let after = match edit.form {
            Form::Script => {
                let tools = lock(&self.hub.tools).clone();
                tools.run(data, before, &self.hub.progress)?
            }
            Form::Patch => {
                let mut map = before.clone();
                let conflicts = Patch::from_bytes(data).and_then(|patch| patch.merge_into(&mut map));
                verdict.conflicts = in_words(&conflicts.map_err(|error| error.to_string())?);
                map
            }
        };
        let is_quick = started.elapsed() < QUICK;
        let patch = Patch::between(before, &after);
        if patch.is_empty() {
            return Ok(None);
        }
        let (patch, mut next) = (patch.to_bytes(), self.map.clone());
        let hash = Hex(next.update(&after));
        self.store.append([self.map.value(), hash.0], &patch)?;
        self.map = next;
        let step = *verdict.step.insert(self.hub.room.next_step());
        let message = |form, data: &[u8]| encode(&FromServer::Step { step, hash, form }, data);
        let is_replayed = edit.form == Form::Script && is_quick && data.len().max(SMALL_PATCH) < patch.len();
        Ok(Some(Step {
            as_patch: message(Form::Patch, &patch),
            as_script: is_replayed.then(|| message(Form::Script, data)),
        }))
    }
}

fn in_words(conflicts: &Patch) -> Vec<String> {
    let places = conflicts.differences();
    let more = places.len().checked_sub(MOST_CONFLICTS).filter(|more| *more > 0);
    let lines = places.iter().take(MOST_CONFLICTS).map(|place| place.to_string().chars().take(200).collect());
    lines.chain(more.map(|more| format!("and {more} more"))).collect()
}
