//! Which open cells are joined.
//!
//! Each block labels its own runs of open cells, so an edit relabels only the blocks that it touches. Labels are then
//! joined across the borders of blocks, which is little work. No path cuts a corner, so only sides join cells.

use std::sync::OnceLock;

use highground_map::{Rect, Site, Texel};

use super::{BLOCK, BlockRows, Lines};

#[derive(Clone)]
struct Block {
    /// Where each row's runs begin in `labels`.
    first_runs: [u16; BLOCK as usize],
    labels: Vec<u16>,
    label_count: u16,
    /// Its labels, each with one that it touches in the block to the east, and in the block to the south.
    links: [Vec<[u16; 2]>; 2],
}

/// The number of each label's component.
#[derive(Clone)]
struct Joined {
    /// Where each block's labels begin in `numbers`, and then where they all end.
    first_labels: Vec<u32>,
    numbers: Vec<u32>,
}

#[derive(Clone)]
pub(crate) struct Components {
    area: Rect,
    blocks: Vec<Block>,
    joined: OnceLock<Joined>,
}

const EAST_AND_SOUTH: [[i32; 2]; 2] = [[1, 0], [0, 1]];

fn run_starts(row: u64) -> u64 {
    row & !(row << 1)
}

/// The lowest run of set bits.
fn first_run(row: u64) -> u64 {
    row & !row.wrapping_add(row & row.wrapping_neg())
}

fn runs(mut row: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let run = first_run(row);
        row ^= run;
        (run != 0).then_some(run)
    })
}

/// The place among its row's runs of the one that holds a column.
#[inline]
fn run_at(row: u64, column: u32) -> usize {
    (run_starts(row) << (63 - column)).count_ones() as usize - 1
}

impl Components {
    pub(super) fn new(area: Rect) -> Self {
        let empty =
            Block { first_runs: [0; _], labels: Vec::new(), label_count: 0, links: Default::default() };
        Self { area, blocks: vec![empty; area.area()], joined: OnceLock::new() }
    }

    /// [`Components::link`] must follow.
    pub(super) fn label(&mut self, at: [i32; 2], rows: &BlockRows) {
        let (block, mut sets) =
            (&mut self.blocks[self.area.index(at)], Sets(Vec::with_capacity(4 * rows.len())));
        let (mut above, mut first_above) = (0, 0);
        for (&row, first_run) in rows.iter().zip(&mut block.first_runs) {
            let first = sets.0.len();
            *first_run = first as u16;
            sets.add(run_starts(row).count_ones());
            for column in runs(row & above).map(u64::trailing_zeros) {
                sets.join((first_above + run_at(above, column)) as u32, (first + run_at(row, column)) as u32);
            }
            (above, first_above) = (row, first);
        }
        let (labels, count) = sets.numbered();
        block.labels.clear();
        block.labels.extend(labels.into_iter().map(|label| label as u16));
        if std::mem::replace(&mut block.label_count, count as u16) != count as u16 {
            self.joined.take();
        }
    }

    /// Finds the links on all borders of these blocks.
    pub(super) fn link(&mut self, rows: &Lines, changed: Rect) {
        let with_those_before = Rect::new(changed.min.offset(-1, -1), changed.max).intersection(self.area);
        for at in with_those_before.sites::<[i32; 2]>() {
            let last = Texel { x: (at[0] + 1) * BLOCK - 1, z: (at[1] + 1) * BLOCK - 1 };
            let east = (at[1] * BLOCK..=last.z)
                .filter(|&z| rows.open.from(rows.index(z, last.x)) & 3 == 3)
                .map(|z| Texel { z, ..last });
            let south = runs(rows.word(last.z, at[0]) & rows.word(last.z + 1, at[0]))
                .map(|run| Texel { x: at[0] * BLOCK + run.trailing_zeros() as i32, ..last });
            let links =
                [self.links(rows, east, EAST_AND_SOUTH[0]), self.links(rows, south, EAST_AND_SOUTH[1])];
            let block = &mut self.blocks[self.area.index(at)];
            if block.links != links {
                block.links = links;
                self.joined.take();
            }
        }
    }

    fn links(&self, rows: &Lines, border: impl Iterator<Item = Texel>, [x, z]: [i32; 2]) -> Vec<[u16; 2]> {
        let mut links = Vec::new();
        for square in border {
            let link = [square, square.offset(x, z)].map(|square| self.label_of(rows, square).1);
            if !links.contains(&link) {
                links.push(link);
            }
        }
        links
    }

    /// The index of an open cell's block, and its label there.
    #[inline]
    fn label_of(&self, rows: &Lines, square: Texel) -> (usize, u16) {
        let [x, z, side] = [square.x, square.z, BLOCK].map(|it| it as u32);
        let index = self.area.index([(x / side) as i32, (z / side) as i32]);
        let (block, row) = (&self.blocks[index], rows.word(square.z, (x / side) as i32));
        (index, block.labels[usize::from(block.first_runs[(z % side) as usize]) + run_at(row, x % side)])
    }

    #[inline]
    fn joined(&self) -> &Joined {
        self.joined.get_or_init(|| {
            let (mut first_labels, mut sets) = (vec![0], Sets(Vec::new()));
            for block in &self.blocks {
                sets.add(block.label_count.into());
                first_labels.push(sets.0.len() as u32);
            }
            for (at, block) in self.area.sites::<[i32; 2]>().zip(&self.blocks) {
                for (links, [x, z]) in block.links.iter().zip(EAST_AND_SOUTH) {
                    let label = |at, label| first_labels[self.area.index(at)] + u32::from(label);
                    links.iter().for_each(|&[ours, theirs]| {
                        sets.join(label(at, ours), label(at.offset(x, z), theirs))
                    });
                }
            }
            Joined { first_labels, numbers: sets.numbered().0 }
        })
    }

    pub(super) fn join_now(&self) {
        self.joined();
    }

    /// For an open cell.
    #[inline]
    pub(super) fn of(&self, rows: &Lines, square: Texel) -> u32 {
        let ((block, label), joined) = (self.label_of(rows, square), self.joined());
        joined.numbers[joined.first_labels[block] as usize + usize::from(label)]
    }

    /// The cells of a block that lie in the wanted components, if it has any.
    pub(crate) fn cells_in(
        &self,
        rows: &Lines,
        at: [i32; 2],
        is_wanted: impl Fn(u32) -> bool,
    ) -> Option<BlockRows> {
        let (index, joined) = (self.area.index(at), self.joined());
        let numbers =
            &joined.numbers[joined.first_labels[index] as usize..joined.first_labels[index + 1] as usize];
        numbers.iter().any(|&number| is_wanted(number)).then(|| {
            let mut labels = self.blocks[index].labels.iter();
            rows.block(at).map(|row| {
                let wanted =
                    runs(row).zip(&mut labels).filter(|&(_, &label)| is_wanted(numbers[usize::from(label)]));
                wanted.fold(0, |cells, (run, _)| cells | run)
            })
        })
    }
}

/// Disjoint sets, as the parent of each member. No parent comes after its child.
struct Sets(Vec<u32>);

impl Sets {
    fn add(&mut self, count: u32) {
        let first = self.0.len() as u32;
        self.0.extend(first..first + count);
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            (self.0[member as usize], member) = (grandparent, grandparent);
        }
        member
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other) as usize] = one.min(other);
    }

    /// The number of each member's set, and how many sets there are.
    fn numbered(mut self) -> (Vec<u32>, u32) {
        let mut count = 0;
        for member in 0..self.0.len() {
            let parent = self.0[member] as usize;
            self.0[member] = if parent == member { count } else { self.0[parent] };
            count += u32::from(parent == member);
        }
        (self.0, count)
    }
}
