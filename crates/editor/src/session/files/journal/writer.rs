//! Keeping one journal file up to date, and no larger than a few maps.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::claim::Claim;
use super::format::{self, Entry};
use crate::session::files::disk;

/// A journal is rewritten once it has grown by this, and to twice what it was.
pub(in crate::session::files) const LEAST_GROWTH: u64 = 2 << 20;

pub(super) struct Writer {
    folder: PathBuf,
    claim: Option<Arc<Claim>>,
    written: Option<Written>,
}

/// What is known to be in the file.
struct Written {
    entry: Entry,
    length: u64,
    /// When it was last written whole.
    first_length: u64,
}

impl Writer {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, claim: None, written: None }
    }

    /// Goes on in a journal that another editor left. It is replaced in one move, so its work is never in
    /// two journals or in none.
    pub(super) fn inherit(&mut self, claim: Arc<Claim>) {
        self.remove();
        self.claim = Some(claim);
    }

    pub(super) fn remove(&mut self) {
        // One that cannot be removed is offered at the next start, which loses nothing.
        self.claim.take().inspect(|claim| _ = claim.remove());
        self.written = None;
    }

    /// Gives the file if it has yet to be synced.
    pub(super) fn keep(&mut self, entry: Entry) -> Result<Option<File>, String> {
        let claim = self.claim()?;
        let path = claim.journal();
        let is_there = |written: &Written| {
            Arc::ptr_eq(&written.entry.origin, &entry.origin)
                && path.metadata().is_ok_and(|file| file.len() >= written.length)
        };
        let Some(written) = self.written.as_mut().filter(|written| is_there(written)) else {
            self.written = Some(rewrite(path, entry)?);
            return Ok(None);
        };
        let is_overgrown = written.length - written.first_length > written.first_length.max(LEAST_GROWTH);
        // A disk that has no room for a second journal may still have room for one more step.
        if is_overgrown && let Ok(shorter) = rewrite(path, entry.clone()) {
            *written = shorter;
            return Ok(None);
        }
        append(path, written, entry).map(Some).map_err(|error| disk::trouble(path, &error))
    }

    fn claim(&mut self) -> Result<Arc<Claim>, String> {
        if let Some(claim) = self.claim.as_ref().filter(|claim| claim.stands()) {
            return Ok(claim.clone());
        }
        let claim = Arc::new(Claim::new(&self.folder).map_err(|error| disk::trouble(&self.folder, &error))?);
        (self.claim, self.written) = (Some(claim.clone()), None);
        Ok(claim)
    }
}

fn rewrite(path: &Path, entry: Entry) -> Result<Written, String> {
    let bytes = format::whole(&entry);
    disk::write(path, &bytes)?;
    Ok(Written { entry, length: bytes.len() as u64, first_length: bytes.len() as u64 })
}

fn append(path: &Path, written: &mut Written, entry: Entry) -> io::Result<File> {
    let record = format::step(&written.entry.map, &entry);
    let mut file = File::options().write(true).open(path)?;
    // A write that failed may have left half a record.
    file.set_len(written.length)?;
    file.seek(SeekFrom::End(0))?;
    file.write_all(&record)?;
    (written.entry, written.length) = (entry, written.length + record.len() as u64);
    Ok(file)
}
