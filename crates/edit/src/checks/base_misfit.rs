//! The town hall fits at each base.

use std::collections::BTreeSet;

use super::hall::Hall;
use super::wording::describe;
use super::{Finding, Severity, Survey};

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let hall = Hall::new(survey);
    let starts: BTreeSet<_> = survey.map().objects().starts().map(|(_, _, start)| start.position).collect();
    let on_map = survey.markers("base").filter(|base| survey.map().layout().contains(base.position));
    let findings = on_map.filter_map(|base| {
        let at = base.position;
        // A player's first hall cannot wait for rocks to be destroyed.
        let (severity, pathing) = match starts.iter().any(|&start| hall.joins(start, at)) {
            true => (Severity::Error, survey.pathing()),
            false => (Severity::Warning, &*survey.cleared),
        };
        (!hall.fits(pathing, at)).then(|| {
            let (base, (obstacle, fix)) = (describe(base), hall.diagnose(pathing, at));
            let message = format!("The town hall does not fit at the {base}, because of {obstacle}.");
            Finding::new(severity, "base-misfit", message).at(at).with_fix(fix)
        })
    });
    findings.collect()
}
