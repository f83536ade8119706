//! A bit for each site of a grid, so that whole maps are combined, grown and shrunk a word at a time.

use std::ops::Range;

use highground_map::{Rect, Site};
use rayon::prelude::*;

/// The height of a pathing tile, so that no two threads build the same one.
const ROWS_FOR_A_THREAD: usize = 32;

#[derive(Clone)]
pub(crate) struct Mask {
    /// They begin at 0, 0.
    pub(crate) sites: Rect,
    stride: usize,
    /// Row by row. The bits past the end of a row are clear.
    words: Vec<u64>,
}

impl Mask {
    pub(crate) fn empty(sites: Rect) -> Self {
        let [columns, rows] = sites.size();
        let stride = columns.div_ceil(64);
        Self { sites, stride, words: vec![0; stride * rows] }
    }

    pub(crate) fn from_fn<S: Site>(sites: Rect, is_set: impl Fn(S) -> bool + Sync) -> Self {
        let mut mask = Self::empty(sites);
        let stride = mask.stride;
        mask.words.par_chunks_mut(stride * ROWS_FOR_A_THREAD).enumerate().for_each(|(band, words)| {
            for (index, word) in words.iter_mut().enumerate() {
                let (first, z) =
                    ((index % stride * 64) as i32, (band * ROWS_FOR_A_THREAD + index / stride) as i32);
                let columns = first..(first + 64).min(sites.max[0]);
                *word = columns.fold(0, |word, x| word | u64::from(is_set(S::new(x, z))) << (x - first));
            }
        });
        mask
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(crate) fn has(&self, site: impl Site) -> bool {
        let [x, z] = site.xz().map(|index| index as usize);
        self.sites.contains(site) && self.words[z * self.stride + x / 64] >> (x % 64) & 1 == 1
    }

    /// Sets the bits of an area, which may reach off the grid.
    pub(crate) fn add(&mut self, area: Rect) {
        let area = area.intersection(self.sites);
        if area.is_empty() {
            return;
        }
        let [first, last] = [area.min[0] as usize, area.max[0] as usize - 1];
        for z in area.min[1] as usize..area.max[1] as usize {
            for word in first / 64..=last / 64 {
                let (low, high) = (first.saturating_sub(word * 64), (last - word * 64).min(63));
                self.words[z * self.stride + word] |= u64::MAX << low & u64::MAX >> (63 - high);
            }
        }
    }

    fn row(&self, z: i32) -> &[u64] {
        &self.words[z as usize * self.stride..][..self.stride]
    }

    /// The stretches of set bits in a row, from the west.
    pub(crate) fn runs(&self, z: i32) -> impl Iterator<Item = Range<i32>> + Clone {
        let (row, mut x) = (self.row(z), 0);
        let next = move |mut x: usize, flip: u64| {
            while let Some(word) = row.get(x / 64) {
                match (word ^ flip) >> (x % 64) {
                    0 => x = x / 64 * 64 + 64,
                    bits => return x + bits.trailing_zeros() as usize,
                }
            }
            x
        };
        std::iter::from_fn(move || {
            let first = next(x, 0);
            x = next(first, u64::MAX);
            (first < x).then_some(first as i32..x as i32)
        })
    }

    /// The sites that are set, row by row.
    pub(crate) fn iter<S: Site>(&self) -> impl Iterator<Item = S> {
        (0..self.sites.max[1]).flat_map(|z| self.runs(z).flatten().map(move |x| S::new(x, z)))
    }

    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let words =
            self.words.iter().zip(&other.words).map(|(&ours, &theirs)| combine(ours, theirs)).collect();
        Self { words, ..*self }
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs| ours & theirs)
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs| ours & !theirs)
    }

    /// The same ground on a grid `factor` times finer, with a border of `margin` of its sites.
    pub(crate) fn spread(&self, factor: i32, margin: i32) -> Self {
        let mut spread = Self::empty(self.sites.finer(factor));
        for z in 0..self.sites.max[1] {
            for run in self.runs(z) {
                spread.add(Rect::new([run.start, z], [run.end, z + 1]).finer(factor).grown(margin));
            }
        }
        spread
    }

    /// The sites on which a shape covers only sites that are set. The shape reaches `half_widths[n]` each way
    /// in the rows `n` from its middle, and is nowhere wider than there.
    pub(crate) fn shrunk(&self, half_widths: &[i32]) -> Self {
        let (mut shrunk, reach) = (Self::empty(self.sites), half_widths.len() as i32 - 1);
        for z in reach..self.sites.max[1] - reach {
            let fits = &mut shrunk.words[z as usize * self.stride..][..self.stride];
            fits.fill(u64::MAX);
            // What is left to narrow after a row applies to the narrower rows beyond it too.
            for (offset, &half_width) in (0..).zip(half_widths) {
                let rows = self.row(z - offset).iter().zip(self.row(z + offset));
                fits.iter_mut().zip(rows).for_each(|(word, (north, south))| *word &= north & south);
                (half_widths.get(offset as usize + 1).copied().unwrap_or(0)..half_width)
                    .for_each(|_| narrow(fits));
            }
        }
        shrunk
    }

    /// The sites on which a circle overlaps only sites that are set, as the pathfinder judges a unit. The radius
    /// is in sites.
    pub(crate) fn with_room_for(&self, radius: f64) -> Self {
        if radius <= 0.5 {
            return self.clone();
        } else if 2.0 * radius > f64::from(self.sites.max[0].min(self.sites.max[1])) {
            return Self::empty(self.sites);
        }
        // In half sites, squared: the farthest that the near side of an overlapped site can be.
        let most = (4.0 * radius * radius).ceil() as u64 - 1;
        let within = |squared_gap: u64| squared_gap.isqrt().div_ceil(2);
        let rows = (0..=within(most)).map(|row| within(most - (2 * row).saturating_sub(1).pow(2)) as i32);
        self.shrunk(&rows.collect::<Vec<_>>())
    }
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
