//! Cliff edges: a rim of the cliff type's edge layer along each wall.
//!
//! A rim is a coat of paint over the ground weights. A layer of its own records each coat, so that it can be
//! taken off again whatever its width was, and wherever the map has been turned or pasted since.

use std::cell::LazyCell;

use highground_map::layers::{self, Value};
use highground_map::{
    ContentPack, Lattice, Layer, LayerId, Layout, Map, Patch, Rect, Seed, Site, Texel, Twin, Weights,
};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::walls::NearestWalls;
use super::{at_texel, corners_around, ease};
use crate::field::Field;
use crate::noise::Noise;
use crate::whole_map::rewrite_tiles;
use crate::{EditError, Progress, WholeMap};

const WIDEST_CELLS: i32 = 8;
/// Short of 255, so that what lies under a rim is not forgotten.
const THICKEST: f64 = 225.0;

/// The settings that all cliff tools share.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Edges {
    /// Paints the cliff type's edge layer along new walls.
    edges: bool,
    /// How far that rim reaches from the wall, in metres; at most 8 cells.
    #[schemars(range(min = 0.1, max = 16))]
    edge_width: f64,
    /// Takes the rim away where its wall is gone.
    remove_old_edges: bool,
}

impl Default for Edges {
    fn default() -> Self {
        Self { edges: true, edge_width: 2.0, remove_old_edges: true }
    }
}

/// The coat on one texel.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rim {
    thickness: u8,
    layer: u8,
    /// The width of the rim that it belongs to, in half cells, less one.
    width: u8,
}

impl Value for Rim {
    const BYTES: usize = 2;

    fn to_bits(self) -> u128 {
        if self.thickness == 0 {
            0
        } else {
            u16::from_le_bytes([self.thickness, self.layer | self.width << 4]).into()
        }
    }

    fn from_bits(bits: u128) -> Self {
        Self { thickness: bits as u8, layer: (bits >> 8) as u8 & 15, width: (bits >> 12) as u8 & 15 }
    }
}

impl Rim {
    pub(crate) fn put_on(self, weights: Weights) -> Weights {
        if self.thickness == 0 { weights } else { weights.coated(self.layer.into(), self.thickness) }
    }

    pub(crate) fn taken_off(self, weights: Weights) -> Weights {
        if self.thickness == 0 {
            return weights;
        }
        let (layer, thickness) = (usize::from(self.layer), u32::from(self.thickness));
        let left = u32::from(weights.amounts()[layer]).saturating_sub(thickness);
        weights.with(layer, (left * 255).div_ceil((255 - thickness).max(1)) as u8)
    }

    fn reach(self, layout: &Layout) -> f64 {
        f64::from(self.width + 1) * layout.cell_size.to_f64() / 2.0
    }
}

pub(crate) fn record(layout: &Layout) -> Layer<Texel, Rim> {
    layers::custom_on_texels(layers::RIMS_NAME, layout.weight_resolution, Rim::default())
}

pub(crate) fn is_record(layer: &LayerId, layout: &Layout) -> bool {
    layer == record(layout).id()
}

/// What decides the rim of a texel in one version of a map.
struct Surroundings {
    walls: NearestWalls,
    ramp_flags: Field<i32>,
}

impl Surroundings {
    fn new(map: &Map, lattice: Lattice, texels: Rect, reach: f64) -> Self {
        let ramp_flags = Field::of(map, &layers::RAMP, corners_around(lattice, texels)).map(i32::from);
        Self { walls: NearestWalls::new(map, lattice, texels, reach), ramp_flags }
    }
}

impl Edges {
    /// Brings the rims up to date with what the stroke did to walls and ramps.
    pub(crate) fn apply(&self, whole: &mut WholeMap, progress: &Progress) -> Result<(), EditError> {
        self.redraw(whole.before, whole.map, whole.pack, whole.twins, progress)
    }

    /// For the walls and ramps that differ from `before`.
    pub(crate) fn redraw(
        &self,
        before: &Map,
        map: &mut Map,
        pack: &ContentPack,
        twins: &[Twin],
        progress: &Progress,
    ) -> Result<(), EditError> {
        if !self.edges {
            return Ok(());
        }
        let (bare, layout) = (map.clone(), *map.layout());
        let record = record(&layout);
        let painter = Painter {
            settings: self,
            width: self.edge_width.min(f64::from(WIDEST_CELLS) * layout.cell_size.to_f64()),
            maps: [before, &bare],
            edge_layers: pack.tileset_of(&bare).cliffs.iter().map(|cliff| cliff.edge_layer).collect(),
            noise: Noise::new(Seed::new(0), 3.5, 1),
            twins,
        };
        let areas = painter.areas(&record);
        rewrite_tiles(map, record.id(), &areas, &progress.part(0, 2), |texels, rims| {
            painter.paint(texels, rims);
        })?;
        let recorded = map.clone();
        rewrite_tiles(map, layers::WEIGHTS.id(), &areas, &progress.part(1, 2), |texels, weights| {
            let [old, new] = [&bare, &recorded].map(|map| Field::of(map, &record, texels).values);
            for ((bits, old), new) in
                weights.iter_mut().zip(old).zip(new).filter(|((_, old), new)| old != new)
            {
                *bits = new.put_on(old.taken_off(Weights::from_bits(*bits))).to_bits();
            }
        })
    }
}

struct Painter<'a> {
    settings: &'a Edges,
    width: f64,
    /// Before and after the stroke.
    maps: [&'a Map; 2],
    edge_layers: Vec<Option<u8>>,
    noise: Noise,
    twins: &'a [Twin],
}

impl Painter<'_> {
    /// The texels whose rims can change: those within reach of a changed wall or ramp.
    fn areas(&self, record: &Layer<Texel, Rim>) -> Vec<Rect> {
        let [before, after] = self.maps;
        let (layout, patch) = (after.layout(), Patch::between(before, after));
        let shapes_walls =
            |layer: &LayerId| matches!(layer, LayerId::Level | LayerId::Ramp | LayerId::CliffType);
        let texels = |cells: Rect| cells.finer(layout.weight_resolution.into());
        let around = |(_, cells): (_, Rect)| {
            let mut widest = 0;
            after.read_bits(record.id(), texels(cells.grown(WIDEST_CELLS)), |_, bits| {
                widest = widest.max(bits)
            });
            texels(cells.grown(self.in_cells(self.reach(widest))))
        };
        let changed: Vec<_> = patch.changed_cells().filter(|(layer, _)| shapes_walls(layer)).collect();
        changed.into_par_iter().map(around).collect()
    }

    /// How far from a wall there is anything to do, for a texel with this recorded rim. A greater value never
    /// reaches less far, since the width is in the highest bits.
    fn reach(&self, bits: u128) -> f64 {
        if bits == 0 { self.width } else { self.width.max(Rim::from_bits(bits).reach(self.maps[0].layout())) }
    }

    fn in_cells(&self, metres: f64) -> i32 {
        (metres / self.maps[0].layout().cell_size.to_f64()).ceil() as i32
    }

    fn paint(&self, texels: Rect, rims: &mut [u128]) {
        let layout = self.maps[0].layout();
        let (lattice, reach) =
            (Lattice::Texels(layout.weight_resolution), self.reach(rims.iter().copied().max().unwrap_or(0)));
        let versions = self.maps.map(|map| Surroundings::new(map, lattice, texels, reach));
        let noise_at = |vertex: [i32; 2]| {
            (self.noise.symmetric(self.twins, layout, Lattice::Vertices, vertex) * 1024.0) as i32
        };
        let noise = LazyCell::new(|| Field::from_fn(versions[0].ramp_flags.sites, noise_at));
        for (texel, bits) in texels.sites::<Texel>().zip(rims) {
            if !versions.iter().any(|version| version.walls.is_near(texel.xz())) {
                continue;
            }
            let reach = self.reach(*bits);
            let walls = versions.each_ref().map(|version| version.walls.within(reach, texel.xz()));
            if walls == [None; 2] {
                continue;
            }
            let ramps =
                versions.each_ref().map(|version| at_texel(&version.ramp_flags, lattice.per_cell(), texel));
            if walls[0] == walls[1] && ramps[0] == ramps[1] {
                continue;
            }
            let raggedness = at_texel(&noise, lattice.per_cell(), texel) / 1024.0;
            let [was_due, due] = [0, 1].map(|version| self.rim(walls[version], ramps[version], raggedness));
            let stored = Rim::from_bits(*bits);
            let is_new =
                due.thickness > was_due.thickness || (due.thickness > 0 && due.layer != was_due.layer);
            if is_new || (self.settings.remove_old_edges && due.thickness < stored.thickness) {
                *bits = due.to_bits();
            }
        }
    }

    fn rim(&self, wall: Option<(f64, u8)>, ramp_cover: f64, raggedness: f64) -> Rim {
        let Some((distance, cliff_type)) = wall else { return Rim::default() };
        let edge_layer = self.edge_layers.get(usize::from(cliff_type)).or(self.edge_layers.first());
        let Some(&Some(layer @ ..16)) = edge_layer else { return Rim::default() };
        let width = self.width * (0.8 + 0.55 * raggedness).clamp(0.5, 1.0);
        let thickness = THICKEST * ease((1.0 - distance / width) / 0.7) * (1.0 - ramp_cover);
        Rim {
            thickness: thickness as u8,
            layer,
            width: (self.in_cells(2.0 * self.width) - 1).clamp(0, 15) as u8,
        }
    }
}
