//! All that a crowd keeps about one unit.

use std::sync::Arc;

use glam::DVec2;
use highground_map::Seed;

use super::ground::Ground;
use super::party::Party;
use super::trip::Trip;
use super::{Unit, UnitId, UnitState, UnitStatus};
use crate::Movement;

/// How often a unit may trade its place in one order, and travel back to it. Without limits, units in a tight spot
/// could keep each other going for ever.
const TRADES: u8 = 40;
const RETURNS: u8 = 2;

#[derive(Clone)]
pub(super) struct Member {
    pub(super) id: UnitId,
    pub(super) radius: f64,
    pub(super) speed: f64,
    pub(super) movement: Movement,
    pub(super) at: DVec2,
    pub(super) velocity: DVec2,
    /// Where it is going, or where it goes back to once it has made way.
    pub(super) place: DVec2,
    /// Its status whenever it has no trip.
    pub(super) outcome: UnitStatus,
    pub(super) party: Option<Arc<Party>>,
    pub(super) trip: Option<Trip>,
    pub(super) trades_left: u8,
    pub(super) returns_left: u8,
    /// Seconds since it last had to make way, counted only while it is away from its place with no trip.
    pub(super) left_alone: f64,
    /// Whether the whole map has no room for it.
    pub(super) is_stranded: bool,
}

impl Member {
    pub(super) fn new(id: UnitId, unit: Unit, at: DVec2) -> Self {
        Self {
            id,
            radius: unit.radius.into(),
            speed: unit.speed.into(),
            movement: unit.movement,
            at,
            velocity: DVec2::ZERO,
            place: at,
            outcome: UnitStatus::Idle,
            party: None,
            trip: None,
            trades_left: 0,
            returns_left: 0,
            left_alone: 0.0,
            is_stranded: false,
        }
    }

    /// Whether it keeps apart from units that move like this.
    pub(super) fn meets(&self, movement: Movement) -> bool {
        !self.is_stranded && (self.movement == Movement::Air) == (movement == Movement::Air)
    }

    /// It still needs a trip.
    pub(super) fn join(&mut self, party: &Arc<Party>, ground: &Ground, place: DVec2) {
        self.outcome =
            if party.is_at_goal(ground, place) { UnitStatus::Arrived } else { UnitStatus::Blocked };
        (self.place, self.party) = (place, Some(party.clone()));
        (self.trades_left, self.returns_left) = (TRADES, RETURNS);
    }

    /// Makes where it stands its place.
    pub(super) fn halt(&mut self, outcome: UnitStatus) {
        (self.place, self.outcome, self.left_alone) = (self.at, outcome, 0.0);
        (self.party, self.trip) = (None, None);
    }

    pub(super) fn state(&self) -> UnitState {
        UnitState {
            position: self.at.as_vec2(),
            velocity: self.velocity.as_vec2(),
            radius: self.radius as f32,
            movement: self.movement,
            status: if self.trip.is_some() { UnitStatus::Moving } else { self.outcome },
            destination: self.trip.as_ref().map(|_| self.place.as_vec2()),
        }
    }

    pub(super) fn hashed(&self, hash: Seed) -> Seed {
        let hash = hash.with(self.id.0 as i64).with(self.movement as u8).with(self.state().status as u8);
        let aim = self.trip.as_ref().and_then(Trip::aim).unwrap_or(self.place);
        let pairs = [self.at, self.velocity, self.place, aim, DVec2::new(self.radius, self.speed)];
        // Adding zero takes the sign off a zero, which platforms may not agree on.
        let parts = pairs.into_iter().flat_map(|pair| pair.to_array()).map(|part| (part + 0.0).to_bits());
        parts.fold(hash, |hash, bits| hash.with(bits as i64))
    }
}
