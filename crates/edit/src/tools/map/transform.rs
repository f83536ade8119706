//! `map.transform`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::relocation::{Orientation, Relocation};
use crate::{EditError, Gesture, Tool, WholeMap};

/// Turns or mirrors the whole map.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Transform {
    #[serde(flatten)]
    orientation: Orientation,
}

impl Tool for Transform {
    const ID: &str = "map.transform";
    const NAME: &str = "Turn or flip";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let layout = whole.before.layout();
        let relocation = Relocation::new(layout, self.orientation);
        let size = relocation.cells(layout.cells()).max.map(|side| side as u32);
        *whole.map = relocation.whole_map(whole.before, size, false, whole.progress)?;
        Ok(())
    }
}
