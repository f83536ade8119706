//! `height.flatten`.

use highground_map::{Fixed, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::toward;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Levels hills toward the height where the stroke began. Cliffs and ramps stay.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Flatten {
    /// Which way the ground may move.
    direction: Direction,
    #[serde(skip)]
    target: Fixed,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Direction {
    /// Cuts and fills.
    #[default]
    Both,
    /// Only fills hollows.
    Up,
    /// Only cuts hills.
    Down,
}

impl Tool for Flatten {
    const ID: &str = "height.flatten";
    const NAME: &str = "Flatten";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, dab: &Dab) -> Result<(), EditError> {
        self.target = view.fine_height(dab.center);
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.blend(&layers::HEIGHT, dab, |_, height, weight| {
            let moved = toward(height, self.target.to_f64(), weight);
            match self.direction {
                Direction::Both => moved,
                Direction::Up => moved.max(height),
                Direction::Down => moved.min(height),
            }
        });
    }
}
