//! `height.set`.

use highground_map::{ContentPack, Lattice, Map, Point, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::toward;
use crate::whole_map::site_at;
use crate::{Canvas, Dab, Gesture, Tool};

/// Moves the ground toward a height above or below its cliff level.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetHeight {
    /// Metres above the cliff level.
    #[schemars(range(min = -16000, max = 16000))]
    height: f64,
}

impl Tool for SetHeight {
    const ID: &str = "height.set";
    const NAME: &str = "Set height";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Paint;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        canvas.blend(&layers::HEIGHT, dab, |_, height, weight| toward(height, self.height, weight));
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        Some(
            json!({"height": map.get(&layers::HEIGHT, site_at(map.layout(), Lattice::Vertices, at.to_dvec2()))?}),
        )
    }

    fn why_idle(_: bool) -> &'static str {
        "the ground is at that height already"
    }
}
