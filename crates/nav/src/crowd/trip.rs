//! Where one unit heads next on the way to its place.

use glam::DVec2;

use super::ground::Ground;
use super::route::{Gate, Route};
use crate::PathStatus;
use crate::search::Target;

/// Seconds for which a unit is careful after a search.
const CARE: f64 = 0.5;
/// In pathing cells. So near to a gate, a unit heads for the next one as soon as it can.
const SKIPPING_RANGE: f64 = 12.0;

#[derive(Clone, Default)]
pub(super) struct Trip {
    pub(super) route: Route,
    /// The gate that it heads for. After the last comes its place.
    pub(super) next: usize,
    lane: f64,
    /// Its own way there, backwards. Empty until it has looked for one.
    turns: Vec<DVec2>,
    /// Whether it cannot see the next turn, and waits for a search.
    is_lost: bool,
    /// Whether it has no route though its place is far. If it gets lost it needs one, and not a search of its own.
    is_a_beeline: bool,
    pub(super) needs_a_route: bool,
    /// Seconds for which it is still careful.
    care: f64,
    /// The shortest that this way has been.
    shortest: f64,
    /// Seconds for which it has gained no ground.
    pub(super) stalled: f64,
    /// Whether it cuts no turn short. A path that is followed exactly always works.
    pub(super) is_exact: bool,
    /// From 0 to 1, how much of their distance it takes from those that come against it.
    pub(super) squeeze: f64,
}

impl Trip {
    pub(super) fn new(route: Route, lane: f64) -> Self {
        Self { route, lane, shortest: f64::INFINITY, ..Self::default() }
    }

    /// To a place that is near.
    pub(super) fn direct() -> Self {
        Self::new(Route::default(), 0.0)
    }

    /// To a place that is far, but in sight.
    pub(super) fn beeline() -> Self {
        Self { is_a_beeline: true, ..Self::direct() }
    }

    /// In place of one whose route is shut. It keeps its aim until it is given another.
    pub(super) fn diverted(&self) -> Self {
        Self { turns: self.aim().into_iter().collect(), needs_a_route: true, ..Self::direct() }
    }

    /// Whether it must keep to the line to its aim, since drifting has made it lose its way.
    pub(super) fn is_careful(&self) -> bool {
        self.care > 0.0 || self.is_exact
    }

    /// For when the map has changed.
    pub(super) fn forget_shut_turns(&mut self, ground: &Ground, place: DVec2) {
        let has_moved = self.is_past_all_gates() && self.turns.first() != Some(&place);
        let is_shut = self.turns.iter().any(|&turn| ground.footing(turn).is_none())
            || self.turns.array_windows().any(|&[to, from]| !ground.sees(from, to));
        let is_end_crowded = self.turns.first().is_some_and(|&end| ground.footing(end) != Some(end));
        if has_moved || is_end_crowded || is_shut {
            self.turns.clear();
        }
    }

    pub(super) fn aim(&self) -> Option<DVec2> {
        self.turns.last().copied()
    }

    pub(super) fn is_past_all_gates(&self) -> bool {
        self.next == self.route.len() && !self.needs_a_route
    }

    /// Whether nothing but its place is left to head for.
    pub(super) fn is_on_last_leg(&self) -> bool {
        self.is_past_all_gates() && self.turns.len() == 1
    }

    /// Moves on to the next gate or turn where it can. That is always tried close to one, and else only if it
    /// `looks_around`. Returns whether it needs a [search](Self::search).
    pub(super) fn look(&mut self, ground: &Ground, at: DVec2, place: DVec2, looks_around: bool) -> bool {
        if self.needs_a_route {
            return false;
        }
        let near = 2.0 * ground.radius + ground.side;
        while let Some(gate) = self.route.get(self.next)
            && (self.is_through(gate, ground, at, place, near)
                || looks_around && self.can_skip(gate, ground, at, place))
        {
            self.next += 1;
            self.turns.clear();
        }
        let Some(aim) = self.aim() else {
            let ends = self.ends(self.next, ground, place);
            let seen = ends.into_iter().find(|&end| ground.has_short_cut(at, end));
            self.turns.push(seen.unwrap_or(ends[1]));
            (self.is_lost, self.shortest) = (seen.is_none(), f64::INFINITY);
            return self.is_lost;
        };
        if looks_around || self.is_lost || at.distance_squared(aim) < near * near {
            let is_at = |turn| at.distance(turn) < near / 256.0;
            while let [.., after, turn] = self.turns[..]
                && (!self.is_exact || is_at(turn))
                && (ground.has_short_cut(at, after) || at.distance(turn) < near && ground.sees(at, after))
            {
                self.turns.pop();
            }
            let is_stuck_at = |turn| self.turns.len() > 1 && is_at(turn);
            self.is_lost = self.aim().is_some_and(|aim| is_stuck_at(aim) || !ground.sees(at, aim));
            self.needs_a_route = self.is_lost && self.is_a_beeline;
        }
        self.is_lost && !self.needs_a_route
    }

    /// Finds a way to the next gate, or to its place, and says whether there is one.
    pub(super) fn search(&mut self, ground: &Ground, at: DVec2) -> bool {
        let end = self.turns[0];
        let end = match self.route.get(self.next) {
            // The lanes of a gate can be cut off from its centre after it was made.
            Some(gate) if ground.component(end) != ground.component(at) => {
                ground.footing(gate.center).unwrap_or(gate.center)
            }
            _ => end,
        };
        let path = ground.path(at, Target::new(end.as_vec2()));
        self.turns.clear();
        self.turns.push(end);
        self.turns.extend(path.corners().rev().skip(1));
        // The last is where it stands.
        self.turns.truncate((self.turns.len() - 1).max(1));
        (self.is_lost, self.care) = (false, CARE);
        path.status == PathStatus::Success
    }

    /// Lets time pass, and says whether the way has become shorter than ever by `enough` metres.
    pub(super) fn gains_ground(&mut self, at: DVec2, enough: f64, seconds: f64) -> bool {
        let legs = self.turns.array_windows().map(|&[to, from]| from.distance(to));
        let length = legs.sum::<f64>() + self.aim().map_or(0.0, |aim| at.distance(aim));
        self.care = (self.care - seconds).max(0.0);
        let has_gained = length < self.shortest - enough && !self.is_lost;
        if has_gained {
            self.shortest = length;
        }
        has_gained
    }

    /// Its own point of a gate and the centre, or its place twice.
    fn ends(&self, gate: usize, ground: &Ground, place: DVec2) -> [DVec2; 2] {
        self.route.get(gate).map_or([place; 2], |gate| {
            let center = ground.footing(gate.center).unwrap_or(gate.center);
            [ground.footing(gate.in_lane(self.lane)).unwrap_or(center), center]
        })
    }

    fn can_skip(&self, gate: &Gate, ground: &Ground, at: DVec2, place: DVec2) -> bool {
        !self.turns.is_empty()
            && at.distance(gate.center) < SKIPPING_RANGE * ground.side
            && ground.has_short_cut(at, self.ends(self.next + 1, ground, place)[0])
    }

    fn is_through(&self, gate: &Gate, ground: &Ground, at: DVec2, place: DVec2, near: f64) -> bool {
        let (offset, range) = (at - gate.center, gate.width() + 3.0 * near);
        let has_crossed = offset.dot(gate.forward) > 0.0 && offset.length_squared() < range * range;
        let left = self.turns.first().map_or(f64::INFINITY, |&end| at.distance_squared(end));
        let sees_on = || self.ends(self.next + 1, ground, place).iter().any(|&end| ground.sees(at, end));
        has_crossed && ground.sees(at, gate.center)
            || left < near * near && (left < near * near / 256.0 || sees_on())
    }
}
