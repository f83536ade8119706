//! The open list: a ring of buckets, each for a range of keys.
//!
//! Within a bucket the last in comes out first, and a key beyond the ring goes into its last bucket. So entries come
//! out only nearly in order, but never later than they should. A search stays exact by taking up a cell again when it
//! finds a better way there, and by going on until [`Queue::pop`] finds nothing below its best.

pub(super) const BUCKETS: usize = 1024;
const NONE: u32 = u32::MAX;

pub(crate) struct Queue<T> {
    /// A bucket holds 2 to the power of this many keys.
    shift: u32,
    /// The bucket being emptied, counted from key 0.
    current: u64,
    /// A bit for each bucket that has entries. The heads of the others mean nothing.
    occupied: [u64; BUCKETS / 64],
    heads: Box<[u32; BUCKETS]>,
    /// Each with the one after it, in its bucket or among the free ones.
    entries: Vec<(T, u32)>,
    first_free: u32,
    count: usize,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let (heads, entries) = (Box::new([NONE; _]), Vec::new());
        Self { shift: 0, current: 0, occupied: [0; _], heads, entries, first_free: NONE, count: 0 }
    }
}

impl<T: Copy + Default> Queue<T> {
    /// Empties it for keys from `least`, in buckets at most `width` wide.
    #[inline]
    pub(crate) fn begin(&mut self, least: u64, width: u64) {
        self.shift = width.ilog2();
        (self.current, self.occupied, self.first_free, self.count) = (least >> self.shift, [0; _], NONE, 0);
        self.entries.clear();
    }

    /// No key in the queue is less.
    #[inline]
    pub(crate) fn floor(&self) -> u64 {
        self.current << self.shift
    }

    #[inline]
    pub(crate) fn push(&mut self, key: u64, entry: T) {
        let bucket =
            (key >> self.shift).clamp(self.current, self.current + BUCKETS as u64 - 1) as usize % BUCKETS;
        let (word, bit) = (&mut self.occupied[bucket / 64], 1 << (bucket % 64));
        let next = std::hint::select_unpredictable(*word & bit == 0, NONE, self.heads[bucket]);
        *word |= bit;
        self.count += 1;
        self.heads[bucket] = match self.entries.get_mut(self.first_free as usize) {
            Some(free) => std::mem::replace(&mut self.first_free, std::mem::replace(free, (entry, next)).1),
            None => {
                self.entries.push((entry, next));
                self.entries.len() as u32 - 1
            }
        };
    }

    /// Takes as many entries of the first bucket as fit, unless all its keys are `limit` or more, and counts them.
    #[inline]
    pub(crate) fn pop_some(&mut self, limit: u64, taken: &mut [T]) -> usize {
        if self.count == 0 {
            return 0;
        }
        loop {
            match self.occupied[self.current as usize % BUCKETS / 64] >> (self.current % 64) {
                0 => self.current = (self.current | 63) + 1,
                ahead => break self.current += u64::from(ahead.trailing_zeros()),
            }
        }
        if self.floor() >= limit {
            return 0;
        }
        let bucket = self.current as usize % BUCKETS;
        let (mut head, mut count) = (self.heads[bucket], 0);
        while let Some(((entry, link), slot)) = self.entries.get_mut(head as usize).zip(taken.get_mut(count))
        {
            (*slot, count) = (*entry, count + 1);
            let next = std::mem::replace(link, self.first_free);
            (self.first_free, head) = (head, next);
        }
        (self.heads[bucket], self.count) = (head, self.count - count);
        self.occupied[bucket / 64] &= !(u64::from(head == NONE) << (bucket % 64));
        count
    }

    #[inline]
    pub(crate) fn pop(&mut self, limit: u64) -> Option<T> {
        let mut taken = [T::default()];
        (self.pop_some(limit, &mut taken) > 0).then_some(taken[0])
    }
}
