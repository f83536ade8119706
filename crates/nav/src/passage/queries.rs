//! Questions about room and reach that need no search.

use std::sync::Arc;

use glam::Vec2;
use highground_map::{Point, Texel};

use super::size::squared_gap;
use super::{Bits, Lines, Passage, Size};
use crate::{Movement, Pathing};

impl Pathing {
    /// Works out now what the first search for such a unit would have to: where it fits, and what is joined. That is
    /// then kept up to date, for the 32 sizes and movements used last.
    pub fn prepare(&self, radius: f32, movement: Movement) {
        if let Some(passage) = self.passage(radius, movement) {
            passage.components.join_now();
        }
    }

    /// Whether a unit of this radius fits in the pathing cell at a point, and so can start a path there.
    pub fn has_room(&self, at: impl Into<Vec2>, radius: f32, movement: Movement) -> bool {
        let mut squares = self.touching(at.into().into());
        self.passage(radius, movement).is_some_and(|passage| squares.any(|square| passage.is_open(square)))
    }

    /// The radius of the largest unit that [has room](Self::has_room) at a point, or 0 if none has.
    pub fn clearance(&self, at: impl Into<Vec2>, movement: Movement) -> f32 {
        let passage = self.passages.get(self, movement, Size::default());
        let open = self.touching(at.into().into()).filter(|&square| passage.is_open(square));
        let widest = open.map(|square| squared_clearance(&passage.rows, square)).max().unwrap_or(0);
        let exact = (widest as f64).sqrt() / 2.0 * self.square_side();
        // Rounded down, with a little to spare, so that a unit of just this radius does fit.
        (exact as f32).next_down().max(0.0)
    }

    /// Whether the smallest ground unit can walk from one point to the other. Once [prepared](Self::prepare), this is
    /// a look-up.
    pub fn are_connected(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        let passage = self.passages.get(self, Movement::Ground, Size::default());
        let components =
            |at: Vec2| self.touching(Point::from(at)).filter_map(|square| passage.component(square));
        let to = to.into();
        components(from.into()).any(|start| components(to).any(|goal| goal == start))
    }

    /// None if the radius is NaN, or too large for the map.
    #[inline]
    pub(crate) fn passage(&self, radius: f32, movement: Movement) -> Option<Arc<Passage>> {
        let ([columns, rows], radius) = (self.squares().max, f64::from(radius) / self.square_side());
        (2.0 * radius <= f64::from(columns.min(rows)))
            .then(|| self.passages.get(self, movement, Size::new(radius)))
    }
}

/// From the centre of an open cell to the nearest closed one, in half cells, squared.
fn squared_clearance(rows: &Lines, square: Texel) -> u64 {
    let mut least = u64::MAX;
    for offset in 0.. {
        if squared_gap(offset as u64) >= least {
            break;
        }
        for z in [square.z - offset, square.z + offset] {
            let half_width = open_around(&rows.open, rows.index(z, square.x));
            least = least.min(squared_gap(offset as u64) + squared_gap(half_width as u64));
        }
    }
    least
}

/// How far the nearest closed cell of a line is.
fn open_around(open: &Bits, index: usize) -> usize {
    let mut clear = 0;
    loop {
        let ahead = (open.from(index + clear).trailing_ones() as usize).min(Bits::READ);
        let behind = (open.from(index + 1 - clear - Bits::READ) << (64 - Bits::READ)).leading_ones() as usize;
        clear += ahead.min(behind);
        if ahead.min(behind) < Bits::READ {
            return clear;
        }
    }
}
