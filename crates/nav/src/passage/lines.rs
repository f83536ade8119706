//! The rows, or the columns, of a passage as bits.

use highground_map::Rect;

use super::{BLOCK, BlockRows};

const WORD: usize = 64;

/// Kept as bytes, so that a word can be read from any of them.
#[derive(Clone)]
pub(crate) struct Bits(Box<[u8]>);

impl Bits {
    /// How many bits [`Bits::from`] gives at least.
    pub(crate) const READ: usize = 56;

    /// The bits from `index` onward, lowest first, then zeros.
    #[inline]
    pub(crate) fn from(&self, index: usize) -> u64 {
        let bytes = self.0[index / 8..index / 8 + 8].try_into().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (index % 8)
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        self.0[index / 8] >> (index % 8) & 1 != 0
    }

    #[inline]
    pub(crate) fn are_all_set(&self, mut index: usize, mut count: usize) -> bool {
        while count > Self::READ {
            if (self.from(index).trailing_ones() as usize) < Self::READ {
                return false;
            }
            (index, count) = (index + Self::READ, count - Self::READ);
        }
        self.from(index).trailing_ones() as usize >= count
    }

    fn set_word(&mut self, index: usize, word: u64) {
        self.0[index / 8..index / 8 + 8].copy_from_slice(&word.to_le_bytes());
    }
}

/// 64 cells of a line, as a unit that goes along it meets them.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    /// Where it is blocked, or has just passed a corner that it may turn.
    pub(crate) stops: u64,
    pub(crate) open: u64,
}

/// Lines one after another, with closed cells all around each, so that no scan needs to look for the map's edge.
#[derive(Clone)]
pub(crate) struct Lines {
    /// From a cell's index to that of the cell beside it in the next line.
    pub(crate) stride: usize,
    /// The index that the map's first cell has, or would have.
    pub(crate) origin: isize,
    pub(crate) last_index: usize,
    blocks: Rect,
    pub(crate) open: Bits,
    pub(crate) forward: Box<[Stretch]>,
    /// For going back, stored from the last index to the first so that it is scanned in the same way.
    pub(crate) backward: Box<[Stretch]>,
}

impl Lines {
    /// All closed. The first axis of `blocks` runs along the lines.
    pub(super) fn new(blocks: Rect) -> Self {
        let ([length, count], [along, line]) = (blocks.size(), blocks.finer(BLOCK).min);
        let stride = (length + 1) * WORD;
        let bits = (count * WORD + 2) * stride + 2 * WORD;
        let closed = || vec![Stretch { stops: !0, open: 0 }; bits / WORD].into();
        Self {
            stride,
            origin: (1 - line) as isize * stride as isize + (BLOCK - along) as isize,
            last_index: bits - 1,
            blocks,
            open: Bits(vec![0; bits / 8].into()),
            forward: closed(),
            backward: closed(),
        }
    }

    /// For a cell in its blocks or next to them.
    #[inline]
    pub(crate) fn index(&self, line: i32, along: i32) -> usize {
        (self.origin + line as isize * self.stride as isize + along as isize) as usize
    }

    /// The open cells of a line in one block.
    #[inline]
    pub(crate) fn word(&self, line: i32, block: i32) -> u64 {
        self.open.from(self.index(line, block * BLOCK))
    }

    pub(super) fn block(&self, [along, across]: [i32; 2]) -> BlockRows {
        std::array::from_fn(|line| self.word(across * BLOCK + line as i32, along))
    }

    pub(super) fn set_block(&mut self, [along, across]: [i32; 2], words: &BlockRows) {
        for (line, &word) in (across * BLOCK..).zip(words) {
            self.open.set_word(self.index(line, along * BLOCK), word);
        }
    }

    /// Brings the stops up to date with the open cells of these blocks.
    pub(super) fn mark_stops(&mut self, changed: Rect) {
        let around = changed.grown(1).intersection(self.blocks);
        let lines = changed.finer(BLOCK).grown(1).intersection(self.blocks.finer(BLOCK));
        for line in lines.min[1]..lines.max[1] {
            for block in around.min[0]..around.max[0] {
                let index = self.index(line, block * BLOCK);
                let open = self.open.from(index);
                let mut stops = [!open; 2];
                for beside in [index - self.stride, index + self.stride] {
                    let [before, here, after] =
                        [beside - WORD, beside, beside + WORD].map(|at| self.open.from(at));
                    stops[0] |= here & !(here << 1 | before >> 63);
                    stops[1] |= here & !(here >> 1 | after << 63);
                }
                self.forward[index / WORD] = Stretch { stops: stops[0], open };
                self.backward[(self.last_index - index) / WORD] =
                    Stretch { stops: stops[1].reverse_bits(), open: open.reverse_bits() };
            }
        }
    }
}
