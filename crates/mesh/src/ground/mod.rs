//! The ground of a chunk: flat cells, ramps, cliffs with their walls, and a skirt where the ground ends.
//!
//! No vertex lies in the middle of another triangle's edge, so nothing cracks. A side of a cell has a vertex
//! at its middle exactly when either cell beside it is subdivided, and walls are cut at every half level, where
//! a ramp can meet them. Where a vertex is moved to follows from its place alone, so all cells agree on it to the
//! bit. The border of a chunk has the same vertices at every [`Fineness`].

mod blocks;
mod carving;
mod neighborhood;
mod outline;
mod stones;
mod tops;
mod walls;

use glam::{DVec2, Vec3};
use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, Map, Rect};

use self::carving::{Carving, Station};
use self::neighborhood::{Neighborhood, TWIST_FOR_TWO_TRIANGLES, twist};
pub(crate) use self::outline::OUTLINE_REACH;
use self::outline::Outline;
use crate::{Chunk, Mesh};

/// Metres that a skirt reaches below level 0, or below ground that is lower than that.
pub(crate) const SKIRT_DEPTH: f64 = 3.0;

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
    /// A cliff's wall, the side of a ramp, or a loose stone beside either.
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

/// A level of detail. Chunks of any two meet without a crack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fineness {
    /// For the playing camera.
    Near,
    /// Within 25 cm of the surface, where units walk.
    Middle,
    /// Within 60 cm.
    Far,
}

/// The ground of a chunk in map space, with plain upright walls just where the surface has them.
pub fn ground_mesh(map: &Map, chunk: Chunk) -> Mesh<GroundDetail> {
    build(map, chunk, Carving::Plain, Fineness::Near)
}

/// The ground of a chunk in the blended style. Its rock stands up to 0.3 cells from the surface's walls.
pub fn blended_mesh(map: &Map, chunk: Chunk, fineness: Fineness) -> Mesh<GroundDetail> {
    build(map, chunk, Carving::Sculpted, fineness)
}

/// The ground of a chunk in the facets style. Each triangle has vertices of its own, with its own normal.
pub fn facets_mesh(map: &Map, chunk: Chunk, fineness: Fineness) -> Mesh<GroundDetail> {
    let shared = build(map, chunk, Carving::Faceted, fineness);
    let mut mesh = Mesh::with_room_for(shared.indices.len());
    for (corners @ [a, b, c], indices) in shared.triangles().zip(shared.indices.chunks(3)) {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        for (corner, &index) in corners.into_iter().zip(indices) {
            let vertex = mesh.add_vertex(corner, normal, shared.details[index as usize]);
            mesh.indices.push(vertex);
        }
    }
    mesh
}

/// Whether two triangles, along either diagonal, come within 4 cm of a cell's ground.
pub(crate) fn fits_two_triangles(shape: &CellShape) -> bool {
    shape.kind != CellKind::Cliff && twist(shape) <= TWIST_FOR_TWO_TRIANGLES
}

/// What [`ground_mesh`] has for the cells that do not fit two triangles, without skirts.
pub(crate) fn uneven_cells_mesh(map: &Map, cells: Rect) -> Mesh<GroundDetail> {
    let around = Neighborhood::new(map, cells, true);
    let mut builder = Builder::new(map, &around, Carving::Plain, Fineness::Near);
    for cell in cells.sites() {
        if let Some(shape) = around.ground(cell).filter(|shape| !fits_two_triangles(shape)) {
            builder.stations.clear();
            builder.top_and_walls(CellPlace { cell, shape });
        }
    }
    builder.mesh
}

fn build(map: &Map, chunk: Chunk, carving: Carving, fineness: Fineness) -> Mesh<GroundDetail> {
    let cells = chunk.cells(map.layout());
    let around = Neighborhood::new(map, cells, fineness != Fineness::Far);
    let mut builder = Builder::new(map, &around, carving, fineness);
    let is_merged = builder.merged_blocks();
    for cell in cells.sites() {
        let Some(shape) = around.ground(cell) else { continue };
        let place = CellPlace { cell, shape };
        builder.stations.clear();
        if !is_merged[cells.index(cell)] {
            builder.top_and_walls(place);
        }
        builder.skirts(place);
    }
    builder.mesh
}

/// Corners, in the order of [`Cell::corner`].
const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
const CENTER: DVec2 = DVec2::splat(0.5);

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

    fn blended_level(self, at: DVec2) -> f64 {
        mix([0, 1, 2, 3].map(|corner| self.corner_level(corner)), at)
    }

    fn fine_height(self, at: DVec2) -> f64 {
        mix(self.shape.fine.map(|height| height.to_f64()), at)
    }

    /// A place in the cell, in cells from the map's origin.
    fn on_map(self, at: DVec2) -> DVec2 {
        DVec2::new(self.cell.x.into(), self.cell.z.into()) + at
    }
}

struct Builder<'a> {
    mesh: Mesh<GroundDetail>,
    around: &'a Neighborhood,
    /// None where no wall is carved.
    outline: Option<Outline>,
    carving: Carving,
    fineness: Fineness,
    cell_size: f64,
    /// The arc around the north-west corner.
    arc: Vec<DVec2>,
    /// The vertex at each corner of the chunk's cells, once a cell has made it.
    corners: Vec<Option<u32>>,
    /// Those of the present cell that have been worked out.
    stations: Vec<(DVec2, Option<Station>)>,
}

impl<'a> Builder<'a> {
    fn new(map: &Map, around: &'a Neighborhood, carving: Carving, fineness: Fineness) -> Self {
        let is_carved = carving != Carving::Plain && around.has_cliffs();
        Self {
            mesh: Mesh::with_room_for(around.expected_vertices()),
            around,
            outline: is_carved.then(|| Outline::new(map, around.own_cells)),
            carving,
            fineness,
            cell_size: map.layout().cell_size.to_f64(),
            arc: carving.arc(fineness),
            corners: vec![None; around.vertices.area()],
            stations: Vec::new(),
        }
    }

    fn top_and_walls(&mut self, place: CellPlace) {
        if place.shape.kind == CellKind::Cliff {
            self.cliff_top(place);
            self.walls(place);
            self.stones(place);
        } else {
            self.smooth_top(place);
        }
    }

    /// From the middle of the north or south side to the middle of the west or east one.
    fn arc_around(&self, corner: usize) -> Vec<DVec2> {
        self.arc.iter().map(|&point| (CORNERS[corner] - point).abs()).collect()
    }

    /// From the middle of a side to the centre, along which a straight wall can stand.
    fn spoke(&self, middle: DVec2) -> Vec<DVec2> {
        let is_halved = self.carving == Carving::Sculpted && self.fineness == Fineness::Near;
        if is_halved { vec![middle, middle.midpoint(CENTER), CENTER] } else { vec![middle, CENTER] }
    }
}

fn mix<T: std::ops::Mul<f64, Output = T> + std::ops::Add<Output = T>>([a, b, c, d]: [T; 4], at: DVec2) -> T {
    (a * (1.0 - at.x) + b * at.x) * (1.0 - at.y) + (c * (1.0 - at.x) + d * at.x) * at.y
}

fn middle_of(side: usize) -> DVec2 {
    let [from, to] = CellShape::SIDES[side];
    CORNERS[from].midpoint(CORNERS[to])
}

fn outward(side: usize) -> DVec2 {
    CellShape::BEYOND[side].map(f64::from).into()
}
