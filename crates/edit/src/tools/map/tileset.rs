//! `map.tileset`.

use highground_map::{ContentPack, Map, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{EditError, Gesture, Tool, WholeMap};

/// Swaps the tileset. Layers keep their numbers.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetTileset {
    /// The id of a tileset in the content pack; if empty, its first.
    #[schemars(extend("x-picks" = "tileset"))]
    tileset: String,
}

impl Tool for SetTileset {
    const ID: &str = "map.tileset";
    const NAME: &str = "Tileset";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let tilesets = &whole.pack.tilesets;
        let tileset =
            if self.tileset.is_empty() { tilesets.first() } else { whole.pack.tileset(&self.tileset) };
        let known = tilesets.iter().map(|tileset| tileset.id.as_str());
        let tileset = tileset.ok_or_else(|| EditError::unknown("tileset", &self.tileset, known))?;
        Ok(whole.map.edit_info(|info| info.tileset.clone_from(&tileset.id))?)
    }

    fn pick(map: &Map, _: &ContentPack, _: Point) -> Option<Value> {
        Some(json!({"tileset": map.info().tileset}))
    }
}
