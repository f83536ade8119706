//! The distance from each square to the nearest solid one: Meijster's exact transform.

use rayon::prelude::*;

use super::frame::{Frame, SQUARE};

/// Openness is counted in so many steps to a square, from centre to centre. Solid squares have none.
pub(super) const STEPS: u16 = 4;

pub(super) fn of(frame: &Frame, solid: &[bool]) -> Vec<u16> {
    let width = frame.width;
    // First the distance within each column. The border is solid.
    let mut openness = vec![0u16; frame.len()];
    for row in 1..frame.len() / width {
        let (above, here) = openness[(row - 1) * width..][..2 * width].split_at_mut(width);
        for ((here, above), &solid) in here.iter_mut().zip(above).zip(&solid[row * width..]) {
            *here = if solid { 0 } else { above.saturating_add(1) };
        }
    }
    for row in (1..frame.len() / width).rev() {
        let (here, below) = openness[(row - 1) * width..][..2 * width].split_at_mut(width);
        here.iter_mut().zip(below).for_each(|(here, below)| *here = below.saturating_add(1).min(*here));
    }
    openness.par_chunks_mut(width).with_min_len(64).for_each_init(Vec::new, |envelope, row| {
        let mut first = 0;
        while let Some(gap) = row[first..].iter().position(|&column| column > 0) {
            let length = row[first + gap..].iter().take_while(|&&column| column > 0).count();
            along_run(&mut row[first + gap - 1..=first + gap + length], envelope);
            first += gap + length;
        }
    });
    openness
}

/// The squared distance to what is nearest in one column.
#[derive(Clone, Copy)]
struct Parabola {
    column: i32,
    lift: i32,
    /// The first column at which it is the lowest.
    from: i32,
}

impl Parabola {
    fn at(self, column: i32) -> i32 {
        (column - self.column) * (column - self.column) + self.lift
    }
}

/// Turns distances within columns into true ones, between two solid squares of a row.
fn along_run(run: &mut [u16], envelope: &mut Vec<Parabola>) {
    envelope.clear();
    for (column, &distance) in (0..).zip(&*run) {
        let mut new = Parabola { column, lift: i32::from(distance) * i32::from(distance), from: 0 };
        while envelope.pop_if(|last| last.at(last.from) > new.at(last.from)).is_some() {}
        if let Some(last) = envelope.last() {
            new.from = 1 + (new.at(0) - last.at(0)) / (2 * (column - last.column));
        }
        if new.from < run.len() as i32 {
            envelope.push(new);
        }
    }
    let mut lowest = 0;
    for (column, openness) in (0..).zip(run) {
        lowest += usize::from(envelope.get(lowest + 1).is_some_and(|next| next.from <= column));
        *openness = (f64::from(envelope[lowest].at(column)).sqrt() * f64::from(STEPS)) as u16;
    }
}

/// To the side of the solid square.
pub(super) fn length(openness: u16) -> u32 {
    (u32::from(openness) * (SQUARE / u32::from(STEPS))).saturating_sub(SQUARE / 2)
}
