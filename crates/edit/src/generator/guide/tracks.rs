//! The curves that a plan's ways follow.

use std::collections::BTreeSet;

use glam::DVec2;

use super::BaseSite;
use crate::field::Field;
use crate::generator::Setting;
use crate::generator::lines::{Outside, curve};
use crate::generator::plan::{Plan, Role};

/// Metres from the middle of a base to the front of its hall.
const DOORSTEP: f64 = 7.0;

/// Through one area: from a gate to another, or to its middle.
type Leg = (usize, usize, Option<usize>);

/// The lanes, and the tracks. `sites` has one for each area.
pub(super) fn lay(setting: &Setting, plan: &Plan, sites: &[BaseSite]) -> [Field<f32>; 2] {
    let (mut lanes, mut tracks) = (Outside::new(&setting.arena), Outside::new(&setting.arena));
    let usual = setting.taste.lane_width * plan.plenty().clamp(0.7, 1.5);
    let line = |(area, from, to): Leg| {
        let end = |border: usize| {
            let [here, there] = [area, plan.borders[border].beyond(area)].map(|area| plan.areas[area].middle);
            let gate = plan.borders[border].gate;
            (
                gate,
                ((here - gate).normalize_or_zero() + (gate - there).normalize_or_zero()).normalize_or_zero(),
            )
        };
        // Ways meet in front of a town hall.
        let front = if sites[area].role.is_base() { sites[area].facing } else { DVec2::ZERO };
        let door = (sites[area].at + DOORSTEP * front, 0.6 * front);
        let ((start, out), (finish, back)) = (end(from), to.map_or(door, end));
        let pull = 0.42 * start.distance(finish);
        curve([start, start + out * pull, finish + back * pull, finish])
    };
    let width = |border: usize| usual.min(plan.borders[border].room.max(4.5));
    for area in plan.leaders() {
        plan.exits(area).for_each(|border| lanes.add(&line((area, border, None)), width(border)));
    }
    for leg in worn(plan) {
        lanes.add(&line(leg), width(leg.1).min(leg.2.map_or(usual, width)));
        tracks.add(&line(leg), 0.0);
    }
    [lanes.finish(), tracks.finish()]
}

/// The routes between opponents, and the way to each base and lookout from the nearest of those.
fn worn(plan: &Plan) -> BTreeSet<Leg> {
    let mut legs = BTreeSet::new();
    let mut walk = |mut area: usize, borders: &[usize]| {
        let mut entered = None;
        for leaves in borders.iter().copied().map(Some).chain([None]) {
            match (entered, leaves) {
                (Some(from), Some(to)) => legs.extend([(area, from, Some(to))]),
                _ => legs.extend(entered.into_iter().chain(leaves).map(|border| (area, border, None))),
            }
            area = leaves.map_or(area, |border| plan.borders[border].beyond(area));
            entered = leaves;
        }
    };
    // With many players, all their routes would be a net that says nothing.
    let mut routes = plan.routes();
    routes.sort_by_key(|(_, borders)| borders.len());
    routes.iter().take(2).for_each(|(front, borders)| walk(*front, borders));
    let ways: Vec<_> = plan.with_role(Role::Main).into_iter().map(|main| plan.ways_from(main)).collect();
    for area in plan.leaders().filter(|&area| plan.areas[area].role != Role::Field) {
        let way = ways.iter().filter_map(|ways| ways.back_from(plan, area)).min_by_key(Vec::len);
        let exit = plan.exits(area).take(1).collect();
        walk(area, &way.filter(|way| !way.is_empty()).unwrap_or(exit));
    }
    legs
}
