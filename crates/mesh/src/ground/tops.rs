//! The triangles that face the sky.

use glam::{DVec2, Vec3};
use highground_map::Seed;
use highground_map::surface::CellShape;

use super::carving::Carving;
use super::neighborhood::{Shading, twist};
use super::{Builder, CENTER, CORNERS, CellPlace, GroundDetail, middle_of, mix};

/// Eight triangles miss a twisted cell by a sixteenth of its twist; this keeps that under 4 cm.
const TWIST_FOR_EIGHT_TRIANGLES: f64 = 0.64;

/// How far toward the centre of a twisted cliff cell a corner gets one more vertex: as far as no rock can come.
const HUB: f64 = 0.36;

/// A vertex and where it lies in its cell.
type Point = (u32, DVec2);

impl Builder<'_> {
    /// A flat cell or a ramp.
    pub(super) fn smooth_top(&mut self, place: CellPlace) {
        let corners = [0, 1, 2, 3].map(|corner| self.corner(place, corner));
        let is_split = [0, 1, 2, 3].map(|side| self.around.is_split(place.cell, side));
        if is_split == [false; 4] {
            let is_flipped = self.carving == Carving::Faceted
                && Seed::new(0).with(place.cell.x).with(place.cell.z).fraction() < 0.5;
            let order = if is_flipped { [1, 0, 2, 3] } else { [0, 2, 3, 1] };
            return self.mesh.add_quad(order.map(|corner| corners[corner].0));
        }
        let center = self.on_patch(place, CENTER);
        let middles = [0, 1, 2, 3].map(|side| is_split[side].then(|| self.on_patch(place, middle_of(side))));
        for (side, [from, to]) in CellShape::SIDES.into_iter().enumerate() {
            let (from, to) = (corners[from], corners[to]);
            match (middles[side], middles[(side + 1) % 4]) {
                (Some(middle), Some(next))
                    if self.around.follows_twist && twist(place.shape) > TWIST_FOR_EIGHT_TRIANGLES =>
                {
                    let hub = self.on_patch(place, to.1.midpoint(CENTER));
                    self.fan(hub, &[middle, to, next, center, middle]);
                }
                (Some(middle), _) => self.fan(center, &[from, middle, to]),
                (None, _) => self.fan(center, &[from, to]),
            }
        }
    }

    /// The terraces of a cliff cell, a quarter at a time.
    pub(super) fn cliff_top(&mut self, place: CellPlace) {
        let [a, b, c, d] = place.shape.fine;
        let is_twisted = (a - b - c + d).abs().to_f64() > TWIST_FOR_EIGHT_TRIANGLES / 2.0;
        let outer_levels = [0, 1, 2, 3].map(|corner| place.outer_level(corner));
        for corner in 0..4 {
            let (level, outer) = (place.corner_level(corner), outer_levels[corner]);
            let arc = self.arc_around(corner);
            let at_corner = self.corner(place, corner);
            let center = self.top_vertex(place, CENTER, outer, shelter(outer, &outer_levels));
            // The spokes that bound the quarter, without the centre.
            let [first, last] =
                [(arc[0], corner ^ 1), (arc[arc.len() - 1], corner ^ 2)].map(|(middle, across)| {
                    let (mut spoke, shelter) =
                        (self.spoke(middle), shelter(outer, &[level, outer_levels[across]]));
                    spoke.pop();
                    spoke.into_iter().map(|at| self.top_vertex(place, at, outer, shelter)).collect::<Vec<_>>()
                });
            if level == outer {
                let rim: Vec<_> = first.into_iter().chain([center]).chain(last.into_iter().rev()).collect();
                if self.carving == Carving::Sculpted && self.around.follows_twist && is_twisted {
                    let hub = self.unmoved_vertex(place, CORNERS[corner].lerp(CENTER, HUB), level);
                    self.fan(hub, &[&[at_corner], &rim[..], &[at_corner]].concat());
                } else {
                    self.fan(at_corner, &rim);
                }
                continue;
            }
            let [inside, outside] = [(level, outer), (outer, level)].map(|(level, other)| {
                arc.iter()
                    .map(|&at| self.top_vertex(place, at, level, shelter(level, &[other])))
                    .collect::<Vec<_>>()
            });
            self.fan(at_corner, &inside);
            if let (&[_, first], &[_, last], &[start, second, middle, fourth, end]) =
                (&first[..], &last[..], &outside[..])
            {
                self.fan(first, &[start, second, middle, center]);
                self.fan(last, &[end, fourth, middle, center]);
            } else {
                self.fan(center, &outside);
            }
        }
    }

    pub(super) fn corner(&mut self, place: CellPlace, corner: usize) -> Point {
        let (at, slot) = (CORNERS[corner], self.around.vertices.index(place.cell.corner(corner)));
        let index = self.corners[slot].unwrap_or_else(|| {
            let Shading { gradient, touches_ramp } = self.around.shading(place.cell.corner(corner));
            let position = self.corner_position(place, corner);
            self.shaded_vertex(position, place.corner_level(corner), gradient, [0.0, touches_ramp.into()])
        });
        self.corners[slot] = Some(index);
        (index, at)
    }

    fn unmoved_vertex(&mut self, place: CellPlace, at: DVec2, level: f64) -> Point {
        self.stations.push((at, None));
        self.top_vertex(place, at, level, 0.0)
    }

    fn on_patch(&mut self, place: CellPlace, at: DVec2) -> Point {
        self.top_vertex(place, at, place.blended_level(at), 0.0)
    }

    fn top_vertex(&mut self, place: CellPlace, at: DVec2, level: f64, shelter: f32) -> Point {
        let shading = [0, 1, 2, 3].map(|corner| self.around.shading(place.cell.corner(corner)));
        let gradient = mix(shading.map(|corner| corner.gradient), at);
        let wear = mix(shading.map(|corner| f64::from(corner.touches_ramp)), at) as f32;
        let position = self.carve(place, at, level).position;
        (self.shaded_vertex(position, level, gradient, [shelter, wear]), at)
    }

    fn shaded_vertex(
        &mut self,
        position: Vec3,
        level: f64,
        gradient: DVec2,
        [shelter, wear]: [f32; 2],
    ) -> u32 {
        let normal = Vec3::new(-gradient.x as f32, 1.0, -gradient.y as f32).normalize();
        let detail = GroundDetail::Top { shelter, wear, level: level as f32 };
        self.mesh.add_vertex(position, normal, detail)
    }

    /// Triangles from `hub` to each pair along `rim`, facing up whichever way the rim runs.
    fn fan(&mut self, hub: Point, rim: &[Point]) {
        for &[a, b] in rim.array_windows() {
            let faces_up = (a.1 - hub.1).perp_dot(b.1 - hub.1) < 0.0;
            self.mesh.indices.extend(if faces_up { [hub.0, a.0, b.0] } else { [hub.0, b.0, a.0] });
        }
    }
}

/// Whether ground at `level` is at the foot of a wall or on its rim, given the other levels at that point.
fn shelter(level: f64, others: &[f64]) -> f32 {
    if others.iter().any(|&other| other > level) {
        1.0
    } else if others.iter().any(|&other| other < level) {
        -1.0
    } else {
        0.0
    }
}
