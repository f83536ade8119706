//! Units of a party that stand together are a band, and share one search.

use glam::DVec2;

use super::ground::Ground;
use super::member::Member;
use super::party::Party;
use super::route::{self, Route};
use super::trip::Trip;
use crate::search::Target;

/// In pathing cells, the longest walk from a band's leader to another of its units.
const SPREAD: f64 = 32.0;
/// The width of a band on the march, in radii for each square root of its units, and the most in pathing cells.
const WIDTH: f64 = 2.7;
const WIDEST: f64 = 10.0;

/// The index of the point that is nearest to the mean of them all.
pub(super) fn middlemost(points: &[DVec2]) -> usize {
    let mean = points.iter().sum::<DVec2>() / points.len() as f64;
    let distance = |index: &usize| points[*index].distance_squared(mean);
    (0..points.len()).min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(0)
}

/// Gives trips to members of a party that can reach their places. `known` is a start and its path to the anchor.
pub(super) fn set_off(
    members: &mut [Member],
    mut waiting: Vec<usize>,
    ground: &Ground,
    party: &Party,
    mut known: Option<(DVec2, Vec<DVec2>)>,
) {
    let spread = SPREAD * ground.side;
    while !waiting.is_empty() {
        let (start, corners) = known.take().unwrap_or_else(|| {
            let starts: Vec<_> = waiting.iter().map(|&index| members[index].at).collect();
            let start = starts[middlemost(&starts)];
            let path = ground.path_for(starts.len(), start, Target::new(party.anchor.as_vec2()));
            (start, path.corners().collect())
        });
        let distances = waiting.iter().map(|&index| members[index].at.distance(start));
        let farthest = distances.filter(|&distance| distance <= spread).fold(0.0, f64::max);
        let ways =
            (farthest > 0.0).then(|| ground.ways_to(start, spread.min(2.0 * (farthest + ground.side))));
        let is_near =
            |at: DVec2| at == start || ways.as_ref().is_some_and(|it| it.cost(at.as_vec2()).is_some());
        let band: Vec<_> = waiting.extract_if(.., |index| is_near(members[*index].at)).collect();
        march(members, &band, ground, party, &corners);
    }
}

fn march(members: &mut [Member], band: &[usize], ground: &Ground, party: &Party, corners: &[DVec2]) {
    let start = corners.first().copied().unwrap_or(party.anchor);
    let spread = band.iter().map(|&index| members[index].at.distance(start)).fold(0.0, f64::max);
    let width = WIDTH * ground.radius * (band.len().saturating_sub(1) as f64).sqrt();
    let width = width.min(WIDEST * ground.side.max(ground.radius));
    let route = match corners.len() {
        0 | 1 => Route::default(),
        _ => route::along(ground, corners, width, [spread, party.extent]),
    };
    let across = route.first().map_or(DVec2::ZERO, |gate| (gate.center - start).perp());
    let mut band = band.to_vec();
    band.sort_by(|&one, &other| {
        let [one, other] = [one, other].map(|index| members[index].at.dot(across) + 0.0);
        one.total_cmp(&other)
    });
    for (rank, &index) in band.iter().enumerate() {
        let member = &mut members[index];
        let is_open =
            corners.len() == 2 && !ground.passage.costs.vary() && ground.sees(member.at, member.place);
        member.trip = Some(match is_open && !route.is_empty() {
            true => Trip::beeline(),
            false => Trip::new(route.clone(), (rank as f64 + 0.5) / band.len() as f64),
        });
    }
}
