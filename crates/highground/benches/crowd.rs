//! The figures for crowds in `docs/performance.md`: `cargo bench --bench crowd`.

mod trial;

use std::time::Instant;

use highground::edit::generator::{Generator, Style};
use highground::glam::{Vec2, Vec3Swizzles};
use highground::map::Seed;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::nav::{Crowd, Order, Unit, UnitId, UnitStatus};
use highground::prelude::*;

const UNITS: usize = 2000;
const TICK: f32 = 0.05;
const ROUNDS: usize = 3;
const TICKS_A_BUILDING: usize = 40;
const SIGHT: f32 = 20.0;

/// The radius, speed and movement of each unit of a group in turn.
fn kind(index: usize) -> (f32, f32, Movement) {
    match index % 10 {
        0 | 5 => (0.9, 4.0, Movement::Ground),
        9 => (0.7, 7.0, Movement::Air),
        _ => (0.45, 5.0, Movement::Ground),
    }
}

/// What moves the units. They are numbered in the order in which they were added.
trait Mover: Clone {
    fn order(&mut self, pathing: &Pathing, units: std::ops::Range<usize>, goal: Vec2);
    fn step(&mut self, pathing: &Pathing);
    /// Each unit's position, and whether it is on its way.
    fn units(&self) -> impl Iterator<Item = (Vec2, bool)>;
}

#[derive(Clone)]
struct Avoiding(Crowd, Vec<UnitId>);

impl Mover for Avoiding {
    fn order(&mut self, pathing: &Pathing, units: std::ops::Range<usize>, goal: Vec2) {
        self.0.order(pathing, &self.1[units], &Order::to(goal));
    }

    fn step(&mut self, pathing: &Pathing) {
        self.0.step(pathing, TICK);
    }

    fn units(&self) -> impl Iterator<Item = (Vec2, bool)> {
        self.0.iter().map(|(_, unit)| (unit.position, unit.status == UnitStatus::Moving))
    }
}

/// The baseline: each unit has a path of its own, backwards, and walks through other units and new buildings.
#[derive(Clone)]
struct Ghosts(Vec<(Vec2, Vec<Vec2>)>, Pathing);

impl Mover for Ghosts {
    fn order(&mut self, _: &Pathing, units: std::ops::Range<usize>, goal: Vec2) {
        for index in units {
            let ((at, way), (radius, _, movement)) = (&mut self.0[index], kind(index));
            let path = self.1.find_path(&PathRequest::new(*at, goal).radius(radius).movement(movement));
            *way = path.waypoints.iter().rev().map(|point| point.xz()).collect();
            // One that has no way must not call for a new order in each tick.
            way.insert(0, goal);
        }
    }

    fn step(&mut self, _: &Pathing) {
        for (index, (at, way)) in self.0.iter_mut().enumerate() {
            *at = at.move_towards(way.last().copied().unwrap_or(*at), kind(index).1 * TICK);
            way.pop_if(|next| next == at);
        }
    }

    fn units(&self) -> impl Iterator<Item = (Vec2, bool)> {
        self.0.iter().map(|(at, way)| (*at, !way.is_empty()))
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// A random place in the open that can be walked to from the first start.
fn open_place(pathing: &Pathing, seed: Seed) -> Vec2 {
    let (map, extent) = (pathing.map(), pathing.map().layout().extent().to_vec2());
    let home = map.objects().starts().next().unwrap().2.position;
    let places =
        (0..).map(|it| Vec2::from([0, 1].map(|axis| seed.with(it).with(axis).fraction() as f32)) * extent);
    places
        .into_iter()
        .find(|&at| pathing.clearance(at, Movement::Ground) > 6.0 && pathing.are_connected(home, at))
        .unwrap()
}

/// A group gets a new goal once a tenth of its walkers have stopped, and at most one group does in a tick.
/// Returns each tick's time with its three parts, and how many units were moving on average.
fn play(mut pathing: Pathing, mut mover: impl Mover, group: usize) -> (Vec<[f64; 4]>, usize) {
    let mut fog = Fog::new(&pathing);
    let team = |index: usize| Team::new((index / group % 2) as u8).unwrap();
    let viewer =
        |(index, (at, _))| Viewer::new(team(index), at, SIGHT).flying(kind(index).2 == Movement::Air);
    let viewers: Vec<_> = mover.units().enumerate().map(|unit| fog.add_viewer(viewer(unit))).collect();
    fog.update(&pathing);
    let hall = Footprint::new(FootprintShape::Box([3.0.into(), 3.0.into()]), Effect::Unwalkable);
    let (mut ticks, mut moving) = (Vec::new(), 0);
    for tick in 0..trial::or(1200, TICKS_A_BUILDING + 1) {
        let seed = Seed::new(tick as u64);
        let units: Vec<_> = mover.units().collect();
        moving += units.iter().filter(|unit| unit.1).count();
        let has_stopped = |index: &usize| !units[*index].1 && kind(*index).2 == Movement::Ground;
        let groups = (0..UNITS).step_by(group).map(|first| first..first + group);
        let done = groups.into_iter().find(|units| 10 * units.clone().filter(has_stopped).count() >= group);
        let (goal, site) = (open_place(&pathing, seed), open_place(&pathing, seed.with(-1)));

        let orders = milliseconds(|| done.into_iter().for_each(|units| mover.order(&pathing, units, goal)));
        let steps = milliseconds(|| {
            if tick % TICKS_A_BUILDING == TICKS_A_BUILDING - 1 {
                pathing.add_footprint(hall, site, 0.0);
            }
            mover.step(&pathing);
        });
        let sight = milliseconds(|| {
            mover.units().zip(&viewers).for_each(|((at, _), &viewer)| fog.move_viewer(viewer, at));
            fog.update(&pathing);
        });
        ticks.push([orders + steps + sight, orders, steps, sight]);
    }
    moving /= ticks.len();
    (ticks, moving)
}

/// Every round does the same work, so the median for each tick leaves out the machine's noise and none of the work.
fn report(name: &str, pathing: &Pathing, mover: impl Mover, group: usize) {
    let rounds = [0; ROUNDS].map(|_| play(pathing.clone(), mover.clone(), group));
    let count = rounds[0].0.len();
    let median = |tick: usize| {
        let mut times = rounds.each_ref().map(|round| round.0[tick]);
        times.sort_by(|one, other| one[0].total_cmp(&other[0]));
        times[ROUNDS / 2]
    };
    let (mut ticks, moving): (Vec<_>, _) = ((0..count).map(median).collect(), rounds[0].1);
    let [mean, orders, steps, sight] =
        [0, 1, 2, 3].map(|part| ticks.iter().map(|it| it[part]).sum::<f64>() / count as f64);
    let worst_order = ticks.iter().map(|it| it[1]).fold(0.0, f64::max);
    ticks.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let (high, worst) = (ticks[count * 95 / 100][0], ticks[count - 1][0]);
    let over = ticks.iter().filter(|it| it[0] > 4.0).count();
    print!("| {name} | {moving} | {mean:.2} | {high:.2} | {worst:.1} | {over} ");
    println!("| {orders:.2}; {worst_order:.1} | {steps:.2} | {sight:.2} |");
}

fn main() {
    println!(
        "| groups | moving | mean, ms | 95th percentile | worst | ticks over 4 | orders; the worst | step | fog |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let mut map = Map::new(Layout::new(256, 256)).unwrap();
    Generator::new().style(Style::Highlands).players(4).run(&mut map, &ContentPack::builtin()).unwrap();
    let pathing = Pathing::new(&map, ContentPack::builtin());
    for group in [20, 100, 500] {
        let mut crowd = Crowd::new();
        let ids = (0..UNITS).map(|index| {
            let (at, (radius, speed, movement)) =
                (open_place(&pathing, Seed::new(!0).with((index / group) as u32)), kind(index));
            crowd.add(&pathing, Unit::new(at, radius, speed).movement(movement)).unwrap()
        });
        let ids = ids.collect();
        let ghosts =
            Ghosts(crowd.iter().map(|(_, unit)| (unit.position, Vec::new())).collect(), pathing.clone());
        report(&format!("{} of {group}", UNITS / group), &pathing, Avoiding(crowd, ids), group);
        report("baseline", &pathing, ghosts, group);
    }
}
