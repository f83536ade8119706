//! The upright triangles: cliff walls, the sides of ramps, and skirts.

use glam::{DVec2, Vec3};
use highground_map::surface::{CellKind, CellShape};

use super::{Builder, CENTER, CORNERS, CellPlace, Fineness, GroundDetail, SKIRT_DEPTH, middle_of, outward};

/// The vertices at one place along a wall, from its foot up, each with its level.
type Column = Vec<(u32, f64)>;

impl Builder<'_> {
    /// All the walls of a cliff cell, and the side walls between it and any ramp.
    pub(super) fn walls(&mut self, place: CellPlace) {
        for (corner, &at_corner) in CORNERS.iter().enumerate() {
            // The gradient of the corner's weight, which is constant along its arc.
            let toward_corner = |at: DVec2| {
                let nearness = 1.0 - (at - at_corner).abs();
                (DVec2::new(nearness.y, nearness.x) * (at_corner - CENTER)).normalize()
            };
            let levels = [place.outer_level(corner), place.corner_level(corner)];
            if levels[0] != levels[1] {
                self.wall(place, &self.arc_around(corner), toward_corner, levels);
            }
        }
        for (side, [from, to]) in CellShape::SIDES.into_iter().enumerate() {
            let levels = [place.outer_level(from), place.outer_level(to)];
            if levels[0] != levels[1] {
                self.wall(place, &self.spoke(middle_of(side)), |_| CORNERS[to] - CORNERS[from], levels);
            }
            if self.around.has_side_wall(place.cell, place.shape, side) {
                self.ramp_side(place, side, from);
                self.ramp_side(place, side, to);
            }
        }
    }

    /// A wall along a line, between the level `behind` the direction `across` it and the level `ahead`.
    fn wall(
        &mut self,
        place: CellPlace,
        line: &[DVec2],
        across: impl Fn(DVec2) -> DVec2,
        [behind, ahead]: [f64; 2],
    ) {
        let (span, toward_foot) = ([behind.min(ahead), behind.max(ahead)], (behind - ahead).signum());
        let mut columns: Vec<_> =
            line.iter().map(|&at| self.column(place, at, across(at) * toward_foot, span, span)).collect();
        if !runs_rightward(line[1] - line[0], across(line[0]) * toward_foot) {
            columns.reverse();
        }
        columns.array_windows().for_each(|[left, right]| self.lace(left, right));
    }

    /// Half of a side wall: the triangle between a corner and the middle of the side, where the ramp is half way.
    fn ramp_side(&mut self, place: CellPlace, side: usize, corner: usize) {
        let (level, half_way) = (place.corner_level(corner), place.blended_level(middle_of(side)));
        let facing = outward(side) * (level - half_way).signum();
        let span = [level.min(half_way), level.max(half_way)];
        let whole = [span[0], level.max(2.0 * half_way - level)];
        let tip = self.column(place, CORNERS[corner], facing, [level; 2], whole);
        let base = self.column(place, middle_of(side), facing, span, whole);
        if runs_rightward(middle_of(side) - CORNERS[corner], facing) {
            self.lace(&tip, &base);
        } else {
            self.lace(&base, &tip);
        }
    }

    /// The vertices from level `low` to `high` of a wall that runs from `foot` to `rim`.
    fn column(
        &mut self,
        place: CellPlace,
        at: DVec2,
        facing: DVec2,
        [low, high]: [f64; 2],
        [foot, rim]: [f64; 2],
    ) -> Column {
        let is_on_border =
            (0..4).any(|side| middle_of(side) == at && self.around.is_border(place.cell, side));
        let rows = self.carving.rows(if is_on_border { Fineness::Near } else { self.fineness });
        let levels = (low as u32..=high as u32)
            .flat_map(|whole| rows.clone().map(move |part| f64::from(whole) + part));
        let leaning =
            self.station(place, at).and_then(|station| (station.outward + facing * 0.2).try_normalize());
        let normal =
            leaning.map_or(upright_normal(facing), |out| (upright_normal(out) + Vec3::Y * 0.35).normalize());
        let metres = |levels: f64| (levels * place.shape.level_height.to_f64()) as f32;
        let vertex = |level: f64| {
            let carved = self.carve(place, at, level);
            let detail = GroundDetail::Wall {
                above_foot: metres(level - foot),
                below_rim: metres(rim - level),
                hollow: carved.hollow,
                cliff_type: place.shape.cliff_type,
            };
            (self.mesh.add_vertex(carved.position, normal, detail), level)
        };
        levels.filter(|level| (low..=high).contains(level)).map(vertex).collect()
    }

    /// Joins two columns, as seen from the front, whether or not they have the same rows.
    fn lace<'a>(&mut self, mut left: &'a [(u32, f64)], mut right: &'a [(u32, f64)]) {
        while left.len() + right.len() > 2 {
            let next_level = |column: &[(u32, f64)]| column.get(1).map_or(f64::MAX, |&(_, level)| level);
            let (base, climbs_left) = ([left[0].0, right[0].0], next_level(left) < next_level(right));
            let climbing = if climbs_left { &mut left } else { &mut right };
            *climbing = &climbing[1..];
            self.mesh.indices.extend([base[0], base[1], climbing[0].0]);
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
                    let rim = self.carve(place, at, level).position;
                    [rim.with_y(floor as f32), rim]
                        .map(|end| self.mesh.add_vertex(end, upright_normal(facing), GroundDetail::Skirt))
                });
                let is_rightward = runs_rightward(middle_of(side) - CORNERS[corner], facing);
                self.mesh.add_quad(if is_rightward { [a, b, c, d] } else { [b, a, d, c] });
            }
        }
    }
}

/// For someone who looks at the front of a wall.
fn runs_rightward(along: DVec2, facing: DVec2) -> bool {
    along.perp_dot(facing) > 0.0
}

fn upright_normal(facing: DVec2) -> Vec3 {
    Vec3::new(facing.x as f32, 0.0, facing.y as f32)
}
