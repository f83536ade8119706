//! Where a map's files are: in an MPQ archive, in a folder, or the terrain by itself.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use wc3::mpq::{Archive, Error, ReadMode, ReadOptions};

use super::TERRAIN;
use crate::error::Cause;
use crate::text;

/// Of one file, unpacked. The terrain of the game's largest map has 2 MiB.
const MAX_FILE_BYTES: u32 = 32 << 20;

/// A file's length, and its bytes.
type Opened<'a> = (u64, Box<dyn Read + 'a>);

pub(super) enum Container {
    Archive(Box<Archive<BufReader<File>>>),
    /// The files in it.
    Folder(Vec<PathBuf>),
    Bare(PathBuf),
}

pub(crate) fn has_signature(head: &[u8]) -> bool {
    [b"HM3W", b"MPQ\x1a", b"W3E!"].iter().any(|signature| head.starts_with(*signature))
}

impl Container {
    pub(super) fn open(path: &Path) -> Result<Self, Cause> {
        if path.is_dir() {
            let files: Result<Vec<_>, _> =
                path.read_dir()?.map(|entry| entry.map(|entry| entry.path())).collect();
            let mut files = files?;
            files.sort();
            return Ok(Self::Folder(files));
        }
        if !path.metadata()?.is_file() {
            return Err("it is not an ordinary file".into());
        }
        let (head, _) = text::head(path)?;
        if head.starts_with(b"W3E!") || (text::extension(path) == "w3e" && !has_signature(&head)) {
            return Ok(Self::Bare(path.into()));
        }
        let options = ReadOptions {
            // Protected maps have headers that only the game's own reader would take.
            mode: ReadMode::Permissive,
            max_table_entries: 1 << 19,
            max_table_bytes: 8 << 20,
            max_sector_size: MAX_FILE_BYTES,
            max_file_size: u32::MAX,
            max_single_unit_bytes: MAX_FILE_BYTES,
            max_header_search_bytes: 1 << 20,
            ..ReadOptions::default()
        };
        let archive = Archive::with_options(BufReader::new(File::open(path)?), options);
        let archive =
            archive.map_err(|error| format!("this Warcraft III map is damaged or cut short: {error}"))?;
        Ok(Self::Archive(archive.into()))
    }

    pub(super) fn is_bare(&self) -> bool {
        matches!(self, Self::Bare(_))
    }

    /// None if there is no such file. An error names it.
    pub(super) fn parse<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Cause>,
    ) -> Result<Option<T>, Cause> {
        let bytes = self.read(name)?;
        bytes.map(|bytes| parse(&bytes).map_err(|cause| self.in_file(name, cause))).transpose()
    }

    pub(super) fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, Cause> {
        let read = self.open_file(name).and_then(|file| {
            let Some((length, file)) = file else { return Ok(None) };
            if length > MAX_FILE_BYTES.into() {
                return Err(
                    format!("it has {length} bytes, past the limit of {} MiB", MAX_FILE_BYTES >> 20).into()
                );
            }
            let mut bytes = Vec::new();
            file.take(length)
                .read_to_end(&mut bytes)
                .map_err(|error| format!("it cannot be unpacked: {error}"))?;
            Ok(Some(bytes))
        });
        read.map_err(|cause| self.in_file(name, cause))
    }

    pub(super) fn length(&mut self, name: &str) -> Option<u64> {
        Some(self.open_file(name).ok()??.0)
    }

    fn open_file(&mut self, name: &str) -> Result<Option<Opened<'_>>, Cause> {
        let path = match self {
            Self::Archive(archive) => {
                return match archive.open_file(name) {
                    Ok(file) => Ok(Some((file.metadata().file_size.into(), Box::new(file)))),
                    Err(Error::FileNotFound) => Ok(None),
                    Err(error) => Err(format!("it cannot be unpacked: {error}").into()),
                };
            }
            Self::Folder(files) => files.iter().find(|file| {
                file.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)) && file.is_file()
            }),
            Self::Bare(path) => (name == TERRAIN).then_some(&*path),
        };
        let Some(file) = path.map(File::open).transpose()? else { return Ok(None) };
        Ok(Some((file.metadata()?.len(), Box::new(file))))
    }

    fn in_file(&self, name: &str, cause: Cause) -> Cause {
        if self.is_bare() { cause } else { format!("{name}: {cause}").into() }
    }
}
