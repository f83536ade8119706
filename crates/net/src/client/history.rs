//! A client's own steps. Undo and redo are the same: each reverses whatever its step did last.

use std::collections::VecDeque;

use highground_map::Patch;

const MEMORY_LIMIT: usize = 512 << 20;

struct Step {
    id: u64,
    name: String,
    /// What it did, or what its last undo or redo did.
    effect: Patch,
    memory: usize,
}

#[derive(Default)]
pub(super) struct History {
    /// In order of id.
    steps: VecDeque<Step>,
    pub(super) done: usize,
    pub(super) memory: usize,
}

impl History {
    pub(super) fn names(&self) -> Vec<String> {
        self.steps.iter().map(|step| step.name.clone()).collect()
    }

    /// `id` must be greater than all before it.
    pub(super) fn record(&mut self, id: u64, name: &str, effect: Patch) {
        self.memory -= self.steps.drain(self.done..).map(|step| step.memory).sum::<usize>();
        let memory = effect.memory();
        self.steps.push_back(Step { id, name: name.into(), effect, memory });
        self.memory += memory;
        while self.memory > MEMORY_LIMIT && self.steps.len() > 1 {
            self.memory -= self.steps.pop_front().map_or(0, |step| step.memory);
        }
        self.done = self.steps.len();
    }

    /// The id and name of the step, and the patch that undoes it.
    pub(super) fn undo(&mut self) -> Option<(u64, String, Patch)> {
        self.done = self.done.checked_sub(1)?;
        self.reverse(self.done, "Undo")
    }

    pub(super) fn redo(&mut self) -> Option<(u64, String, Patch)> {
        self.reverse(self.done, "Redo").inspect(|_| self.done += 1)
    }

    fn reverse(&mut self, index: usize, verb: &str) -> Option<(u64, String, Patch)> {
        let step = self.steps.get_mut(index)?;
        step.effect = step.effect.reversed();
        Some((step.id, format!("{verb} {}", step.name), step.effect.clone()))
    }

    /// On the server it had this effect, rather than the one foreseen.
    pub(super) fn correct(&mut self, id: u64, effect: Patch) {
        if let Ok(index) = self.steps.binary_search_by_key(&id, |step| step.id) {
            let (step, memory) = (&mut self.steps[index], effect.memory());
            self.memory = self.memory - step.memory + memory;
            (step.effect, step.memory) = (effect, memory);
        }
    }

    pub(super) fn forget(&mut self, id: u64) {
        if let Ok(index) = self.steps.binary_search_by_key(&id, |step| step.id) {
            self.memory -= self.steps.remove(index).map_or(0, |step| step.memory);
            self.done -= usize::from(index < self.done);
        }
    }
}
