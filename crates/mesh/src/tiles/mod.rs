//! The `tiles` style: cliffs from a kit, ramps as stairs, and transition tiles between ground layers.
//!
//! Each cell is the top of a solid column. Where two neighbours may disagree about the outline of the side that
//! they share, both close that side, and what overlaps is hidden inside the ground. That one rule joins stairs
//! to cliffs, coarse chunks to fine ones, and the ground to its skirt.

mod atlas;
mod cliffs;
mod flats;
mod kit;
mod sides;
mod stairs;
mod surroundings;
mod transition;

pub use atlas::TransitionAtlas;
use highground_map::Map;
use highground_map::surface::CellKind;
pub use kit::{CliffKit, KitError, KitPiece};

use self::surroundings::Surroundings;
use crate::{Chunk, GroundDetail, Mesh};

/// The ground of a chunk in the `tiles` style, in map space.
///
/// A coarse mesh is for the distance: it has plain walls, smooth ramps and larger flats. It leaves no gap
/// against a neighbour of either kind.
pub fn tiles_mesh(map: &Map, chunk: Chunk, kit: &CliffKit, is_coarse: bool) -> Mesh<GroundDetail> {
    let cells = chunk.cells(map.layout());
    if cells.is_empty() {
        return Mesh::default();
    }
    let around = Surroundings::new(map, cells);
    let kit = if is_coarse { CliffKit::coarse() } else { kit };
    let cliffs =
        cells.sites().filter_map(|cell| around.plot(cell)).filter(|it| it.shape.kind == CellKind::Cliff);
    let mut builder = Builder {
        mesh: Mesh::with_room_for(around.vertices.area() + cliffs.count() * kit.usual_vertices()),
        around: &around,
        kit,
        is_coarse,
        corners: vec![None; around.vertices.area()],
    };
    let is_merged = if is_coarse { builder.merged_flats() } else { vec![false; cells.area()] };
    for plot in cells.sites().filter_map(|cell| around.plot(cell)) {
        match plot.shape.kind {
            CellKind::Cliff => builder.cliff(plot),
            _ if plot.is_stairs && !is_coarse => builder.stairs(plot),
            _ if plot.is_ramp() => builder.slope(plot),
            _ if is_merged[cells.index(plot.cell)] => {}
            _ => builder.flat(plot),
        }
        builder.close_sides(plot);
    }
    builder.mesh
}

struct Builder<'a> {
    mesh: Mesh<GroundDetail>,
    around: &'a Surroundings,
    kit: &'a CliffKit,
    is_coarse: bool,
    /// The vertex at each corner of the chunk's flat cells, once one of them has made it.
    corners: Vec<Option<u32>>,
}
