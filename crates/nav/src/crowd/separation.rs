//! Pushing apart the units that would overlap after they have moved.

use glam::DVec2;

use super::bodies::{Body, Pair, Role};

const ROUNDS: usize = 3;
/// The share of an overlap that one round undoes. With more, a unit between several others would be thrown about.
const FIRMNESS: f64 = 0.45;
/// How many times harder a travelling unit is to push.
const MOMENTUM: f64 = 6.0;
/// A shove of less than this share of its radius does not move a unit, so that a crowd comes to rest.
const FRICTION: f64 = 0.004;

pub(super) fn push_apart(bodies: &mut [Body], pairs: &[Pair], seconds: f64) {
    let weight = |body: &Body| body.radius * if body.role == Role::Travelling { MOMENTUM } else { 1.0 };
    let touching = pairs.iter().filter_map(|pair| {
        let [one, other] = pair.indices.map(|index| &bodies[index]);
        // Measured along the line between them as it was, so that two fast units do not swap sides.
        let overlap =
            pair.contact - pair.distance - (other.velocity - one.velocity).dot(pair.normal) * seconds;
        let is_close = overlap > -pair.contact / 8.0 && pair.distance < 1.5 * pair.contact;
        is_close.then(|| (pair, overlap.min(pair.contact), weight(other) / (weight(one) + weight(other))))
    });
    let touching: Vec<_> = touching.collect();
    let mut shoves = vec![DVec2::ZERO; bodies.len()];
    for _ in 0..ROUNDS {
        for &(&Pair { indices: [one, other], normal, .. }, overlap, share) in &touching {
            let left = overlap - (bodies[other].shove - bodies[one].shove).dot(normal);
            let push = normal * (FIRMNESS * left.max(0.0));
            shoves[one] -= push * share;
            shoves[other] += push * (1.0 - share);
        }
        bodies.iter_mut().zip(&shoves).for_each(|(body, &shove)| body.shove = shove);
    }
    for body in bodies {
        let least = FRICTION * body.radius;
        if body.shove.length_squared() < least * least {
            body.shove = DVec2::ZERO;
        }
    }
}
