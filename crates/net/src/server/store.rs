//! The map's file and its log together: each edit goes to the log at once, and to the map's file in a pause.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use highground_edit::Note;
use highground_map::{ContentHash, Header, Map, Patch, check_replaceable, replace_file};

use super::edit_log::{EditLog, Record};
use crate::NetError;

/// A pause this long brings a save. Edits wait while it runs, so a map that is slow to save gets a longer one.
const PAUSE: Duration = Duration::from_secs(1);
/// With no such pause, the map is saved this many pauses after an edit.
const LONGEST_WAIT: u32 = 10;
const RETRY_INTERVAL: Duration = Duration::from_secs(30);

pub(super) struct Store {
    path: PathBuf,
    log: EditLog,
    /// Of the map's file, as it was last read or written here.
    fingerprint: u64,
    pause: Duration,
    /// When the next save is due, and how far further edits can put that off.
    due: Option<[Instant; 2]>,
    report: Arc<dyn Fn(Note) + Send + Sync>,
}

impl Store {
    pub(super) fn open(
        path: &Path,
        report: Arc<dyn Fn(Note) + Send + Sync>,
    ) -> Result<(Self, ContentHash), NetError> {
        let trouble = |cause: &dyn std::fmt::Display| NetError::at(path.display(), cause);
        // Before there is a log beside what is no map.
        Header::load(path).map_err(|error| NetError(error.to_string()))?;
        check_replaceable(path).map_err(|error| trouble(&error))?;
        // One log for all links to the map.
        let log_path = fs::canonicalize(path).map_err(|error| trouble(&error))?.with_added_extension("edits");
        let (log, records) =
            EditLog::open(&log_path).map_err(|error| NetError::at(log_path.display(), error))?;
        let bytes = fs::read(path).map_err(|error| trouble(&error))?;
        let map = Map::from_bytes(&bytes).and_then(|map| map.verify().map(|()| map)).map_err(|error| {
            _ = records.is_empty().then(|| fs::remove_file(&log_path));
            trouble(&error.problem)
        })?;
        let (path, fingerprint) = (path.into(), fingerprint(&bytes));
        let mut store = Self { path, log, fingerprint, pause: PAUSE, due: None, report };
        let mut hash = ContentHash::new(&map);
        if !records.is_empty() {
            hash.update(&store.recover(map, hash.value(), &records)?);
            store.save(hash.map())?;
        }
        Ok((store, hash))
    }

    /// The file may have some of the edits already, or may have been changed by another program since.
    fn recover(&self, mut map: Map, hash: u64, records: &[Record]) -> Result<Map, NetError> {
        let missing = &records
            [records.iter().rposition(|record| record.hashes[1] == hash).map_or(0, |last| last + 1)..];
        let (log, path) = (self.log.path.display(), self.path.display());
        for record in missing {
            let conflicts = Patch::from_bytes(&record.patch).and_then(|patch| patch.merge_into(&mut map));
            if let Some(place) = conflicts.map_err(|error| NetError::at(&log, error))?.differences().first() {
                return Err(NetError(format!(
                    "{log}: its edits conflict with later changes to {path} ({place}); put back the map that was \
                     served, or delete this file to give up its edits"
                )));
            }
        }
        let count = missing.len();
        (self.report)(Note::status(format!(
            "recovered {count} edit{} from {log}",
            if count == 1 { "" } else { "s" }
        )));
        Ok(map)
    }

    pub(super) fn append(&mut self, hashes: [u64; 2], patch: &[u8]) -> Result<(), String> {
        if let Err(error) = self.log.append(hashes, patch) {
            (self.report)(Note::warning(format!(
                "{}: {error}; an edit was refused",
                self.log.path.display()
            )));
            return Err(format!("the server cannot write to its disk: {error}"));
        }
        let now = Instant::now();
        let [earliest, latest] = self.due.get_or_insert([now, now + LONGEST_WAIT * self.pause]);
        *earliest = (now + self.pause).clamp(*earliest, *latest);
        Ok(())
    }

    pub(super) fn time_to_save(&self) -> Duration {
        self.due.map_or(Duration::MAX, |[due, _]| due.saturating_duration_since(Instant::now()))
    }

    pub(super) fn save_or_warn(&mut self, map: &Map) {
        let saved = self.save(map);
        self.due = saved.is_err().then(|| [Instant::now() + RETRY_INTERVAL; 2]);
        saved.unwrap_or_else(|error| (self.report)(Note::warning(error.0)));
    }

    pub(super) fn close(mut self, map: &Map) -> Result<(), NetError> {
        self.save(map)?;
        // It is empty, and does no harm if it stays.
        _ = fs::remove_file(&self.log.path);
        Ok(())
    }

    fn save(&mut self, map: &Map) -> Result<(), NetError> {
        if self.log.is_empty() {
            return Ok(());
        }
        let (started, bytes) = (Instant::now(), map.to_bytes());
        let written = self
            .keep_foreign_version()
            .and_then(|()| replace_file(&self.path, |file| file.write_all(&bytes)));
        let log = self.log.path.display().to_string();
        written.map_err(|error| {
            NetError::at(self.path.display(), format!("{error}; its edits are safe in {log}"))
        })?;
        (self.fingerprint, self.pause) = (fingerprint(&bytes), PAUSE.max(10 * started.elapsed()));
        self.log.clear().map_err(|error| NetError::at(log, error))
    }

    /// What another program has put in the map's file is moved aside, never overwritten.
    fn keep_foreign_version(&self) -> io::Result<()> {
        let Some(theirs) = fs::read(&self.path).ok().filter(|bytes| fingerprint(bytes) != self.fingerprint)
        else {
            return Ok(());
        };
        let mut names = (1..).map(|number| self.path.with_extension(format!("other-{number}.rtsmap")));
        let aside = names.find(|name| name.symlink_metadata().is_err()).expect("the numbers never run out");
        replace_file(&aside, |file| file.write_all(&theirs))?;
        let (path, aside) = (self.path.display(), aside.display());
        (self.report)(Note::warning(format!(
            "{path}: another program changed it; that version is now {aside}"
        )));
        Ok(())
    }
}

/// Not a CRC: every section of a map ends in its own, which would cancel its contents out.
fn fingerprint(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes)
}
