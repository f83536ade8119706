//! The shapes of formations on open ground, and who takes which place.

use glam::DVec2;

use super::Formation;

/// From one unit to the next, in radii.
const PITCH: f64 = 2.7;
/// A block's width over its depth.
const BLOCK_ASPECT: f64 = 1.5;
const LONGEST_RANK: usize = 40;
/// The height of a triangle whose sides are 1.
const HEX_ROW: f64 = 0.866;

/// Where the units of one size would stand. Its points are offsets from the goal, across the facing and along it.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) pitch: f64,
    /// The end of the front rank.
    corner: DVec2,
    /// Columns and ranks, less one. None if it is round.
    spans: Option<DVec2>,
    /// How far from the goal the whole formation reaches.
    pub(super) extent: f64,
}

impl Shape {
    /// For units that form up together, given as a radius and a count for each size, largest first.
    pub(super) fn of_each(formation: Formation, sizes: &[(f64, usize)]) -> Vec<Self> {
        // A much finer pattern would have too many points in the whole formation's range.
        let least = (sizes[0].0 / 16.0).max(1.0 / 64.0);
        let sizes = sizes.iter().map(|&(radius, count)| (PITCH * radius.max(least), count));
        let area: f64 = sizes.clone().map(|(pitch, count)| pitch * pitch * count as f64).sum();
        let grids = sizes.map(|(pitch, count)| {
            let most = match formation {
                Formation::Line => LONGEST_RANK,
                Formation::Block | Formation::Cluster => {
                    ((area * BLOCK_ASPECT).sqrt() / pitch + 0.5) as usize
                }
            };
            let ranks = count.div_ceil(most.max(1));
            (pitch, DVec2::new(count.div_ceil(ranks) as f64, ranks as f64))
        });
        let depth: f64 = grids.clone().map(|(pitch, grid)| pitch * grid.y).sum();
        let width = grids.clone().map(|(pitch, grid)| pitch * (grid.x - 1.0)).fold(0.0, f64::max);
        let mut front = -depth / 2.0;
        let shapes = grids.map(|(pitch, grid)| {
            front += pitch * grid.y;
            let corner = DVec2::new(-pitch * (grid.x - 1.0) / 2.0, front - pitch / 2.0);
            let extent = DVec2::new(width, depth - pitch).length() / 2.0;
            match formation {
                Formation::Cluster => Self { pitch, corner: DVec2::ZERO, spans: None, extent },
                Formation::Block | Formation::Line => Self { pitch, corner, spans: Some(grid - 1.0), extent },
            }
        });
        shapes.collect()
    }

    /// The points of its pattern within a range of the goal, carried on beyond its own edge.
    pub(super) fn points(self, range: f64) -> impl Iterator<Item = DVec2> {
        let spacing = DVec2::new(1.0, if self.spans.is_some() { 1.0 } else { HEX_ROW }) * self.pitch;
        let [first, last] = [-range, range].map(|edge| ((edge - self.corner) / spacing).as_ivec2());
        let points = (first.y - 1..last.y + 2).flat_map(move |rank| {
            let shift = if self.spans.is_none() && rank % 2 != 0 { 0.5 } else { 0.0 };
            (first.x - 1..last.x + 2)
                .map(move |column| self.corner + DVec2::new(f64::from(column) + shift, rank.into()) * spacing)
        });
        points.filter(move |point| point.length_squared() <= range * range)
    }

    /// In metres, how badly a point suits it. A block fills from the front, and each rank from its middle.
    pub(super) fn misfit(self, point: DVec2) -> f64 {
        let Some(spans) = self.spans else { return point.length() };
        let half_size = spans * self.pitch / 2.0;
        let offset = point - self.corner - half_size * DVec2::new(1.0, -1.0);
        let outside = (offset.abs() - half_size).max(DVec2::ZERO).length();
        outside + (offset.x.abs() / (2.0 * spans.x + 2.0) - offset.y) / (4.0 * spans.y + 4.0)
    }
}

/// A place for each start, so that those who set off in front or on the left end up there.
pub(super) fn shared_out(
    places: Vec<DVec2>,
    facing: DVec2,
    starts: &[DVec2],
    heading: DVec2,
) -> Vec<Option<DVec2>> {
    let mut places: Vec<_> = places.into_iter().map(|place| (in_frame(place, facing), place)).collect();
    let mut units: Vec<_> = starts.iter().map(|&it| in_frame(it, heading)).zip(0..places.len()).collect();
    pair_up(&mut units, &mut places);
    let mut shared = vec![None; starts.len()];
    units.into_iter().zip(places).for_each(|((_, unit), (_, place))| shared[unit] = Some(place));
    shared
}

/// Sorts units and as many places so that they pair up with few ways crossing: both are halved along the places'
/// longer side, again and again. Each comes with its offset in its own group's frame.
fn pair_up<U, P>(units: &mut [(DVec2, U)], places: &mut [(DVec2, P)]) {
    if places.len() < 2 {
        return;
    }
    let points = places.iter().map(|place| place.0);
    let size = points.clone().fold(DVec2::MIN, DVec2::max) - points.fold(DVec2::MAX, DVec2::min);
    let (axis, half) = (usize::from(size.y > size.x), places.len() / 2);
    let compare = |one: DVec2, other: DVec2| (one[axis] + 0.0).total_cmp(&(other[axis] + 0.0));
    units.sort_by(|one, other| compare(one.0, other.0));
    places.sort_by(|one, other| compare(one.0, other.0));
    pair_up(&mut units[..half], &mut places[..half]);
    pair_up(&mut units[half..], &mut places[half..]);
}

/// A vector as its parts across a facing and along it.
fn in_frame(vector: DVec2, facing: DVec2) -> DVec2 {
    DVec2::new(vector.dot(facing.perp()), vector.dot(facing))
}
