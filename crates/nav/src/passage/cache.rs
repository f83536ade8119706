//! The passages in use, kept up to date.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use highground_map::{Rect, Site};

use super::{BLOCK, NeedsMore, Passage, Size};
use crate::{Movement, Pathing};

/// More sizes and movements than any game has. Past it, the one that has been idle longest is dropped, windows first.
const KEPT: usize = 32;
/// A map of up to so many blocks is worked out in a few milliseconds, and gets no windows.
const SMALL_MAP: usize = 64;

/// What tells the passages of one map apart.
type Kind = (Movement, Size);

#[derive(Clone)]
struct Entry {
    passage: Arc<Passage>,
    stale_blocks: BTreeSet<[i32; 2]>,
}

impl Entry {
    #[inline]
    fn is_for(&self, kind: Kind) -> bool {
        (self.passage.movement, self.passage.size) == kind
    }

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

#[derive(Clone, Default)]
struct Kept {
    /// The last one used comes first.
    entries: Vec<Entry>,
    /// In all the windows that were made since the last whole passage.
    blocks_in_windows: usize,
}

impl Kept {
    #[inline]
    fn find(&mut self, pathing: &Pathing, kind: Kind, area: Rect) -> Option<Arc<Passage>> {
        let entries = &mut self.entries;
        let is_wanted =
            |entry: &Entry| entry.is_for(kind) && (entry.passage.is_whole() || entry.passage.holds(area));
        let index = entries.iter().position(is_wanted)?;
        if index > 0 {
            entries[..=index].rotate_right(1);
        }
        if !entries[0].stale_blocks.is_empty() {
            entries[0].refresh(pathing);
        }
        Some(entries[0].passage.clone())
    }

    /// The blocks to work out for an area. Once windows have cost half of what the whole map would, it is the better buy.
    fn blocks_for(&mut self, area: Rect, map_squares: Rect) -> Rect {
        let (window, all) = (area.coarser(BLOCK), map_squares.coarser(BLOCK));
        self.blocks_in_windows += window.area();
        if all.area() > SMALL_MAP && 2 * self.blocks_in_windows <= all.area() {
            return window;
        }
        self.blocks_in_windows = 0;
        all
    }

    fn insert(&mut self, passage: Arc<Passage>) {
        let kind = (passage.movement, passage.size);
        self.entries.retain(|old| !(old.is_for(kind) && passage.holds(old.passage.squares)));
        if self.entries.len() == KEPT {
            let idlest_window = self.entries.iter().rposition(|old| !old.passage.is_whole());
            self.entries.remove(idlest_window.unwrap_or(KEPT - 1));
        }
        self.entries.insert(0, Entry { passage, stale_blocks: BTreeSet::new() });
    }
}

/// What is kept changes only how long an answer takes, never the answer.
#[derive(Default)]
pub(crate) struct Passages(Mutex<Kept>);

impl Clone for Passages {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.kept().clone()))
    }
}

impl Passages {
    #[inline]
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn whole(&self, pathing: &Pathing, kind: Kind) -> Arc<Passage> {
        self.holding(pathing, kind, pathing.squares())
    }

    /// Puts a question to the whole passage if that is at hand, and else to ever wider windows that hold an `area`.
    #[inline]
    pub(crate) fn ask<T>(
        &self,
        pathing: &Pathing,
        kind: Kind,
        area: impl FnOnce() -> Rect,
        question: impl Fn(&Passage) -> Result<T, NeedsMore>,
    ) -> T {
        let whole = self.kept().find(pathing, kind, pathing.squares());
        let mut passage = whole.unwrap_or_else(|| self.holding(pathing, kind, area()));
        loop {
            match question(&passage) {
                Ok(answer) => return answer,
                Err(NeedsMore(wanted)) => {
                    assert!(!passage.is_whole(), "the whole map settles every question");
                    let [columns, rows] = passage.squares.size();
                    let wider = passage.squares.grown(columns.max(rows).div_ceil(2) as i32);
                    passage = self.holding(pathing, kind, wider.union(wanted));
                }
            }
        }
    }

    /// One that holds an area, or if that is off the map, the cells nearest to it.
    fn holding(&self, pathing: &Pathing, kind: Kind, area: Rect) -> Arc<Passage> {
        let on_map = |square: [i32; 2]| Rect::of(pathing.squares().clamp(square));
        let area = on_map(area.min).union(on_map(area.max.offset(-1, -1)));
        let blocks = {
            let mut kept = self.kept();
            if let Some(passage) = kept.find(pathing, kind, area) {
                return passage;
            }
            kept.blocks_for(area, pathing.squares())
        };
        // Not under the lock: while this thread waits for others to do their part, it may take up another search.
        let passage = Arc::new(Passage::new(pathing, kind.0, kind.1, blocks));
        let mut kept = self.kept();
        kept.find(pathing, kind, passage.squares).unwrap_or_else(|| {
            kept.insert(passage.clone());
            passage
        })
    }

    /// Follows a change to these pathing cells. A passage that a clone shares would have to be copied first, so that
    /// is left until it is asked for.
    pub(crate) fn follow(&self, pathing: &Pathing, areas: &[Rect]) {
        for entry in &mut self.kept().entries {
            let blocks =
                areas.iter().flat_map(|&area| entry.passage.blocks_affected(area).sites::<[i32; 2]>());
            entry.stale_blocks.extend(blocks);
            if Arc::strong_count(&entry.passage) == 1 && !entry.stale_blocks.is_empty() {
                entry.refresh(pathing);
            }
        }
    }
}
