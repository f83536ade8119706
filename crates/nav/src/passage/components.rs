//! Which open cells are joined.
//!
//! Each block labels its own runs of open cells, so an edit relabels only the blocks that it touches. Labels are then
//! joined across the borders of blocks, which is little work. No path cuts a corner, so only sides join cells.

use std::sync::OnceLock;

use highground_map::{Rect, Site, Texel};

use super::{BLOCK, BlockRows, Lines};

/// A way is looked for nearby only if all blocks are so many times more than those around it.
const NEARBY_SHARE: usize = 32;

/// Which runs of open cells in one block are joined within it.
#[derive(Clone)]
pub(super) struct Labels {
    /// Where each row's runs begin in `of_runs`.
    first_runs: [u16; BLOCK as usize],
    of_runs: Vec<u16>,
    count: u16,
}

impl Labels {
    pub(super) fn new(rows: &BlockRows) -> Self {
        let (mut first_runs, mut sets) = ([0; BLOCK as usize], Sets(Vec::with_capacity(4 * rows.len())));
        let (mut above, mut first_above) = (0, 0);
        for (&row, first_run) in rows.iter().zip(&mut first_runs) {
            let first = sets.0.len();
            *first_run = first as u16;
            sets.add(run_starts(row).count_ones());
            for column in runs(row & above).map(u64::trailing_zeros) {
                sets.join((first_above + run_at(above, column)) as u32, (first + run_at(row, column)) as u32);
            }
            (above, first_above) = (row, first);
        }
        let (labels, count) = sets.numbered();
        Self { first_runs, of_runs: labels.iter().map(|&label| label as u16).collect(), count: count as u16 }
    }
}

#[derive(Clone)]
struct Block {
    labels: Labels,
    /// Its labels, each with one that it touches in the block to the east, and in the block to the south.
    links: [Vec<[u16; 2]>; 2],
}

/// The number of each label's component.
#[derive(Clone)]
struct Joined {
    area: Rect,
    /// Where each block's labels begin in `numbers`, and then where they all end.
    first_labels: Vec<u32>,
    numbers: Vec<u32>,
}

impl Joined {
    #[inline]
    fn number(&self, (block, label): ([i32; 2], u16)) -> u32 {
        self.numbers[self.first_labels[self.area.index(block)] as usize + usize::from(label)]
    }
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
        let labels = Labels { first_runs: [0; _], of_runs: Vec::new(), count: 0 };
        let empty = Block { labels, links: Default::default() };
        Self { area, blocks: vec![empty; area.area()], joined: OnceLock::new() }
    }

    /// [`Components::link`] must follow.
    pub(super) fn label(&mut self, at: [i32; 2], labels: Labels) {
        let old = &mut self.blocks[self.area.index(at)].labels;
        if old.count != labels.count {
            self.joined.take();
        }
        *old = labels;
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

    /// An open cell's block, and its label there.
    #[inline]
    fn label_of(&self, rows: &Lines, square: Texel) -> ([i32; 2], u16) {
        let [x, z, side] = [square.x, square.z, BLOCK].map(|it| it as u32);
        let at = [(x / side) as i32, (z / side) as i32];
        let (labels, row) = (&self.blocks[self.area.index(at)].labels, rows.word(square.z, at[0]));
        (at, labels.of_runs[usize::from(labels.first_runs[(z % side) as usize]) + run_at(row, x % side)])
    }

    #[inline]
    fn joined(&self) -> &Joined {
        self.joined.get_or_init(|| self.join(self.area))
    }

    /// As if there were only these blocks.
    fn join(&self, area: Rect) -> Joined {
        let blocks = area.sites::<[i32; 2]>().map(|at| (at, &self.blocks[self.area.index(at)]));
        let (mut first_labels, mut sets) = (vec![0], Sets(Vec::new()));
        for (_, block) in blocks.clone() {
            sets.add(block.labels.count.into());
            first_labels.push(sets.0.len() as u32);
        }
        for (at, block) in blocks {
            for (links, next) in block.links.iter().zip(EAST_AND_SOUTH.map(|[x, z]| at.offset(x, z))) {
                if area.contains(next) {
                    let [here, there] = [at, next].map(|at| first_labels[area.index(at)]);
                    for &[ours, theirs] in links {
                        sets.join(here + u32::from(ours), there + u32::from(theirs));
                    }
                }
            }
        }
        Joined { area, first_labels, numbers: sets.numbered().0 }
    }

    /// Whether the next question about a component has to join all blocks first.
    #[inline]
    pub(super) fn is_join_due(&self) -> bool {
        self.joined.get().is_none()
    }

    /// Whether two open cells are near each other, and the blocks around them hold a way between them.
    pub(super) fn are_joined_nearby(&self, rows: &Lines, ends: [Texel; 2]) -> bool {
        let near = Rect::of(ends[0]).union(Rect::of(ends[1])).coarser(BLOCK).grown(1).intersection(self.area);
        near.area() * NEARBY_SHARE <= self.area.area() && {
            let joined = self.join(near);
            joined.number(self.label_of(rows, ends[0])) == joined.number(self.label_of(rows, ends[1]))
        }
    }

    pub(super) fn join_now(&self) {
        self.joined();
    }

    /// For an open cell.
    #[inline]
    pub(super) fn of(&self, rows: &Lines, square: Texel) -> u32 {
        self.joined().number(self.label_of(rows, square))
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
            let mut labels = self.blocks[index].labels.of_runs.iter();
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
