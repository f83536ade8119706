//! One tick of a crowd.

use glam::DVec2;

use super::bodies::{self, Body, Pair, Role};
use super::ground::Ground;
use super::member::Member;
use super::route::Route;
use super::trip::Trip;
use super::{Crowd, UnitStatus, avoidance, separation};

/// A unit checks its line of sight once in so many ticks.
const TICKS_A_LOOK: u64 = 4;
/// The short searches of one tick. Units that get none walk on, and come first in the next.
const SEARCHES: usize = 48;
/// In radii, how near to its place a unit has arrived, and how far from it one goes back.
const ARRIVED: f64 = 0.05;
const DISPLACED: f64 = 0.3;
/// Seconds for which a unit is left alone before it goes back, and after which it gives up if it is held up.
const RETURNS_AFTER: [f64; 2] = [0.8, 1.6];
/// Below this share of its speed, a unit is held up.
const HELD_UP: f64 = 0.3;
/// How much a squeeze tightens in a second of being held up head on, and how much it loosens in any other.
const SQUEEZING: [f64; 2] = [0.8, 0.4];
/// Seconds without gaining ground after which a unit starts to slip through all others, and after which it does so
/// freely. This is why no jam lasts.
const SLIPS_AFTER: [f64; 2] = [10.0, 16.0];

impl Crowd {
    pub(super) fn tick(&mut self, grounds: &[Option<Ground>], seconds: f64) {
        self.ticks += 1;
        self.look_ahead(grounds);
        let bodies =
            self.members.iter_mut().zip(grounds).map(|(member, ground)| member.body(ground.as_ref()));
        let mut bodies: Vec<_> = bodies.collect();
        let pairs = bodies::pairs(&self.members, &bodies);
        avoidance::steer(&mut bodies, &pairs, seconds);
        separation::push_apart(&mut bodies, &pairs, seconds);
        for ((member, body), ground) in self.members.iter_mut().zip(&bodies).zip(grounds) {
            if let Some(ground) = ground.as_ref().filter(|_| !member.is_stranded) {
                member.advance(body, ground, seconds);
            }
        }
        pairs.iter().for_each(|pair| self.trade_places(pair, grounds));
    }

    fn look_ahead(&mut self, grounds: &[Option<Ground>]) {
        let (first, mut searches) = (self.first_to_search.min(self.members.len()), 0);
        for index in (first..self.members.len()).chain(0..first) {
            let member = &mut self.members[index];
            let (Some(trip), Some(ground)) = (&mut member.trip, &grounds[index]) else { continue };
            let looks_around = (self.ticks + member.id.0).is_multiple_of(TICKS_A_LOOK);
            if trip.look(ground, member.at, member.place, looks_around) && searches < SEARCHES {
                (searches, self.first_to_search) = (searches + 1, index + 1);
                if !trip.search(ground, member.at) {
                    member.halt(UnitStatus::Blocked);
                }
            }
        }
    }

    /// Two units of a party trade places if that evens out their ways, so that none has to push through its own
    /// formation. The sum of the squares of all ways falls each time, so the trading ends.
    fn trade_places(&mut self, pair: &Pair, grounds: &[Option<Ground>]) {
        if pair.distance > 1.6 * pair.contact {
            return;
        }
        let Ok([one, other]) = self.members.get_disjoint_mut(pair.indices) else { return };
        let is_near_goal = |member: &Member| member.trip.as_ref().is_none_or(Trip::is_past_all_gates);
        if one.trip.is_none() && other.trip.is_none() || !is_near_goal(one) || !is_near_goal(other) {
            return;
        }
        let (Some(party), Some(its_party), Some(ground)) =
            (&one.party, &other.party, &grounds[pair.indices[0]])
        else {
            return;
        };
        // A worker that has arrived may have started its work.
        let may_leave = party.order.target.is_a_point() || one.trip.is_some() && other.trip.is_some();
        let gain = (other.at - one.at).dot(one.place - other.place);
        if party.number == its_party.number
            && may_leave
            && gain > one.radius * other.radius
            && ground.sees(one.at, other.at)
            && [(&one, &other), (&other, &one)].iter().any(|(it, to)| ground.sees(it.at, to.place))
            && ground.sees(one.at, other.place) == ground.sees(other.at, other.place)
            && ground.sees(other.at, one.place) == ground.sees(one.at, one.place)
        {
            std::mem::swap(&mut one.place, &mut other.place);
            std::mem::swap(&mut one.outcome, &mut other.outcome);
            [one, other].into_iter().for_each(|it| it.trip = Some(Trip::new(Route::default(), 0.0)));
        }
    }
}

impl Member {
    fn body(&mut self, ground: Option<&Ground>) -> Body {
        let mut body = Body::resting(self);
        let aim = if let Some(trip) = &self.trip {
            let [first, last] = SLIPS_AFTER;
            (body.role, body.squeeze) = (Role::Travelling, trip.squeeze);
            body.slip = ((trip.stalled - first) / (last - first)).clamp(0.0, 1.0);
            trip.aim().unwrap_or(self.place)
        } else if self.left_alone < RETURNS_AFTER[0] {
            return body;
        } else if ground.is_some_and(|ground| ground.sees(self.at, self.place)) {
            body.role = Role::Returning;
            self.place
        } else {
            self.halt(self.outcome);
            return body;
        };
        (body.heading, body.distance) = ((aim - self.at).normalize_or_zero(), self.at.distance(aim));
        body
    }

    fn advance(&mut self, body: &Body, ground: &Ground, seconds: f64) {
        let (from, by) =
            (self.at, (body.velocity * seconds + body.shove).clamp_length_max(self.speed * seconds));
        if by != DVec2::ZERO {
            self.at = ground.slide(from, by);
        }
        self.velocity = (self.at - from) / seconds;
        let is_held_up = self.velocity.dot(body.heading) < HELD_UP * self.speed;
        let is_within =
            |radii: f64| self.at.distance(self.place) <= radii * self.radius.max(ground.side / 16.0);
        if let Some(trip) = &mut self.trip {
            let squeezing = if body.is_opposed && is_held_up { SQUEEZING[0] } else { -SQUEEZING[1] };
            trip.squeeze = (trip.squeeze + squeezing * seconds).clamp(0.0, 1.0);
            trip.count_time(self.at, (self.radius / 2.0).min(self.speed), seconds);
            if trip.is_on_last_leg() && is_within(ARRIVED) {
                (self.trip, self.left_alone) = (None, 0.0);
            }
        } else if body.role == Role::Resting {
            let is_waiting = self.at == from && !is_within(DISPLACED);
            self.left_alone = if is_waiting { self.left_alone + seconds } else { 0.0 };
        } else if is_within(ARRIVED) {
            self.left_alone = 0.0;
        } else if is_held_up {
            self.left_alone += seconds;
            if self.left_alone > RETURNS_AFTER[1] {
                self.halt(self.outcome);
            }
        }
    }
}
