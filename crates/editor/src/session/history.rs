//! The user's steps: those of the document or, on a shared map, those of the client.

use super::Session;

impl Session {
    /// The oldest first. Those that have been undone come last.
    pub(crate) fn step_names(&self) -> Box<dyn ExactSizeIterator<Item = &str> + '_> {
        match &self.sharing {
            Some(sharing) => Box::new(sharing.step_names.iter().map(String::as_str)),
            None => Box::new(self.document.step_names()),
        }
    }

    pub(crate) fn steps_done(&self) -> usize {
        self.sharing.as_ref().map_or(self.document.steps_done(), |sharing| sharing.steps_done)
    }

    pub(crate) fn undo_name(&self) -> Option<&str> {
        let Some(sharing) = &self.sharing else { return self.document.undo_name() };
        Some(&sharing.step_names[sharing.steps_done.checked_sub(1)?])
    }

    pub(crate) fn redo_name(&self) -> Option<&str> {
        let Some(sharing) = &self.sharing else { return self.document.redo_name() };
        Some(sharing.step_names.get(sharing.steps_done)?)
    }

    pub(crate) fn history_memory(&self) -> usize {
        self.sharing
            .as_ref()
            .map_or(self.document.history_memory(), |sharing| sharing.client.history_memory())
    }
}
