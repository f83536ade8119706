//! A list that is added to without a branch.
//!
//! Whether a scan ends at a wall, or a way is better than the last, cannot be predicted, and a wrong guess costs more
//! than the work. So searches write every candidate, count only those that they keep, and take them up in a later pass.

#[derive(Default)]
pub(crate) struct Shelf<T> {
    slots: Vec<T>,
    count: usize,
}

impl<T: Copy + Default> Shelf<T> {
    /// Must come before so many are offered.
    #[inline]
    pub(crate) fn make_room(&mut self, more: usize) {
        if self.slots.len() < self.count + more {
            self.slots.resize(self.count + more, T::default());
        }
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, item: T, is_kept: bool) {
        self.slots[self.count] = item;
        self.count += usize::from(is_kept);
    }

    /// Keeps the first `kept`.
    #[inline(always)]
    pub(crate) fn offer_all<const COUNT: usize>(&mut self, items: [T; COUNT], kept: usize) {
        self.slots[self.count..][..COUNT].copy_from_slice(&items);
        self.count += kept;
    }

    #[inline(always)]
    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(T) -> bool) {
        let slots = &mut self.slots[..self.count];
        let mut kept = 0;
        for index in 0..slots.len() {
            let item = slots[index];
            slots[kept] = item;
            kept += usize::from(is_kept(item));
        }
        self.count = kept;
    }

    /// Empties it.
    #[inline]
    pub(crate) fn take(&mut self) -> &[T] {
        &self.slots[..std::mem::take(&mut self.count)]
    }
}
