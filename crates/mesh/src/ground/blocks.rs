//! Squares of even ground that a coarse mesh draws as one fan each.

use glam::DVec2;
use highground_map::surface::CellKind;
use highground_map::{Cell, Rect, Site, Vertex};

use super::carving::Carving;
use super::{Builder, CellPlace, Fineness, mix};

impl Builder<'_> {
    /// Draws the blocks, and says for each cell of the chunk whether it is in one.
    pub(super) fn merged_blocks(&mut self) -> Vec<bool> {
        let (cells, vertices) = (self.around.own_cells, self.around.vertices);
        let mut is_merged = vec![false; cells.area()];
        // Large facets would change the look, and not only the outline.
        let (sides, tolerance): (&[i32], _) = match (self.fineness, self.carving) {
            (Fineness::Near, _) | (Fineness::Middle, Carving::Faceted) => return is_merged,
            (Fineness::Middle, _) => (&[8, 4, 2], 0.04),
            (Fineness::Far, Carving::Faceted) => (&[2], 0.2),
            (Fineness::Far, _) => (&[16, 8, 4, 2], 0.2),
        };
        let mut blocks = Vec::new();
        for &side in sides {
            for block in cells.coarser(side).sites::<[i32; 2]>().map(|at| Rect::of(at).finer(side)) {
                let is_free = block.intersection(cells) == block && !is_merged[cells.index(block.min)];
                if is_free && self.is_even(block, tolerance) {
                    block.sites::<Cell>().for_each(|cell| is_merged[cells.index(cell)] = true);
                    blocks.push(block);
                }
            }
        }
        let inner = vertices.grown(-1);
        let mut is_used: Vec<_> = vertices.sites::<Vertex>().map(|vertex| !inner.contains(vertex)).collect();
        let single = cells.sites::<Cell>().filter(|&cell| !is_merged[cells.index(cell)]).map(Rect::of);
        for vertex in single.chain(blocks.iter().copied()).flat_map(corners_of) {
            is_used[vertices.index(vertex)] = true;
        }
        for block in blocks {
            let side = block.max[0] - block.min[0];
            let [north_west, north_east, south_west, south_east] = corners_of(block);
            let edges =
                [(north_west, [0, 1]), (south_west, [1, 0]), (south_east, [0, -1]), (north_east, [-1, 0])];
            let around = edges
                .into_iter()
                .flat_map(|(from, [x, z])| (0..side).map(move |step| from.offset(x * step, z * step)));
            let rim: Vec<_> = around
                .filter(|&at| is_used[vertices.index(at)])
                .map(|at| self.block_vertex(block, at))
                .collect();
            let hub = self.block_vertex(block, north_west.offset(side / 2, side / 2));
            for (index, &from) in rim.iter().enumerate() {
                self.mesh.indices.extend([hub, from, rim[(index + 1) % rim.len()]]);
            }
        }
        is_merged
    }

    /// Whether it is plain ground that keeps within `tolerance` metres of the patch between its corners.
    fn is_even(&self, block: Rect, tolerance: f64) -> bool {
        let around = self.around;
        let is_plain = |cell: Cell| {
            around.ground(cell).is_some_and(|shape| shape.kind == CellKind::Flat)
                && (0..4).all(|side| {
                    !around.is_split(cell, side) && !around.shading(cell.corner(side)).touches_ramp
                })
        };
        let on_map = |vertex: Vertex| DVec2::new(vertex.x.into(), vertex.z.into());
        let corners @ [a, b, c, d] = corners_of(block).map(|vertex| around.fine_height(on_map(vertex)).1);
        let (origin, side) = (on_map(corners_of(block)[0]), f64::from(block.max[0] - block.min[0]));
        let is_close =
            |at: DVec2| (around.fine_height(at).1 - mix(corners, (at - origin) / side)).abs() <= tolerance;
        (a - b - c + d).abs() <= 16.0 * tolerance
            && block.sites().all(is_plain)
            && Rect::new(block.min, block.max.offset(1, 1)).sites().map(on_map).all(is_close)
    }

    fn block_vertex(&mut self, block: Rect, vertex: Vertex) -> u32 {
        let cell = block.clamp(Cell { x: vertex.x, z: vertex.z });
        let corner = (vertex.x - cell.x + 2 * (vertex.z - cell.z)) as usize;
        let shape = self.around.ground(cell).expect("a block has no holes");
        self.corner(CellPlace { cell, shape }, corner).0
    }
}

fn corners_of(cells: Rect) -> [Vertex; 4] {
    let Rect { min: [west, north], max: [east, south] } = cells;
    [(west, north), (east, north), (west, south), (east, south)].map(|(x, z)| Vertex { x, z })
}
