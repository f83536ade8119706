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
const LEAST_TIME: Duration = Duration::from_millis(700);

/// The median of the times, in seconds, that something takes over at least three runs.
fn timed<Input, Output>(mut make: impl FnMut() -> Input, mut run: impl FnMut(Input) -> Output) -> f64 {
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || started.elapsed() < LEAST_TIME {
        let input = make();
        let clock = Instant::now();
        let output = black_box(run(input));
        times.push(clock.elapsed());
        drop(output);
    }
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

/// Prints a row of the table, and returns the seconds for a query.
fn measure<C: Contestant>(grid: &Grid, problems: &[Problem], ours: Option<f64>) -> f64 {
    let prepare = timed(|| C::input(grid), C::prepare);
    let input = C::input(grid);
    let before = HEAP.current_usage();
    let contestant = C::prepare(input);
    let kept = HEAP.current_usage().saturating_sub(before);

    // On a thread of its own, so that the memory which it keeps for searches is counted.
    let (optimal, searching) = std::thread::scope(|scope| {
        let check = || {
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            let is_optimal = |problem: &&Problem| {
                (C::length(&contestant.solve(problem)) - problem.length).abs() <= TOLERANCE
            };
            (problems.iter().filter(is_optimal).count(), HEAP.peak_usage() - before)
        };
        scope.spawn(check).join().unwrap()
    });
    let solve_all = |()| problems.iter().for_each(|problem| drop(black_box(contestant.solve(problem))));
    let query = timed(|| (), solve_all) / problems.len() as f64;
    println!(
        "  {:<24} {:>10.2} {:>9} {:>11.2} {:>9} {:>11} {:>10}",
        C::NAME,
        query * 1e6,
        ours.map_or(String::new(), |ours| format!("{:.1}×", query / ours)),
        prepare * 1e3,
        kept / 1024,
        searching / 1024,
        optimal,
    );
    query
}

fn compare(scenario: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let map = import_movingai(scenario.with_extension(""))?;
    let (problems, grid) = (read_scenario(scenario, &map)?, Grid::new(&map));
    println!("{}, {} × {}, {} problems", map.info().name, grid.width, grid.height, problems.len());
    let ours = measure::<Highground<false>>(&grid, &problems, None);
    measure::<Highground<true>>(&grid, &problems, Some(ours));
    measure::<AStar>(&grid, &problems, Some(ours));
    measure::<GridPathfinding<false>>(&grid, &problems, Some(ours));
    measure::<GridPathfinding<true>>(&grid, &problems, Some(ours));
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
