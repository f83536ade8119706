//! What meshing a chunk needs to know of its cells and of the ring around them, read once.

use glam::DVec2;
use highground_map::surface::{CellKind, CellShape, InCell};
use highground_map::{Cell, Map, Rect, Site, Vertex, layers};

/// Two triangles miss the middle of a twisted cell by a quarter of its twist; this keeps that under 4 cm.
const TWIST_FOR_TWO_TRIANGLES: f64 = 0.16;

/// Flagged ground that climbs by more than this for each metre is part of a long ramp.
const APPROACH_SLOPE: f64 = 0.1;

pub(super) struct Neighborhood {
    /// The chunk's cells and the ring around them.
    cells: Rect,
    shapes: Vec<Option<CellShape>>,
    is_subdivided: Vec<bool>,
    /// The corners of the chunk's own cells.
    pub(super) vertices: Rect,
    shading: Vec<Shading>,
}

/// What makes the shading of neighbouring cells agree at a vertex.
#[derive(Clone, Copy, Default)]
pub(super) struct Shading {
    /// The mean rise of the cells around, walls aside, in metres for each metre east and south.
    pub(super) gradient: DVec2,
    pub(super) touches_ramp: bool,
}

/// How far the corners of a cell that has no walls are from lying in one plane, in metres.
pub(super) fn twist(shape: &CellShape) -> f64 {
    let height =
        |at: usize| shape.fine[at].to_f64() + f64::from(shape.levels[at].0) * shape.level_height.to_f64();
    (height(0) - height(1) - height(2) + height(3)).abs()
}

impl Neighborhood {
    pub(super) fn new(map: &Map, own_cells: Rect) -> Self {
        let cells = own_cells.grown(1);
        let shapes: Vec<_> = cells.sites().map(|cell| map.surface().cell(cell)).collect();
        let needs_more =
            |shape: &CellShape| shape.kind != CellKind::Flat || twist(shape) > TWIST_FOR_TWO_TRIANGLES;
        let is_subdivided = shapes.iter().map(|shape| shape.as_ref().is_some_and(needs_more)).collect();
        let vertices = Rect::new(own_cells.min, own_cells.max.offset(1, 1));
        let cell_size = map.layout().cell_size.to_f64();
        let mut flags = vec![false; vertices.area()];
        map.read(&layers::RAMP, vertices, |vertex, flag| flags[vertices.index(vertex)] = flag);
        let shading_at = |vertex: Vertex| {
            let (mut rise, mut count, mut touches_ramp) = ([0, 0], 0, false);
            for (corner, [x, z]) in [[0, 0], [-1, 0], [0, -1], [-1, -1]].into_iter().enumerate() {
                let Some(shape) = &shapes[cells.index(vertex.offset(x, z))] else { continue };
                let [east, south] = shape.exact_rise(InCell::new(corner as i32 & 1, corner as i32 >> 1, 1));
                rise = [rise[0] + east, rise[1] + south];
                count += 1;
                touches_ramp |= shape.kind == CellKind::Ramp;
            }
            let gradient =
                DVec2::from(rise.map(|rise| rise as f64)) / (f64::from(count) * 1024.0 * cell_size);
            let is_approach = flags[vertices.index(vertex)] && gradient.length() > APPROACH_SLOPE;
            Shading { gradient, touches_ramp: touches_ramp || is_approach }
        };
        let shading = vertices.sites().map(shading_at).collect();
        Self { cells, shapes, is_subdivided, vertices, shading }
    }

    /// The shape of a cell, unless it is a hole or off the map.
    pub(super) fn ground(&self, cell: Cell) -> Option<&CellShape> {
        self.shapes[self.cells.index(cell)].as_ref().filter(|shape| !shape.is_hole)
    }

    pub(super) fn ground_beyond(&self, cell: Cell, side: usize) -> Option<&CellShape> {
        self.ground(beyond(cell, side))
    }

    /// Whether a side of a cell has a vertex at its middle.
    pub(super) fn is_split(&self, cell: Cell, side: usize) -> bool {
        self.is_subdivided[self.cells.index(cell)] || self.is_subdivided[self.cells.index(beyond(cell, side))]
    }

    pub(super) fn shading(&self, vertex: Vertex) -> Shading {
        self.shading[self.vertices.index(vertex)]
    }
}

fn beyond(cell: Cell, side: usize) -> Cell {
    let [x, z] = CellShape::BEYOND[side];
    cell.offset(x, z)
}
