//! One path, widened so that many units can follow it side by side.

use std::sync::Arc;

use glam::DVec2;

use super::ground::Ground;

/// In pathing cells. Gates are no farther apart, so a unit that loses sight of one has a short search.
const LONGEST_LEG: f64 = 24.0;
/// How many points on each side of a gate are tried.
const PROBES: u32 = 8;

/// A line across the path.
pub(super) struct Gate {
    /// On the path.
    pub(super) center: DVec2,
    pub(super) forward: DVec2,
    /// How far its ends are from the centre, along `forward.perp()`. The first is not above zero, nor the second below.
    ends: [f64; 2],
}

impl Gate {
    /// Lanes run from 0 to 1.
    pub(super) fn in_lane(&self, lane: f64) -> DVec2 {
        self.center + self.forward.perp() * (self.ends[0] + self.width() * lane)
    }

    pub(super) fn width(&self) -> f64 {
        self.ends[1] - self.ends[0]
    }
}

pub(super) type Route = Arc<[Gate]>;

/// Gates along a path, up to `width` wide. There are none at its ends, or on the `bare` metres after its start and
/// before its end, where each unit does better to find its own way.
pub(super) fn along(ground: &Ground, corners: &[DVec2], width: f64, bare: [f64; 2]) -> Route {
    let mut points = corners[..1].to_vec();
    for &[from, to] in corners.array_windows() {
        let legs = (from.distance(to) / (LONGEST_LEG * ground.side)) as u32 + 1;
        points.extend((1..legs).map(|leg| from + (to - from) * (f64::from(leg) / f64::from(legs))));
        points.push(to);
    }
    let length: f64 = points.array_windows().map(|&[from, to]| from.distance(to)).sum();
    let mut travelled = 0.0;
    let gates = points.array_windows().filter_map(|&[before, center, after]| {
        travelled += before.distance(center);
        (travelled >= bare[0] && length - travelled >= bare[1])
            .then(|| gate(ground, [before, center, after], width))
    });
    gates.collect()
}

fn gate(ground: &Ground, [before, center, after]: [DVec2; 3], width: f64) -> Gate {
    let onward = (after - center).normalize_or_zero();
    let forward = ((center - before).normalize_or_zero() + onward).normalize_or(onward);
    let [left, right] = [-1.0, 1.0].map(|side| {
        let offsets = (1..=PROBES).map(|probe| width * f64::from(probe) / f64::from(PROBES));
        let open = offsets.take_while(|&offset| {
            let at = center + forward.perp() * (side * offset);
            offset > 0.0
                && ground.footing(at).is_some()
                && ground.has_short_cut(center, at)
                && [before, after].iter().any(|&other| ground.has_short_cut(at, other))
        });
        open.last().unwrap_or(0.0)
    });
    let first = -left.min((width - right).max(width / 2.0));
    Gate { center, forward, ends: [first, right.min(first + width)] }
}
