//! Where the frame leaves the latest step, and a job takes it from. Steps that come faster than the disk takes
//! them share a record, so nothing piles up.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::claim::Claim;
use super::format::Entry;
use super::writer::Writer;
use crate::session::files::{EXTENSION, disk};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Safety {
    NothingUnsaved,
    /// The last step is not in the journal yet.
    Writing,
    Kept,
    Failed(String),
}

pub(crate) struct Desk {
    tray: Mutex<Tray>,
    is_done: Condvar,
    /// Held for as long as the disk takes, so never by the frame.
    writer: Mutex<Writer>,
}

#[derive(Default)]
struct Tray {
    /// What the journal should hold. With none, it should be gone.
    wanted: Option<Entry>,
    inheritance: Option<Arc<Claim>>,
    /// How many entries have been left here, taken from here, and dealt with.
    left: u64,
    taken: u64,
    done: u64,
    failure: Option<String>,
}

/// What a panic leaves behind is still good enough to save the work with.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { tray: Mutex::default(), is_done: Condvar::new(), writer: Writer::new(folder).into() }
    }

    /// Says whether someone has to be sent to [`Desk::work`], as nobody is on the way.
    pub(super) fn leave(&self, wanted: Option<Entry>, inheritance: Option<Arc<Claim>>) -> bool {
        let mut tray = lock(&self.tray);
        tray.wanted = wanted;
        tray.inheritance = inheritance.or(tray.inheritance.take());
        tray.left += 1;
        tray.left == tray.taken + 1
    }

    /// Brings the journal up to date, if it is not.
    pub(super) fn work(&self) {
        let mut writer = lock(&self.writer);
        let mut tray = lock(&self.tray);
        if tray.done == tray.left && tray.failure.is_none() {
            return;
        }
        tray.taken = tray.left;
        let (number, wanted, inheritance) = (tray.left, tray.wanted.clone(), tray.inheritance.take());
        drop(tray);

        inheritance.into_iter().for_each(|claim| writer.inherit(claim));
        let kept = match wanted {
            Some(entry) => writer.keep(entry),
            None => {
                writer.remove();
                Ok(None)
            }
        };
        let mut tray = lock(&self.tray);
        (tray.done, tray.failure) = (number, kept.as_ref().err().cloned());
        drop((tray, writer));
        self.is_done.notify_all();
        // The step already outlives the program; this is for a power cut, and the next step need not wait for it.
        kept.into_iter().flatten().for_each(|file| _ = file.sync_data());
    }

    pub(super) fn wait(&self, at_most: Duration) {
        drop(self.is_done.wait_timeout_while(lock(&self.tray), at_most, |tray| tray.done < tray.left));
    }

    pub(super) fn safety(&self) -> Safety {
        let tray = lock(&self.tray);
        match &tray.failure {
            _ if tray.wanted.is_none() => Safety::NothingUnsaved,
            Some(cause) => Safety::Failed(cause.clone()),
            None if tray.done < tray.left => Safety::Writing,
            None => Safety::Kept,
        }
    }

    /// For an editor that has to stop: keeps any unsaved work, in `refuge` if the journal cannot be written, and
    /// tells the user how to get it back.
    pub(crate) fn rescue(&self, refuge: &Path) -> Option<String> {
        self.work();
        let tray = lock(&self.tray);
        let entry = tray.wanted.as_ref()?;
        let Some(cause) = &tray.failure else {
            return Some("Your unsaved work is kept. Start the editor again, and choose Recover.".into());
        };
        let name = entry.origin.path.as_deref().and_then(Path::file_name).unwrap_or("map".as_ref());
        Some(match disk::write_beside(&refuge.join(name), "rescued", EXTENSION, &entry.map.to_bytes()) {
            Ok(path) => {
                format!("Your unsaved work is in {}. Open it, and save it elsewhere.", path.display())
            }
            Err(_) => {
                format!("Your latest steps could not be kept ({cause}). The next start offers any that were.")
            }
        })
    }
}
