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
mod window;

use std::collections::BTreeSet;

use highground_map::{Rect, Texel};
use rayon::prelude::*;

pub(crate) use self::cache::Passages;
use self::components::{Components, Labels};
use self::costs::Costs;
pub(crate) use self::costs::Rate;
pub(crate) use self::lines::{Bits, Lines, Stretch};
pub(crate) use self::size::Size;
pub(crate) use self::window::NeedsMore;
use crate::pathing::tile::SIDE;
use crate::{Movement, Pathing};

/// Pathing cells along the side of a block, whose rows are one word each.
pub(crate) const BLOCK: i32 = 64;

type BlockRows = [u64; BLOCK as usize];

/// Fewer than this are worked out sooner than another thread wakes.
const BLOCKS_FOR_A_THREAD: usize = 16;

#[derive(Clone)]
pub(crate) struct Passage {
    movement: Movement,
    pub(crate) size: Size,
    /// The pathing cells that it covers: those of the map, or of a [`window`] on it. All others count as closed.
    pub(crate) squares: Rect,
    map_squares: Rect,
    pub(crate) rows: Lines,
    pub(crate) columns: Lines,
    pub(crate) components: Components,
    pub(crate) costs: Costs,
    /// The row, then the column, of each tile that has a bridge which the unit could be on.
    bridged_tiles: BTreeSet<[i32; 2]>,
}

/// A block in which the unit no longer fits as the passage says.
struct ChangedBlock {
    at: [i32; 2],
    rows: BlockRows,
    columns: BlockRows,
    labels: Labels,
}

impl Passage {
    /// For these blocks of the map, on all cores.
    fn new(pathing: &Pathing, movement: Movement, size: Size, blocks: Rect) -> Self {
        let squares = blocks.finer(BLOCK).intersection(pathing.squares());
        let mut passage = Self {
            movement,
            size,
            squares,
            map_squares: pathing.squares(),
            rows: Lines::new(blocks),
            columns: Lines::new(swapped(blocks)),
            components: Components::new(blocks),
            costs: Costs::new(pathing, movement, squares),
            bridged_tiles: BTreeSet::new(),
        };
        pathing.build_tiles_under(squares.grown(size.reach()));
        let Rect { min, max } = blocks;
        let bands =
            (min[1]..max[1]).into_par_iter().with_min_len(BLOCKS_FOR_A_THREAD.div_ceil(blocks.size()[0]));
        let bands: Vec<_> =
            bands.map(|z| passage.changed_blocks(pathing, Rect::new([min[0], z], [max[0], z + 1]))).collect();
        passage.take_in(pathing, blocks, bands.into_iter().flatten());
        passage
    }

    /// The blocks in which a change to these pathing cells can show.
    fn blocks_affected(&self, area: Rect) -> Rect {
        area.grown(self.size.reach()).intersection(self.squares).coarser(BLOCK)
    }

    /// On this thread alone, since it runs under a lock.
    fn refresh(&mut self, pathing: &Pathing, blocks: Rect) {
        let changes = self.changed_blocks(pathing, blocks);
        self.take_in(pathing, blocks, changes);
    }

    fn changed_blocks(&self, pathing: &Pathing, blocks: Rect) -> Vec<ChangedBlock> {
        let fitting = fitting::within(pathing, self.movement, self.size, blocks);
        let change = |at: [i32; 2]| {
            let rows = fitting.block(at);
            let is_changed = rows != self.rows.block(at);
            is_changed.then(|| ChangedBlock {
                at,
                rows,
                columns: transposed(rows),
                labels: Labels::new(&rows),
            })
        };
        blocks.sites().filter_map(change).collect()
    }

    /// Brings `blocks` up to date, given those of them that have changed.
    fn take_in(&mut self, pathing: &Pathing, blocks: Rect, changes: impl IntoIterator<Item = ChangedBlock>) {
        let mut changed = Rect::default();
        for ChangedBlock { at, rows, columns, labels } in changes {
            self.rows.set_block(at, &rows);
            self.columns.set_block([at[1], at[0]], &columns);
            self.components.label(at, labels);
            changed = changed.union(Rect::of(at));
        }
        if !changed.is_empty() {
            self.rows.mark_stops(changed);
            self.columns.mark_stops(swapped(changed));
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

    /// After an edit, a quick look for a way from an open cell to one of some others, which spares joining the
    /// components of the whole map. False proves nothing.
    #[inline]
    pub(crate) fn is_joined_nearby(&self, from: Texel, to: Rect) -> bool {
        let is_joined =
            |to: Texel| self.is_open(to) && self.components.are_joined_nearby(&self.rows, [from, to]);
        self.components.is_join_due() && to.intersection(self.squares).sites().any(is_joined)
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

fn swapped(Rect { min, max }: Rect) -> Rect {
    Rect::new([min[1], min[0]], [max[1], max[0]])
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
