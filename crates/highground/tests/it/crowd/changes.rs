//! The map changes under a crowd.

use highground::map::Seed;
use highground::map::objects::Tree;

use super::*;

const START: [f32; 2] = [16.0, 40.0];
const GOAL: [f32; 2] = [110.0, 40.0];

fn on_the_march(count: usize) -> (Game, Vec<UnitId>) {
    let mut game = Game::on_a_field();
    let army = game.army(START, count);
    game.order(&army, Order::to(GOAL));
    game.play(3.0);
    (game, army)
}

#[test]
fn a_building_dropped_across_their_way_makes_them_go_around() {
    for count in [1, 200] {
        let (mut game, army) = on_the_march(count);
        game.build([64.0, 30.0], [2.0, 30.0]);
        let mut have_passed = vec![false; count];
        game.settle_watching(70.0, |game| {
            let positions = game.positions(&army).into_iter();
            positions
                .zip(&mut have_passed)
                .for_each(|(at, has)| *has |= (at.x - 64.0).abs() < 1.0 && at.y > 60.0);
        });
        assert!(!have_passed.contains(&false) && game.farthest_walk(&army, GOAL) < 22.0);
    }
}

#[test]
fn a_building_on_top_of_units_or_of_their_goal_moves_them_off_it() {
    let (mut game, army) = on_the_march(60);
    let idle = game.squad([30.0, 70.0], 12);
    game.build(game.unit(army[0]).position.into(), [4.0, 4.0]);
    game.build([30.0, 70.0], [3.0, 3.0]);
    game.build([GOAL[0] + 4.0, GOAL[1]], [2.0, 5.0]);
    game.crowd.step(&game.pathing, 0.0);
    assert!(game.units().iter().all(|unit| game.pathing.has_room(unit.position, unit.radius, unit.movement)));
    game.settle(45.0);
    assert!(game.farthest_walk(&army, GOAL) < 16.0 && game.overlap() < 0.05);
    assert!(game.positions(&idle).iter().all(|at| at.distance(Vec2::new(30.0, 70.0)) < 6.5));
}

#[test]
fn a_unit_under_a_building_at_a_cliff_s_foot_is_not_put_on_top() {
    let mut game = Game::on(&scripted(PLATEAU));
    let unit = game.squad([22.0, 41.0], 1)[0];
    game.build([22.0, 46.0], [12.0, 8.0]);
    game.settle(1.0);
    assert_eq!(game.pathing.map().surface().level(game.unit(unit).position), Some(Level(2)));
    assert!(game.pathing.is_walkable(game.unit(unit).position));
}

#[test]
fn a_wall_that_shuts_the_way_blocks_them_unless_it_opens_in_time() {
    let (mut game, army) = on_the_march(20);
    let wall = game.build([64.0, 40.0], [2.0, 40.0]);
    game.play(1.0);
    let mut opened = game.clone();
    game.settle(20.0);
    assert!(game.all_are(&army, UnitStatus::Blocked) && game.farthest_walk(&army, [61.0, 40.0]) < 10.0);

    opened.pathing.remove_footprint(wall);
    opened.settle(35.0);
    assert!(opened.all_are(&army, UnitStatus::Arrived) && opened.farthest_walk(&army, GOAL) < 10.0);
}

#[test]
fn a_felled_tree_lets_them_through() {
    let mut map = flat(64, 40);
    let oak = Object::new(Point::new(64.0, 40.0), ObjectKind::Tree(Tree::new("oak")));
    let oak = map.add_object(Seed::new(0), oak).unwrap();
    let mut game = Game::on(&map);
    game.build([64.0, 19.5], [1.0, 19.5]);
    game.build([64.0, 60.5], [1.0, 19.5]);
    let squad = game.squad(START, 8);
    game.order(&squad, Order::to(GOAL));
    game.play(2.0);
    assert!(squad.iter().all(|&id| game.unit(id).destination.unwrap().x < 64.0));
    game.pathing.remove_object(oak);
    game.settle(30.0);
    assert!(game.farthest_walk(&squad, GOAL) < 4.0);
}

#[test]
fn units_outlast_a_smaller_map_and_one_with_no_room_at_all() {
    let (mut game, army) = on_the_march(30);
    game.pathing.update(&flat(12, 12));
    game.settle(30.0);
    assert!(
        game.positions(&army).into_iter().all(|at| game.pathing.is_walkable(at)) && game.overlap() < 0.05
    );

    let (everywhere, positions) = (game.build([12.0, 12.0], [20.0, 20.0]), game.positions(&army));
    game.order(&army, Order::to([5.0, 5.0]));
    game.settle(1.0);
    assert!(game.all_are(&army, UnitStatus::Blocked) && game.positions(&army) == positions);
    assert_eq!(game.crowd.add(&game.pathing, Unit::new([5.0, 5.0], 0.45, 5.0)), None);

    game.pathing.remove_footprint(everywhere);
    game.pathing.update(&flat(64, 40));
    game.order(&army, Order::to(GOAL));
    game.settle(40.0);
    assert!(game.farthest_walk(&army, GOAL) < 10.0);
}
