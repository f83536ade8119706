//! A sparse grid of shared tiles, two levels deep: cloning it is free and comparing two clones skips
//! every branch that they share.

use std::sync::Arc;

use crate::Rect;

pub(crate) const BRANCH_SIDE: usize = 16;
pub(crate) const BRANCH_SLOTS: usize = BRANCH_SIDE * BRANCH_SIDE;

/// How the tiles of a grid are divided into branches.
#[derive(Clone, Copy)]
pub(crate) struct Branching {
    columns: usize,
    rows: usize,
}

impl Branching {
    pub(crate) fn new(tiles: Rect) -> Self {
        let [columns, rows] = tiles.size().map(|side| side.div_ceil(BRANCH_SIDE));
        Self { columns, rows }
    }

    pub(crate) fn count(self) -> usize {
        self.columns * self.rows
    }

    /// The branch that a tile of the grid hangs on, and its slot there.
    #[inline]
    pub(crate) fn locate(self, tile: [i32; 2]) -> (usize, usize) {
        let [x, z] = tile.map(|index| index as u32 as usize);
        (z / BRANCH_SIDE * self.columns + x / BRANCH_SIDE, z % BRANCH_SIDE * BRANCH_SIDE + x % BRANCH_SIDE)
    }

    fn tile(self, branch: usize, slot: usize) -> [i32; 2] {
        let x = branch % self.columns * BRANCH_SIDE + slot % BRANCH_SIDE;
        let z = branch / self.columns * BRANCH_SIDE + slot / BRANCH_SIDE;
        [x as i32, z as i32]
    }
}

pub(crate) type Slot<T> = Option<Arc<T>>;
type Branch<T> = [Slot<T>; BRANCH_SLOTS];

pub(crate) struct TileTree<T> {
    branching: Branching,
    root: Arc<[Slot<Branch<T>>]>,
}

impl<T> Clone for TileTree<T> {
    fn clone(&self) -> Self {
        Self { branching: self.branching, root: self.root.clone() }
    }
}

impl<T> TileTree<T> {
    pub(crate) fn new(tiles: Rect) -> Self {
        let branching = Branching::new(tiles);
        Self { branching, root: vec![None; branching.count()].into() }
    }

    #[inline]
    pub(crate) fn get(&self, tile: [i32; 2]) -> Option<&Arc<T>> {
        let (branch, slot) = self.branching.locate(tile);
        self.root[branch].as_ref()?[slot].as_ref()
    }

    pub(crate) fn slot_mut(&mut self, tile: [i32; 2]) -> &mut Slot<T> {
        let (branch, slot) = self.branching.locate(tile);
        let branch =
            Arc::make_mut(&mut self.root)[branch].get_or_insert_with(|| Arc::new([const { None }; _]));
        &mut Arc::make_mut(branch)[slot]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = ([i32; 2], &Arc<T>)> {
        let branches =
            self.root.iter().enumerate().filter_map(|(index, branch)| Some((index, branch.as_ref()?)));
        branches.flat_map(move |(index, branch)| {
            let slots = branch.iter().enumerate();
            slots.filter_map(move |(slot, tile)| Some((self.branching.tile(index, slot), tile.as_ref()?)))
        })
    }

    /// Visits each place where this tree and another of the same size do not share a tile.
    pub(crate) fn unshared<'a>(
        &'a self,
        other: &'a Self,
        mut visit: impl FnMut([i32; 2], Option<&'a Arc<T>>, Option<&'a Arc<T>>),
    ) {
        if Arc::ptr_eq(&self.root, &other.root) {
            return;
        }
        for (index, (ours, theirs)) in self.root.iter().zip(other.root.iter()).enumerate() {
            if is_shared(ours.as_ref(), theirs.as_ref()) {
                continue;
            }
            for slot in 0..BRANCH_SLOTS {
                let [ours, theirs] = [ours, theirs].map(|branch| branch.as_ref()?[slot].as_ref());
                if !is_shared(ours, theirs) {
                    visit(self.branching.tile(index, slot), ours, theirs);
                }
            }
        }
    }
}

fn is_shared<T>(ours: Option<&Arc<T>>, theirs: Option<&Arc<T>>) -> bool {
    ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr)
}
