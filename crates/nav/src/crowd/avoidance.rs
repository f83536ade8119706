//! The velocity with which each unit gets by the others.
//!
//! A unit swerves round what it would run into, and never walks into one that has the right of way. So a queue
//! builds up no pressure, and whoever is in front at a choke goes through it.

use glam::DVec2;

use super::bodies::{Body, Pair, Role};

/// In seconds: how far ahead a collision is seen, how quickly a velocity changes, and how quickly a gap is closed.
const FORESIGHT: f64 = 0.6;
const INERTIA: f64 = 0.12;
const CLOSING: f64 = 0.15;
/// The distance at which units like to pass, over the one at which they touch.
const BERTH: f64 = 1.15;
/// The most that a unit goes sideways for each metre ahead.
const SHARPEST_SWERVE: f64 = 1.0;
/// The share of its speed at which a unit walks into one that is making way.
const NUDGING: f64 = 0.45;
/// And into one that must let it go first.
const RIGHT_OF_WAY: f64 = 0.7;
/// The share of its velocity that a unit keeps when it is wedged between others.
const HARDEST_BRAKING: f64 = 0.3;
/// The cosine within which a unit is straight ahead of another.
const AHEAD: f64 = 0.5;
/// And the one beyond which it is too far behind to be walked into.
const BEHIND: f64 = -0.7;

pub(super) fn steer(bodies: &mut [Body], pairs: &[Pair], seconds: f64) {
    let mut swerves = vec![DVec2::ZERO; bodies.len()];
    let mut limits = Vec::with_capacity(pairs.len() / 2);
    for pair in pairs {
        for (index, other_index, normal) in pair.both_ways() {
            let (body, other) = (&bodies[index], &bodies[other_index]);
            if body.role == Role::Resting {
                continue;
            }
            if let Some(swerve) = swerve(body, other, pair, normal) {
                swerves[index] += swerve;
                if other.role == Role::Resting && body.role == Role::Travelling {
                    swerves[other_index] -= swerve;
                }
            }
            let most = fastest_approach(body, other, pair, normal, seconds);
            if most < body.speed && normal.dot(body.heading) > BEHIND {
                limits.push((index, normal, most));
            }
            let touches = pair.distance < BERTH * (body.radius + other.radius);
            let follows =
                other.role == Role::Travelling && !pair.are_opposed && normal.dot(body.heading) > AHEAD;
            bodies[index].is_crowded = true;
            bodies[index].is_opposed |= touches && pair.are_opposed;
            bodies[index].is_queueing |= touches && follows;
        }
    }
    bodies.iter_mut().zip(swerves).for_each(|(body, swerve)| body.velocity = wish(body, swerve, seconds));

    // Each first slides along those in its way, and then slows for any that it still runs into.
    for &(index, normal, most) in limits.iter().chain(&limits) {
        let velocity = &mut bodies[index].velocity;
        *velocity -= normal * (velocity.dot(normal) - most).max(0.0);
    }
    for &(index, normal, most) in &limits {
        let body = &mut bodies[index];
        let approach = body.velocity.dot(normal);
        if approach > most + body.speed * 1e-6 {
            body.velocity *= (most / approach).max(HARDEST_BRAKING);
        }
    }
}

/// Which way to step aside, and how urgently from 0 to 1, if the two are going to collide.
#[inline]
fn swerve(body: &Body, other: &Body, pair: &Pair, normal: DVec2) -> Option<DVec2> {
    let ahead = normal.dot(body.heading) * pair.distance;
    let closing = body.speed - other.last_velocity.dot(body.heading);
    let is_queue = other.role == Role::Travelling && !pair.are_opposed;
    if is_queue || ahead <= 0.0 || ahead > body.distance || closing <= 0.0 {
        return None;
    }
    let (berth, beside) = (BERTH * pair.contact, normal.dot(body.heading.perp()) * pair.distance);
    let soon = 1.0 - (pair.distance - pair.contact).max(0.0) / (closing * FORESIGHT);
    // Those that meet head on all keep to one side, which sorts them into lanes.
    let side = if beside > if pair.are_opposed { berth / 4.0 } else { 0.0 } { -1.0 } else { 1.0 };
    (beside.abs() < berth && soon > 0.0)
        .then(|| body.heading.perp() * (side * soon * (1.0 - beside.abs() / berth).sqrt()))
}

/// In metres a second, and not below zero.
#[inline]
fn fastest_approach(body: &Body, other: &Body, pair: &Pair, normal: DVec2, seconds: f64) -> f64 {
    let closing = (pair.distance - pair.contact).max(0.0) / CLOSING.max(2.0 * seconds);
    let following = closing + other.last_velocity.dot(normal).max(0.0);
    let [in_my_way, in_its_way] = [body.heading.dot(normal), -other.heading.dot(normal)];
    match (body.role, other.role) {
        _ if pair.contact == 0.0 => f64::INFINITY,
        (Role::Travelling, Role::Travelling)
            if in_my_way >= in_its_way || in_my_way > AHEAD && pair.are_opposed =>
        {
            following
        }
        (Role::Travelling, Role::Travelling) => following + RIGHT_OF_WAY * body.speed,
        (Role::Travelling, _) => closing + NUDGING * body.speed,
        _ => closing,
    }
}

fn wish(body: &Body, swerve: DVec2, seconds: f64) -> DVec2 {
    if body.role == Role::Resting {
        return swerve.clamp_length_max(1.0) * (body.speed / 2.0).min(body.radius / seconds);
    }
    let speed = body.speed.min(body.distance / seconds);
    let wish = (body.heading + swerve.clamp_length_max(SHARPEST_SWERVE)).normalize_or_zero() * speed;
    // Close to its aim it turns at once, or it would circle there.
    let response = (seconds / INERTIA).max(2.0 * body.speed * seconds / body.distance.max(1e-9)).min(1.0);
    let last = body.last_velocity.clamp_length_max(speed);
    // In a queue it takes each gap at once, or every stop would be passed on to those behind.
    let eager = || (last.normalize_or_zero() + body.heading).normalize_or_zero() * speed;
    let last = if body.is_queueing { eager() } else { last };
    let last = if body.is_careful { wish.normalize_or_zero() * last.length() } else { last };
    last + (wish - last) * response
}
