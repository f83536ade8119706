//! Every object is on the map, and every tree has ground under it.

use highground_map::{Cell, Fixed, Map, Object, ObjectKind, Point};

use super::fix::is_dispensable;
use super::wording::describe;
use super::{Finding, Fix, Severity, Survey};
use crate::twinning::is_on_map;

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let findings = survey.map().objects().iter().filter_map(|(id, object)| {
        let (fault, what) = (fault(survey.map(), object)?, describe(object));
        let fix = is_dispensable(object).then(|| Fix::removing(format!("Remove the {what}"), vec![id]));
        let finding = Finding::new(Severity::Warning, "object-off-map", format!("The {what} {fault}."));
        Some(finding.at(object.position).with_fix(fix))
    });
    findings.collect()
}

pub(super) fn fault(map: &Map, object: &Object) -> Option<&'static str> {
    let (layout, at) = (map.layout(), object.position);
    let reaches_map = || {
        let extent = layout.extent();
        let nearest = Point { x: at.x.clamp(Fixed::ZERO, extent.x), z: at.z.clamp(Fixed::ZERO, extent.z) };
        map.objects().regions_at(nearest).any(|(_, region)| region == object)
    };
    let is_hole = |cell: Cell| map.surface().cell(cell).is_none_or(|shape| shape.is_hole);
    match object.kind {
        // It has a check of its own.
        ObjectKind::Start(_) => None,
        ObjectKind::Region(_) if layout.contains(at) || reaches_map() => None,
        _ if !is_on_map(layout, object) => Some("is off the map"),
        // Decor over a hole is how a cave or a well is made.
        ObjectKind::Tree(_) if layout.squares_touching(1, at).sites().all(is_hole) => {
            Some("hangs over a hole")
        }
        _ => None,
    }
}
