//! Every object has its twins. Under a turn that the grid cannot follow, only starts, bases and resources must, and
//! only nearly.

use std::collections::BTreeMap;

use highground_map::pack::FootprintShape;
use highground_map::{Cell, ContentPack, Fixed, Object, ObjectKind, Point, Rect, Twin};
use rayon::prelude::*;

use super::{Faults, twins};
use crate::checks::survey::{Mask, is_bridge, is_marker};
use crate::checks::wording::describe;
use crate::checks::{Finding, Severity, Survey, object_in_wall, object_off_map};
use crate::text::counted;
use crate::twinning::{bounds, is_on_map, is_same_place, is_same_sort, keep_identity};

/// Of a heap of like objects in one spot, only so many are tried as the twin of each.
const MOST_CANDIDATES: usize = 64;

struct Departure<'a> {
    object: &'a Object,
    /// Where its twin should be.
    expected: Point,
    is_missing: bool,
    matters: bool,
}

pub(crate) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, (exact, loose)) = (survey.map(), twins(survey.map()));
    if exact.is_empty() && loose.is_empty() {
        return Vec::new();
    }
    let mut sorted: Vec<_> = map.objects().iter().map(|(_, object)| (spot(object), object)).collect();
    sorted.sort_by(|one, other| one.0.cmp(&other.0).then_with(|| sort(one.1).cmp(sort(other.1))));
    let departures = sorted.par_iter().filter_map(|&(_, object)| {
        let exactly = exact.iter().filter_map(|twin| compare(survey, &sorted, &exact, twin, object));
        let departure = exactly.chain(loose.iter().filter_map(|twin| compare_loosely(survey, twin, object)));
        let departure = departure.max_by_key(|it| (it.matters, it.is_missing))?;
        // These have findings of their own, whose fixes may remove them.
        let is_told =
            object_off_map::fault(map, object).is_some() || object_in_wall::is_in_wall(survey, object);
        (!is_told).then_some(departure)
    });
    let departures: Vec<_> = departures.collect();

    let (all, mut cells) = (map.layout().cells(), Mask::empty(map.layout().cells()));
    let under = |it: &Departure| map.layout().squares_touching(1, it.object.position);
    let cell_of = |it: &Departure| all.clamp(Cell { x: under(it).min[0], z: under(it).min[1] });
    departures.iter().for_each(|it| cells.add(under(it).union(Rect::of(cell_of(it)))));
    let (faults, mut groups) = (Faults::new(cells, &exact), BTreeMap::<_, Vec<_>>::new());
    departures.into_iter().for_each(|it| groups.entry(faults.at(cell_of(&it))).or_default().push(it));
    groups.values().filter_map(|group| report(group)).collect()
}

fn report(group: &[Departure]) -> Option<Finding> {
    let worst =
        group.iter().min_by_key(|it| (!it.matters, it.object.prototype().is_some(), !it.is_missing))?;
    let fault = if worst.is_missing { "has no twin" } else { "is unlike its twin" };
    // Where twins merely differ, both are in the group.
    let others = match group.iter().filter(|it| it.object.position != worst.expected).count() {
        0 | 1 => String::new(),
        count => format!("; the same goes for {} near either place", counted(count - 1, "more object")),
    };
    let message = format!("The {} {fault} at {}{others}.", describe(worst.object), worst.expected);
    let severity = if worst.matters { Severity::Warning } else { Severity::Note };
    Some(Finding::new(severity, "asymmetric-object", message).at(worst.object.position))
}

/// Twice the middle of an object, which a road has in common with itself run backward.
fn spot(object: &Object) -> Point {
    match object.kind {
        ObjectKind::Road(_) => bounds(object).into_iter().sum::<glam::DVec2>().into(),
        _ => Point { x: object.position.x + object.position.x, z: object.position.z + object.position.z },
    }
}

fn sort(object: &Object) -> &str {
    match &object.kind {
        ObjectKind::Marker(marker) => &marker.kind,
        ObjectKind::Region(region) => &region.kind,
        _ => object.prototype().unwrap_or_default(),
    }
}

fn compare<'a>(
    survey: &Survey,
    sorted: &[(Point, &Object)],
    exact: &[Twin],
    twin: &Twin,
    object: &'a Object,
) -> Option<Departure<'a>> {
    let (map, pack, expected) = (survey.map(), survey.pack(), twin.object(object));
    if !is_on_map(map.layout(), &expected) {
        return None;
    }
    let (at, kind) = (spot(&expected), sort(&expected));
    let first = sorted.partition_point(|&(spot, other)| spot < at || (spot == at && sort(other) < kind));
    let there = sorted[first..].iter().take(MOST_CANDIDATES).take_while(|(spot, _)| *spot == at);
    let mut alike = there
        .map(|&(_, other)| other)
        .filter(|other| is_same_sort(&expected, other) && is_same_place(&expected, other, Fixed::ZERO));
    // On an axis an object is its own twin, so it cannot face as every copy would.
    let is_on_axis = || exact.iter().any(|twin| twin.point(object.position) == object.position);
    if alike.clone().any(|other| *other == expected || looks_alike(&expected, other, is_on_axis())) {
        return None;
    }
    let is_played = [object.position, expected.position]
        .iter()
        .any(|&at| !map.layout().squares_touching(1, at).intersection(map.playable()).is_empty());
    let is_missing = alike.clone().next().is_none();
    let matters = match is_missing {
        true => is_in_play(pack, object),
        false => !alike.any(|other| plays_alike(pack, &expected, other, is_on_axis())),
    };
    Some(Departure { object, expected: expected.position, is_missing, matters: matters && is_played })
}

fn looks_alike(expected: &Object, other: &Object, is_on_axis: bool) -> bool {
    let mut expected = expected.clone();
    keep_identity(&mut expected, other);
    match (&mut expected.kind, &other.kind) {
        (ObjectKind::Road(ours), ObjectKind::Road(theirs)) => {
            return (ours.width, ours.groundwork, &ours.material)
                == (theirs.width, theirs.groundwork, &theirs.material);
        }
        (ObjectKind::Decor(ours), ObjectKind::Decor(theirs)) => {
            ours.locked = theirs.locked;
            if is_on_axis {
                ours.roll = theirs.roll;
            }
        }
        (ObjectKind::Region(ours), ObjectKind::Region(theirs)) => ours.color = theirs.color,
        _ => {}
    }
    if is_on_axis {
        expected.yaw = other.yaw;
    }
    expected == *other
}

fn is_in_play(pack: &ContentPack, object: &Object) -> bool {
    match &object.kind {
        ObjectKind::Tree(_) | ObjectKind::Decor(_) => {
            pack.footprint_of(object).is_some() || is_bridge(pack, object)
        }
        ObjectKind::Road(road) => road.groundwork.levels,
        _ => !is_marker(object, "camera"),
    }
}

fn plays_alike(pack: &ContentPack, expected: &Object, other: &Object, is_on_axis: bool) -> bool {
    let footprint = pack.footprint_of(expected);
    let is_oblong = matches!(footprint.map(|footprint| footprint.shape), Some(FootprintShape::Box(_)));
    let lies_alike = is_on_axis || (expected.yaw - other.yaw).degrees() % 180.0 == 0.0;
    footprint == pack.footprint_of(other)
        && (lies_alike || !is_oblong)
        && match (&expected.kind, &other.kind) {
            _ if is_bridge(pack, expected) => {
                lies_alike && (expected.scale(), expected.lift) == (other.scale(), other.lift)
            }
            (ObjectKind::Decor(ours), ObjectKind::Decor(theirs)) => ours.destructible == theirs.destructible,
            (ObjectKind::Marker(ours), ObjectKind::Marker(theirs)) => ours.properties == theirs.properties,
            (ObjectKind::Region(ours), ObjectKind::Region(theirs)) => {
                (ours.shape, &ours.properties) == (theirs.shape, &theirs.properties)
            }
            _ => true,
        }
}

fn compare_loosely<'a>(survey: &Survey, twin: &Twin, object: &'a Object) -> Option<Departure<'a>> {
    let is_compared = matches!(object.kind, ObjectKind::Start(_))
        || is_marker(object, "base")
        || is_marker(object, "resource");
    let map = survey.map();
    let expected =
        is_compared.then(|| twin.point(object.position)).filter(|&at| map.layout().contains(at))?;
    // Enough for each copy to be snapped to the grid on its own.
    let slack = Fixed::ONE + map.layout().cell_size;
    let has_twin = map.objects().within(slack, expected).any(|(_, other)| is_same_sort(object, other));
    (!has_twin).then_some(Departure { object, expected, is_missing: true, matters: true })
}
