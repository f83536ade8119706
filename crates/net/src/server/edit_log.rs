//! The file of edits that are not in the map's own yet. `docs/format.md` gives its layout.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The magic, and format version 1.
const HEADER: &[u8; 12] = b"RTSEDITS\x01\0\0\0";

pub(super) struct Record {
    /// Of the map before and after.
    pub(super) hashes: [u64; 2],
    pub(super) patch: Vec<u8>,
}

/// It is locked for as long as it is open, so that a map has one server.
pub(super) struct EditLog {
    pub(super) path: PathBuf,
    file: File,
    /// Up to the end of the last whole record.
    length: u64,
}

impl EditLog {
    /// With the records that are whole.
    pub(super) fn open(path: &Path) -> io::Result<(Self, Vec<Record>)> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another server has this map"));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        if bytes.len() < HEADER.len() && HEADER.starts_with(&bytes) {
            file.write_all(&HEADER[bytes.len()..])?;
            // Not every system can sync a folder.
            _ = path.parent().map(|folder| File::open(folder)?.sync_all());
            bytes = HEADER.into();
        }
        let mut rest = bytes.strip_prefix(HEADER).ok_or_else(|| match bytes.starts_with(&HEADER[..8]) {
            true => io::Error::other("a newer Highground wrote it"),
            false => io::Error::other("it is not a log of edits; move it away"),
        })?;
        let records = std::iter::from_fn(|| take_record(&mut rest)).collect();
        Ok((Self { path: path.into(), file, length: (bytes.len() - rest.len()) as u64 }, records))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.length == HEADER.len() as u64
    }

    /// It is on the disk when this returns, or after an error not in the log at all.
    pub(super) fn append(&mut self, hashes: [u64; 2], patch: &[u8]) -> io::Result<()> {
        let words = [patch.len() as u64, hashes[0], hashes[1]].map(u64::to_le_bytes);
        let mut record = [words.as_flattened(), patch].concat();
        record.extend(crc32fast::hash(&record).to_le_bytes());
        self.file.seek(SeekFrom::Start(self.length))?;
        let written = self.file.write_all(&record).and_then(|()| self.file.sync_data());
        written.inspect_err(|_| _ = self.file.set_len(self.length))?;
        self.length += record.len() as u64;
        Ok(())
    }

    pub(super) fn clear(&mut self) -> io::Result<()> {
        self.file.set_len(HEADER.len() as u64)?;
        self.length = HEADER.len() as u64;
        self.file.sync_data()
    }
}

fn take_record(rest: &mut &[u8]) -> Option<Record> {
    let (&[length, before, after], _) = rest.as_chunks().0.split_first_chunk()?;
    let end = usize::try_from(u64::from_le_bytes(length)).ok()?.checked_add(24)?;
    let (checked, after_it) = rest.split_at_checked(end)?;
    let (checksum, after_it) = after_it.split_first_chunk()?;
    (crc32fast::hash(checked) == u32::from_le_bytes(*checksum)).then(|| {
        *rest = after_it;
        Record { hashes: [before, after].map(u64::from_le_bytes), patch: checked[24..].into() }
    })
}
