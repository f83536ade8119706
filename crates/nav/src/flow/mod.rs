//! Flow fields: the way to one goal from everywhere, for a crowd.

mod request;
mod spread;

use glam::Vec2;
use highground_map::{Lattice, Layout, Point, Rect, Site, Texel};

pub use self::request::FlowRequest;
use self::spread::Mark;
use crate::search::steps::STEPS;
use crate::search::{Goal, PLAIN_STEP, Starts};
use crate::{PathStatus, Pathing};

/// For each pathing cell, what the cheapest way to a goal costs and where it leads first.
///
/// It holds eight bytes for each cell that it covers, and does not follow later changes.
///
/// ```
/// use highground_map::{ContentPack, Layout, Map};
/// use highground_nav::{FlowRequest, Pathing};
///
/// let pathing = Pathing::new(&Map::new(Layout::new(32, 32))?, ContentPack::builtin());
/// let field = pathing.flow_field(&FlowRequest::new([40.5, 10.5]).radius(0.5));
/// assert_eq!(field.cost([10.5, 10.5]), Some(30.0));
/// assert_eq!(field.direction([10.5, 10.5]), Some(glam::Vec2::X));
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct FlowField {
    status: PathStatus,
    layout: Layout,
    area: Rect,
    marks: Vec<Mark>,
}

impl Pathing {
    /// The cheapest ways to one goal from all cells that can reach it.
    pub fn flow_field(&self, request: &FlowRequest) -> FlowField {
        let &FlowRequest { ref target, radius, movement, from, max_cost } = request;
        let layout = *self.map().layout();
        let touched = |at: Vec2| layout.squares_touching(layout.pathing_resolution, at.into());
        let none = |status| FlowField { status, layout, area: Rect::default(), marks: Vec::new() };
        let Some(size) = self.size_of(radius) else { return none(PathStatus::InvalidStart) };
        let most = (f64::from(max_cost) / self.square_side() * PLAIN_STEP as f64) as u64;
        // On plain ground, which is all that a window is asked about.
        let reach = (most / PLAIN_STEP + 2).min(i32::MAX as u64) as i32;
        let area = || {
            let around_goal = target.bounds(&layout, radius).grown(reach);
            self.search_area(movement, around_goal.union(from.map(touched).unwrap_or_default()))
        };
        self.passages.ask(self, (movement, size), area, |passage| {
            let starts = match from.map(|from| Starts::new(passage, touched(from))) {
                Some(None) => return Ok(none(PathStatus::InvalidStart)),
                starts => starts.flatten(),
            };
            let aim = (target, touched(target.at));
            let goal = Goal::reached_from(starts.as_ref(), (passage, &layout), aim, radius, true)?;
            let Some(goal) = goal.filter(|_| max_cost >= 0.0) else { return Ok(none(PathStatus::NoPath)) };
            passage.require(goal.bounds.grown(reach))?;
            let (area, marks) = spread::from_goal(passage, &goal, most);
            let status = if goal.is_partial { PathStatus::Partial } else { PathStatus::Success };
            Ok(FlowField { status, layout, area, marks })
        })
    }
}

impl FlowField {
    /// `Partial` if it leads only as near to the goal as a unit can get. With `NoPath` or `InvalidStart` it is empty.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// What the way from the pathing cell at a point costs, as [`Path::cost`](crate::Path::cost). None if there is no
    /// way from there.
    pub fn cost(&self, at: impl Into<Vec2>) -> Option<f32> {
        let side = self.layout.cell_size.to_f64() / f64::from(self.layout.pathing_resolution);
        Some((self.best_at(at.into())?.1.cost() as f64 / PLAIN_STEP as f64 * side) as f32)
    }

    /// Which way to go from a point: a unit vector towards the centre of the next pathing cell. It is zero in a cell of
    /// the goal, and none if there is no way.
    pub fn direction(&self, at: impl Into<Vec2>) -> Option<Vec2> {
        let at = at.into();
        let (square, mark) = self.best_at(at)?;
        let [x, z] = STEPS[mark.step()];
        let next =
            self.layout.position(Lattice::Texels(self.layout.pathing_resolution), square.offset(-x, -z));
        Some(if mark.cost() == 0 { Vec2::ZERO } else { (next - at.as_dvec2()).normalize_or_zero().as_vec2() })
    }

    fn best_at(&self, at: Vec2) -> Option<(Texel, Mark)> {
        let touched = self.layout.squares_touching(self.layout.pathing_resolution, Point::from(at));
        let marks = touched
            .intersection(self.area)
            .sites()
            .map(|square| (square, self.marks[self.area.index(square)]));
        marks.filter(|&(_, mark)| mark != Mark::UNREACHED).min_by_key(|&(_, mark)| mark)
    }
}
