//! The tools that actions can name.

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
    #[serde(skip)]
    parse: fn(Value) -> serde_json::Result<Box<dyn RunningTool>>,
}

impl ToolInfo {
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
#[derive(Clone, Debug)]
pub struct Registry {
    tools: Vec<ToolInfo>,
}

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Self { tools: Vec::new() };
        tools::register_all(&mut registry);
        registry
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
            parse: |settings| Ok(Box::new(serde_json::from_value::<T>(settings)?)),
        };
        match self.tools.iter_mut().find(|other| other.id == T::ID) {
            Some(other) => *other = tool,
            None => self.tools.push(tool),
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
