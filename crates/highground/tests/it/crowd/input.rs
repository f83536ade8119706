//! Adding, removing and stopping units, and numbers that make no sense.

use super::*;

const ODD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, -1.0, 0.0, 1e-42, 1e6];

#[test]
fn new_units_are_clear_of_each_other_and_on_their_side_of_a_wall() {
    let mut game = Game::on_a_field();
    game.build([64.0, 40.0], [1.0, 30.0]);
    let army = game.army([62.0, 40.0], 100);
    assert!(game.overlap() < 1e-5 && game.positions(&army).iter().all(|at| at.x < 63.0));
    assert!(game.farthest_walk(&army, [62.0, 40.0]) < 16.0);
    assert_eq!(game.settle(1.0), 0.0);
}

#[test]
fn a_removed_unit_s_id_means_nothing_ever_after() {
    let mut game = Game::on_a_field();
    let squad = game.squad([20.0, 20.0], 3);
    assert!(game.crowd.remove(squad[1]) && !game.crowd.remove(squad[1]));
    let new = game.squad([20.0, 20.0], 1)[0];
    game.order(&[squad[1], squad[2], squad[2]], Order::to([60.0, 20.0]));
    game.crowd.stop(&squad[1..2]);
    assert_eq!((game.crowd.get(squad[1]), game.crowd.len()), (None, 3));
    let statuses: Vec<_> = game.crowd.iter().map(|(id, unit)| (id, unit.status)).collect();
    assert_eq!(
        statuses,
        [(squad[0], UnitStatus::Idle), (squad[2], UnitStatus::Moving), (new, UnitStatus::Idle)]
    );
}

#[test]
fn a_unit_walks_at_its_speed_and_stays_where_it_is_stopped() {
    let mut game = Game::on_a_field();
    let unit = game.squad([20.0, 20.0], 1);
    game.order(&unit, Order::to([100.0, 20.0]));
    game.play(2.0);
    let walking = game.unit(unit[0]);
    assert!(walking.velocity.abs_diff_eq(Vec2::X * 5.0, 0.01) && (walking.position.x - 29.6).abs() < 0.3);
    assert_eq!(walking.destination, Some(Vec2::new(100.0, 20.0)));
    game.crowd.stop(&unit);
    game.settle(0.1);
    let stopped = game.unit(unit[0]);
    assert_eq!((stopped.position, stopped.velocity), (walking.position, Vec2::ZERO));
    assert_eq!((stopped.status, stopped.destination), (UnitStatus::Idle, None));
}

#[test]
fn no_speed_or_length_of_step_takes_a_unit_through_a_wall() {
    for (speed, seconds) in [(5.0, 1e9), (5.0, 0.004), (300.0, 0.05), (f32::MAX, 0.05), (1e6, 3.0)] {
        let mut game = Game::on_a_field();
        game.build([64.5, 40.0], [0.4, 40.0]);
        game.build([50.0, 40.0], [1.0, 4.0]);
        let squad = [0; 12].map(|_| game.add(Unit::new([44.0, 40.0], 0.45, speed)));
        game.order(&squad, Order::to([90.0, 40.0]));
        for _ in 0..((12.0 / seconds) as u32).max(3) {
            game.crowd.step(&game.pathing, seconds);
            assert!(game.positions(&squad).into_iter().all(|at| at.x < 64.0 && game.pathing.is_walkable(at)));
        }
        assert!(game.all_are(&squad, UnitStatus::Blocked), "{speed} m/s, {seconds} s");
        assert!(game.farthest_walk(&squad, [63.5, 40.0]) < 6.0, "{speed} m/s, {seconds} s");
    }
}

#[test]
fn odd_numbers_are_refused_or_harmless() {
    for odd in ODD {
        let mut game = Game::on(&scripted(PLATEAU));
        let mut units = game.army([50.0, 50.0], 6);
        let odd_units = [
            Unit::new([odd, 9.0], 0.5, 5.0),
            Unit::new([50.0, 9.0], odd, 5.0),
            Unit::new([50.0, 9.0], 0.5, odd),
        ];
        let added = odd_units.map(|unit| game.crowd.add(&game.pathing, unit));
        let is_positive = odd.is_finite() && odd > 0.0;
        assert_eq!(
            added.map(|id| id.is_some()),
            [odd.is_finite(), is_positive && odd < 1.0, is_positive],
            "{odd}"
        );
        units.extend(added.into_iter().flatten());
        let hall = building([2.0, 2.0]);
        let orders = [
            Order::to([odd, odd]),
            Order::near_footprint(hall, [odd, 9.0], 0.0, 1.0),
            Order::near_footprint(hall, [9.0, 50.0], odd, 1.0),
            Order::near_footprint(hall, [9.0, 50.0], 0.0, odd),
            Order::near_footprint(building([odd, odd]), [9.0, 50.0], 0.0, 1.0),
        ];
        for order in orders {
            game.order(&units, order);
            [odd, 0.5].into_iter().for_each(|seconds| game.crowd.step(&game.pathing, seconds));
            let is_sound =
                |unit: &UnitState| unit.velocity.is_finite() && game.pathing.is_walkable(unit.position);
            assert!(game.units().iter().all(is_sound), "{odd}");
        }
    }
}
