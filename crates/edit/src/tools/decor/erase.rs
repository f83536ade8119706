//! `decor.erase`.

use highground_map::pack::PrototypeKind;
use highground_map::{ContentPack, Map, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_decor;
use crate::tools::choices::Mix;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Removes decor, unless it is locked.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct EraseDecor {
    /// The kinds to remove; if empty, all.
    #[schemars(length(max = 256), extend("x-picks" = "decor"))]
    prototypes: Vec<String>,
    #[serde(skip)]
    mix: Mix,
}

impl Tool for EraseDecor {
    const ID: &str = "decor.erase";
    const NAME: &str = "Erase decor";
    const CATEGORY: &str = "Decor";
    const GESTURE: Gesture = Gesture::Select;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.mix = Mix::filter(view.pack(), PrototypeKind::Decor, &self.prototypes)?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        self.mix.erase(canvas, dab, is_decor);
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        Mix::pick(map, at, is_decor)
    }

    fn why_idle(_: bool) -> &'static str {
        "there is no such decor here, or it is locked"
    }
}
