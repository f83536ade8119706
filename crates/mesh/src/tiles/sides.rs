//! The upright faces that close a cell's sides: beside stairs, between chunks, and as the skirt.

use glam::{Vec2, Vec3, Vec3Swizzles};
use highground_map::Site;
use highground_map::surface::{CellKind, CellShape};

use super::Builder;
use super::kit::CORNERS;
use super::stairs::{self, FAR_BELOW_RIM, STEPS_IN_LEVEL};
use super::surroundings::Plot;
use crate::GroundDetail;
use crate::ground::SKIRT_DEPTH;

/// A side of a cell that is being closed.
#[derive(Clone, Copy)]
struct Side<'a> {
    plot: &'a Plot,
    number: usize,
    /// Its corners, from left to right for someone who faces it.
    ends: [usize; 2],
    normal: Vec3,
    is_skirt: bool,
}

impl<'a> Builder<'a> {
    pub(super) fn close_sides(&mut self, plot: &'a Plot) {
        for (number, [right, left]) in CellShape::SIDES.into_iter().enumerate() {
            let [x, z] = CellShape::BEYOND[number];
            let beyond = self.around.plot(plot.cell.offset(x, z));
            let may_differ = beyond.is_none_or(|beyond| {
                let (is_foreign, climbs) =
                    (!self.around.cells.contains(beyond.cell), plot.levels[left] != plot.levels[right]);
                let has_steps = (plot.is_stairs || beyond.is_stairs) && (is_foreign || !self.is_coarse);
                has_steps && (is_foreign || plot.is_stairs != beyond.is_stairs)
                    || climbs && (is_foreign || plot.shape.kind != beyond.shape.kind)
            });
            if may_differ {
                let normal = Vec3::new(x as f32, 0.0, z as f32);
                self.close(Side { plot, number, ends: [left, right], normal, is_skirt: beyond.is_none() });
            }
        }
    }

    fn close(&mut self, side: Side<'a>) {
        let Side { plot, ends, .. } = side;
        let [left, right] = ends.map(|end| plot.levels[end]);
        let on_level = |level: f32| ends.map(|end| plot.point_on_level(CORNERS[end], level));
        let top = if plot.shape.kind == CellKind::Cliff {
            (left.min(right) as u8..left.max(right) as u8).for_each(|level| self.close_piece(side, level));
            on_level(left.min(right)).into()
        } else if plot.is_stairs && !self.is_coarse {
            stairs::outline(plot, ends)
        } else {
            ends.map(|end| plot.point_on_level(CORNERS[end], plot.levels[end])).into()
        };
        let [from, to] = match side.is_skirt {
            true => ends.map(|end| plot.point(CORNERS[end], plot.fine[end].min(0.0) - SKIRT_DEPTH as f32)),
            false => on_level(left.min(right) - 1.0 / STEPS_IN_LEVEL),
        };
        let mut before = None;
        for high in top {
            let low = high.with_y(from.y + (to.y - from.y) * high.xz().distance(from.xz()) / plot.size);
            let column = [low, high].map(|at| self.side_vertex(side, at, at.y - low.y, FAR_BELOW_RIM));
            if let Some([low, high]) = before.replace(column) {
                self.mesh.add_quad([low, column[0], column[1], high]);
            }
        }
    }

    /// The cut through a piece whose wall crosses the side.
    fn close_piece(&mut self, side: Side<'a>, level: u8) {
        let (plot, course) = (side.plot, self.course(side.plot, level));
        let piece = course.piece;
        let profile = piece.profiles[side.number].iter().rev();
        let mut outline: Vec<_> = profile.map(|&at| course.place(&piece.vertices[at as usize]).0).collect();
        let [low, high] =
            if piece.raised.has(side.ends[0]) { [1, 0] } else { [0, 1] }.map(|at| side.ends[at]);
        outline.push(plot.point_on_level(CORNERS[high], course.base - piece.buried));
        let first = self.mesh.positions.len() as u32;
        let [foot, rim] = [low, high].map(|end| plot.levels[end] * plot.level_height);
        let corner = plot.point(CORNERS[high], 0.0).xz();
        let mut flat = Vec::with_capacity(outline.len());
        for at in outline {
            let along = at.xz().distance(corner) / plot.size;
            let height = at.y - plot.fine[high] - (plot.fine[low] - plot.fine[high]) * along;
            self.side_vertex(side, at, height - foot, rim - height);
            flat.push(Vec2::new(if high == side.ends[0] { along } else { -along }, height));
        }
        self.mesh.indices.extend(triangulate(&flat).into_iter().map(|index| first + index as u32));
    }

    fn side_vertex(&mut self, side: Side, at: Vec3, above_foot: f32, below_rim: f32) -> u32 {
        let [above_foot, below_rim] = [above_foot, below_rim].map(|metres| metres.max(0.0));
        let cliff_type = side.plot.shape.cliff_type;
        let rock = GroundDetail::Wall { above_foot, below_rim, hollow: 0.1, cliff_type };
        self.mesh.add_vertex(at, side.normal, if side.is_skirt { GroundDetail::Skirt } else { rock })
    }
}

/// Cuts ears off a counter-clockwise polygon until none is left.
fn triangulate(points: &[Vec2]) -> Vec<usize> {
    let (mut left, mut indices) = ((0..points.len()).collect::<Vec<_>>(), Vec::new());
    let turn = |[a, b, c]: [usize; 3]| (points[b] - points[a]).perp_dot(points[c] - points[a]);
    while left.len() >= 3 {
        let ear_at = |at: usize| [left.len() - 1, 0, 1].map(|step| left[(at + step) % left.len()]);
        let is_ear = |ear @ [a, b, c]: [usize; 3]| {
            let holds =
                |&it: &usize| [[a, b, it], [b, c, it], [c, a, it]].into_iter().all(|it| turn(it) >= 0.0);
            turn(ear) > 0.0 && !left.iter().filter(|it| !ear.contains(it)).any(holds)
        };
        let Some(at) = (0..left.len()).find(|&at| is_ear(ear_at(at))) else { break };
        indices.extend(ear_at(at));
        left.remove(at);
    }
    indices
}
