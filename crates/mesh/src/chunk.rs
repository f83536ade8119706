//! The squares in which a map is meshed, and which of them a change makes stale.

use std::collections::BTreeMap;
use std::ops::BitOrAssign;

use highground_map::{LayerId, Layout, Map, Patch, Point, Rect};

/// A square of [`Chunk::CELLS`] cells a side, by column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chunk([i32; 2]);

impl Chunk {
    /// Cells along a chunk's side.
    pub const CELLS: i32 = 32;

    /// The chunks of the map that hold any of these cells.
    pub fn over(layout: &Layout, cells: Rect) -> impl Iterator<Item = Self> + use<> {
        cells.intersection(layout.cells()).coarser(Self::CELLS).sites().map(Self)
    }

    /// The one chunk that draws an object at this point, on the map or off it.
    pub fn holding(layout: &Layout, point: Point) -> Self {
        Self(layout.cells().clamp(layout.squares_touching(1, point).min).map(|cell| cell / Self::CELLS))
    }

    /// Its cells, cut to the map.
    pub fn cells(self, layout: &Layout) -> Rect {
        Rect::of(self.0).finer(Self::CELLS).intersection(layout.cells())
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
    /// Its ground weights, or those of the cells around it.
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
    let (patch, layout) = (Patch::between(before, after), after.layout());
    if patch.replaces_map() {
        return Chunk::over(layout, layout.cells()).map(|chunk| (chunk, Stale::ALL)).collect();
    }
    let mut stale = BTreeMap::<Chunk, Stale>::new();
    let nothing = Stale::default();
    for (layer, cells) in patch.changed_surface(after) {
        // A cell's normals and edges depend on its neighbours, and paint is filtered across borders.
        let (cells, parts) = match layer {
            _ if layer.shapes_ground() => (cells.grown(1), Stale { paint: false, ..Stale::ALL }),
            LayerId::Water => (cells, Stale { water: true, ..nothing }),
            LayerId::Weights => (cells.grown(1), Stale { paint: true, ..nothing }),
            LayerId::Detail(_) => (cells, Stale { details: true, ..nothing }),
            _ => continue,
        };
        Chunk::over(layout, cells).for_each(|chunk| *stale.entry(chunk).or_default() |= parts);
    }
    for object in patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten() {
        stale.entry(Chunk::holding(layout, object.position)).or_default().objects = true;
    }
    stale
}
