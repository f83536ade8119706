//! Findings and fairness, worked out behind the frame as the map changes; the minimap; and the history.

mod history;
pub(crate) mod mending;
mod minimap;
#[cfg(test)]
mod tests;
pub(crate) mod watch;

use std::sync::Arc;
use std::time::{Duration, Instant};

use highground::edit::checks::{Checks, Finding};
use highground::prelude::{Analysis, Map, Pathing};

use self::minimap::Minimap;
use self::watch::{Watch, aside, pathing_of};
use super::Session;
use super::jobs::{Job, Notice};
use super::settings::SideTab;

/// In cells. Up to the first size a map is checked after each step, up to the second after a pause, and beyond it
/// on request.
const CHECKED_AT_ONCE: usize = 256 * 256;
const CHECKED_UNASKED: usize = 1024 * 1024;
/// For each [`CHECKED_AT_ONCE`] cells.
const PAUSE: Duration = Duration::from_millis(200);
/// A report that is behind for less than this does not say so, or it would flicker with every step.
const GRACE: Duration = Duration::from_millis(700);

/// What the checks and the analysis say of one version of the map.
pub(crate) struct Report {
    pub(crate) findings: Vec<Finding>,
    pub(crate) accepted: Vec<Finding>,
    pub(crate) analysis: Analysis,
    /// Without starts a map is not begun rather than broken, so that is not among the findings.
    pub(crate) has_starts: bool,
}

impl Report {
    fn of(pathing: &Pathing, checks: &Checks) -> Self {
        let has_starts = pathing.map().objects().starts().next().is_some();
        let mut findings = checks.run(pathing);
        findings.retain(|finding| has_starts || finding.code != "start-missing");
        Self { findings, accepted: checks.accepted(pathing), analysis: Analysis::of(pathing), has_starts }
    }

    /// With those that one line stands for.
    pub(crate) fn count(&self) -> usize {
        self.findings.iter().map(|finding| finding.parts().len()).sum()
    }

    /// There is none with fewer than two starts.
    pub(crate) fn fairness(&self) -> Option<f64> {
        (self.analysis.players.len() > 1).then_some(self.analysis.fairness)
    }
}

/// How a report stands to the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freshness {
    /// Or only a moment behind.
    Current,
    Coming,
    /// The map is too large to be checked unasked.
    Waiting,
}

#[derive(Default)]
pub(crate) struct Review {
    pub(crate) report: Option<Arc<Report>>,
    /// The finding that has a pin in the view.
    pub(crate) pinned: Option<Finding>,
    /// The two players whose shortest walk is drawn.
    pub(crate) route: Option<[u8; 2]>,
    pub(crate) minimap: Minimap,
    /// While nothing shows the report, it is left to fall behind.
    is_watching: bool,
    watch: Watch,
    /// The version that the last job was for.
    checked: u64,
    pathing: Option<Pathing>,
    job: Job,
    fixing: Job,
    is_requested: bool,
    last_change: Option<Instant>,
    behind_since: Option<Instant>,
    /// How many steps the history is on its way to.
    destination: Option<usize>,
}

/// Whether two findings, perhaps of different runs, are about one fault.
pub(crate) fn is_same(one: &Finding, other: &Finding) -> bool {
    (one.code, one.at) == (other.code, other.at)
}

fn cell_count(map: &Map) -> usize {
    map.layout().cells().area()
}

impl Session {
    pub(super) fn update_review(&mut self) {
        self.travel_on();
        let is_shown = self.settings.layout.shows_side && !self.maps.shows_start_screen;
        if is_shown {
            self.update_minimap();
        }
        self.review.is_watching = is_shown || self.overlays.needs_analysis();
        if self.review.is_watching {
            self.update_report();
        }
    }

    pub(super) fn forget_review(&mut self) {
        let old = std::mem::take(&mut self.review);
        [old.job, old.fixing, old.minimap.job].iter().for_each(Job::cancel);
    }

    pub(crate) fn show_tab(&mut self, tab: SideTab) {
        (self.settings.layout.shows_side, self.settings.layout.side_tab) = (true, tab);
        self.show_pack_panel(false);
    }

    /// Has the map checked with no pause, whatever its size.
    pub(crate) fn check_now(&mut self) {
        if self.review.behind_since.is_some() && !self.review.job.is_running() {
            // The last job may have failed.
            self.review.checked = 0;
        }
        self.review.is_requested = true;
        self.wake_within(Duration::ZERO);
    }

    pub(crate) fn freshness(&self) -> Freshness {
        let review = &self.review;
        match review.behind_since {
            None => Freshness::Current,
            Some(_) if self.waits_for_request() && !review.job.is_running() => Freshness::Waiting,
            Some(since) if since.elapsed() < GRACE && review.report.is_some() => Freshness::Current,
            Some(_) => Freshness::Coming,
        }
    }

    /// Flies to a finding and pins it, or takes the pin off the one that has it.
    pub(crate) fn visit_finding(&mut self, finding: &Finding) {
        let was_pinned = self.review.pinned.take().is_some_and(|pinned| is_same(&pinned, finding));
        if let Some(at) = finding.at.filter(|_| !was_pinned) {
            self.navigation.fly_to(self.document.map(), at.to_vec2(), 16.0);
            self.review.pinned = Some(finding.clone());
        }
    }

    fn waits_for_request(&self) -> bool {
        cell_count(self.document.map()) > CHECKED_UNASKED && !self.review.is_requested
    }

    fn update_report(&mut self) {
        let (review, map, now) = (&mut self.review, self.document.settled_map(), Instant::now());
        let is_unsettled = self.document.is_stroking() || review.destination.is_some();
        if review.watch.follow(map, self.document.pack()) {
            review.behind_since.get_or_insert(now);
            review.last_change = Some(now).filter(|_| review.report.is_some());
        } else if is_unsettled {
            review.last_change = Some(now);
        }
        let (cells, is_due) = (cell_count(map), review.checked != review.watch.version());
        review.is_requested &= is_due;
        let pause = match review.last_change {
            Some(change) if cells > CHECKED_AT_ONCE && !review.is_requested => {
                PAUSE.mul_f64(cells as f64 / CHECKED_AT_ONCE as f64).saturating_sub(now - change)
            }
            _ => Duration::ZERO,
        };
        if let Some(left) = review.behind_since.and_then(|since| GRACE.checked_sub(now - since)) {
            self.wake_within(left);
        }
        if is_due && !is_unsettled && !self.review.job.is_running() && !self.waits_for_request() {
            if pause.is_zero() { self.start_report() } else { self.wake_within(pause) }
        }
    }

    fn start_report(&mut self) {
        let (map, pack) = (self.document.settled_map().clone(), self.document.pack().clone());
        let (older, version) = (self.review.pathing.take(), self.review.watch.version());
        (self.review.checked, self.review.is_requested) = (version, false);
        let is_long = cell_count(&map) > CHECKED_UNASKED;
        let notice = if is_long { Notice::Cancellable("Checking the map".into()) } else { Notice::Quiet };
        let checks = self.checks.clone();
        let study = move || {
            let pathing = pathing_of(&map, pack, older);
            (Report::of(&pathing, &checks), pathing)
        };
        self.review.job = self.start_job(
            notice,
            |_| aside(study),
            move |session, (report, pathing)| {
                let review = &mut session.review;
                review.pinned = review.pinned.take().and_then(|pinned| {
                    let mut all = report.findings.iter().chain(&report.accepted);
                    all.find(|finding| is_same(finding, &pinned)).cloned()
                });
                (review.report, review.pathing) = (Some(Arc::new(report)), Some(pathing));
                review.behind_since.take_if(|_| version == review.watch.version());
            },
        );
    }
}
