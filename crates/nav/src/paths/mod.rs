//! Shortest paths for ground units.

mod pages;
mod room;
mod search;
mod smooth;

use glam::{DVec2, Vec2, Vec3};
use highground_map::{Point, Rect, Texel};
use serde::Serialize;

use self::room::Room;
use self::search::{Route, STRAIGHT};
use self::smooth::{Place, Scale};
use crate::Pathing;

/// What to search for.
#[derive(Clone, Debug, PartialEq)]
pub struct PathRequest {
    from: Vec2,
    to: Vec2,
    radius: f32,
    allows_partial: bool,
}

impl PathRequest {
    /// Between two points, for the smallest unit, settling for the nearest point if the goal is out of reach.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { from: from.into(), to: to.into(), radius: 0.0, allows_partial: true }
    }

    /// For a unit of this radius, in metres.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Whether a path that only gets near the goal will do.
    #[must_use]
    pub fn allow_partial(self, allows_partial: bool) -> Self {
        Self { allows_partial, ..self }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PathStatus {
    /// The path reaches the goal.
    Success,
    /// The goal is out of reach; the path ends at the reachable point nearest to it.
    Partial,
    /// The goal is out of reach, and either the unit can get no nearer or no partial path was wanted.
    NoPath,
    /// The unit cannot stand at the start.
    InvalidStart,
}

/// The result of a search. Lengths are horizontal, in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// How the search ended.
    pub status: PathStatus,
    /// The start, each turn and the end, on the ground, and points along the deck of any bridge.
    /// Empty if there is no path.
    pub waypoints: Vec<Vec3>,
    /// The length through the waypoints.
    pub length: f32,
    /// The length of the shortest way between the centres of pathing cells, before it was pulled straight.
    pub grid_length: f32,
}

impl Path {
    fn none(status: PathStatus) -> Self {
        Self { status, waypoints: Vec::new(), length: 0.0, grid_length: 0.0 }
    }
}

impl Pathing {
    /// The shortest path on the pathing grid, pulled straight where the unit still fits.
    pub fn find_path(&self, request: &PathRequest) -> Path {
        let layout = self.map().layout();
        let square_side = layout.cell_size.to_f64() / f64::from(layout.pathing_resolution);
        let radius = f64::from(request.radius.max(0.0)) / square_side;
        let [columns, rows] = self.squares().size();
        if request.radius.is_nan() || 2.0 * radius > columns.min(rows) as f64 {
            return Path::none(PathStatus::InvalidStart);
        }
        let mut room = Room::new(self, radius);
        let (from, to) = (Point::from(request.from), Point::from(request.to));
        let starts: Vec<_> = self.touching(from).filter(|&square| room.fits(square)).collect();
        if starts.is_empty() {
            return Path::none(PathStatus::InvalidStart);
        }
        if !request.to.is_finite() {
            return Path::none(PathStatus::NoPath);
        }

        let scale = Scale::new(layout);
        let remoteness = |square| scale.remoteness(square, scale.point(to));
        let components: Vec<_> = starts.iter().map(|&square| self.component(square)).collect();
        let is_reachable = |square| components.contains(&self.component(square));
        let goals: Vec<_> =
            self.touching(to).filter(|&square| is_reachable(square) && room.fits(square)).collect();
        if goals.is_empty() && !request.allows_partial {
            return Path::none(PathStatus::NoPath);
        }
        let targets = if goals.is_empty() { self.nearest_to(to, scale, is_reachable) } else { goals.clone() };
        // A larger unit may not fit through to the targets; the search then ends wherever is nearest.
        let Some(route) = search::shortest(&mut room, self.tiles(), &starts, &targets, remoteness) else {
            return Path::none(PathStatus::NoPath);
        };
        let arrives = route.squares.last().is_some_and(|end| goals.contains(end));
        if !arrives && (route.cost == 0 || !request.allows_partial) {
            return Path::none(PathStatus::NoPath);
        }

        // No point of a cell is farther than √½ from its centre, so a line through cells that have room for
        // that much more is clear all along.
        let mut line_room = if radius > 0.0 { Room::new(self, radius + 0.5f64.sqrt()) } else { room };
        let places = places_along(&route, scale, from, arrives.then_some(to));
        let corners: Vec<DVec2> =
            scale.pull_straight(&mut line_room, &places).iter().map(|&at| scale.metres(at).into()).collect();
        Path {
            status: if arrives { PathStatus::Success } else { PathStatus::Partial },
            length: corners.windows(2).fold(0.0, |length, pair| length + pair[0].distance(pair[1])) as f32,
            grid_length: (route.cost as f64 / STRAIGHT as f64 * square_side) as f32,
            waypoints: self.waypoints(&corners, square_side),
        }
    }

    /// The wanted cells that are nearest to a point, searched for in growing rings.
    fn nearest_to(&self, point: Point, scale: Scale, is_wanted: impl Fn(Texel) -> bool) -> Vec<Texel> {
        let layout = self.map().layout();
        let middle =
            Rect::of(self.squares().clamp(layout.squares_touching(layout.pathing_resolution, point).min));
        let (mut nearest, mut least) = (Vec::new(), u128::MAX);
        let [columns, rows] = self.squares().max;
        for rings in 0..columns.max(rows) {
            if scale.least_remoteness(rings) > least {
                break;
            }
            for square in outline(middle.grown(rings)).filter(|&square| is_wanted(square)) {
                let remoteness = scale.remoteness(square, scale.point(point));
                if remoteness < least {
                    (nearest, least) = (Vec::new(), remoteness);
                }
                if remoteness == least {
                    nearest.push(square);
                }
            }
        }
        nearest
    }
}

fn places_along(route: &Route, scale: Scale, from: Point, to: Option<Point>) -> Vec<Place> {
    let centers = route.squares.iter().map(|&square| scale.center(square));
    // Within one cell there is nothing to go around.
    let centers = centers.skip(usize::from(route.cost == 0));
    [scale.point(from)].into_iter().chain(centers).chain(to.map(|to| scale.point(to))).collect()
}

fn outline(Rect { min, max }: Rect) -> impl Iterator<Item = Texel> {
    let north = Rect::new(min, [max[0], min[1] + 1]);
    let south = Rect::new([min[0], (max[1] - 1).max(min[1] + 1)], max);
    let [west, east] = [min[0], max[0] - 1].map(|x| Rect::new([x, min[1] + 1], [x + 1, max[1] - 1]));
    [north, south, west, east].into_iter().flat_map(Rect::sites)
}
