use highground::map::objects::{Decor, Tree};
use highground::map::pack::{Effect, FootprintShape};
use highground::map::{Lattice, Rect, Seed, Site, Water};
use highground::nav::Flags;
use highground::prelude::*;

use crate::random::{for_seeds, rich_pack};
use crate::random_actions::apply;
use crate::text_maps::{flat, levels, pathing, scripted};

/// `.` can be built on, `w` only walked on, `#` is cliff and `x` blocked otherwise.
fn picture(pathing: &Pathing) -> String {
    let marks = [(Flags::BUILDABLE, '.'), (Flags::WALKABLE, 'w'), (Flags::CLIFF, '#')];
    let mark = |square| {
        marks.iter().find(|(flag, _)| pathing.flags(square).has(*flag)).map_or('x', |(_, mark)| *mark)
    };
    let [columns, rows] = pathing.squares().max;
    (0..rows)
        .map(|z| (0..columns).map(|x| mark(Texel { x, z })).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}

fn assert_picture(pathing: &Pathing, expected: &str) {
    assert_eq!(picture(pathing), expected.split_whitespace().collect::<Vec<_>>().join(" "));
}

#[test]
fn incremental_pathing_equals_rebuilt() {
    for_seeds(100, |dice| {
        let mut document = Document::new(dice.map());
        let mut followed = Pathing::new(document.map(), rich_pack());
        for _ in 0..12 {
            match dice.below(10) {
                0..=3 => dice.change_by_hand(&mut document),
                4 => _ = document.undo().unwrap(),
                5 => document
                    .edit("Rules", |map| {
                        map.edit_rules(|rules| rules.walk_slope = dice.between(5.0, 60.0).into())
                    })
                    .unwrap(),
                _ => {
                    let action = dice.action(&document);
                    apply(&mut document, &action);
                }
            }
            let before = followed.clone();
            let areas = followed.update(document.map());
            let rebuilt = Pathing::new(&Map::from_bytes(&document.map().to_bytes()).unwrap(), rich_pack());
            for square in rebuilt.squares().sites::<Texel>() {
                assert_eq!(followed.flags(square), rebuilt.flags(square), "{square:?}");
                assert!(
                    before.flags(square) == rebuilt.flags(square)
                        || areas.iter().any(|area| area.contains(square))
                );
            }
            let [from, to] = [0, 1].map(|_| dice.place(document.map()));
            assert_eq!(followed.are_connected(from, to), rebuilt.are_connected(from, to));
        }
    });
}

#[test]
fn a_small_edit_on_a_large_map_touches_only_the_tiles_around_it() {
    let mut document = Document::new(flat(2048, 2048));
    let mut pathing = pathing(document.map());
    document.apply(&Action::new("cliff.raise").at([1008.0, 1008.0])).unwrap();
    assert_eq!(pathing.update(document.map()), [Rect::new([992, 992], [1024, 1024])]);
    document.apply(&Action::new("paint.layer").at([1008.0, 1008.0])).unwrap();
    assert_eq!(pathing.update(document.map()), []);
}

#[test]
fn a_ramp_n_cells_wide_leaves_2n_minus_2_metres() {
    let map = levels(
        "3 3  3  3  3  3
         3 3r 3r 3r 3r 3
         2 2r 2r 2r 2r 2
         2 2  2  2  2  2",
    );
    assert_picture(&pathing(&map), ".......... .......... ###wwww### ###wwww### .......... ..........");
}

#[test]
fn a_rounded_corner_blocks_the_cells_that_it_enters_and_those_within_the_margin() {
    let mut map = levels("2 2 2\n2 3 2\n2 2 2");
    assert_picture(&pathing(&map), ".... .##. .##. ....");
    map.edit_rules(|rules| rules.cliff_margin = 0.75.into()).unwrap();
    assert_picture(&pathing(&map), ".##. #### #### .##.");
}

#[test]
fn slopes_are_judged_by_the_rules_and_tall_ramps_by_their_true_slope() {
    let flags_at = |degrees: f64| {
        let mut map = flat(4, 4);
        let rise = 2.0 * degrees.to_radians().tan();
        map.update(&layers::HEIGHT, map.layout().sites(Lattice::Vertices), |at, _| {
            (f64::from(at.x) * rise).into()
        })
        .unwrap();
        pathing(&map).flags_at([3.5, 3.5]).bits()
    };
    assert_eq!([17.9, 18.1, 41.9, 42.1].map(flags_at), [1 | 2 | 4, 1 | 4, 1 | 4, 4 | 16]);
    assert_picture(&pathing(&levels(&["2r 3r 5r"; 3].join("\n"))), "wwxx wwxx wwxx wwxx");
}

#[test]
fn water_is_shallow_up_to_the_tileset_s_limit() {
    let flags_under = |depth: f64, limit: f64, build_in_shallows| {
        let (mut map, mut pack) = (flat(2, 2), ContentPack::builtin());
        pack.tilesets[0].shallow_depth = limit.into();
        map.edit_rules(|rules| rules.build_in_shallows = build_in_shallows).unwrap();
        map.update(&layers::WATER, Rect::new([0, 0], [3, 3]), |_, _| Water::At((4.0 + depth).into()))
            .unwrap();
        Pathing::new(&map, pack).flags_at([1.5, 1.5]).bits()
    };
    assert_eq!([0.0, 0.9, 0.91].map(|depth| flags_under(depth, 0.9, false)), [7, 1 | 4 | 32, 4 | 64]);
    assert_eq!([flags_under(0.01, 0.0, false), flags_under(0.5, 0.9, true)], [4 | 64, 7 | 32]);
}

#[test]
fn footprints_follow_the_ground_and_overrides_have_the_last_word() {
    let mut map = flat(5, 2);
    let mut wall = Object::new([5.0, 2.0], ObjectKind::Decor(Decor::new("wall")));
    wall.yaw = 90.0.into();
    let unknown_tree = Object::new([2.0, 2.0], ObjectKind::Tree(Tree::new("baobab")));
    let unknown_decor = Object::new([8.0, 3.0], ObjectKind::Decor(Decor::new("unheard-of")));
    for object in [wall, unknown_tree, unknown_decor] {
        map.add_object(Seed::new(0), object).unwrap();
    }
    map.set(&layers::HOLE, Cell::new(4, 0), true).unwrap();
    map.update(&layers::WEIGHTS, Rect::new([0, 0], [2, 8]), |_, old| old.with(1, 200)).unwrap();
    map.update(&layers::OVERRIDES, Rect::new([4, 3], [6, 4]), |_, old| old.with(Effect::Walkable)).unwrap();
    map.update(&layers::OVERRIDES, Rect::new([9, 3], [10, 4]), |_, old| old.with(Effect::Unwalkable))
        .unwrap();
    assert_picture(
        &Pathing::new(&map, rich_pack()),
        "w...xx..xx
         wxx.xx..xx
         wxx.xx....
         w...ww...x",
    );
}

#[test]
fn nothing_goes_outside_the_playable_bounds() {
    let mut map = flat(2, 2);
    map.edit_info(|info| info.playable = Some(Rect::new([1, 0], [2, 2]))).unwrap();
    assert_eq!([1.5, 2.5].map(|x| pathing(&map).flags_at([x, 1.5]).bits()), [0, 7]);
}

#[test]
fn a_building_fits_only_where_all_of_it_is_buildable() {
    let pathing = pathing(&scripted(r#"{"tool":"water.paint","at":[32,32]}"#));
    let hall = FootprintShape::Box([8.0.into(), 2.0.into()]);
    let tries = [
        ([20.0, 32.0], 0.0),
        ([20.0, 32.0], 90.0),
        ([8.0, 2.0], 0.0),
        ([7.0, 2.0], 0.0),
        ([f32::NAN, 2.0], 0.0),
    ];
    assert_eq!(tries.map(|(at, yaw)| pathing.fits(hall, at, yaw)), [false, true, true, false, false]);
}
