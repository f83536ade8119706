//! `height.slope`.

use glam::DVec2;
use highground_map::{Lattice, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::toward;
use crate::{Canvas, Dab, Gesture, Tool};

/// Makes an even slope between two points, as wide as the brush; its hardness shapes the banks.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Slope {
    #[serde(skip)]
    ends: Vec<Dab>,
}

impl Tool for Slope {
    const ID: &str = "height.slope";
    const NAME: &str = "Slope";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Span;

    fn dab(&mut self, _: &mut Canvas, dab: &Dab) {
        self.ends.push(dab.clone());
    }

    fn end(&mut self, canvas: &mut Canvas) {
        let (view, [first, last]) = (canvas.view(), &self.ends[..]) else { return };
        let (from, along, brush) = (first.center, last.center - first.center, first.brush);
        if along == DVec2::ZERO {
            return;
        }
        let [low, high] = [from, last.center].map(|end| view.fine_height(end).to_f64());
        let corners = [from.min(last.center) - brush.radius, from.max(last.center) + brush.radius];
        canvas.change(&layers::HEIGHT, view.sites_between(Lattice::Vertices, corners), |vertex, height| {
            let offset = view.layout().position(Lattice::Vertices, vertex) - from;
            let part = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let aside = offset.distance(along * part);
            (aside <= brush.radius)
                .then(|| toward(height, low + (high - low) * part, brush.falloff(aside / brush.radius)))
        });
    }

    fn why_idle(_: bool) -> &'static str {
        "drag from one end of the slope to the other"
    }
}
