//! Each start is on ground where units can stand and the town hall can be built.

use super::hall::Hall;
use super::wording::ordinal;
use super::{Finding, Severity, Survey};
use crate::ground::bases::is_marker;

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, pathing, hall) = (survey.map(), survey.pathing(), Hall::new(survey));
    let findings = map.objects().starts().filter_map(|(player, _, start)| {
        let at = start.position;
        let finding = |fault: String| {
            Finding::new(
                Severity::Error,
                "start-ground",
                format!("The start of player {} {fault}.", ordinal(player)),
            )
            .at(at)
        };
        if !map.layout().contains(at) {
            return Some(finding("is off the map".into()));
        }
        let nearby = map.objects().within(hall.half_size[0] + hall.half_size[1], at);
        let bases =
            nearby.filter(|(_, object)| is_marker(object, "base") && map.layout().contains(object.position));
        // On a base the hall goes there, and the base's own check reports it.
        let fault = match bases.map(|(_, base)| hall.fits(pathing, base.position)).min() {
            Some(true) if !pathing.is_walkable(at) => "is where no unit can stand",
            None if !hall.fits(pathing, at) => "has no room for the town hall",
            _ => return None,
        };
        let (obstacle, fix) = hall.diagnose(pathing, at);
        Some(finding(format!("{fault}, because of {obstacle}")).with_fix(fix))
    });
    findings.collect()
}
