//! A window is a passage over some blocks of a large map, which is enough for a question about one place.
//!
//! A question takes an answer from a window only when it has shown that the whole map would give the same bits. So
//! which windows there are never shows, and lockstep holds.

use std::collections::BTreeSet;

use highground_map::{Rect, Texel};

use super::Passage;

/// A window cannot settle a question. The next should also hold these pathing cells, if there are any.
#[derive(Default)]
pub(crate) struct NeedsMore(pub(super) Rect);

impl Passage {
    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        self.squares == self.map_squares
    }

    /// Whether it has all of these pathing cells that are on the map.
    #[inline]
    pub(super) fn holds(&self, area: Rect) -> bool {
        let on_map = area.intersection(self.map_squares);
        on_map.intersection(self.squares) == on_map || on_map.is_empty()
    }

    /// For an answer that depends on these pathing cells.
    #[inline]
    pub(crate) fn require(&self, area: Rect) -> Result<(), NeedsMore> {
        if self.holds(area) { Ok(()) } else { Err(NeedsMore(area)) }
    }

    /// The components that reach an edge beyond which the map goes on. Any two of them may be one.
    pub(crate) fn components_leading_out(&self) -> BTreeSet<u32> {
        let (Rect { min, max }, map) = (self.squares, self.map_squares);
        let edges = [
            (min[0] > map.min[0], Rect::new(min, [min[0] + 1, max[1]])),
            (min[1] > map.min[1], Rect::new(min, [max[0], min[1] + 1])),
            (max[0] < map.max[0], Rect::new([max[0] - 1, min[1]], max)),
            (max[1] < map.max[1], Rect::new([min[0], max[1] - 1], max)),
        ];
        let cut = edges.into_iter().filter(|&(is_cut, _)| is_cut).flat_map(|(_, edge)| edge.sites::<Texel>());
        cut.filter_map(|square| self.component(square)).collect()
    }
}
