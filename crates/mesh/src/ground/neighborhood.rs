//! What meshing a chunk needs to know of its cells and of the ring around them, read once.

use glam::DVec2;
use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, Map, Rect, Site, Vertex, layers};

use super::mix;

/// Two triangles miss the middle of a twisted cell by a quarter of its twist; this keeps that under 4 cm.
pub(super) const TWIST_FOR_TWO_TRIANGLES: f64 = 0.16;

/// Flagged ground that climbs by more than this for each metre is part of a long ramp.
const APPROACH_SLOPE: f64 = 0.1;

pub(super) struct Neighborhood {
    /// The chunk's cells and the ring around them.
    cells: Rect,
    shapes: Vec<Option<CellShape>>,
    is_subdivided: Vec<bool>,
    /// Without this, only the sides on the chunk's border are split for a twist.
    pub(super) follows_twist: bool,
    pub(super) own_cells: Rect,
    map_cells: Rect,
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
    pub(super) fn new(map: &Map, own_cells: Rect, follows_twist: bool) -> Self {
        let cells = own_cells.grown(1);
        let shapes: Vec<_> = cells.sites().map(|cell| map.surface().cell(cell)).collect();
        let needs_more = |shape: &CellShape| {
            shape.is_hole || shape.kind != CellKind::Flat || twist(shape) > TWIST_FOR_TWO_TRIANGLES
        };
        let is_subdivided = shapes.iter().map(|shape| shape.as_ref().is_some_and(needs_more)).collect();
        let vertices = Rect::new(own_cells.min, own_cells.max.offset(1, 1));
        let shading = shading(map, vertices, cells.sites().zip(&shapes));
        Self {
            cells,
            shapes,
            is_subdivided,
            follows_twist,
            own_cells,
            map_cells: map.layout().cells(),
            vertices,
            shading,
        }
    }

    /// Roughly how many vertices the mesh will have.
    pub(super) fn expected_vertices(&self) -> usize {
        self.vertices.area() + 24 * self.is_subdivided.iter().filter(|&&is_subdivided| is_subdivided).count()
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
        let pair = [cell, beyond(cell, side)].map(|cell| self.cells.index(cell));
        if self.follows_twist || self.is_border(cell, side) {
            return pair.into_iter().any(|index| self.is_subdivided[index]);
        }
        pair.into_iter().any(|index| {
            self.shapes[index].is_some_and(|shape| shape.is_hole || shape.kind != CellKind::Flat)
        })
    }

    /// Whether a side of a cell is on the chunk's border.
    pub(super) fn is_border(&self, cell: Cell, side: usize) -> bool {
        !self.own_cells.contains(beyond(cell, side))
    }

    pub(super) fn has_side_wall(&self, cell: Cell, shape: &CellShape, side: usize) -> bool {
        self.ground_beyond(cell, side).is_some_and(|beyond| shape.has_side_wall(side, beyond))
    }

    pub(super) fn has_cliffs(&self) -> bool {
        self.shapes.iter().flatten().any(|shape| shape.kind == CellKind::Cliff)
    }

    /// Whether all four cells at a vertex are flat ground.
    pub(super) fn is_open_ground(&self, vertex: Vertex) -> bool {
        let mut cells = Rect::new([vertex.x - 1, vertex.z - 1], [vertex.x + 1, vertex.z + 1]).sites();
        cells.all(|cell| self.ground(cell).is_some_and(|shape| shape.kind == CellKind::Flat))
    }

    /// A place less than a cell from the chunk, brought onto the map, and the fine height there. It is in cells.
    pub(super) fn fine_height(&self, at: DVec2) -> (DVec2, f64) {
        let at = at.clamp(DVec2::ZERO, self.map_cells.max.map(f64::from).into());
        let cell = self.map_cells.clamp([at.x as i32, at.y as i32]);
        let fine = self.shapes[self.cells.index(cell)].map(|shape| shape.fine).unwrap_or_default();
        (at, mix(fine.map(|height| height.to_f64()), at - DVec2::from(cell.map(f64::from))))
    }

    pub(super) fn shading(&self, vertex: Vertex) -> Shading {
        self.shading[self.vertices.index(vertex)]
    }
}

/// Each cell adds its rise along the two sides that meet at a corner to the vertex there.
fn shading<'a>(
    map: &Map,
    vertices: Rect,
    cells: impl Iterator<Item = (Cell, &'a Option<CellShape>)>,
) -> Vec<Shading> {
    // Whole numbers, so that chunks agree on the vertices that they share. The third counts the cells.
    let (mut sums, mut shading) =
        (vec![[0i32; 3]; vertices.area()], vec![Shading::default(); vertices.area()]);
    for (cell, shape) in cells {
        let Some(shape) = shape else { continue };
        let is_ramp = shape.kind == CellKind::Ramp;
        let per_level = if is_ramp { shape.level_height.raw() } else { 0 };
        let height = |corner: usize| shape.fine[corner].raw() + i32::from(shape.levels[corner].0) * per_level;
        for corner in (0..4).filter(|&corner| vertices.contains(cell.corner(corner))) {
            let index = vertices.index(cell.corner(corner));
            let [east, south, count] = &mut sums[index];
            *east += height(corner | 1) - height(corner & 2);
            *south += height(corner | 2) - height(corner & 1);
            *count += 1;
            shading[index].touches_ramp |= is_ramp;
        }
    }
    let run = f64::from(map.layout().cell_size.raw());
    for (shading, [east, south, count]) in shading.iter_mut().zip(sums) {
        shading.gradient = DVec2::new(east.into(), south.into()) / (f64::from(count) * run);
    }
    map.read(&layers::RAMP, vertices, |vertex, is_flagged| {
        let shading = &mut shading[vertices.index(vertex)];
        shading.touches_ramp |= is_flagged && shading.gradient.length() > APPROACH_SLOPE;
    });
    shading
}

fn beyond(cell: Cell, side: usize) -> Cell {
    let [x, z] = CellShape::BEYOND[side];
    cell.offset(x, z)
}
