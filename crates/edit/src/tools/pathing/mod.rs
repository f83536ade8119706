//! Tools for pathing overrides.

mod clear;
mod paint;

use highground_map::pack::Effect;
use highground_map::{Lattice, Map, Point, layers};
use serde_json::{Value, json};

use crate::Registry;
use crate::whole_map::site_at;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<paint::PaintOverride>();
    registry.register::<clear::ClearOverrides>();
}

fn pick_effect(map: &Map, at: Point) -> Option<Value> {
    use Effect::{BlocksSight, Buildable, Flyable, Unbuildable, Unflyable, Unwalkable, Walkable};
    let square = site_at(map.layout(), Lattice::Texels(map.layout().pathing_resolution), at.to_dvec2());
    let overrides = map.get(&layers::OVERRIDES, square)?;
    let effects = [Unwalkable, Walkable, Unbuildable, Buildable, Unflyable, Flyable, BlocksSight];
    Some(json!({"effect": effects.into_iter().find(|&effect| overrides.has(effect))?}))
}
