//! The journal: a file that holds the unsaved work as of the last step, for as long as there is any.

pub(super) mod claim;
mod desk;
pub(super) mod format;
pub(super) mod writer;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use self::claim::Claim;
pub(crate) use self::desk::{Desk, Safety};
use self::format::{Entry, Tally};
use crate::session::Session;
use crate::session::jobs::Notice;

/// The frame that first shows a step gives the journal this long, which is enough for most steps. The window
/// marks any other as being written.
const PATIENCE: Duration = Duration::from_millis(1);
const RETRY_INTERVAL: Duration = Duration::from_secs(15);

pub(super) struct Journal {
    pub(super) folder: PathBuf,
    /// A lost journal whose work the next entry carries on.
    pub(super) inheritance: Option<Arc<Claim>>,
    desk: Arc<Desk>,
    has_new_entry: bool,
    /// Set for as long as writing fails.
    retry_at: Option<Instant>,
}

impl Journal {
    pub(super) fn new(folder: PathBuf) -> Self {
        let desk = Desk::new(folder.clone()).into();
        Self { folder, inheritance: None, desk, has_new_entry: false, retry_at: None }
    }

    /// Removes its file, before this returns.
    pub(super) fn close(self) {
        self.desk.leave(None, None);
        self.desk.work();
    }
}

impl Session {
    /// Whether the work would outlive a crash.
    pub(crate) fn safety(&self) -> Safety {
        self.files.journal.as_ref().map_or(Safety::NothingUnsaved, |journal| journal.desk.safety())
    }

    /// The way to the unsaved work for when the session itself is out of reach.
    pub(crate) fn journal_desk(&self) -> Option<Arc<Desk>> {
        Some(self.files.journal.as_ref()?.desk.clone())
    }

    /// Has the journal brought up to date, behind the frame.
    pub(crate) fn write_journal(&mut self) {
        let (is_kept, files) = (self.is_kept_by_server(), &mut self.files);
        let Some(journal) = &mut files.journal else { return };
        // While a save or a stroke is under way, the document cannot tell whether the last step is in the file.
        let is_unsaved =
            files.saving.is_running() || self.document.is_stroking() || self.document.has_unsaved_changes();
        let entry = (is_unsaved && !is_kept).then(|| Entry {
            origin: files.origin.clone(),
            map: files.latest.clone(),
            tally: Tally { steps: files.steps, time: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() },
        });
        journal.has_new_entry = true;
        if journal.desk.leave(entry, journal.inheritance.take()) {
            let desk = journal.desk.clone();
            self.start_job(Notice::Quiet, move |_| desk.work(), |_, ()| {});
        }
    }

    pub(super) fn update_journal(&mut self) {
        let Some(journal) = &mut self.files.journal else { return };
        if std::mem::take(&mut journal.has_new_entry) {
            journal.desk.wait(PATIENCE);
        }
        let (now, desk) = (Instant::now(), journal.desk.clone());
        match (desk.safety(), journal.retry_at) {
            (Safety::Failed(_), Some(time)) if now < time => self.wake_within(time - now),
            (Safety::Failed(cause), earlier) => {
                journal.retry_at = Some(now + RETRY_INTERVAL);
                self.wake_within(RETRY_INTERVAL);
                match earlier {
                    Some(_) => _ = self.start_job(Notice::Quiet, move |_| desk.work(), |_, ()| {}),
                    None => self.warn(format!(
                        "A crash would lose your unsaved changes, so save often. The journal cannot be written: {cause}"
                    )),
                }
            }
            (Safety::Kept, Some(_)) => {
                journal.retry_at = None;
                self.say("The journal has caught up, so your work is safe again");
            }
            // The next step may fail in the same way, which is no news.
            _ => {}
        }
    }
}
