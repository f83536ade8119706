//! The shapes of one chunk: a height field, and triangles for the cells that it cannot show.

use std::collections::HashMap;

use glam::Vec2;
use highground_map::{Cell, Lattice, Map, Rect, Site};

use crate::ground::{fits_two_triangles, uneven_cells_mesh};
use crate::{GroundDetail, Mesh};

/// The ground of a chunk in map space. Its height field and its triangles meet each other, and those of the next
/// chunk, without a gap or an overlap. Holes and the map's edge have no sides, and nothing has an underside.
///
/// Along whichever diagonal a physics crate splits the height field's cells, the ground is within 4 cm of
/// [`Surface::height`](highground_map::Surface::height), or within a sixteenth of a cell's twist where that is more.
/// The twist is how far one corner lies from the plane of the other three. Walls stand within 0.005 cells of the
/// surface's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChunkCollider {
    /// The even ground and plain ramps.
    pub height_field: HeightField,
    /// The corners of the triangles, each once, in metres.
    pub positions: Vec<[f32; 3]>,
    /// The walls, and the tops of the cells that the height field leaves out, counter-clockwise seen from the open
    /// air. A chunk of even ground has none.
    pub indices: Vec<[u32; 3]>,
}

/// A height for each vertex of a chunk, those on all four of its borders included.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeightField {
    /// Where the first height lies, as `(x, z)` in metres: the chunk's north-west corner.
    pub origin: Vec2,
    /// Metres from one height to the next, along either axis.
    pub spacing: f32,
    /// Heights from west to east: one more than cells, and at least 2.
    pub columns: usize,
    /// Heights from north to south, likewise.
    pub rows: usize,
    /// In metres, at `row * columns + column`.
    pub heights: Vec<f32>,
    /// For each cell, at `row * (columns - 1) + column`, whether it must be removed from the field: it is a hole,
    /// has a wall, or is twisted by more than 16 cm.
    pub is_left_out: Vec<bool>,
}

impl ChunkCollider {
    /// `cells` are on the map.
    pub(super) fn new(map: &Map, cells: Rect) -> Self {
        let (layout, vertices) = (map.layout(), Rect::new(cells.min, cells.max.offset(1, 1)));
        let (mut heights, mut is_left_out) = (vec![0.0; vertices.area()], vec![true; cells.area()]);
        let mut needs_triangles = false;
        for cell in cells.sites::<Cell>() {
            let Some(shape) = map.surface().cell(cell) else { continue };
            for corner in 0..4 {
                let height = shape.fine[corner] + layout.height_of(shape.levels[corner]);
                heights[vertices.index(cell.corner(corner))] = height.to_f32();
            }
            if !shape.is_hole {
                let is_uneven = !fits_two_triangles(&shape);
                is_left_out[cells.index(cell)] = is_uneven;
                needs_triangles |= is_uneven;
            }
        }
        let [columns, rows] = vertices.size();
        let origin = layout.position(Lattice::Vertices, cells.min).as_vec2();
        let spacing = layout.cell_size.to_f32();
        let height_field = HeightField { origin, spacing, columns, rows, heights, is_left_out };
        let (positions, indices) =
            if needs_triangles { welded(&uneven_cells_mesh(map, cells)) } else { Default::default() };
        Self { height_field, positions, indices }
    }
}

/// Triangles that meet share their vertices, which is how a physics crate knows not to catch on the edge between.
fn welded(mesh: &Mesh<GroundDetail>) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let (mut positions, mut known) = (Vec::new(), HashMap::with_capacity(mesh.positions.len() / 2));
    let mut weld = |&position: &[f32; 3]| {
        // Adding zero turns -0 into 0.
        *known.entry(position.map(|part| (part + 0.0).to_bits())).or_insert_with(|| {
            positions.push(position);
            positions.len() as u32 - 1
        })
    };
    let places: Vec<u32> = mesh.positions.iter().map(&mut weld).collect();
    let triangles = mesh.indices.as_chunks::<3>().0.iter();
    (positions, triangles.map(|corners| corners.map(|corner| places[corner as usize])).collect())
}
