//! Finding the journals of editors that never closed, and going on with their work.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use highground::mesh::{Picture, minimap};
use highground::prelude::{ContentPack, Map};

use super::journal::claim::Claim;
use super::journal::format::{self, Entry, Unreadable};
use super::leaving::{load, sharing_with};
use super::{Origin, disk};
use crate::session::Session;
use crate::session::jobs::{Job, Notice};
use crate::ui::work::recovery::RecoveryDialog;

const PICTURE_SIDE: u32 = 160;

#[derive(Default)]
pub(super) struct Recovery {
    /// The first search waits for the first frame, as a job can wake the window only from then on.
    pub(super) is_due: bool,
    search: Job,
    /// How many lost journals the last search found, less those that have been dealt with.
    waiting: usize,
}

/// What has become of the file that the work started from.
pub(crate) enum FileState {
    Never,
    Same,
    /// With what it holds now, unless that is no map.
    Changed(Option<Box<Map>>),
    Gone,
}

/// No other editor offers it for as long as this is held.
pub(crate) struct LostWork {
    claim: Arc<Claim>,
    entry: Entry,
    pub(crate) file: FileState,
    pub(crate) picture: Picture,
}

impl LostWork {
    pub(crate) fn name(&self) -> &str {
        &self.entry.map.info().name
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.entry.origin.path.as_deref()
    }

    pub(crate) fn steps(&self) -> usize {
        self.entry.tally.steps.max(1)
    }

    /// Of the last step.
    pub(crate) fn time(&self) -> SystemTime {
        UNIX_EPOCH.checked_add(Duration::from_secs(self.entry.tally.time)).unwrap_or_else(SystemTime::now)
    }

    /// A journal that holds nothing but what is saved is removed.
    fn read(claim: Claim, pack: &ContentPack) -> Result<Option<Self>, String> {
        let Some((entry, file)) = read_entry(&claim)?.and_then(against_file) else {
            // It does no harm where it cannot be removed.
            _ = claim.remove();
            return Ok(None);
        };
        let picture = minimap(&entry.map, pack, PICTURE_SIDE);
        Ok(Some(Self { claim: claim.into(), entry, file, picture }))
    }
}

fn read_entry(claim: &Claim) -> Result<Option<Entry>, String> {
    let path = claim.journal();
    let bytes = match disk::read(path) {
        // Its editor closed a moment ago.
        Err(_) if !path.exists() => return Ok(None),
        read => read.map_err(|error| disk::trouble(path, &error))?,
    };
    format::read(&bytes).map_err(|fault| match fault {
        Unreadable::Version(version) => {
            format!("{}: it has format version {version}, which needs a newer Highground", path.display())
        }
        Unreadable::Damaged(cause) => {
            let aside = path.with_extension("damaged");
            let kept = fs::rename(path, &aside).and_then(|()| claim.remove()).map_or(path, |()| &aside);
            format!("{}: {cause}", kept.display())
        }
    })
}

/// None if the work is in its file after all, as when the editor stopped just after saving.
fn against_file(entry: Entry) -> Option<(Entry, FileState)> {
    let origin = &entry.origin;
    let file = match origin.path.as_deref() {
        None => FileState::Never,
        Some(path) if !path.exists() => FileState::Gone,
        Some(path) => match load(path).map(|map| sharing_with(&origin.map, map)) {
            Ok(map) if map == entry.map => return None,
            Ok(map) if map == origin.map => FileState::Same,
            other => FileState::Changed(other.ok().map(Box::new)),
        },
    };
    Some((entry, file))
}

/// Work on the map that is `open` comes first, and then the latest. Also gives what is wrong with other journals.
fn search(folder: &Path, open: Option<PathBuf>, pack: &ContentPack) -> (Vec<Arc<LostWork>>, Vec<String>) {
    let (mut found, mut faults) = (Vec::new(), Vec::new());
    for claim in Claim::all_lost(folder) {
        match LostWork::read(claim, pack) {
            Ok(work) => found.extend(work.map(Arc::new)),
            Err(fault) => faults.push(fault),
        }
    }
    found.sort_by_cached_key(|work| {
        let is_open =
            work.path().zip(open.as_deref()).is_some_and(|(one, other)| disk::is_same_file(one, other));
        (!is_open, Reverse(work.time()))
    });
    (found, faults)
}

impl Session {
    /// How many maps wait to be recovered or discarded.
    pub(crate) fn lost_maps(&self) -> usize {
        self.files.recovery.waiting
    }

    pub(super) fn update_recovery(&mut self) {
        if self.change_refusal().is_none() && std::mem::take(&mut self.files.recovery.is_due) {
            self.offer_lost_work(Notice::Quiet);
        }
    }

    /// With a quiet notice it says nothing if there is none.
    pub(crate) fn offer_lost_work(&mut self, notice: Notice) {
        let Some(journal) = self.files.journal.as_ref().filter(|_| !self.files.recovery.search.is_running())
        else {
            return;
        };
        let (folder, pack) = (journal.folder.clone(), self.document.pack().clone());
        let (open, was_asked) = (self.path().map(Path::to_owned), notice != Notice::Quiet);
        self.files.recovery.search = self.start_job(
            notice,
            move |_| search(&folder, open, &pack),
            move |session, (found, faults)| {
                session.files.recovery.waiting = found.len();
                if !found.is_empty() {
                    // Behind any other, since recovering closes them all, read or not.
                    session.end_drag();
                    session.dialogs.insert(0, Box::new(RecoveryDialog::new(found)));
                } else if was_asked {
                    session.say("There is no unsaved work to recover");
                }
                if !faults.is_empty() {
                    session.warn(format!("Some unsaved work cannot be recovered. {}", faults.join("\n")));
                }
            },
        );
    }

    /// Says whether it is gone.
    pub(crate) fn discard_lost_work(&mut self, work: &LostWork) -> bool {
        let removed = work.claim.remove().inspect_err(|error| {
            self.report_failure("The work was not discarded", disk::trouble(work.claim.journal(), error));
        });
        self.files.recovery.waiting = self.lost_maps().saturating_sub(removed.is_ok().into());
        removed.is_ok()
    }

    /// Opens the map as it was last saved, with the lost work as one step on top.
    pub(super) fn recover(&mut self, work: &LostWork) {
        let Entry { origin, map, tally } = &work.entry;
        self.take_up(Origin { path: origin.path.clone(), map: origin.map.clone() });
        match &work.file {
            FileState::Same => {}
            FileState::Changed(Some(theirs)) => self.document.mark_saved(Map::clone(theirs)),
            _ => self.mark_unsaved(),
        }
        self.files.journal.iter_mut().for_each(|journal| journal.inheritance = Some(work.claim.clone()));
        self.edit("Recovery", |present| {
            present.clone_from(map);
            Ok(())
        });
        (self.files.steps, self.palette.symmetry) = (tally.steps, map.info().symmetry);
        self.write_journal();
        self.files.recovery.waiting = self.lost_maps().saturating_sub(1);
        self.say("Your work is back, as one step. It is not saved yet");
    }
}
