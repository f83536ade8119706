//! Keeping places and routes true as the pathing map changes.
//!
//! Only what no longer holds is touched. So a crowd does the same whether it is given a pathing map or an equal one.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::ground::Ground;
use super::member::Member;
use super::party::Party;
use super::route::{Gate, Route};
use super::{Crowd, UnitStatus, room};
use crate::Pathing;
use crate::search::Goal;

/// The members of one party that need new places.
struct Upset {
    party: Arc<Party>,
    has_a_way_now: bool,
    displaced: Vec<usize>,
}

impl Crowd {
    pub(super) fn follow(&mut self, pathing: &Pathing) {
        if self.version == pathing.version {
            return;
        }
        self.version = pathing.version.clone();
        let grounds = Ground::of_each(pathing, &self.members);
        // Routes are known by their addresses, which are only looked up.
        let (mut upsets, mut breaks) = (BTreeMap::new(), BTreeMap::new());
        for (index, (member, ground)) in self.members.iter_mut().zip(&grounds).enumerate() {
            member.find_room(ground.as_ref());
            let Some(ground) = ground.as_ref().filter(|_| !member.is_stranded) else { continue };
            let component = ground.component(member.at);
            let has_its_place = ground.component(member.place) == component;
            member.place = ground.footing(member.place).unwrap_or(member.place);
            let (Some(trip), Some(party)) = (&mut member.trip, &member.party) else {
                if !has_its_place {
                    member.halt(member.outcome);
                }
                continue;
            };
            trip.forget_shut_turns(ground, member.place);
            let upset = upsets.entry((party.numbers, component)).or_insert_with(|| Upset {
                party: party.clone(),
                has_a_way_now: !party.has_a_way && can_reach(ground, component, party),
                displaced: Vec::new(),
            });
            let holds_from =
                *breaks.entry(trip.route.as_ptr()).or_insert_with(|| holds_from(ground, &trip.route));
            let is_cut_off =
                |gate: &Gate| trip.next < holds_from || ground.component(gate.center) != component;
            let is_shut = trip.route.get(trip.next).is_some_and(is_cut_off);
            if !has_its_place || upset.has_a_way_now || is_shut && ground.component(party.anchor) != component
            {
                upset.displaced.push(index);
            } else if is_shut {
                *trip = trip.diverted();
            }
        }
        for upset in upsets.into_values().filter(|upset| !upset.displaced.is_empty()) {
            self.plan(pathing, &upset.displaced, &upset.party.order);
        }
    }
}

impl Member {
    fn find_room(&mut self, ground: Option<&Ground>) {
        let room = ground.and_then(|ground| room::nearest(ground, self.at, |_| true));
        (self.at, self.is_stranded) = (room.unwrap_or(self.at), room.is_none());
        if self.is_stranded {
            self.velocity = DVec2::ZERO;
            self.halt(if self.trip.is_some() { UnitStatus::Blocked } else { self.outcome });
        }
    }
}

/// The first gate from which all the rest of a route is open.
fn holds_from(ground: &Ground, route: &Route) -> usize {
    let is_broken = |&index: &usize| {
        let [gate, next] = [index, (index + 1).min(route.len() - 1)].map(|index| route[index].center);
        ground.footing(gate).is_none() || !ground.sees(gate, next)
    };
    (0..route.len()).rev().find(is_broken).map_or(0, |broken| broken + 1)
}

fn can_reach(ground: &Ground, component: Option<u32>, party: &Party) -> bool {
    let (layout, target) = (ground.pathing.map().layout(), &party.order.target);
    let touched = layout.squares_touching(layout.pathing_resolution, target.at.into());
    let is_reachable = |other| Some(other) == component;
    Goal::new((&ground.passage, layout), (target, touched), ground.radius as f32, false, is_reachable)
        .is_some()
}
