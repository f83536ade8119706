//! How far a long action has come, and the way to stop it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crate::EditError;

type Watcher = Box<dyn Fn(&Progress) + Send + Sync>;

/// Follows one action or script. Clones share their state, so another thread can watch or cancel.
///
/// ```
/// use highground_edit::{Action, Document, EditError, Progress};
/// use highground_map::{Layout, Map};
///
/// let mut document = Document::new(Map::new(Layout::new(256, 256))?);
/// let impatient = Progress::watched_by(|progress| {
///     if progress.fraction() > 0.5 {
///         progress.cancel();
///     }
/// });
/// assert_eq!(document.apply_watched(&Action::new("map.noise"), &impatient), Err(EditError::Cancelled));
/// assert!(!document.has_unsaved_changes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Progress {
    shared: Arc<Shared>,
    /// Where in the whole this part starts, and how much of it that is.
    start: f64,
    share: f64,
}

#[derive(Default)]
struct Shared {
    /// The bits of an `f64`, which for positive numbers are in the same order.
    fraction: AtomicU64,
    is_cancelled: AtomicBool,
    watcher: Option<Watcher>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { shared: Arc::default(), start: 0.0, share: 1.0 }
    }
}

impl Progress {
    /// Calls `watcher` whenever work has been done, from whichever thread did it.
    pub fn watched_by(watcher: impl Fn(&Self) + Send + Sync + 'static) -> Self {
        Self {
            shared: Arc::new(Shared { watcher: Some(Box::new(watcher)), ..Shared::default() }),
            ..Self::default()
        }
    }

    /// How much of the whole is done, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.shared.fraction.load(Relaxed))
    }

    /// Makes the work stop soon with [`EditError::Cancelled`], and leave the map as it was.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    /// For a tool: says how much of its work is done, from 0 to 1. It must pass an error on.
    pub fn report(&self, done: f64) -> Result<(), EditError> {
        let done = if done > 0.0 { done.min(1.0) } else { 0.0 };
        self.shared.fraction.fetch_max((self.start + self.share * done).min(1.0).to_bits(), Relaxed);
        if let Some(watcher) = &self.shared.watcher {
            watcher(self);
        }
        if self.shared.is_cancelled.load(Relaxed) { Err(EditError::Cancelled) } else { Ok(()) }
    }

    /// One of `count` equal parts of this work.
    pub(crate) fn part(&self, index: usize, count: usize) -> Self {
        let share = self.share / count.max(1) as f64;
        Self { shared: self.shared.clone(), start: self.start + share * index as f64, share }
    }

    /// A function for any thread to call as it finishes each of `count` equal pieces of this work.
    pub(crate) fn counter(&self, count: usize) -> impl Fn() -> Result<(), EditError> + Sync {
        let done = AtomicUsize::new(0);
        move || self.report((done.fetch_add(1, Relaxed) + 1) as f64 / count as f64)
    }
}
