//! Questions about room and reach that need no search.

use std::sync::Arc;

use glam::Vec2;
use highground_map::{Rect, Texel};

use super::size::squared_gap;
use super::{BLOCK, Bits, Lines, NeedsMore, Passage, Size};
use crate::{Movement, Pathing};

impl Pathing {
    /// Works out now, on all cores, where such a unit fits on the whole map and what is joined, so that no search has
    /// to. That is then kept up to date, for the 32 sizes and movements used last.
    pub fn prepare(&self, radius: f32, movement: Movement) {
        if let Some(passage) = self.passage(radius, movement) {
            passage.components.join_now();
        }
    }

    /// Whether a unit of this radius fits in the pathing cell at a point, and so can start a path there.
    pub fn has_room(&self, at: impl Into<Vec2>, radius: f32, movement: Movement) -> bool {
        let touched = self.touched(at.into().into());
        let has_room = |passage: &Passage| Ok(touched.sites().any(|square| passage.is_open(square)));
        self.size_of(radius)
            .is_some_and(|size| self.passages.ask(self, (movement, size), || touched, has_room))
    }

    /// The radius of the largest unit that [has room](Self::has_room) at a point, or 0 if none has.
    pub fn clearance(&self, at: impl Into<Vec2>, movement: Movement) -> f32 {
        let touched = self.touched(at.into().into());
        let widest = |passage: &Passage| {
            let open = touched.sites::<Texel>().filter(|&square| passage.is_open(square));
            let widest = open.map(|square| squared_clearance(&passage.rows, square)).max().unwrap_or(0);
            passage.require(touched.grown(widest.isqrt() as i32 / 2 + 2)).map(|()| widest)
        };
        let widest =
            self.passages.ask(self, (movement, Size::default()), || touched.grown(BLOCK / 2), widest);
        let exact = (widest as f64).sqrt() / 2.0 * self.square_side();
        // Rounded down, with a little to spare, so that a unit of just this radius does fit.
        (exact as f32).next_down().max(0.0)
    }

    /// Whether the smallest ground unit can walk from one point to the other. Once [prepared](Self::prepare), this is
    /// a look-up.
    pub fn are_connected(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        let [from, to] = [from.into(), to.into()].map(|at: Vec2| self.touched(at.into()));
        let around = || from.union(to).grown(BLOCK / 2);
        self.passages
            .ask(self, (Movement::Ground, Size::default()), around, |passage| passage.joins(from, to))
    }

    /// None if the radius is NaN, or too large for the map.
    #[inline]
    pub(crate) fn size_of(&self, radius: f32) -> Option<Size> {
        let ([columns, rows], radius) = (self.squares().max, f64::from(radius) / self.square_side());
        (2.0 * radius <= f64::from(columns.min(rows))).then(|| Size::new(radius))
    }

    /// That of the whole map.
    pub(crate) fn passage(&self, radius: f32, movement: Movement) -> Option<Arc<Passage>> {
        Some(self.passages.whole(self, (movement, self.size_of(radius)?)))
    }
}

impl Passage {
    /// Whether there is a way from any of some cells to any of some others.
    fn joins(&self, from: Rect, to: Rect) -> Result<bool, NeedsMore> {
        let components = |squares: Rect| squares.sites::<Texel>().filter_map(|square| self.component(square));
        if from.sites::<Texel>().any(|start| self.is_open(start) && self.is_joined_nearby(start, to))
            || components(from).any(|start| components(to).any(|goal| goal == start))
        {
            return Ok(true);
        }
        let exits = self.components_leading_out();
        let leads_out = |squares: Rect| components(squares).any(|component| exits.contains(&component));
        if leads_out(from) && leads_out(to) { Err(NeedsMore::default()) } else { Ok(false) }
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
