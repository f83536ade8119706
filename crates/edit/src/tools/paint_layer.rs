//! `paint.layer`.

use highground_map::{Weights, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Dab, EditError, Gesture, Note, Tool, View};

/// Paints a ground layer. Inverted, it wears that layer away.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintLayer {
    /// The layer's name in the tileset, or its number.
    #[schemars(extend("x-picks" = "layer"))]
    layer: LayerChoice,
    /// The share of the ground that the layer builds up to.
    #[schemars(range(min = 0, max = 1))]
    weight: f64,
    #[serde(skip)]
    number: usize,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
enum LayerChoice {
    Number(#[schemars(range(max = 15))] u8),
    Name(String),
}

impl Default for PaintLayer {
    fn default() -> Self {
        Self { layer: LayerChoice::Number(1), weight: 1.0, number: 0 }
    }
}

impl Tool for PaintLayer {
    const ID: &str = "paint.layer";
    const NAME: &str = "Paint";
    const CATEGORY: &str = "Paint";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        let tileset = view.tileset();
        self.number = match &self.layer {
            LayerChoice::Number(number) => usize::from(*number),
            LayerChoice::Name(name) => {
                tileset.layer_named(name).filter(|&number| number < Weights::LAYERS).ok_or_else(|| {
                    EditError::unknown("layer", name, tileset.layers.iter().map(|layer| layer.name.as_str()))
                })?
            }
        };
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let target = if dab.invert { 0.0 } else { (self.weight * 255.0).round() };
        canvas.blend(&layers::WEIGHTS, dab, |_, weights, force| {
            let present = f64::from(weights.amounts()[self.number]);
            if present >= target && !dab.invert {
                return weights;
            }
            // Rounding toward the target lets a gentle brush get all the way there.
            let step = (target - present) * force;
            weights.with(self.number, (present + step.abs().ceil().copysign(step)) as u8)
        });
    }

    fn end(&mut self, canvas: &mut Canvas) {
        let (number, tileset) = (self.number, canvas.view().tileset());
        if number >= tileset.layers.len() {
            canvas.note(Note::warning(format!(
                "the {} tileset has no layer {number}; it shows as layer 0",
                tileset.id
            )));
        }
    }
}
