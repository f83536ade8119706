//! Cliff cells: a piece of the kit for each level, stacked on a floor.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use highground_map::{Cell, Seed};

use super::Builder;
use super::kit::{Piece, PieceVertex, Raised, weights};
use super::surroundings::{CornerShading, Plot, twist};
use crate::GroundDetail;

/// Cells by which the built-in rock stands out at the foot of a whole wall, and back at its rim.
const LEAN: f32 = 0.13;
/// Cells by which it wanders in and out from one corner and level to the next.
const WANDER: f32 = 0.04;
/// Levels by which its ledges rise and fall.
const SWELL: f32 = 0.11;
/// The height in a piece above which nothing swells, so that the lip keeps its thickness.
const LIP: f32 = 0.85;

/// A piece in its place.
pub(super) struct Course<'a> {
    pub piece: &'a Piece,
    plot: &'a Plot,
    shading: CornerShading,
    /// The level that it stands on.
    pub base: f32,
    /// The corners that the piece upon it raises.
    above: Raised,
    /// At each corner, so that neighbours agree: the wander at its foot and at its top, and the swell.
    chances: [Vec4; 3],
    /// The levels of the whole wall's foot and rim, if they are the same all along.
    ends: Option<[f32; 2]>,
}

fn seed_of(cell: Cell, level: u8) -> Seed {
    Seed::new(level.into()).with(cell.x).with(cell.z)
}

impl<'a> Builder<'a> {
    pub(super) fn cliff(&mut self, plot: &'a Plot) {
        let [lowest, highest] = [plot.levels.min_element() as u8, plot.levels.max_element() as u8];
        // From the top down, so that a depth test rejects what is covered.
        for level in (lowest..highest).rev() {
            self.lay(&self.course(plot, level));
        }
        match self.kit.floor(seed_of(plot.cell, lowest)) {
            Some(piece) => {
                let (base, above) = (f32::from(lowest) - 1.0, Raised::above(&plot.shape, lowest));
                self.lay(&Course { piece, base, above, ..self.course(plot, lowest) });
            }
            None => self.floor(plot, lowest),
        }
    }

    /// The piece that stands on a level of a cell which has a corner above it.
    pub(super) fn course(&self, plot: &'a Plot, level: u8) -> Course<'a> {
        let chances = [(level, 0), (level + 1, 0), (level, 1)].map(|(level, purpose)| {
            let corners = [0, 1, 2, 3].map(|corner| plot.cell.corner(corner));
            let seed = Seed::new(level.into()).with(purpose);
            corners.map(|at| seed.with(at.x).with(at.z).between(-1.0, 1.0) as f32).into()
        });
        let ends = [plot.levels.min_element(), plot.levels.max_element()];
        Course {
            ends: plot.levels.to_array().iter().all(|level| ends.contains(level)).then_some(ends),
            piece: self.kit.piece(Raised::above(&plot.shape, level), seed_of(plot.cell, level)),
            plot,
            shading: self.around.shading(plot),
            base: level.into(),
            above: Raised::above(&plot.shape, level + 1),
            chances,
        }
    }

    fn lay(&mut self, course: &Course) {
        let (piece, first) = (course.piece, self.mesh.positions.len() as u32);
        for vertex in &piece.vertices {
            let (position, normal, detail) = course.place(vertex);
            self.mesh.add_vertex(position, normal, detail);
        }
        self.mesh.indices.extend(piece.triangles.as_flattened().iter().map(|index| first + index));
        // On twisted ground the triangles below may sag away from the foot, so it is carried down to them.
        let sag = twist(course.plot.fine) / 3.0;
        if sag > piece.buried * course.plot.level_height {
            for ends in &piece.foot {
                let [(left, left_root), (right, right_root)] = ends.map(|end| {
                    let (position, normal, detail) = course.place(&piece.vertices[end as usize]);
                    (first + end, self.mesh.add_vertex(position - Vec3::Y * sag, normal, detail))
                });
                self.mesh.add_quad([left, left_root, right_root, right]);
            }
        }
    }
}

impl Course<'_> {
    /// The whole wall reaches from the level of the nearest low corner to that of the nearest raised one.
    fn ends_near(&self, weights: Vec4) -> [f32; 2] {
        let (raised, nearness) =
            (self.piece.raised.flags(), (weights * weights) * (weights * weights) + 1e-20);
        [1.0 - raised, raised]
            .map(|corners| (nearness * corners).dot(self.plot.levels) / nearness.dot(corners).max(1e-20))
    }

    /// A vertex of the piece in map space.
    #[inline(always)]
    pub(super) fn place(&self, vertex: &PieceVertex) -> (Vec3, Vec3, GroundDetail) {
        let (plot, raised) = (self.plot, self.piece.raised.flags());
        let PieceVertex { position, mut normal, outward, hollow, is_top } = *vertex;
        let (mut at, mut height) = (position.xz(), position.y);
        let weights = weights(at);
        let [foot, rim] = self.ends.unwrap_or_else(|| self.ends_near(weights));
        if outward != Vec2::ZERO {
            let [below, above, swell] = self.chances.map(|corners| corners.dot(weights));
            let (part, rock) = (height.clamp(0.0, 1.0), (height / LIP).clamp(0.0, 1.0));
            let lean = 2.0 * LEAN / (rim - foot);
            at += outward
                * (LEAN - lean * (self.base + part - foot) + WANDER * (below + (above - below) * part));
            height += SWELL * swell * 4.0 * rock * (1.0 - rock);
            normal.y += lean * normal.xz().dot(outward);
        }
        let level = self.base + height;
        let normal = normal / Vec3::new(plot.size, plot.level_height, plot.size);
        let tilt = self.shading.gradient(weights) * normal.y;
        let detail = if is_top && self.above != self.piece.raised {
            let shelter = (2.0 * self.above.flags().dot(weights)).min(1.0)
                - (2.5 * (1.0 - raised.dot(weights))).min(1.0);
            GroundDetail::Top { shelter, wear: self.shading.wear.dot(weights), level: self.base + 1.0 }
        } else {
            let [above_foot, below_rim] =
                [level - foot, rim - level].map(|it| it.max(0.0) * plot.level_height);
            GroundDetail::Wall { above_foot, below_rim, hollow, cliff_type: plot.shape.cliff_type }
        };
        let normal = (normal - Vec3::new(tilt.x, 0.0, tilt.y)).normalize_or(Vec3::Y);
        (plot.point_on_level(at, level), normal, detail)
    }
}
