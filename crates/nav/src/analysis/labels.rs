//! Which area each square belongs to. One that several reach at once belongs to all of them.

use std::collections::BTreeMap;

/// The label of a square that no area reaches. That of an area is its number plus one.
pub(super) const NONE: u32 = 0;
/// While working: a square that has been looked at, but has no label yet.
pub(super) const PENDING: u32 = 1 << 31;
/// The labels from here up each stand for a set of areas.
const FIRST_SHARED: u32 = PENDING + 1;

#[inline]
pub(super) fn is_area(label: u32) -> bool {
    (label != NONE) & (label < PENDING)
}

/// The sets that shared labels stand for.
#[derive(Default)]
pub(super) struct Shares {
    sets: Vec<Vec<u32>>,
    labels: BTreeMap<Vec<u32>, u32>,
}

impl Shares {
    /// The labels of the areas that a label stands for.
    pub(super) fn areas<'a>(&'a self, label: &'a u32) -> &'a [u32] {
        match *label {
            NONE | PENDING => &[],
            FIRST_SHARED.. => &self.sets[(label - FIRST_SHARED) as usize],
            _ => std::slice::from_ref(label),
        }
    }

    /// The label for all areas that any of these stand for.
    pub(super) fn union(&mut self, labels: &[u32]) -> u32 {
        let mut set: Vec<_> = labels.iter().flat_map(|label| self.areas(label)).copied().collect();
        set.sort_unstable();
        set.dedup();
        *self.labels.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            FIRST_SHARED + self.sets.len() as u32 - 1
        })
    }
}
