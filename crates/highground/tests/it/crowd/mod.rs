//! Crowds, watched from outside: by where their units really are, tick by tick.

mod changes;
mod chokes;
mod crossing;
mod formations;
mod input;
mod random;

use highground::glam::Vec2;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::nav::{Crowd, FootprintId, Order, Unit, UnitId, UnitState, UnitStatus};
use highground::prelude::*;

use crate::text_maps::{flat, pathing, scripted};

const TICK: f32 = 0.05;
const FASTEST: f32 = 7.0;
/// A plateau with a ramp to the east.
const PLATEAU: &str = r#"{"tool":"cliff.raise","at":[22,22],"brush":{"radius":16}}
                         {"tool":"cliff.ramp","at":[38,22],"brush":{"radius":5}}"#;

#[derive(Clone)]
struct Game {
    pathing: Pathing,
    crowd: Crowd,
}

fn building(half_size: [f32; 2]) -> Footprint {
    Footprint::new(FootprintShape::Box(half_size.map(|half| f64::from(half).into())), Effect::Unwalkable)
}

impl Game {
    fn on(map: &Map) -> Self {
        Self { pathing: pathing(map), crowd: Crowd::new() }
    }

    /// 128 m from west to east, and 80 from north to south.
    fn on_a_field() -> Self {
        Self::on(&flat(64, 40))
    }

    fn build(&mut self, at: [f32; 2], half_size: [f32; 2]) -> FootprintId {
        self.pathing.add_footprint(building(half_size), at, 0.0)
    }

    fn add(&mut self, unit: Unit) -> UnitId {
        self.crowd.add(&self.pathing, unit).unwrap()
    }

    fn squad(&mut self, at: impl Into<Vec2> + Copy, count: usize) -> Vec<UnitId> {
        (0..count).map(|_| self.add(Unit::new(at, 0.45, 5.0))).collect()
    }

    /// One in five is large and slow.
    fn army(&mut self, at: impl Into<Vec2> + Copy, count: usize) -> Vec<UnitId> {
        let kinds = [(0.9, 4.0), (0.45, 5.0), (0.45, 5.0), (0.45, 6.0), (0.45, FASTEST)];
        (0..count)
            .map(|index| kinds[index % 5])
            .map(|(radius, speed)| self.add(Unit::new(at, radius, speed)))
            .collect()
    }

    fn order(&mut self, units: &[UnitId], order: Order) {
        self.crowd.order(&self.pathing, units, &order);
    }

    fn unit(&self, id: UnitId) -> UnitState {
        self.crowd.get(id).unwrap()
    }

    fn units(&self) -> Vec<UnitState> {
        self.crowd.iter().map(|(_, unit)| unit).collect()
    }

    fn positions(&self, units: &[UnitId]) -> Vec<Vec2> {
        units.iter().map(|&id| self.unit(id).position).collect()
    }

    fn all_are(&self, units: &[UnitId], status: UnitStatus) -> bool {
        units.iter().all(|&id| self.unit(id).status == status)
    }

    /// One tick, in which no unit may go too fast, onto blocked ground or over any. Returns whether one moved.
    fn tick(&mut self) -> bool {
        // A change to the map may move units at once.
        self.crowd.step(&self.pathing, 0.0);
        let (before, mut has_moved) = (self.units(), false);
        self.crowd.step(&self.pathing, TICK);
        for (before, (id, unit)) in before.into_iter().zip(self.crowd.iter()) {
            let (from, to) = (before.position, unit.position);
            if from != to {
                has_moved = true;
                // A corner can add a little.
                assert!(from.distance(to) <= 1.25 * FASTEST * TICK, "{id:?} leaps from {from} to {to}");
                let is_on_foot = unit.movement == Movement::Ground;
                assert!(
                    !is_on_foot || self.pathing.is_walkable(from.midpoint(to)),
                    "{id:?} cuts {from} to {to}"
                );
                assert!(self.pathing.has_room(to, unit.radius, unit.movement), "{id:?} has no room at {to}");
            }
        }
        has_moved
    }

    fn play(&mut self, seconds: f32) {
        (0..(seconds / TICK) as u32).for_each(|_| _ = self.tick());
    }

    /// Plays until nothing at all has moved for two seconds, and returns when something last did.
    fn settle(&mut self, most_seconds: f32) -> f32 {
        self.settle_watching(most_seconds, |_| {})
    }

    fn settle_watching(&mut self, most_seconds: f32, mut watch: impl FnMut(&Self)) -> f32 {
        let (mut now, mut last_move) = (0.0, 0.0);
        while now < last_move + 2.0 {
            now += TICK;
            if self.tick() || self.crowd.iter().any(|(_, unit)| unit.status == UnitStatus::Moving) {
                last_move = now;
            }
            watch(self);
            let is_restless = |unit: &UnitState| unit.velocity != Vec2::ZERO || unit.destination.is_some();
            let restless = || self.units().into_iter().filter(is_restless).take(4).collect::<Vec<_>>();
            assert!(last_move < most_seconds, "no rest after {most_seconds} s: {:?}", restless());
        }
        last_move
    }

    /// The deepest overlap of any two units, as a share of the distance at which they touch.
    fn overlap(&self) -> f32 {
        let (units, mut deepest) = (self.units(), 0.0f32);
        for (index, one) in units.iter().enumerate() {
            let flies = |unit: &UnitState| unit.movement == Movement::Air;
            for other in units[..index].iter().filter(|other| flies(other) == flies(one)) {
                deepest =
                    deepest.max(1.0 - one.position.distance(other.position) / (one.radius + other.radius));
            }
        }
        deepest
    }

    /// The longest walk that any of these units still has to a point.
    fn farthest_walk(&self, units: &[UnitId], to: impl Into<Vec2>) -> f32 {
        let field = self.pathing.flow_field(&FlowRequest::new(to));
        self.positions(units)
            .into_iter()
            .map(|at| field.cost(at).unwrap_or(f32::INFINITY))
            .fold(0.0, f32::max)
    }
}
