//! `paint.fill`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use highground_map::layers::Value as _;
use highground_map::surface::InCell;
use highground_map::{Cell, ContentPack, Lattice, Level, Map, Point, Rect, Site, Texel, Weights, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::field::Field;
use crate::ground::flood::Flood;
use crate::ground::rims;
use crate::tools::LayerChoice;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Puts one layer in place of the one under the click: in the connected area, or everywhere.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Fill {
    /// The layer's name in the tileset, or its number.
    #[schemars(extend("x-picks" = "layer"))]
    layer: LayerChoice,
    /// Replaces it on the whole map, connected or not.
    everywhere: bool,
    /// The layer to replace, if not the one under the click. With `everywhere` no point is needed then.
    #[schemars(extend("x-picks" = "layer"))]
    from: Option<LayerChoice>,
    /// Keeps a fill on the cliff level of the click.
    stop_at_cliffs: bool,
}

impl Default for Fill {
    fn default() -> Self {
        Self { layer: LayerChoice::default(), everywhere: false, from: None, stop_at_cliffs: true }
    }
}

impl Tool for Fill {
    const ID: &str = "paint.fill";
    const NAME: &str = "Fill";
    const CATEGORY: &str = "Paint";
    const GESTURE: Gesture = Gesture::Click;
    const POINTS: RangeInclusive<usize> = 0..=64;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (map, tileset) = (whole.before, whole.pack.tileset_of(whole.before));
        let (to, lattice) = (self.layer.number(tileset)?, Lattice::Texels(map.layout().weight_resolution));
        let from = self.from.as_ref().map(|from| from.number(tileset)).transpose()?;
        if whole.action.at.is_empty() && !(self.everywhere && from.is_some()) {
            return Err(EditError::Invalid(
                "paint.fill needs a point, or the settings everywhere and from".into(),
            ));
        }
        whole.notes.extend(self.layer.warning(tileset));

        // Clicks that can lead to the same area are flooded together.
        let mut floods = BTreeMap::<(usize, Option<Level>), Vec<[i32; 2]>>::new();
        for texel in whole.clicked::<Texel>(lattice) {
            let layer = from.unwrap_or_else(|| Weights::dominant(under_rims(map, Rect::of(texel)).values));
            let level = level_at(map, texel).filter(|_| self.stop_at_cliffs);
            floods.entry((layer, level)).or_default().push(texel.xz());
        }
        if self.everywhere {
            let sources: BTreeSet<_> = floods.keys().map(|(layer, _)| *layer).chain(from).collect();
            let replace =
                |_, weights| sources.iter().fold(weights, |weights, &from| replaced(weights, from, to));
            return whole.rewrite(&layers::WEIGHTS, whole.progress, replace);
        }
        for (index, (&(from, level), seeds)) in
            floods.iter().enumerate().filter(|(_, ((from, _), _))| *from != to)
        {
            let progress = whole.progress.part(index, floods.len());
            let flood = Flood::run((map.layout(), lattice), seeds, 128, &progress.part(0, 2), |texels| {
                let weights = under_rims(map, texels);
                Field::from_fn(texels, |texel| {
                    let share = weights[texel].amounts()[from];
                    if share > 0 && (level.is_none() || level == level_at(map, texel)) { share } else { 0 }
                })
            })?;
            let replace = |bits| replaced(Weights::from_bits(bits), from, to).to_bits();
            flood.write(whole.map, layers::WEIGHTS.id(), &progress.part(1, 2), replace)?;
        }
        Ok(())
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        LayerChoice::pick(map, at)
    }

    fn why_idle(_: bool) -> &'static str {
        "that is the layer under the pointer already"
    }
}

/// A cliff's edge lies over the ground's own paint, and neither stops a fill nor leads it on.
fn under_rims(map: &Map, texels: Rect) -> Field<Weights> {
    let mut weights = Field::of(map, &layers::WEIGHTS, texels);
    map.read(&rims::record(map.layout()), texels, |texel, rim| {
        weights[texel] = rim.taken_off(weights[texel])
    });
    weights
}

fn level_at(map: &Map, texel: Texel) -> Option<Level> {
    let per_cell = i32::from(map.layout().weight_resolution);
    let shape = map.surface().cell(Cell { x: texel.x / per_cell, z: texel.z / per_cell })?;
    Some(shape.level_at(InCell::new(
        2 * (texel.x % per_cell) + 1,
        2 * (texel.z % per_cell) + 1,
        2 * per_cell,
    )))
}

/// All other layers keep their weights, and so their soft edges.
fn replaced(weights: Weights, from: usize, to: usize) -> Weights {
    let mut amounts = weights.amounts();
    let moved = std::mem::take(&mut amounts[from]);
    amounts[to] += moved;
    Weights::from_bits(u128::from_le_bytes(amounts))
}
