//! Where units of one size and movement can go, in the form that searches read.
//!
//! This is the clearance map: one bit for each pathing cell and size of unit, so that a search for a large unit is
//! as quick as one for a small unit.

mod cache;
mod components;
mod costs;
mod fitting;
mod lines;
mod queries;
mod size;

use std::collections::BTreeSet;

use highground_map::{Rect, Texel};

pub(crate) use self::cache::Passages;
use self::components::Components;
use self::costs::Costs;
pub(crate) use self::costs::Rate;
pub(crate) use self::lines::{Bits, Lines, Stretch};
pub(crate) use self::size::Size;
use crate::pathing::tile::SIDE;
use crate::{Movement, Pathing};

/// Pathing cells along the side of a block, whose rows are one word each.
pub(crate) const BLOCK: i32 = 64;

type BlockRows = [u64; BLOCK as usize];

#[derive(Clone)]
pub(crate) struct Passage {
    movement: Movement,
    pub(crate) size: Size,
    pub(crate) squares: Rect,
    pub(crate) rows: Lines,
    pub(crate) columns: Lines,
    pub(crate) components: Components,
    pub(crate) costs: Costs,
    /// The row, then the column, of each tile that has a bridge which the unit could be on.
    bridged_tiles: BTreeSet<[i32; 2]>,
}

impl Passage {
    fn new(pathing: &Pathing, movement: Movement, size: Size) -> Self {
        let (squares, blocks) = (pathing.squares(), pathing.squares().coarser(BLOCK));
        let [across, down] = blocks.size();
        let mut passage = Self {
            movement,
            size,
            squares,
            rows: Lines::new(down, across),
            columns: Lines::new(across, down),
            components: Components::new(blocks),
            costs: Costs::new(pathing, movement),
            bridged_tiles: BTreeSet::new(),
        };
        pathing.build_all_tiles();
        passage.refresh(pathing, blocks);
        passage
    }

    /// The blocks in which a change to these pathing cells can show.
    fn blocks_affected(&self, area: Rect) -> Rect {
        area.grown(self.size.reach()).intersection(self.squares).coarser(BLOCK)
    }

    fn refresh(&mut self, pathing: &Pathing, blocks: Rect) {
        let fitting = fitting::within(pathing, self.movement, self.size, blocks);
        let mut changed = Rect::default();
        for block in blocks.sites() {
            let rows = fitting.block(block);
            if rows != self.rows.block(block) {
                self.rows.set_block(block, &rows);
                self.columns.set_block([block[1], block[0]], &transposed(rows));
                self.components.label(block, &rows);
                changed = changed.union(Rect::of(block));
            }
        }
        if !changed.is_empty() {
            let swapped = |[x, z]: [i32; 2]| [z, x];
            self.rows.mark_stops(changed);
            self.columns.mark_stops(Rect::new(swapped(changed.min), swapped(changed.max)));
            self.components.link(&self.rows, changed);
        }
        self.costs.refresh(pathing, &self.rows, blocks);
        for [x, z] in blocks.finer(BLOCK).intersection(self.squares).coarser(SIDE).sites::<[i32; 2]>() {
            if self.movement.walks() && pathing.tile([x, z]).has_spans() {
                self.bridged_tiles.insert([z, x]);
            } else {
                self.bridged_tiles.remove(&[z, x]);
            }
        }
    }

    #[inline]
    pub(crate) fn has_bridges(&self) -> bool {
        !self.bridged_tiles.is_empty()
    }

    /// False if no bridge is on or beside these pathing cells.
    pub(crate) fn may_have_a_bridge(&self, area: Rect) -> bool {
        let Rect { min, max } = area.coarser(SIDE);
        (min[1]..max[1]).any(|z| self.bridged_tiles.range([z, min[0]]..[z, max[0]]).next().is_some())
    }

    /// Whether the unit fits at the centre of a pathing cell, which is on the map or next to it.
    #[inline]
    pub(crate) fn is_open(&self, square: Texel) -> bool {
        self.rows.open.get(self.rows.index(square.z, square.x))
    }

    /// Open cells have the same number exactly when there is a way between them.
    #[inline]
    pub(crate) fn component(&self, square: Texel) -> Option<u32> {
        self.is_open(square).then(|| self.components.of(&self.rows, square))
    }

    /// Whether a diagonal step from a cell on the map cuts no corner.
    #[inline(always)]
    pub(crate) fn allows_diagonal(&self, from: Texel, [x, z]: [i32; 2]) -> bool {
        let pair = |row| self.rows.open.from(self.rows.index(row, from.x + x.min(0)));
        pair(from.z) & pair(from.z + z) & 3 == 3
    }

    /// Which of the 3 × 3 cells around one on the map are open: bit `3 * row + column`.
    #[inline(always)]
    pub(crate) fn neighbors(&self, square: Texel) -> usize {
        let (west, stride) = (self.rows.index(square.z, square.x - 1), self.rows.stride);
        let row = |index| self.rows.open.from(index) as usize & 7;
        row(west - stride) | row(west) << 3 | row(west + stride) << 6
    }
}

/// Swaps ever smaller squares across the diagonal.
fn transposed(mut rows: BlockRows) -> BlockRows {
    let mut mask = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << side;
        for upper in (0..rows.len()).filter(|row| row & side == 0) {
            let difference = (rows[upper] >> side ^ rows[upper | side]) & mask;
            rows[upper] ^= difference << side;
            rows[upper | side] ^= difference;
        }
    }
    rows
}
