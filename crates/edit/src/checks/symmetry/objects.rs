//! Every object has its twins. Under a turn that the grid cannot follow, only starts, bases and resources must, and
//! only nearly.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use highground_map::{Cell, Fixed, Object, ObjectKind, Point, Rect, Twin};
use rayon::prelude::*;

use super::likeness::{is_in_play, looks_alike, plays_alike};
use super::{Faults, twins};
use crate::checks::survey::Mask;
use crate::checks::wording::describe;
use crate::checks::{Finding, Severity, Survey, object_in_wall, object_off_map};
use crate::ground::bases::is_marker;
use crate::text::counted;
use crate::twinning::{bounds, is_on_map, is_same_place, is_same_sort};

/// Of a heap of like objects in one spot, only so many are tried as the twin of each.
const MOST_CANDIDATES: usize = 64;

#[derive(Clone, Copy)]
struct Departure<'a> {
    object: &'a Object,
    /// Where its twin should be.
    expected: Point,
    is_missing: bool,
    matters: bool,
    /// How many of its twins it departs from. The object that was edited alone departs from them all.
    count: usize,
}

pub(crate) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, (exact, loose)) = (survey.map(), twins(survey.map()));
    if exact.is_empty() && loose.is_empty() {
        return Vec::new();
    }
    let mut sorted: Vec<_> = map.objects().iter().map(|(_, object)| (spot(object), object)).collect();
    sorted.par_sort_by(|one, other| one.0.cmp(&other.0).then_with(|| sort(one.1).cmp(sort(other.1))));
    let departures = sorted.par_iter().filter_map(|&(_, object)| {
        let exactly = exact.iter().filter_map(|twin| compare(survey, &sorted, &exact, twin, object));
        let loosely = loose.iter().filter_map(|twin| compare_loosely(survey, twin, object));
        let departure = exactly.chain(loosely).reduce(|one, other| Departure {
            count: one.count + other.count,
            ..std::cmp::max_by_key(one, other, |it| (it.matters, it.is_missing))
        })?;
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
    let (faults, mut groups) =
        (Faults::new(map, cells, &[exact, loose].concat()), BTreeMap::<_, Vec<_>>::new());
    departures.into_iter().for_each(|it| groups.entry(faults.at(cell_of(&it))).or_default().push(it));
    groups.values().filter_map(|group| report(group)).collect()
}

fn report(group: &[Departure]) -> Option<Finding> {
    let worst = group
        .iter()
        .min_by_key(|it| (!it.matters, it.object.prototype().is_some(), Reverse(it.count), !it.is_missing))?;
    let fault = if worst.is_missing { "has no twin" } else { "is unlike its twin" };
    // The twins that it has left behind are in the group too.
    let others = match group
        .iter()
        .filter(|it| it.count >= worst.count && it.object.position != worst.expected)
        .count()
    {
        0 | 1 => String::new(),
        count => format!("; the same goes for {} nearby or opposite", counted(count - 1, "more object")),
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
    let alike = there
        .map(|&(_, other)| other)
        .filter(|other| is_same_sort(&expected, other) && is_same_place(&expected, other, Fixed::ZERO));
    // On an axis an object is its own twin, so it cannot face as every copy would.
    let is_on_axis = || exact.iter().any(|twin| twin.point(object.position) == object.position);
    let mut equals = alike
        .clone()
        .filter(|&other| *other == expected || plays_alike(pack, &expected, other, is_on_axis()));
    let has_equal = equals.clone().next().is_some();
    if equals.any(|other| *other == expected || looks_alike(&expected, other)) {
        return None;
    }
    let is_played = [object.position, expected.position]
        .iter()
        .any(|&at| !map.layout().squares_touching(1, at).intersection(map.playable()).is_empty());
    let is_missing = alike.clone().next().is_none();
    let matters = is_played && if is_missing { is_in_play(pack, object) } else { !has_equal };
    Some(Departure { object, expected: expected.position, is_missing, matters, count: 1 })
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
    (!has_twin).then_some(Departure { object, expected, is_missing: true, matters: true, count: 1 })
}
