//! Flood fills that read only the tiles that they reach.

use std::collections::BTreeMap;

use highground_map::{Lattice, LayerId, Layout, Map, Rect, Site};
use rayon::prelude::*;

use crate::field::Field;
use crate::whole_map::rewrite_tiles;
use crate::{EditError, Progress};

/// The sites that a flood has reached.
///
/// Each site has an openness. The flood runs freely among those at or above a threshold, and from there only
/// ever down, to anything above zero. That takes it over the soft edge of an area, and not into the next.
pub(crate) struct Flood {
    tile_side: i32,
    tiles: BTreeMap<[i32; 2], Tile>,
}

struct Tile {
    /// A site that has been reached is closed.
    openness: Field<u8>,
    reached: Field<bool>,
}

/// A site that the flood is at the door of, and the openness of the one that it comes from.
type Front = Vec<([i32; 2], u8)>;

impl Flood {
    /// `openness` is asked for the sites of one tile at a time.
    pub(crate) fn run(
        (layout, lattice): (&Layout, Lattice),
        seeds: &[[i32; 2]],
        threshold: u8,
        progress: &Progress,
        openness: impl Fn(Rect) -> Field<u8> + Sync,
    ) -> Result<Self, EditError> {
        let (all, tile_side) = (layout.sites(lattice), Layout::TILE_CELLS * lattice.per_cell());
        let mut tiles = BTreeMap::new();
        let mut front: Front = seeds.iter().map(|&seed| (seed, u8::MAX)).collect();
        while !front.is_empty() {
            progress.report(tiles.len() as f64 / all.coarser(tile_side).area() as f64)?;
            let mut waiting = BTreeMap::<[i32; 2], Front>::new();
            for (site, from) in front.into_iter().filter(|(site, _)| all.contains(*site)) {
                waiting.entry(site.map(|index| index / tile_side)).or_default().push((site, from));
            }
            let wave: Vec<_> =
                waiting.into_iter().map(|(at, front)| (at, tiles.remove(&at), front)).collect();
            let spread = |(at, tile, front): ([i32; 2], Option<Tile>, Front)| {
                let sites = Rect::of(at).finer(tile_side).intersection(all);
                let new = || Tile { openness: openness(sites), reached: Field::filled(sites, false) };
                let mut tile = tile.unwrap_or_else(new);
                let leaving = tile.spread(front, threshold);
                ((at, tile), leaving)
            };
            let (done, leaving): (Vec<_>, Vec<_>) = wave.into_par_iter().map(spread).unzip();
            tiles.extend(done);
            front = leaving.concat();
        }
        Ok(Self { tile_side, tiles })
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = [i32; 2]> {
        self.tiles.values().flat_map(|tile| tile.reached.sites.sites().filter(|&site| tile.reached[site]))
    }

    /// Replaces a layer's value at each site that was reached.
    pub(crate) fn write(
        &self,
        map: &mut Map,
        layer: &LayerId,
        progress: &Progress,
        new: impl Fn(u128) -> u128 + Sync,
    ) -> Result<(), EditError> {
        let areas: Vec<_> = self.tiles.values().map(|tile| tile.reached.sites).collect();
        rewrite_tiles(map, layer, &areas, progress, |sites, values| {
            let reached = &self.tiles[&sites.coarser(self.tile_side).min].reached.values;
            values
                .iter_mut()
                .zip(reached)
                .filter(|(_, reached)| **reached)
                .for_each(|(value, _)| *value = new(*value));
        })
    }
}

impl Tile {
    /// Returns the front where it leaves this tile.
    fn spread(&mut self, mut front: Front, threshold: u8) -> Front {
        let mut leaving = Vec::new();
        while let Some((site, from)) = front.pop() {
            let Some(here) = self.openness.get(site) else {
                leaving.push((site, from));
                continue;
            };
            if here > 0 && (here < from || from >= threshold) {
                (self.openness[site], self.reached[site]) = (0, true);
                front.extend([[1, 0], [-1, 0], [0, 1], [0, -1]].map(|[x, z]| (site.offset(x, z), here)));
            }
        }
        leaving
    }
}
