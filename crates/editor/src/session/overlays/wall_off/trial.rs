//! Which units pass a wall, tried on a copy of the pathing.

use bevy::math::{Vec2, Vec3Swizzles};
use highground::map::pack::{Effect, Footprint};
use highground::prelude::{Movement, PathRequest, PathStatus, Pathing};

use super::Ghost;
use crate::session::overlays::units::{Unit, units_of};

/// A unit whose edge stays farther than this from every building has found another way, in metres.
const BESIDE: f32 = 4.0;
/// Between the points at which a path is searched for its gap, in metres.
const STEP: f32 = 0.5;

#[derive(Clone, PartialEq)]
pub(in crate::session::overlays) struct Wall {
    pub(super) pins: [Vec2; 2],
    pub(super) ghosts: Vec<Ghost>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    KeptOut,
    /// With the place where it squeezes by.
    GetsThrough(Vec2),
    GoesAround,
    FliesOver,
    /// Not even with no buildings.
    HasNoWay,
    HasNoRoomAtPin(usize),
}

pub(crate) struct Outcome {
    pub(crate) unit: String,
    pub(crate) verdict: Verdict,
    /// As far as it gets.
    pub(crate) route: Vec<Vec2>,
}

impl Wall {
    pub(in crate::session::overlays) fn test(&self, open: &Pathing) -> Vec<Outcome> {
        let units = units_of(open.pack());
        // Before cloning, so that the work is kept for the next wall.
        units.iter().for_each(|(_, unit)| open.prepare(unit.radius, unit.movement));
        let mut walled = open.clone();
        for ghost in &self.ghosts {
            walled.add_footprint(Footprint::new(ghost.shape(), Effect::Unwalkable), ghost.at, 0.0);
        }
        let outcome = |(name, unit): (&str, Unit)| {
            let (verdict, route) = self.try_unit(unit, open, &walled);
            Outcome { unit: name.into(), verdict, route }
        };
        units.into_iter().map(outcome).collect()
    }

    fn try_unit(
        &self,
        Unit { radius, movement }: Unit,
        open: &Pathing,
        walled: &Pathing,
    ) -> (Verdict, Vec<Vec2>) {
        if let Some(pin) = self.pins.iter().position(|&pin| !walled.has_room(pin, radius, movement)) {
            return (Verdict::HasNoRoomAtPin(pin), Vec::new());
        }
        let request = PathRequest::new(self.pins[0], self.pins[1]).radius(radius).movement(movement);
        let path = walled.find_path(&request);
        let route: Vec<_> = path.waypoints.iter().map(|point| point.xz()).collect();
        match path.status {
            PathStatus::Success if movement == Movement::Air => (Verdict::FliesOver, Vec::new()),
            PathStatus::Success => {
                let gap = self.tightest(&route, radius + BESIDE, |at| walled.is_walkable(at));
                (gap.map_or(Verdict::GoesAround, Verdict::GetsThrough), route)
            }
            _ if open.find_path(&request).status == PathStatus::Success => (Verdict::KeptOut, route),
            _ => (Verdict::HasNoWay, Vec::new()),
        }
    }

    /// The point of a route within reach of the wall that has the least room to either side.
    fn tightest(&self, route: &[Vec2], reach: f32, is_open: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let points = route.windows(2).flat_map(|leg| {
            let (steps, aside) = ((leg[0].distance(leg[1]) / STEP).ceil(), (leg[1] - leg[0]).perp());
            (0..steps as u32).map(move |step| (leg[0].lerp(leg[1], step as f32 / steps), aside.normalize()))
        });
        let near = points.filter_map(|(at, aside)| {
            let from_wall = self.ghosts.iter().map(|ghost| ghost.distance(at)).fold(f32::MAX, f32::min);
            // A path hugs every corner, so room is judged by the open ground across it.
            let open = |way: Vec2| (1..40).take_while(|&step| is_open(at + way * STEP * step as f32)).count();
            (from_wall <= reach).then(|| ((open(aside) + open(-aside)) as f32 * STEP + from_wall, at))
        });
        near.min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, at)| at)
    }
}
