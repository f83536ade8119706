//! Lines of sight at short range, from a table of the shadow that each blocker casts.
//!
//! A line of sight joins the centres of two cells. It is cut by any other blocking cell that it touches, even at
//! a corner, so that a diagonal wall is closed.

use highground_map::Rect;

use super::window::{Window, span};

/// How many cells from the eye the table reaches.
pub(super) const REACH: i32 = 15;
const ROWS: usize = REACH as usize + 1;
const EYE: u32 = 1 << REACH;
const WEST: u32 = EYE - 1;
const EAST: u32 = !(EYE | WEST);

/// The eye's row and those on one side of it, with the eye's column in bit [`REACH`].
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Half([u32; ROWS]);

/// By the blocker's row and bit.
static SHADOWS: [Half; ROWS * 32] = {
    let mut shadows = [Half([0; ROWS]); ROWS * 32];
    let mut blocker = 0;
    while blocker < shadows.len() {
        let (x, z) = (blocker as i32 % 32 - REACH, blocker as i32 / 32);
        let mut target = z * 32;
        while target < ROWS as i32 * 32 {
            let (to_x, to_z) = (target % 32 - REACH, target / 32);
            let is_beyond = to_x * x >= x * x && target != blocker as i32;
            if is_beyond && 2 * (x * to_z - z * to_x).abs() <= to_x.abs() + to_z {
                shadows[blocker].0[to_z as usize] |= 1 << (target % 32);
            }
            target += 1;
        }
        blocker += 1;
    }
    shadows
};

/// Adds to `lit` the cells in an area that have a line of sight from an eye, and perhaps some east and west of
/// it. The area lies in the window's first strip, and within [`REACH`] of the eye.
#[inline]
pub(super) fn light(blockers: &Window, area: Rect, [x, z]: [i32; 2], lit: &mut Window) {
    let (count, eye_row) = (area.size()[1], (z - area.min[1]) as usize);
    let (blockers, lit) = (blockers.rows(0, area.min[1], count), lit.rows_mut(0, area.min[1], count));
    let columns = span(area.min[0], area.max[0]);
    let turn = (x - REACH).rem_euclid(64) as u32;
    let centered = |word: &u64| (word & columns).rotate_right(turn) as u32;
    let south = shade(blockers[eye_row..].iter().map(centered));
    let north = shade(blockers[..=eye_row].iter().rev().map(centered));
    let add = |(word, shadow): (&mut u64, u32)| *word |= u64::from(!shadow).rotate_left(turn);
    lit[eye_row..].iter_mut().zip(south.0).for_each(add);
    lit[..=eye_row].iter_mut().rev().zip(north.0).for_each(add);
}

/// The shadows of rows of blockers, from the eye's row outward.
#[inline]
fn shade(rows: impl Iterator<Item = u32>) -> Half {
    // A blocker whose sides toward the eye both touch others adds nothing, which spares most of a wood.
    let (mut casting, mut nearer) = ([0; ROWS], !EYE);
    let mut own = !EYE;
    for (casting, row) in casting.iter_mut().zip(rows) {
        let row = row & std::mem::replace(&mut own, !0);
        *casting = row & !(nearer & (row << 1 & EAST | row >> 1 & WEST | EYE));
        nearer = row;
    }
    let mut shadows = Half([0; ROWS]);
    for (pair, table) in casting.as_chunks::<2>().0.iter().zip(SHADOWS.as_chunks::<64>().0) {
        let mut bits = u64::from(pair[0]) | u64::from(pair[1]) << 32;
        while bits != 0 {
            let shadow = &table[bits.trailing_zeros() as usize % 64];
            (0..ROWS).for_each(|row| shadows.0[row] |= shadow.0[row]);
            bits &= bits - 1;
        }
    }
    shadows
}
