//! The steps that can be undone and redone, limited by memory rather than by count.

use std::collections::VecDeque;
use std::sync::Arc;

use highground_map::Patch;

/// The newest steps share their tiles with the map, which makes undoing them nearly free. Older ones are packed.
const UNPACKED_STEPS: usize = 16;
/// Packing a larger step would hold up the edit that pushed it back.
const LARGEST_TO_PACK: usize = 16 << 20;

pub(crate) struct Step {
    pub(crate) name: String,
    pub(crate) patch: Patch,
    memory: usize,
}

impl Step {
    fn new(name: &str, patch: Patch) -> Arc<Self> {
        Arc::new(Self { name: name.into(), memory: patch.memory(), patch })
    }
}

#[derive(Clone)]
pub(crate) struct History {
    steps: VecDeque<Arc<Step>>,
    /// How many of the steps are in the map; the rest have been undone.
    pub(crate) done: usize,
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
        let step = Step::new(name, patch);
        self.memory += step.memory;
        self.steps.push_back(step);
        let aged = self.steps.len().checked_sub(UNPACKED_STEPS + 1).map(|index| &mut self.steps[index]);
        if let Some(step) = aged.filter(|step| step.memory <= LARGEST_TO_PACK) {
            let packed = Step::new(&step.name, step.patch.packed());
            self.memory = self.memory - step.memory + packed.memory;
            *step = packed;
        }
        while self.memory > self.limit && self.steps.len() > 1 {
            self.memory -= self.steps.pop_front().map_or(0, |step| step.memory);
        }
        self.done = self.steps.len();
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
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
