//! The water of a chunk.

use glam::Vec3;
use highground_map::surface::{CellKind, CellShape, CellWater, InCell};
use highground_map::{Cell, Map, Rect, Site, Water, layers};

use crate::{Chunk, Mesh};

/// Squares along the side of a cell that has a shore or a wall in it.
const SHORE_PARTS: i32 = 4;

/// The water's surface in a chunk, in map space. Each vertex has the depth under it, in metres.
///
/// The sheet runs on under the shore, where its depth is negative, so that the ground draws the waterline.
/// Where water ends above the ground, it bends down to meet it.
pub fn water_mesh(map: &Map, chunk: Chunk) -> Mesh<f32> {
    let cells = chunk.cells(map.layout());
    let vertices = Rect::new(cells.min, cells.max.offset(1, 1));
    let mut water = vec![Water::Dry; vertices.area()];
    map.read(&layers::WATER, vertices, |vertex, value| water[vertices.index(vertex)] = value);
    let mut mesh = Mesh::default();
    for cell in cells.sites::<Cell>() {
        if let Some(water) =
            CellWater::new([0, 1, 2, 3].map(|corner| water[vertices.index(cell.corner(corner))]))
            && let Some(shape) = map.surface().cell(cell).filter(|shape| !shape.is_hole)
        {
            let first = mesh.positions.len();
            add_cell(&mut mesh, cell, map.layout().cell_size.to_f32(), &shape, &water);
            close_edge(&mut mesh, first, map, cell);
        }
    }
    mesh
}

fn add_cell(mesh: &mut Mesh<f32>, cell: Cell, cell_size: f32, shape: &CellShape, water: &CellWater) {
    let lowest = shape.levels.into_iter().min().unwrap_or_default();
    let surface = water.heights.map(|height| height.to_f32());
    let floor = shape.fine.map(|fine| fine.to_f32() + f32::from(lowest.0) * shape.level_height.to_f32());
    if (0..4).all(|corner| surface[corner] <= floor[corner]) {
        return;
    }
    // A bank that stands above the water holds it as well as more water would.
    let held = [0, 1, 2, 3].map(|corner| {
        let rise = f32::from(shape.levels[corner].0 - lowest.0) * shape.level_height.to_f32();
        water.covered[corner] || (rise > 0.0 && floor[corner] + rise >= surface[corner])
    });
    let parts = if held == [true; 4] && shape.kind != CellKind::Cliff { 1 } else { SHORE_PARTS };
    let first = mesh.positions.len() as u32;
    for [east, south] in Rect::new([0, 0], [parts + 1; 2]).sites::<[i32; 2]>() {
        let (at, u, v) =
            (InCell::new(east, south, parts), east as f32 / parts as f32, south as f32 / parts as f32);
        let mix = |[a, b, c, d]: [f32; 4]| (a + (b - a) * u) * (1.0 - v) + (c + (d - c) * u) * v;
        let mut ground = (shape.exact_height(at) as f64 / (at.scale() * 1024) as f64) as f32;
        if shape.kind == CellKind::Cliff && ground >= mix(surface) {
            // Inside a wall it keeps the depth at the foot, or it would turn shallow before it got there.
            ground = mix(floor);
        }
        let fullness = ((mix(held.map(f32::from)) - 0.4) / 0.4).clamp(0.0, 1.0);
        let full_depth = mix(surface) - ground;
        let (height, depth) = if fullness < 1.0 && full_depth > 0.0 {
            let depth = (full_depth + 0.05) * fullness * (2.0 - fullness) - 0.05;
            (ground + depth, depth)
        } else {
            (mix(surface), full_depth)
        };
        mesh.add_vertex(
            Vec3::new((cell.x as f32 + u) * cell_size, height, (cell.z as f32 + v) * cell_size),
            Vec3::Y,
            depth,
        );
    }
    let row = parts as u32 + 1;
    for [east, south] in Rect::new([0, 0], [parts; 2]).sites::<[i32; 2]>() {
        let corner = first + south as u32 * row + east as u32;
        mesh.add_quad([corner, corner + row, corner + row + 1, corner + 1]);
    }
}

/// Where a cell is on the map's edge, hangs a wall of water from its sheet, whose vertices start at `first`.
fn close_edge(mesh: &mut Mesh<f32>, first: usize, map: &Map, cell: Cell) {
    let row = (mesh.positions.len() - first).isqrt();
    for ([from, to], [x, z]) in CellShape::SIDES.into_iter().zip(CellShape::BEYOND) {
        if row == 0 || map.layout().cells().contains(cell.offset(x, z)) {
            continue;
        }
        let on_side = |step: usize| {
            let [east, south] =
                [0, 1].map(|axis| (from >> axis & 1) * (row - 1 - step) + (to >> axis & 1) * step);
            first + south * row + east
        };
        for step in 1..row {
            let [[a, b], [d, c]] = [on_side(step - 1), on_side(step)].map(|index| {
                let (top, depth) = (Vec3::from(mesh.positions[index]), mesh.details[index]);
                [top - Vec3::Y * depth.max(0.0), top]
                    .map(|at| mesh.add_vertex(at, Vec3::new(x as f32, 0.0, z as f32), depth))
            });
            mesh.add_quad([a, b, c, d]);
        }
    }
}
