//! How many viewers see each cell of a tile, in planes of bits, so that all its cells are counted at once.

use super::bits::{Plane, ROWS, is_empty, zip};

const VISIBLE: usize = 0;
const EXPLORED: usize = 1;
const DIGITS: usize = 2;

/// The cells whose count is above zero, those whose count ever was, and then the counts in binary, lowest digit
/// first. There are as many digits as have been needed, so none overflows. It is empty until first used.
#[derive(Clone, Default)]
pub(super) struct Counts(Box<[Plane]>);

impl Counts {
    #[inline]
    pub(super) fn visible(&self) -> Plane {
        self.0.get(VISIBLE).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn explored(&self) -> Plane {
        self.0.get(EXPLORED).copied().unwrap_or_default()
    }

    /// Reads from the start, the middle and the end, which brings most of it into the cache.
    #[inline]
    pub(super) fn fetch(&self) {
        if let [first, .., last] = &*self.0 {
            std::hint::black_box(first[0] | self.0[self.0.len() / 2][0] | last[ROWS - 1]);
        }
    }

    /// What is visible stays explored.
    pub(super) fn set_explored(&mut self, explored: Plane) {
        if self.0.is_empty() && !is_empty(&explored) {
            self.0 = [Plane::default(); DIGITS].into();
        }
        if let [visible, ours, ..] = &mut *self.0 {
            *ours = zip(*visible, explored, |visible, explored| visible | explored);
        }
    }

    /// Adds one to the cells that only `after` has, and takes one from those that only `before` has. Returns
    /// whether that changes what is visible.
    #[inline(always)]
    pub(super) fn exchange(&mut self, before: Plane, after: Plane) -> bool {
        let mut carry = zip(before, after, |before, after| before ^ after);
        if is_empty(&carry) {
            return false;
        }
        let mut visible = Plane::default();
        for digit in self.0.iter_mut().skip(DIGITS) {
            for row in 0..ROWS {
                digit[row] ^= carry[row];
                visible[row] |= digit[row];
                // Adding carries on where it leaves a zero, and subtracting where it leaves a one.
                carry[row] &= digit[row] ^ after[row];
            }
        }
        if !is_empty(&carry) {
            self.add_digit(carry);
            visible = zip(visible, carry, |visible, carry| visible | carry);
        }
        self.0[EXPLORED] = zip(self.0[EXPLORED], after, |explored, after| explored | after);
        let before = std::mem::replace(&mut self.0[VISIBLE], visible);
        !is_empty(&zip(before, visible, |before, after| before ^ after))
    }

    #[cold]
    fn add_digit(&mut self, digit: Plane) {
        let old: &[Plane] = if self.0.is_empty() { &[Plane::default(); DIGITS] } else { &self.0 };
        self.0 = [old, &[digit]].concat().into();
    }
}
