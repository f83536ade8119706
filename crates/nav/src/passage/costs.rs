//! The travel costs that one movement pays.

use std::collections::BTreeMap;
use std::sync::Arc;

use highground_map::{Rect, Texel};

use super::{BLOCK, Lines};
use crate::pathing::costs::{Cost, PLAIN};
use crate::pathing::tile::{AREA, SIDE, locate};
use crate::{Movement, Pathing};

/// What a cell costs, and whether all eight neighbours cost the same.
#[derive(Clone, Copy)]
pub(crate) struct Rate(u16);

impl Rate {
    #[inline]
    fn new(hundredths: u16, is_even: bool) -> Self {
        Self(hundredths << 1 | u16::from(is_even))
    }

    pub(crate) fn even(hundredths: u16) -> Self {
        Self::new(hundredths, true)
    }

    #[inline]
    pub(crate) fn hundredths(self) -> u16 {
        self.0 >> 1
    }

    #[inline]
    pub(crate) fn is_even(self) -> bool {
        self.0 & 1 != 0
    }
}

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
    pub(super) fn new(pathing: &Pathing, movement: Movement, squares: Rect) -> Self {
        let area = if pathing.has_costs_for(movement) { squares.coarser(SIDE) } else { Rect::default() };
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

    /// The rates of an area, row by row, for work that reads them all.
    pub(crate) fn sheet(&self, area: Rect) -> Vec<Rate> {
        let around = area.grown(1);
        let (mut paid, width) = (vec![PLAIN; around.area()], around.size()[0]);
        for at in around.coarser(SIDE).intersection(self.area).sites::<[i32; 2]>() {
            let Some(cells) = &self.tiles[self.area.index(at)].cells else { continue };
            let part = Rect::of(at).finer(SIDE).intersection(around);
            for first in (part.min[1]..part.max[1]).map(|z| Texel { x: part.min[0], z }) {
                let row = &cells[locate(first).1..][..part.size()[0]];
                paid[around.index(first)..]
                    .iter_mut()
                    .zip(row)
                    .for_each(|(paid, cost)| *paid = cost.paid(self.swims));
            }
        }
        let (mut rates, mut differences) = (Vec::with_capacity(area.area()), vec![0; width - 2]);
        for rows in paid.windows(3 * width).step_by(width) {
            let middle = &rows[width + 1..];
            differences.fill(0);
            for near in 0..9 {
                let pairs = middle.iter().zip(&rows[near / 3 * width + near % 3..]);
                differences.iter_mut().zip(pairs).for_each(|(bits, (here, near))| *bits |= here ^ near);
            }
            rates.extend(middle.iter().zip(&differences).map(|(&here, &bits)| Rate::new(here, bits == 0)));
        }
        rates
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
        self.around(square).hundredths()
    }

    /// Along the edge of a tile it is never even.
    #[inline]
    pub(crate) fn around(&self, square: Texel) -> Rate {
        let (tile, index) = locate(square);
        let cost =
            self.tiles[self.area.index(tile)].cells.as_ref().map_or(Cost::plain(index), |cells| cells[index]);
        Rate::new(cost.paid(self.swims), cost.is_even())
    }
}
