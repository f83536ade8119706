use highground::glam::Vec2;
use highground::map::Site;
use highground::prelude::*;

use crate::random::for_seeds;
use crate::slow_paths::{Oracle, center};
use crate::text_maps::{pathing, scripted};

#[test]
fn a_field_has_dijkstra_s_costs_and_each_direction_keeps_to_them() {
    for_seeds(250, |dice| {
        let pathing = Pathing::new(&dice.course(), dice.pack());
        let oracle = Oracle::random(dice, &pathing);
        let (goal, side) = (oracle.square(dice), oracle.side);
        let (range, most) = (dice.pick(&[None, None, Some(3.37)]), dice.pick(&[f64::INFINITY, 23.456]));
        if !oracle.fits(goal) {
            return;
        }
        let request =
            FlowRequest::new(oracle.metres(goal)).radius(oracle.radius_in_metres()).movement(oracle.movement);
        let request = range.into_iter().fold(request, |request, range| request.within((range * side) as f32));
        let field = pathing.flow_field(&request.max_cost((most * side) as f32));
        assert_eq!(field.status(), PathStatus::Success);

        let at_goal = Point::from(oracle.metres(goal)).to_dvec2() / side;
        let is_goal = |&at: &Texel| {
            range.map_or(at == goal, |range| center(at).distance(at_goal) <= range + oracle.radius)
        };
        let costs = oracle.costs_from(oracle.squares.sites().filter(is_goal));
        for (square, &cost) in oracle.squares.sites().zip(&costs) {
            let at = oracle.metres(square);
            let (Some(found), Some(direction)) = (field.cost(at), field.direction(at)) else {
                assert!(cost.is_infinite() || cost > most - 1e-4, "{square:?} is left out at {cost}");
                continue;
            };
            assert!(
                cost < most + 1e-4 && (f64::from(found) / side - cost).abs() <= cost * 1e-6,
                "{square:?}"
            );
            assert_eq!(direction == Vec2::ZERO, cost == 0.0);
            let [x, z] = (direction * 1.2).round().as_ivec2().to_array();
            let by_that_step =
                oracle.step_cost(square, [x, z]).unwrap() + costs[oracle.squares.index(square.offset(x, z))];
            assert!((by_that_step - cost).abs() < 1e-6, "{square:?} leads astray");
        }
    });
}

#[test]
fn a_crowd_that_cannot_reach_its_goal_gathers_as_near_as_it_can() {
    let pathing = pathing(&scripted(r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":10}}"#));
    let (top, below) = (Vec2::new(36.5, 32.5), Vec2::new(3.2, 7.7));
    assert_eq!(pathing.flow_field(&FlowRequest::new(top)).direction(below), None);

    let field = pathing.flow_field(&FlowRequest::new(top).starting_at(below));
    assert_eq!(field.status(), PathStatus::Partial);
    let mut at = below;
    for _ in 0..1000 {
        at += field.direction(at).unwrap() * 0.1;
        assert!(pathing.is_walkable(at));
    }
    let end = *pathing.find_path(&PathRequest::new(below, top)).waypoints.last().unwrap();
    assert!(
        (at.distance(top) - Vec2::new(end.x, end.z).distance(top)).abs() < 0.71
            && field.cost(at) == Some(0.0)
    );
}
