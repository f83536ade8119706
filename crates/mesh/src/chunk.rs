//! The squares in which a map is meshed, and which of them a change makes stale.

use std::collections::BTreeMap;
use std::ops::BitOrAssign;

use highground_map::{LayerId, Layout, Map, Patch, Point, Rect};

use crate::ground::OUTLINE_REACH;
use crate::ribbons::ribbon_cells;

/// A square of cells, of the usual [`ChunkSize`] unless it came from another.
///
/// ```
/// use highground_map::{Cell, Layout, Map, Rect, layers};
/// use highground_mesh::{Chunk, stale_chunks};
///
/// let before = Map::new(Layout::new(128, 128))?;
/// assert_eq!(Chunk::over(before.layout(), before.layout().cells()).count(), 16);
///
/// let mut after = before.clone();
/// after.set(&layers::HOLE, Cell { x: 40, z: 10 }, true)?;
/// let stale: Vec<_> = stale_chunks(&before, &after).keys().map(|chunk| chunk.cells(after.layout())).collect();
/// assert_eq!(stale, [Rect::new([32, 0], [64, 32])]);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chunk {
    column_and_row: [i32; 2],
    size: ChunkSize,
}

/// The cells along a chunk's side. Small chunks are rebuilt sooner, and large ones take fewer draw calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ChunkSize {
    /// 16 cells.
    Small = 16,
    /// 32 cells.
    #[default]
    Usual = 32,
    /// 64 cells.
    Large = 64,
}

impl ChunkSize {
    /// The chunks of the map that hold any of these cells.
    pub fn over(self, layout: &Layout, cells: Rect) -> impl Iterator<Item = Chunk> + use<> {
        let places = cells.intersection(layout.cells()).coarser(self as i32).sites();
        places.map(move |column_and_row| Chunk { column_and_row, size: self })
    }

    /// The one chunk that draws an object at this point, on the map or off it.
    pub fn holding(self, layout: &Layout, point: Point) -> Chunk {
        let cell = layout.cells().clamp(layout.squares_touching(1, point).min);
        Chunk { column_and_row: cell.map(|index| index / self as i32), size: self }
    }
}

impl Chunk {
    /// Cells along the side of a chunk of the usual size.
    pub const CELLS: i32 = ChunkSize::Usual as i32;

    /// The chunks of the map that hold any of these cells.
    pub fn over(layout: &Layout, cells: Rect) -> impl Iterator<Item = Self> + use<> {
        ChunkSize::Usual.over(layout, cells)
    }

    /// The one chunk that draws an object at this point, on the map or off it.
    pub fn holding(layout: &Layout, point: Point) -> Self {
        ChunkSize::Usual.holding(layout, point)
    }

    /// Its cells, cut to the map.
    pub fn cells(self, layout: &Layout) -> Rect {
        Rect::of(self.column_and_row).finer(self.size as i32).intersection(layout.cells())
    }
}

/// The parts of a chunk that need building again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stale {
    /// Its [ground mesh](crate::ground_mesh).
    pub ground: bool,
    /// Its [water mesh](crate::water_mesh).
    pub water: bool,
    /// Its ground weights and roads, or those of the cells around it.
    pub paint: bool,
    /// Its objects, or the ground under them.
    pub objects: bool,
    /// Its grass and flowers, or the ground under them.
    pub details: bool,
}

impl Stale {
    /// Every part.
    pub const ALL: Self = Self { ground: true, water: true, paint: true, objects: true, details: true };
}

impl BitOrAssign for Stale {
    fn bitor_assign(&mut self, other: Self) {
        self.ground |= other.ground;
        self.water |= other.water;
        self.paint |= other.paint;
        self.objects |= other.objects;
        self.details |= other.details;
    }
}

/// What must be built again for what was built from `before` to show `after`.
pub fn stale_chunks(before: &Map, after: &Map) -> BTreeMap<Chunk, Stale> {
    ChunkSize::Usual.stale(&Patch::between(before, after), after)
}

impl ChunkSize {
    /// What must be built again in chunks of this size, once a patch has made the map `after`.
    pub fn stale(self, patch: &Patch, after: &Map) -> BTreeMap<Chunk, Stale> {
        let layout = after.layout();
        if patch.replaces_map() {
            return self.over(layout, layout.cells()).map(|chunk| (chunk, Stale::ALL)).collect();
        }
        let mut stale = BTreeMap::<Chunk, Stale>::new();
        let mut mark = |cells, parts| {
            self.over(layout, cells).for_each(|chunk| *stale.entry(chunk).or_default() |= parts)
        };
        let nothing = Stale::default();
        let (shaped, painted) =
            (Stale { paint: false, ..Stale::ALL }, Stale { paint: true, details: true, ..nothing });
        for (layer, cells) in patch.changed_surface(after) {
            // A cell's normals and edges depend on its neighbours, and paint is filtered across borders.
            match layer {
                LayerId::Level => mark(cells.grown(OUTLINE_REACH), shaped),
                _ if layer.shapes_ground() => mark(cells.grown(1), shaped),
                LayerId::Water => mark(cells, Stale { water: true, details: true, ..nothing }),
                LayerId::Weights => mark(cells.grown(1), painted),
                LayerId::Detail(_) => mark(cells, Stale { details: true, ..nothing }),
                _ => {}
            }
        }
        for object in patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten() {
            mark(self.holding(layout, object.position).cells(layout), Stale { objects: true, ..nothing });
            ribbon_cells(layout, object).for_each(|cells| mark(cells, painted));
        }
        stale
    }
}
