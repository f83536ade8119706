//! The passages in use, kept up to date.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use highground_map::Rect;

use super::{Passage, Size};
use crate::{Movement, Pathing};

/// More sizes and movements than any game has. Past it, the one that has been idle longest is dropped.
const KEPT: usize = 32;

#[derive(Clone)]
struct Entry {
    passage: Arc<Passage>,
    stale_blocks: BTreeSet<[i32; 2]>,
}

impl Entry {
    fn refresh(&mut self, pathing: &Pathing) {
        let (stale, passage) = (std::mem::take(&mut self.stale_blocks), Arc::make_mut(&mut self.passage));
        let blocks = stale.iter().map(|&block| Rect::of(block));
        // Neighbours share much of their work.
        match blocks.clone().fold(Rect::default(), Rect::union) {
            all if all.area() == stale.len() => passage.refresh(pathing, all),
            _ => blocks.for_each(|block| passage.refresh(pathing, block)),
        }
    }
}

/// The last one used comes first. What is kept changes only how long an answer takes, never the answer.
#[derive(Default)]
pub(crate) struct Passages(Mutex<Vec<Entry>>);

impl Clone for Passages {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.entries().clone()))
    }
}

impl Passages {
    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(crate) fn get(&self, pathing: &Pathing, movement: Movement, size: Size) -> Arc<Passage> {
        let find = |entries: &mut Vec<Entry>| {
            let is_wanted = |entry: &Entry| (entry.passage.movement, entry.passage.size) == (movement, size);
            let index = entries.iter().position(is_wanted)?;
            if index > 0 {
                entries[..=index].rotate_right(1);
            }
            if !entries[0].stale_blocks.is_empty() {
                entries[0].refresh(pathing);
            }
            Some(entries[0].passage.clone())
        };
        let kept = find(&mut self.entries());
        kept.unwrap_or_else(|| {
            // Not under the lock: while this thread waits for others to build tiles, it may take up another search.
            let passage = Arc::new(Passage::new(pathing, movement, size));
            let mut entries = self.entries();
            find(&mut entries).unwrap_or_else(|| {
                entries.truncate(KEPT - 1);
                entries.insert(0, Entry { passage: passage.clone(), stale_blocks: BTreeSet::new() });
                passage
            })
        })
    }

    /// Follows a change to these pathing cells. A passage that a clone shares would have to be copied first, so that
    /// is left until it is asked for.
    pub(crate) fn follow(&self, pathing: &Pathing, areas: &[Rect]) {
        for entry in self.entries().iter_mut() {
            let blocks =
                areas.iter().flat_map(|&area| entry.passage.blocks_affected(area).sites::<[i32; 2]>());
            entry.stale_blocks.extend(blocks);
            if Arc::strong_count(&entry.passage) == 1 && !entry.stale_blocks.is_empty() {
                entry.refresh(pathing);
            }
        }
    }
}
