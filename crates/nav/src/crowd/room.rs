//! The nearest place where a unit can stand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use highground_map::{Rect, Site, Texel};

use super::ground::Ground;
use crate::Flags;
use crate::pathing::tile::locate;
use crate::search::steps::STEPS;
use crate::search::{Goal, Target};

/// Costs, in which a straight step to the next pathing cell is 5 and a diagonal one 7.
const STEP_COSTS: [u32; 2] = [5, 7];
const WALL: u32 = 64 * STEP_COSTS[0];
const POCKET: u32 = WALL / 2;
/// Fewer open cells than this, with no way out, are a pocket.
const POCKET_CELLS: usize = 24;
/// How many cells away to look, in turn.
const REACHES: [i32; 3] = [8, 48, 256];

/// Near a finite point, which may be off the map.
pub(super) fn nearest(ground: &Ground, at: DVec2, is_free: impl Fn(DVec2) -> bool) -> Option<DVec2> {
    if let Some(here) = ground.footing(at).filter(|&here| is_free(here)) {
        return Some(here);
    }
    let (layout, square) =
        (ground.pathing.map().layout(), ground.passage.squares.clamp(ground.square_at(at)));
    let target = Target::new(ground.center(square).as_vec2());
    let open = Goal::new((&ground.passage, layout), (&target, Rect::of(square)), 0.0, true, |_| true)?;
    let is_far = Rect::of(square).grown(REACHES[1]).intersection(open.bounds).is_empty();
    let start = if is_far { open.bounds.sites().find(|&square| open.contains(square))? } else { square };
    let search = Search { ground, at, start, is_free };
    REACHES.into_iter().find_map(|reach| search.within(reach))
}

/// Dijkstra's search over all cells, open or not, in which it is dear to go into or over a wall.
struct Search<'a, F> {
    ground: &'a Ground<'a>,
    at: DVec2,
    start: Texel,
    is_free: F,
}

impl<F: Fn(DVec2) -> bool> Search<'_, F> {
    fn within(&self, reach: i32) -> Option<DVec2> {
        let Self { ground, start, .. } = *self;
        let area = Rect::of(start).grown(reach).intersection(ground.passage.squares);
        let most = if reach == REACHES[2] { u32::MAX } else { reach as u32 * STEP_COSTS[0] };
        let level =
            ground.level(if ground.square_at(self.at) == start { self.at } else { ground.center(start) });
        let (mut costs, mut best) = (vec![u32::MAX; area.area()], None);
        let mut waiting = BinaryHeap::from([Reverse((0, start.xz()))]);
        costs[area.index(start)] = 0;
        while let Some(Reverse((cost, [x, z]))) = waiting.pop() {
            let square = Texel { x, z };
            if cost > costs[area.index(square)] {
                continue;
            } else if best.is_some_and(|(least, _)| least <= cost) {
                break;
            } else if cost > most {
                return None;
            }
            if let Some(spot) = self.spot_in(square) {
                let cost = cost + if self.is_in_a_pocket(square) { POCKET } else { 0 };
                best = best.filter(|&(least, _)| least <= cost).or(Some((cost, spot)));
            }
            for (step, [x, z]) in STEPS.into_iter().enumerate() {
                let (next, plain) = (square.offset(x, z), cost + STEP_COSTS[step / 4]);
                if !area.contains(next) || costs[area.index(next)] <= plain {
                    continue;
                }
                let passed = [square, next, square.offset(x, 0), square.offset(0, z)];
                let enters_a_wall =
                    self.is_crossable(square) && !passed.iter().all(|&it| self.is_crossable(it));
                let climbs = passed.iter().any(|&it| self.flags(it).has(Flags::CLIFF))
                    && ground.level(ground.center(next)) != level;
                let cost = plain + WALL * (u32::from(enters_a_wall) + u32::from(climbs));
                if cost < costs[area.index(next)] {
                    costs[area.index(next)] = cost;
                    waiting.push(Reverse((cost, next.xz())));
                }
            }
        }
        best.map(|(_, spot)| spot)
    }

    /// A cell that is much larger than the unit has several.
    fn spot_in(&self, square: Texel) -> Option<DVec2> {
        let ground = self.ground;
        let across = ((ground.side / (2.0 * ground.radius)) as i32).clamp(1, 8);
        let spots = Rect::new([0, 0], [across; 2]).sites::<[i32; 2]>().filter_map(|part| {
            let offset = (DVec2::from(part.map(f64::from)) + 0.5) / f64::from(across) - 0.5;
            ground.footing(ground.center(square) + offset * ground.side).filter(|&spot| (self.is_free)(spot))
        });
        spots.min_by(|one, other| one.distance_squared(self.at).total_cmp(&other.distance_squared(self.at)))
    }

    fn is_in_a_pocket(&self, square: Texel) -> bool {
        let (mut found, mut done) = (vec![square], 0);
        while done < found.len() && found.len() < POCKET_CELLS {
            for [x, z] in &STEPS[..4] {
                let next = found[done].offset(*x, *z);
                if self.ground.passage.is_open(next) && !found.contains(&next) {
                    found.push(next);
                }
            }
            done += 1;
        }
        found.len() < POCKET_CELLS
    }

    /// For the smallest unit that moves like this one.
    fn is_crossable(&self, square: Texel) -> bool {
        let flags = self.flags(square);
        flags.without(self.ground.movement.opened_by()) != flags
    }

    fn flags(&self, square: Texel) -> Flags {
        let (tile, index) = locate(square);
        self.ground.pathing.tile(tile).flags[index]
    }
}
