//! `cliff.raise`.

use highground_map::{Level, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::rims::Edges;
use crate::{Canvas, Dab, EditError, Gesture, Note, Tool, View, WholeMap};

/// Paints a plateau one level above where the stroke began. Inverted, it digs one level below.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct RaiseCliff {
    #[serde(flatten)]
    edges: Edges,
    #[serde(skip)]
    target: Level,
    #[serde(skip)]
    at_limit: Option<&'static str>,
}

impl Tool for RaiseCliff {
    const ID: &str = "cliff.raise";
    const NAME: &str = "Raise cliff";
    const CATEGORY: &str = "Cliffs";
    const GESTURE: Gesture = Gesture::Select;

    fn begin(&mut self, view: View, dab: &Dab) -> Result<(), EditError> {
        let Level(start) = view.get(&layers::LEVEL, view.nearest_vertex(dab.center)).unwrap_or_default();
        let target = if dab.invert { start.saturating_sub(1) } else { start.saturating_add(1) };
        self.target = Level(target).min(view.layout().top_level);
        self.at_limit = (self.target == Level(start)).then_some(if dab.invert { "lowest" } else { "top" });
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let limit = if dab.invert { Level::min } else { Level::max };
        canvas.select(&layers::LEVEL, dab, |_, level| limit(level, self.target));
    }

    fn end(&mut self, canvas: &mut Canvas) {
        if let Some(limit) = self.at_limit {
            canvas.note(Note::warning(format!(
                "the stroke began on the map's {limit} level, {}",
                self.target.0
            )));
        }
    }

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        self.edges.apply(whole, whole.progress)
    }
}
