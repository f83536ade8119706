//! `cliff.type`.

use highground_map::{ContentPack, Lattice, Map, Point, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ground::rims::Edges;
use crate::whole_map::site_at;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View, WholeMap};

/// Paints the look of walls, and with it their edge layer. Inverted, it paints the first type.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintType {
    /// The cliff's name in the tileset, or its number.
    #[serde(rename = "type")]
    #[schemars(extend("x-picks" = "cliff"))]
    choice: TypeChoice,
    #[serde(flatten)]
    edges: Edges,
    #[serde(skip)]
    number: u8,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
enum TypeChoice {
    Number(#[schemars(range(max = 3))] u8),
    Name(String),
}

impl Default for PaintType {
    fn default() -> Self {
        Self { choice: TypeChoice::Number(1), edges: Edges::default(), number: 0 }
    }
}

impl Tool for PaintType {
    const ID: &str = "cliff.type";
    const NAME: &str = "Cliff type";
    const CATEGORY: &str = "Cliffs";
    const GESTURE: Gesture = Gesture::Select;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        let names = view.tileset().cliffs.iter().take(4).map(|cliff| cliff.name.as_str());
        self.number = match &self.choice {
            TypeChoice::Number(number) => *number,
            TypeChoice::Name(name) => {
                let found = names.clone().position(|known| known.eq_ignore_ascii_case(name));
                found.ok_or_else(|| EditError::unknown("cliff type", name, names))? as u8
            }
        };
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.select(&layers::CLIFF_TYPE, dab, |_, _| if dab.invert { 0 } else { self.number });
    }

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        self.edges.apply(whole, whole.progress)
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        let shape = map.surface().cell(site_at(map.layout(), Lattice::Texels(1), at.to_dvec2()))?;
        Some(json!({"type": shape.cliff_type}))
    }

    fn why_idle(_: bool) -> &'static str {
        "the cliffs here are of that type already"
    }
}
