//! Paths for single units.

mod line;
mod request;
mod scale;
mod smooth;
mod waypoints;

use std::cell::RefCell;

use glam::{DVec2, Vec3};
use highground_map::{Point, Rect, Texel};
use serde::Serialize;

pub(crate) use self::line::Ruler;
pub use self::request::PathRequest;
use self::scale::Place;
pub(crate) use self::scale::Scale;
use crate::passage::{NeedsMore, Passage};
use crate::search::steps::STRAIGHT;
use crate::search::{Goal, PLAIN_STEP, Searcher, Starts, horizon};
use crate::{Movement, Pathing};

/// Pathing cells around the ends of a path that are worked out for it at first. They allow a detour of about 30.
const FIRST_MARGIN: i32 = 96;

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
    /// The start, each turn and the end, on the ground, and points along the deck of any bridge. A unit that floats has
    /// them on the water. Empty if there is no path.
    pub waypoints: Vec<Vec3>,
    /// The length through the waypoints.
    pub length: f32,
    /// The length of the cheapest way between the centres of pathing cells, before it was pulled straight.
    pub grid_length: f32,
    /// The same, with each metre counted at its travel cost.
    pub cost: f32,
    course: Course,
}

/// What [`Pathing::path_holds`] needs. Waypoints would not do: they are rounded, and paths graze corners.
#[derive(Clone, Debug, Default, PartialEq)]
struct Course {
    radius: f32,
    movement: Movement,
    scale: Scale,
    squares: Rect,
    /// Each with the number of its waypoint.
    corners: Vec<(Place, usize)>,
}

impl Path {
    fn none(status: PathStatus) -> Self {
        Self {
            status,
            waypoints: Vec::new(),
            length: 0.0,
            grid_length: 0.0,
            cost: 0.0,
            course: Course::default(),
        }
    }

    /// The start, each turn and the end, unrounded.
    pub(crate) fn corners(&self) -> impl DoubleEndedIterator<Item = DVec2> {
        self.course.corners.iter().map(|&(place, _)| self.course.scale.metres(place))
    }
}

/// Kept by each thread, so that a search allocates only its result.
#[derive(Default)]
struct Memory {
    searcher: Searcher,
    turns: Vec<Texel>,
    cells: Vec<Texel>,
    corners: Vec<Place>,
}

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

impl Pathing {
    /// The cheapest path on the pathing grid, pulled straight where the unit still fits.
    pub fn find_path(&self, request: &PathRequest) -> Path {
        let &PathRequest { from, ref target, radius, movement, .. } = request;
        let Some(size) = self.size_of(radius) else { return Path::none(PathStatus::InvalidStart) };
        let area = || {
            let ends = self.touched(from.into()).union(target.bounds(self.map().layout(), radius));
            self.search_area(movement, ends.grown(FIRST_MARGIN))
        };
        self.passages.ask(self, (movement, size), area, |passage| self.find_path_in(passage, request))
    }

    #[inline]
    fn find_path_in(&self, passage: &Passage, request: &PathRequest) -> Result<Path, NeedsMore> {
        let &PathRequest { ref target, radius, movement, allows_partial, .. } = request;
        let (layout, from, to) = (self.map().layout(), Point::from(request.from), Point::from(target.at));
        let touched = |point| layout.squares_touching(layout.pathing_resolution, point);
        let Some(starts) = Starts::new(passage, touched(from)) else {
            return Ok(Path::none(PathStatus::InvalidStart));
        };
        let goal = Goal::reached_from(
            Some(&starts),
            (passage, layout),
            (target, touched(to)),
            radius,
            allows_partial,
        )?;
        let Some(goal) = &goal else { return Ok(Path::none(PathStatus::NoPath)) };

        MEMORY.with_borrow_mut(|Memory { searcher, turns, cells, corners }| {
            let toll = searcher.find(passage, &starts, goal, turns);
            if !passage.is_whole() {
                passage.require(horizon(&starts, goal, toll.length))?;
            }
            if goal.is_partial && toll.length == 0 {
                return Ok(Path::none(PathStatus::NoPath));
            }
            let scale = Scale::new(layout);
            let arrives = target.is_a_point() && !goal.is_partial;
            let ends = [
                scale.point(from),
                if arrives { scale.point(to) } else { scale.center(turns[turns.len() - 1]) },
            ];
            corners.clear();
            if request.smooths {
                smooth::pull_straight(
                    Ruler { passage, scale, is_wide: radius > 0.0 },
                    turns,
                    ends,
                    cells,
                    corners,
                );
            } else {
                corners.push(ends[0]);
                corners.extend(turns.iter().map(|&square| scale.center(square)));
                corners.push(ends[1]);
                corners.dedup();
            }
            let side = self.square_side();
            let mut path = Path {
                status: if goal.is_partial { PathStatus::Partial } else { PathStatus::Success },
                waypoints: Vec::with_capacity(corners.len()),
                length: 0.0,
                grid_length: (toll.length as f64 / STRAIGHT as f64 * side) as f32,
                cost: (toll.cost as f64 / PLAIN_STEP as f64 * side) as f32,
                course: Course {
                    radius,
                    movement,
                    scale,
                    squares: self.squares(),
                    corners: Vec::with_capacity(corners.len()),
                },
            };
            self.lay_waypoints(passage, corners, &mut path);
            Ok(path)
        })
    }

    /// Whether a unit that is heading for waypoint number `next` can still follow the rest of its path. This searches
    /// nothing, and so does not tell whether a better path has opened. It is false where there was no path.
    pub fn path_holds(&self, path: &Path, next: usize) -> bool {
        let &Course { radius, movement, scale, squares, ref corners } = &path.course;
        let is_for_this_grid = (scale, squares) == (Scale::new(self.map().layout()), self.squares());
        let Some(size) = self.size_of(radius).filter(|_| is_for_this_grid) else { return false };
        let area = || {
            let squares = corners.iter().map(|&(place, _)| Rect::of(scale.square_at(place)));
            squares.fold(Rect::default(), Rect::union).grown(2)
        };
        self.passages.ask(self, (movement, size), area, |passage| {
            let ruler = Ruler { passage, scale, is_wide: radius > 0.0 };
            Ok(match corners[..] {
                [(only, _)] => ruler.is_within_one_cell(only, only),
                _ => corners
                    .array_windows()
                    .all(|&[(from, _), (to, number)]| number < next || ruler.is_clear(from, to)),
            })
        })
    }
}
