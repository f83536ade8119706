//! Tools for water.

mod erase;
mod fill;
mod paint;

use highground_map::{Map, Point};
use serde_json::{Value, json};

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<paint::PaintWater>();
    registry.register::<fill::FillWater>();
    registry.register::<erase::EraseWater>();
}

fn pick_height(map: &Map, at: Point) -> Option<Value> {
    Some(json!({"height": map.surface().water(at)?.height}))
}
