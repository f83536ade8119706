//! `cliff.set`.

use highground_map::{ContentPack, Level, Map, Point, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ground::rims::Edges;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View, WholeMap};

/// Paints one cliff level.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetLevel {
    /// The level, up to the map's top level. New maps lie at 2.
    level: u8,
    #[serde(flatten)]
    edges: Edges,
}

impl Default for SetLevel {
    fn default() -> Self {
        Self { level: 2, edges: Edges::default() }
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

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        self.edges.apply(whole, whole.progress)
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        Some(json!({"level": map.surface().level(at)?}))
    }

    fn why_idle(_: bool) -> &'static str {
        "the ground is at that level already"
    }
}
