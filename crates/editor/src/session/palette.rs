//! The chosen tool, the brush and each tool's settings: all that makes the next action.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};

use highground::edit::{Action, Brush, BrushImage, Gesture, Registry, ToolInfo};
use highground::prelude::{Map, Symmetry};
use serde_json::{Map as JsonObject, Value};

use super::overlays::Probe;
use super::settings::Settings;

pub(crate) const SELECT_TOOL: &str = "decor.select";

/// The categories that come first, in order. Any other follows them.
const ORDER: [&str; 10] =
    ["Height", "Cliffs", "Paint", "Vegetation", "Decor", "Water", "Pathing", "Markers", "Roads", "Stamps"];

/// A value that keys and drags in the view can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dial {
    Radius,
    Hardness,
    Strength,
    /// What a stroke builds up to: a layer's weight, or the density of grass.
    Weight,
}

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Tool,
    Select,
    Probe(Probe),
}

pub(crate) struct Palette {
    pub(crate) tool: &'static str,
    /// In use in place of the tool, until a tool is chosen.
    pub(crate) probe: Option<Probe>,
    pub(crate) brush: Brush,
    pub(crate) brush_image: Option<BrushImage>,
    pub(crate) symmetry: Symmetry,
    /// The ids of the tools that may be used, unless all may.
    pub(super) allowed: Option<BTreeSet<&'static str>>,
    /// For each tool, the settings that differ from its defaults.
    settings: BTreeMap<String, JsonObject<String, Value>>,
    /// The tools that have been chosen, the latest last.
    used: Vec<&'static str>,
    /// That of the next action, so that a forecast of it comes true.
    seed: u64,
}

/// 53 bits, which JSON carries whole.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

/// Whether a tool is used on the ground, and so has a place in the left panel.
pub(crate) fn is_pointed(tool: &ToolInfo) -> bool {
    tool.gesture != Gesture::WholeMap && tool.category != "Script" && tool.id != SELECT_TOOL
}

impl Palette {
    pub(super) fn new(map: &Map) -> Self {
        Self {
            tool: "height.raise",
            brush: Brush::default(),
            brush_image: None,
            symmetry: map.info().symmetry,
            settings: BTreeMap::new(),
            probe: None,
            allowed: None,
            used: Vec::new(),
            seed: fresh_seed(),
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        match self.probe {
            Some(probe) => Mode::Probe(probe),
            None if self.tool == SELECT_TOOL => Mode::Select,
            None => Mode::Tool,
        }
    }

    pub(crate) fn allows(&self, tool: &str) -> bool {
        self.allowed.as_ref().is_none_or(|allowed| allowed.iter().any(|id| id.eq_ignore_ascii_case(tool)))
    }

    /// Those that are allowed.
    pub(crate) fn tools<'a>(&self, registry: &'a Registry) -> Vec<&'a ToolInfo> {
        registry.tools().iter().filter(|tool| self.allows(tool.id)).collect()
    }

    pub(crate) fn tools_of<'a>(&self, registry: &'a Registry, category: &str) -> Vec<&'a ToolInfo> {
        self.tools(registry)
            .into_iter()
            .filter(|tool| tool.category == category && is_pointed(tool))
            .collect()
    }

    /// Those that have tools for the left panel.
    pub(crate) fn categories(&self, registry: &Registry) -> Vec<&'static str> {
        let mut categories = Vec::new();
        for tool in self.tools(registry).into_iter().filter(|tool| is_pointed(tool)) {
            if !categories.contains(&tool.category) {
                categories.push(tool.category);
            }
        }
        categories
            .sort_by_key(|category| ORDER.iter().position(|name| name == category).unwrap_or(usize::MAX));
        categories
    }

    /// Unless it is not allowed. Selecting always is, since that changes nothing by itself.
    pub(crate) fn choose(&mut self, tool: &'static str) {
        if !self.allows(tool) && tool != SELECT_TOOL {
            return;
        }
        (self.tool, self.probe) = (tool, None);
        self.used.retain(|id| *id != tool);
        self.used.push(tool);
    }

    /// Those of the chosen tool that differ from its defaults.
    pub(crate) fn settings_mut(&mut self) -> &mut JsonObject<String, Value> {
        self.settings.entry(self.tool.into()).or_default()
    }

    pub(super) fn remember(&self, settings: &mut Settings) {
        (settings.tool, settings.brush) = (self.tool.into(), self.brush);
        settings.tool_settings = self.settings.clone();
        settings.tool_settings.retain(|_, changed| !changed.is_empty());
    }

    pub(super) fn recall(&mut self, settings: &Settings, registry: &Registry) {
        self.choose(
            registry
                .find(&settings.tool)
                .ok()
                .filter(|tool| is_pointed(tool))
                .map_or(self.tool, |tool| tool.id),
        );
        (self.brush, self.settings) = (settings.brush, settings.tool_settings.clone());
    }

    /// Chooses the tool of a category that was last in use, or its first.
    pub(crate) fn choose_category(&mut self, registry: &Registry, category: &str) {
        let tools = self.tools_of(registry, category);
        let latest = tools.iter().rev().max_by_key(|tool| self.used.iter().position(|id| *id == tool.id));
        self.choose(latest.map_or(self.tool, |tool| tool.id));
    }

    /// Chooses a category or, if one of its tools is in use already, the next.
    pub(crate) fn step_through(&mut self, registry: &Registry, category: &str) {
        let tools = self.tools_of(registry, category);
        match tools.iter().position(|tool| tool.id == self.tool && self.probe.is_none()) {
            Some(index) => self.choose(tools[(index + 1) % tools.len()].id),
            None => self.choose_category(registry, category),
        }
    }

    /// Turns a dial by so many presses of `]`, and says what it then reads.
    pub(crate) fn turn(&mut self, dial: Dial, notches: f64, registry: &Registry) -> String {
        let turn_share = |name: &str, share: &mut f64| {
            *share = (((*share + notches / 10.0) * 1000.0).round() / 1000.0).clamp(0.0, 1.0);
            format!("{name} {:.0}%", *share * 100.0)
        };
        match dial {
            Dial::Radius => {
                let radius = (self.brush.radius * 1.2f64.powf(notches)).clamp(0.5, 512.0);
                self.brush.radius = (radius * 1000.0).round() / 1000.0;
                format!("Radius {radius:.1} m")
            }
            Dial::Hardness => turn_share("Hardness", &mut self.brush.hardness),
            Dial::Strength => turn_share("Strength", &mut self.brush.strength),
            Dial::Weight => {
                let schema =
                    registry.find(self.tool).map_or(&Value::Null, |tool| &tool.settings["properties"]);
                let usual = [("weight", "Weight"), ("density", "Density")]
                    .into_iter()
                    .find_map(|(key, name)| Some((key, name, schema[key]["default"].as_f64()?)));
                let Some((key, name, usual)) = usual else { return "This tool has no target weight".into() };
                let mut share = self.settings_mut().get(key).and_then(Value::as_f64).unwrap_or(usual);
                let reading = turn_share(name, &mut share);
                if notches != 0.0 {
                    self.settings_mut().insert(key.into(), share.into());
                }
                reading
            }
        }
    }

    /// The next action, after which the seed is a new one.
    pub(crate) fn take_action(&mut self, map: &Map, invert: bool) -> Action {
        let action = self.action(map, invert);
        self.seed = fresh_seed();
        action
    }

    /// With no points yet.
    pub(crate) fn action(&self, map: &Map, invert: bool) -> Action {
        let mut action = Action::new(self.tool).symmetry(self.symmetry).seed(self.seed);
        (action.brush, action.brush_image) = (self.brush, self.brush_image.clone());
        action.settings = self.settings.get(self.tool).cloned().unwrap_or_default();
        action.symmetry_center = map.info().symmetry_center;
        action.invert = invert;
        action
    }
}
