//! One tile that differs between two versions of a layer.

use std::sync::Arc;

use rayon::prelude::*;

use super::grid::Grid;
use super::tile::{Planes, Tile};
use crate::tile_tree::Slot;
use crate::{MapError, Rect};

/// Fewer tiles than this are compared sooner than another thread wakes.
pub(crate) const TILES_FOR_THREADS: usize = 64;

#[derive(Clone)]
pub(crate) struct TileChange {
    pub(crate) tile: [i32; 2],
    /// The smallest rectangle around the sites that differ.
    pub(crate) sites: Rect,
    versions: Versions,
}

/// Before and after.
#[derive(Clone)]
enum Versions {
    /// The maps' own tiles, which cost nothing to take or to put back.
    Shared([Slot<Tile>; 2]),
    /// Only the values of `sites`, compressed.
    Packed([Arc<[u8]>; 2]),
}

impl TileChange {
    pub(crate) fn between(before: &Grid, after: &Grid) -> Vec<Self> {
        let mut unshared = Vec::new();
        before.tiles.unshared(&after.tiles, |tile, old, new| unshared.push((tile, [old, new])));
        let compare = |&(tile, [old, new]): &(_, [Option<&Arc<Tile>>; 2])| {
            let sites = before.differing_sites(tile, old, new);
            (!sites.is_empty()).then(|| Self {
                tile,
                sites,
                versions: Versions::Shared([old.cloned(), new.cloned()]),
            })
        };
        match unshared.len() {
            ..TILES_FOR_THREADS => unshared.iter().filter_map(compare).collect(),
            _ => unshared.par_iter().filter_map(compare).collect(),
        }
    }

    pub(crate) fn reverse(&mut self) {
        match &mut self.versions {
            Versions::Shared(tiles) => tiles.reverse(),
            Versions::Packed(bytes) => bytes.reverse(),
        }
    }

    /// The values of `sites`, before and after. `grid` is any version of the layer.
    fn values(&self, grid: &Grid) -> Result<[Vec<u128>; 2], MapError> {
        match &self.versions {
            Versions::Shared(tiles) => {
                Ok(tiles.each_ref().map(|tile| grid.values(self.tile, tile.as_ref(), self.sites)))
            }
            Versions::Packed([before, after]) => {
                let unpack = |bytes| {
                    Planes::decode(bytes, grid.id.value_bytes(), self.sites.area()).map_err(MapError::Invalid)
                };
                Ok([unpack(before)?.values(), unpack(after)?.values()])
            }
        }
    }

    pub(crate) fn pack(&mut self, grid: &Grid) {
        if let (Versions::Shared(_), Ok(values)) = (&self.versions, self.values(grid)) {
            self.versions = Versions::Packed(
                values.map(|values| Planes::new(&values).encode(grid.id.value_bytes()).into()),
            );
        }
    }

    /// A rectangle around `sites`, and for each of its sites, row by row, zero unless it was altered.
    pub(crate) fn marks(&self, grid: &Grid) -> (Rect, Vec<u8>) {
        if let Versions::Shared([before, after]) = &self.versions {
            return grid.differing_marks(self.tile, before.as_ref(), after.as_ref());
        }
        let [before, after] = self.values(grid).unwrap_or_default();
        (self.sites, before.iter().zip(after).map(|(before, after)| u8::from(*before != after)).collect())
    }

    /// For each value that it altered, writes what `choose` makes of those before, at present and after.
    pub(crate) fn apply(
        &self,
        grid: &mut Grid,
        mut choose: impl FnMut([u128; 3]) -> u128,
    ) -> Result<(), MapError> {
        if let Versions::Shared([before, after]) = &self.versions
            && grid.differing_sites(self.tile, grid.tiles.get(self.tile), before.as_ref()).is_empty()
        {
            *grid.tiles.slot_mut(self.tile) = after.clone();
            return Ok(());
        }
        let [before, after] = self.values(grid)?;
        grid.update(self.sites, |site, present| {
            let index = self.sites.index(site);
            if before[index] == after[index] {
                present
            } else {
                choose([before[index], present, after[index]])
            }
        })
    }

    /// Writes the values that it altered: as they were into one grid, and as they are into the other.
    pub(crate) fn write_sides(&self, grids: &mut [Grid; 2]) -> Result<(), MapError> {
        let values = self.values(&grids[0])?;
        grids.iter_mut().zip(&values).try_for_each(|(grid, own)| {
            grid.update(self.sites, |site, present| {
                let index = self.sites.index(site);
                if values[0][index] == values[1][index] { present } else { own[index] }
            })
        })
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>()
            + match &self.versions {
                Versions::Shared(tiles) => tiles.iter().flatten().map(|tile| tile.memory()).sum::<usize>(),
                Versions::Packed(bytes) => {
                    bytes.iter().map(|bytes| bytes.len() + 2 * size_of::<usize>()).sum()
                }
            }
    }
}
