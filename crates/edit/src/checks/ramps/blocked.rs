//! Nothing but its own width keeps a unit from crossing a ramp.

use std::collections::{BTreeMap, BTreeSet};

use highground_map::{Cell, Fixed, ObjectId, ObjectKind, Point, Rect};
use highground_nav::Flags;

use super::Ramps;
use super::crossing::{Crossing, Crossings};
use crate::checks::survey::{Mask, walkable};
use crate::checks::{Finding, Fix};
use crate::text::counted;

const CODE: &str = "ramp-blocked";

pub(super) fn by_terrain(ramps: &Ramps, ramp: usize, terrain: &Crossing) -> Option<Finding> {
    let has_both_ends = terrain.ends.is_some_and(|[low, high]| low < high);
    let message = match terrain.passes[0] {
        false if ramps.has_any(ramp, Flags::STEEP) => {
            "This ramp is too steep to walk on; smooth the ground under it."
        }
        false if has_both_ends && ramps.has_any(ramp, Flags::DEEP) => "This ramp is blocked by deep water.",
        _ => return None,
    };
    Some(ramps.warning(ramp, CODE, message))
}

/// Judges the `sound` ramps against what their `terrain` would let through.
pub(super) fn by_objects(
    ramps: &Ramps,
    crossings: &Crossings,
    sound: &[usize],
    terrain: &[Crossing],
) -> Vec<Finding> {
    let (survey, actual) = (ramps.survey, crossings.over(&ramps.survey.walkable));
    let is_hindered =
        |now: &[Crossing], ramp: usize, size: usize| terrain[ramp].passes[size] && !now[ramp].passes[size];
    let is_blocked = |now: &[Crossing], ramp: usize| is_hindered(now, ramp, 0) || is_hindered(now, ramp, 1);
    let blocked: Vec<_> = sound.iter().copied().filter(|&ramp| is_blocked(&actual, ramp)).collect();
    let mut trees = trees_on(ramps, &blocked);
    let felled = (!trees.is_empty()).then(|| {
        let (mut pathing, mut map) = (survey.cleared.as_ref().clone(), survey.cleared.map().clone());
        trees.values().flatten().for_each(|&id| _ = map.remove_object(id));
        pathing.update(&map);
        crossings.over(&walkable(&pathing))
    });
    let findings = blocked.into_iter().map(|ramp| {
        let trees = trees.remove(&ramp).filter(|_| felled.as_ref().is_some_and(|now| !is_blocked(now, ramp)));
        let cause = if trees.is_some() { "trees" } else { "an object, a ground layer or a pathing override" };
        let who = if is_hindered(&actual, ramp, 0) { "" } else { " for the largest unit" };
        let fix = trees.map(|trees| Fix::removing(format!("Fell {}", counted(trees.len(), "tree")), trees));
        ramps.warning(ramp, CODE, format!("This ramp is blocked{who} by {cause}.")).with_fix(fix)
    });
    findings.collect()
}

/// The trees that stand on some ramps, or so near that the largest unit would brush them. `wanted` is sorted.
fn trees_on(ramps: &Ramps, wanted: &[usize]) -> BTreeMap<usize, Vec<ObjectId>> {
    let (survey, mut trees) = (ramps.survey, BTreeMap::<usize, Vec<ObjectId>>::new());
    if wanted.is_empty() {
        return trees;
    }
    let (layout, room) = (survey.map().layout(), Fixed::from(survey.unit_radii[1] + survey.square_side()));
    let mut cells = Mask::empty(layout.cells());
    wanted
        .iter()
        .flat_map(|&ramp| ramps.cells.sites::<Cell>(ramp))
        .for_each(|cell| cells.add(Rect::of(cell)));
    let side = layout.cell_size.raw();
    let around = cells.spread(1, (survey.pack().footprint_reach(survey.map()) + room).raw() / side + 2);
    let is_around = |at: Point| around.has(layout.cells().clamp([at.x.raw() / side, at.z.raw() / side]));
    let candidates = survey.map().objects().iter().filter(|(_, object)| is_around(object.position));
    for (id, object) in candidates.filter(|(_, object)| matches!(object.kind, ObjectKind::Tree(_))) {
        let Some(footprint) = survey.pack().footprint_of(object) else { continue };
        let cells =
            layout.cells_around(object.position, footprint.shape.reach() + room).intersection(layout.cells());
        let near: BTreeSet<_> = cells.sites::<Cell>().filter_map(|cell| ramps.cells.at(cell)).collect();
        for ramp in near.into_iter().filter(|ramp| wanted.binary_search(ramp).is_ok()) {
            trees.entry(ramp).or_default().push(id);
        }
    }
    trees
}
