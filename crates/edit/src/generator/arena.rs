//! The ground that every player has a copy of, and how to repeat things across it.
//!
//! The generator measures places from the centre of symmetry, in metres that are stretched where cells are coarse
//! or bases large. What it makes is worked out for one site of each set of exact copies and handed to the rest, so
//! no rounding can break the symmetry.

use std::sync::OnceLock;

use glam::DVec2;
use highground_map::{Lattice, Layout, Map, Object, Point, Rect};
use rayon::prelude::*;

use super::motions::{Group, Motion, heading};
use crate::field::{Field, GridMotion};
use crate::ground::ease;
use crate::noise::Noise;

/// Copies of a place that are nearer than this are one place, on an axis.
const SAME_PLACE: f64 = 0.5;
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
        Self { layout, motions, exact, scale, center, bounds, overlap, firsts: OnceLock::new() }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.exact.len() == self.motions.len()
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

    /// The same at all copies of a place, with no seam between them.
    pub(super) fn noise(&self, noise: &Noise, at: DVec2) -> f64 {
        self.blend(at, |_, copy| DVec2::splat(noise.at(copy))).x.clamp(-0.7, 0.7)
    }

    /// A random value of the leading copy of a place, mixed with those of others only near the edge of its share.
    pub(super) fn blend(&self, at: DVec2, value: impl Fn(&Motion, DVec2) -> DVec2) -> DVec2 {
        let ranks = self.motions.iter().map(|motion| motion.place(at).dot(LEAD));
        let best = ranks.clone().fold(f64::MIN, f64::max);
        let (mut sum, mut squares) = (DVec2::ZERO, 0.0);
        for (motion, rank) in self.motions.iter().zip(ranks).filter(|(_, rank)| best - rank < self.overlap) {
            let weight = ease(1.0 - (best - rank) / self.overlap);
            sum += value(motion, motion.place(at)) * weight;
            squares += weight * weight;
        }
        sum / squares.sqrt()
    }

    /// One motion for each different copy of a place.
    pub(super) fn copies(&self, at: DVec2) -> Vec<Motion> {
        self.distinct(at, &self.motions[..1])
    }

    /// The fewest motions whose exact copies give all copies of a place.
    pub(super) fn loose_copies(&self, at: DVec2) -> Vec<Motion> {
        self.distinct(at, &self.exact)
    }

    fn distinct(&self, at: DVec2, repeats: &[Motion]) -> Vec<Motion> {
        let mut kept: Vec<Motion> = Vec::new();
        for motion in &self.motions {
            let mut covered =
                kept.iter().flat_map(|kept| repeats.iter().map(|again| again.place(kept.place(at))));
            if covered.all(|other| other.distance(motion.place(at)) > SAME_PLACE) {
                kept.push(*motion);
            }
        }
        kept
    }

    /// The one that takes a place to this copy of it.
    pub(super) fn motion_between(&self, from: DVec2, to: DVec2) -> Motion {
        *self
            .motions
            .iter()
            .find(|motion| motion.place(from).distance(to) <= SAME_PLACE)
            .unwrap_or(&self.motions[0])
    }

    /// The distance from a place to the nearest of its other copies.
    pub(super) fn gap_to_twins(&self, at: DVec2) -> f64 {
        self.copies(at)[1..].iter().map(|motion| motion.place(at).distance(at)).fold(f64::MAX, f64::min)
    }

    /// Whether a place is the one among its copies under these motions that stands for them all.
    pub(super) fn leads(&self, at: DVec2, motions: &[Motion]) -> bool {
        let rank = |at: DVec2| at.dot(LEAD);
        let on_map = |copy: &DVec2| self.layout.contains(self.on_map(*copy).into());
        let mut copies = motions.iter().map(|motion| motion.place(at)).filter(on_map);
        copies.all(|copy| rank(copy) <= rank(at) + 1e-6)
    }

    /// An object and its exact copies, as far as they are on the map. One on an axis comes once.
    pub(super) fn exact_twins(&self, object: &Object) -> Vec<Object> {
        let mut twins: Vec<Object> = Vec::new();
        for motion in &self.exact {
            let mut twin = object.clone();
            twin.position = (self.center + motion.place(object.position.to_dvec2() - self.center)).into();
            twin.yaw = motion.yaw(object.yaw);
            if self.layout.contains(twin.position)
                && twins.iter().all(|other| other.position != twin.position)
            {
                twins.push(twin);
            }
        }
        twins
    }

    pub(super) fn grid_motions(&self, lattice: Lattice) -> Vec<GridMotion> {
        let steps = f64::from(lattice.per_cell()) / self.layout.cell_size.to_f64();
        let on_grid = |motion: &Motion| {
            GridMotion::new(|site| {
                let moved = self.center + motion.place(self.layout.position(lattice, site) - self.center);
                (moved * steps - f64::from(lattice.half_steps()) / 2.0).round().as_ivec2().into()
            })
        };
        self.exact.iter().map(on_grid).collect()
    }

    /// A value for each vertex, from its number and its place, that is the same at all exact copies.
    pub(super) fn field<T>(&self, value: impl Fn([i32; 2], DVec2) -> T + Sync) -> Field<T>
    where
        T: Copy + Default + Send + Sync,
    {
        let (vertices, firsts) = (self.vertices(), self.firsts());
        let (mut field, width) = (Field::filled(vertices, T::default()), vertices.size()[0]);
        field.values.par_chunks_mut(width).with_min_len(8).enumerate().for_each(|(z, row)| {
            for (x, slot) in
                row.iter_mut().enumerate().filter(|(x, _)| firsts[z * width + x] as usize == z * width + x)
            {
                let vertex = [x as i32, z as i32];
                *slot = value(vertex, self.place_of_vertex(vertex));
            }
        });
        self.evened(&field)
    }

    /// For each vertex, the index of the exact copy that stands for it. That is the westernmost, so that all rows,
    /// and so all threads, get a share of the work.
    fn firsts(&self) -> &[u32] {
        self.firsts.get_or_init(|| {
            let (vertices, motions) = (self.vertices(), self.grid_motions(Lattice::Vertices));
            let first = |vertex: [i32; 2]| {
                let copies =
                    motions.iter().map(|motion| motion.site(vertex)).filter(|&copy| vertices.contains(copy));
                vertices.index(copies.min().unwrap_or(vertex)) as u32
            };
            Field::par_from_fn(vertices, first).values
        })
    }

    /// A field with all exact copies of a vertex made the same.
    pub(super) fn evened<T: Copy>(&self, field: &Field<T>) -> Field<T> {
        Field {
            sites: field.sites,
            values: self.firsts().iter().map(|&first| field.values[first as usize]).collect(),
        }
    }
}
