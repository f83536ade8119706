//! Fog of war for a crowd, and one viewer's sight beside `symmetric-shadowcasting`, all on one thread.

#[allow(dead_code)]
#[path = "../../../crates/highground/benches/workload/mod.rs"]
mod workload;

use std::hint::black_box;
use std::time::Instant;

use highground::glam::Vec2;
use highground::map::{Lattice, Rect, Seed, Site};
use highground::nav::Flags;
use highground::prelude::*;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const SIDE: u32 = 512;
const VIEWERS: usize = 10_000;
const UPDATES_A_SECOND: usize = 30;
const UPDATES: usize = 20 * UPDATES_A_SECOND;

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let map = workload::edited_map(SIDE);
    let pathing = Pathing::new(&map, ContentPack::builtin());
    println!("{SIDE} × {SIDE} cells of 2 m, with cliffs and {} trees.\n", map.objects().len());

    println!("{VIEWERS} viewers, {UPDATES} updates at {UPDATES_A_SECOND} a second; moves are included.\n");
    println!("| viewers | first update, ms | mean update, ms | 99th percentile | memory, MB |");
    println!("|---|---|---|---|---|");
    let usual = Crowd { radii: &[20.0], speed: 5.0, teams: 2, alliances: 2, flying: false };
    usual.run("radius 20 m, walking at 5 m/s, 2 teams", &pathing);
    Crowd { teams: 16, alliances: 4, ..usual }.run("16 teams in 4 alliances", &pathing);
    Crowd { radii: &[12.0, 16.0, 20.0, 24.0, 28.0], ..usual }.run("radii from 12 to 28 m", &pathing);
    Crowd { radii: &[40.0], ..usual }.run("radius 40 m", &pathing);
    Crowd { flying: true, ..usual }.run("flying", &pathing);
    Crowd { speed: 0.0, ..usual }.run("standing still", &pathing);

    println!("\nOne viewer, at random places.\n");
    println!(
        "| radius | Highground, µs | symmetric-shadowcasting, µs | ratio | cells seen by each | by both |"
    );
    println!("|---|---|---|---|---|---|");
    for radius in [10, 20, 30, 40, 80] {
        one_viewer(&pathing, radius);
    }
}

/// Endless random places where a unit can stand.
fn places(pathing: &Pathing) -> impl Iterator<Item = Vec2> {
    let extent = pathing.map().layout().extent().to_dvec2();
    let place = move |number| {
        Vec2::from([0, 1].map(|axis| Seed::new(number).with(axis as i64).between(0.0, extent[axis]) as f32))
    };
    (0..).map(place).filter(|&at| pathing.is_walkable(at))
}

/// Viewers that walk straight on, and turn at random where they cannot.
#[derive(Clone, Copy)]
struct Crowd {
    radii: &'static [f32],
    /// In metres a second.
    speed: f32,
    teams: usize,
    alliances: usize,
    flying: bool,
}

impl Crowd {
    fn run(self, name: &str, pathing: &Pathing) {
        let mut seed = Seed::new(1);
        let mut any_step = || {
            seed = seed.with(1);
            Vec2::from_angle(seed.between(0.0, std::f64::consts::TAU) as f32) * self.speed
                / UPDATES_A_SECOND as f32
        };
        let mut walkers: Vec<_> = places(pathing).take(VIEWERS).map(|at| (at, any_step())).collect();
        let team = |number: usize| Team::new((number % self.teams) as u8).unwrap();

        let start = Instant::now();
        let mut fog = Fog::new(pathing);
        for one in 0..self.teams {
            (one..self.teams)
                .step_by(self.alliances)
                .for_each(|other| fog.set_allied(team(one), team(other), true));
        }
        let viewers = walkers.iter().zip(self.radii.iter().cycle()).enumerate();
        let ids: Vec<_> = viewers
            .map(|(number, (&(at, _), &radius))| {
                fog.add_viewer(Viewer::new(team(number), at, radius).flying(self.flying))
            })
            .collect();
        fog.update(pathing);
        let first = milliseconds(start);

        let mut times = Vec::new();
        for _ in 0..UPDATES {
            for (at, step) in &mut walkers {
                while !pathing.is_walkable(*at + *step) {
                    *step = any_step();
                }
                *at += *step;
            }
            let start = Instant::now();
            ids.iter().zip(&walkers).for_each(|(&id, &(at, _))| fog.move_viewer(id, at));
            fog.update(pathing);
            times.push(milliseconds(start));
        }
        assert!(walkers.iter().enumerate().all(|(number, &(at, _))| fog.is_visible(team(number), at)));

        let with_fog = HEAP.current_usage();
        drop(fog);
        let memory = (with_fog - HEAP.current_usage()) as f64 / 1e6;
        times.sort_by(f64::total_cmp);
        let (mean, slow) = (times.iter().sum::<f64>() / UPDATES as f64, times[UPDATES * 99 / 100]);
        println!("| {name} | {first:.0} | {mean:.2} | {slow:.2} | {memory:.1} |");
    }
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

/// The peer at its best: a flat grid of blockers made beforehand, and a flat grid to mark, which is never cleared.
struct Peer {
    cells: Rect,
    /// For each cell, the lowest level from which it does not block sight.
    open_from: Vec<u8>,
    marks: Vec<u32>,
    view: u32,
}

impl Peer {
    fn new(map: &Map) -> Self {
        let (layout, mut woods) = (map.layout(), Map::new(*map.layout()).unwrap());
        for (_, tree) in map.objects().iter() {
            woods.add_object(Seed::new(0), tree.clone()).unwrap();
        }
        let woods = Pathing::new(&woods, ContentPack::builtin());
        let open_from = layout.cells().sites().map(|cell: Cell| {
            let mut squares = Rect::of(cell).finer(layout.pathing_resolution.into()).sites();
            let has_tree = squares.any(|square| !woods.flags(square).has(Flags::WALKABLE));
            if has_tree { u8::MAX } else { map.surface().cell(cell).unwrap().levels.iter().max().unwrap().0 }
        });
        let cells = layout.cells();
        Self { cells, open_from: open_from.collect(), marks: vec![0; cells.area()], view: 0 }
    }

    /// The crate has no radius, so all beyond it blocks.
    fn look(&mut self, from: Cell, level: Level, radius: i32) {
        self.view += 1;
        let index = |(x, z): (isize, isize)| {
            let cell = Cell::new(x as i32, z as i32);
            let is_in_range = (cell.x - from.x).pow(2) + (cell.z - from.z).pow(2) <= radius * radius;
            (is_in_range && self.cells.contains(cell)).then(|| self.cells.index(cell))
        };
        symmetric_shadowcasting::compute_fov(
            (from.x as isize, from.z as isize),
            &mut |at| index(at).is_none_or(|index| self.open_from[index] > level.0),
            &mut |at| index(at).into_iter().for_each(|index| self.marks[index] = self.view),
        );
    }
}

/// Ours is a whole update, which also takes the last view out of the counts and keeps what is explored.
fn one_viewer(pathing: &Pathing, metres: i32) {
    const PLACES: usize = 5000;
    const ROUNDS: usize = 5;
    let (map, team) = (pathing.map(), Team::default());
    let radius = metres / map.layout().cell_size.to_f32() as i32;
    let stand = |at: Vec2| {
        let [x, z] = map.layout().squares_touching(1, at.into()).min.map(|index| index.max(0));
        let cell = Cell { x, z };
        let center = map.layout().position(Lattice::Texels(1), cell).as_vec2();
        (center, cell, map.surface().level(center).unwrap())
    };
    let (mut peer, mut fog) = (Peer::new(map), Fog::new(pathing));
    let is_open = |&(_, cell, level): &(_, Cell, Level)| peer.open_from[peer.cells.index(cell)] <= level.0;
    let stands: Vec<_> = places(pathing).map(stand).filter(is_open).take(PLACES).collect();
    let id = fog.add_viewer(Viewer::new(team, Vec2::ZERO, metres as f32));

    let [mut we_see, mut they_see, mut both_see] = [0; 3];
    for &(at, cell, level) in &stands {
        fog.move_viewer(id, at);
        fog.update(pathing);
        peer.look(cell, level, radius);
        fog.read(team, Rect::of(cell).grown(radius), |cell, sight| {
            let (we, they) = (sight == Sight::Visible, peer.marks[peer.cells.index(cell)] == peer.view);
            we_see += usize::from(we);
            they_see += usize::from(they);
            both_see += usize::from(we && they);
        });
    }
    let [we_see, they_see, both_see] = [we_see, they_see, both_see].map(|cells| cells / PLACES);

    let microseconds = |look: &mut dyn FnMut(Vec2, Cell, Level)| {
        let rounds = (0..ROUNDS).map(|_| {
            let start = Instant::now();
            stands.iter().for_each(|&(at, cell, level)| look(at, cell, level));
            milliseconds(start) * 1e3 / PLACES as f64
        });
        rounds.fold(f64::MAX, f64::min)
    };
    let ours = microseconds(&mut |at, _, _| {
        fog.move_viewer(id, at);
        black_box(&mut fog).update(pathing);
    });
    let theirs = microseconds(&mut |_, cell, level| black_box(&mut peer).look(cell, level, radius));
    let ratio = theirs / ours;
    println!("| {metres} m | {ours:.2} | {theirs:.2} | {ratio:.1}× | {we_see}, {they_see} | {both_see} |");
}
