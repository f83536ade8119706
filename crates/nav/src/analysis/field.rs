//! The length of the shortest walk to every square, by Dijkstra's search.
//!
//! Lengths are whole numbers and each is the least possible, so mirrored maps get mirrored fields.

use std::hint::select_unpredictable;

use super::frame::SQUARE;
use super::grid::Place;
use super::moves::{LENGTHS, Moves};

pub(super) const UNREACHED: u32 = u32::MAX;
/// Leaves room for one more step, and for the rest of the way from a door.
const LONGEST: u32 = u32::MAX / 2;

/// A shortest way turns by at most a right angle, and in clear ground only to the next step around the compass.
/// These are the steps that may follow step 0, beside something and in the clear.
const ONWARD: [u16; 2] = [0b1111_0000_0001_1111, 0b1000_0000_0000_0011];

#[derive(Clone, Copy, Default)]
struct Waiting {
    index: u32,
    length: u32,
    /// Which step led here.
    step: u8,
}

pub(super) struct Field(pub(super) Vec<u32>);

impl Field {
    /// From the nearest of some places, whose doors lie less than a square from them.
    pub(super) fn spread<'a>(moves: &Moves, places: impl IntoIterator<Item = &'a Place>) -> Self {
        let mut lengths = vec![UNREACHED; moves.frame.len()];
        // A bucket is no wider than the shortest step, so none of its squares can improve another.
        let mut buckets: [Vec<Waiting>; 4] = Default::default();
        let bucket_of = |length: u32| (length / SQUARE) as usize % 4;
        let mut found = Found::default();
        let doors: Vec<_> = places.into_iter().flat_map(|place| &place.doors).collect();
        doors.iter().for_each(|&&(index, length)| lengths[index] = lengths[index].min(length));
        found.make_room(doors.len());
        for &&(index, length) in &doors {
            found.step_from(moves, &mut lengths, index, length, moves.allowed[index]);
        }
        for current in 1..(LONGEST / SQUARE) as usize {
            for waiting in found.take() {
                buckets[bucket_of(waiting.length)].push(*waiting);
            }
            if buckets.iter().all(Vec::is_empty) {
                break;
            }
            let bucket = &mut buckets[current % 4];
            found.make_room(bucket.len());
            for Waiting { index, length, step } in bucket.drain(..) {
                let index = index as usize;
                let onward = ONWARD[usize::from(moves.is_clear[index])].rotate_left(step.into());
                let steps = select_unpredictable(lengths[index] == length, moves.allowed[index] & onward, 0);
                found.step_from(moves, &mut lengths, index, length, steps);
            }
        }
        Self(lengths)
    }

    /// The length of the walk to a place.
    pub(super) fn to(&self, place: &Place) -> Option<u32> {
        place.doors.iter().filter_map(|&door| self.through(door)).min()
    }

    pub(super) fn through(&self, (index, rest): (usize, u32)) -> Option<u32> {
        self.reaches(index).then(|| self.0[index].saturating_add(rest))
    }

    #[inline]
    pub(super) fn reaches(&self, index: usize) -> bool {
        self.0[index] != UNREACHED
    }
}

/// The squares that a bucket improved. Each is written before it is known to count, which saves a branch.
#[derive(Default)]
struct Found {
    slots: Vec<Waiting>,
    count: usize,
}

impl Found {
    fn make_room(&mut self, squares: usize) {
        self.slots.resize(self.slots.len().max(squares * 16 + 1), Waiting::default());
    }

    #[inline(always)]
    fn step_from(&mut self, moves: &Moves, lengths: &mut [u32], from: usize, so_far: u32, mut steps: u16) {
        while steps != 0 {
            let step = steps.trailing_zeros() as usize % 16;
            steps &= steps - 1;
            let (index, length) = (from.wrapping_add_signed(moves.strides[step]), so_far + LENGTHS[step % 4]);
            let known = lengths[index];
            lengths[index] = known.min(length);
            self.slots[self.count] = Waiting { index: index as u32, length, step: step as u8 };
            self.count += usize::from(length < known);
        }
    }

    fn take(&mut self) -> &[Waiting] {
        &self.slots[..std::mem::take(&mut self.count)]
    }
}
