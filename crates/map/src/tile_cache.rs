//! Derived data, held by tile and worked out when first asked for.

use std::sync::{Arc, OnceLock};

use crate::Rect;
use crate::tile_tree::{BRANCH_SLOTS, Branching};

type Branch<T> = [OnceLock<Arc<T>>; BRANCH_SLOTS];

/// A grid of tiles that are built on first use, from any thread.
///
/// Cloning is free, and clones share what either has built until one of them forgets a tile. So a tile must
/// depend only on data whose every change makes its owner [`forget`](Self::forget) it.
#[doc(hidden)]
pub struct TileCache<T> {
    tiles: Rect,
    branching: Branching,
    root: Arc<[OnceLock<Arc<Branch<T>>>]>,
}

impl<T> Clone for TileCache<T> {
    fn clone(&self) -> Self {
        Self { tiles: self.tiles, branching: self.branching, root: self.root.clone() }
    }
}

impl<T> TileCache<T> {
    /// An empty cache of so many columns and rows of tiles.
    pub fn new(size: [i32; 2]) -> Self {
        let tiles = Rect::new([0, 0], size);
        let branching = Branching::new(tiles);
        Self { tiles, branching, root: vec![OnceLock::new(); branching.count()].into() }
    }

    /// All tiles.
    pub fn tiles(&self) -> Rect {
        self.tiles
    }

    /// One of [`tiles`](Self::tiles), built now if need be.
    ///
    /// # Panics
    /// May panic for any other tile.
    #[inline]
    pub fn get_or_build(&self, tile: [i32; 2], build: impl FnOnce() -> T) -> &T {
        let (branch, slot) = self.branching.locate(tile);
        let branch = self.root[branch].get_or_init(|| Arc::new([const { OnceLock::new() }; _]));
        branch[slot].get_or_init(|| Arc::new(build()))
    }

    /// A tile, if it has been built.
    pub fn get(&self, tile: [i32; 2]) -> Option<&T> {
        let (branch, slot) = self.tiles.contains(tile).then(|| self.branching.locate(tile))?;
        Some(self.root[branch].get()?[slot].get()?)
    }

    /// Drops a tile, and says whether it had been built.
    pub fn forget(&mut self, tile: [i32; 2]) -> bool {
        if !self.tiles.contains(tile) {
            return false;
        }
        // Even an empty slot has to be unshared, or a clone would later fill it with its own data.
        let (branch, slot) = self.branching.locate(tile);
        let branch = Arc::make_mut(&mut self.root)[branch].get_mut();
        branch.is_some_and(|branch| Arc::make_mut(branch)[slot].take().is_some())
    }
}
