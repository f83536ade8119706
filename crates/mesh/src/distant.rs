//! A wide stretch of a map from afar, where a pixel holds a cell or more. It is read at every so many vertices, so it
//! costs the same however many cells it has.

use glam::{IVec2, Vec2, Vec3};
use highground_map::surface::CellShape;
use highground_map::{Cell, Map, Rect, Site, Texel, Vertex, Weights, layers};

use crate::ground::SKIRT_DEPTH;
use crate::{GroundDetail, Mesh};

/// With more cells than this along a square's side, roads are too thin to see.
const WIDEST_WITH_ROADS: i32 = 4;
/// North-west, south-west, south-east and north-east, which is counter-clockwise from above.
const AROUND: [[i32; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];

/// Some cells as squares of several cells each, with a ring of such squares around them.
///
/// The ring of its ground slopes down under whatever lies beside it, so that no gap shows between two stretches of any
/// steps, or between one and a chunk.
#[doc(hidden)]
pub struct Distant<'a> {
    map: &'a Map,
    /// Cells along the side of a square.
    step: i32,
    own: Rect,
    /// With the ring, as far as the map goes.
    squares: Rect,
    /// The corners of those, row by row.
    corners: Vec<Corner>,
}

#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    level: u8,
    /// The height of its surface, where that is above the ground.
    water: Option<f32>,
}

fn corners_of(squares: Rect) -> Rect {
    Rect::new(squares.min, squares.max.offset(1, 1))
}

impl<'a> Distant<'a> {
    /// `cells` are on the map, and start at a multiple of `step`, which is even.
    pub fn new(map: &'a Map, cells: Rect, step: i32) -> Self {
        let (layout, own) = (map.layout(), cells.coarser(step));
        let squares = own.grown(1).intersection(layout.cells().coarser(step));
        let on_map = corners_of(layout.cells());
        let vertices =
            corners_of(squares).sites().map(|[x, z]: [i32; 2]| on_map.clamp(Vertex::new(x * step, z * step)));
        let (levels, fine, water) = (
            map.sample(&layers::LEVEL, vertices.clone()),
            map.sample(&layers::HEIGHT, vertices.clone()),
            map.sample(&layers::WATER, vertices.clone()),
        );
        let corner = |(index, vertex): (usize, Vertex)| {
            let at = IVec2::from(vertex.xz()).as_vec2() * layout.cell_size.to_f32();
            let height = (fine[index] + layout.height_of(levels[index])).to_f32();
            let water = water[index].height().map(|surface| surface.to_f32());
            Corner {
                position: Vec3::new(at.x, height, at.y),
                level: levels[index].0,
                water: water.filter(|&surface| surface > height),
            }
        };
        Self { map, step, own, squares, corners: vertices.enumerate().map(corner).collect() }
    }

    /// Its squares and their ring, counted from the map's origin.
    pub fn squares(&self) -> Rect {
        self.squares
    }

    /// The side of a square, in metres.
    pub fn side(&self) -> f32 {
        self.step as f32 * self.map.layout().cell_size.to_f32()
    }

    /// The height of its ground at a point, or at the nearest that it has.
    pub fn height(&self, at: Vec2) -> f32 {
        let square = self.own.clamp((at / self.side()).floor().as_ivec2().to_array());
        let [a, c, d, b] = self.around(square).map(|corner| corner.position);
        let [east, south] =
            [(at.x - a.x) / (d.x - a.x), (at.y - a.z) / (d.z - a.z)].map(|it| it.clamp(0.0, 1.0));
        (a.y + (b.y - a.y) * east) * (1.0 - south) + (c.y + (d.y - c.y) * east) * south
    }

    /// The mean depth of the water on a square, in metres. Dry corners count as -1.
    pub fn depth(&self, square: [i32; 2]) -> f32 {
        let depth = |corner: Corner| corner.water.map_or(-1.0, |surface| surface - corner.position.y);
        self.around(square).map(depth).iter().sum::<f32>() / 4.0
    }

    /// The ground weights in the middle of each quarter of a square, row by row.
    pub fn weights(&self) -> Vec<Weights> {
        let (layout, surface) = (self.map.layout(), self.map.surface());
        let resolution = i32::from(layout.weight_resolution);
        let (on_map, width) = (layout.cells().finer(resolution), self.step / 2 * resolution);
        let middle =
            |[x, z]: [i32; 2]| on_map.clamp(Texel::new(x * width + width / 2, z * width + width / 2));
        let texels = self.squares.finer(2).sites().map(middle);
        match self.step {
            ..=WIDEST_WITH_ROADS => texels.filter_map(|texel| surface.weights(texel)).collect(),
            _ => self.map.sample(&layers::WEIGHTS, texels),
        }
    }

    /// Walls are slopes in it, shaded at their rim and foot.
    pub fn ground_mesh(&self) -> Mesh<GroundDetail> {
        let (corners, own) = (corners_of(self.squares), corners_of(self.own));
        let mut mesh = Mesh::with_room_for(corners.area());
        for (at, corner) in corners.sites::<[i32; 2]>().zip(&self.corners) {
            let beside = CellShape::BEYOND.map(|[x, z]| self.corner(at.offset(x, z)));
            let [north, east, south, west] = beside.map(|other| other.position);
            let is_foot = beside.iter().any(|other| other.level > corner.level);
            let is_rim = beside.iter().any(|other| other.level < corner.level);
            let shelter = (f32::from(is_foot) - f32::from(is_rim)) / self.step as f32;
            let sunk = if own.contains(at) { 0.0 } else { self.side() };
            mesh.add_vertex(
                corner.position - Vec3::Y * sunk,
                (south - north).cross(east - west).normalize_or(Vec3::Y),
                GroundDetail::Top { shelter, wear: 0.0, level: corner.level.into() },
            );
        }
        let (cells, step) = (self.map.layout().cells(), self.step);
        let middle = |[x, z]: [i32; 2]| cells.clamp(Cell::new(x * step + step / 2, z * step + step / 2));
        let holes = self.map.sample(&layers::HOLE, self.squares.sites().map(middle));
        for (square, _) in self.squares.sites::<[i32; 2]>().zip(holes).filter(|(_, is_hole)| !is_hole) {
            mesh.add_quad(AROUND.map(|[x, z]| corners.index(square.offset(x, z)) as u32));
            if self.own.contains(square) {
                self.add_skirts(&mut mesh, square);
            }
        }
        mesh
    }

    /// As [`water_mesh`](crate::water_mesh) has it.
    pub fn water_mesh(&self) -> Mesh<f32> {
        let mut mesh = Mesh::default();
        for corners in self.own.sites().map(|square| self.around(square)) {
            let Some(highest) = corners.iter().filter_map(|it| it.water).reduce(f32::max) else { continue };
            let quad = corners.map(|Corner { position, water, .. }| {
                let depth = water.unwrap_or(highest.min(position.y - 0.05)) - position.y;
                mesh.add_vertex(position + Vec3::Y * depth, Vec3::Y, depth)
            });
            mesh.add_quad(quad);
        }
        mesh
    }

    fn add_skirts(&self, mesh: &mut Mesh<GroundDetail>, square: [i32; 2]) {
        let level_height = self.map.layout().level_height.to_f32();
        for ([right, left], [x, z]) in CellShape::SIDES.into_iter().zip(CellShape::BEYOND) {
            if self.squares.contains(square.offset(x, z)) {
                continue;
            }
            let [[a, d], [b, c]] = [left, right].map(|end| {
                let Corner { position, level, .. } =
                    self.corner(square.offset(end as i32 & 1, end as i32 >> 1));
                let floor = (position.y - f32::from(level) * level_height).min(0.0) - SKIRT_DEPTH as f32;
                [position.with_y(floor), position]
                    .map(|at| mesh.add_vertex(at, Vec3::new(x as f32, 0.0, z as f32), GroundDetail::Skirt))
            });
            mesh.add_quad([a, b, c, d]);
        }
    }

    fn corner(&self, at: [i32; 2]) -> Corner {
        let corners = corners_of(self.squares);
        self.corners[corners.index(corners.clamp(at))]
    }

    fn around(&self, square: [i32; 2]) -> [Corner; 4] {
        AROUND.map(|[x, z]| self.corner(square.offset(x, z)))
    }
}
