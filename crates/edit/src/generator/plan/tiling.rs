//! Which area each place belongs to. Areas press on each other like bubbles, in a space that noise has bent.

use glam::DVec2;
use highground_map::{Rect, Seed};

use super::Area;
use crate::field::Field;
use crate::generator::arena::Arena;
use crate::noise::Noise;

/// The areas that matter at one place.
const NEAREST: usize = 5;

/// An area, and how far a place lies beyond its border with the nearest one; for that one it is 0.
#[derive(Clone, Copy)]
pub(in crate::generator) struct Near {
    pub(in crate::generator) area: usize,
    pub(in crate::generator) beyond: f64,
}

pub(in crate::generator) struct Tiling {
    bends: [Noise; 2],
    bend: f64,
    /// Each area's middle in the bent space, and its radius.
    bubbles: Vec<(DVec2, f64)>,
    /// For each square of the map, its place in `lists`: the areas that can be among the nearest there.
    squares: Field<usize>,
    lists: Vec<Vec<usize>>,
    side: f64,
}

impl Tiling {
    pub(super) fn new(arena: &Arena, areas: &[Area], grain: f64, seed: Seed) -> Self {
        let side = 2.0 * grain;
        let [min, max] = arena.bounds().map(|corner| (corner / side).floor().as_ivec2().to_array());
        let squares = Rect::new(min, max).grown(1);
        let mut tiling = Self {
            bends: [0, 1].map(|axis| Noise::rough(seed.with(axis), 1.9 * grain, 3, 0.42)),
            bend: 0.75 * (grain - 5.0),
            bubbles: Vec::new(),
            squares: Field::from_fn(squares, |square: [i32; 2]| squares.index(square)),
            lists: Vec::new(),
            side,
        };
        tiling.bubbles = areas.iter().map(|area| (tiling.bent(arena, area.middle), area.radius)).collect();
        let list = |[x, z]: [i32; 2]| {
            let middle = (DVec2::new(x.into(), z.into()) + 0.5) * side;
            let distance = |&(at, radius): &(DVec2, f64)| at.distance(middle) - radius;
            let least = tiling.bubbles.iter().map(distance).fold(f64::MAX, f64::min);
            (0..areas.len()).filter(|&area| distance(&tiling.bubbles[area]) <= least + 2.6 * side).collect()
        };
        tiling.lists = squares.sites().map(list).collect();
        tiling
    }

    /// Every copy of a place is pushed alike.
    fn bent(&self, arena: &Arena, at: DVec2) -> DVec2 {
        let push = |at| DVec2::new(self.bends[0].at(at), self.bends[1].at(at));
        at + arena.blend(at, |motion, copy| motion.back(push(copy))).clamp_length_max(0.6) * self.bend
    }

    /// The nearest first. Where there are too few, the rest lie endlessly far.
    pub(in crate::generator) fn nearest(&self, arena: &Arena, at: DVec2) -> [Near; NEAREST] {
        let at = self.bent(arena, at);
        let list = &self.lists[self.squares.nearest((at / self.side).floor().as_ivec2().to_array())];
        let mut nearest = [Near { area: list[0], beyond: 1e9 }; NEAREST];
        for &area in list {
            let beyond = (self.bubbles[area].0.distance(at) - self.bubbles[area].1) / 2.0;
            if let Some(place) = nearest.iter().position(|other| beyond < other.beyond) {
                nearest[place..].rotate_right(1);
                nearest[place] = Near { area, beyond };
            }
        }
        nearest.map(|near| Near { beyond: near.beyond - nearest[0].beyond, ..near })
    }
}
