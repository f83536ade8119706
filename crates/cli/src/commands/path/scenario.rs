//! `highground path --scen`: every problem of a Moving AI scenario, timed.

use std::path::Path;
use std::time::Instant;

use highground::exchange::read_scenario;
use highground::prelude::*;
use serde_json::json;

use super::Unit;
use crate::report::{Report, metres};

/// Published lengths are rounded, some to hundredths.
const TOLERANCE: f64 = 0.006;
const MISSES_LISTED: usize = 10;

pub(super) fn run(path: &Path, map: &Map, pack: ContentPack, unit: &Unit) -> anyhow::Result<Report> {
    let problems = read_scenario(path, map)?;
    let square_side = map.layout().cell_size.to_f32() / f32::from(map.layout().pathing_resolution);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (lengths, prepare_seconds, query_seconds) = one_thread.install(|| {
        let clock = Instant::now();
        let pathing = Pathing::new(map, pack);
        unit.prepare(&pathing);
        let (prepare_seconds, clock) = (clock.elapsed().as_secs_f64(), Instant::now());
        let length = |start, goal| {
            let path = pathing.find_path(&unit.request(start, goal).allow_partial(false).smooth(false));
            (path.status == PathStatus::Success).then(|| metres(path.grid_length / square_side))
        };
        let lengths: Vec<_> = problems.iter().map(|problem| length(problem.start, problem.goal)).collect();
        (lengths, prepare_seconds, clock.elapsed().as_secs_f64())
    });

    let misses: Vec<_> = std::iter::zip(&problems, &lengths)
        .filter(|(problem, length)| length.is_none_or(|length| (length - problem.length).abs() > TOLERANCE))
        .collect();
    let matching = problems.len() - misses.len();
    let mut text = format!(
        "{matching} of {} problems have their published length\nprepared in {:.2} ms, searched in {:.2} ms",
        problems.len(),
        prepare_seconds * 1e3,
        query_seconds * 1e3,
    );
    for (problem, length) in misses.iter().take(MISSES_LISTED) {
        let found = length.map_or("no path".into(), |length| length.to_string());
        text += &format!("\n  line {}: found {found}, published {}", problem.line, problem.length);
    }
    if misses.len() > MISSES_LISTED {
        text += &format!("\n  and {} more", misses.len() - MISSES_LISTED);
    }
    Ok(Report {
        text,
        json: json!({
            "lengths": lengths,
            "matching": matching,
            "prepare_seconds": prepare_seconds,
            "query_seconds": query_seconds,
        }),
    })
}
