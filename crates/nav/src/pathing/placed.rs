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

/// Ids that share a group.
const GROUP: u64 = 32;

type Group = BTreeMap<FootprintId, Placed>;

/// Fog keeps a clone to compare with, so a change copies only the group and the row that it is in.
#[derive(Clone, Default)]
struct Store {
    groups: BTreeMap<u64, Arc<Group>>,
    /// For each row of tiles, the columns and what lies there.
    rows: BTreeMap<i32, Arc<BTreeSet<(i32, FootprintId)>>>,
}

/// Free to clone.
#[derive(Clone, Default)]
pub(crate) struct PlacedFootprints(Arc<Store>);

impl PlacedFootprints {
    pub(crate) fn insert(&mut self, layout: &Layout, id: FootprintId, placed: Placed) {
        let store = Arc::make_mut(&mut self.0);
        Arc::make_mut(store.groups.entry(id.0 / GROUP).or_default()).insert(id, placed);
        for [x, z] in placed.tiles(layout) {
            Arc::make_mut(store.rows.entry(z).or_default()).insert((x, id));
        }
    }

    pub(crate) fn remove(&mut self, layout: &Layout, id: FootprintId) -> Option<Placed> {
        let placed = *self.get(id)?;
        let store = Arc::make_mut(&mut self.0);
        let group = Arc::make_mut(store.groups.get_mut(&(id.0 / GROUP))?);
        group.remove(&id);
        if group.is_empty() {
            store.groups.remove(&(id.0 / GROUP));
        }
        for [x, z] in placed.tiles(layout) {
            Arc::make_mut(store.rows.entry(z).or_default()).remove(&(x, id));
        }
        Some(placed)
    }

    fn get(&self, id: FootprintId) -> Option<&Placed> {
        self.0.groups.get(&(id.0 / GROUP))?.get(&id)
    }

    /// All of them, in order of id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (FootprintId, &Placed)> {
        self.0.groups.values().flat_map(|group| group.iter().map(|(&id, placed)| (id, placed)))
    }

    /// Those that may cover any of these pathing cells, some more than once.
    pub(crate) fn near(&self, area: Rect) -> impl Iterator<Item = &Placed> {
        let Rect { min, max } = area.coarser(SIDE);
        let rows = self.0.rows.range(min[1]..max[1]);
        let near =
            rows.flat_map(move |(_, row)| row.range((min[0], FootprintId(0))..(max[0], FootprintId(0))));
        near.filter_map(|&(_, id)| self.get(id))
    }

    /// Those that only one of the two has.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Placed> {
        let mut differences = Vec::new();
        for (one, other) in
            [(self, other), (other, self)].into_iter().filter(|_| !Arc::ptr_eq(&self.0, &other.0))
        {
            for (number, group) in &one.0.groups {
                if !other.0.groups.get(number).is_some_and(|theirs| Arc::ptr_eq(group, theirs)) {
                    let only_here = group.iter().filter(|&(&id, placed)| other.get(id) != Some(placed));
                    differences.extend(only_here.map(|(_, &placed)| placed));
                }
            }
        }
        differences
    }
}
