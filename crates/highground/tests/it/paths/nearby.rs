//! On a large map a question about one place costs what that place does, and gets the whole map's answer.

use highground::glam::Vec2;
use highground::map::pack::Effect;
use highground::map::{Lattice, Rect, Site};
use highground::nav::Path;
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::text_maps::{after, flat, pathing};

const RADII: [f32; 2] = [0.0, 0.9];

/// 1280² pathing cells with litter, long walls and closed yards.
fn countryside(dice: &mut Dice) -> Map {
    let (mut map, litter) = (flat(640, 640), dice.pick(&[0.002, 0.02, 0.08]));
    let squares = map.layout().sites(Lattice::Texels(2));
    let blocked = |old: highground::map::Overrides| old.with(Effect::Unwalkable);
    map.update(&layers::OVERRIDES, squares, |_, old| if dice.chance(litter) { blocked(old) } else { old })
        .unwrap();
    for _ in 0..150 {
        let [min, size] =
            [[0; 2].map(|_| dice.below(1280) as i32), [0; 2].map(|_| dice.pick(&[1, 1, 30, 70, 260]))];
        let yard = Rect::new(min, min.offset(size[0], size[1]));
        let inside = yard.grown(-1);
        map.update(&layers::OVERRIDES, yard, |at, old| if inside.contains(at) { old } else { blocked(old) })
            .unwrap();
    }
    map
}

/// With whether it took less memory than 1280² pathing cells would for one size of unit.
fn measured_path(pathing: &Pathing, request: &PathRequest) -> (Path, bool) {
    let mut path = None;
    let memory = allocation_counter::measure(|| path = Some(pathing.find_path(request)));
    (path.unwrap(), memory.bytes_total < 2_000_000)
}

#[test]
fn an_unprepared_map_gives_the_same_bits_as_a_prepared_one() {
    let cheap = std::cell::Cell::new([0; 4]);
    for_seeds(4, |dice| {
        let mut unprepared = pathing(&countryside(dice));
        let mut whole = unprepared.clone();
        for _ in 0..50 {
            RADII.into_iter().for_each(|radius| whole.prepare(radius, Movement::Ground));
            let (from, radius, spread) =
                (dice.place(whole.map()), dice.pick(&RADII), dice.pick(&[5.0, 30.0, 120.0]));
            let to = from + Vec2::from([0; 2].map(|_| dice.between(-spread, spread) as f32));
            let request = PathRequest::new(from, to).radius(radius).allow_partial(dice.chance(0.7));
            let request =
                if dice.chance(0.3) { request.within_footprint(1.5, dice.shape(), 30.0) } else { request };
            let (expected, mut fresh) = (whole.find_path(&request), unprepared.clone());
            let (path, was_cheap) = measured_path(&fresh, &request);
            assert_eq!(path, expected, "{request:?}");
            let mut counts = cheap.get();
            counts[path.status as usize] += usize::from(was_cheap);
            cheap.set(counts);

            let flow = FlowRequest::new(to).radius(radius).max_cost(40.0);
            let flow = if dice.chance(0.5) { flow.starting_at(from) } else { flow };
            assert!(unprepared.clone().flow_field(&flow) == whole.flow_field(&flow), "{flow:?}");
            let answers = |pathing: &Pathing| {
                (
                    pathing.has_room(to, radius, Movement::Ground),
                    pathing.clearance(to, Movement::Ground),
                    pathing.path_holds(&path, 0),
                    pathing.are_connected(from, to),
                )
            };
            assert_eq!(answers(&unprepared.clone()), answers(&whole), "{request:?}");

            // The one follows with what it has worked out so far, and the other has yet to join its components.
            let footprint = dice.footprint();
            for pathing in [&mut unprepared, &mut fresh, &mut whole] {
                pathing.add_footprint(footprint, from.midpoint(to), 0.0);
            }
            let followed = [&fresh, &whole].map(|pathing| (pathing.find_path(&request), answers(pathing)));
            RADII.into_iter().for_each(|radius| whole.prepare(radius, Movement::Ground));
            let expected = (whole.find_path(&request), answers(&whole));
            assert_eq!(followed, [expected.clone(), expected], "{request:?}");
        }
    });
    let [successes, partial, ..] = cheap.get();
    assert!(successes > 40 && partial > 2, "{cheap:?}");
}

#[test]
fn a_long_way_round_is_found_between_two_near_places() {
    let mut map = flat(640, 640);
    let wall = Rect::new([0, 640], [1270, 641]);
    map.update(&layers::OVERRIDES, wall, |_, old| old.with(Effect::Unwalkable)).unwrap();
    let (above, below) = ([0.5, 639.5], [0.5, 641.5]);
    assert_eq!(pathing(&map).find_path(&PathRequest::new(above, below)).grid_length, 2542.0);
    assert!(pathing(&map).are_connected(above, below));
}

#[test]
fn questions_about_one_place_on_the_largest_map_take_little_memory() {
    let mut pathing = pathing(&after(&flat(4096, 4096), r#"{"tool":"cliff.raise","at":[6000,6000]}"#));
    let [west, top, east] = [5970.0, 6000.0, 6030.0].map(|x| Vec2::new(x, 6000.0));
    let edited = after(pathing.map(), r#"{"tool":"cliff.raise","at":[6000,6040]}"#);
    let memory = allocation_counter::measure(|| {
        let around = pathing.find_path(&PathRequest::new(west, east).radius(0.9));
        assert!(around.status == PathStatus::Success && around.length > 60.0);
        assert_eq!(pathing.find_path(&PathRequest::new(west, top)).status, PathStatus::Partial);
        assert!(pathing.are_connected(west, east) && !pathing.are_connected(west, top));
        assert!(
            pathing.has_room(west, 4.0, Movement::Ground) && pathing.clearance(west, Movement::Ground) < 30.0
        );
        assert!(pathing.flow_field(&FlowRequest::new(east).max_cost(90.0)).cost(west) > Some(60.0));

        let mut fog = Fog::new(&pathing);
        Team::all().for_each(|team| _ = fog.add_viewer(Viewer::new(team, west, 20.0)));
        pathing.update(&edited);
        fog.update(&pathing);
        assert!(pathing.path_holds(&around, 0) && Team::all().all(|team| fog.is_visible(team, west)));
    });
    // One size of unit on the whole map takes 80 MB.
    assert!(memory.bytes_total < 8 << 20, "{memory:?}");
}

#[test]
fn a_goal_out_of_reach_is_known_without_a_search() {
    let mut map = flat(64, 64);
    map.update(&layers::HOLE, Rect::new([30, 0], [31, 64]), |_, _| true).unwrap();
    map.update(&layers::HOLE, Rect::new([10, 0], [11, 60]), |_, _| true).unwrap();
    let pathing = pathing(&map);
    pathing.prepare(0.0, Movement::Ground);
    // The first search of a thread allocates the memory that it works in.
    let allocations = |x: f32| {
        let request = PathRequest::new([5.0, 5.0], [x, 5.0]).allow_partial(false);
        let ask = || allocation_counter::measure(|| drop(pathing.find_path(&request))).count_total;
        std::thread::scope(|scope| scope.spawn(ask).join().unwrap())
    };
    assert!(allocations(100.0) == 0 && allocations(40.0) > 2);
}
