//! The travel cost of each pathing cell.

use std::sync::Arc;

use highground_map::limits::TRAVEL_COSTS;
use highground_map::pack::Tileset;
use highground_map::{Fixed, Lattice, Map, Rect, Texel};

use super::tile::{AREA, SIDE, locate};
use crate::Flags;

/// A cost of 1, in hundredths.
pub(crate) const PLAIN: u16 = 100;

/// Hundredths, whether they are paid for wading, and whether they are the same all around.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cost(u16);

impl Cost {
    const WET: u16 = 1 << 15;
    const EVEN: u16 = 1 << 14;

    /// Of a cell in a tile whose costs are all plain.
    #[inline]
    pub(crate) fn plain(index: usize) -> Self {
        Self(PLAIN | if is_inside(index) { Self::EVEN } else { 0 })
    }

    /// Whether all eight neighbours are known to cost the same. Along a tile's edge they never are.
    #[inline]
    pub(crate) fn is_even(self) -> bool {
        self.0 & Self::EVEN != 0
    }

    /// In hundredths.
    #[inline]
    pub(crate) fn paid(self, swims: bool) -> u16 {
        if swims && self.0 & Self::WET != 0 { PLAIN } else { self.0 & !(Self::WET | Self::EVEN) }
    }
}

#[inline]
fn is_inside(index: usize) -> bool {
    let side = SIDE as usize;
    (1..side - 1).contains(&(index % side)) & (1..side - 1).contains(&(index / side))
}

/// A tileset's costs, in hundredths.
pub(super) struct Tariff {
    layers: Vec<u16>,
    shallow: Option<u16>,
    road: Option<u16>,
}

impl Tariff {
    pub(super) fn new(tileset: &Tileset) -> Self {
        let hundredths = |cost: Fixed| {
            (cost.to_f64().clamp(*TRAVEL_COSTS.start(), *TRAVEL_COSTS.end()) * f64::from(PLAIN)).round()
                as u16
        };
        Self {
            layers: tileset.layers.iter().map(|layer| layer.travel_cost.map_or(PLAIN, hundredths)).collect(),
            shallow: tileset.shallow_travel_cost.map(hundredths),
            road: tileset.road_travel_cost.map(hundredths),
        }
    }

    pub(super) fn prices_layers(&self) -> bool {
        self.layers.iter().any(|&cost| cost != PLAIN)
    }

    pub(super) fn prices_roads(&self) -> bool {
        self.road.is_some()
    }

    pub(super) fn prices_anything(&self) -> bool {
        self.prices_layers() || [self.shallow, self.road].into_iter().flatten().any(|cost| cost != PLAIN)
    }

    /// The costs in the area of a tile, unless they are all plain. `layers` are the dominant ones.
    pub(super) fn costs(
        &self,
        map: &Map,
        area: Rect,
        layers: &[u8; AREA],
        flags: &[Flags; AREA],
        is_deck: impl Fn(Texel) -> bool,
    ) -> Option<Arc<[Cost; AREA]>> {
        let mut costs =
            layers.map(|layer| Cost(self.layers.get(usize::from(layer)).copied().unwrap_or(PLAIN)));
        if let Some(road) = self.road {
            let lattice = Lattice::Texels(map.layout().pathing_resolution);
            map.surface().read_roads(lattice, area, |[x, z]| costs[locate(Texel { x, z }).1] = Cost(road));
        }
        let mut are_plain = true;
        for square in area.sites() {
            let index = locate(square).1;
            if is_deck(square) {
                costs[index] = Cost(PLAIN);
            } else if flags[index].has(Flags::SHALLOW) || flags[index].has(Flags::DEEP) {
                costs[index] = Cost(self.shallow.unwrap_or(costs[index].0) | Cost::WET);
            }
            are_plain &= costs[index].paid(false) == PLAIN;
        }
        let is_even = |index: usize| {
            let row = |middle: usize| costs[middle - 1..=middle + 1] == [costs[index]; 3];
            is_inside(index) && [index - SIDE as usize, index, index + SIDE as usize].into_iter().all(row)
        };
        let marked = |index: usize| Cost(costs[index].0 | if is_even(index) { Cost::EVEN } else { 0 });
        (!are_plain).then(|| Arc::new(std::array::from_fn(marked)))
    }
}
