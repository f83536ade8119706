//! The walks and flights from every start.

use glam::DVec2;
use highground_map::{Map, Symmetry};
use rayon::prelude::*;

use super::bases::hall_place;
use super::economy::Economy;
use super::field::{Field, UNREACHED};
use super::frame::SQUARE;
use super::grid::{Grid, Place};
use super::moves::Moves;
use super::route::{self, Route};
use super::territory::Claim;
use crate::Flags;

/// Fields are worked out side by side only while they have no more squares than this in all.
const SQUARES_AT_ONCE: usize = 40 << 20;

pub(super) struct Walks {
    /// From whichever start is nearest.
    pub(super) nearest: Field,
    pub(super) center: Place,
    /// For each start.
    pub(super) from: Vec<FromStart>,
}

pub(super) struct FromStart {
    pub(super) place: Place,
    pub(super) to_starts: Vec<Option<Route>>,
    pub(super) to_center: Option<u32>,
    pub(super) to_resources: Vec<Option<u32>>,
    pub(super) to_bases: Vec<Option<u32>>,
    pub(super) claim: Claim,
}

impl Walks {
    pub(super) fn of(map: &Map, grid: &Grid, economy: &Economy) -> Self {
        let moves = Moves::over(grid, Flags::WALKABLE);
        let starts: Vec<_> = economy.starts.iter().map(|it| grid.place_on(it.at, Flags::WALKABLE)).collect();
        let resources: Vec<_> = economy.resources.iter().map(|it| grid.place_near(it.at, it.reach)).collect();
        let halls: Vec<_> = economy.bases.iter().map(|base| Some(hall_place(grid, base.hall?))).collect();
        let nearest = Field::spread(&moves, &starts);
        let center = center(map, grid, &nearest);
        let from = for_each_field(&moves, &starts, |place, field| {
            let walk = |to: &Place| route::length(&moves, field, place, to);
            let to_resources: Vec<_> = resources.iter().map(walk).collect();
            let to_bases = economy.bases.iter().zip(&halls).map(|(base, hall)| match hall {
                Some(hall) => walk(hall),
                None => base.resources.iter().filter_map(|&resource| to_resources[resource]).min(),
            });
            FromStart {
                place: place.clone(),
                to_starts: starts.iter().map(|other| Route::find(&moves, field, place, other)).collect(),
                to_center: walk(&center),
                to_bases: to_bases.collect(),
                to_resources,
                claim: Claim::new(&grid.frame, field, &nearest),
            }
        });
        Self { nearest, center, from }
    }

    /// The shorter of the routes there and back.
    pub(super) fn between(&self, one: usize, other: usize) -> Option<Route> {
        let mut back = self.from[other].to_starts[one].clone()?;
        back.turns.reverse();
        Some(back.min(self.from[one].to_starts[other].clone()?))
    }
}

/// The length of the flight from each start to each.
pub(super) fn flights(grid: &Grid, economy: &Economy) -> Vec<Vec<Option<u32>>> {
    let starts: Vec<_> = economy.starts.iter().map(|it| grid.place_on(it.at, Flags::FLYABLE)).collect();
    let flyable = grid.flags.iter().filter(|flags| flags.has(Flags::FLYABLE)).count();
    if flyable == grid.frame.inner().area() {
        let straight = |from: &Place, to: &Place| {
            (!from.doors.is_empty() && !to.doors.is_empty()).then(|| grid.frame.between(from.spot, to.spot))
        };
        return starts.iter().map(|from| starts.iter().map(|to| straight(from, to)).collect()).collect();
    }
    let moves = Moves::over(grid, Flags::FLYABLE);
    for_each_field(&moves, &starts, |from, field| {
        starts.iter().map(|to| Some(Route::find(&moves, field, from, to)?.length)).collect()
    })
}

fn for_each_field<T: Send>(
    moves: &Moves,
    starts: &[Place],
    read: impl Fn(&Place, &Field) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::new();
    for starts in starts.chunks((SQUARES_AT_ONCE / moves.frame.len()).max(1)) {
        results.par_extend(
            starts.par_iter().with_max_len(1).map(|start| read(start, &Field::spread(moves, [start]))),
        );
    }
    results
}

/// Where nobody can stand at the centre, a walk ends anywhere on the rim of what lies there, and the rest is counted
/// straight. The rim is a broad one, so that no bump in a shore is every player's goal.
fn center(map: &Map, grid: &Grid, nearest: &Field) -> Place {
    let (frame, info, layout) = (&grid.frame, map.info(), map.layout());
    let playable = [map.playable().min, map.playable().max].map(|corner| DVec2::from(corner.map(f64::from)));
    let spot = frame.spot_at(match info.symmetry {
        Symmetry::None => playable[0].midpoint(playable[1]) * layout.cell_size.to_f64(),
        declared => declared.twins(layout, info.symmetry_center)[0].center(),
    });
    let reached = |reach| frame.within(spot, reach).filter(|&(index, _)| nearest.reaches(index));
    if nearest.0.iter().all(|&length| length == UNREACHED) {
        return Place { spot, doors: Vec::new() };
    }
    let mut reach = SQUARE;
    let least = loop {
        match reached(reach).map(|(_, rest)| rest).min() {
            Some(least) => break least,
            None => reach *= 2,
        }
    };
    let rim = if least <= SQUARE { SQUARE } else { least + least / 4 + frame.scaled(4.0) };
    Place { spot, doors: reached(rim).collect() }
}
