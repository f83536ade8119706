//! The tools' figures of `docs/performance.md`: `cargo bench --bench tools [-- dabs|history|erosion|whole]`.
//!
//! What is compared runs in turns, so that a busy machine slows both sides alike.

mod trial;
mod workload;

use std::time::Instant;

use highground::edit::{Gesture, Registry};
use highground::map::objects::{Decor, Tree};
use highground::map::pack::Effect;
use highground::map::{Lattice, Seed};
use highground::prelude::*;
use symbios_ground::{HeightMap, HydraulicErosion};

use crate::workload::{edited_map, follow};

/// It is given the ids of the tools to keep to, if any.
type Part = fn(&[String]);

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, Part); 4] =
        [("history", history), ("dabs", dabs), ("erosion", erosion), ("whole", whole_map)];
    for (_, part) in parts.iter().filter(|(name, _)| wanted.first().is_none_or(|first| first == name)) {
        part(wanted.get(1..).unwrap_or_default());
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn percentile(times: &[f64], percent: usize) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) * percent / 100]
}

fn anywhere(map: &Map, seed: Seed) -> Point {
    let extent = map.layout().extent().to_dvec2();
    Point::new(seed.with(0).between(0.0, extent.x), seed.with(1).between(0.0, extent.y))
}

/// With 200,000 trees for each 2048² cells, and decor, grass and overrides for the erasers to work on.
fn full_map(side: u32) -> Map {
    let (mut map, trees) = (edited_map(side), 200_000 * (side as usize).pow(2) / 2048usize.pow(2));
    let mut ids: Vec<_> = map.objects().iter().map(|(id, _)| id).collect();
    ids.sort_unstable();
    ids.iter().skip(trees).for_each(|&id| _ = map.remove_object(id));
    for index in ids.len().min(trees)..trees + trees / 4 {
        let kind = if index < trees {
            ObjectKind::Tree(Tree::new("oak"))
        } else {
            ObjectKind::Decor(Decor::new("boulder"))
        };
        map.add_object(Seed::new(0), Object::new(anywhere(&map, Seed::new(index as u64)), kind)).unwrap();
    }
    let texels = map.layout().sites(Lattice::Texels(2));
    let is_patch = |texel: Texel| (texel.x / 9 + texel.z / 7) % 5 == 0;
    map.update(&layers::detail("clover"), texels, |texel, _| if is_patch(texel) { 200 } else { 0 }).unwrap();
    map.update(
        &layers::OVERRIDES,
        texels,
        |texel, old| if is_patch(texel) { old.with(Effect::BlocksSight) } else { old },
    )
    .unwrap();
    map
}

/// One dab of radius 16 m with `rotate4` as an undoable step, with its pathing and meshes; then its undo, with them.
fn dabs(only: &[String]) {
    let dabs = trial::or(200, 2);
    let maps = [256, trial::or(2048, 96)].map(|side| {
        let pathing = Pathing::new(&full_map(side), ContentPack::builtin());
        // This builds every pathing tile, so that each one that a dab touches is rebuilt while the clock runs.
        pathing.are_connected([60.0, 90.0], [62.0, 90.0]);
        pathing
    });
    println!(
        "\nms             256²   95th    undo |  2048²   95th    undo | 2048² ÷ 256²  dabs that change the map"
    );
    let registry = Registry::default();
    for tool in registry.tools().iter().filter(|tool| tool.gesture.is_brushed()) {
        if !only.is_empty() && !only.iter().any(|id| id == tool.id) {
            continue;
        }
        let (mut times, mut undos, mut changed) = ([vec![], vec![]], [vec![], vec![]], 0);
        for (index, size) in (0..dabs).flat_map(|index| [(index, 0), (index, 1)]) {
            let (map, mut pathing) = (maps[size].map(), maps[size].clone());
            let mut document = Document::new(map.clone());
            let action = Action::new(tool.id)
                .at(anywhere(map, Seed::new(1).with(index)))
                .radius(16.0)
                .symmetry(Symmetry::Rotate4);
            let action = if tool.id == "decor.place" { action.setting("scatter", true) } else { action };
            times[size].push(milliseconds(|| {
                changed += i32::from(document.apply(&action).unwrap().changed);
                follow(&mut pathing, document.map());
            }));
            undos[size].push(milliseconds(|| {
                document.undo().unwrap();
                follow(&mut pathing, document.map());
            }));
        }
        let [small, large] = [0, 1].map(|size| {
            format!(
                "{:6.2} {:6.2} {:7.2}",
                mean(&times[size]),
                percentile(&times[size], 95),
                mean(&undos[size])
            )
        });
        println!(
            "{:<14}{small} | {large} | {:8.2} {:12}%",
            tool.id,
            mean(&times[1]) / mean(&times[0]),
            50 * changed / dabs
        );
    }
}

/// What the process holds in memory, in MiB, where the system says.
fn resident() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}

/// 1,000 strokes of 30 m with a radius of 8 m and `rotate2`, through all brush tools in turn.
fn history(only: &[String]) {
    let mut document = Document::new(full_map(256));
    let (registry, before) = (Registry::default(), resident());
    let brushes = registry.tools().iter().filter(|tool| tool.gesture.is_brushed());
    let mut tools = brushes.filter(|tool| only.is_empty() || only.iter().any(|id| id == tool.id)).cycle();
    let (mut steps, mut seed, start) = (0, Seed::new(2), Instant::now());
    while let Some(tool) = tools.next().filter(|_| steps < trial::or(1000, 30)) {
        seed = seed.with(1);
        let from = anywhere(document.map(), seed);
        let to = from.to_dvec2()
            + highground::map::Angle::from(seed.with(2).between(0.0, 360.0)).turn([30.0, 0.0].into());
        let mut action = Action::new(tool.id).at(from).at(to).radius(8.0).symmetry(Symmetry::Rotate2);
        if tool.id == "paint.layer" {
            action = action.setting("layer", seed.bits() % 4);
        }
        steps += i32::from(document.apply(&action).unwrap().changed);
    }
    let stroking = start.elapsed().as_secs_f64() * 1000.0;
    let grown = resident().zip(before).map_or(f64::NAN, |(after, before)| after - before);
    let counted = document.history_memory() as f64 / f64::from(1 << 20);
    println!("\n1,000 strokes: the history counts {counted:.1} MiB, and the process grew by {grown:.1} MiB");
    let undoing = milliseconds(|| while document.undo().unwrap() {});
    println!("they took {stroking:.0} ms, and undoing them all {undoing:.0} ms");
}

/// The whole action, with its undo step, beside the peer's bare array.
fn erosion(_: &[String]) {
    const STEPS: u32 = 64;
    let mut document = Document::new(Map::new(Layout::new(511, 511)).unwrap());
    // All above zero, which the peer takes for the sea.
    document.apply(&Action::new("map.noise").setting("amount", 60).setting("size", 300)).unwrap();
    let (hills, mut heights) = (document.map().clone(), HeightMap::new(512, 512, 2.0));
    for (height, vertex) in heights.data_mut().iter_mut().zip(hills.layout().sites(Lattice::Vertices).sites())
    {
        *height = 40.0 + hills.surface().vertex_height(vertex).unwrap().to_f32() / 2.0;
    }
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    println!("\nerosion of 512², {STEPS} steps, ms: symbios-ground, Highground, on one thread");
    for droplets in trial::or(vec![50_000, 250_000, 1_000_000], vec![5000]) {
        let action = Action::new("map.erode").setting("kind", "hydraulic").setting("steps", STEPS);
        let action = action.setting("rain", f64::from(droplets) / (512.0 * 512.0));
        let mut peer = HydraulicErosion::new(1);
        (peer.num_drops, peer.max_steps) = (droplets, STEPS);
        // By default it drops a droplet that slows down. Here both run every step.
        let mut unstalled = peer.clone();
        unstalled.vel_threshold = 0.0;
        let mut times = [vec![], vec![], vec![], vec![]];
        for _ in 0..trial::or(7, 1) {
            let (mut arrays, mut documents) =
                ([0; 2].map(|_| heights.clone()), [0; 2].map(|_| Document::new(hills.clone())));
            times[0].push(milliseconds(|| unstalled.erode(&mut arrays[0])));
            times[1].push(milliseconds(|| peer.erode(&mut arrays[1])));
            times[2].push(milliseconds(|| drop(documents[0].apply(&action).unwrap())));
            times[3].push(milliseconds(|| drop(one_thread.install(|| documents[1].apply(&action).unwrap()))));
        }
        let [equal, stalling, ours, alone] = times.map(|times| percentile(&times, 50));
        println!(
            "{droplets:>8} droplets: {equal:7.1} ({stalling:.1} stalling), {ours:6.1}, {alone:6.1}: {:.1}× ({:.1}×)",
            equal / ours,
            stalling / ours
        );
    }
}

/// On one thread and on all.
fn whole_map(_: &[String]) {
    let mut document = Document::new(full_map(trial::or(1024, 96)));
    document.apply(&Action::new("map.noise")).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    println!("\nwhole-map actions on 1024², ms: all cores, one thread");
    for tool in document.registry().tools().iter().filter(|tool| tool.gesture == Gesture::WholeMap) {
        let action = match tool.id {
            "map.resize" => Action::new(tool.id).setting("size", [1100, 1000]),
            "map.transform" => Action::new(tool.id).setting("quarters", 1),
            "map.symmetrize" => Action::new(tool.id).symmetry(Symmetry::Rotate4),
            "map.info" | "map.rules" | "map.environment" | "map.tileset" | "map.patch" => continue,
            id => Action::new(id),
        };
        let run = || milliseconds(|| drop(document.fork().apply(&action).unwrap()));
        println!("{:<16}{:7.0} {:7.0}", tool.id, run(), one_thread.install(run));
    }
}
