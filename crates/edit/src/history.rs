//! The steps that can be undone and redone, limited by memory rather than by count.

use std::collections::VecDeque;
use std::sync::Arc;

use highground_map::Patch;

pub(crate) struct Step {
    pub(crate) name: String,
    pub(crate) patch: Patch,
    memory: usize,
}

#[derive(Clone)]
pub(crate) struct History {
    steps: VecDeque<Arc<Step>>,
    /// How many of the steps are in the map; the rest have been undone.
    done: usize,
    pub(crate) memory: usize,
    pub(crate) limit: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { steps: VecDeque::new(), done: 0, memory: 0, limit: 512 << 20 }
    }
}

impl History {
    pub(crate) fn clear(&mut self) {
        *self = Self { limit: self.limit, ..Self::default() };
    }

    /// The newest step stays whatever its size, so that the last edit can always be undone.
    pub(crate) fn record(&mut self, name: &str, patch: Patch) {
        self.memory -= self.steps.drain(self.done..).map(|step| step.memory).sum::<usize>();
        let memory = patch.memory();
        self.memory += memory;
        self.steps.push_back(Arc::new(Step { name: name.into(), patch, memory }));
        while self.memory > self.limit && self.steps.len() > 1 {
            self.memory -= self.steps.pop_front().map_or(0, |step| step.memory);
        }
        self.done = self.steps.len();
    }

    pub(crate) fn to_undo(&self) -> Option<&Step> {
        Some(self.steps.get(self.done.checked_sub(1)?)?)
    }

    pub(crate) fn to_redo(&self) -> Option<&Step> {
        Some(self.steps.get(self.done)?)
    }

    pub(crate) fn mark_undone(&mut self) {
        self.done -= 1;
    }

    pub(crate) fn mark_redone(&mut self) {
        self.done += 1;
    }
}
