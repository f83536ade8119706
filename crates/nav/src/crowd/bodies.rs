//! Units as they meet each other in one tick.

use glam::DVec2;
use highground_map::Seed;

use super::circles::Circles;
use super::member::Member;
use super::trip::Trip;
use crate::Movement;

/// Two units heed each other within this many of the larger one's radii.
const RANGE: f64 = 5.0;
/// The same in the sum of their radii, for two that go the same way and for two that rest.
const FOLLOWING_RANGE: f64 = 1.8;
const RESTING_RANGE: f64 = 1.3;

/// How much of their distance the units of one column do without, so that they get through a choke sooner.
const HUDDLE: f64 = 0.15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It makes way for all.
    Resting,
    /// It goes back to its place, and pushes nobody.
    Returning,
    Travelling,
}

pub(super) struct Body {
    pub(super) role: Role,
    pub(super) radius: f64,
    pub(super) speed: f64,
    /// In the last tick.
    pub(super) last_velocity: DVec2,
    /// The way to its aim, of length 1 or 0, and how far that is.
    pub(super) heading: DVec2,
    pub(super) distance: f64,
    /// From 0 to 1, how much of their distance it takes from those that come against it, and from all.
    pub(super) squeeze: f64,
    pub(super) slip: f64,
    /// Whether it turns at once.
    pub(super) is_careful: bool,
    /// Whether it has no gates ahead.
    pub(super) is_near_goal: bool,
    /// The number of its order, while it has gates ahead or turns to make.
    column: Option<u64>,
    /// What it will try in this tick.
    pub(super) velocity: DVec2,
    /// How far others move it in this tick.
    pub(super) shove: DVec2,
    /// Whether it touches a unit that comes against it.
    pub(super) is_opposed: bool,
    /// Whether it touches one that goes its way and is ahead.
    pub(super) is_queueing: bool,
    /// Whether it is near any other.
    pub(super) is_crowded: bool,
}

impl Body {
    pub(super) fn resting(member: &Member) -> Self {
        let has_far_to_go = member.trip.as_ref().is_some_and(|trip| !trip.is_on_last_leg());
        Self {
            role: Role::Resting,
            radius: member.radius,
            speed: member.speed,
            last_velocity: member.velocity,
            heading: DVec2::ZERO,
            distance: 0.0,
            squeeze: 0.0,
            slip: 0.0,
            is_careful: false,
            is_near_goal: member.trip.as_ref().is_none_or(Trip::is_past_all_gates),
            column: member.party.as_ref().filter(|_| has_far_to_go).map(|party| party.numbers.0),
            velocity: DVec2::ZERO,
            shove: DVec2::ZERO,
            is_opposed: false,
            is_queueing: false,
            is_crowded: false,
        }
    }
}

/// Two units that are near each other.
pub(super) struct Pair {
    pub(super) indices: [usize; 2],
    /// From the first to the second, of length 1.
    pub(super) normal: DVec2,
    pub(super) distance: f64,
    /// The distance that they keep.
    pub(super) contact: f64,
    /// Whether both are travelling, more against each other than along.
    pub(super) are_opposed: bool,
}

impl Pair {
    /// Each unit's index with the other's, and the direction of the other.
    #[inline]
    pub(super) fn both_ways(&self) -> [(usize, usize, DVec2); 2] {
        let [first, second] = self.indices;
        [(first, second, self.normal), (second, first, -self.normal)]
    }

    /// None if the two need not heed each other.
    #[inline]
    fn new(indices: [usize; 2], offset: DVec2, bodies: &[Body]) -> Option<Self> {
        let (one, other) = (&bodies[indices[0]], &bodies[indices[1]]);
        let are_travelling = one.role == Role::Travelling && other.role == Role::Travelling;
        // Those of one column that face each other are only making for the same gap.
        let are_merging = one.column.is_some() && one.column == other.column;
        let are_opposed = are_travelling && !are_merging && one.heading.dot(other.heading) < 0.0;
        let range = match (one.role, other.role) {
            (Role::Resting, Role::Resting) => RESTING_RANGE,
            _ if are_travelling && !are_opposed => FOLLOWING_RANGE,
            _ => RANGE,
        } * (one.radius + other.radius);
        (offset.length_squared() < range * range).then(|| {
            let squeeze = if are_opposed {
                one.squeeze.max(other.squeeze)
            } else if are_merging {
                HUDDLE
            } else {
                0.0
            };
            let contact = (one.radius + other.radius) * (1.0 - squeeze.max(one.slip).max(other.slip));
            let distance = offset.length();
            let normal = if distance > 1e-9 { offset * (1.0 / distance) } else { any_direction(indices) };
            Self { indices, normal, distance, contact, are_opposed }
        })
    }
}

/// Each pair once. The larger unit finds it, so that one giant does not make all the others look far.
pub(super) fn find_pairs(members: &[Member], bodies: &[Body], pairs: &mut Vec<Pair>) {
    for movement in [Movement::Ground, Movement::Air] {
        let layer = members.iter().enumerate().filter(|(_, member)| member.meets(movement));
        let mut layer: Vec<_> = layer.map(|(index, member)| (member.radius, member.at, index)).collect();
        layer.sort_by_key(|(radius, ..)| radius.to_bits());
        let Some(&(median, ..)) = layer.get(layer.len() / 2) else { continue };
        let mut smaller = Circles::new(std::iter::empty(), median, layer.len());
        for &(radius, at, index) in &layer {
            smaller.all_near(at, RANGE * radius, |other, offset, _| {
                pairs.extend(Pair::new([index, layer[other].2], offset, bodies));
                true
            });
            smaller.insert(at, radius);
        }
    }
}

/// For two units on the very same point.
#[cold]
fn any_direction([first, second]: [usize; 2]) -> DVec2 {
    let seed = Seed::new(first as u64).with(second as i64);
    DVec2::new(seed.between(-1.0, 1.0), seed.with(1).between(-1.0, 1.0)).normalize_or(DVec2::X)
}
