//! A bit for each cell of the tiles around a viewer, in words that each span four tiles from west to east.

use highground_map::Rect;

use super::bits::{Plane, ROWS, SIDE};

/// Columns and rows count from the corner of the first tile.
#[derive(Clone, Default)]
pub(super) struct Window {
    /// Strips 64 cells wide, one after another. Each has an empty row before its first and after its last.
    words: Vec<u64>,
    strip_length: usize,
}

/// The bits from `from` up to but not including `to`, as far as they lie in a word.
#[inline]
pub(super) fn span(from: i32, to: i32) -> u64 {
    let below = |bit: i32| if bit >= 64 { !0 } else { (1u64 << bit.max(0)) - 1 };
    below(to) & !below(from)
}

impl Window {
    /// Empties it, and gives it the size of these tiles.
    #[inline]
    pub(super) fn reset(&mut self, tiles: Rect) {
        let [columns, rows] = tiles.size();
        self.strip_length = rows * ROWS + 2;
        self.words.clear();
        self.words.resize((columns * ROWS).div_ceil(64) * self.strip_length, 0);
    }

    /// Where a tile's rows begin, and the bit of its first column.
    #[inline]
    fn find(&self, [x, z]: [i32; 2]) -> (usize, usize) {
        let column = (x * SIDE) as usize;
        (column / 64 * self.strip_length + 1 + z as usize * ROWS, column % 64)
    }

    #[inline]
    pub(super) fn add_tile(&mut self, tile: [i32; 2], plane: &Plane) {
        let (start, shift) = self.find(tile);
        for (word, &row) in self.words[start..start + ROWS].iter_mut().zip(plane) {
            *word |= u64::from(row) << shift;
        }
    }

    #[inline]
    pub(super) fn tile(&self, tile: [i32; 2]) -> Plane {
        let (start, shift) = self.find(tile);
        let words = &self.words[start..start + ROWS];
        std::array::from_fn(|row| (words[row] >> shift) as u16)
    }

    /// Some rows of one strip. They can reach one past either end.
    #[inline]
    pub(super) fn rows(&self, strip: usize, from: i32, count: usize) -> &[u64] {
        &self.words[strip * self.strip_length + (from + 1) as usize..][..count]
    }

    #[inline]
    pub(super) fn rows_mut(&mut self, strip: usize, from: i32, count: usize) -> &mut [u64] {
        &mut self.words[strip * self.strip_length + (from + 1) as usize..][..count]
    }

    /// Sets or clears the columns of a row from `from` up to but not including `to`.
    #[inline]
    pub(super) fn fill(&mut self, row: i32, from: i32, to: i32, is_set: bool) {
        for strip in from >> 6..(to + 63) >> 6 {
            let word = &mut self.rows_mut(strip as usize, row, 1)[0];
            let bits = span(from - strip * 64, to - strip * 64);
            *word = if is_set { *word | bits } else { *word & !bits };
        }
    }

    /// The first column of a row from `from` on that is set, or clear; `to` if there is none before that.
    #[inline]
    pub(super) fn next(&self, row: i32, mut from: i32, to: i32, is_set: bool) -> i32 {
        while from < to {
            let word = self.rows(from as usize / 64, row, 1)[0];
            let bits = if is_set { word } else { !word } >> (from & 63);
            if bits != 0 {
                return to.min(from + bits.trailing_zeros() as i32);
            }
            from = (from | 63) + 1;
        }
        to
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(ours, theirs)| *ours |= theirs);
    }
}
