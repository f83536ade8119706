//! Paths beside the `pathfinding` and `grid_pathfinding` crates, on one thread.
//!
//! Takes the folder of Moving AI maps and scenarios, and optionally a part of a map's name.

mod contestants;
mod upkeep;

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use contestants::{AStar, Contestant, Grid, GridPathfinding, Highground};
use highground::exchange::{Problem, import_movingai, read_scenario};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The published lengths are rounded.
const TOLERANCE: f64 = 0.006;
const TURN: Duration = Duration::from_millis(150);
const ROUNDS: usize = 5;

/// The mean of the seconds that something takes, over as many runs as fit a turn.
fn turn<Input, Output>(mut make: impl FnMut() -> Input, mut run: impl FnMut(Input) -> Output) -> f64 {
    let (started, mut total, mut runs) = (Instant::now(), Duration::ZERO, 0);
    while runs == 0 || started.elapsed() < TURN {
        let input = make();
        let clock = Instant::now();
        let _output = black_box(run(input));
        (total, runs) = (total + clock.elapsed(), runs + 1);
    }
    total.as_secs_f64() / f64::from(runs)
}

fn median(mut times: [f64; ROUNDS]) -> f64 {
    *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
}

struct Row<'a> {
    name: &'static str,
    prepare: Box<dyn Fn() -> f64 + 'a>,
    query: Box<dyn Fn() -> f64 + 'a>,
    /// In bytes: what preparing keeps, and the most that searching adds.
    memory: [usize; 2],
    published: usize,
}

fn enter<'a, C: Contestant + 'a>(grid: &'a Grid, problems: &'a [Problem]) -> Row<'a> {
    let input = C::input(grid);
    let before = HEAP.current_usage();
    let contestant = C::prepare(input);
    let kept = HEAP.current_usage().saturating_sub(before);

    // On a thread of its own, so that the memory which it keeps for searches is counted.
    let (published, searching) = std::thread::scope(|scope| {
        let check = || {
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            let agrees = |problem: &&Problem| {
                (C::length(&contestant.solve(problem)) - problem.length).abs() <= TOLERANCE
            };
            (problems.iter().filter(agrees).count(), HEAP.peak_usage() - before)
        };
        scope.spawn(check).join().unwrap()
    });
    let solve_all = move |()| problems.iter().for_each(|problem| drop(black_box(contestant.solve(problem))));
    Row {
        name: C::NAME,
        prepare: Box::new(|| turn(|| C::input(grid), C::prepare)),
        query: Box::new(move || turn(|| (), &solve_all) / problems.len() as f64),
        memory: [kept, searching],
        published,
    }
}

fn compare(scenario: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let map = import_movingai(scenario.with_extension(""))?;
    let (problems, grid) = (&read_scenario(scenario, &map)?, &Grid::new(&map));
    println!("{}, {} × {}, {} problems", map.info().name, grid.width, grid.height, problems.len());
    let rows = [
        enter::<Highground<false>>(grid, problems),
        enter::<Highground<true>>(grid, problems),
        enter::<AStar>(grid, problems),
        enter::<GridPathfinding<false>>(grid, problems),
        enter::<GridPathfinding<true>>(grid, problems),
    ];
    // They take turns, so that a slow spell of the machine falls on all alike.
    let rounds = [(); ROUNDS].map(|()| rows.each_ref().map(|row| [(row.query)(), (row.prepare)()]));
    let times = |row: usize| [0, 1].map(|kind| median(rounds.map(|round| round[row][kind])));
    for (index, Row { name, memory, published, .. }) in rows.iter().enumerate() {
        let ([query, prepare], [kept, searching]) = (times(index), memory.map(|bytes| bytes / 1024));
        let (query_micros, ratio, prepare_millis) = (query * 1e6, query / times(0)[0], prepare * 1e3);
        println!(
            "  {name:<24} {query_micros:>10.2} {ratio:>8.1}× {prepare_millis:>11.2} {kept:>9} {searching:>11} {published:>10}"
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("give the folder of the Moving AI maps and scenarios")?;
    let wanted = arguments.next().unwrap_or_default();
    let entries = std::fs::read_dir(&folder).map_err(|error| format!("{folder}: {error}"))?;
    let mut scenarios = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    scenarios.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".scen") && name.contains(&wanted)
    });
    scenarios.sort();

    println!("grid_pathfinding cuts corners, so its paths are often shorter than the published ones.\n");
    println!(
        "  {:<24} {:>10} {:>9} {:>11} {:>9} {:>11} {:>10}",
        "", "query µs", "over ours", "prepare ms", "kept KiB", "search KiB", "published"
    );
    scenarios.iter().try_for_each(|scenario| compare(scenario))?;
    upkeep::run(&scenarios)
}
