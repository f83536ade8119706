//! Loose rock: fallen stones at the foot of walls, and boulders along the sides of ramps. Each is a closed shape
//! that lies where no unit walks.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3};
use highground_map::Seed;
use highground_map::surface::CellShape;

use super::carving::{Carving, randoms};
use super::{Builder, CENTER, CORNERS, CellPlace, Fineness, GroundDetail, outward};

const SIDES: u32 = 5;

impl Builder<'_> {
    pub(super) fn stones(&mut self, place: CellPlace) {
        if self.carving == Carving::Plain || self.fineness == Fineness::Far {
            return;
        }
        let seed = Seed::new(2).with(place.cell.x).with(place.cell.z);
        let mut has_ramp = false;
        for side in (0..4).filter(|&side| self.around.has_side_wall(place.cell, place.shape, side)) {
            self.line_ramp(place, side, seed.with(side as i32));
            has_ramp = true;
        }
        if !has_ramp && self.fineness == Fineness::Near {
            self.scatter_at_foot(place, seed);
        }
    }

    fn line_ramp(&mut self, place: CellPlace, side: usize, seed: Seed) {
        let [from, to] = CellShape::SIDES[side];
        let count = (4.0 * self.cell_size / self.rock_unit()).min(16.0) as i32;
        for index in 0..count {
            let ([size, aside, ..], along) =
                (randoms(seed.with(index)), (f64::from(index) + 0.5) / f64::from(count));
            let on_side = CORNERS[from].lerp(CORNERS[to], along);
            let at = on_side - outward(side) * (0.02 + 0.08 * aside) * self.rock_unit() / self.cell_size;
            // Where the ramp cuts into the upper ground, they lean against the cut.
            let (ramp, beside) =
                (place.blended_level(on_side), place.corner_level(if along < 0.5 { from } else { to }));
            let span = [ramp.min(beside), ramp.max(beside) - 0.3 * (ramp - beside).abs()];
            self.stone(place, at, span, 0.31 + 0.1 * size, seed.with(index));
        }
    }

    fn scatter_at_foot(&mut self, place: CellPlace, seed: Seed) {
        let levels = [0, 1, 2, 3].map(|corner| place.corner_level(corner));
        let lowest = levels.into_iter().fold(f64::MAX, f64::min);
        let lone = (0..4).find(|&corner| place.outer_level(corner) != levels[corner]);
        let on_wall = lone.map_or(CENTER, |corner| (CORNERS[corner] - CellShape::arc_point(0.0)).abs());
        let foot = lone.map_or(lowest, |corner| levels[corner].min(place.outer_level(corner)));
        let Some(station) = self.station(place, on_wall) else { return };
        for seed in [seed.with(10), seed.with(11)] {
            let [chance, size, along, _] = randoms(seed);
            if chance < -0.08 {
                let offset = station.outward * 0.24
                    + station.outward.perp() * along * if lone.is_some() { 0.15 } else { 0.4 };
                let at = on_wall + offset * self.rock_unit() / self.cell_size;
                self.stone(place, at, [foot; 2], 0.125 + 0.1 * size, seed);
            }
        }
    }

    /// `span` is the levels that it must reach down and up to, and `radius` is in rock units.
    fn stone(&mut self, place: CellPlace, at: DVec2, span: [f64; 2], radius: f64, seed: Seed) {
        let (radius, first) = (radius * self.rock_unit(), self.mesh.positions.len() as u32);
        let [low, high] = span.map(|level| level * place.shape.level_height.to_f64() + place.fine_height(at));
        let [turn, tall, ..] = randoms(seed.with(0));
        let (center, top) = (place.on_map(at) * self.cell_size, high + radius * (0.95 + 0.5 * tall));
        let mut vertex = |offset: DVec2, height: f64, rise: f32| {
            let normal = Vec3::new(offset.x as f32, rise * radius as f32, offset.y as f32).normalize();
            let (hollow, cliff_type) = (if rise > 0.5 { 0.0 } else { 0.45 }, place.shape.cliff_type);
            let detail = GroundDetail::Wall {
                above_foot: (height - low + 0.5) as f32,
                below_rim: 9.0,
                hollow,
                cliff_type,
            };
            self.mesh.add_vertex(
                DVec3::new(center.x + offset.x, height, center.y + offset.y).as_vec3(),
                normal,
                detail,
            )
        };
        let rings = [(low - radius * 0.5, 0.95, 0.0), (top - radius * 0.6, 1.0, 0.4), (top, 0.55, 1.2)];
        for (ring, (height, width, rise)) in (0..).zip(rings) {
            for side in 0..SIDES {
                let [out, around, up, _] = randoms(seed.with(ring + 1).with(side));
                let angle = (f64::from(side) + 0.3 * f64::from(ring) + 0.45 * around + 5.0 * turn) * TAU
                    / f64::from(SIDES);
                let offset = DVec2::new(angle.sin(), angle.cos()) * radius * width * (0.87 + 0.26 * out);
                vertex(offset, height + 0.3 * radius * up, rise);
            }
        }
        for (side, next) in (0..SIDES).map(|side| (first + side, first + (side + 1) % SIDES)) {
            for ring in [0, SIDES] {
                self.mesh.add_quad([side + ring, next + ring, next + ring + SIDES, side + ring + SIDES]);
            }
        }
        let cap = first + 2 * SIDES;
        for side in 1..SIDES - 1 {
            self.mesh.indices.extend([
                cap,
                cap + side,
                cap + side + 1,
                first,
                first + side + 1,
                first + side,
            ]);
        }
    }
}
