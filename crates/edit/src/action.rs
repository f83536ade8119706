//! An edit as data. The mouse, scripts and tests all make these.

use std::sync::LazyLock;

use highground_map::{Point, Symmetry};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map as JsonObject, Value};

use crate::stroke::MAX_POINTS;
use crate::{Brush, BrushImage, BrushShape, EditError, Stamp, schema};

/// One use of a tool. Its JSON form is a line of a script.
///
/// ```
/// use highground_edit::Action;
/// use serde_json::json;
///
/// let action = Action::new("height.raise").at([10.0, 20.0]).radius(6.0).setting("amount", 1.5);
/// let line = json!({"tool": "height.raise", "at": [10, 20], "brush": {"radius": 6}, "settings": {"amount": 1.5}});
/// assert_eq!(Action::from_json(line)?, action);
/// # Ok::<(), highground_edit::EditError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "One use of a tool. Its JSON form is a line of a script.")]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// The id of the tool, or `undo` or `redo`.
    pub tool: String,
    /// One point is one dab or click; several are a stroke through them.
    #[serde(default)]
    #[schemars(length(max = MAX_POINTS))]
    pub at: Vec<Point>,
    /// The brush.
    #[serde(default)]
    pub brush: Brush,
    /// A grey picture in place of the brush's shape and falloff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub brush_image: Option<BrushImage>,
    /// What `stamp.place` places, if not the clipboard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub stamp: Option<Stamp>,
    /// The tool's own settings; those left out have their defaults.
    #[serde(default)]
    pub settings: JsonObject<String, Value>,
    /// How it is repeated across the map.
    #[serde(default)]
    pub symmetry: Symmetry,
    /// The centre of the symmetry, if not the map's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symmetry_center: Option<Point>,
    /// Decides whatever is random, and the ids of new objects.
    #[serde(default)]
    pub seed: u64,
    /// Does the opposite: lowers, erases or removes.
    #[serde(default)]
    pub invert: bool,
}

impl Action {
    /// With no points, and everything else at its default.
    pub fn new(tool: impl Into<String>) -> Self {
        Self {
            tool: tool.into(),
            at: Vec::new(),
            brush: Brush::default(),
            brush_image: None,
            stamp: None,
            settings: JsonObject::new(),
            symmetry: Symmetry::None,
            symmetry_center: None,
            seed: 0,
            invert: false,
        }
    }

    /// Reads a line of a script. Keys and names can be in any letter case, and a lone point needs no list.
    pub fn from_json(mut json: Value) -> Result<Self, EditError> {
        static SCHEMA: LazyLock<Value> = LazyLock::new(schema::of::<Action>);
        let lone_points = json.as_object_mut().into_iter().flatten().filter(|(key, value)| {
            key.eq_ignore_ascii_case("at") && value.get(0).is_some_and(Value::is_number)
        });
        for (_, point) in lone_points {
            *point = Value::Array(vec![point.take()]);
        }
        schema::conform(&SCHEMA, &mut json, "")?;
        serde_json::from_value(json).map_err(|error| EditError::Invalid(error.to_string()))
    }

    /// Adds a point, as `[x, z]` in metres.
    #[must_use]
    pub fn at(mut self, point: impl Into<Point>) -> Self {
        self.at.push(point.into());
        self
    }

    /// Sets the brush's radius, in metres.
    #[must_use]
    pub fn radius(mut self, radius: f64) -> Self {
        self.brush.radius = radius;
        self
    }

    /// Sets the brush's strength, from 0 to 1.
    #[must_use]
    pub fn strength(mut self, strength: f64) -> Self {
        self.brush.strength = strength;
        self
    }

    /// Sets the brush's hardness, from 0 to 1.
    #[must_use]
    pub fn hardness(mut self, hardness: f64) -> Self {
        self.brush.hardness = hardness;
        self
    }

    /// Sets the brush's shape.
    #[must_use]
    pub fn shape(mut self, shape: BrushShape) -> Self {
        self.brush.shape = shape;
        self
    }

    /// Sets one of the tool's settings.
    #[must_use]
    pub fn setting(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(name.into(), value.into());
        self
    }

    /// Sets the symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes it do the opposite.
    #[must_use]
    pub fn inverted(self) -> Self {
        Self { invert: true, ..self }
    }
}
