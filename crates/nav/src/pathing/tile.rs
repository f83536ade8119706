//! One tile of the pathing map, and the order in which its flags are decided.

use std::sync::Arc;

use highground_map::pack::FootprintShape;
use highground_map::{Angle, ContentPack, Lattice, LayerId, Map, Point, Rect, Texel, Twin, Weights};

use super::bridges::{self, Decks};
use super::costs::{Cost, Tariff};
use super::footprints;
use super::placed::PlacedFootprints;
use super::span::Span;
use super::terrain::Terrain;
use super::walls::Walls;
use crate::Flags;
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

#[derive(Clone)]
pub(crate) struct Tile {
    /// Row by row; those off the map have no flags.
    pub(crate) flags: [Flags; AREA],
    /// The flags without the game's footprints, if it has any here.
    unstamped: Option<Box<[Flags; AREA]>>,
    /// None if all are plain.
    pub(crate) costs: Option<Arc<[Cost; AREA]>>,
    /// The bridges on it or beside it.
    pub(super) spans: Vec<Span>,
}

impl Tile {
    pub(crate) fn has_spans(&self) -> bool {
        !self.spans.is_empty()
    }

    /// A bit for each cell of a row that has any of these flags.
    #[inline]
    pub(crate) fn row_with(&self, any: Flags, row: usize) -> u32 {
        const ONES: u64 = u64::MAX / 255;
        let eights = self.flags[row * SIDE as usize..][..SIDE as usize].as_chunks::<8>().0;
        eights.iter().rev().fold(0, |bits, eight| {
            let wanted = u64::from_le_bytes(eight.map(Flags::bits)) & (ONES * u64::from(any.bits()));
            // The top bit of each byte says whether it has any, and the product gathers those bits.
            let tops = (((wanted & (ONES * 127)) + ONES * 127) | wanted) & (ONES * 128);
            bits << 8 | ((tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
        })
    }

    /// This tile with these footprints of a game, in place of any that it had.
    pub(super) fn stamped(mut self, map: &Map, placed: &PlacedFootprints, at: [i32; 2]) -> Self {
        if let Some(unstamped) = self.unstamped.take() {
            self.flags = *unstamped;
        }
        let playable = map.playable().finer(map.layout().pathing_resolution.into());
        let area = Rect::of(at).finer(SIDE).intersection(playable);
        let mut near = placed.near(area).peekable();
        if near.peek().is_some() {
            let mut effects = [Effects::default(); AREA];
            for placed in near {
                let effect = placed.footprint.effect;
                placed.covered(map.layout(), area).for_each(|square| effects[locate(square).1].add(effect));
            }
            self.unstamped = Some(Box::new(self.flags));
            apply(&effects, &mut self.flags);
        }
        self
    }
}

fn apply(effects: &[Effects; AREA], flags: &mut [Flags; AREA]) {
    flags.iter_mut().zip(effects).for_each(|(flags, effects)| *flags = effects.applied_to(*flags));
}

/// All that goes into tiles and changes only with a map's layout and settings.
pub(super) struct Recipe {
    pub(super) pack: Arc<ContentPack>,
    pub(super) walls: Walls,
    /// Whether any ground layer has an effect or a travel cost.
    pub(super) reads_layers: bool,
    pub(super) tariff: Tariff,
    terrain: Terrain,
    pub(super) exact_twins: Vec<Twin>,
    pub(super) decks: Decks,
}

impl Recipe {
    pub(super) fn new(map: &Map, pack: Arc<ContentPack>) -> Self {
        let tileset = pack.tileset_of(map);
        let mut exact_twins = map.info().symmetry.twins(map.layout(), map.info().symmetry_center);
        exact_twins.retain(|twin| twin.loose_turn() == Angle::default());
        let tariff = Tariff::new(tileset);
        Self {
            walls: Walls::new(map),
            reads_layers: tariff.prices_layers() || tileset.layers.iter().any(|layer| layer.effect.is_some()),
            tariff,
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

        for z in area.min[1]..area.max[1] {
            flags[index(Texel { x: area.min[0], z })..][..area.size()[0]].fill(on_foot | Flags::FLYABLE);
        }
        self.terrain.judge(map, area, |square, judged| flags[index(square)] = judged);
        self.walls.blocked(map, area, |square, cell| {
            let flags = &mut flags[index(square)];
            let stops_ships = flags.has(Flags::SAILABLE) && !self.terrain.is_sunken(map, cell);
            *flags = flags.without(on_foot | Flags::SAILABLE.when(stops_ships)) | Flags::CLIFF;
        });
        let mut ground = [0; AREA];
        if self.reads_layers {
            let tileset = self.pack.tileset_of(map);
            for square in area.sites() {
                let (layer, flags, mut effects) =
                    (dominant_layer(map, square), &mut flags[index(square)], Effects::default());
                ground[index(square)] = layer as u8;
                tileset
                    .layers
                    .get(layer)
                    .and_then(|layer| layer.effect)
                    .into_iter()
                    .for_each(|it| effects.add(it));
                // Ships do not touch the bed.
                *flags = effects.applied_to(*flags) | Flags::SAILABLE.when(flags.has(Flags::SAILABLE));
            }
        }
        let spans = self.decks.spans_near(map, &self.exact_twins, area);
        bridges::lay(map, &spans, area, &mut flags);
        apply(&self.footprint_effects(map, area), &mut flags);
        if !map.is_untouched(&LayerId::Overrides, area) {
            let forced = Effects::of_all_overrides();
            map.read_bits(&LayerId::Overrides, area, |[x, z], bits| {
                let flags = &mut flags[index(Texel { x, z })];
                *flags = forced[usize::from(bits as u8)].forced_on(*flags);
            });
        }
        let playable = map.playable().finer(resolution);
        if area.intersection(playable) != area {
            for square in area.sites().filter(|&square| !playable.contains(square)) {
                flags[index(square)] =
                    flags[index(square)].without(on_foot | Flags::FLYABLE | Flags::SAILABLE);
            }
        }
        let is_deck = |square| {
            spans
                .iter()
                .any(|span| span.bounds.contains(square) && bridges::deck_over(map, span, square).is_some())
        };
        let costs =
            self.tariff.prices_anything().then(|| self.tariff.costs(map, area, &ground, &flags, is_deck));
        Tile { flags, unstamped: None, costs: costs.flatten(), spans }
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

/// The layer that dominates all the weight texels under a pathing cell.
pub(crate) fn dominant_layer(map: &Map, square: Texel) -> usize {
    let layout = map.layout();
    let texels =
        Rect::of(square).finer(layout.weight_resolution.into()).coarser(layout.pathing_resolution.into());
    Weights::dominant(texels.sites().filter_map(|texel| map.surface().weights(texel)))
}
