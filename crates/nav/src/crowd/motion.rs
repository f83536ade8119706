//! What one unit wants in a tick, and what comes of it.

use glam::DVec2;

use super::UnitStatus;
use super::bodies::{Body, Role};
use super::ground::Ground;
use super::member::Member;
use super::trip::Trip;

/// In radii, how near to its place a unit has arrived, and how far from it one goes back.
const ARRIVED: f64 = 0.05;
const DISPLACED: f64 = 0.3;
/// Seconds for which a unit is left alone before it goes back, and after which it has failed if it is held up.
const RETURNS_AFTER: [f64; 2] = [0.8, 1.6];
/// Below this share of its speed, a unit is held up.
const HELD_UP: f64 = 0.3;
/// How much a squeeze tightens in a second of being held up head on, and how much it loosens in any other.
const SQUEEZING: [f64; 2] = [0.8, 0.4];
/// Seconds without gaining ground after which a unit starts to slip through all others, and after which it does so
/// freely. This is why no jam lasts.
const SLIPS_AFTER: [f64; 2] = [8.0, 14.0];
/// Those after which it follows its path exactly, unless others would push it off each turn.
const EXACT_AFTER: f64 = 2.0;
/// What a second in a queue counts for.
const QUEUEING: f64 = 0.3;

impl Member {
    pub(super) fn body(&mut self, ground: Option<&Ground>) -> Body {
        let is_returning = self.trip.is_none() && self.left_alone >= RETURNS_AFTER[0];
        if let Some(ground) = ground.filter(|ground| is_returning && !ground.sees(self.at, self.place)) {
            self.fail_to_return(ground);
        }
        let mut body = Body::resting(self);
        let aim = if let Some(trip) = &self.trip {
            let [first, last] = SLIPS_AFTER;
            (body.role, body.squeeze, body.is_careful) = (Role::Travelling, trip.squeeze, trip.is_careful());
            body.slip = ((trip.stalled - first) / (last - first)).clamp(0.0, 1.0);
            trip.aim().unwrap_or(self.at)
        } else if self.left_alone >= RETURNS_AFTER[0] {
            body.role = Role::Returning;
            self.place
        } else {
            return body;
        };
        body.distance = self.at.distance(aim);
        body.heading = (aim - self.at).normalize_or_zero();
        body
    }

    pub(super) fn advance(&mut self, body: &Body, ground: &Ground, seconds: f64) {
        let (from, by) = (self.at, body.velocity * seconds + body.shove);
        if by != DVec2::ZERO {
            self.at = ground.slide(from, by.clamp_length_max(self.speed * seconds));
        }
        self.velocity = (self.at - from) / seconds;
        let is_held_up = self.velocity.dot(body.heading) < HELD_UP * self.speed;
        let radius = self.radius.max(ground.side / 16.0);
        let is_within = |radii: f64| self.at.distance(self.place) <= radii * radius;
        if let Some(trip) = &mut self.trip {
            let squeezing = if body.is_opposed && is_held_up { SQUEEZING[0] } else { -SQUEEZING[1] };
            trip.squeeze = (trip.squeeze + squeezing * seconds).clamp(0.0, 1.0);
            trip.stalled = match trip.gains_ground(self.at, (radius / 2.0).min(self.speed), seconds) {
                // One that slips goes on doing so for some steps, or it would be thrown back at once.
                true if trip.stalled > SLIPS_AFTER[0] => trip.stalled.min(SLIPS_AFTER[1]) - 1.0,
                true => 0.0,
                false => trip.stalled + seconds * if body.is_queueing { QUEUEING } else { 1.0 },
            };
            trip.is_exact = trip.stalled > if body.is_crowded { SLIPS_AFTER[1] } else { EXACT_AFTER };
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
                self.fail_to_return(ground);
            }
        }
    }

    /// One that was ordered to its place travels there again, a few times. Else it stays where it is.
    fn fail_to_return(&mut self, ground: &Ground) {
        match &self.party {
            Some(_) if self.returns_left > 0 => {
                (self.trip, self.left_alone) = (Some(Trip::direct()), 0.0);
                self.returns_left -= 1;
            }
            Some(party) if !party.is_at_goal(ground, self.at) => self.halt(UnitStatus::Blocked),
            _ => self.halt(self.outcome),
        }
    }
}
