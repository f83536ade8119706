//! Units that follow paths, keep apart and gather in formations.
//!
//! An order is planned once (`planning`): units that stand together share a `route`, and each gets a place of its own
//! (`formation`, `places`). A step then finds where each unit heads (`trip`, `motion`), how it gets by the others (`avoidance`,
//! `separation`), and how far the `ground` lets it go.
//!
//! Only arithmetic that IEEE 754 fixes to the bit is used, on one thread and in order of id.

mod avoidance;
mod bands;
mod bodies;
mod changes;
mod circles;
mod formation;
mod ground;
mod member;
mod motion;
mod order;
mod party;
mod places;
mod planning;
mod room;
mod route;
mod separation;
mod stepping;
mod trip;
mod unit;

use highground_map::Seed;

use self::circles::Circles;
use self::ground::Ground;
use self::member::Member;
pub use self::order::{Formation, Order};
pub use self::unit::{Unit, UnitId, UnitState, UnitStatus};
use crate::Pathing;
use crate::pathing::Version;

/// In seconds. A longer step is taken in equal parts.
const LONGEST_TICK: f64 = 1.0 / 15.0;
/// In seconds. The rest of a longer step is dropped.
const LONGEST_STEP: f32 = 10.0;

/// The units on one map: where they are, and where they are going.
///
/// The same calls give the same bits on every platform.
///
/// ```
/// use highground_map::{ContentPack, Layout, Map};
/// use highground_nav::{Crowd, Order, Pathing, Unit, UnitStatus};
///
/// let pathing = Pathing::new(&Map::new(Layout::new(32, 32))?, ContentPack::builtin());
/// let mut crowd = Crowd::new();
/// let squad: Vec<_> = (0..12).filter_map(|_| crowd.add(&pathing, Unit::new([10.0, 10.0], 0.45, 5.0))).collect();
/// crowd.order(&pathing, &squad, &Order::to([50.0, 40.0]));
/// while crowd.iter().any(|(_, unit)| unit.status == UnitStatus::Moving) {
///     crowd.step(&pathing, 0.05);
/// }
/// assert!(crowd.iter().all(|(_, unit)| unit.position.distance([50.0, 40.0].into()) < 3.0));
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Default)]
pub struct Crowd {
    /// In order of id.
    members: Vec<Member>,
    next_unit: u64,
    /// How many have been planned.
    orders: u64,
    ticks: u64,
    /// The index of the unit that may search first in the next tick.
    first_to_search: usize,
    /// Of the pathing map that all places and routes hold for.
    version: Version,
}

impl Crowd {
    /// With no units.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a unit at the nearest place where it has room, clear of the others and not beyond a wall if that can be
    /// helped. None if there is no such place, the position is not finite, or the radius or the speed is not finite
    /// and above zero.
    pub fn add(&mut self, pathing: &Pathing, unit: Unit) -> Option<UnitId> {
        let ground = unit.is_sound().then(|| Ground::new(pathing, unit.radius, unit.movement)).flatten()?;
        self.follow(pathing);
        let others = self.members.iter().filter(|other| other.meets(unit.movement));
        let others = Circles::new(others.map(|other| (other.at, other.radius)), ground.radius, 0);
        let at = room::nearest(&ground, unit.at.as_dvec2(), |at| others.leave_room(at, ground.radius))?;
        let id = UnitId(self.next_unit);
        self.next_unit += 1;
        self.members.push(Member::new(id, unit, at));
        Some(id)
    }

    /// Takes a unit away, and says whether it was there.
    pub fn remove(&mut self, id: UnitId) -> bool {
        self.index_of(id).map(|index| self.members.remove(index)).is_some()
    }

    /// Sends units off together, in place of what they were doing. Ids of removed units are passed over.
    pub fn order(&mut self, pathing: &Pathing, units: &[UnitId], order: &Order) {
        let mut indices: Vec<_> = units.iter().filter_map(|&id| self.index_of(id)).collect();
        indices.sort_unstable();
        indices.dedup();
        self.stop(units);
        self.follow(pathing);
        self.plan(pathing, &indices, order);
    }

    /// Makes units idle where they stand.
    pub fn stop(&mut self, units: &[UnitId]) {
        for &id in units {
            if let Some(index) = self.index_of(id) {
                self.members[index].halt(UnitStatus::Idle);
            }
        }
    }

    /// Lets time pass, 10 seconds at most. Whatever has changed in the pathing map is taken into account first: units
    /// find other ways, and one that has no room any more is moved to the nearest place where it has.
    pub fn step(&mut self, pathing: &Pathing, seconds: f32) {
        self.follow(pathing);
        if seconds >= f32::MIN_POSITIVE {
            let seconds = f64::from(seconds.min(LONGEST_STEP));
            let (ticks, grounds) = ((seconds / LONGEST_TICK).ceil(), Ground::of_each(pathing, &self.members));
            (0..ticks as u32).for_each(|_| self.tick(&grounds, seconds / ticks));
        }
    }

    /// A unit, unless it has been removed.
    pub fn get(&self, id: UnitId) -> Option<UnitState> {
        self.index_of(id).map(|index| self.members[index].state())
    }

    /// All units, in order of id, which is the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (UnitId, UnitState)> + Clone {
        self.members.iter().map(|member| (member.id, member.state()))
    }

    /// How many units there are.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// A hash of every unit, its motion and its destination. It is the same on every platform.
    pub fn lockstep_hash(&self) -> u64 {
        let counts = Seed::new(self.next_unit).with(self.ticks as i64);
        self.members.iter().fold(counts, |hash, member| member.hashed(hash)).bits()
    }

    fn index_of(&self, id: UnitId) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }
}
