//! What an action would do, for a status line and for previews.

use std::collections::BTreeSet;

use highground_map::{LayerId, Map, Patch};

use crate::ground::rims;
use crate::text::counted;
use crate::{Action, Document, EditError, Note, Progress};

/// The result of an action that was tried on a copy of the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The map as it would be.
    pub map: Map,
    /// What the action would do, in a few words; a warning if it would do nothing, with the reason.
    pub summary: Note,
}

impl Document {
    /// Tries an action on a copy of the map, without any stroke under way.
    pub fn forecast(&self, action: &Action, progress: &Progress) -> Result<Forecast, EditError> {
        let mut trial = self.fork();
        let outcome = trial.apply_watched(action, progress)?;
        let summary = match outcome.notes.into_iter().max_by_key(|note| note.is_warning) {
            Some(note) => note,
            None if outcome.changed => Note::status(describe(self.settled_map(), trial.map())),
            None => Note::warning(self.registry().find(&action.tool)?.why_idle(action.invert)),
        };
        Ok(Forecast { map: trial.map().clone(), summary })
    }
}

fn describe(before: &Map, after: &Map) -> String {
    let patch = Patch::between(before, after);
    let layers: BTreeSet<_> = patch.changed_cells().map(|(layer, _)| layer).collect();
    let names: Vec<_> = layers
        .into_iter()
        .filter(|layer| !rims::is_record(layer, after.layout()))
        .map(LayerId::to_string)
        .collect();
    let mut parts = Vec::from_iter((!names.is_empty()).then(|| format!("changes {}", names.join(" and "))));
    for (verb, exists) in [("adds", (false, true)), ("changes", (true, true)), ("removes", (true, false))] {
        let objects = patch.changed_objects();
        match objects.filter(|(_, before, after)| (before.is_some(), after.is_some()) == exists).count() {
            0 => {}
            count => parts.push(format!("{verb} {}", counted(count, "object"))),
        }
    }
    if parts.is_empty() { "changes the map".into() } else { parts.join(", ") }
}
