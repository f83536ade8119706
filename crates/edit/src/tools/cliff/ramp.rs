//! `cliff.ramp`.

use std::collections::BTreeSet;

use highground_map::surface::CellKind;
use highground_map::{Cell, Lattice, Rect, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::rims::Edges;
use crate::{Canvas, Dab, EditError, Gesture, Note, Tool, WholeMap};

/// Turns the wall under the brush into a ramp. Inverted, it turns a ramp back into wall.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Ramp {
    #[serde(flatten)]
    edges: Edges,
    /// The cells around the flagged vertices whose levels differ.
    #[serde(skip)]
    crossed: BTreeSet<Cell>,
    #[serde(skip)]
    is_removing: bool,
}

impl Tool for Ramp {
    const ID: &str = "cliff.ramp";
    const NAME: &str = "Ramp";
    const CATEGORY: &str = "Cliffs";
    const GESTURE: Gesture = Gesture::Select;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        self.is_removing = dab.invert;
        canvas.select(&layers::RAMP, dab, |vertex, _| {
            let around = Lattice::Vertices.cells_touching(Rect::of(vertex)).sites();
            self.crossed
                .extend(around.filter(|&cell| {
                    view.cell_on_map(cell).is_some_and(|shape| shape.kind != CellKind::Flat)
                }));
            !dab.invert
        });
    }

    fn end(&mut self, canvas: &mut Canvas) {
        if self.is_removing {
            return;
        }
        let shapes = self.crossed.iter().filter_map(|&cell| canvas.view().cell_on_map(cell));
        let (valid, invalid): (Vec<_>, Vec<_>) =
            shapes.filter(|shape| shape.kind == CellKind::Ramp).partition(|shape| shape.is_valid_ramp());
        if !valid.is_empty() {
            canvas.note(Note::status(format!("valid ramp cells: {}", valid.len())));
        }
        if !invalid.is_empty() {
            canvas
                .note(Note::warning(format!("ramp cells that span more than one level: {}", invalid.len())));
        }
        if valid.is_empty() && invalid.is_empty() {
            canvas
                .note(Note::warning("no ramp yet: the brush must cover both the top and the foot of a wall"));
        }
    }

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        self.edges.apply(whole, whole.progress)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no ramp here" } else { "there is a ramp here already" }
    }
}
