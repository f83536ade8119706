//! `cliff.set`.

use highground_map::{Level, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Paints one cliff level.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetLevel {
    /// The level, up to the map's top level. New maps lie at 2.
    level: u8,
}

impl Default for SetLevel {
    fn default() -> Self {
        Self { level: 2 }
    }
}

impl Tool for SetLevel {
    const ID: &str = "cliff.set";
    const NAME: &str = "Set level";
    const CATEGORY: &str = "Cliffs";
    const GESTURE: Gesture = Gesture::Select;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        let (level, Level(top)) = (self.level, view.layout().top_level);
        if level > top {
            return Err(EditError::Invalid(format!(
                "settings.level is {level}; on this map it must be from 0 to {top}"
            )));
        }
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.select(&layers::LEVEL, dab, |_, _| Level(self.level));
    }
}
