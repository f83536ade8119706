//! Units as they meet each other in one tick.

use glam::DVec2;
use highground_map::Seed;

use super::circles::Circles;
use super::member::Member;
use crate::Movement;

/// Two units heed each other within this many of the larger one's radii.
const RANGE: f64 = 5.0;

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
    /// What it will try in this tick.
    pub(super) velocity: DVec2,
    /// How far others move it in this tick.
    pub(super) shove: DVec2,
    /// Whether it touches a unit that comes against it.
    pub(super) is_opposed: bool,
}

impl Body {
    pub(super) fn resting(member: &Member) -> Self {
        Self {
            role: Role::Resting,
            radius: member.radius,
            speed: member.speed,
            last_velocity: member.velocity,
            heading: DVec2::ZERO,
            distance: 0.0,
            squeeze: 0.0,
            slip: 0.0,
            velocity: DVec2::ZERO,
            shove: DVec2::ZERO,
            is_opposed: false,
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

    #[inline]
    fn new(indices: [usize; 2], offset: DVec2, bodies: &[Body]) -> Self {
        let ([one, other], distance) = (indices.map(|index| &bodies[index]), offset.length());
        let are_travelling = one.role == Role::Travelling && other.role == Role::Travelling;
        let are_opposed = are_travelling && one.heading.dot(other.heading) < 0.0;
        let squeeze = if are_opposed { one.squeeze.max(other.squeeze) } else { 0.0 };
        let contact = (one.radius + other.radius) * (1.0 - squeeze.max(one.slip).max(other.slip));
        let normal = if distance > 1e-9 { offset * (1.0 / distance) } else { any_direction(indices) };
        Self { indices, normal, distance, contact, are_opposed }
    }
}

/// Each pair once. The larger unit finds it, so that one giant does not make all the others look far.
pub(super) fn pairs(members: &[Member], bodies: &[Body]) -> Vec<Pair> {
    let mut pairs = Vec::with_capacity(8 * members.len());
    for movement in [Movement::Ground, Movement::Air] {
        let layer: Vec<_> = (0..members.len()).filter(|&index| members[index].meets(movement)).collect();
        let circles = layer.iter().map(|&index| (members[index].at, members[index].radius));
        let mean_radius = circles.clone().map(|(_, radius)| radius).sum::<f64>() / layer.len().max(1) as f64;
        let all = Circles::new(circles.clone(), mean_radius, 0);
        for (number, (at, radius)) in circles.enumerate() {
            // Two that rest need only be kept apart.
            let is_resting = bodies[layer[number]].role == Role::Resting;
            all.all_near(at, RANGE * radius, |other, offset, other_radius| {
                if (other_radius, other) < (radius, number) {
                    let are_apart =
                        offset.length_squared() > 2.0 * (radius + other_radius) * (radius + other_radius);
                    if !(is_resting && are_apart && bodies[layer[other]].role == Role::Resting) {
                        pairs.push(Pair::new([layer[number], layer[other]], offset, bodies));
                    }
                }
                true
            });
        }
    }
    pairs
}

/// For two units on the very same point.
#[cold]
fn any_direction([first, second]: [usize; 2]) -> DVec2 {
    let seed = Seed::new(first as u64).with(second as i64);
    DVec2::new(seed.between(-1.0, 1.0), seed.with(1).between(-1.0, 1.0)).normalize_or(DVec2::X)
}
