//! Noise and fields that are the same at all copies of a place.

use glam::DVec2;
use highground_map::Lattice;
use rayon::prelude::*;

use super::{Arena, LEAD};
use crate::field::{Field, GridMotion};
use crate::generator::motions::Motion;
use crate::ground::ease;
use crate::noise::Noise;

impl Arena {
    /// The same at all copies of a place, with no seam between them.
    pub(in crate::generator) fn noise(&self, noise: &Noise, at: DVec2) -> f64 {
        self.blend(at, |_, copy| DVec2::splat(noise.at(copy))).x.clamp(-0.7, 0.7)
    }

    /// A random value of the leading copy of a place, mixed with those of others only near the edge of its share.
    pub(in crate::generator) fn blend(&self, at: DVec2, value: impl Fn(&Motion, DVec2) -> DVec2) -> DVec2 {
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

    pub(in crate::generator) fn grid_motions(&self, lattice: Lattice) -> Vec<GridMotion> {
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
    pub(in crate::generator) fn field<T>(&self, value: impl Fn([i32; 2], DVec2) -> T + Sync) -> Field<T>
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
    pub(in crate::generator) fn evened<T: Copy>(&self, field: &Field<T>) -> Field<T> {
        Field {
            sites: field.sites,
            values: self.firsts().iter().map(|&first| field.values[first as usize]).collect(),
        }
    }
}
