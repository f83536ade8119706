//! `map.patch`.

use highground_map::{Map, Patch};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, EditError, Gesture, Tool, WholeMap, inline};

/// Repeats a change that no other tool makes, such as a fix; the editor writes it into recorded scripts. Wherever it
/// changes something, the map must be as it was when the patch was made.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct ApplyPatch {
    /// The bytes of the patch, as a `data:` URL.
    patch: String,
}

impl Action {
    /// The action that makes this change, for when no other tool does.
    pub fn from_patch(patch: &Patch) -> Self {
        Self::new(ApplyPatch::ID)
            .setting("patch", inline::write("application/octet-stream", &patch.to_bytes()))
    }
}

impl Tool for ApplyPatch {
    const ID: &str = "map.patch";
    const NAME: &str = "Recorded change";
    const CATEGORY: &str = "Script";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        if self.patch.is_empty() {
            return Ok(());
        }
        if !inline::is_inline(&self.patch) {
            return Err(EditError::Invalid("settings.patch must be a data: URL".into()));
        }
        let patch = inline::read("settings.patch", &self.patch, |bytes| Ok(Patch::from_bytes(bytes)?))
            .map_err(EditError::Invalid)?;
        let misfit = patch.apply(whole.map).and_then(|()| {
            // Undoing a patch writes what it expects to find.
            let mut expected = whole.map.clone();
            patch.reversed().apply(&mut expected)?;
            Ok(first_difference(whole.before, &expected))
        });
        let misfit = misfit.unwrap_or_else(|error| Some(error.to_string()));
        misfit.map_or(Ok(()), |misfit| {
            Err(EditError::Invalid(format!(
                "this change was recorded on another map: {misfit}; start from the map as it was when the recording began"
            )))
        })
    }
}

fn first_difference(map: &Map, expected: &Map) -> Option<String> {
    let difference = Patch::between(map, expected);
    let in_layers = difference.changed_cells().map(|(layer, cells)| {
        format!("the {layer} layer differs at column {}, row {}", cells.min[0], cells.min[1])
    });
    let in_objects = difference.changed_objects().map(|(id, ..)| format!("object {id} differs"));
    let elsewhere = (!difference.is_empty()).then(|| "the map's own settings differ".into());
    in_layers.chain(in_objects).chain(elsewhere).next()
}
