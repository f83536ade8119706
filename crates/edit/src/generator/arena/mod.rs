//! The ground that every player has a copy of, and how to repeat things across it.
//!
//! The generator measures places from the centre of symmetry, in metres that are stretched where cells are coarse
//! or bases large. What it makes is worked out for one site of each set of exact copies and handed to the rest, so
//! no rounding can break the symmetry.

mod copies;
mod fields;

use std::sync::OnceLock;

use glam::DVec2;
use highground_map::{Lattice, Layout, Map, Point, Rect};

use super::motions::{Group, Motion, heading};
use crate::field::Field;

/// Of the copies of a place, the farthest in this direction leads. It lies along no axis that a symmetry has.
const LEAD: DVec2 = DVec2::new(-0.938, -0.347);
/// Metres each way over which the noise of two shares is mixed.
const SEAM: f64 = 14.0;

pub(super) struct Arena {
    pub(super) layout: Layout,
    pub(super) motions: Vec<Motion>,
    /// Those that the grid follows.
    pub(super) exact: Vec<Motion>,
    /// The map's metres to one of the generator's.
    pub(super) scale: f64,
    pub(super) is_pinwheel: bool,
    center: DVec2,
    /// The corners of the playable part.
    bounds: [DVec2; 2],
    /// How far behind the leader a copy at the far side of the seam is.
    overlap: f64,
    firsts: OnceLock<Vec<u32>>,
}

impl Arena {
    /// `group` holds the group of the map's `own` symmetry.
    pub(super) fn new(map: &Map, center: DVec2, [own, group]: [Group; 2], scale: f64) -> Self {
        let (layout, motions, Rect { min, max }) = (*map.layout(), group.motions(), map.playable());
        let in_cells = center / layout.cell_size.to_f64();
        // Each is followed by its copies under the map's own symmetry. An object on one of the other axes takes the
        // first yaw that it is offered, and this way its twins take theirs to match.
        let mut exact = Vec::new();
        for motion in motions.iter().flat_map(|first| own.motions().into_iter().map(|then| then.after(first)))
        {
            if motion.follows_grid(in_cells) && !exact.contains(&motion) {
                exact.push(motion);
            }
        }
        let bounds = [min, max].map(|corner| (layout.position(Lattice::Vertices, corner) - center) / scale);
        let overlap = 2.0 * SEAM * heading(180.0 / motions.len().max(2) as f64).x;
        Self {
            layout,
            motions,
            exact,
            scale,
            is_pinwheel: group.is_pinwheel(),
            center,
            bounds,
            overlap,
            firsts: OnceLock::new(),
        }
    }

    /// Whether it is all of the playable part, and the grid follows every copy. Then nothing can be unfair.
    pub(super) fn is_exact(&self) -> bool {
        let keeps_bounds = |motion: &Motion| {
            let [one, other] = self.bounds.map(|corner| motion.place(corner));
            [one.min(other), one.max(other)] == self.bounds
        };
        self.exact.len() == self.motions.len() && self.exact.iter().all(keeps_bounds)
    }

    /// The directions of its mirrors.
    pub(super) fn axes(&self) -> impl Iterator<Item = DVec2> {
        self.motions.iter().filter_map(Motion::axis)
    }

    pub(super) fn vertices(&self) -> Rect {
        self.layout.sites(Lattice::Vertices)
    }

    pub(super) fn bounds(&self) -> [DVec2; 2] {
        self.bounds
    }

    /// The side of a cell.
    pub(super) fn step(&self) -> f64 {
        self.layout.cell_size.to_f64() / self.scale
    }

    pub(super) fn on_map(&self, at: DVec2) -> DVec2 {
        self.center + at * self.scale
    }

    pub(super) fn place_of(&self, point: Point) -> DVec2 {
        (point.to_dvec2() - self.center) / self.scale
    }

    #[inline]
    pub(super) fn place_of_vertex(&self, vertex: [i32; 2]) -> DVec2 {
        (DVec2::from(vertex.map(f64::from)) * self.layout.cell_size.to_f64() - self.center) / self.scale
    }

    /// In columns and rows of vertices.
    pub(super) fn on_grid(&self, at: DVec2) -> DVec2 {
        self.on_map(at) / self.layout.cell_size.to_f64()
    }

    pub(super) fn vertices_between(&self, corners: [DVec2; 2]) -> Rect {
        let [min, max] = corners.map(|corner| self.on_grid(corner).ceil().as_ivec2().into());
        Rect::new(min, max).intersection(self.vertices())
    }

    pub(super) fn sample(&self, field: &Field<f32>, at: DVec2) -> f64 {
        field.interpolated(self.on_grid(at), f64::from)
    }

    /// How far inside the playable part a place and all its copies lie.
    pub(super) fn inset(&self, at: DVec2) -> f64 {
        let inset = |at: DVec2| (at - self.bounds[0]).min(self.bounds[1] - at).min_element();
        self.motions.iter().map(|motion| inset(motion.place(at))).fold(f64::MAX, f64::min)
    }

    /// The place in a direction from the centre that lies so far inside.
    pub(super) fn rim(&self, direction: DVec2, inset: f64) -> DVec2 {
        let reach = |way: DVec2| {
            let room = DVec2::select(way.cmpgt(DVec2::ZERO), self.bounds[1], -self.bounds[0]) - inset;
            (room / way.abs().max(DVec2::splat(1e-9))).min_element().max(0.0)
        };
        direction * self.motions.iter().map(|motion| reach(motion.place(direction))).fold(f64::MAX, f64::min)
    }

    pub(super) fn area(&self) -> f64 {
        let corner = |degrees: i32| self.rim(heading(degrees.into()), 0.0);
        (0..360).map(|degrees| corner(degrees).perp_dot(corner(degrees + 1)).abs() / 2.0).sum()
    }
}
