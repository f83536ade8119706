//! The figures for generating, checking and analysing in `docs/performance.md`: `cargo bench --bench maps`.

mod trial;

use std::hint::black_box;
use std::time::Instant;

use highground::Demo;
use highground::edit::generator::{Generator, Style};
use highground::prelude::*;

fn main() {
    generating();
    judging();
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

fn median_and_most(mut times: Vec<f64>) -> [f64; 2] {
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() - 1]]
}

fn generated(side: u32, generator: &Generator) -> Map {
    let mut map = Map::new(Layout::new(side, side)).unwrap();
    generator.run(&mut map, &ContentPack::builtin()).unwrap();
    map
}

/// The usual way to a random map, which has no bases or trees and is not checked.
fn from_noise(side: u32) -> Map {
    let mut document = Document::new(Map::new(Layout::new(side, side)).unwrap());
    for tool in ["map.noise", "map.erode", "map.cliffs", "map.autopaint"] {
        document.apply(&Action::new(tool).symmetry(Symmetry::Rotate2)).unwrap();
    }
    document.map().clone()
}

fn generating() {
    println!("| size | players | maps | median, ms | slowest | baseline |\n|---|---|---|---|---|---|");
    for (side, seeds) in trial::or(vec![(128, 10), (512, 1)], vec![(80, 1)]) {
        for counts in [&[2][..], &[4, 8], &[3, 5, 6, 7]] {
            let requests = (0..6 * seeds.max(counts.len())).map(|index| {
                let players = counts[index / 6 % counts.len()];
                Generator::new().style(Style::ALL[index % 6]).players(players).seed(index as u64)
            });
            let times: Vec<_> = requests.map(|request| milliseconds(|| generated(side, &request))).collect();
            let (maps, [median, slowest]) = (times.len(), median_and_most(times));
            let [baseline, _] = median_and_most((0..3).map(|_| milliseconds(|| from_noise(side))).collect());
            println!("| {side}² | {counts:?} | {maps} | {median:.0} | {slowest:.0} | {baseline:.0} |");
        }
    }
}

fn judging() {
    println!(
        "\n| map | objects | checks, ms | analysis | together | slowest | baseline |\n|---|---|---|---|---|---|---|"
    );
    let styled = |style: Style, players| {
        (
            format!("256² {style} for {players}"),
            generated(256, &Generator::new().style(style).players(players)),
        )
    };
    let demo = (Demo::FourKingdoms.title().to_owned(), Demo::FourKingdoms.map());
    let maps = [
        styled(Style::Highlands, 2),
        styled(Style::Forest, 4),
        styled(Style::Open, 8),
        styled(Style::Rivers, 7),
        demo,
    ];
    for (name, map) in maps {
        // Read afresh each time, so that nothing is decoded or derived yet.
        let bytes = map.to_bytes();
        let fresh = || Pathing::new(&Map::from_bytes(&bytes).unwrap(), ContentPack::builtin());
        let mut times: [Vec<f64>; 4] = Default::default();
        for _ in 0..trial::or(11, 1) {
            let (pathing, other) = (fresh(), fresh());
            let checks = milliseconds(|| Checks::default().run(&pathing));
            let analysis = milliseconds(|| Analysis::of(&pathing));
            let flows =
                map.objects().starts().map(|(.., start)| other.flow_field(&FlowRequest::new(start.position)));
            let baseline = milliseconds(|| flows.collect::<Vec<_>>());
            for (times, time) in times.iter_mut().zip([checks, analysis, checks + analysis, baseline]) {
                times.push(time);
            }
        }
        let [[checks, _], [analysis, _], [both, slowest], [baseline, _]] = times.map(median_and_most);
        let objects = map.objects().len();
        println!(
            "| {name} | {objects} | {checks:.0} | {analysis:.0} | {both:.0} | {slowest:.0} | {baseline:.0} |"
        );
    }
}
