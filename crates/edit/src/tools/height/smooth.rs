//! `height.smooth`.

use highground_map::{Lattice, Site, Vertex, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::toward;
use crate::{Canvas, Dab, Gesture, Tool, View};

/// Evens out bumps. Cliffs stay sharp.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Smooth {
    /// What each vertex moves toward.
    toward: Target,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Target {
    /// The vertices around it, which keeps slopes.
    #[default]
    Neighbors,
    /// The average under the brush, which levels them.
    Average,
}

impl Tool for Smooth {
    const ID: &str = "height.smooth";
    const NAME: &str = "Smooth";
    const CATEGORY: &str = "Height";
    const GESTURE: Gesture = Gesture::Paint;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        let average = matches!(self.toward, Target::Average).then(|| brush_average(view, dab));
        canvas.blend(&layers::HEIGHT, dab, |vertex, height, weight| {
            toward(height, average.unwrap_or_else(|| neighborhood(view, vertex)), weight)
        });
    }
}

/// Neighbours count only in opposite pairs, so the map's edge pulls neither down nor toward the middle.
fn neighborhood(view: View, vertex: Vertex) -> f64 {
    let height = |x, z| view.get(&layers::HEIGHT, vertex.offset(x, z)).map(|height| height.to_f64());
    let pairs = [(0, 0, 2.0), (1, 0, 2.0), (0, 1, 2.0), (1, 1, 1.0), (1, -1, 1.0)];
    weighted_mean(
        pairs
            .into_iter()
            .filter_map(|(x, z, weight)| Some(((height(x, z)? + height(-x, -z)?) / 2.0, weight))),
    )
}

fn brush_average(view: View, dab: &Dab) -> f64 {
    weighted_mean(view.sites_between(Lattice::Vertices, dab.bounds()).sites().filter_map(|vertex| {
        let weight = dab.weight(view.layout().position(Lattice::Vertices, vertex));
        Some((view.get(&layers::HEIGHT, vertex)?.to_f64(), weight))
    }))
}

fn weighted_mean(values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, total) =
        values.fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
    sum / total
}
