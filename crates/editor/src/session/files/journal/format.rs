//! The bytes of a journal. `docs/format.md` gives their layout.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use highground::prelude::{Map, Patch};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::session::files::Origin;

const MAGIC: &[u8; 8] = b"RTSJOURN";
const VERSION: u32 = 1;

/// Unsaved work, as of one step.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) origin: Arc<Origin>,
    pub(crate) map: Map,
    pub(crate) tally: Tally,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Since the origin.
    pub(crate) steps: usize,
    /// In seconds since 1970.
    pub(crate) time: u64,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    path: Option<StoredPath>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    NotUnicode(OsString),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Unreadable {
    Version(u32),
    Damaged(&'static str),
}

/// A whole journal, with all the steps in one record.
pub(super) fn whole(entry: &Entry) -> Vec<u8> {
    let path = entry.origin.path.as_ref().map(|path| std::path::absolute(path).unwrap_or(path.clone()));
    let path = path.map(|path| {
        path.into_os_string().into_string().map_or_else(StoredPath::NotUnicode, StoredPath::Text)
    });
    let first = record(&Heading { path }, &entry.origin.map.to_bytes());
    [&MAGIC[..], &VERSION.to_le_bytes(), &first, &step(&entry.origin.map, entry)].concat()
}

/// The record that brings a journal that ends with `before` up to date.
pub(super) fn step(before: &Map, entry: &Entry) -> Vec<u8> {
    record(&entry.tally, &Patch::between(before, &entry.map).to_bytes())
}

fn record(line: &impl Serialize, data: &[u8]) -> Vec<u8> {
    let line = serde_json::to_vec(line).expect("numbers and text always make JSON");
    let length = (line.len() + 1 + data.len()) as u64;
    let mut record = [&length.to_le_bytes()[..], &line, b"\n", data].concat();
    record.extend(crc32fast::hash(&record).to_le_bytes());
    record
}

/// The last step that is whole, if there is one.
pub(crate) fn read(bytes: &[u8]) -> Result<Option<Entry>, Unreadable> {
    let start = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
    let (version, mut rest) = start.ok_or(Unreadable::Damaged("it does not start as a journal does"))?;
    match u32::from_le_bytes(*version) {
        VERSION => {}
        other => return Err(Unreadable::Version(other)),
    }
    let origin = take_origin(&mut rest).ok_or(Unreadable::Damaged("its first record is damaged"))?;
    let (mut map, mut last) = (origin.map.clone(), None);
    while let Some((tally, patch)) = take_record(&mut rest)
        && Patch::from_bytes(patch).and_then(|patch| patch.apply(&mut map)).is_ok()
    {
        last = Some(tally);
    }
    Ok(last.map(|tally| Entry { origin: origin.into(), map, tally }))
}

fn take_origin(rest: &mut &[u8]) -> Option<Origin> {
    let (Heading { path }, map) = take_record(rest)?;
    let path = path.map(|path| match path {
        StoredPath::Text(text) => PathBuf::from(text),
        StoredPath::NotUnicode(name) => name.into(),
    });
    Some(Origin { path, map: Map::from_bytes(map).ok()? })
}

fn take_record<'a, T: DeserializeOwned>(rest: &mut &'a [u8]) -> Option<(T, &'a [u8])> {
    let length = usize::try_from(u64::from_le_bytes(*rest.first_chunk()?)).ok()?;
    let (checked, after) = rest.split_at_checked(length.checked_add(8)?)?;
    let (checksum, after) = after.split_first_chunk()?;
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return None;
    }
    *rest = after;
    let mut parts = checked[8..].splitn(2, |byte| *byte == b'\n');
    Some((serde_json::from_slice(parts.next()?).ok()?, parts.next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_of_format_1_gives_the_map_that_its_editor_then_saved() {
        let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        let entry = read(&std::fs::read(fixtures.join("format-1.journal")).unwrap()).unwrap().unwrap();
        assert_eq!(entry.map, Map::load_verified(fixtures.join("journalled-1.rtsmap")).unwrap());
        assert!(entry.tally.steps > 1 && entry.map != entry.origin.map && entry.origin.path.is_some());
    }
}
