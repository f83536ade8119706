//! The upright triangles: cliff walls, the sides of ramps, and skirts.

use glam::{DVec2, Vec3};
use highground_map::surface::{CellKind, CellShape};

use super::{Builder, CENTER, CORNERS, CellPlace, GroundDetail, middle_of};

/// Metres that a skirt reaches below level 0, or below ground that is lower than that.
const SKIRT_DEPTH: f64 = 3.0;

/// A place along a wall, and the direction that the wall faces there.
type Station = (DVec2, DVec2);

impl Builder<'_> {
    /// All the walls of a cliff cell, and the side walls between it and any ramp.
    pub(super) fn walls(&mut self, place: CellPlace) {
        for (corner, &at_corner) in CORNERS.iter().enumerate() {
            // The gradient of the corner's weight, which is constant along its arc.
            let toward_corner = |at: DVec2| {
                let nearness = 1.0 - (at - at_corner).abs();
                (DVec2::new(nearness.y, nearness.x) * (at_corner - CENTER)).normalize()
            };
            let arc = self.arc_around(corner).map(|at| (at, toward_corner(at)));
            self.wall(place, &arc, [place.outer_level(corner), place.corner_level(corner)]);
        }
        for (side, [from, to]) in CellShape::SIDES.into_iter().enumerate() {
            let along = CORNERS[to] - CORNERS[from];
            let levels = [place.outer_level(from), place.outer_level(to)];
            self.wall(place, &[(middle_of(side), along), (CENTER, along)], levels);
            if self
                .around
                .ground_beyond(place.cell, side)
                .is_some_and(|beyond| place.shape.has_side_wall(side, beyond))
            {
                self.ramp_side(place, side, from);
                self.ramp_side(place, side, to);
            }
        }
    }

    /// A wall along a line, between the level `behind` its stations' directions and the level `ahead`.
    fn wall(&mut self, place: CellPlace, line: &[Station], [behind, ahead]: [f64; 2]) {
        if behind == ahead {
            return;
        }
        let (span, toward_foot) = ([behind.min(ahead), behind.max(ahead)], (behind - ahead).signum());
        let first = self.mesh.positions.len() as u32;
        let rows = half_levels(span).count() as u32;
        for &(at, direction) in line {
            for level in half_levels(span) {
                self.wall_vertex(place, (at, direction * toward_foot), level, span[0]);
            }
        }
        for (column, &[(from, direction), (to, _)]) in (0..).zip(line.array_windows()) {
            for low in (0..rows - 1).map(|row| first + column * rows + row) {
                self.upright_quad(
                    [low, low + rows, low + rows + 1, low + 1],
                    to - from,
                    direction * toward_foot,
                );
            }
        }
    }

    /// Half of a side wall: the triangle between a corner and the middle of the side, where the ramp is half way.
    fn ramp_side(&mut self, place: CellPlace, side: usize, corner: usize) {
        let level = place.corner_level(corner);
        let half_way = CellShape::SIDES[side].map(|end| place.corner_level(end)).iter().sum::<f64>() / 2.0;
        let facing = outward(side) * (level - half_way).signum();
        let span = [level.min(half_way), level.max(half_way)];
        let tip = self.wall_vertex(place, (CORNERS[corner], facing), level, level);
        let base: Vec<_> = half_levels(span)
            .map(|at| self.wall_vertex(place, (middle_of(side), facing), at, span[0]))
            .collect();
        let is_counter_clockwise = runs_rightward(middle_of(side) - CORNERS[corner], facing);
        for &[low, high] in base.array_windows() {
            self.mesh.indices.extend(if is_counter_clockwise { [tip, low, high] } else { [tip, high, low] });
        }
    }

    /// Closes each side beyond which there is no ground.
    pub(super) fn skirts(&mut self, place: CellPlace) {
        for (side, ends) in CellShape::SIDES.into_iter().enumerate() {
            if self.around.ground_beyond(place.cell, side).is_some() {
                continue;
            }
            let facing = outward(side);
            let floors = ends.map(|end| place.shape.fine[end].to_f64().min(0.0) - SKIRT_DEPTH);
            let half_way = (place.corner_level(ends[0]) + place.corner_level(ends[1])) / 2.0;
            for (corner, floor) in ends.into_iter().zip(floors) {
                let level = place.corner_level(corner);
                let at_middle = if place.shape.kind == CellKind::Ramp { half_way } else { level };
                let columns = [
                    (CORNERS[corner], level, floor),
                    (middle_of(side), at_middle, (floors[0] + floors[1]) / 2.0),
                ];
                let [[a, d], [b, c]] = columns.map(|(at, level, floor)| {
                    let rim = self.position(place, at, level);
                    [rim.with_y(floor as f32), rim]
                        .map(|end| self.mesh.add_vertex(end, upright_normal(facing), GroundDetail::Skirt))
                });
                self.upright_quad([a, b, c, d], middle_of(side) - CORNERS[corner], facing);
            }
        }
    }

    fn wall_vertex(&mut self, place: CellPlace, (at, facing): Station, level: f64, foot: f64) -> u32 {
        let above_foot = ((level - foot) * place.shape.level_height.to_f64()) as f32;
        let detail = GroundDetail::Wall {
            above_foot,
            below_rim: 9.0,
            hollow: 0.0,
            cliff_type: place.shape.cliff_type,
        };
        self.mesh.add_vertex(self.position(place, at, level), upright_normal(facing), detail)
    }

    /// `corners` go along the bottom edge in the direction `along`, and back along the top.
    fn upright_quad(&mut self, [a, b, c, d]: [u32; 4], along: DVec2, facing: DVec2) {
        self.mesh.add_quad(if runs_rightward(along, facing) { [a, b, c, d] } else { [b, a, d, c] });
    }
}

/// For someone who looks at the front of a wall.
fn runs_rightward(along: DVec2, facing: DVec2) -> bool {
    along.perp_dot(facing) > 0.0
}

fn half_levels([low, high]: [f64; 2]) -> impl Iterator<Item = f64> {
    ((low * 2.0) as u32..=(high * 2.0) as u32).map(|halves| f64::from(halves) / 2.0)
}

fn outward(side: usize) -> DVec2 {
    CellShape::BEYOND[side].map(f64::from).into()
}

fn upright_normal(facing: DVec2) -> Vec3 {
    Vec3::new(facing.x as f32, 0.0, facing.y as f32)
}
