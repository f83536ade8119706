//! Getting past other units.

use super::*;

const WEST: [f32; 2] = [24.0, 40.0];
const EAST: [f32; 2] = [104.0, 40.0];

/// A wall of 8 m across the field, with one gap.
fn with_a_gap(metres: f32) -> Game {
    let mut game = Game::on_a_field();
    game.build([64.0, 19.0], [4.0, 19.0]);
    game.build([64.0, 63.0 + metres], [4.0, 25.0]);
    game
}

#[test]
fn an_army_queues_at_a_choke_without_piling_up() {
    let mut game = with_a_gap(4.0);
    let army = game.army(WEST, 200);
    game.order(&army, Order::to(EAST));
    let mut deepest = 0.0f32;
    game.settle_watching(90.0, |game| deepest = deepest.max(game.overlap()));
    assert!(game.farthest_walk(&army, EAST) < 22.0);
    assert!(deepest < 0.6, "{deepest}");
}

#[test]
fn armies_that_meet_head_on_in_a_choke_both_get_through() {
    for (gap, count) in [(3.0, 100), (4.0, 250), (10.0, 250)] {
        let mut game = with_a_gap(gap);
        let (west, east) = (game.army(WEST, count), game.army(EAST, count));
        game.order(&west, Order::to(EAST));
        game.order(&east, Order::to(WEST));
        game.settle(240.0);
        assert!(game.positions(&west).iter().all(|at| at.x > 72.0), "{gap} m");
        assert!(game.positions(&east).iter().all(|at| at.x < 56.0), "{gap} m");
        assert!(game.overlap() < 0.05, "{gap} m");
    }
}

#[test]
fn squads_pass_in_a_gap_that_is_one_unit_wide() {
    let mut game = with_a_gap(1.0);
    let (west, east) = (game.squad(WEST, 20), game.squad(EAST, 20));
    // Each has an order of its own, so nothing but avoidance joins them.
    west.iter().for_each(|&id| game.order(&[id], Order::to([90.0, 40.0])));
    east.iter().for_each(|&id| game.order(&[id], Order::to([38.0, 40.0])));
    game.settle(120.0);
    assert!(game.farthest_walk(&west, [90.0, 40.0]) < 6.0 && game.farthest_walk(&east, [38.0, 40.0]) < 6.0);
}

#[test]
fn two_units_on_one_line_step_aside_and_lose_little_time() {
    let mut game = Game::on_a_field();
    let (one, other) = (game.squad(WEST, 1), game.squad(EAST, 1));
    game.order(&one, Order::to([94.0, 40.0]));
    game.order(&other, Order::to([34.0, 40.0]));
    let seconds = game.settle_watching(20.0, |game| assert!(game.overlap() < 0.05));
    assert!((14.0..15.0).contains(&seconds), "{seconds}");
}

#[test]
fn idle_units_make_way_and_go_back() {
    let mut game = with_a_gap(3.0);
    let (guards, tank) = (game.squad([64.0, 39.5], 3), game.army(WEST, 1));
    let posts = game.positions(&guards);
    game.order(&tank, Order::to(EAST));
    let mut have_moved = false;
    game.settle_watching(35.0, |game| have_moved |= game.positions(&guards) != posts);
    assert!(have_moved && game.farthest_walk(&tank, EAST) < 1.0 && game.all_are(&guards, UnitStatus::Idle));
    assert!(game.farthest_walk(&guards, [64.0, 39.5]) < 3.0, "{:?}", game.positions(&guards));
}

#[test]
fn a_flyer_goes_straight_over_walls_and_walkers_but_round_another_flyer() {
    let mut game = with_a_gap(0.0);
    let below = game.army([40.0, 40.0], 30);
    let posts = game.positions(&below);
    let [flyer, _] =
        [WEST, [90.0, 40.0]].map(|at| game.add(Unit::new(at, 0.7, FASTEST).movement(Movement::Air)));
    game.order(&[flyer], Order::to(EAST));
    game.settle_watching(15.0, |game| {
        let at = game.unit(flyer).position;
        assert!((at.x > 80.0 || at.y == 40.0) && game.overlap() < 0.25, "{at}");
    });
    assert!(game.unit(flyer).position.distance(EAST.into()) < 0.05);
    assert_eq!(game.positions(&below), posts);
}
