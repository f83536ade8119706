//! The travel costs that one movement pays.

use std::collections::BTreeMap;
use std::sync::Arc;

use highground_map::{Rect, Texel};

use super::{BLOCK, Lines};
use crate::pathing::costs::{Cost, PLAIN};
use crate::pathing::tile::{AREA, SIDE, locate};
use crate::{Movement, Pathing};

#[derive(Clone, Default)]
struct TileCosts {
    /// Shared with the pathing map. None if all are plain.
    cells: Option<Arc<[Cost; AREA]>>,
    /// The least and the greatest among open cells.
    range: Option<[u16; 2]>,
}

#[derive(Clone)]
pub(crate) struct Costs {
    swims: bool,
    /// Empty where no cost can apply.
    area: Rect,
    tiles: Vec<TileCosts>,
    /// How often each cost is an end of a tile's range.
    ends: BTreeMap<u16, u32>,
}

impl Costs {
    pub(super) fn new(pathing: &Pathing, movement: Movement) -> Self {
        let pays = pathing.has_costs() && matches!(movement, Movement::Ground | Movement::Amphibious);
        let area = if pays { pathing.squares().coarser(SIDE) } else { Rect::default() };
        let tiles = vec![TileCosts::default(); area.area()];
        Self { swims: movement == Movement::Amphibious, area, tiles, ends: BTreeMap::new() }
    }

    pub(super) fn refresh(&mut self, pathing: &Pathing, rows: &Lines, blocks: Rect) {
        for at in blocks.finer(BLOCK / SIDE).intersection(self.area).sites::<[i32; 2]>() {
            let cells = pathing.tile(at).costs.clone();
            let mut range = [u16::MAX, 0];
            for row in 0..SIDE {
                let open = rows.open.from(rows.index(at[1] * SIDE + row, at[0] * SIDE)) as u32;
                let mut widen = |cost: u16| range = [range[0].min(cost), range[1].max(cost)];
                match &cells {
                    Some(cells) => (0..SIDE)
                        .filter(|column| open >> column & 1 != 0)
                        .for_each(|column| widen(cells[(row * SIDE + column) as usize].paid(self.swims))),
                    None if open != 0 => widen(PLAIN),
                    None => {}
                }
            }
            let range = (range[0] <= range[1]).then_some(range);
            let old = std::mem::replace(&mut self.tiles[self.area.index(at)], TileCosts { cells, range });
            range.into_iter().flatten().for_each(|end| *self.ends.entry(end).or_default() += 1);
            old.range.into_iter().flatten().for_each(|end| *self.ends.entry(end).or_default() -= 1);
        }
        self.ends.retain(|_, count| *count > 0);
    }

    /// Whether open cells differ in cost.
    #[inline]
    pub(crate) fn vary(&self) -> bool {
        self.ends.len() > 1
    }

    /// In hundredths, among open cells.
    #[inline]
    pub(crate) fn least(&self) -> u16 {
        self.ends.first_key_value().map_or(PLAIN, |(&cost, _)| cost)
    }

    /// In hundredths, among open cells.
    pub(crate) fn greatest(&self) -> u16 {
        self.ends.last_key_value().map_or(PLAIN, |(&cost, _)| cost)
    }

    /// In hundredths, for a cell on the map, if costs [`vary`](Self::vary).
    #[inline]
    pub(crate) fn at(&self, square: Texel) -> u16 {
        self.around(square).0
    }

    /// The same, and whether all eight neighbours are known to cost that too.
    #[inline]
    pub(crate) fn around(&self, square: Texel) -> (u16, bool) {
        let (tile, index) = locate(square);
        let cost =
            self.tiles[self.area.index(tile)].cells.as_ref().map_or(Cost::plain(index), |cells| cells[index]);
        (cost.paid(self.swims), cost.is_even())
    }
}
