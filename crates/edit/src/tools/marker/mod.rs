//! Tools for start locations, markers and regions.

mod base;
mod point;
mod region;
mod start;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Registry;
use crate::ground::bases::marker;
use crate::ground::direction;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<start::PlaceStart>();
    registry.register::<base::PlaceBase>();
    registry.register::<point::PlaceMarker>();
    registry.register::<region::PlaceRegion>();
}

/// A game's own values. A map keeps them as text, and a script may give numbers too.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
struct Properties(BTreeMap<String, Value>);

impl Properties {
    fn as_text(&self) -> BTreeMap<String, String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        self.0.iter().map(|(name, value)| (name.clone(), text(value))).collect()
    }
}
