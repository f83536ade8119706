//! `paint.tile`.

use highground_map::{ContentPack, Lattice, Map, Point, Site, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::field::Field;
use crate::tools::LayerChoice;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View, WholeMap};

/// Paints whole cells with one layer, at full weight. Inverted, it takes that layer off them.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintTile {
    /// The layer's name in the tileset, or its number.
    #[schemars(extend("x-picks" = "layer"))]
    layer: LayerChoice,
    #[serde(skip)]
    number: usize,
}

impl Tool for PaintTile {
    const ID: &str = "paint.tile";
    const NAME: &str = "Paint tiles";
    const CATEGORY: &str = "Paint";
    const GESTURE: Gesture = Gesture::Select;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.number = self.layer.number(view.tileset())?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let (view, cells) = (canvas.view(), Lattice::Texels(1));
        let (layout, per_cell) = (view.layout(), i32::from(view.layout().weight_resolution));
        // A brush smaller than a cell still paints the cell that it is in.
        let under_center = (dab.center / layout.cell_size.to_f64()).floor().as_ivec2().to_array();
        let is_small = dab.brush.radius < layout.cell_size.to_f64();
        let selected = Field::from_fn(view.sites_between(cells, dab.bounds()), |cell: [i32; 2]| {
            (is_small && cell == under_center) || dab.selects(layout.position(cells, cell))
        });
        canvas.change(&layers::WEIGHTS, selected.sites.finer(per_cell), |texel, weights| {
            selected[texel.xz().map(|index| index.div_euclid(per_cell))]
                .then(|| weights.with(self.number, if dab.invert { 0 } else { 255 }))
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
        if invert { "that layer is not here" } else { "these cells have that paint already" }
    }
}
