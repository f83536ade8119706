//! `tree.erase`.

use highground_map::pack::PrototypeKind;
use highground_map::{ContentPack, Map, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_tree;
use crate::tools::choices::Mix;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Fells trees.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct EraseTrees {
    /// The kinds to remove; if empty, all.
    #[schemars(length(max = 256), extend("x-picks" = "trees"))]
    prototypes: Vec<String>,
    #[serde(skip)]
    mix: Mix,
}

impl Tool for EraseTrees {
    const ID: &str = "tree.erase";
    const NAME: &str = "Fell";
    const CATEGORY: &str = "Vegetation";
    const GESTURE: Gesture = Gesture::Select;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.mix = Mix::filter(view.pack(), PrototypeKind::Tree, &self.prototypes)?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        self.mix.erase(canvas, dab, is_tree);
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        Mix::pick(map, at, is_tree)
    }

    fn why_idle(_: bool) -> &'static str {
        "there are no such trees here"
    }
}
