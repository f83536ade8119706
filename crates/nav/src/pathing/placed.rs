//! The footprints that a running game has placed, by id and by tile.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use highground_map::pack::Footprint;
use highground_map::{Angle, Layout, Point, Rect, Texel};
use serde::{Deserialize, Serialize};

use super::footprints;
use super::tile::SIDE;

/// Names a footprint that a game has added. Ids are given out in order, and never twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FootprintId(pub(crate) u64);

/// A footprint where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Placed {
    pub(crate) footprint: Footprint,
    pub(crate) position: Point,
    pub(crate) yaw: Angle,
}

impl Placed {
    /// A rectangle of the map's pathing cells that holds all that it covers.
    pub(crate) fn bounds(&self, layout: &Layout) -> Rect {
        let squares = layout.cells().finer(layout.pathing_resolution.into());
        footprints::around(layout, self.footprint.shape, self.position).intersection(squares)
    }

    pub(crate) fn covered(&self, layout: &Layout, within: Rect) -> impl Iterator<Item = Texel> {
        footprints::covered(layout, self.footprint.shape, self.position, self.yaw, within)
    }

    fn tiles(&self, layout: &Layout) -> impl Iterator<Item = [i32; 2]> {
        let bounds = self.bounds(layout);
        bounds.coarser(SIDE).sites().filter(move |_| !bounds.is_empty())
    }
}

#[derive(Clone, Default)]
struct Store {
    by_id: BTreeMap<FootprintId, Placed>,
    by_tile: BTreeSet<([i32; 2], FootprintId)>,
}

/// Free to clone.
#[derive(Clone, Default)]
pub(crate) struct PlacedFootprints(Arc<Store>);

impl PlacedFootprints {
    pub(crate) fn insert(&mut self, layout: &Layout, id: FootprintId, placed: Placed) {
        let store = Arc::make_mut(&mut self.0);
        store.by_id.insert(id, placed);
        store.by_tile.extend(placed.tiles(layout).map(|tile| (tile, id)));
    }

    pub(crate) fn remove(&mut self, layout: &Layout, id: FootprintId) -> Option<Placed> {
        let placed = *self.0.by_id.get(&id)?;
        let store = Arc::make_mut(&mut self.0);
        store.by_id.remove(&id);
        placed.tiles(layout).for_each(|tile| _ = store.by_tile.remove(&(tile, id)));
        Some(placed)
    }

    /// All of them, in order of id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (FootprintId, &Placed)> {
        self.0.by_id.iter().map(|(&id, placed)| (id, placed))
    }

    /// Those that may cover any of these pathing cells, some more than once.
    pub(crate) fn near(&self, area: Rect) -> impl Iterator<Item = &Placed> {
        let on = |tile| self.0.by_tile.range((tile, FootprintId(0))..=(tile, FootprintId(u64::MAX)));
        area.coarser(SIDE).sites().flat_map(on).map(|(_, id)| &self.0.by_id[id])
    }

    /// Those that only one of the two has.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Placed> {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Vec::new();
        }
        let (mut differences, mut theirs) = (Vec::new(), other.iter().peekable());
        for (id, ours) in self.iter() {
            while let Some((_, &earlier)) = theirs.next_if(|&(their_id, _)| their_id < id) {
                differences.push(earlier);
            }
            if theirs.next_if_eq(&(id, ours)).is_none() {
                differences.push(*ours);
            }
        }
        differences.extend(theirs.map(|(_, &placed)| placed));
        differences
    }
}
