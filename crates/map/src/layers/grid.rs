//! The copy-on-write storage of one layer. A tile that holds only the default is absent.

use std::sync::Arc;

use rayon::prelude::*;

use super::LayerId;
use super::tile::{Planes, Tile};
use crate::tile_tree::{Slot, TileTree};
use crate::{Lattice, Layout, MapError, Rect};

#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) id: LayerId,
    pub(crate) lattice: Lattice,
    pub(crate) sites: Rect,
    pub(crate) tiles: TileTree<Tile>,
    layout: Layout,
    default: u128,
}

/// One tile that differs between two versions of a layer.
#[derive(Clone)]
pub(crate) struct TileChange {
    pub(crate) tile: [i32; 2],
    /// The smallest rectangle around the sites that differ.
    pub(crate) sites: Rect,
    pub(crate) before: Slot<Tile>,
    pub(crate) after: Slot<Tile>,
}

impl Grid {
    pub(crate) fn new(id: LayerId, layout: &Layout) -> Self {
        let lattice = id.lattice(layout);
        let sites = layout.sites(lattice);
        let tiles = TileTree::new(sites.coarser(Layout::TILE_CELLS * lattice.per_cell()));
        Self { default: id.default_bits(layout), id, lattice, sites, tiles, layout: *layout }
    }

    fn tile_side(&self) -> i32 {
        Layout::TILE_CELLS * self.lattice.per_cell()
    }

    pub(crate) fn tiles_over(&self, sites: Rect) -> Rect {
        sites.intersection(self.sites).coarser(self.tile_side())
    }

    /// Tiles on the east and south edges are cut to the map.
    fn sites_of(&self, tile: [i32; 2]) -> Rect {
        Rect::of(tile).finer(self.tile_side()).intersection(self.sites)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tiles.iter().next().is_none()
    }

    pub(crate) fn decode(&self, tile: [i32; 2], stored: &[u8]) -> Result<Planes, String> {
        let planes = Planes::decode(stored, self.id.value_bytes(), self.sites_of(tile).area())?;
        let check = |bits| self.id.check_value(&self.layout, bits).map_err(|error| error.to_string());
        match planes.only_value() {
            Some(bits) => check(bits)?,
            None => planes.values().into_iter().try_for_each(check)?,
        }
        Ok(planes)
    }

    /// A tile that cannot be decoded reads as the default, and keeps its bytes; `Map::verify` reports it.
    #[inline]
    fn planes<'a>(&self, at: [i32; 2], tile: &'a Tile) -> &'a Planes {
        tile.planes(|stored| {
            self.decode(at, stored)
                .unwrap_or_else(|_| Planes::uniform(self.default, self.sites_of(at).area()))
        })
    }

    fn values(&self, at: [i32; 2], tile: Option<&Arc<Tile>>) -> Vec<u128> {
        match tile {
            Some(tile) => self.planes(at, tile).values(),
            None => vec![self.default; self.sites_of(at).area()],
        }
    }

    #[inline]
    pub(crate) fn get(&self, site: [i32; 2]) -> Option<u128> {
        if !self.sites.contains(site) {
            return None;
        }
        let at = site.map(|index| index / self.tile_side());
        let tile = self.tiles.get(at);
        Some(tile.map_or(self.default, |tile| self.planes(at, tile).get(self.sites_of(at).index(site))))
    }

    /// Visits the sites of `area` that are on the map, tile by tile.
    pub(crate) fn read(&self, area: Rect, mut visit: impl FnMut([i32; 2], u128)) {
        for at in self.tiles_over(area).sites() {
            let sites = self.sites_of(at);
            let planes = self.tiles.get(at).map(|tile| self.planes(at, tile));
            for site in sites.intersection(area).sites() {
                visit(site, planes.map_or(self.default, |planes| planes.get(sites.index(site))));
            }
        }
    }

    /// Replaces the values of `area`. After an error, some tiles may have been changed.
    pub(crate) fn update(
        &mut self,
        area: Rect,
        mut change: impl FnMut([i32; 2], u128) -> u128,
    ) -> Result<(), MapError> {
        for at in self.tiles_over(area).sites() {
            let sites = self.sites_of(at);
            let mut values = self.values(at, self.tiles.get(at));
            let mut changed = false;
            for site in sites.intersection(area).sites() {
                let value = &mut values[sites.index(site)];
                let new = change(site, *value);
                if new != *value {
                    self.id.check_value(&self.layout, new)?;
                    (*value, changed) = (new, true);
                }
            }
            if changed {
                self.store(at, &values);
            }
        }
        Ok(())
    }

    /// Runs `change` on each of these tiles, on all cores, and returns the sites of those that it changed.
    pub(crate) fn update_tiles<E: From<MapError> + Send>(
        &mut self,
        tiles: Vec<[i32; 2]>,
        change: impl Fn(Rect, &mut [u128]) -> Result<(), E> + Sync,
    ) -> Result<Vec<Rect>, E> {
        let changed = |&at: &[i32; 2]| {
            let old = self.values(at, self.tiles.get(at));
            let mut new = old.clone();
            change(self.sites_of(at), &mut new)?;
            let mut differing = new.iter().zip(&old).filter(|(new, old)| new != old).peekable();
            if differing.peek().is_none() {
                return Ok(None);
            }
            differing.try_for_each(|(&new, _)| self.id.check_value(&self.layout, new))?;
            Ok(Some((at, self.slot_for(&new))))
        };
        // All results are gathered before any is looked at, so that the error does not depend on the threads.
        let results: Vec<Result<_, E>> = tiles.par_iter().map(changed).collect();
        let mut areas = Vec::new();
        for result in results {
            if let Some((at, slot)) = result? {
                *self.tiles.slot_mut(at) = slot;
                areas.push(self.sites_of(at));
            }
        }
        Ok(areas)
    }

    fn store(&mut self, at: [i32; 2], values: &[u128]) {
        *self.tiles.slot_mut(at) = self.slot_for(values);
    }

    fn slot_for(&self, values: &[u128]) -> Slot<Tile> {
        let planes = Planes::new(values);
        (planes.only_value() != Some(self.default)).then(|| Arc::new(Tile::edited(planes)))
    }

    /// The smallest rectangle around the sites at which two tiles differ.
    fn differing_sites(&self, at: [i32; 2], ours: Option<&Arc<Tile>>, theirs: Option<&Arc<Tile>>) -> Rect {
        if let (Some(ours), Some(theirs)) = (ours, theirs) {
            let stored = ours.stored_already();
            if Arc::ptr_eq(ours, theirs) || (stored.is_some() && stored == theirs.stored_already()) {
                return Rect::default();
            }
        }
        let pairs = self.values(at, ours).into_iter().zip(self.values(at, theirs));
        let differing =
            self.sites_of(at).sites::<[i32; 2]>().zip(pairs).filter(|(_, (ours, theirs))| ours != theirs);
        differing.fold(Rect::default(), |around, (site, _)| around.union(Rect::of(site)))
    }

    pub(crate) fn changes_to(&self, after: &Self) -> Vec<TileChange> {
        let mut changes = Vec::new();
        self.tiles.unshared(&after.tiles, |tile, before, after| {
            let sites = self.differing_sites(tile, before, after);
            if !sites.is_empty() {
                changes.push(TileChange { tile, sites, before: before.cloned(), after: after.cloned() });
            }
        });
        changes
    }

    /// Writes the values that a change altered, and no others.
    pub(crate) fn apply(&mut self, change: &TileChange) {
        let (at, before, after) = (change.tile, change.before.as_ref(), change.after.as_ref());
        if self.differing_sites(at, self.tiles.get(at), before).is_empty() {
            *self.tiles.slot_mut(at) = change.after.clone();
            return;
        }
        let mut values = self.values(at, self.tiles.get(at));
        for ((value, before), after) in
            values.iter_mut().zip(self.values(at, before)).zip(self.values(at, after))
        {
            if before != after {
                *value = after;
            }
        }
        self.store(at, &values);
    }
}
