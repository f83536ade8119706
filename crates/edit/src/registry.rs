//! The tools that actions can name.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use highground_map::{ContentPack, Map, Point};
use serde::Serialize;
use serde_json::{Map as JsonObject, Value};

use crate::tool::RunningTool;
use crate::{EditError, Gesture, Tool, schema, tools};

/// All that a panel, a manual or a script needs to know of a tool.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ToolInfo {
    /// What actions name it by.
    pub id: &'static str,
    /// What people call it.
    pub name: &'static str,
    /// The group that it belongs to.
    pub category: &'static str,
    /// What it does, from its doc comment.
    pub description: String,
    /// How points become dabs.
    pub gesture: Gesture,
    /// The JSON Schema of its settings.
    pub settings: Value,
    /// How many points an action of it can have.
    #[serde(skip)]
    pub points: RangeInclusive<usize>,
    #[serde(skip)]
    parse: fn(Value) -> serde_json::Result<Box<dyn RunningTool>>,
    #[serde(skip)]
    pick: fn(&Map, &ContentPack, Point) -> Option<Value>,
    #[serde(skip)]
    why_idle: fn(bool) -> &'static str,
}

impl ToolInfo {
    /// The settings that would make the tool repeat what is at a point, if that has a meaning for it.
    pub fn pick(
        &self,
        map: &Map,
        pack: &ContentPack,
        at: impl Into<Point>,
    ) -> Option<JsonObject<String, Value>> {
        serde_json::from_value((self.pick)(map, pack, at.into())?).ok()
    }

    pub(crate) fn why_idle(&self, invert: bool) -> &'static str {
        (self.why_idle)(invert)
    }

    pub(crate) fn start(
        &self,
        settings: &JsonObject<String, Value>,
    ) -> Result<Box<dyn RunningTool>, EditError> {
        let mut settings = Value::Object(settings.clone());
        schema::conform(&self.settings, &mut settings, "settings")?;
        (self.parse)(settings).map_err(|error| EditError::Invalid(format!("settings: {error}")))
    }
}

/// A list of tools. The default has the built-in ones, which are registered as any other is.
///
/// ```
/// use highground_edit::{Document, Gesture};
/// use highground_map::{Layout, Map};
///
/// let document = Document::new(Map::new(Layout::new(32, 32))?);
/// assert_eq!(document.registry().find("road.draw")?.gesture, Gesture::Joints);
/// assert!(document.registry().find("road.pave").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Registry {
    tools: Arc<Vec<ToolInfo>>,
}

impl Default for Registry {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| {
            let mut registry = Registry { tools: Arc::default() };
            tools::register_all(&mut registry);
            registry
        });
        BUILT_IN.clone()
    }
}

impl Registry {
    /// Adds a tool, in place of any with the same id.
    pub fn register<T: Tool>(&mut self) {
        let mut settings = schema::of::<T>();
        settings["additionalProperties"] = false.into();
        let tool = ToolInfo {
            id: T::ID,
            name: T::NAME,
            category: T::CATEGORY,
            description: settings["description"].as_str().unwrap_or_default().replace('\n', " "),
            gesture: T::GESTURE,
            settings,
            points: T::POINTS,
            pick: T::pick,
            why_idle: T::why_idle,
            parse: |settings| Ok(Box::new(serde_json::from_value::<T>(settings)?)),
        };
        let tools = Arc::make_mut(&mut self.tools);
        match tools.iter_mut().find(|other| other.id == T::ID) {
            Some(other) => *other = tool,
            None => tools.push(tool),
        }
    }

    /// Every tool, in the order of registration.
    pub fn tools(&self) -> &[ToolInfo] {
        &self.tools
    }

    /// The tool with this id, in any letter case.
    pub fn find(&self, id: &str) -> Result<&ToolInfo, EditError> {
        let known = self.tools.iter().map(|tool| tool.id).chain(["undo", "redo"]);
        self.tools
            .iter()
            .find(|tool| tool.id.eq_ignore_ascii_case(id))
            .ok_or_else(|| EditError::unknown("tool", id, known))
    }
}
