//! `map.resize`.

use highground_map::{ContentPack, Map, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ground::relocation::Relocation;
use crate::text::counted;
use crate::{EditError, Gesture, Note, Tool, WholeMap};

/// Changes the number of cells. Everything moves together, and what falls off is counted.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Resize {
    /// The new width and height in cells; if unset, as they are.
    #[schemars(inner(range(min = 2, max = 4096)))]
    size: Option<[u32; 2]>,
    /// The part of the map that stays where it is.
    anchor: Anchor,
    /// Continues the old edge's heights, levels, water and paint into new ground. Without it, new ground is flat.
    continue_edge: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Anchor {
    NorthWest,
    North,
    NorthEast,
    West,
    Center,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Anchor {
    /// How many halves of the growth go to the west, and to the north.
    fn halves(self) -> [i32; 2] {
        [self as i32 % 3, self as i32 / 3]
    }
}

impl Default for Resize {
    fn default() -> Self {
        Self { size: None, anchor: Anchor::Center, continue_edge: true }
    }
}

impl Tool for Resize {
    const ID: &str = "map.resize";
    const NAME: &str = "Resize";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (before, old) = (whole.before, whole.before.layout().cells());
        let size = self.size.unwrap_or(old.max.map(|side| side as u32));
        let growth = [0, 1].map(|axis| size[axis] as i32 - old.max[axis]);
        let shift = [0, 1].map(|axis| growth[axis] * self.anchor.halves()[axis] / 2);
        let relocation = Relocation::by(before.layout(), shift);
        *whole.map = relocation.whole_map(before, size, self.continue_edge, whole.progress)?;
        let cells = old.area() - relocation.cells(old).intersection(whole.map.layout().cells()).area();
        if cells > 0 {
            let (cells, objects) = (
                counted(cells, "cell"),
                counted(before.objects().len() - whole.map.objects().len(), "object"),
            );
            whole.notes.push(Note::warning(format!("{cells} and {objects} fell off the map")));
        }
        Ok(())
    }

    fn pick(map: &Map, _: &ContentPack, _: Point) -> Option<Value> {
        Some(json!({"size": [map.layout().width, map.layout().height]}))
    }
}
