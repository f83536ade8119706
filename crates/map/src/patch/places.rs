//! Gathering changes, tile by tile, into the places that a person would name.

use std::collections::BTreeMap;

use crate::{Cell, Layout, Rect};

const SIDE: i32 = Layout::TILE_CELLS;
/// Changes in neighbouring tiles are one place unless more cells than this lie between them.
const GAP: i32 = 4;

/// Some cells of one tile: a bit for each, and a word for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CellSet {
    tile: [i32; 2],
    rows: [u16; SIDE as usize],
}

impl CellSet {
    /// The last vertices of a map can have a tile to themselves, and then get the one before it.
    pub(super) fn new(tile: [i32; 2], layout: &Layout) -> Self {
        let tile = layout.cells().coarser(SIDE).clamp(tile);
        Self { tile, rows: Default::default() }
    }

    /// By a bit for each column, and the row, within the tile.
    pub(super) fn insert(&mut self, columns: u16, row: usize) {
        self.rows[row] |= columns;
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let [west, north] = self.tile.map(|index| index * SIDE);
        self.rows.iter().zip(north..).flat_map(move |(row, z)| {
            (0..SIDE).filter(move |column| row >> column & 1 == 1).map(move |x| Cell { x: west + x, z })
        })
    }
}

/// What has changed in one tile.
pub(super) struct Spot<T> {
    pub(super) tile: [i32; 2],
    pub(super) set: CellSet,
    /// The cells around it.
    pub(super) bounds: Rect,
    pub(super) what: T,
}

/// The spots that belong together, from north to south. No two may be in the same tile.
pub(super) fn gather<T>(spots: impl IntoIterator<Item = Spot<T>>) -> Vec<Vec<Spot<T>>> {
    let by_row = |[x, z]: [i32; 2]| (z, x);
    let mut loose: BTreeMap<_, _> = spots.into_iter().map(|spot| (by_row(spot.tile), spot)).collect();
    let mut places = Vec::new();
    while let Some((_, first)) = loose.pop_first() {
        let (mut place, mut next) = (vec![first], 0);
        while let Some(spot) = place.get(next) {
            let (around, reach) = (Rect::of(spot.tile).grown(1), spot.bounds.grown(GAP + 1));
            for tile in around.sites().map(by_row) {
                if loose.get(&tile).is_some_and(|other| !other.bounds.intersection(reach).is_empty()) {
                    place.extend(loose.remove(&tile));
                }
            }
            next += 1;
        }
        places.push(place);
    }
    places
}
