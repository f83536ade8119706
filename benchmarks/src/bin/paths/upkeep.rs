//! What a game pays beside single paths: flow fields, buildings and travel costs.

#[path = "../../../../crates/highground/benches/workload/mod.rs"]
#[expect(dead_code, reason = "it serves other benchmarks too")]
mod workload;

use std::path::PathBuf;
use std::time::Instant;

use highground::exchange::{import_movingai, read_scenario};
use highground::glam::Vec2;
use highground::map::Seed;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::prelude::*;

use crate::{ROUNDS, median, turn};

const RADII: [f32; 3] = [0.5, 1.0, 2.0];

fn timed<Input, Output>(make: impl Fn() -> Input, run: impl Fn(Input) -> Output) -> f64 {
    median([(); ROUNDS].map(|()| turn(&make, &run)))
}

fn row(name: &str, seconds: f64) {
    println!("  {name:<64} {:>9.3} ms", seconds * 1e3);
}

fn place(pathing: &Pathing, index: i32) -> Vec2 {
    let fractions = [0, 1].map(|axis| Seed::new(axis).with(index).fraction() as f32);
    Vec2::from(fractions) * pathing.map().layout().extent().to_vec2()
}

/// The same places every time, with room for the widest unit, on the biggest stretch of joined ground.
fn places(pathing: &Pathing) -> Vec<Vec2> {
    let roomy: Vec<_> = (0..600)
        .map(|index| place(pathing, index))
        .filter(|&at| pathing.has_room(at, RADII[2], Movement::Ground))
        .collect();
    let joined = |hub: Vec2| roomy.iter().copied().filter(move |&at| pathing.are_connected(hub, at));
    joined(roomy.iter().copied().max_by_key(|&hub| joined(hub).count()).unwrap()).take(200).collect()
}

/// The mean and the worst over the places, of the median of the runs at each.
fn at_each<T: Copy>(places: &[T], mut seconds_at: impl FnMut(T) -> f64) -> [f64; 2] {
    let mut times = vec![[0.0; ROUNDS]; places.len()];
    (0..ROUNDS)
        .for_each(|run| times.iter_mut().zip(places).for_each(|(times, &at)| times[run] = seconds_at(at)));
    let medians = times.into_iter().map(median);
    medians.fold([0.0; 2], |[mean, worst], time| [mean + time / places.len() as f64, worst.max(time)])
}

fn seconds<T>(run: impl FnOnce() -> T) -> f64 {
    let clock = Instant::now();
    std::hint::black_box(run());
    clock.elapsed().as_secs_f64()
}

fn prepare(pathing: &Pathing) {
    RADII.into_iter().for_each(|radius| pathing.prepare(radius, Movement::Ground));
}

fn buildings(pathing: &mut Pathing) {
    let hall = Footprint::new(FootprintShape::Box([4.0.into(); 2]), Effect::Unwalkable);
    let (sites, mut fog) = (places(pathing), Fog::new(pathing));
    for (team, &at) in Team::all().take(4).cycle().zip(&sites) {
        fog.add_viewer(Viewer::new(team, at, 20.0));
    }
    let mut town = pathing.clone();
    let hut = Footprint::new(FootprintShape::Circle(1.0.into()), Effect::Unwalkable);
    (0..1000).for_each(|index| _ = town.add_footprint(hut, place(pathing, -1 - index), 0.0));
    let mut catch_up = |town: &Pathing| (prepare(town), fog.update(town));
    catch_up(&town);
    let [mean, worst] = at_each(&sites, |at| {
        let mut id = None;
        let taken = seconds(|| {
            id = Some(town.add_footprint(hall, at, 0.0));
            catch_up(&town)
        });
        town.remove_footprint(id.unwrap());
        catch_up(&town);
        taken
    });
    row("place a building among 1,000, with three sizes of unit and fog", mean);
    row("  at the worst of 200 places", worst);

    prepare(pathing);
    let trees: Vec<_> = pathing.map().objects().iter().map(|(id, _)| id).take(200).collect();
    let [mean, _] = at_each(&trees, |tree| {
        let taken = seconds(|| (pathing.remove_object(tree), prepare(pathing)));
        pathing.restore_object(tree);
        prepare(pathing);
        taken
    });
    row("fell a tree", mean);
}

fn searches(pathing: &Pathing, name: &str) {
    let places = places(pathing);
    let field = |to| seconds(|| pathing.flow_field(&FlowRequest::new(to)));
    row(&format!("a flow field{name}"), at_each(&places[..20], field)[0]);
    let requests: Vec<_> =
        places.windows(2).map(|ends| PathRequest::new(ends[0], ends[1]).radius(RADII[0])).collect();
    let requests: Vec<_> = requests.iter().collect();
    row(
        &format!("a path between two random places{name}"),
        at_each(&requests, |it| seconds(|| pathing.find_path(it)))[0],
    );
    let paths: Vec<_> = requests.iter().map(|request| pathing.find_path(request)).collect();
    let holding = timed(|| (), |()| paths.iter().filter(|path| pathing.path_holds(path, 1)).count());
    println!("  {:<64} {:>9.3} µs", "  asking whether it still holds", holding / paths.len() as f64 * 1e6);
}

pub fn run(scenarios: &[PathBuf]) -> Result<(), Box<dyn std::error::Error>> {
    println!("\nA flow field to the goals of each map's last ten problems");
    for scenario in scenarios {
        let map = import_movingai(scenario.with_extension(""))?;
        let pathing = Pathing::new(&map, ContentPack::builtin());
        let goals: Vec<_> = read_scenario(scenario, &map)?.iter().rev().take(10).map(|it| it.goal).collect();
        row(&map.info().name, at_each(&goals, |to| seconds(|| pathing.flow_field(&FlowRequest::new(to))))[0]);
    }
    let open = Pathing::new(&Map::new(Layout::new(256, 256))?, ContentPack::builtin());
    row("open ground, 512 × 512", timed(|| (), |()| open.flow_field(&FlowRequest::new([200.5, 300.5]))));

    println!("\nAn edited map of 256 × 256 cells, which is 512 × 512 pathing cells");
    let file = workload::edited_map(256).to_bytes();
    let load = || Pathing::new(&Map::from_bytes(&file).unwrap(), ContentPack::builtin());
    row(
        "prepare, from a map just loaded",
        timed(load, |pathing| (pathing.prepare(0.0, Movement::Ground), pathing)),
    );
    let mut pathing = load();
    buildings(&mut pathing);
    searches(&pathing, "");
    let mut pack = ContentPack::builtin();
    (pack.tilesets[0].layers[1].travel_cost, pack.tilesets[0].shallow_travel_cost) =
        (Some(1.5.into()), Some(3.0.into()));
    searches(&Pathing::new(pathing.map(), pack), ", with travel costs");
    Ok(())
}
