//! Smooth ground: flat cells, the floor of cliff cells, and ramps that are not cut into steps.

use glam::{Vec2, Vec3};
use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, Rect, Site, Vertex};

use super::Builder;
use super::kit::{CORNERS, Raised, weights};
use super::surroundings::{Plot, twist};
use crate::GroundDetail;

/// Two triangles miss the middle of a twisted cell by a quarter of its twist; this keeps that under 8 cm.
const TWIST_FOR_TWO_TRIANGLES: f32 = 0.32;
/// Metres by which a block of cells in a coarse mesh may miss their corners.
const MERGING_ERROR: f32 = 0.2;

pub(super) fn normal_of(gradient: Vec2) -> Vec3 {
    Vec3::new(-gradient.x, 1.0, -gradient.y).normalize()
}

impl Builder<'_> {
    pub(super) fn flat(&mut self, plot: &Plot) {
        let corners = [0, 2, 3, 1].map(|corner| self.corner(plot, corner));
        if twist(plot.fine) <= TWIST_FOR_TWO_TRIANGLES {
            return self.mesh.add_quad(corners);
        }
        let center = self.top_vertex(plot, Vec2::splat(0.5), plot.levels.x, 0.0);
        self.fan(center, &corners);
    }

    pub(super) fn slope(&mut self, plot: &Plot) {
        let [center, corners @ ..] =
            [Vec2::splat(0.5), CORNERS[0], CORNERS[2], CORNERS[3], CORNERS[1]].map(|at| {
                let level = plot.levels.dot(weights(at));
                let detail = GroundDetail::Top { shelter: 0.0, wear: 1.0, level };
                self.mesh.add_vertex(plot.point_on_level(at, level), normal_of(plot.gradient(at)), detail)
            });
        self.fan(center, &corners);
    }

    /// The lowest level of a cliff cell. It runs on under the rock, whatever outline that has.
    pub(super) fn floor(&mut self, plot: &Plot, level: u8) {
        let (raised, mut rim) = (Raised::above(&plot.shape, level), Vec::with_capacity(8));
        let mut vertex = |at: Vec2| {
            self.top_vertex(plot, at, level.into(), (2.0 * raised.flags().dot(weights(at))).min(1.0))
        };
        for [to, from] in CellShape::SIDES.into_iter().rev() {
            rim.push(vertex(CORNERS[from]));
            if raised.has(from) != raised.has(to) {
                rim.push(vertex(CORNERS[from].midpoint(CORNERS[to])));
            }
        }
        let center = vertex(Vec2::splat(0.5));
        self.fan(center, &rim);
    }

    /// Meshes even blocks of flat cells as fans, and says which cells those are. A fan keeps every vertex of
    /// its outline, so it meets whatever lies beside it.
    pub(super) fn merged_flats(&mut self) -> Vec<bool> {
        let cells = self.around.cells;
        let mut is_merged = vec![false; cells.area()];
        for side in [16, 8, 4] {
            for block in cells.coarser(side).sites().map(|place: Cell| Rect::of(place).finer(side)) {
                if block.intersection(cells) == block
                    && !is_merged[cells.index(block.min)]
                    && self.merge(block)
                {
                    block.sites().for_each(|cell: Cell| is_merged[cells.index(cell)] = true);
                }
            }
        }
        is_merged
    }

    fn merge(&mut self, block: Rect) -> bool {
        let around = self.around;
        let is_plain =
            |plot: &Plot| plot.shape.kind == CellKind::Flat && around.shading(plot).wear.element_sum() == 0.0;
        if !block.sites().all(|cell| around.plot(cell).is_some_and(is_plain)) {
            return false;
        }
        let half = block.size()[0] as i32 / 2;
        let corner_at = |[x, z]: [i32; 2]| {
            let vertex = Vertex::new(block.min[0] + half + x, block.min[1] + half + z);
            let cell = block.clamp(Cell::new(vertex.x, vertex.z));
            around.plot(cell).map(|plot| (plot, (vertex.x - cell.x + 2 * (vertex.z - cell.z)) as usize))
        };
        let height = |at: [i32; 2]| corner_at(at).map_or(0.0, |(plot, corner)| plot.fine[corner]);
        let is_near_fan = |at: [i32; 2]| {
            let reach = at[0].abs().max(at[1].abs()) as f32 / half as f32;
            let edge = at.map(|offset| (offset as f32 / reach.max(0.01)).round() as i32);
            (height([0, 0]) * (1.0 - reach) + height(edge) * reach - height(at)).abs() <= MERGING_ERROR
        };
        if !Rect::new([1 - half; 2], [half; 2]).sites().all(is_near_fan) {
            return false;
        }
        let outline = (0..4).flat_map(|side| {
            (-half..half).map(move |step| [[-half, step], [step, half], [half, -step], [-step, -half]][side])
        });
        let corners = std::iter::once([0, 0]).chain(outline).filter_map(corner_at);
        let vertices: Vec<_> = corners.map(|(plot, corner)| self.corner(plot, corner)).collect();
        self.fan(vertices[0], &vertices[1..]);
        true
    }

    fn corner(&mut self, plot: &Plot, corner: usize) -> u32 {
        let slot = self.around.vertices.index(plot.cell.corner(corner));
        let index =
            self.corners[slot].unwrap_or_else(|| self.top_vertex(plot, CORNERS[corner], plot.levels.x, 0.0));
        self.corners[slot] = Some(index);
        index
    }

    fn top_vertex(&mut self, plot: &Plot, at: Vec2, level: f32, shelter: f32) -> u32 {
        let (shading, weights) = (self.around.shading(plot), weights(at));
        let detail = GroundDetail::Top { shelter, wear: shading.wear.dot(weights), level };
        self.mesh.add_vertex(plot.point_on_level(at, level), normal_of(shading.gradient(weights)), detail)
    }

    /// Triangles from `hub` to a closed `rim` that runs counter-clockwise.
    fn fan(&mut self, hub: u32, rim: &[u32]) {
        for (&from, &to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            self.mesh.indices.extend([hub, from, to]);
        }
    }
}
