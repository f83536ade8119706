//! The ground of a chunk: flat cells, ramps, cliffs with their walls, and a skirt where the ground ends.
//!
//! No vertex lies in the middle of another triangle's edge, so nothing cracks. A side of a cell has a vertex
//! at its middle exactly when either cell beside it is subdivided, and walls are cut at every half level, where
//! a ramp can meet them. Shared vertices are computed exactly, so all cells agree on them to the bit.

mod neighborhood;
mod tops;
mod walls;

use glam::{DVec2, Vec3};
use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, Map};

use self::neighborhood::Neighborhood;
use crate::{Chunk, Mesh};

/// What a vertex of the ground is part of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GroundDetail {
    /// The surface that is seen from above.
    #[non_exhaustive]
    Top {
        /// 1 at the foot of a wall, -1 on its rim, and 0 away from walls.
        shelter: f32,
        /// 1 on a ramp, fading to 0 over a cell.
        wear: f32,
        /// The cliff level, with a fraction on a ramp.
        level: f32,
    },
    /// A cliff's wall, or the side of a ramp.
    #[non_exhaustive]
    Wall {
        /// Metres above the wall's foot.
        above_foot: f32,
        /// Metres below its rim, where the upper ground hangs over.
        below_rim: f32,
        /// How deep in a crevice it lies, from 0 to 1.
        hollow: f32,
        /// Its cliff type.
        cliff_type: u8,
    },
    /// The cut side of the map, or of a hole.
    #[non_exhaustive]
    Skirt,
}

/// The ground of a chunk, in map space.
pub fn ground_mesh(map: &Map, chunk: Chunk) -> Mesh<GroundDetail> {
    let cells = chunk.cells(map.layout());
    let around = Neighborhood::new(map, cells);
    let mut builder = Builder::new(&around, map.layout().cell_size.to_f64());
    for cell in cells.sites() {
        let Some(shape) = around.ground(cell) else { continue };
        let place = CellPlace { cell, shape };
        if shape.kind == CellKind::Cliff {
            builder.cliff_top(place);
            builder.walls(place);
        } else {
            builder.smooth_top(place);
        }
        builder.skirts(place);
    }
    builder.mesh
}

/// Corners, in the order of [`Cell::corner`].
const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
const CENTER: DVec2 = DVec2::splat(0.5);
const ARC_SEGMENTS: usize = 4;

#[derive(Clone, Copy)]
struct CellPlace<'a> {
    cell: Cell,
    shape: &'a CellShape,
}

impl CellPlace<'_> {
    fn corner_level(self, corner: usize) -> f64 {
        self.shape.levels[corner].0.into()
    }

    fn outer_level(self, corner: usize) -> f64 {
        self.shape.outer_level(corner).0.into()
    }

    fn fine_height(self, at: DVec2) -> f64 {
        mix(self.shape.fine.map(|height| height.to_f64()), at)
    }
}

struct Builder<'a> {
    mesh: Mesh<GroundDetail>,
    around: &'a Neighborhood,
    cell_size: f64,
    /// The arc around the north-west corner.
    arc: [DVec2; ARC_SEGMENTS + 1],
    /// The vertex at each corner of the chunk's cells, once a cell has made it.
    corners: Vec<Option<u32>>,
}

impl<'a> Builder<'a> {
    fn new(around: &'a Neighborhood, cell_size: f64) -> Self {
        let arc =
            std::array::from_fn(|step| CellShape::arc_point(2.0 * step as f64 / ARC_SEGMENTS as f64 - 1.0));
        Self {
            mesh: Mesh::with_room_for(around.expected_vertices()),
            around,
            cell_size,
            arc,
            corners: vec![None; around.vertices.area()],
        }
    }

    /// `at` is in the cell's own coordinates, and `level` may have a fraction.
    fn position(&self, place: CellPlace, at: DVec2, level: f64) -> Vec3 {
        let ground = (DVec2::new(place.cell.x.into(), place.cell.z.into()) + at) * self.cell_size;
        let height = level * place.shape.level_height.to_f64() + place.fine_height(at);
        Vec3::new(ground.x as f32, height as f32, ground.y as f32)
    }

    /// From the middle of the north or south side to the middle of the west or east one.
    fn arc_around(&self, corner: usize) -> [DVec2; ARC_SEGMENTS + 1] {
        self.arc.map(|point| (CORNERS[corner] - point).abs())
    }
}

fn mix<T: std::ops::Mul<f64, Output = T> + std::ops::Add<Output = T>>([a, b, c, d]: [T; 4], at: DVec2) -> T {
    (a * (1.0 - at.x) + b * at.x) * (1.0 - at.y) + (c * (1.0 - at.x) + d * at.x) * at.y
}

fn middle_of(side: usize) -> DVec2 {
    let [from, to] = CellShape::SIDES[side];
    CORNERS[from].midpoint(CORNERS[to])
}
