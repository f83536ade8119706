//! Whose a journal is. Its editor holds a lock, which the system lets go of however that editor ends.
//!
//! The lock is on a file of its own, because the journal itself is replaced when it is rewritten.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const JOURNAL: &str = "journal";
const LOCK: &str = "lock";
/// A lock with no journal that is younger than this may be about to get one.
const ORPHAN_AGE: Duration = Duration::from_secs(600);

pub(crate) struct Claim {
    journal: PathBuf,
    /// None where the folder takes no new file, and then no editor is writing there either.
    lock: Option<File>,
}

impl Claim {
    /// For a journal that is not there yet.
    pub(super) fn new(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let journal =
            folder.join(format!("{:016x}.{JOURNAL}", RandomState::new().hash_one(std::process::id())));
        let lock = File::create_new(journal.with_extension(LOCK))?;
        // Where a disk has no locks, a journal is still better than none.
        _ = lock.try_lock();
        Ok(Self { journal, lock: Some(lock) })
    }

    /// On every journal that no editor has.
    pub(crate) fn all_lost(folder: &Path) -> Vec<Self> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut lost = Vec::new();
        for path in files {
            match path.extension().and_then(|extension| extension.to_str()) {
                Some(JOURNAL) => lost.extend(Self::take(path)),
                Some(LOCK) if is_orphan(&path) => {
                    Self::take(path.with_extension(JOURNAL)).inspect(|claim| claim.remove_lock());
                }
                _ => {}
            }
        }
        lost
    }

    fn take(journal: PathBuf) -> Option<Self> {
        let path = journal.with_extension(LOCK);
        let lock = File::options().append(true).create(true).open(&path).or_else(|_| File::open(&path)).ok();
        let is_held =
            lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_held).then(|| Self { journal, lock })
    }

    pub(crate) fn journal(&self) -> &Path {
        &self.journal
    }

    /// False once someone has cleared out the folder.
    pub(super) fn stands(&self) -> bool {
        self.journal.with_extension(LOCK).exists()
    }

    pub(crate) fn remove(&self) -> io::Result<()> {
        match fs::remove_file(&self.journal) {
            Err(error) if self.journal.exists() => return Err(error),
            _ => self.remove_lock(),
        }
        Ok(())
    }

    fn remove_lock(&self) {
        // One that stays is empty, and is cleared away later as an orphan.
        _ = fs::remove_file(self.journal.with_extension(LOCK));
    }
}

/// Closing the file is not enough while a child process that is being started shares it.
impl Drop for Claim {
    fn drop(&mut self) {
        self.lock.iter().for_each(|lock| _ = lock.unlock());
    }
}

fn is_orphan(lock: &Path) -> bool {
    let age = || lock.metadata().ok()?.modified().ok()?.elapsed().ok();
    !lock.with_extension(JOURNAL).exists() && age().is_some_and(|age| age > ORPHAN_AGE)
}
