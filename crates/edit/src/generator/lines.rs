//! Curves, and the distance from them.

use glam::DVec2;

use super::arena::Arena;
use crate::field::Field;

/// Distances are known up to this many metres, and stay at it beyond.
pub(super) const FAR: f32 = 16.0;

/// Points along a cubic Bézier curve.
pub(super) fn curve([a, b, c, d]: [DVec2; 4]) -> Vec<DVec2> {
    const PIECES: u8 = 10;
    let at = |part: f64| {
        let [ab, bc, cd] = [a.lerp(b, part), b.lerp(c, part), c.lerp(d, part)];
        ab.lerp(bc, part).lerp(bc.lerp(cd, part), part)
    };
    (0..=PIECES).map(|piece| at(f64::from(piece) / f64::from(PIECES))).collect()
}

fn distance_to_piece(at: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let along = (at - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    at.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// A lone point is a piece of no length.
fn pieces(line: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..line.len().saturating_sub(1).max(line.len().min(1)))
        .map(|at| [line[at], line[(at + 1).min(line.len() - 1)]])
}

pub(super) fn distance_to_line(at: DVec2, line: &[DVec2]) -> f64 {
    pieces(line).map(|piece| distance_to_piece(at, piece)).fold(f64::MAX, f64::min)
}

pub(super) fn crosses(line: &[DVec2], [from, to]: [DVec2; 2]) -> bool {
    let parts =
        |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    pieces(line).any(|piece| parts(piece, [from, to]) && parts([from, to], piece))
}

/// How far each vertex lies outside some wide lines and all their copies.
pub(super) struct Outside<'a> {
    arena: &'a Arena,
    distances: Field<f32>,
}

impl<'a> Outside<'a> {
    pub(super) fn new(arena: &'a Arena) -> Self {
        Self { arena, distances: Field::filled(arena.vertices(), FAR) }
    }

    /// A line of one point is a disc.
    pub(super) fn add(&mut self, line: &[DVec2], half_width: f64) {
        for motion in &self.arena.motions {
            pieces(line).for_each(|piece| self.add_once(piece.map(|end| motion.place(end)), half_width));
        }
    }

    /// Without copies.
    pub(super) fn add_once(&mut self, [from, to]: [DVec2; 2], half_width: f64) {
        let reach = half_width + f64::from(FAR);
        let around = self.arena.vertices_between([from.min(to) - reach, from.max(to) + reach]);
        let (way, step, width) = ((to - from).as_vec2(), self.arena.step() as f32, around.size()[0]);
        let per_length = way / way.length_squared().max(1e-9);
        for z in (around.min[1]..around.max[1]).filter(|_| width > 0) {
            let first = (self.arena.place_of_vertex([around.min[0], z]) - from).as_vec2();
            let start = self.distances.sites.index([around.min[0], z]);
            for (x, distance) in (0i32..).zip(&mut self.distances.values[start..start + width]) {
                let at = first.with_x(first.x + x as f32 * step);
                *distance =
                    distance.min(at.distance(way * at.dot(per_length).clamp(0.0, 1.0)) - half_width as f32);
            }
        }
    }

    pub(super) fn finish(self) -> Field<f32> {
        self.arena.evened(&self.distances)
    }
}

/// The lesser of two distances, with the corner between them rounded over so many metres.
pub(super) fn soft_min(one: f64, other: f64, metres: f64) -> f64 {
    let nearness = (1.0 - (one - other).abs() / metres).max(0.0);
    one.min(other) - nearness * nearness * metres / 4.0
}

pub(super) fn soft_max(one: f64, other: f64, metres: f64) -> f64 {
    -soft_min(-one, -other, metres)
}
