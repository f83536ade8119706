use std::collections::{BTreeMap, VecDeque};

use highground::map::pack::Effect;
use highground::map::{Rect, Site};
use highground::nav::Flags;

use super::*;
use crate::random::{for_seeds, rich_pack};
use crate::text_maps::after;

#[test]
fn a_walk_over_open_ground_is_straight_at_any_angle() {
    let places = [[10.0, 10.0], [110.0, 10.0], [110.0, 33.3], [70.5, 118.0]];
    let analysis = analyze(&with_starts(flat(64, 64), &places));
    for rush in &analysis.rushes {
        let [one, other] = rush.players.map(|player| places[usize::from(player)]);
        assert_near(rush.ground, apart(one, other), 0.01);
        assert_eq!((rush.air, &rush.route), (rush.ground, &vec![one, other]));
    }
    assert_eq!((analysis.rushes.len(), analysis.players[1].distances[0]), (6, Some(100.0)));
}

#[test]
fn a_walk_goes_round_a_wall_and_a_flight_round_what_is_unflyable() {
    let walled = carved([100, 100], |x, z| (x - 50.0).abs() > 2.0 || z > 60.0);
    let mut map = with_starts(walled, &[[18.0, 20.0], [82.0, 20.0]]);
    let rush = analyze(&map).rushes.remove(0);
    assert_near(rush.ground, 50.0 + 4.0 + 50.0, 1.6);
    assert_eq!(rush.air, Some(64.0));

    map.update(&layers::OVERRIDES, Rect::new([48, 0], [52, 36]), |_, old| old.with(Effect::Unflyable))
        .unwrap();
    assert_near(analyze(&map).rushes[0].air, 34.0 + 4.0 + 34.0, 1.2);
}

#[test]
fn walks_agree_with_the_pathfinder() {
    for_seeds(120, |dice| {
        let mut map = dice.map();
        (0..3).for_each(|player| {
            let at = dice.point(map.layout()).into();
            add(&mut map, at, ObjectKind::Start(Start::new(player)));
        });
        let pathing = Pathing::new(&map, rich_pack());
        let side = map.layout().cell_size.to_f64() / f64::from(map.layout().pathing_resolution);
        let analysis = Analysis::of(&pathing);
        let mut starts: Vec<_> =
            map.objects().starts().map(|(player, _, it)| (player, it.position)).collect();
        starts.sort_by_key(|&(player, at)| (player, at.z, at.x));
        for (&(_, goal), walk) in starts[1..].iter().zip(&analysis.players[0].distances) {
            let path = pathing.find_path(&PathRequest::new(starts[0].1, goal));
            assert_eq!(walk.is_some(), path.status == PathStatus::Success);
            if let Some(walk) = *walk {
                // Eight directions are up to 8.3% longer than the straight line.
                let grid = f64::from(path.grid_length);
                assert!(
                    walk <= grid + 1.5 * side + 0.01 && walk >= grid / 1.083 - 3.0 * side,
                    "{walk}, {grid}"
                );
            }
        }
    });
}

/// The walk from one pathing cell to each, in 1/128 of one, by trying all sixteen steps until none helps.
fn slow_walks(pathing: &Pathing, from: Texel) -> BTreeMap<Texel, i32> {
    let (mut walks, mut waiting) = (BTreeMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(at) = waiting.pop_front() {
        for [x, z] in Rect::new([-2, -2], [3, 3]).sites::<[i32; 2]>() {
            let (length, passed) = match x * x + z * z {
                1 => (128, [[x, z]; 2]),
                2 => (181, [[x, 0], [0, z]]),
                5 => (286, [[x / 2, z / 2], [x - x / 2, z - z / 2]]),
                _ => continue,
            };
            let is_open = |[x, z]: [i32; 2]| pathing.flags(at.offset(x, z)).has(Flags::WALKABLE);
            let (to, length) = (at.offset(x, z), walks[&at] + length);
            if is_open([x, z])
                && passed.into_iter().all(is_open)
                && walks.get(&to).is_none_or(|&old| length < old)
            {
                walks.insert(to, length);
                waiting.push_back(to);
            }
        }
    }
    walks
}

#[test]
fn walks_to_bases_are_straight_or_the_shortest_in_sixteen_directions() {
    for_seeds(20, |dice| {
        let (salt, density) = (dice.seed(), dice.pick(&[0.02, 0.1, 0.3]));
        let is_open =
            |x: f64, z: f64| x + z < 2.0 || salt.with((x * 100.0 + z) as i64).between(0.0, 1.0) > density;
        let mut map = with_starts(carved([30, 30], is_open), &[[0.5, 0.5]]);
        let pathing = pathing(&map);
        let walks = slow_walks(&pathing, Texel { x: 0, z: 0 });
        for at in walks.keys() {
            add(&mut map, [f64::from(at.x) + 0.5, f64::from(at.z) + 0.5], marker("base", "Base"));
        }
        let analysis = analyze(&map);
        for (base, found) in analysis.bases.iter().zip(&analysis.players[0].base_distances) {
            let slow = f64::from(walks[&Texel { x: base.at[0] as i32, z: base.at[1] as i32 }]) / 128.0;
            let straight = apart(base.at, [0.5, 0.5]);
            let mut line =
                (0..=400).map(|nth| DVec2::splat(0.5).lerp(base.at.into(), f64::from(nth) / 400.0));
            let is_straight =
                (found.unwrap() - straight).abs() < 0.01 && line.all(|at| pathing.is_walkable(at.as_vec2()));
            assert_near(*found, if is_straight { straight } else { slow }, 0.01);
        }
    });
}

#[test]
fn a_destructible_rock_closes_a_shortcut() {
    let walled = carved([120, 120], |x, z| (x - 60.0).abs() > 4.0 || (z - 20.0).abs() < 3.0 || z > 100.0);
    let mut map = with_starts(walled, &[[20.0, 20.0], [100.0, 20.0]]);
    assert_eq!(analyze(&map).without_destructibles, None);
    add(&mut map, [60.0, 20.0], destructible_rock(4.0));

    let standing = analyze(&map);
    let gone = standing.without_destructibles.as_ref().unwrap();
    assert_near(standing.rushes[0].ground, 2.0 * 36f64.hypot(80.0) + 8.0, 2.0);
    assert_eq!(gone.rushes[0].ground, Some(80.0));
    let widths = |analysis: &Analysis| Vec::from_iter(analysis.chokes.iter().map(|choke| choke.width));
    assert_eq!((widths(&standing), widths(gone)), (vec![20.0], vec![6.0, 20.0]));
}

#[test]
fn a_lake_in_the_centre_is_walked_to_its_shore() {
    let lake = carved([128, 128], |x, z| apart([x, z], [64.0, 64.0]) > 20.0);
    let analysis = analyze(&with_starts(lake, &[[64.0, 42.0], [100.0, 112.0]]));
    assert_near(analysis.players[0].center_distance, 22.0, 0.6);
    assert_near(analysis.players[1].center_distance, 60.0, 1.2);
}

#[test]
fn the_centre_is_that_of_the_declared_symmetry() {
    let mut map = with_starts(flat(64, 32), &[[10.0, 32.0], [70.0, 32.0]]);
    assert_eq!(analyze(&map).center, [64.0, 32.0]);
    map.edit_info(|info| {
        (info.symmetry, info.symmetry_center) = (Symmetry::Rotate2, Some([40.0, 32.0].into()))
    })
    .unwrap();
    let analysis = analyze(&map);
    assert_eq!(analysis.players[0].center_distance, analysis.players[1].center_distance);
    assert_eq!(analysis.players[0].center_distance, Some(30.0));
}

#[test]
fn starts_that_are_cut_off_in_a_wall_missing_or_alone() {
    let split = carved([128, 64], |x, _| (x - 90.0).abs() > 3.0);
    let cut_off = analyze(&with_starts(split.clone(), &[[10.0, 32.0], [60.0, 32.0], [110.0, 32.0]]));
    assert_eq!((cut_off.fairness, &cut_off.players[0].distances), (0.0, &vec![Some(50.0), None]));
    assert_eq!(
        difference(&cut_off, Measure::RushDistance).to_string(),
        "The walk to the nearest opponent is 50 m for player 1, but player 3 has no way there."
    );

    for nowhere in [[90.0, 32.0], [-500.0, 9000.0]] {
        let walled_in = analyze(&with_starts(split.clone(), &[[10.0, 32.0], nowhere]));
        let player = &walled_in.players[1];
        assert_eq!(
            (walled_in.fairness, player.can_walk, player.main_area, player.ground),
            (0.0, false, 0.0, 0.0)
        );
    }

    let empty = analyze(&split);
    assert_eq!((empty.fairness, empty.players.len(), empty.areas.len()), (1.0, 0, 2));
    let alone = analyze(&after(&split, r#"{"tool":"marker.start","at":[110,32]}"#));
    assert_eq!((alone.fairness, alone.players[0].distances.len()), (1.0, 0));
    assert_eq!((alone.players[0].main_area, alone.players[0].entrances.len()), (35.0 * 64.0, 0));
}
