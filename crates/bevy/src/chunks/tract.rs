//! The squares of a terrain that are each drawn as one.

use std::collections::BTreeMap;

use highground::map::{Layout, Rect};
use highground::mesh::{Chunk, ChunkSize};

/// A chunk, or from afar many: each level joins four of the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tract {
    level: u8,
    /// Its column and row among those of its level.
    place: [i32; 2],
    size: ChunkSize,
}

impl Tract {
    /// The one that holds all of a map.
    pub(super) fn whole(size: ChunkSize, layout: &Layout) -> Self {
        let chunks = layout.width.max(layout.height).div_ceil(size as u32);
        Self { level: chunks.next_power_of_two().ilog2() as u8, place: [0; 2], size }
    }

    /// Those of `known` that show any of these cells. All of `known` have one size of chunk.
    pub(crate) fn among<T>(known: &BTreeMap<Self, T>, layout: &Layout, cells: Rect) -> Vec<Self> {
        let mut found = Vec::new();
        let Some((&Self { level: top, size, .. }, _)) = known.last_key_value() else { return found };
        for level in (0..=top).filter(|_| !cells.is_empty()) {
            // Above a chunk, each reads a ring of two steps around itself.
            let reach = if level == 0 { 0 } else { 2 << level };
            let places = cells.grown(reach).intersection(layout.cells()).coarser((size as i32) << level);
            for column in places.min[0]..places.max[0] {
                let [first, end] =
                    [places.min[1], places.max[1]].map(|row| Self { level, place: [column, row], size });
                found.extend(known.range(first..end).map(|(&tract, _)| tract));
            }
        }
        found
    }

    /// Cells from one of its vertices to the next.
    pub(crate) fn step(self) -> i32 {
        1 << self.level
    }

    /// Cut to the map.
    pub(crate) fn cells(self, layout: &Layout) -> Rect {
        Rect::of(self.place).finer(self.size as i32 * self.step()).intersection(layout.cells())
    }

    /// If it is just one.
    pub(super) fn chunk(self, layout: &Layout) -> Option<Chunk> {
        self.size.over(layout, self.cells(layout)).next().filter(|_| self.level == 0)
    }

    /// Those of the level below that are on the map.
    pub(super) fn quarters(self, layout: &Layout) -> impl Iterator<Item = Self> {
        let level = self.level.saturating_sub(1);
        let places = self.cells(layout).coarser((self.size as i32) << level).sites();
        places.map(move |place| Self { level, place, ..self })
    }

    /// The texels of an overlay on it, and their side in metres: pathing cells, unless those are too small to see.
    pub(crate) fn overlay_texels(self, layout: &Layout) -> (Rect, f32) {
        let (cells, cell_size) = (self.cells(layout), layout.cell_size.to_f32());
        match self.step() / 2 {
            0 => {
                let per_cell = layout.pathing_resolution;
                (cells.finer(per_cell.into()), cell_size / f32::from(per_cell))
            }
            width => (cells.coarser(width), cell_size * width as f32),
        }
    }
}
