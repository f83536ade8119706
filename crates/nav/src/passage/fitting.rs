//! Where a unit fits: the open cells of the pathing map, shrunk by the unit's outline a word at a time.

use highground_map::Rect;

use super::{BLOCK, BlockRows, Size};
use crate::pathing::tile::SIDE;
use crate::{Movement, Pathing};

/// A bit for each pathing cell of some rows.
pub(super) struct Sheet {
    /// Words along the first axis, and rows along the second.
    area: Rect,
    words: Vec<u64>,
}

impl Sheet {
    fn new(area: Rect) -> Self {
        Self { area, words: vec![0; area.area()] }
    }

    fn row(&self, z: i32) -> &[u64] {
        &self.words[self.area.index([self.area.min[0], z])..][..self.area.size()[0]]
    }

    pub(super) fn block(&self, [x, z]: [i32; 2]) -> BlockRows {
        std::array::from_fn(|row| self.words[self.area.index([x, z * BLOCK + row as i32])])
    }
}

/// The cells of these blocks on which a unit overlaps only cells that it can cross.
pub(super) fn within(pathing: &Pathing, movement: Movement, size: Size, blocks: Rect) -> Sheet {
    let (squares, reach) = (blocks.finer(BLOCK), size.reach());
    let open = open_cells(pathing, movement, squares.grown(reach));
    if reach == 0 {
        return open;
    }
    let half_widths: Vec<_> = (0..=reach).map(|row| size.half_width(row)).collect();
    let mut fitting =
        Sheet::new(Rect::new([open.area.min[0], squares.min[1]], [open.area.max[0], squares.max[1]]));
    for (z, fits) in (squares.min[1]..).zip(fitting.words.chunks_mut(open.area.size()[0])) {
        // The unit's widest row comes first, and is narrowed most. What is left to narrow applies to later rows too.
        fits.fill(!0);
        for (offset, row) in (0..).zip(0..half_widths.len()) {
            for ((word, north), south) in fits.iter_mut().zip(open.row(z - offset)).zip(open.row(z + offset))
            {
                *word &= north & south;
            }
            if fits.iter().all(|&word| word == 0) {
                break;
            }
            (half_widths.get(row + 1).copied().unwrap_or(0)..half_widths[row]).for_each(|_| narrow(fits));
        }
    }
    fitting
}

/// Clears each bit that is next to a clear one.
fn narrow(words: &mut [u64]) {
    let mut before = 0;
    for index in 0..words.len() {
        let (word, after) = (words[index], words.get(index + 1).copied().unwrap_or(0));
        words[index] &= (word << 1 | before >> 63) & (word >> 1 | after << 63);
        before = word;
    }
}

fn open_cells(pathing: &Pathing, movement: Movement, squares: Rect) -> Sheet {
    let blocks = squares.coarser(BLOCK);
    let mut sheet = Sheet::new(Rect::new([blocks.min[0], squares.min[1]], [blocks.max[0], squares.max[1]]));
    for at in squares.intersection(pathing.squares()).coarser(SIDE).sites() {
        let (tile, area) = (pathing.tile(at), Rect::of(at).finer(SIDE));
        for z in area.min[1].max(squares.min[1])..area.max[1].min(squares.max[1]) {
            let row = tile.row_with(movement.opened_by(), (z - area.min[1]) as usize);
            sheet.words[sheet.area.index([area.min[0] / BLOCK, z])] |=
                u64::from(row) << (area.min[0] % BLOCK);
        }
    }
    sheet
}
