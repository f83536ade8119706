//! `cliff.stair`.

use std::ops::RangeInclusive;

use highground_map::{Lattice, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::flight::{Direction, Flight, Wall};
use crate::ground::rims::Edges;
use crate::tools::tree::is_tree;
use crate::{Canvas, Dab, EditError, Gesture, Note, Tool, WholeMap};

/// Makes a whole ramp in the nearest wall under the brush. Inverted, it turns one back into wall.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Stair {
    /// The metres that units can walk on between its sides.
    #[schemars(range(min = 0.25, max = 256))]
    width: f64,
    /// The metres over which it climbs each level.
    #[schemars(range(min = 0.25, max = 256))]
    length: f64,
    /// Which way it may run.
    direction: Direction,
    /// Fells the trees that stand on it.
    clear_trees: bool,
    #[serde(flatten)]
    edges: Edges,
}

impl Default for Stair {
    fn default() -> Self {
        Self {
            width: 6.0,
            length: 6.0,
            direction: Direction::Any,
            clear_trees: true,
            edges: Edges::default(),
        }
    }
}

impl Tool for Stair {
    const ID: &str = "cliff.stair";
    const NAME: &str = "Finished ramp";
    const CATEGORY: &str = "Cliffs";
    const GESTURE: Gesture = Gesture::Click;
    const POINTS: RangeInclusive<usize> = 1..=256;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        let Some(wall) = Wall::nearest(view, dab.center, dab.brush.radius, self.direction) else {
            return canvas.note(Note::warning("there is no wall under the brush"));
        };
        let flight = Flight::new(view, &wall, dab.center, [self.width, self.length]);
        let area = flight.vertices();
        if !dab.invert {
            canvas.change(&layers::LEVEL, area, |vertex, _| flight.level(vertex));
        }
        canvas.change(&layers::RAMP, area, |vertex, _| Some(flight.is_ramp(vertex)? && !dab.invert));
        canvas.change(&layers::HEIGHT, area, |vertex, _| flight.fine_height(vertex, !dab.invert));
        if dab.invert {
            return;
        }
        if self.clear_trees {
            let corners =
                [area.min, area.max].map(|corner| view.layout().position(Lattice::Vertices, corner));
            let trees = view.objects_between(corners).filter(|(_, object)| is_tree(object));
            trees
                .filter(|(_, tree)| flight.covers(tree.position.to_dvec2()))
                .for_each(|(id, _)| canvas.remove(id));
        }
        let [width, length] = flight.size().map(|metres| (metres * 10.0).round() / 10.0);
        let nearest = if (width - self.width).abs() > 0.05 { ", as near as the grid allows," } else { "" };
        canvas.note(Note::status(format!("a ramp {width} m wide{nearest} and {length} m long")));
    }

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        self.edges.apply(whole, whole.progress)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no ramp here" } else { "that ramp is here already" }
    }
}
