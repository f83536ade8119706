//! One tile of the pathing map, and the order in which its flags are decided.

use std::sync::{Arc, OnceLock};

use highground_map::pack::{FootprintShape, Tileset};
use highground_map::{
    Angle, ContentPack, Lattice, Map, Overrides, Point, Rect, Texel, Twin, Weights, layers,
};

use super::bridges::{self, Decks};
use super::footprints;
use super::span::Span;
use super::terrain::Terrain;
use super::walls::Walls;
use crate::Flags;
use crate::components::Labels;
use crate::flags::Effects;

/// Pathing cells along a tile's side.
pub(crate) const SIDE: i32 = 32;
pub(crate) const AREA: usize = (SIDE * SIDE) as usize;

/// The tile of a pathing cell on the map, and the cell's index in it.
#[inline]
pub(crate) fn locate(square: Texel) -> ([i32; 2], usize) {
    let side = SIDE as u32;
    let [x, z] = [square.x as u32, square.z as u32];
    ([(x / side) as i32, (z / side) as i32], (z % side * side + x % side) as usize)
}

pub(crate) struct Tile {
    /// Row by row; those off the map have no flags.
    pub(crate) flags: [Flags; AREA],
    pub(crate) labels: OnceLock<Labels>,
    /// The bridges on it or beside it.
    pub(super) spans: Vec<Span>,
}

/// All that goes into tiles and changes only with a map's layout and settings.
pub(super) struct Recipe {
    pub(super) pack: Arc<ContentPack>,
    pub(super) walls: Walls,
    pub(super) layers_have_effects: bool,
    terrain: Terrain,
    pub(super) exact_twins: Vec<Twin>,
    pub(super) decks: Decks,
}

impl Recipe {
    pub(super) fn new(map: &Map, pack: Arc<ContentPack>) -> Self {
        let tileset = pack.tileset_of(map);
        let mut exact_twins = map.info().symmetry.twins(map.layout(), map.info().symmetry_center);
        exact_twins.retain(|twin| twin.loose_turn() == Angle::default());
        Self {
            walls: Walls::new(map),
            layers_have_effects: tileset.layers.iter().any(|layer| layer.effect.is_some()),
            terrain: Terrain::new(map, tileset),
            exact_twins,
            decks: Decks::new(&pack),
            pack,
        }
    }

    pub(super) fn build(&self, map: &Map, tile: [i32; 2]) -> Tile {
        let resolution = i32::from(map.layout().pathing_resolution);
        let area = Rect::of(tile).finer(SIDE).intersection(map.layout().cells().finer(resolution));
        let index = |square| locate(square).1;
        let mut flags = [Flags::default(); AREA];
        let on_foot = Flags::WALKABLE | Flags::BUILDABLE;

        self.terrain.judge(map, area, |square, judged| flags[index(square)] = judged);
        self.walls.blocked(map.surface(), area, |square| {
            flags[index(square)] = flags[index(square)].without(on_foot) | Flags::CLIFF;
        });
        if self.layers_have_effects {
            let tileset = self.pack.tileset_of(map);
            for square in area.sites() {
                flags[index(square)] = layer_effect(map, tileset, square).applied_to(flags[index(square)]);
            }
        }
        let spans = self.decks.spans_near(map, &self.exact_twins, area);
        bridges::lay(map, &spans, area, &mut flags);
        for (flags, effects) in flags.iter_mut().zip(self.footprint_effects(map, area)) {
            *flags = effects.applied_to(*flags);
        }
        map.read(&layers::OVERRIDES, area, |square, overrides| {
            if overrides != Overrides::default() {
                flags[index(square)] = Effects::overridden(flags[index(square)], overrides);
            }
        });
        let playable = map.playable().finer(resolution);
        if area.intersection(playable) != area {
            for square in area.sites().filter(|&square| !playable.contains(square)) {
                flags[index(square)] = flags[index(square)].without(on_foot | Flags::FLYABLE);
            }
        }
        Tile { flags, labels: OnceLock::new(), spans }
    }

    fn footprint_effects(&self, map: &Map, area: Rect) -> [Effects; AREA] {
        let layout = map.layout();
        let mut effects = [Effects::default(); AREA];
        let reach = (self.pack.footprint_reach(map) + layout.cell_size).to_f64();
        let lattice = Lattice::Texels(layout.pathing_resolution);
        let corners =
            [layout.position(lattice, area.min) - reach, layout.position(lattice, area.max) + reach];
        for (_, object) in map.objects().in_area(Point::from(corners[0]), Point::from(corners[1])) {
            let Some(footprint) = self.pack.footprint_of(object) else { continue };
            // An object on an axis of symmetry is its own twin, so its box lies there once for each copy.
            let copies =
                if matches!(footprint.shape, FootprintShape::Box(_)) { self.exact_twins.len() } else { 1 };
            for twin in self.exact_twins[..copies]
                .iter()
                .filter(|twin| twin.point(object.position) == object.position)
            {
                for square in
                    footprints::covered(layout, footprint.shape, object.position, twin.yaw(object.yaw), area)
                {
                    effects[locate(square).1].add(footprint.effect);
                }
            }
        }
        effects
    }
}

/// The effect of the layer that dominates all the weight texels under a pathing cell.
fn layer_effect(map: &Map, tileset: &Tileset, square: Texel) -> Effects {
    let layout = map.layout();
    let texels =
        Rect::of(square).finer(layout.weight_resolution.into()).coarser(layout.pathing_resolution.into());
    let dominant = Weights::dominant(texels.sites().filter_map(|texel| map.surface().weights(texel)));
    let mut effects = Effects::default();
    if let Some(effect) = tileset.layers.get(dominant).and_then(|layer| layer.effect) {
        effects.add(effect);
    }
    effects
}
