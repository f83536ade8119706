//! The chosen tool, the brush and each tool's settings: all that makes the next action.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use highground::edit::{Action, Brush, BrushImage, Registry};
use highground::prelude::{Map, Symmetry};
use serde_json::{Map as JsonObject, Value};

/// The number keys stand for these, in order. Any other category follows them, without a key.
const NUMBERED: [&str; 8] =
    ["Height", "Cliffs", "Paint", "Vegetation", "Decor", "Water", "Pathing", "Markers"];

pub(crate) struct Palette {
    pub(crate) tool: &'static str,
    pub(crate) brush: Brush,
    pub(crate) brush_image: Option<BrushImage>,
    pub(crate) symmetry: Symmetry,
    /// For each tool, the settings that differ from its defaults.
    settings: HashMap<&'static str, JsonObject<String, Value>>,
    /// That of the next action, so that a forecast of it comes true.
    seed: u64,
}

/// 53 bits, which JSON carries whole.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

/// The categories that have tools, each with its number key if it has one.
pub(crate) fn categories(registry: &Registry) -> Vec<(&'static str, Option<usize>)> {
    let mut categories = Vec::new();
    for tool in registry.tools() {
        let key = NUMBERED.iter().position(|name| *name == tool.category).map(|index| index + 1);
        if !categories.contains(&(tool.category, key)) {
            categories.push((tool.category, key));
        }
    }
    categories.sort_by_key(|(_, key)| key.unwrap_or(usize::MAX));
    categories
}

impl Palette {
    pub(super) fn new(map: &Map) -> Self {
        Self {
            tool: "height.raise",
            brush: Brush::default(),
            brush_image: None,
            symmetry: map.info().symmetry,
            settings: HashMap::new(),
            seed: fresh_seed(),
        }
    }

    pub(crate) fn settings_mut(&mut self) -> &mut JsonObject<String, Value> {
        self.settings.entry(self.tool).or_default()
    }

    /// Picks the first tool of a number key's category or, if one of them is chosen already, the next.
    pub(crate) fn press_number(&mut self, registry: &Registry, number: usize) {
        let category = NUMBERED.get(number.wrapping_sub(1));
        let tools: Vec<_> = registry.tools().iter().filter(|tool| Some(&tool.category) == category).collect();
        let next =
            tools.iter().position(|tool| tool.id == self.tool).map_or(0, |index| (index + 1) % tools.len());
        self.tool = tools.get(next).map_or(self.tool, |tool| tool.id);
    }

    /// One press of `[` or `]`.
    pub(crate) fn nudge_brush(&mut self, up: bool, is_strength: bool) {
        if is_strength {
            self.brush.strength =
                ((self.brush.strength * 10.0).round() + if up { 1.0 } else { -1.0 }).clamp(1.0, 10.0) / 10.0;
        } else {
            let radius = self.brush.radius * if up { 1.2 } else { 1.0 / 1.2 };
            self.brush.radius = ((radius * 10.0).round() / 10.0).clamp(0.5, 512.0);
        }
    }

    /// The next action, after which the seed is a new one.
    pub(super) fn take_action(&mut self, map: &Map, invert: bool) -> Action {
        let action = self.action(map, invert);
        self.seed = fresh_seed();
        action
    }

    /// With no points yet.
    pub(super) fn action(&self, map: &Map, invert: bool) -> Action {
        let mut action = Action::new(self.tool).symmetry(self.symmetry).seed(self.seed);
        (action.brush, action.brush_image) = (self.brush, self.brush_image.clone());
        action.settings = self.settings.get(self.tool).cloned().unwrap_or_default();
        action.symmetry_center = map.info().symmetry_center;
        action.invert = invert;
        action
    }
}
