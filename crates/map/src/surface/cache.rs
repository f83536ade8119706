//! The layers that shape the ground, gathered by tile so that a query reads one place and not five.

use super::{CellKind, CellShape};
use crate::roads::{self, RoadPaint};
use crate::{Cell, Fixed, LayerId, Layout, Level, Map, Rect, TileCache, layers};

const CELLS: usize = Layout::TILE_CELLS as usize;
/// A tile repeats the vertices on its east and south edges, so no cell straddles two.
const VERTICES: usize = CELLS + 1;
const CORNERS: [usize; 4] = [0, 1, VERTICES, VERTICES + 1];

/// Every array is indexed by vertex; a cell goes by its north-west corner.
struct ShapeTile {
    /// Level and fine height together, in 1/1024 m.
    ground: [i32; VERTICES * VERTICES],
    levels: [Level; VERTICES * VERTICES],
    cells: [CellSummary; VERTICES * VERTICES],
}

/// The kind in bits 0 and 1, the hole in bit 2 and the cliff type above: one byte, for the largest maps.
#[derive(Clone, Copy)]
struct CellSummary(u8);

impl CellSummary {
    const HOLE: u8 = 0b100;

    #[inline]
    fn is_plain_ground(self) -> bool {
        self.0 & 0b111 == CellKind::Flat as u8
    }

    #[inline]
    fn kind(self) -> CellKind {
        [CellKind::Flat, CellKind::Ramp, CellKind::Cliff, CellKind::Cliff][usize::from(self.0 & 0b11)]
    }
}

impl ShapeTile {
    fn build(map: &Map, tile: [i32; 2]) -> Self {
        let cells = Rect::of(tile).finer(Layout::TILE_CELLS);
        let vertices = Rect::new(cells.min, cells.max.map(|high| high + 1));
        let mut built = Self { ground: [0; _], levels: [Level(0); _], cells: [CellSummary(0); _] };
        let (mut ramps, mut types) = ([false; VERTICES * VERTICES], [0; VERTICES * VERTICES]);
        map.read(&layers::HEIGHT, vertices, |at, fine| built.ground[vertices.index(at)] = fine.raw());
        if !map.is_untouched(&LayerId::Ramp, vertices) {
            map.read(&layers::RAMP, vertices, |at, ramp| ramps[vertices.index(at)] = ramp);
        }
        roads::level(map, vertices, &ramps, &mut built.ground);
        map.read(&layers::LEVEL, vertices, |at, level| {
            built.levels[vertices.index(at)] = level;
            built.ground[vertices.index(at)] += map.layout().height_of(level).raw();
        });

        if !map.is_untouched(&LayerId::CliffType, vertices) {
            map.read(&layers::CLIFF_TYPE, vertices, |at, cliff_type| types[vertices.index(at)] = cliff_type);
        }
        map.read(&layers::HOLE, cells, |cell, is_hole| {
            let corners = CORNERS.map(|corner| vertices.index(cell) + corner);
            let kind = if corners.iter().all(|&corner| built.levels[corner] == built.levels[corners[0]]) {
                CellKind::Flat
            } else if corners.iter().all(|&corner| ramps[corner]) {
                CellKind::Ramp
            } else {
                CellKind::Cliff
            };
            let (_, cliff_type) = corners
                .map(|corner| (built.levels[corner], types[corner]))
                .into_iter()
                .max()
                .unwrap_or_default();
            let hole = if is_hole { CellSummary::HOLE } else { 0 };
            built.cells[corners[0]] = CellSummary(kind as u8 | hole | cliff_type << 3);
        });
        built
    }
}

#[derive(Clone)]
pub(crate) struct ShapeCache {
    tiles: TileCache<ShapeTile>,
    road_paint: TileCache<RoadPaint>,
    pub(super) cells_per_metre: f32,
}

/// The tile of a cell on the map, and the cell's index in it.
#[inline]
fn locate(cell: Cell) -> ([i32; 2], usize) {
    let [x, z] = [cell.x as u32 as usize, cell.z as u32 as usize];
    ([(x / CELLS) as i32, (z / CELLS) as i32], z % CELLS * VERTICES + x % CELLS)
}

impl ShapeCache {
    pub(crate) fn new(layout: &Layout) -> Self {
        let size = layout.cells().coarser(Layout::TILE_CELLS).max;
        Self {
            tiles: TileCache::new(size),
            road_paint: TileCache::new(size),
            cells_per_metre: 1.0 / layout.cell_size.to_f32(),
        }
    }

    pub(crate) fn forget(&mut self, cells: Rect) {
        for tile in cells.coarser(Layout::TILE_CELLS).sites() {
            self.tiles.forget(tile);
        }
    }

    pub(crate) fn forget_with_paint(&mut self, cells: Rect) {
        self.forget(cells);
        for tile in cells.coarser(Layout::TILE_CELLS).sites() {
            self.road_paint.forget(tile);
        }
    }

    /// The roads' paint on a tile of the map.
    pub(super) fn road_paint(&self, map: &Map, tile: [i32; 2]) -> &RoadPaint {
        self.road_paint.get_or_build(tile, || RoadPaint::build(map, tile))
    }

    /// The corner heights of a cell on the map, if it is flat and no hole.
    #[inline]
    pub(super) fn plain_ground(&self, map: &Map, cell: Cell) -> Option<[i32; 4]> {
        let (at, index) = locate(cell);
        let tile = self.tiles.get_or_build(at, || ShapeTile::build(map, at));
        tile.cells[index].is_plain_ground().then(|| CORNERS.map(|corner| tile.ground[index + corner]))
    }

    /// The shape of a cell on the map.
    #[inline(always)]
    pub(super) fn shape(&self, map: &Map, cell: Cell) -> CellShape {
        let (at, index) = locate(cell);
        let tile = self.tiles.get_or_build(at, || ShapeTile::build(map, at));
        let level_height = map.layout().level_height;
        let fine = |vertex: usize| {
            Fixed::from_raw(tile.ground[vertex] - i32::from(tile.levels[vertex].0) * level_height.raw())
        };
        let (summary, [a, b, c, d]) = (tile.cells[index], CORNERS.map(|corner| index + corner));
        CellShape {
            kind: summary.kind(),
            levels: [tile.levels[a], tile.levels[b], tile.levels[c], tile.levels[d]],
            fine: [fine(a), fine(b), fine(c), fine(d)],
            level_height,
            cliff_type: summary.0 >> 3,
            is_hole: summary.0 & CellSummary::HOLE != 0,
        }
    }
}
