//! `height.erode`.

use highground_map::{Lattice, Layout, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::erosion::Erosion;
use crate::{Canvas, Dab, Gesture, Tool};

/// Wears hills down with rain and landslides. Cliffs and ramps stay.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Erode {
    #[serde(flatten)]
    erosion: Erosion,
}

/// Cells around the brush from which water runs into it.
const RUN_UP: i32 = 3;
/// The part of the rain that falls in one dab.
const SHARE: f64 = 0.5;

impl Tool for Erode {
    const ID: &str = "height.erode";
    const NAME: &str = "Erode";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Paint;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        let heights =
            view.read(&layers::HEIGHT, view.sites_between(Lattice::Vertices, dab.bounds()).grown(RUN_UP));
        let changes = match self.erosion.changes(
            &heights,
            view.layout().cell_size,
            (SHARE, dab.seed),
            &canvas.progress(),
        ) {
            Ok(changes) => changes,
            Err(cancelled) => return canvas.refuse(cancelled),
        };
        let ramps = view.read(&layers::RAMP, heights.sites);
        canvas.blend(&layers::HEIGHT, dab, |vertex, height, weight| {
            if ramps[vertex] { height } else { height + (f64::from(changes[vertex]) * weight).into() }
        });
    }

    fn effort(&self, _: &Layout) -> f64 {
        self.erosion.effort() * SHARE
    }

    fn why_idle(_: bool) -> &'static str {
        "there is no slope here to wear down"
    }
}
