//! Workers can walk to each resource.

use std::collections::{BTreeMap, BTreeSet};

use highground_map::pack::FootprintShape;
use highground_map::{Fixed, Object, Point, Texel};

use super::wording::describe;
use super::{Finding, Severity, Survey};
use crate::ground::bases::is_marker;

/// How far a resource can be from the base that it belongs to, at most.
const BASE_REACH: Fixed = Fixed::whole(16);

/// What several resources that nothing reaches have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Land(usize),
    Base(Point),
    Own(Point),
}

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let mut groups = BTreeMap::<Cause, Vec<&Object>>::new();
    for (resource, lands) in unreached(survey) {
        let at = resource.position;
        let bases = survey.map().objects().within(BASE_REACH, at).filter(|(_, it)| is_marker(it, "base"));
        let base = bases.map(|(_, base)| base.position).min_by_key(|base| base.distance_squared(at));
        let land = lands.into_iter().max_by_key(|&land| survey.lands.size(land));
        let cause = base.map(Cause::Base).or(land.map(Cause::Land)).unwrap_or(Cause::Own(at));
        groups.entry(cause).or_default().push(resource);
    }
    let findings = groups.into_values().filter_map(|resources| {
        let sum: glam::DVec2 = resources.iter().map(|resource| resource.position.to_dvec2()).sum();
        let middle = Point::from(sum / resources.len() as f64);
        let resource = resources.iter().min_by_key(|resource| resource.position.distance_squared(middle))?;
        let others = match resources.len() {
            1 => String::new(),
            count => format!(", or to {} more near it", count - 1),
        };
        let message = format!("No unit can walk to the {}{others}.", describe(resource));
        Some(
            Finding::new(Severity::Warning, "resource-unreached", message)
                .at(resource.position)
                .covering(256.0),
        )
    });
    findings.collect()
}

/// The resources on the map that no home land borders, each with the lands that do.
pub(super) fn unreached<'a>(survey: &'a Survey) -> impl Iterator<Item = (&'a Object, BTreeSet<usize>)> {
    let gap = survey.unit_radii[0] + survey.square_side() * 1.25;
    let on_map =
        survey.markers("resource").filter(|resource| survey.map().layout().contains(resource.position));
    on_map.filter_map(move |resource| {
        let footprint = survey.pack().footprint_of(resource);
        let shape = footprint.map_or(FootprintShape::Circle(Fixed::ZERO), |footprint| footprint.shape);
        let beside = survey.squares_near(shape, (resource.position, resource.yaw), gap);
        let beside = beside.filter(|&square| is_level_with(survey, resource.position, square));
        let lands: BTreeSet<_> = beside.filter_map(|square| survey.lands.at(square)).collect();
        (!lands.iter().any(|&land| survey.is_home[land])).then_some((resource, lands))
    })
}

/// Nothing is harvested across a wall.
fn is_level_with(survey: &Survey, resource: Point, square: Texel) -> bool {
    let (layout, surface) = (survey.map().layout(), survey.map().surface());
    let at = Point::from(layout.position(survey.square_lattice(), square));
    let step = |height: f32| (height - surface.footing(resource).to_f32()).abs();
    surface.level(at) == surface.level(resource)
        || survey
            .cleared
            .walking_height(at)
            .is_some_and(|height| step(height) < layout.level_height.to_f32() / 2.0)
}
