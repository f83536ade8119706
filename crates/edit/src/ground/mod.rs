//! The methods behind the tools, as plain functions over maps and fields.

pub(crate) mod auto_paint;
pub(crate) mod bases;
pub(crate) mod erosion;
pub(crate) mod flight;
pub(crate) mod flood;
pub(crate) mod levels;
pub(crate) mod passes;
pub(crate) mod relocation;
pub(crate) mod rims;
mod walls;

use glam::DVec2;
use highground_map::{Fixed, Lattice, Map, Rect, Site, Texel, layers};

use crate::field::Field;

/// From 0 at `part` 0 to 1 at `part` 1, gently at both ends.
pub(crate) fn ease(part: f64) -> f64 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The stored height of each vertex: its level and fine height together.
pub(crate) fn heights(map: &Map, vertices: Rect) -> Field<Fixed> {
    let mut heights = Field::of(map, &layers::HEIGHT, vertices);
    map.read(&layers::LEVEL, vertices, |vertex, level| {
        heights[vertex] = heights[vertex] + map.layout().height_of(level)
    });
    heights
}

/// The slope of fine height at a vertex, in degrees.
pub(crate) fn slope_at(fine: &Field<Fixed>, vertex: [i32; 2], cell_size: f64) -> f64 {
    let [east, south] = [[1, 0], [0, 1]].map(|[x, z]| {
        let [from, to] = [-1, 1].map(|way| fine.sites.clamp(vertex.offset(x * way, z * way)));
        (fine[to] - fine[from]).to_f64() / f64::from(to[0] - from[0] + to[1] - from[1])
    });
    libm::atan((east * east + south * south).sqrt() / cell_size).to_degrees()
}

/// The vertices at the corners of the cells under these sites.
fn corners_around(lattice: Lattice, sites: Rect) -> Rect {
    let cells = lattice.cells_touching(sites);
    Rect::new(cells.min, cells.max.offset(1, 1))
}

/// The bilinear mix of values on vertices, at the centre of a texel. Whole numbers keep it exactly symmetric.
#[inline]
pub(crate) fn at_texel(vertices: &Field<i32>, per_cell: i32, texel: Texel) -> f64 {
    let (corner, parts) = (vertices.sites.index([texel.x / per_cell, texel.z / per_cell]), 2 * per_cell);
    let [east, south] = [texel.x, texel.z].map(|index| 2 * (index % per_cell) + 1);
    let along = |corner: usize| vertices.values[corner] * (parts - east) + vertices.values[corner + 1] * east;
    let sum = along(corner) * (parts - south) + along(corner + vertices.sites.size()[0]) * south;
    f64::from(sum) / f64::from(parts * parts)
}

/// The yaw of an offset, in degrees.
pub(crate) fn direction(offset: DVec2) -> f64 {
    libm::atan2(offset.x, offset.y).to_degrees()
}
