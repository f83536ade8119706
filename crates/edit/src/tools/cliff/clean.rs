//! `cliff.clean`.

use highground_map::{Lattice, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::levels::cleaned;
use crate::ground::rims::Edges;
use crate::{Canvas, Dab, EditError, Gesture, Tool, WholeMap};

/// Removes lone spikes, pits and slivers from the cliff levels.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Clean {
    /// Whatever is narrower than so many cells goes.
    #[schemars(range(min = 1, max = 8))]
    narrowest: u8,
    #[serde(flatten)]
    edges: Edges,
}

impl Default for Clean {
    fn default() -> Self {
        Self { narrowest: 1, edges: Edges::default() }
    }
}

impl Tool for Clean {
    const ID: &str = "cliff.clean";
    const NAME: &str = "Clean up";
    const CATEGORY: &str = "Cliffs";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let (view, cells) = (canvas.view(), i32::from(self.narrowest));
        let around = view.sites_between(Lattice::Vertices, dab.bounds()).grown(2 * cells + 1);
        let levels = view.read(&layers::LEVEL, around);
        if !levels.sites.is_empty() {
            let clean = cleaned(&levels, cells);
            canvas.select(&layers::LEVEL, dab, |vertex, _| clean[vertex]);
        }
    }

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        self.edges.apply(whole, whole.progress)
    }

    fn why_idle(_: bool) -> &'static str {
        "there are no spikes, pits or slivers here"
    }
}
