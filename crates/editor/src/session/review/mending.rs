//! What can be done about findings: fixing them, accepting them as intended, and reopening them.

use highground::edit::EditError;
use highground::edit::checks::Finding;
use highground::map::{AcceptedFinding, Fixed, Map, MapError, Point};

use super::Freshness;
use super::watch::{aside, pathing_of};
use crate::session::Session;
use crate::session::jobs::Notice;

/// Twins under a turn that the grid cannot follow are rounded.
const SAME_PLACE: Fixed = Fixed::from_raw(64);

const NO_FIX: &str = "No finding has a fix";

/// What Fix all would do, for the user to agree to.
pub(crate) struct FixPlan {
    /// Each with its fix.
    pub(crate) fixed: Vec<Finding>,
    /// How many findings it leaves.
    pub(crate) left: usize,
    before: Map,
    after: Map,
}

impl Session {
    /// Why nothing can be done about the findings that are listed.
    pub(crate) fn mending_refusal(&self) -> Option<&'static str> {
        self.free_change_refusal().or(match self.freshness() {
            Freshness::Current => None,
            Freshness::Coming => Some("The map is being checked"),
            Freshness::Waiting => Some("The map has changed; check it again first"),
        })
    }

    pub(crate) fn fix_all_refusal(&self) -> Option<&'static str> {
        if let Some(reason) = self.free_change_refusal() {
            return Some(reason);
        } else if self.review.fixing.is_running() {
            return Some("The fixes are being worked out");
        }
        // It checks the map for itself, so a report that is behind is no reason to wait.
        let is_current = self.review.is_watching && self.review.behind_since.is_none();
        let report = self.review.report.as_ref().filter(|_| is_current)?;
        report.findings.iter().all(|finding| finding.fix.is_none()).then_some(NO_FIX)
    }

    pub(crate) fn fix(&mut self, finding: &Finding) {
        if let Some(fix) = &finding.fix {
            self.mend(fix.description(), format!("Done: {}", fix.description()), |map| fix.apply(map));
        }
    }

    pub(crate) fn accept(&mut self, finding: &Finding) {
        self.mend("Accept finding", "Accepted as intended".into(), |map| finding.accept(map));
    }

    pub(crate) fn reopen(&mut self, finding: &Finding) {
        self.mend("Reopen finding", "Reopened".into(), |map| reopen(finding, map));
    }

    /// Works the fixes out behind the frame, and then lists them.
    pub(crate) fn plan_fixes(&mut self) {
        let (mut fork, older) = (self.document.fork(), self.review.pathing.clone());
        let checks = self.checks.clone();
        let plan = move || -> Result<_, EditError> {
            let before = fork.map().clone();
            let fixes = checks.fix_all(&pathing_of(&before, fork.pack().clone(), older))?;
            fixes.apply(&mut fork)?;
            let left = fixes.remaining.iter().map(|finding| finding.parts().len()).sum();
            let has_risky = fixes.remaining.iter().any(|finding| finding.fix.is_some());
            Ok((FixPlan { fixed: fixes.fixed, left, before, after: fork.map().clone() }, has_risky))
        };
        self.review.fixing = self.start_job(
            Notice::Cancellable("Working out the fixes".into()),
            |_| aside(plan),
            |session, plan| match plan {
                Ok((plan, _)) if !plan.fixed.is_empty() => session.open_dialog(plan),
                Ok((_, true)) => session.warn("Each fix would bring a new finding, so try them one by one"),
                Ok((_, false)) => session.say(NO_FIX),
                Err(error) => session.report_failure("The findings could not be fixed", error.to_string()),
            },
        );
    }

    pub(crate) fn carry_out(&mut self, plan: &FixPlan) {
        if *self.document.map() != plan.before {
            return self.warn("The map has changed since the fixes were worked out; use Fix all again");
        }
        self.mend("Fix all", "Made all the fixes as one step".into(), |map| {
            map.clone_from(&plan.after);
            Ok(())
        });
    }

    fn mend(&mut self, name: &str, news: String, change: impl FnOnce(&mut Map) -> Result<(), MapError>) {
        if !self.refuses(Self::free_change_refusal) && self.edit(name, change) {
            self.say(news);
            self.check_now();
        }
    }
}

/// Forgets the accepted place that stands for a finding, and that place's twins.
fn reopen(finding: &Finding, map: &mut Map) -> Result<(), MapError> {
    let info = map.info();
    let twins = info.symmetry.twins(map.layout(), info.symmetry_center);
    let mut places: Vec<Option<Point>> = Vec::new();
    for part in finding.parts() {
        let alike = info.accepted_findings.iter().filter(|accepted| accepted.code == part.code);
        let nearest = part.at.and_then(|at| {
            alike.filter_map(|accepted| accepted.at).min_by_key(|place| place.distance_squared(at))
        });
        places.extend(twins.iter().map(|twin| nearest.map(|place| twin.point(place))));
    }
    let is_meant = |accepted: &AcceptedFinding| {
        let is_here = |place: &Option<Point>| match (*place, accepted.at) {
            (Some(place), Some(at)) => at.is_within(SAME_PLACE, place),
            (place, at) => place == at,
        };
        accepted.code == finding.code && places.iter().any(is_here)
    };
    map.edit_info(|info| info.accepted_findings.retain(|accepted| !is_meant(accepted)))
}
