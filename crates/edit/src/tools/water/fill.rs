//! `water.fill`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use highground_map::layers::Value as _;
use highground_map::{ContentPack, Fixed, Lattice, Map, Point, Site, Vertex, Water, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pick_height;
use crate::field::Field;
use crate::ground::flood::Flood;
use crate::{EditError, Gesture, Note, Tool, WholeMap};

/// Floods the basin under the click, in place of any lake that is there. Inverted, it drains that lake.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct FillWater {
    /// Metres of water over the ground at the click.
    #[schemars(range(min = 0, max = 1000))]
    depth: f64,
    /// The height of the surface in metres, in place of a depth.
    #[schemars(range(min = -16000, max = 16000))]
    height: Option<f64>,
}

impl Default for FillWater {
    fn default() -> Self {
        Self { depth: 1.2, height: None }
    }
}

impl Tool for FillWater {
    const ID: &str = "water.fill";
    const NAME: &str = "Flood";
    const CATEGORY: &str = "Water";
    const GESTURE: Gesture = Gesture::Click;
    const POINTS: RangeInclusive<usize> = 1..=64;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (map, clicks) = (whole.before, whole.clicked::<Vertex>(Lattice::Vertices));
        let ground = |vertex| map.surface().vertex_height(vertex).unwrap_or_default();
        let surface_at = |vertex| self.height.map_or(ground(vertex) + self.depth.into(), Fixed::from);
        // The lowest come first, so that where two floods meet it is the higher that stays.
        let (mut lakes, mut basins) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for vertex in
            clicks.into_iter().filter(|&vertex| whole.action.invert || surface_at(vertex) > ground(vertex))
        {
            if let Some(lake @ Water::At(_)) = map.get(&layers::WATER, vertex) {
                lakes.entry(lake).or_default().push(vertex.xz());
            }
            if !whole.action.invert {
                basins.entry(surface_at(vertex)).or_default().push(vertex.xz());
            }
        }
        let (grid, stages) = ((map.layout(), Lattice::Vertices), 2 * (lakes.len() + basins.len()));
        let mut stage = (0..).map(|index| whole.progress.part(index, stages));
        let mut next = || stage.next().unwrap_or_default();
        for (lake, seeds) in lakes {
            let is_lake =
                |vertices| Field::of(map, &layers::WATER, vertices).map(|water| u8::from(water == lake));
            let flood = Flood::run(grid, &seeds, 1, &next(), is_lake)?;
            flood.write(whole.map, layers::WATER.id(), &next(), |_| Water::Dry.to_bits())?;
        }
        let (mut wet, mut reaches_edge) = (0, false);
        for (surface, seeds) in basins {
            // The first dry vertex gets water too, so that the shore lies where the ground rises out of it.
            let drained = whole.map.clone();
            let flood = Flood::run(grid, &seeds, 2, &next(), |vertices| {
                let water = Field::of(&drained, &layers::WATER, vertices);
                Field::from_fn(vertices, |vertex| {
                    if ground(vertex) < surface { 2 } else { u8::from(water[vertex] == Water::Dry) }
                })
            })?;
            flood.write(whole.map, layers::WATER.id(), &next(), |_| Water::At(surface).to_bits())?;
            let inland = map.layout().sites(Lattice::Vertices).grown(-1);
            for vertex in
                flood.sites().map(|[x, z]| Vertex { x, z }).filter(|&vertex| ground(vertex) < surface)
            {
                wet += 1;
                reaches_edge |= !inland.contains(vertex);
            }
        }
        if wet > 0 {
            let (cell, edge) =
                (map.layout().cell_size.to_f64(), if reaches_edge { ", out to the map's edge" } else { "" });
            whole
                .notes
                .push(Note::status(format!("water over {:.0} m²{edge}", f64::from(wet) * cell * cell)));
        }
        Ok(())
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        pick_height(map, at)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no water here" } else { "the ground here is above that height" }
    }
}
