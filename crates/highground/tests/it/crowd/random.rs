//! Any units, orders and buildings on any map.

use std::collections::BTreeMap;

use highground::nav::Formation;

use super::*;
use crate::random::{Dice, for_seeds};

/// Whether a unit has room where it is, and a way from there to a point.
fn is_joined(pathing: &Pathing, from: &UnitState, to: Vec2) -> bool {
    let request = PathRequest::new(from.position, to).radius(from.radius).movement(from.movement);
    pathing.find_path(&request.allow_partial(false)).status == PathStatus::Success
}

fn play(game: &mut Game, seconds: f32, steps: usize) {
    game.crowd.step(&game.pathing, 0.0);
    let before = game.units();
    for _ in 0..steps {
        game.crowd.step(&game.pathing, seconds);
    }
    for (before, after) in before.iter().zip(game.units()) {
        let is_stranded = before.position == after.position
            && game
                .crowd
                .clone()
                .add(&game.pathing, Unit::new(after.position, after.radius, 1.0).movement(after.movement))
                .is_none();
        assert!(is_joined(&game.pathing, before, after.position) || is_stranded, "{before:?} to {after:?}");
    }
}

fn any_order(dice: &mut Dice, goal: Vec2) -> Order {
    match dice.below(4) {
        0 => Order::near_footprint(
            dice.footprint(),
            goal,
            dice.between(0.0, 360.0) as f32,
            dice.pick(&[0.0, 2.0]),
        ),
        shape => {
            Order::to(goal).formation([Formation::Block, Formation::Line, Formation::Cluster][shape - 1])
        }
    }
}

#[test]
fn units_keep_to_their_ground_and_every_order_ends() {
    let cases = std::env::var("HIGHGROUND_SWEEP").map_or(150, |count| count.parse().unwrap());
    for_seeds(cases, |dice| {
        let mut map = dice.course();
        let mut game = Game { pathing: Pathing::new(&map, dice.pack()), crowd: Crowd::new() };
        let side = map.layout().cell_size.to_f32() / f32::from(map.layout().pathing_resolution);
        let (mut units, mut buildings, mut goals) = (Vec::new(), Vec::new(), BTreeMap::new());
        for _ in 0..25 {
            let at = dice.place(&map);
            match dice.below(10) {
                0..=2 => {
                    use Movement::*;
                    let movement = dice.pick(&[Ground, Ground, Ground, Ground, Air, Naval, Amphibious]);
                    let (radius, speed) =
                        (dice.pick(&[0.2, 0.45, 0.45, 0.9, 1.6]), dice.pick(&[3.0, 5.0, 40.0]));
                    let unit = Unit::new(at, radius * side, speed * side).movement(movement);
                    units.extend((0..1 + dice.below(12)).filter_map(|_| game.crowd.add(&game.pathing, unit)));
                }
                3..=5 => {
                    let some: Vec<_> = units.iter().copied().filter(|_| dice.chance(0.5)).collect();
                    game.order(&some, any_order(dice, at));
                }
                6 => buildings.push(game.pathing.add_footprint(
                    dice.footprint(),
                    at,
                    dice.between(0.0, 90.0) as f32,
                )),
                7 => _ = buildings.pop().map(|id| game.pathing.remove_footprint(id)),
                8 => _ = units.get(dice.below(40)).map(|&id| game.crowd.remove(id)),
                _ => {
                    map = if dice.chance(0.1) { dice.course() } else { map };
                    dice.change(&mut map);
                    game.pathing.update(&map);
                }
            }
            play(&mut game, dice.pick(&[0.01, 0.05, 0.05, 0.3]), dice.below(12));
        }

        // Whoever has a way to a last goal gets there, whatever the others are still doing.
        for (id, unit) in game.crowd.clone().iter().filter(|_| dice.chance(0.2)).collect::<Vec<_>>() {
            let goal = dice.place(&map);
            game.order(&[id], Order::to(goal));
            if let Some(place) = game.unit(id).destination.filter(|_| is_joined(&game.pathing, &unit, goal)) {
                goals.insert(id, (place, unit.radius));
            }
        }
        let is_moving = |game: &Game| game.units().into_iter().find(|unit| unit.status == UnitStatus::Moving);
        for tick in 0.. {
            let Some(unit) = is_moving(&game) else { break };
            assert!(tick < 12_000, "still moving: {unit:?}");
            game.crowd.step(&game.pathing, TICK);
            goals.retain(|&id, &mut (place, radius)| game.unit(id).position.distance(place) > radius);
        }
        assert!(goals.is_empty(), "{goals:?}");
    });
}
