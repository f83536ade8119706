//! Tools for start locations, markers and regions.

mod base;
mod point;
mod region;
mod start;

use std::collections::BTreeMap;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Registry;
use crate::ground::bases::marker;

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

/// The yaw of an offset, in degrees.
fn direction(offset: DVec2) -> f64 {
    libm::atan2(offset.x, offset.y).to_degrees()
}
