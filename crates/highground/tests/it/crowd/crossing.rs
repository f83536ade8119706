//! Armies on whole maps.

use highground::Demo;
use highground::edit::generator::{Generator, Style};
use rayon::prelude::*;

use super::*;
use crate::generator::generated;

/// 500 units in formation cover 1,200 m², a disc of 20 m; a base has walls, woods and mines besides.
const GATHERED: f32 = 48.0;

/// 500 units from the first start to the one that is farthest from it, four seconds after a building has come down on
/// their way.
fn set_off(map: &Map) -> (Game, Vec<UnitId>, Vec2) {
    let starts: Vec<Vec2> = map.objects().starts().map(|(.., start)| start.position.into()).collect();
    let goal = *starts.iter().max_by_key(|start| start.distance(starts[0]) as u32).unwrap();
    let mut game = Game::on(map);
    let army = game.army(starts[0], 500);
    game.order(&army, Order::to(goal));
    game.play(2.0);

    let field = game.pathing.flow_field(&FlowRequest::new(goal).radius(0.9).starting_at(starts[0]));
    let way =
        std::iter::successors(Some(starts[0]), |&at| Some(at + field.direction(at)?.try_normalize()? / 2.0));
    let site =
        way.skip(60).take(2000).find(|&at| game.pathing.clearance(at, Movement::Ground) > 5.0).unwrap();
    game.pathing.add_footprint(building([2.0, 2.0]), site, 30.0);
    game.play(4.0);
    (game, army, goal)
}

/// Returns the hash at the end.
fn cross(map: &Map, name: &str) -> u64 {
    let (mut game, army, goal) = set_off(map);
    let walk = game.farthest_walk(&army, goal);
    assert!(walk > 2.0 * GATHERED, "{name}: {walk} m is no crossing");
    // The slowest unit's walk, and time to queue at ramps.
    let seconds = game.settle(walk / 4.0 + 180.0);
    let (left, overlap) = (game.farthest_walk(&army, goal), game.overlap());
    println!(
        "{name}: {walk:.0} m in {seconds:.0} s; at most {left:.0} m from the goal, overlap {overlap:.3}"
    );
    assert!(left < GATHERED, "{name}: one is {left} m from the goal");
    assert!(overlap < 0.05, "{name}: an overlap of {overlap}");
    assert!(game.all_are(&army, UnitStatus::Arrived), "{name}");
    game.crowd.lockstep_hash()
}

#[test]
fn five_hundred_units_cross_each_demo_map_the_same_way_twice() {
    Demo::ALL.par_iter().for_each(|demo| {
        let (map, name) = (demo.map(), demo.title());
        assert_eq!(cross(&map, name), cross(&map, name), "{name}");
    });
}

/// With `HIGHGROUND_SWEEP=100` there are that many maps.
#[test]
fn five_hundred_units_cross_twenty_generated_maps_the_same_way_twice() {
    let sweep = std::env::var("HIGHGROUND_SWEEP").ok().map(|count| count.parse().unwrap());
    (0..sweep.unwrap_or(20usize)).into_par_iter().for_each(|seed| {
        let (style, players) = (Style::ALL[seed % 6], [2, 2, 3, 4, 2][seed % 5]);
        let generator = Generator::new().style(style).players(players).seed(seed as u64);
        let (map, name) =
            (generated(72 + 8 * (seed as u32 % 4), &generator), format!("{style}, seed {seed}"));
        assert_eq!(cross(&map, &name), cross(&map, &name), "{name}");
    });
}

/// Two armies and some flyers change sides on a plateau's ramp, and a building comes down among them.
fn skirmish(mut before_each_tick: impl FnMut(&mut Game)) -> u64 {
    let mut game = Game::on(&scripted(PLATEAU));
    let [below, above] = [[52.0, 54.0], [20.0, 20.0]];
    let (mut one, other) = (game.army(below, 60), game.army(above, 40));
    one.extend([0; 5].map(|_| game.add(Unit::new(below, 0.7, FASTEST).movement(Movement::Air))));
    game.order(&one, Order::to(above));
    game.order(&other, Order::near_footprint(building([2.0, 3.0]), [54.0, 8.0], 30.0, 2.0));
    for tick in 0..400 {
        if tick == 50 {
            game.pathing.add_footprint(building([3.0, 1.5]), [47.0, 36.0], 20.0);
        }
        before_each_tick(&mut game);
        game.tick();
    }
    game.crowd.lockstep_hash()
}

/// If this fails after a change that was meant to alter how units move, put in the new hash.
#[test]
fn a_skirmish_has_the_same_hash_on_every_platform_and_number_of_threads() {
    for threads in [1, 4] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| skirmish(|_| {})), 4_692_139_199_606_525_601, "on {threads}");
    }
}

#[test]
fn a_clone_and_an_equal_pathing_map_change_nothing() {
    let with_copies = skirmish(|game| {
        let mut equal = pathing(game.pathing.map());
        equal.restore_footprints(&game.pathing.save_footprints()).unwrap();
        *game = Game { pathing: equal, crowd: game.crowd.clone() };
    });
    assert_eq!(with_copies, skirmish(|_| {}));
}

#[test]
fn the_hash_tells_orders_apart_before_anything_has_moved() {
    let hash = |goal: [f32; 2]| {
        let mut game = Game::on_a_field();
        let squad = game.squad([20.0, 20.0], 3);
        game.order(&squad, Order::to(goal));
        game.crowd.lockstep_hash()
    };
    assert_ne!(hash([90.0, 20.0]), hash([90.0, 20.01]));
}
