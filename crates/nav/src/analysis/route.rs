//! A shortest walk, traced back through a field and pulled straight.

use super::field::Field;
use super::frame::{SQUARE, Spot};
use super::grid::Place;
use super::moves::{LENGTHS, Moves};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub(super) length: u32,
    pub(super) turns: Vec<Spot>,
}

impl Route {
    /// From the place that a field began at.
    ///
    /// Which of several equal ways is traced changes how straight it pulls. So it is traced once for each mirror image
    /// of the order of preference, and the shortest counts: mirrored walks then have the same length.
    pub(super) fn find(moves: &Moves, field: &Field, from: &Place, to: &Place) -> Option<Self> {
        let least = field.to(to)?;
        let doors = to.doors.iter().filter(|&&door| field.through(door) == Some(least));
        let tries = doors.flat_map(|&(door, _)| (0..8).map(move |image| (door, image)));
        let routes = tries.map(|(door, image)| {
            let mut turns = vec![to.spot];
            turns.extend(
                bends(moves, &trace(moves, field, door, image)).map(|square| moves.frame.center(square)),
            );
            turns.push(from.spot);
            turns.reverse();
            let legs = turns.windows(2).map(|leg| moves.frame.between(leg[0], leg[1]));
            Self { length: legs.fold(0, u32::saturating_add), turns }
        });
        routes.min()
    }
}

/// The length of a walk whose route is not wanted: straight where the way is free, and else as the field has it.
pub(super) fn length(moves: &Moves, field: &Field, from: &Place, to: &Place) -> Option<u32> {
    let (frame, least) = (&moves.frame, field.to(to)?);
    let straight = frame.between(from.spot, to.spot);
    let is_free = |&(door, _): &(usize, u32)| {
        from.doors.iter().any(|&(first, _)| moves.sees(frame.square(first), frame.square(door)))
    };
    let mut doors = to.doors.iter().filter(|&&door| field.through(door) == Some(least));
    let could_be_straight = least.saturating_sub(straight) <= straight / 32 + 2 * SQUARE;
    Some(if could_be_straight && doors.any(is_free) { straight } else { least })
}

/// The squares from `index` back to the field's beginning.
fn trace(moves: &Moves, field: &Field, mut index: usize, image: usize) -> Vec<[i32; 2]> {
    let order: [usize; 16] = std::array::from_fn(|nth| (image / 2 * 4 + [nth, 16 - nth][image % 2]) % 16);
    let mut squares = vec![moves.frame.square(index)];
    let leads_back = |index: usize, step: usize| {
        let before = index.wrapping_add_signed(moves.strides[step]);
        let is_allowed = moves.allowed[index] >> step & 1 != 0;
        (is_allowed && field.0[before].saturating_add(LENGTHS[step % 4]) == field.0[index]).then_some(before)
    };
    while let Some(before) = order.iter().find_map(|&step| leads_back(index, step)) {
        index = before;
        squares.push(moves.frame.square(index));
    }
    squares
}

/// The squares between the first and the last at which a line pulled along them must bend.
fn bends(moves: &Moves, squares: &[[i32; 2]]) -> impl Iterator<Item = [i32; 2]> {
    let (mut anchor, last) = (0, squares.len() - 1);
    std::iter::from_fn(move || {
        let sees = |other: usize| moves.sees(squares[anchor], squares[other]);
        if sees(last) {
            return None;
        }
        // Strides double while the view is free, then halve.
        let (mut seen, mut stride) = (anchor + 1, 2);
        while seen + stride < last && sees(seen + stride) {
            (seen, stride) = (seen + stride, stride * 2);
        }
        while stride > 1 {
            stride /= 2;
            if seen + stride < last && sees(seen + stride) {
                seen += stride;
            }
        }
        anchor = seen;
        Some(squares[anchor])
    })
}
