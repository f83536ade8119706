//! `paint.layer`.

use highground_map::{ContentPack, Map, Point, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::mask::Mask;
use crate::tools::LayerChoice;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View, WholeMap};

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
    /// Paints only slopes from and to so many degrees.
    #[schemars(inner(range(min = 0, max = 90)))]
    slope: Option<[f64; 2]>,
    /// Paints only ground from and to so many metres high.
    #[schemars(inner(range(min = -32000, max = 32000)))]
    height: Option<[f64; 2]>,
    /// Paints only under trees and decor.
    under_objects: bool,
    #[serde(skip)]
    number: usize,
}

impl Default for PaintLayer {
    fn default() -> Self {
        Self {
            layer: LayerChoice::default(),
            weight: 1.0,
            slope: None,
            height: None,
            under_objects: false,
            number: 0,
        }
    }
}

impl Tool for PaintLayer {
    const ID: &str = "paint.layer";
    const NAME: &str = "Paint";
    const CATEGORY: &str = "Paint";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.number = self.layer.number(view.tileset())?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let target = if dab.invert { 0.0 } else { (self.weight * 255.0).round() };
        let mask = Mask::new(canvas.view(), dab, self.slope, self.height, self.under_objects);
        canvas.blend(&layers::WEIGHTS, dab, |texel, weights, force| {
            let present = f64::from(weights.amounts()[self.number]);
            // The mask bounds the result rather than the force, or its soft edge would fill up in time.
            let allowed = mask.at(texel);
            let target =
                if dab.invert { present.min(255.0 * (1.0 - allowed)) } else { present.max(target * allowed) };
            // Rounding toward the target lets a gentle brush get all the way there.
            let step = (target.round() - present) * force;
            if step == 0.0 {
                weights
            } else {
                weights.with(self.number, (present + step.abs().ceil().copysign(step)) as u8)
            }
        });
    }

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        whole.notes.extend(self.layer.warning(whole.pack.tileset_of(whole.map)));
        Ok(())
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        LayerChoice::pick(map, at)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert {
            "that layer is not here"
        } else {
            "the ground here has that paint already, or is outside the limits"
        }
    }
}
