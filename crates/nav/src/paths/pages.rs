//! Scratch values for one search, allocated by tile so that a short search on a large map stays cheap.

use highground_map::{Rect, Texel};

use crate::pathing::tile::{AREA, locate};

pub(super) struct Pages<T> {
    tiles: Rect,
    pages: Vec<Option<Box<[T; AREA]>>>,
    blank: T,
}

impl<T: Copy> Pages<T> {
    pub(super) fn new(tiles: Rect, blank: T) -> Self {
        Self { tiles, pages: vec![None; tiles.area()], blank }
    }

    /// The value of a pathing cell on the map.
    #[inline]
    pub(super) fn at(&mut self, square: Texel) -> &mut T {
        let (tile, index) = locate(square);
        &mut self.pages[self.tiles.index(tile)].get_or_insert_with(|| Box::new([self.blank; AREA]))[index]
    }
}
