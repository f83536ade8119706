//! `map.rules`.

use highground_map::{ContentPack, Fixed, Map, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::tools::put;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Changes how pathing follows from the ground. Settings that are left out stay as they are.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetRules {
    /// Ground this many metres from a wall is cliff; at most four cells.
    #[schemars(range(min = 0, max = 256))]
    cliff_margin: Option<Fixed>,
    /// Ground steeper than this many degrees cannot be walked on.
    #[schemars(range(min = 0, max = 89))]
    walk_slope: Option<Fixed>,
    /// Ground steeper than this many degrees cannot be built on.
    #[schemars(range(min = 0, max = 89))]
    build_slope: Option<Fixed>,
    /// Whether shallow water can be built in.
    build_in_shallows: Option<bool>,
}

impl Tool for SetRules {
    const ID: &str = "map.rules";
    const NAME: &str = "Rules";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        Ok(whole.map.edit_rules(|rules| {
            put(&mut rules.cliff_margin, self.cliff_margin);
            put(&mut rules.walk_slope, self.walk_slope);
            put(&mut rules.build_slope, self.build_slope);
            put(&mut rules.build_in_shallows, self.build_in_shallows);
        })?)
    }

    fn pick(map: &Map, _: &ContentPack, _: Point) -> Option<Value> {
        Some(json!(map.rules()))
    }
}
