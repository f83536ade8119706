mod nearby;

use highground::glam::{DVec2, Vec2, Vec3Swizzles, vec3};
use highground::map::pack::FootprintShape;
use highground::map::{Rect, Site};
use highground::nav::Path;
use highground::prelude::*;

use crate::random::for_seeds;
use crate::slow_paths::{Oracle, along, center};
use crate::text_maps::{after, flat, pathing, scripted};

fn assert_costs(path: &Path, oracle: &Oracle, expected: f64) {
    let found = f64::from(path.cost) / oracle.side;
    assert!((found - expected).abs() <= 1e-6 * expected, "{found} in place of {expected}");
}

/// The least cost among the reachable cells that have the least gap, and that gap.
fn nearest(oracle: &Oracle, costs: &[f64], gap: impl Fn(Texel) -> f64) -> (f64, f64) {
    let reached = || oracle.squares.sites().zip(costs).filter(|(_, cost)| cost.is_finite());
    let least = reached().map(|(square, _)| gap(square)).fold(f64::MAX, f64::min);
    (
        reached()
            .filter(|&(square, _)| gap(square) == least)
            .fold(f64::MAX, |best, (_, &cost)| best.min(cost)),
        least,
    )
}

#[test]
fn a_path_is_as_cheap_as_dijkstra_s_and_the_unit_fits_all_along_it() {
    let tried = std::cell::Cell::new([0; 4]);
    for_seeds(600, |dice| {
        let pathing = Pathing::new(&dice.course(), dice.pack());
        let oracle = Oracle::random(dice, &pathing);
        let (start, side) = (oracle.square(dice), oracle.side);
        let costs = oracle.costs_from([start]);
        for _ in 0..12 {
            let goal = oracle.square(dice);
            let path = pathing.find_path(&oracle.request(start, goal).smooth(dice.chance(0.8)));
            tried.update(|counts| {
                std::array::from_fn(|it| counts[it] + usize::from(it == path.status as usize))
            });
            assert_eq!(path.status == PathStatus::InvalidStart, !oracle.fits(start));
            if path.status == PathStatus::InvalidStart {
                continue;
            }
            let (cost, gap) = nearest(&oracle, &costs, |square| center(square).distance(center(goal)));
            assert_eq!(path.status == PathStatus::Success, gap == 0.0);
            if (oracle.radius, oracle.movement) == (0.0, Movement::Ground) {
                assert_eq!(pathing.are_connected(oracle.metres(start), oracle.metres(goal)), gap == 0.0);
            }
            // Unless a goal's centre is a whole point, rounding picks among the cells that are equally near to it.
            let is_exact = (side * 512.0).fract() == 0.0;
            if gap == 0.0 || is_exact {
                assert_eq!(path.status == PathStatus::NoPath, gap > 0.0 && cost == 0.0);
                assert_costs(&path, &oracle, cost);
            }
            let Some(end) = path.waypoints.last() else { continue };
            assert!((f64::from(end.xz().distance(oracle.metres(goal))) - gap * side).abs() < 0.01);
            assert!(path.length <= path.grid_length + 0.01 && pathing.path_holds(&path, 0));

            let places: Vec<_> =
                along(&path, side as f32 / 7.0).iter().map(|at| at.as_dvec2() / side).collect();
            for &at in &places {
                let room = oracle.room_at(at, oracle.radius);
                assert!(room > 0.0 && room > oracle.radius - 0.005, "{at}: {room} for {}", oracle.radius);
            }
        }
    });
    assert!(tried.get().iter().all(|&count| count > 20), "{tried:?}");
}

#[test]
fn pulling_a_path_straight_never_makes_it_dearer() {
    for_seeds(150, |dice| {
        let pathing = Pathing::new(&dice.course(), dice.pack());
        let oracle = Oracle::new(&pathing, dice.pick(&[0.0, 0.7]), Movement::Ground);
        let path = pathing.find_path(&oracle.request(oracle.square(dice), oracle.square(dice)));
        let mut paid = 0.0;
        for &[from, to] in path.waypoints.array_windows() {
            let [from, to] = [from, to].map(|end| end.xz().as_dvec2() / oracle.side);
            let count = (from.distance(to) * 200.0).ceil();
            let square = |index| from.lerp(to, (f64::from(index) + 0.5) / count).floor().as_ivec2();
            let costs = (0..count as u32).map(square).map(|at| oracle.cost_of(Texel { x: at.x, z: at.y }));
            paid += costs.sum::<f64>() / count.max(1.0) * from.distance(to) * oracle.side;
        }
        assert!(paid <= f64::from(path.cost) * 1.01 + 0.05, "{paid} for {}", path.cost);
    });
}

#[test]
fn a_path_to_within_range_of_a_footprint_is_the_cheapest_to_any_such_cell() {
    let successes = std::cell::Cell::new(0);
    for_seeds(200, |dice| {
        let pathing = Pathing::new(&dice.course(), dice.pack());
        let oracle = Oracle::random(dice, &pathing);
        let start = oracle.square(dice);
        let costs = oracle.costs_from([start]);
        for _ in 0..if oracle.fits(start) { 5 } else { 0 } {
            let (goal, shape, range) = (oracle.square(dice), dice.shape(), dice.between(0.0, 9.0) as f32);
            let (yaw, at) = (dice.below(360) as f64, Point::from(oracle.metres(goal)).to_dvec2());
            let gap = |square| {
                let offset = DVec2::from_angle(yaw.to_radians()).rotate(center(square) * oracle.side - at);
                let gap = match shape {
                    FootprintShape::Circle(radius) => offset.length() - radius.to_f64(),
                    FootprintShape::Box(half) => {
                        (offset.abs() - DVec2::from(half.map(Fixed::to_f64))).max(DVec2::ZERO).length()
                    }
                };
                (gap - f64::from(range) - f64::from(oracle.radius_in_metres())).max(0.0)
            };
            let (cost, least) = nearest(&oracle, &costs, gap);
            let request = oracle.request(start, goal).within_footprint(range, shape, yaw as f32);
            let [path, whole] =
                [true, false].map(|partial| pathing.find_path(&request.clone().allow_partial(partial)));
            assert_eq!(whole.status, if least == 0.0 { PathStatus::Success } else { PathStatus::NoPath });
            if least == 0.0 {
                assert_eq!(path, whole);
                assert_costs(&path, &oracle, cost);
                successes.update(|count| count + 1);
            }
            let end =
                path.waypoints.last().map_or(oracle.metres(start), |end| end.xz()).as_dvec2() / oracle.side;
            assert!((gap(Texel { x: end.x as i32, z: end.y as i32 }) - least).abs() < 1e-4);
        }
    });
    assert!(successes.get() > 200, "{successes:?}");
}

#[test]
fn a_point_on_a_boundary_takes_the_best_of_the_cells_that_it_touches() {
    for_seeds(150, |dice| {
        let map = dice.course();
        let (pathing, layout) = (Pathing::new(&map, dice.pack()), map.layout());
        let oracle = Oracle::random(dice, &pathing);
        let touched = |at: Vec2| {
            layout.squares_touching(layout.pathing_resolution, at.into()).intersection(oracle.squares)
        };
        let from = dice.place(&map);
        let costs = oracle.costs_from(touched(from).sites());
        for to in [0; 8].map(|_| dice.place(&map)) {
            let request =
                PathRequest::new(from, to).radius(oracle.radius_in_metres()).movement(oracle.movement);
            let path = pathing.find_path(&request.allow_partial(false));
            let best = touched(to)
                .sites::<Texel>()
                .map(|at| costs[oracle.squares.index(at)])
                .fold(f64::INFINITY, f64::min);
            assert_eq!(
                [path.status == PathStatus::Success, pathing.path_holds(&path, 0)],
                [best.is_finite(); 2]
            );
            if best.is_finite() {
                assert_costs(&path, &oracle, best);
            }
        }
    });
}

#[test]
fn clearance_is_the_distance_to_the_nearest_blocked_cell() {
    for_seeds(60, |dice| {
        let pathing = Pathing::new(&dice.course(), dice.pack());
        let oracle = Oracle::random(dice, &pathing);
        for square in oracle.squares.sites() {
            let has_room =
                pathing.has_room(oracle.metres(square), oracle.radius_in_metres(), oracle.movement);
            assert_eq!(has_room, oracle.fits(square), "{square:?}");
        }
        for square in [0; 4].map(|_| oracle.square(dice)) {
            let (at, expected) = (oracle.metres(square), oracle.room_at(center(square), 90.0) * oracle.side);
            let clearance = pathing.clearance(at, oracle.movement);
            assert!((f64::from(clearance) - expected).abs() < 1e-4, "{clearance} in place of {expected}");
            let fits =
                [clearance, clearance + 0.001].map(|radius| pathing.has_room(at, radius, oracle.movement));
            assert_eq!(fits, [expected > 0.0, false]);
        }
    });
    let field = pathing(&flat(150, 160));
    assert_eq!(
        [149.4, 149.6].map(|radius| field.has_room([149.5, 160.5], radius, Movement::Ground)),
        [true, false]
    );
    assert!((field.clearance([149.5, 160.5], Movement::Air) - 149.5).abs() < 1e-4);
}

#[test]
fn mirrored_questions_get_the_same_lengths() {
    for_seeds(80, |dice| {
        let (side, symmetry) =
            (20 + dice.below(30) as u32, dice.pick(&["mirror-x", "rotate2", "rotate4", "mirror-xz"]));
        let mut map = flat(side, side);
        map.edit_info(|info| info.symmetry = serde_json::from_value(symmetry.into()).unwrap()).unwrap();
        let tools = [
            "cliff.raise",
            "cliff.ramp",
            "cliff.ramp",
            "water.paint",
            "tree.place",
            "pathing.paint",
            "paint.layer",
        ];
        let dab = |_| {
            let (tool, at, radius) = (dice.pick(&tools), dice.place(&map), dice.between(2.0, 9.0));
            let settings = if tool == "paint.layer" { r#"{"layer":2}"# } else { "{}" };
            format!(
                r#"{{"tool":"{tool}","at":{at},"brush":{{"radius":{radius}}},"settings":{settings},"symmetry":"{symmetry}"}}"#
            )
        };
        let map = after(&map, &(0..14).map(dab).collect::<Vec<_>>().join("\n"));
        let pathing = Pathing::new(&map, dice.pack());
        let twins = map.info().symmetry.twins(map.layout(), map.info().symmetry_center);
        for _ in 0..15 {
            let (ends, radius) = ([0; 2].map(|_| dice.point(map.layout())), dice.pick(&[0.0, 0.8, 1.6]));
            let (movement, range) =
                (dice.pick(&[Movement::Ground, Movement::Amphibious]), dice.pick(&[0.0, 0.0, 6.0]));
            let answers = twins.iter().map(|twin| {
                let [from, to] = ends.map(|end| twin.point(end));
                let request = PathRequest::new(from, to).radius(radius).movement(movement);
                let path = pathing.find_path(&if range > 0.0 { request.within(range) } else { request });
                (path.status, path.grid_length, path.cost)
            });
            let answers: Vec<_> = answers.collect();
            assert!(answers.len() > 1 && answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
        }
    });
}

#[test]
fn threads_get_the_answers_that_one_gets() {
    use rayon::prelude::*;
    for_seeds(10, |dice| {
        let (map, pack) = (dice.course(), dice.pack());
        // More sizes than are kept, so that some are dropped while in use.
        let request =
            |size| PathRequest::new(dice.place(&map), dice.place(&map)).radius((size % 60) as f32 / 6.0);
        let requests: Vec<_> = (0..240).map(request).collect();
        let [alone, shared] = [0; 2].map(|_| Pathing::new(&map, pack.clone()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(6).build().unwrap();
        let together: Vec<_> = pool.install(|| requests.par_iter().map(|it| shared.find_path(it)).collect());
        assert_eq!(together, requests.iter().map(|it| alone.find_path(it)).collect::<Vec<_>>());
    });
}

#[test]
fn a_long_way_round_is_found_on_a_wide_map() {
    let mut map = flat(2000, 3);
    let wall = Rect::new([0, 3], [3990, 4]);
    map.update(&layers::OVERRIDES, wall, |_, old| old.with(highground::map::pack::Effect::Unwalkable))
        .unwrap();
    let [above, below] = [-1, 1].map(|z| center(Texel { x: 0, z: 3 }.offset(0, z)).as_vec2());
    assert_eq!(pathing(&map).find_path(&PathRequest::new(above, below)).grid_length, 7982.0);
}

#[test]
fn no_path_crosses_a_wall_at_any_resolution_or_margin() {
    for_seeds(200, |dice| {
        let map = dice.ground();
        let (pathing, layout) = (pathing(&map), map.layout());
        for _ in 0..10 {
            let path = pathing.find_path(&PathRequest::new(dice.place(&map), dice.place(&map)));
            let places = along(&path, layout.cell_size.to_f32() / 100.0);
            let heights: Vec<_> = places.iter().map(|&at| map.surface().height(at).unwrap()).collect();
            for (pair, at) in heights.windows(2).zip(&places) {
                assert!(
                    (pair[0] - pair[1]).abs() < layout.level_height.to_f32() / 4.0,
                    "a step of {pair:?} at {at}"
                );
            }
        }
    });
}

#[test]
fn without_the_ramp_there_is_no_way_up() {
    let plateau = r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":10,"shape":"square"}}"#;
    let ramp = r#"{"tool":"cliff.ramp","at":[43,32],"brush":{"radius":2,"shape":"square"}}"#;
    let climb = PathRequest::new([60.5, 32.5], [32.5, 32.5]);

    let walled = pathing(&scripted(plateau));
    assert_eq!(walled.find_path(&climb).status, PathStatus::Partial);
    assert_eq!(walled.find_path(&climb.clone().allow_partial(false)).status, PathStatus::NoPath);

    let ramped = pathing(&scripted(&format!("{plateau}\n{ramp}")));
    assert_eq!(ramped.find_path(&climb).waypoints, [vec3(60.5, 4.0, 32.5), vec3(32.5, 6.0, 32.5)]);
    assert_eq!(
        [0.5, 1.1].map(|radius| ramped.find_path(&climb.clone().radius(radius)).status),
        [PathStatus::Success, PathStatus::Partial]
    );
}

#[test]
fn open_ground_is_crossed_in_one_line_between_any_two_points() {
    for_seeds(100, |dice| {
        let map = flat(20, 20);
        let [from, to] = [0, 1].map(|_| dice.place(&map).clamp(Vec2::ONE, Vec2::splat(39.0)));
        let path = pathing(&map).find_path(&PathRequest::new(from, to));
        assert_eq!(path.waypoints.iter().map(|at| at.xz()).collect::<Vec<_>>(), [from, to]);
    });
}

#[test]
fn odd_questions_get_a_status() {
    let pathing = pathing(&flat(8, 8));
    let status = |from: [f32; 2], to: [f32; 2], radius| {
        pathing.find_path(&PathRequest::new(from, to).radius(radius)).status
    };
    assert_eq!(status([3.0, 3.0], [3.0, 3.0], 0.0), PathStatus::Success);
    assert_eq!(status([0.0, 0.0], [16.0, 16.0], 0.0), PathStatus::Success);
    assert_eq!(status([3.0, 3.0], [1e30, -1e30], 0.0), PathStatus::Partial);
    assert_eq!(status([3.0, 3.0], [f32::NAN, 3.0], 0.0), PathStatus::NoPath);
    for (from, radius) in
        [([-1.0, 3.0], 0.0), ([f32::NAN, 3.0], 0.0), ([3.0, 3.0], 1e30), ([3.0, 3.0], f32::NAN)]
    {
        assert_eq!(status(from, [5.0, 5.0], radius), PathStatus::InvalidStart);
    }
}

#[test]
fn odd_questions_get_a_status_in_every_form() {
    let pathing = pathing(&scripted(r#"{"tool":"pathing.paint","at":[32,32],"brush":{"radius":6}}"#));
    let (open, wall) = ([5.5, 5.5], [32.0, 32.0]);
    let status = |request: PathRequest| pathing.find_path(&request).status;
    assert_eq!(status(PathRequest::new(wall, open)), PathStatus::InvalidStart);
    assert_eq!(status(PathRequest::new(wall, wall)), PathStatus::InvalidStart);
    assert_eq!(status(PathRequest::new(open, wall)), PathStatus::Partial);
    assert_eq!(status(PathRequest::new(open, wall).allow_partial(false)), PathStatus::NoPath);
    assert_eq!(status(PathRequest::new(open, wall).within(f32::NAN)), PathStatus::NoPath);
    assert_eq!(status(PathRequest::new(open, wall).within(f32::INFINITY)), PathStatus::Success);
    assert_eq!(status(PathRequest::new(open, wall).movement(Movement::Naval)), PathStatus::InvalidStart);

    let odd =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, -0.001, 0.0, 5.5, 32.0, 64.0, 64.001];
    for_seeds(3000, |dice| {
        let [a, b, c, d, radius, range, size, yaw] =
            [0; 8].map(|_| if dice.chance(0.5) { 5.5 } else { dice.pick(&odd) });
        let shape = dice.pick(&[
            FootprintShape::Circle(f64::from(size).into()),
            FootprintShape::Box([f64::from(size).into(); 2]),
        ]);
        let request = PathRequest::new([a, b], [c, d]).radius(radius).smooth(dice.chance(0.5));
        let request = dice.pick(&[
            request.clone(),
            request.clone().within(range),
            request.within_footprint(range, shape, yaw),
        ]);
        let path = pathing.find_path(&request);
        let is_found = matches!(path.status, PathStatus::Success | PathStatus::Partial);
        assert_eq!([!path.waypoints.is_empty(), pathing.path_holds(&path, 0)], [is_found; 2], "{request:?}");
        assert_eq!(
            path.status == PathStatus::InvalidStart,
            !pathing.has_room([a, b], radius, Movement::Ground)
        );
        assert!(
            path.waypoints.iter().all(|point| point.is_finite())
                && pathing.clearance([c, d], Movement::Air) >= 0.0
        );

        let flow = FlowRequest::new([c, d]).radius(radius).within_footprint(range, shape, yaw).max_cost(size);
        let field = pathing.flow_field(&flow.starting_at([a, b]));
        assert_eq!(field.status() == PathStatus::InvalidStart, path.status == PathStatus::InvalidStart);
        assert!(field.direction([b, a]).is_none_or(Vec2::is_finite));
    });
}

#[test]
fn a_search_like_one_before_allocates_only_its_result() {
    for_seeds(60, |dice| {
        let pathing = Pathing::new(&dice.course(), dice.pack());
        let oracle = Oracle::random(dice, &pathing);
        let request = oracle.request(oracle.square(dice), oracle.square(dice));
        let is_found = !pathing.find_path(&request).waypoints.is_empty();
        let allocated = allocation_counter::measure(|| drop(pathing.find_path(&request)));
        // The waypoints, and the corners that `path_holds` reads.
        assert_eq!(allocated.count_total, if is_found { 2 } else { 0 });
    });
}
