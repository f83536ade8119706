//! What a search knows of each cell that it has reached.

use std::hint::select_unpredictable;

use highground_map::{Rect, Texel};

const PAGE_SIDE: usize = 16;
const PAGE: usize = PAGE_SIDE * PAGE_SIDE;
/// Bytes that a thread keeps between searches. One that needs more has them only until the next.
const KEPT: usize = 32 << 20;

/// A cell, in half the space.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Spot(u32);

impl Spot {
    #[inline(always)]
    pub(super) fn moved(self, [x, z]: [i32; 2], count: u32) -> Self {
        Self(self.0.wrapping_add(((x + (z << 16)) as u32).wrapping_mul(count)))
    }

    /// Its x for axis 0, and its z for axis 1.
    #[inline(always)]
    pub(super) fn on_axis(self, axis: usize) -> u32 {
        self.0 >> (16 * axis) & 0xffff
    }
}

impl From<Texel> for Spot {
    #[inline]
    fn from(Texel { x, z }: Texel) -> Self {
        Self(x as u32 | (z as u32) << 16)
    }
}

impl From<Spot> for Texel {
    #[inline]
    fn from(Spot(bits): Spot) -> Self {
        Self { x: (bits & 0xffff) as i32, z: (bits >> 16) as i32 }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node<C> {
    pub(super) cost: C,
    /// A start is its own parent.
    pub(super) parent: Spot,
    /// The number of the search that wrote it, so that none has to clear anything.
    search: u32,
}

/// Pages are made where a search first goes, so memory follows the searches and not the map.
#[derive(Default)]
pub(super) struct Nodes<C> {
    search: u32,
    pages_across: usize,
    /// Where each page begins in `nodes`, or 0 if it has not been made.
    pages: Vec<u32>,
    nodes: Vec<Node<C>>,
}

impl<C: Copy + Default + Ord> Nodes<C> {
    #[inline]
    pub(super) fn begin(&mut self, squares: Rect) {
        let [across, down] = squares.max.map(|side| (side as usize).div_ceil(PAGE_SIDE));
        if self.pages.len() < across * down || self.search == u32::MAX || size_of_val(&self.nodes[..]) > KEPT
        {
            // Zeros that are allocated as such take up no memory until they are written.
            *self = Self { pages: vec![0; across * down], ..Self::default() };
        }
        (self.search, self.pages_across) = (self.search + 1, across);
    }

    #[inline]
    fn locate(&self, square: Texel) -> (usize, usize) {
        let [x, z] = [square.x as u32 as usize, square.z as u32 as usize];
        (z / PAGE_SIDE * self.pages_across + x / PAGE_SIDE, z % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE)
    }

    /// For a cell that this search has reached.
    #[inline]
    pub(super) fn get(&self, square: Texel) -> &Node<C> {
        let (page, index) = self.locate(square);
        &self.nodes[self.pages[page] as usize + index]
    }

    /// Records a way to a cell if it is the best so far, and says so.
    #[inline]
    pub(super) fn improve(&mut self, square: Texel, cost: C, parent: Spot) -> bool {
        let (page, index) = self.locate(square);
        let first = match self.pages[page] {
            0 => self.add_page(page),
            first => first as usize,
        };
        let node = &mut self.nodes[first + index];
        let is_better = (node.search != self.search) | (cost < node.cost);
        node.cost = select_unpredictable(is_better, cost, node.cost);
        node.parent = select_unpredictable(is_better, parent, node.parent);
        node.search = self.search;
        is_better
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> usize {
        let first = self.nodes.len().max(PAGE);
        self.nodes.resize(first + PAGE, Node::default());
        self.pages[page] = first as u32;
        first
    }

    /// A cell and all before it, back to the start.
    pub(super) fn lineage(&self, last: Texel) -> impl Iterator<Item = Texel> {
        std::iter::successors(Some(last), |&square| {
            Some(self.get(square).parent.into()).filter(|&it| it != square)
        })
    }
}
