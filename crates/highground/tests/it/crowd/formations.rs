//! Where units end up.

use highground::map::{Lattice, Water};
use highground::nav::{Flags, Formation};

use super::*;

/// The size of the box around some points, and its middle.
fn bounds(points: &[Vec2]) -> (Vec2, Vec2) {
    let [min, max] = [Vec2::min, Vec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap());
    (max - min, min.midpoint(max))
}

#[test]
fn each_formation_has_its_shape_and_faces_the_way_of_travel() {
    let shapes =
        [(Formation::Block, [3.65, 6.1]), (Formation::Line, [0.0, 28.0]), (Formation::Cluster, [5.5, 5.5])];
    for (formation, expected) in shapes {
        let mut game = Game::on_a_field();
        let squad = game.squad([10.0, 40.0], 24);
        game.order(&squad, Order::to([110.0, 40.0]).formation(formation));
        game.settle(26.0);
        let (size, middle) = bounds(&game.positions(&squad));
        assert!(size.abs_diff_eq(expected.into(), 0.9), "{formation:?} is {size}");
        assert!(middle.distance(Vec2::new(110.0, 40.0)) < 0.7 && game.overlap() == 0.0, "{formation:?}");
    }
}

#[test]
fn small_units_stand_in_front_of_large_ones() {
    let mut game = Game::on_a_field();
    let army = game.army([10.0, 40.0], 40);
    game.order(&army, Order::to([80.0, 40.0]));
    game.settle(26.0);
    let (large, small): (Vec<_>, Vec<_>) = game.units().into_iter().partition(|unit| unit.radius > 0.5);
    assert!(small.iter().all(|small| large.iter().all(|large| small.position.x > large.position.x)));
}

#[test]
fn an_army_climbs_the_ramp_and_gathers_on_top_though_the_goal_is_at_the_edge() {
    let mut game = Game::on(&scripted(PLATEAU));
    let army = game.army([10.0, 54.0], 80);
    game.order(&army, Order::to([20.0, 34.0]));
    game.settle(70.0);
    let surface = game.pathing.map().surface();
    assert!(game.positions(&army).into_iter().all(|at| surface.level(at) == Some(Level(3))));
    assert!(game.all_are(&army, UnitStatus::Arrived));
}

#[test]
fn units_that_cannot_reach_the_goal_are_blocked_as_near_as_they_get() {
    let mut game = Game::on_a_field();
    // Only small units pass the gap.
    game.build([64.0, 19.0], [1.0, 19.0]);
    game.build([64.0, 60.0], [1.0, 20.0]);
    let army = game.army([20.0, 40.0], 20);
    game.order(&army, Order::to([90.0, 60.0]));
    game.settle(40.0);
    for unit in game.units() {
        let (status, near) = match unit.radius > 0.5 {
            true => (UnitStatus::Blocked, Vec2::new(62.0, 60.0)),
            false => (UnitStatus::Arrived, Vec2::new(90.0, 60.0)),
        };
        assert!(unit.status == status && unit.position.distance(near) < 7.0, "{unit:?}");
    }
}

#[test]
fn walkers_wade_a_ford_and_ships_keep_to_deep_water() {
    let mut map = flat(32, 32);
    let river = highground::map::Rect::new([12, 0], [20, map.layout().sites(Lattice::Vertices).max[1]]);
    map.update(&layers::HEIGHT, river, |at, _| if at.z < 6 { -0.5 } else { -1.5 }.into()).unwrap();
    map.update(&layers::WATER, river.grown(1), |_, _| Water::At(3.9.into())).unwrap();
    let mut game = Game::on(&map);
    let army = game.army([8.0, 50.0], 20);
    let ship = game.add(Unit::new([8.0, 40.0], 0.9, 5.0).movement(Movement::Naval));
    game.order(&[&army[..], &[ship]].concat(), Order::to([56.0, 50.0]));
    let mut has_waded = false;
    game.settle_watching(50.0, |game| {
        has_waded |= game.pathing.flags_at(game.unit(army[0]).position).has(Flags::SHALLOW);
        assert!(game.pathing.flags_at(game.unit(ship).position).has(Flags::DEEP));
    });
    assert!(has_waded && game.farthest_walk(&army, [56.0, 50.0]) < 8.0);
    assert_eq!(game.unit(ship).status, UnitStatus::Blocked);
}

#[test]
fn workers_surround_a_building_and_those_with_no_room_wait_behind() {
    for (count, least_in_range) in [(1, 1), (20, 20), (90, 24)] {
        let mut game = Game::on_a_field();
        game.build([64.0, 40.0], [4.0, 4.0]);
        let workers = game.squad([20.0, 30.0], count);
        game.order(&workers, Order::near_footprint(building([4.0, 4.0]), [64.0, 40.0], 0.0, 1.2));
        game.settle(40.0);
        let gap = |unit: &UnitState| {
            ((unit.position - Vec2::new(64.0, 40.0)).abs() - 4.0).max(Vec2::ZERO).length() - unit.radius
        };
        let (near, far): (Vec<_>, Vec<_>) =
            game.units().into_iter().partition(|it| it.status == UnitStatus::Arrived);
        assert!(
            near.len() >= least_in_range && near.iter().all(|unit| gap(unit) < 1.65),
            "{count}: {:?}",
            near.iter().map(gap).collect::<Vec<_>>()
        );
        assert!(
            far.iter().all(|unit| unit.status == UnitStatus::Blocked && gap(unit) < 6.0),
            "{count}: {:?}",
            far.iter().map(gap).collect::<Vec<_>>()
        );
    }
}

#[test]
fn units_sent_one_by_one_to_a_rally_point_leave_those_there_in_peace() {
    let mut game = Game::on_a_field();
    let mut all = Vec::new();
    for _ in 0..40 {
        all.extend(game.squad([20.0, 40.0], 1));
        game.order(&all[all.len() - 1..], Order::to([50.0, 40.0]));
        game.play(0.5);
    }
    game.settle(15.0);
    assert!(game.farthest_walk(&all, [50.0, 40.0]) < 7.0 && game.overlap() < 0.05);
}

#[test]
fn a_goal_on_the_very_edge_of_a_building_or_of_the_map_is_reached() {
    for goal in [[60.0, 40.0], [128.0, 80.0]] {
        let mut game = Game::on_a_field();
        game.build([64.0, 40.0], [4.0, 4.0]);
        let unit = game.squad([20.0, 30.0], 1);
        game.order(&unit, Order::to(goal));
        game.settle(30.0);
        assert!(game.positions(&unit)[0].distance(goal.into()) < 0.7, "{goal:?}");
    }
}
