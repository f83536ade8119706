use highground::glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use highground::map::{Rect, Site, Water};
use highground::prelude::*;

use crate::random::for_seeds;
use crate::text_maps::{flat, levels, scripted};

/// The height inside a cell, straight from the definition in `docs/map.md`.
fn height_by_definition(map: &Map, cell: Cell, [u, v]: [f64; 2]) -> f64 {
    let corners = [0, 1, 2, 3].map(|corner| cell.corner(corner));
    let mix = |[a, b, c, d]: [f64; 4]| {
        a * (1.0 - u) * (1.0 - v) + b * u * (1.0 - v) + c * (1.0 - u) * v + d * u * v
    };
    let levels = corners.map(|at| f64::from(map.get(&layers::LEVEL, at).unwrap().0));
    let level = if corners.iter().all(|&at| map.get(&layers::RAMP, at).unwrap()) {
        mix(levels)
    } else {
        (0..=15).map(f64::from).rfind(|&t| mix(levels.map(|level| f64::from(level >= t))) >= 0.5).unwrap()
    };
    level * map.layout().level_height.to_f64()
        + mix(corners.map(|at| map.get(&layers::HEIGHT, at).unwrap().to_f64()))
}

#[test]
fn the_height_is_the_highest_of_the_cells_that_a_point_touches() {
    for_seeds(100, |dice| {
        let map = dice.ground();
        for _ in 0..200 {
            let at = dice.point(map.layout());
            let cells = at.to_dvec2() / map.layout().cell_size.to_f64();
            let heights = map
                .layout()
                .cells_around(at, 0.01.into())
                .intersection(map.layout().cells())
                .sites()
                .filter_map(|cell: Cell| {
                    let within = [cells.x - f64::from(cell.x), cells.y - f64::from(cell.z)];
                    within
                        .iter()
                        .all(|part| (0.0..=1.0).contains(part))
                        .then(|| height_by_definition(&map, cell, within))
                });
            let (expected, first) = (heights.reduce(f64::max).unwrap(), map.surface().height(at));
            assert!((f64::from(first.unwrap()) - expected).abs() < 1e-3, "{at}: {first:?}, not {expected}");
            assert_eq!(map.surface().height(at), first);
        }
    });
}

#[test]
fn a_lone_corner_is_rounded_and_a_long_edge_is_straight() {
    let map = levels(
        "3 2 2 3
         2 2 2 3
         2 2 2 3",
    );
    let level = |x, z| map.surface().level([x, z]).unwrap().0;
    assert_eq!([level(0.58, 0.58), level(0.6, 0.6), level(1.0, 0.0), level(1.01, 0.0)], [3, 2, 3, 2]);
    assert_eq!([level(4.99, 1.0), level(5.0, 1.0), level(5.0, 3.3)], [2, 3, 3]);
}

#[test]
fn a_ramp_slopes_and_its_level_rounds_halves_up() {
    let map = levels(
        "2r 3r 3
         2r 3r 3
         2  3  3",
    );
    let surface = map.surface();
    assert_eq!((surface.height([0.5, 1.0]), surface.slope([0.5, 1.0])), (Some(4.5), Some(45.0)));
    assert!(surface.normal([0.5, 1.0]).unwrap().abs_diff_eq(vec3(-1.0, 1.0, 0.0).normalize(), 1e-6));
    assert_eq!([0.99, 1.0].map(|x| surface.level([x, 1.0])), [Some(Level(2)), Some(Level(3))]);
    // Along the side wall the ramp is higher at first, then the cliff.
    assert_eq!([0.5, 1.5].map(|x| surface.height([x, 2.0])), [Some(4.5), Some(6.0)]);
}

#[test]
fn water_covers_half_way_to_a_dry_corner_and_stays_level() {
    let mut map = flat(4, 4);
    map.update(&layers::WATER, Rect::new([0, 0], [2, 5]), |_, _| Water::At(4.75.into())).unwrap();
    map.set(&layers::HEIGHT, Vertex::new(0, 0), 1.0.into()).unwrap();
    let depth = |x, z| map.surface().water([x, z]).map(|wet| wet.depth);
    assert_eq!(
        [depth(1.0, 4.0), depth(3.0, 4.0), depth(3.01, 4.0), depth(0.0, 0.0)],
        [Some(0.75), Some(0.75), None, None]
    );
}

#[test]
fn footsteps_fall_on_the_dominant_layer_or_on_water() {
    let map = scripted(
        r#"{"tool":"paint.layer","at":[10,10],"brush":{"strength":1},"settings":{"layer":"rock"}}
           {"tool":"water.paint","at":[40,40]}"#,
    );
    let pack = ContentPack::builtin();
    let kinds = [10.0, 25.0, 40.0].map(|at| map.surface().surface_kind(&pack, [at, at]).unwrap());
    assert_eq!(kinds, ["stone", "grass", "water"]);
}

#[test]
fn there_is_no_answer_off_the_map_or_over_a_hole() {
    let mut map = flat(4, 4);
    map.set(&layers::HOLE, Cell::new(1, 1), true).unwrap();
    let surface = map.surface();
    assert_eq!([[0.0, 0.0], [8.0, 8.0], [2.0, 3.0]].map(|at| surface.height(at)), [Some(4.0); 3]);
    for at in [[3.0, 3.0], [-0.01, 1.0], [1.0, 8.01], [f32::NAN, 1.0], [f32::INFINITY, 1.0], [1.0, f32::MIN]]
    {
        assert_eq!(
            (surface.height(at), surface.level(at), surface.slope(at), surface.dominant_layer(at)),
            (None, None, None, None)
        );
        assert_eq!(surface.raycast(vec3(at[0], 9.0, at[1]), vec3(0.0, -1.0, 1e-4), 99.0), None);
    }
    assert_eq!(surface.raycast(vec3(1.0, 9.0, 1.0), Vec3::ZERO, 99.0), None);
}

/// The lowest and highest ground within a few millimetres of a place.
fn heights_around(map: &Map, at: Vec2) -> (f32, f32) {
    let ring = (0..64).map(|step| at + Vec2::from_angle(step as f32 * 0.7) * (step % 4) as f32 * 0.0015);
    ring.filter_map(|at| map.surface().height(at))
        .fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)))
}

#[test]
fn a_ray_hits_the_ground_where_the_height_query_says_it_is() {
    for_seeds(150, |dice| {
        let map = dice.ground();
        let surface = map.surface();
        for _ in 0..40 {
            let [from, to] = [dice.place(&map), dice.place(&map)];
            let to = if dice.chance(0.1) { from } else { to };
            let origin = vec3(from.x, heights_around(&map, from).1 + dice.pick(&[0.3, 3.0, 30.0]), from.y);
            let target = vec3(to.x, heights_around(&map, to).0 - 0.1, to.y);
            let hit = surface.raycast(origin, target - origin, 1e4).expect("the target is under the ground");
            let (low, high) = heights_around(&map, hit.position.xz());
            assert!(
                (low - 0.01..=high + 0.01).contains(&hit.position.y),
                "{origin} to {target}: {hit:?}, {low}..{high}"
            );
            assert!(
                hit.normal.dot(target - origin) <= 0.0 && hit.is_wall == (hit.normal.y == 0.0),
                "{hit:?}"
            );
            for before in (0..100).map(|step| origin.lerp(hit.position, step as f32 / 100.0)) {
                let is_above = |ground: f32| before.y > ground - 0.01;
                assert!(
                    surface.height(before.xz()).is_none_or(is_above)
                        || is_above(heights_around(&map, before.xz()).0),
                    "{origin} to {target} passed under {before}"
                );
            }
        }
    });
}

#[test]
fn a_ray_from_outside_hits_a_wall_and_respects_its_range() {
    let map = levels("2 2 3\n2 2 3\n2 2 3");
    let hit = map.surface().raycast(vec3(-7.0, 5.0, 1.0), Vec3::X, 10.1).unwrap();
    assert_eq!(
        (hit.position, hit.normal, hit.distance, hit.is_wall),
        (vec3(3.0, 5.0, 1.0), Vec3::NEG_X, 10.0, true)
    );
    assert_eq!(map.surface().raycast(vec3(-7.0, 5.0, 1.0), Vec3::X, 9.9), None);
}

#[test]
fn a_ray_along_a_side_wall_meets_the_higher_side() {
    for picture in ["2 3 3\n2r 3r 3\n2r 3r 3", "2r 3r 3\n2r 3r 3\n2 3 3"] {
        let hit = levels(picture).surface().raycast(vec3(-1.0, 5.5, 2.0), Vec3::X, 99.0).unwrap();
        assert_eq!(hit.position, vec3(1.0, 5.5, 2.0));
    }
}

#[test]
fn a_placed_surface_answers_in_world_space() {
    let map = levels("2 2 3\n2 2 3\n2 2 3");
    // A quarter turn takes the map's east to the world's north.
    let world = map.surface().in_world(vec3(100.0, 10.0, 50.0), 90.0);
    assert!(world.to_map([101.0, 46.5]).abs_diff_eq(vec2(3.5, 1.0), 1e-4));
    assert_eq!([46.5, 49.0].map(|z| world.height([101.0, z])), [Some(16.0), Some(14.0)]);
    let hit = world.raycast(vec3(101.0, 15.0, 60.0), Vec3::NEG_Z, 99.0).unwrap();
    assert!(hit.position.abs_diff_eq(vec3(101.0, 15.0, 47.0), 1e-4) && hit.normal.abs_diff_eq(Vec3::Z, 1e-4));
}
