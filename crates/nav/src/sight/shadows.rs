//! Lines of sight at short range, from a table of the shadow that each blocker casts.
//!
//! A line of sight joins the centres of two cells. It is cut by any other blocking cell that it touches, even at
//! a corner, so that a diagonal wall is closed.

use std::array::from_fn;

/// How many cells from the eye the table reaches.
pub(super) const REACH: i32 = 15;
pub(super) const MIDDLE: usize = REACH as usize;
const ROWS: usize = MIDDLE + 1;
const EYE: u32 = 1 << REACH;
const WEST: u32 = EYE - 1;
const EAST: u32 = !(EYE | WEST);

/// A bit for each cell around one that is in row and bit [`MIDDLE`]. The last row and bit are spare.
pub(super) type Square = [u32; 32];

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

/// The cells that have a line of sight from an eye in the middle.
pub(super) fn light(blockers: &Square) -> Square {
    let south = shade(from_fn(|row| blockers[MIDDLE + row]));
    let north = shade(from_fn(|row| blockers[MIDDLE - row]));
    let mut lit = Square::default();
    (0..ROWS).for_each(|row| lit[MIDDLE - row] = !north.0[row]);
    (0..ROWS).for_each(|row| lit[MIDDLE + row] = !south.0[row]);
    lit
}

/// The shadows of rows of blockers, from the eye's row outward.
#[inline(always)]
fn shade(mut rows: [u32; ROWS]) -> Half {
    rows[0] &= !EYE;
    // A blocker whose sides toward the eye both touch others adds nothing, which spares most of a wood.
    let mut nearer = [!EYE; ROWS];
    nearer[1..].copy_from_slice(&rows[..MIDDLE]);
    let casting: [u32; ROWS] =
        from_fn(|row| rows[row] & !(nearer[row] & (rows[row] << 1 & EAST | rows[row] >> 1 & WEST | EYE)));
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
