//! Units can walk to each plateau and island that has room to build on. Ridges, pinnacles and woods are scenery.

use std::collections::BTreeSet;

use highground_nav::Flags;

use super::hall::Hall;
use super::survey::{Mask, middle};
use super::{Finding, Severity, Survey, unreached_resource};

/// Metres of open ground on each side of a town hall that make a place worth going to.
const ELBOW_ROOM: f64 = 2.0;
/// Half the side of the hall of a pack that has none, or only a small one.
const LEAST_HALF_HALL: f64 = 3.0;

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let [x, z] = Hall::new(survey).half_size;
    let half_side = x.max(z).to_f64().max(LEAST_HALF_HALL) + ELBOW_ROOM;
    let reach = (half_side / survey.square_side()).round() as usize;
    // A land with resources is reported by them.
    let told: BTreeSet<_> = unreached_resource::unreached(survey).flat_map(|(_, lands)| lands).collect();
    let is_large = |&land: &usize| survey.lands.size(land) > reach * reach;
    let suspects: Vec<_> = (0..survey.lands.count())
        .filter(|land| !survey.is_home[*land] && is_large(land) && !told.contains(land))
        .collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let buildable =
        Mask::from_fn(survey.walkable.sites, |square| survey.cleared.flags(square).has(Flags::BUILDABLE));
    let roomy = buildable.shrunk(&vec![reach as i32; reach + 1]);
    let findings = suspects.into_iter().filter_map(|land| {
        let plots = survey.lands.sites(land).filter(|&square: &[i32; 2]| roomy.has(square));
        plots.clone().next()?;
        let area = survey.area(survey.lands.size(land));
        let message =
            format!("No unit can walk to these {area:.0} m² of open ground, which have room for a base.");
        let at = middle(survey.map().layout(), survey.square_lattice(), plots);
        Some(Finding::new(Severity::Warning, "ground-unreached", message).at(at).covering(area))
    });
    findings.collect()
}
