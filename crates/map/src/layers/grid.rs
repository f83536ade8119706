//! The copy-on-write storage of one layer. A tile that holds only the default is absent.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::tile::{Planes, Tile};
use super::{LayerId, Value};
use crate::tile_tree::{Slot, TileTree};
use crate::{Lattice, Layout, MapError, Rect, Seed, Site};

/// Fewer than this are done sooner than another thread wakes.
const SITES_FOR_THREADS: usize = 4096;

#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) id: LayerId,
    pub(crate) lattice: Lattice,
    pub(crate) sites: Rect,
    pub(crate) tiles: TileTree<Tile>,
    layout: Layout,
    default: u128,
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
        match (planes.only_value(), &self.id) {
            (Some(bits), _) => check(bits)?,
            // These are most of a file, and need not be put together value by value.
            (None, LayerId::Detail(_) | LayerId::Custom(_)) => {}
            (None, LayerId::Weights) if planes.all_bytes_sum_to(255) => {}
            (None, _) => {
                planes.values().chunk_by(|one, next| one == next).try_for_each(|run| check(run[0]))?
            }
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

    fn planes_or_default<'a>(&self, at: [i32; 2], tile: Option<&'a Arc<Tile>>) -> Cow<'a, Planes> {
        match tile {
            Some(tile) => Cow::Borrowed(self.planes(at, tile)),
            None => Cow::Owned(Planes::uniform(self.default, self.sites_of(at).area())),
        }
    }

    /// Where each row of `area` starts in the values of its tile.
    fn rows(&self, at: [i32; 2], area: Rect) -> impl Iterator<Item = usize> + Clone + use<> {
        let sites = self.sites_of(at);
        (area.min[1]..area.max[1]).map(move |z| sites.index([area.min[0], z]))
    }

    /// The values of `area`, which lies in one tile, row by row.
    pub(super) fn values(&self, at: [i32; 2], tile: Option<&Arc<Tile>>, area: Rect) -> Vec<u128> {
        let mut values = vec![self.default; area.area()];
        if let Some(planes) = tile.map(|tile| self.planes(at, tile)) {
            let rows = self.rows(at, area).zip(values.chunks_mut(area.size()[0]));
            rows.for_each(|(first, values)| planes.read_into(first, values));
        }
        values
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

    /// It holds one decoded tile for each column, and only until the next row of tiles is reached.
    pub(crate) fn sample(&self, sites: impl Iterator<Item = [i32; 2]>) -> impl Iterator<Item = u128> {
        let mut held = BTreeMap::<i32, (i32, Option<Planes>)>::new();
        sites.map(move |site| {
            let site = self.sites.clamp(site);
            let at @ [column, row] = site.map(|index| index / self.tile_side());
            let Some(tile) = self.tiles.get(at) else { return self.default };
            let planes = tile.planes_already().or_else(|| {
                if held.get(&column).is_none_or(|(other, _)| *other != row) {
                    held.insert(column, (row, self.decode(at, tile.stored_already()?).ok()));
                }
                held[&column].1.as_ref()
            });
            planes.map_or(self.default, |planes| planes.get(self.sites_of(at).index(site)))
        })
    }

    /// Visits the sites of `area` that are on the map, tile by tile.
    pub(crate) fn read(&self, area: Rect, mut visit: impl FnMut([i32; 2], u128)) {
        for at in self.tiles_over(area).sites() {
            let area = self.sites_of(at).intersection(area);
            let planes = self.tiles.get(at).map(|tile| self.planes(at, tile));
            if let Some(bits) = planes.map_or(Some(self.default), Planes::only_value) {
                area.sites().for_each(|site| visit(site, bits));
                continue;
            }
            let mut row = [0; 16];
            for (first, z) in self.rows(at, area).zip(area.min[1]..) {
                for x in (area.min[0]..area.max[0]).step_by(row.len()) {
                    let piece = &mut row[..(area.max[0] - x).min(16) as usize];
                    planes.inspect(|planes| planes.read_into(first + (x - area.min[0]) as usize, piece));
                    piece.iter().zip(x..).for_each(|(&bits, x)| visit([x, z], bits));
                }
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
            let area = self.sites_of(at).intersection(area);
            let changed = self.changed_tile(at, area, |values| {
                area.sites().zip(values).for_each(|(site, value)| *value = change(site, *value));
                Ok::<_, MapError>(())
            });
            if let Some(slot) = changed? {
                *self.tiles.slot_mut(at) = slot;
            }
        }
        Ok(())
    }

    /// Runs `change` on the part of each tile that `areas` reach over, on all cores, and returns the parts that
    /// it changed.
    pub(crate) fn update_tiles<E: From<MapError> + Send>(
        &mut self,
        areas: impl IntoIterator<Item = Rect>,
        change: impl Fn(Rect, &mut [u128]) -> Result<(), E> + Sync,
    ) -> Result<Vec<Rect>, E> {
        let mut parts = BTreeMap::<[i32; 2], Rect>::new();
        for area in areas {
            for at in self.tiles_over(area).sites() {
                let part = parts.entry(at).or_default();
                *part = part.union(area.intersection(self.sites_of(at)));
            }
        }
        // All results are gathered before any is looked at, so that the error does not depend on the threads.
        let changed = |(&at, &part)| self.changed_tile(at, part, |values| change(part, values));
        let is_small = parts.values().map(|part| part.area()).sum::<usize>() < SITES_FOR_THREADS;
        let results: Vec<_> = if is_small {
            parts.iter().map(changed).collect()
        } else {
            parts.par_iter().map(changed).collect()
        };
        let mut areas = Vec::new();
        for ((at, part), result) in parts.into_iter().zip(results) {
            if let Some(slot) = result? {
                *self.tiles.slot_mut(at) = slot;
                areas.push(part);
            }
        }
        Ok(areas)
    }

    /// Makes every tile anew, without reading the old ones.
    pub(crate) fn fill<T: Value>(&mut self, value: impl Fn([i32; 2]) -> T + Sync) -> Result<(), MapError> {
        let places: Vec<[i32; 2]> = self.tiles_over(self.sites).sites().collect();
        let make = |values: &mut Vec<T>, &at: &[i32; 2]| {
            let Rect { min, max } = self.sites_of(at);
            values.clear();
            (min[1]..max[1]).for_each(|z| values.extend((min[0]..max[0]).map(|x| value([x, z]))));
            self.check_all(values)?;
            let planes = Planes::of(values);
            Ok((planes.only_value() != Some(self.default)).then(|| Arc::new(Tile::edited(planes))))
        };
        let slots: Vec<Result<_, MapError>> = places.par_iter().map_init(Vec::new, make).collect();
        for (at, slot) in places.into_iter().zip(slots) {
            let slot = slot?;
            if slot.is_some() || self.tiles.get(at).is_some() {
                *self.tiles.slot_mut(at) = slot;
            }
        }
        Ok(())
    }

    fn check_all<T: Value>(&self, values: &[T]) -> Result<(), MapError> {
        let check = |value: T| self.id.check_value(&self.layout, value.to_bits());
        if self.id == LayerId::Height {
            // Heights seldom repeat, and only their range is limited.
            let extremes = |[low, high]: [T; 2], &value| [low.min(value), high.max(value)];
            return values.iter().fold([values[0]; 2], extremes).into_iter().try_for_each(check);
        }
        values.chunk_by(T::eq).try_for_each(|run| check(run[0]))
    }

    /// A tile after `change` has been at the values of `area`, if that changed any.
    fn changed_tile<E: From<MapError>>(
        &self,
        at: [i32; 2],
        area: Rect,
        change: impl FnOnce(&mut [u128]) -> Result<(), E>,
    ) -> Result<Option<Slot<Tile>>, E> {
        let old = self.values(at, self.tiles.get(at), area);
        let (mut new, mut changed) = (old.clone(), 0);
        change(&mut new)?;
        for (&new, old) in new.iter().zip(old).filter(|(new, old)| *new != old) {
            self.id.check_value(&self.layout, new)?;
            changed |= new ^ old;
        }
        Ok((changed != 0).then(|| {
            let planes = self.planes_or_default(at, self.tiles.get(at));
            let planes = planes.with(self.rows(at, area), area.size()[0], &new, changed);
            (planes.only_value() != Some(self.default)).then(|| Arc::new(Tile::edited(planes)))
        }))
    }

    pub(crate) fn holds_same_as(&self, other: &Self) -> bool {
        let mut is_same = true;
        self.tiles.unshared(&other.tiles, |at, ours, theirs| {
            is_same = is_same && self.differing_sites(at, ours, theirs).is_empty();
        });
        is_same
    }

    /// Zero for a tile that holds only the default. A loaded tile stays compressed.
    pub(crate) fn hash(&self, at: [i32; 2], tile: Option<&Arc<Tile>>, seed: Seed) -> u64 {
        let Some(tile) = tile else { return 0 };
        let seed = seed.with(at[0]).with(at[1]).bits();
        let decoded = || Some(self.decode(at, tile.stored_already()?).ok()?.hash(seed));
        let hash = tile.planes_already().map(|planes| planes.hash(seed)).or_else(decoded);
        hash.map_or(0, |hash| hash.wrapping_sub(self.planes_or_default(at, None).hash(seed)))
    }

    /// The sites of a tile, and for each zero if two versions of it agree there.
    pub(super) fn differing_marks(
        &self,
        at: [i32; 2],
        ours: Option<&Arc<Tile>>,
        theirs: Option<&Arc<Tile>>,
    ) -> (Rect, Vec<u8>) {
        (self.sites_of(at), self.planes_or_default(at, ours).marks(&self.planes_or_default(at, theirs)))
    }

    /// The smallest rectangle around the sites at which two tiles differ.
    pub(super) fn differing_sites(
        &self,
        at: [i32; 2],
        ours: Option<&Arc<Tile>>,
        theirs: Option<&Arc<Tile>>,
    ) -> Rect {
        if let (Some(ours), Some(theirs)) = (ours, theirs) {
            let stored = ours.stored_already();
            if Arc::ptr_eq(ours, theirs) || (stored.is_some() && stored == theirs.stored_already()) {
                return Rect::default();
            }
        }
        let (sites, [ours, theirs]) =
            (self.sites_of(at), [ours, theirs].map(|tile| self.planes_or_default(at, tile)));
        let Rect { min, max } = ours.differing(&theirs, sites.size()[0]);
        Rect::new(min.offset(sites.min[0], sites.min[1]), max.offset(sites.min[0], sites.min[1]))
    }
}
