//! What one viewer sees.

use highground_map::{Cell, Rect};

use super::bits::{SIDE, Seen, locate};
use super::far::Far;
use super::ground::Ground;
use super::near;
use super::stance::Stance;

/// A field of view, by tile.
#[derive(Clone, Default)]
pub(super) struct Field {
    pub(super) tiles: Rect,
    /// Row by row.
    pub(super) seen: Vec<Seen>,
}

/// The cells of a map within `reach` of some of them along both axes, and their tiles.
#[inline]
pub(super) fn tiles_around(Rect { min, max }: Rect, reach: i32, map: Rect) -> (Rect, Rect) {
    let [west, north] = [(min[0] - reach).max(0), (min[1] - reach).max(0)];
    let [east, south] = [(max[0] + reach).min(map.max[0]), (max[1] + reach).min(map.max[1])];
    let tile = |cell: i32| cell.div_euclid(SIDE);
    let tiles = Rect::new([tile(west), tile(north)], [tile(east - 1) + 1, tile(south - 1) + 1]);
    (Rect::new([west, north], [east, south]), tiles)
}

impl Field {
    pub(super) fn clear(&mut self) {
        self.tiles = Rect::default();
        self.seen.clear();
    }

    #[inline]
    pub(super) fn get(&self, tile: [i32; 2]) -> Option<&Seen> {
        self.tiles.contains(tile).then(|| &self.seen[self.tiles.index(tile)])
    }

    #[inline]
    pub(super) fn by_tile(&self) -> impl Iterator<Item = ([i32; 2], &Seen)> {
        self.tiles.sites().zip(&self.seen)
    }

    #[inline]
    pub(super) fn add(&mut self, tile: [i32; 2], more: Seen) {
        let seen = &mut self.seen[self.tiles.index(tile)];
        *seen = *seen | more;
    }

    /// Fills in an empty field. Returns the cells on whose ground it depends.
    pub(super) fn survey(&mut self, stance: &Stance, ground: &Ground, far: &mut Far) -> Rect {
        let (cells, tiles @ Rect { min, max }) =
            tiles_around(stance.cells, stance.reach(), ground.layout().cells());
        self.tiles = tiles;
        self.seen.resize(((max[0] - min[0]) * (max[1] - min[1])) as usize, Seen::NOTHING);
        if near::suits(stance) {
            for (cell, eyes) in stance.cells.sites().zip(stance.eyes) {
                near::look(stance, cell, eyes, ground, self);
            }
        } else {
            far.look(stance, ground, self);
        }
        let Some(level) = stance.level else { return Rect::default() };
        // It sees the spot where it stands, also in a cell of three levels whose top is above it.
        for cell in stance.cells.sites::<Cell>() {
            let (tile, place @ [column, row]) = locate(cell);
            let seen = &mut self.seen[tiles.index(tile)];
            let is_above_foot = level > ground.tile(tile).lowest(place);
            seen.foot[row] |= 1 << column;
            seen.whole[row] |= u16::from(is_above_foot | ground.tile(tile).is_even(place)) << column;
        }
        cells
    }
}
