//! `paint.smooth`.

use highground_map::{Lattice, Site, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mixed;
use crate::{Canvas, Dab, Gesture, Tool};

/// Blends ground layers into each other.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Blend {}

impl Tool for Blend {
    const ID: &str = "paint.smooth";
    const NAME: &str = "Blend";
    const CATEGORY: &str = "Paint";
    const GESTURE: Gesture = Gesture::Paint;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        let lattice = Lattice::Texels(view.layout().weight_resolution);
        let around = view.read(&layers::WEIGHTS, view.sites_between(lattice, dab.bounds()).grown(1));
        canvas.blend(&layers::WEIGHTS, dab, |texel, weights, force| {
            let neighbors =
                [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|[x, z]| around.nearest(texel.offset(x, z)));
            if neighbors == [weights; 4] {
                return weights;
            }
            let share = (force * 51.0).round() as u16;
            mixed(neighbors.map(|neighbor| (neighbor, share)).into_iter().chain([(weights, 255 - 4 * share)]))
        });
    }

    fn why_idle(_: bool) -> &'static str {
        "the paint here is even already"
    }
}
