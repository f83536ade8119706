use highground::map::objects::{Decor, Tree};
use highground::map::{Overrides, Rect};

use super::*;
use crate::text_maps::after;

/// Two round rooms 96 m apart, and a corridor between them that runs at an angle.
fn corridor(width: f64, degrees: f64) -> Map {
    let along = DVec2::from_angle(degrees.to_radians());
    carved([160, 160], |x, z| {
        let offset = DVec2::new(x, z) - 80.0;
        let (ahead, aside) = (offset.dot(along).abs(), offset.perp_dot(along));
        (ahead - 48.0).hypot(aside) < 26.0 || ahead < 48.0 && aside.abs() < width / 2.0
    })
}

#[test]
fn a_straight_corridor_is_one_choke_of_its_width() {
    for (width, degrees) in [(2.0, 0.0), (6.0, 0.0), (6.0, 90.0), (12.0, 0.0), (30.0, 90.0)] {
        let analysis = analyze(&corridor(width, degrees));
        let [choke] = &analysis.chokes[..] else { panic!("{:?}", analysis.chokes) };
        assert_eq!((choke.width, choke.at, &choke.areas[..]), (width, [80.0, 80.0], &[0, 1][..]));
        assert_eq!(choke.ends.map(|[one, other]| apart(one, other)), Some(width));
    }
    let odd = carved([100, 40], |x, z| (x - 50.0).abs() > 10.0 || (10.0..15.0).contains(&z));
    assert_eq!(Vec::from_iter(analyze(&odd).chokes.iter().map(|it| (it.width, it.at[1]))), [(5.0, 12.5)]);
}

#[test]
fn a_slanting_corridor_is_as_wide_less_the_corners_that_jut_in() {
    for width in [4.0, 6.0, 9.0, 14.0] {
        for degrees in [45.0, 135.0, 10.0, 30.0, 72.0] {
            let analysis = analyze(&corridor(width, degrees));
            assert_eq!((analysis.chokes.len(), analysis.areas.len()), (1, 2), "{width} m at {degrees}°");
            // The corners of blocked pathing cells jut into it.
            assert_near(analysis.chokes[0].width, width - 0.7, 0.72);
        }
    }
}

#[test]
fn areas_are_the_rooms_and_openness_the_distance_to_a_wall() {
    let analysis = analyze(&corridor(6.0, 0.0));
    let rooms = [[32.0, 80.0], [128.0, 80.0]].map(|at| analysis.area_at(at).unwrap());
    assert_ne!(rooms[0], rooms[1]);
    assert_eq!((analysis.area_at([70.0, 80.0]), analysis.area_at([80.0, 80.0])), (Some(rooms[0]), None));
    assert_near(analysis.areas[rooms[0]].area, std::f64::consts::PI * 26.0 * 26.0 + 22.0 * 6.0, 20.0);
    assert_near(analysis.areas[rooms[0]].openness, 26.0, 1.5);
    assert_eq!(
        [[80.5, 79.5], [80.5, 77.5], [80.0, 20.0]].map(|at| analysis.openness_at(at)),
        [2.5, 0.5, 0.0]
    );
}

#[test]
fn openness_is_what_trying_every_obstacle_gives() {
    crate::random::for_seeds(12, |dice| {
        let ponds = [0; 4].map(|_| ([0; 2].map(|_| dice.between(0.0, 48.0)), dice.between(10.0, 14.0)));
        let map = carved([48, 40], |x, z| ponds.iter().all(|&(at, radius)| apart(at, [x, z]) > radius));
        let (pathing, analysis) = (pathing(&map), analyze(&map));
        let middle = |at: Texel| [f64::from(at.x) + 0.5, f64::from(at.z) + 0.5];
        let is_blocked = |&at: &[f64; 2]| !pathing.is_walkable(at.map(|part| part as f32));
        let blocked: Vec<_> = pathing.squares().grown(1).sites().map(middle).filter(is_blocked).collect();
        for at in pathing.squares().sites().map(middle).filter(|at| !is_blocked(at)) {
            let nearest = blocked.iter().map(|&other| apart(at, other)).fold(f64::MAX, f64::min);
            assert_eq!(
                analysis.openness_at(at.map(|part| part as f32)),
                (nearest * 4.0 + 1e-9).floor() / 4.0 - 0.5
            );
        }
    });
}

#[test]
fn lone_obstacles_change_no_area_and_make_no_choke() {
    let bare = with_starts(corridor(8.0, 0.0), &[[32.0, 80.0], [128.0, 80.0]]);
    let mut map = after(&bare, r#"{"tool":"marker.base","at":[32,80],"settings":{"layout":"crystals"}}"#);
    add(&mut map, [44.0, 70.0], ObjectKind::Tree(Tree::new("oak")));
    add(&mut map, [40.0, 92.0], ObjectKind::Decor(Decor::new("boulder")));
    add(&mut map, [120.0, 72.0], marker("resource", "Mine"));
    let (bare, cluttered) = (analyze(&bare), analyze(&map));
    assert_eq!((&cluttered.areas, &cluttered.chokes), (&bare.areas, &bare.chokes));
    assert_eq!(cluttered.players[0].entrances, bare.players[0].entrances);
    assert_near(cluttered.players[0].main_area, bare.players[0].main_area - 72.0, 10.0);
}

#[test]
fn a_wood_is_one_obstacle_though_a_small_unit_can_slip_through() {
    let mut map = flat(64, 32);
    for [x, z] in Rect::new([0, 0], [5, 22]).sites::<[i32; 2]>().filter(|[_, z]| !(9..13).contains(z)) {
        add(
            &mut map,
            [58.5 + 3.0 * f64::from(x), 0.5 + 3.0 * f64::from(z)],
            ObjectKind::Tree(Tree::new("pine")),
        );
    }
    let analysis = analyze(&map);
    assert_eq!(Vec::from_iter(analysis.chokes.iter().map(|choke| choke.width)), [14.0]);
}

#[test]
fn the_playable_bounds_are_walls() {
    let mut map = with_starts(carved([120, 80], |x, z| (x - 60.0).abs() > 8.0 || z < 20.0), &[[20.0, 50.0]]);
    add(&mut map, [20.0, 4.0], marker("resource", "Scenery"));
    map.edit_info(|info| info.playable = Some(Rect::new([0, 6], [60, 40]))).unwrap();
    let analysis = analyze(&map);
    assert_eq!((analysis.chokes[0].width, analysis.center, analysis.resources.len()), (8.0, [60.0, 46.0], 0));
    assert_eq!(analysis.players[0].ground, 120.0 * 68.0 - 16.0 * 60.0);
}

#[test]
fn a_huge_pathing_map_is_read_by_whole_cells() {
    let mut layout = Layout::new(1026, 1024);
    layout.pathing_resolution = 4;
    let mut map = with_starts(Map::new(layout).unwrap(), &[[900.0, 1005.0], [1100.0, 1005.0]]);
    // A wall one pathing cell thick, with a gate of 11 m.
    let walled = |at: Texel, old: Overrides| {
        if (2000..2022).contains(&at.z) { old } else { old.with(Effect::Unwalkable) }
    };
    map.update(&layers::OVERRIDES, Rect::new([2001, 0], [2002, 4096]), walled).unwrap();
    let analysis = analyze(&map);
    assert_eq!((analysis.chokes.len(), analysis.chokes[0].width), (1, 10.0));
    assert_eq!(analysis.rushes[0].ground, Some(200.0));
}
