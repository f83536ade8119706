//! What each base is like: how far its workers walk, and from where they can be shot at.

use glam::DVec2;
use highground_map::Point;

use super::economy::{Economy, HALL_REACH, Site};
use super::field::Field;
use super::frame::{SQUARE, hundredths};
use super::grid::{Grid, Place};
use super::moves::Moves;
use super::results::Base;
use super::route::Route;
use crate::Flags;

/// How far from a resource higher ground threatens it, in metres.
const RANGE: f64 = 16.0;
/// How near to a base's middle a walk must come.
const HALL_RADIUS: f64 = 3.0;

/// A base, and the squares of the high ground that has its resources in range, in order.
pub(super) fn describe(grid: &Grid, economy: &Economy, site: &Site) -> (Base, Vec<usize>) {
    let overlook = overlook(grid, economy, site);
    let resources = site.resources.iter().map(|&resource| economy.resources[resource].at.to_dvec2());
    let middle = || resources.sum::<DVec2>() / site.resources.len() as f64;
    let base = Base {
        name: site.name.clone(),
        at: site.hall.map_or_else(middle, Point::to_dvec2).to_array().map(hundredths),
        resources: site.resources.clone(),
        harvest_distances: site.hall.map(|hall| harvest(grid, economy, site, hall)).unwrap_or_default(),
        overlooking_ground: grid.frame.square_metres(overlook.len() as f64),
    };
    (base, overlook)
}

/// Where a walk to a base's hall ends.
pub(super) fn hall_place(grid: &Grid, hall: Point) -> Place {
    let on = grid.place_on(hall, Flags::WALKABLE);
    if on.doors.is_empty() { grid.place_near(hall, grid.frame.scaled(HALL_RADIUS)) } else { on }
}

/// Only the ground around the base is searched.
fn harvest(grid: &Grid, economy: &Economy, site: &Site, hall: Point) -> Vec<Option<f64>> {
    let resources = site.resources.iter().map(|&resource| &economy.resources[resource]);
    let spot = grid.frame.spot(hall);
    let within = |reach: u32| -> Vec<_> {
        let grid = grid.window(grid.frame.near(spot, reach));
        let (moves, hall) = (Moves::over(&grid, Flags::WALKABLE), grid.place_on(hall, Flags::WALKABLE));
        let field = Field::spread(&moves, [&hall]);
        let walk = |to: Place| Some(Route::find(&moves, &field, &hall, &to)?.length);
        resources.clone().map(|resource| walk(grid.place_near(resource.at, resource.reach))).collect()
    };
    let Some(farthest) = resources.clone().map(|it| grid.frame.between(spot, grid.frame.spot(it.at))).max()
    else {
        return Vec::new();
    };
    // A walk no longer than the window's reach cannot have a shorter one outside it.
    let (near, far) = (farthest + farthest / 2 + 2 * SQUARE, grid.frame.scaled(3.0 * HALL_REACH));
    let mut walks = within(near);
    if !walks.iter().all(|walk| walk.is_some_and(|length| length <= near)) {
        walks = within(far + grid.frame.scaled(HALL_RADIUS));
    }
    let metres =
        |walk: Option<u32>| walk.filter(|&length| length <= far).map(|length| grid.frame.metres(length));
    walks.into_iter().map(metres).collect()
}

fn overlook(grid: &Grid, economy: &Economy, site: &Site) -> Vec<usize> {
    let (frame, range, mut squares) = (&grid.frame, grid.frame.scaled(RANGE), Vec::new());
    for at in site.resources.iter().map(|&resource| economy.resources[resource].at) {
        let (spot, level) = (frame.spot(at), grid.level_at(at).unwrap_or(u8::MAX));
        let is_overlook = |&square: &[i32; 2]| {
            let index = frame.index(square);
            grid.levels[index] > level
                && grid.is_walkable(index)
                && frame.between(spot, frame.center(square)) <= range
        };
        squares.extend(frame.near(spot, range).sites().filter(is_overlook).map(|square| frame.index(square)));
    }
    squares.sort();
    squares.dedup();
    squares
}
