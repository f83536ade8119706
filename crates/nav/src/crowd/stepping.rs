//! One tick of a crowd.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::bodies::{self, Pair};
use super::ground::Ground;
use super::member::Member;
use super::trip::Trip;
use super::{Crowd, UnitStatus, avoidance, bands, separation};

/// A unit checks its line of sight once in so many ticks.
const TICKS_A_LOOK: u64 = 4;
/// The short searches of one tick. Units that get none walk on, and come first in the next.
const SEARCHES: usize = 48;
/// Of the parties that need a new route, so few get it in one tick. A new building then makes no tick long.
const ONE_PARTY_IN: usize = 8;
/// Units trade places within this many times the distance that they keep.
const TRADING_RANGE: f64 = 1.6;

thread_local! {
    /// Kept for its memory, which would take longer to get from the system than to fill.
    static PAIRS: RefCell<Vec<Pair>> = RefCell::default();
}

impl Crowd {
    pub(super) fn tick(&mut self, grounds: &[Option<Ground>], seconds: f64) {
        self.ticks += 1;
        self.divert(grounds);
        self.look_ahead(grounds);
        let members = self.members.iter_mut().zip(grounds);
        let mut bodies: Vec<_> = members.map(|(member, ground)| member.body(ground.as_ref())).collect();
        let mut pairs = PAIRS.take();
        bodies::find_pairs(&self.members, &bodies, &mut pairs);
        avoidance::steer(&mut bodies, &pairs, seconds);
        separation::push_apart(&mut bodies, &pairs, seconds);
        for ((member, body), ground) in self.members.iter_mut().zip(&bodies).zip(grounds) {
            if let Some(ground) = ground.as_ref().filter(|_| !member.is_stranded) {
                member.advance(body, ground, seconds);
            }
        }
        for pair in pairs.drain(..).filter(|pair| pair.distance < TRADING_RANGE * pair.contact) {
            if pair.indices.iter().all(|&index| bodies[index].is_near_goal)
                && let Ok([one, other]) = self.members.get_disjoint_mut(pair.indices)
                && let Some(ground) = &grounds[pair.indices[0]]
            {
                trade_places(one, other, ground);
            }
        }
        PAIRS.set(pairs);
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

    fn divert(&mut self, grounds: &[Option<Ground>]) {
        let mut parties = BTreeMap::new();
        for (index, member) in self.members.iter().enumerate() {
            if let (Some(Trip { needs_a_route: true, .. }), Some(party), Some(ground)) =
                (&member.trip, &member.party, &grounds[index])
            {
                parties
                    .entry(party.numbers)
                    .or_insert_with(|| (party.clone(), ground, Vec::new()))
                    .2
                    .push(index);
            }
        }
        let count = parties.len().div_ceil(ONE_PARTY_IN);
        for (party, ground, indices) in parties.into_values().take(count) {
            bands::set_off(&mut self.members, indices, ground, &party, None);
        }
    }
}

/// Two units of a party trade places if that evens out their ways, so that none has to push through its own formation.
fn trade_places(one: &mut Member, other: &mut Member, ground: &Ground) {
    let (Some(party), Some(its_party)) = (&one.party, &other.party) else { return };
    let travelling = usize::from(one.trip.is_some()) + usize::from(other.trip.is_some());
    // A worker that has arrived may have started its work.
    let may_leave = travelling > usize::from(!party.order.target.is_a_point());
    // Half of what the sum of the squares of their ways falls by.
    let gain = (other.at - one.at).dot(one.place - other.place);
    if party.numbers == its_party.numbers
        && may_leave
        && gain > one.radius * other.radius
        && one.trades_left.min(other.trades_left) > 0
        && ground.sees(one.at, other.place)
        && ground.sees(other.at, one.place)
    {
        std::mem::swap(&mut one.place, &mut other.place);
        std::mem::swap(&mut one.outcome, &mut other.outcome);
        for member in [one, other] {
            member.trades_left -= 1;
            member.trip = Some(Trip::direct());
        }
    }
}
