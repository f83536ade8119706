//! Writing a large file without keeping it in the system's cache. Finding memory for that can take longer than the
//! disk does, and pushes out what other programs use.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// So much of a file stays in the cache, which is all of a fully edited map of 1024² cells.
const CACHED_BYTES: u64 = 64 << 20;
/// The disk works on one step while the next is made.
const STEP_BYTES: u64 = 8 << 20;

pub(super) struct Uncached<'a> {
    file: &'a File,
    written: u64,
}

impl<'a> Uncached<'a> {
    pub(super) fn new(file: &'a File) -> Self {
        Self { file, written: 0 }
    }
}

impl Write for Uncached<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = (STEP_BYTES - self.written % STEP_BYTES) as usize;
        let count = self.file.write(&bytes[..bytes.len().min(room)])?;
        self.written += count as u64;
        if count == room && self.written > CACHED_BYTES {
            // Linux starts to write what is new, and frees what it has written. It is only advice, and may fail.
            #[cfg(target_os = "linux")]
            let _ = rustix::fs::fadvise(self.file, CACHED_BYTES, None, rustix::fs::Advice::DontNeed);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Uncached<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
