//! What one viewer sees, rule by rule.

use highground::glam::Vec2;
use highground::map::objects::{Decor, Tree};
use highground::map::pack::Effect;
use highground::map::{Lattice, Rect, Seed, Water};
use highground::prelude::*;

use crate::text_maps::{flat, levels, pathing};

pub const BLUE: Team = Team::new(0).unwrap();

/// The fog after these viewers have looked once.
pub fn looked(pathing: &Pathing, viewers: impl IntoIterator<Item = Viewer>) -> Fog {
    let mut fog = Fog::new(pathing);
    viewers.into_iter().for_each(|viewer| _ = fog.add_viewer(viewer));
    fog.update(pathing);
    fog
}

/// Row by row.
pub fn cells_of(fog: &Fog, team: Team) -> Vec<Sight> {
    let mut cells = Vec::new();
    fog.read(team, fog.cells(), |_, sight| cells.push(sight));
    cells
}

/// `o` is visible, `-` explored and `#` unexplored.
#[track_caller]
pub fn assert_fog(fog: &Fog, team: Team, expected: &str) {
    let marks: Vec<_> =
        cells_of(fog, team).into_iter().map(|sight| ['#', '-', 'o'][sight as usize]).collect();
    let rows: Vec<String> = marks.chunks(fog.cells().size()[0]).map(String::from_iter).collect();
    assert_eq!(rows, expected.split_whitespace().collect::<Vec<_>>());
}

/// A flat map of 2 m cells, and a far-sighted viewer at its `@`. `T` is a tree, `?` a tree that the pack does not
/// know, `S` a rock spire, `b` a boulder and `w` the override that blocks sight.
pub fn scene(picture: &str) -> (Map, Viewer) {
    let rows: Vec<_> = picture.split_whitespace().map(str::as_bytes).collect();
    let (mut map, mut viewer) = (flat(rows[0].len() as u32, rows.len() as u32), from([0.0, 0.0]));
    for cell in map.layout().cells().sites::<Cell>() {
        let at = map.layout().position(Lattice::Texels(1), cell);
        match rows[cell.z as usize][cell.x as usize] {
            b'@' => viewer.at = at.as_vec2(),
            b'T' => add(&mut map, at, ObjectKind::Tree(Tree::new("oak"))),
            b'?' => add(&mut map, at, ObjectKind::Tree(Tree::new("baobab"))),
            b'S' => add(&mut map, at, ObjectKind::Decor(Decor::new("rock-spire"))),
            b'b' => add(&mut map, at, ObjectKind::Decor(Decor::new("boulder"))),
            b'w' => {
                let squares = Rect::of(cell).finer(2);
                map.update(&layers::OVERRIDES, squares, |_, old| old.with(Effect::BlocksSight)).unwrap();
            }
            _ => {}
        }
    }
    (map, viewer)
}

fn add(map: &mut Map, at: impl Into<Point>, kind: ObjectKind) {
    map.add_object(Seed::new(0), Object::new(at, kind)).unwrap();
}

fn from(at: [f32; 2]) -> Viewer {
    Viewer::new(BLUE, at, 100.0)
}

#[track_caller]
fn assert_sees(map: &Map, viewer: Viewer, expected: &str) {
    assert_fog(&looked(&pathing(map), [viewer]), BLUE, expected);
}

#[track_caller]
fn assert_scene(picture: &str, expected: &str) {
    let (map, viewer) = scene(picture);
    assert_sees(&map, viewer, expected);
}

/// Which of these points along the first row of cells a viewer in that row sees.
fn along<const COUNT: usize>(map: &Map, viewer: f32, points: [f32; COUNT]) -> [bool; COUNT] {
    let fog = looked(&pathing(map), [from([viewer, 1.0])]);
    points.map(|x| fog.is_visible(BLUE, [x, 1.0]))
}

/// The same levels in three rows of vertices.
fn profile(row: &str) -> Map {
    levels(&[row; 3].join("\n"))
}

#[test]
fn the_radius_runs_between_the_centres_of_cells() {
    let sees = |at, radius, expected| assert_sees(&flat(5, 5), Viewer::new(BLUE, at, radius), expected);
    sees([5.0, 5.0], 4.0, "##o## #ooo# ooooo #ooo# ##o##");
    sees([4.1, 5.9], 4.0, "##o## #ooo# ooooo #ooo# ##o##");
    sees([5.0, 5.0], 3.9, "##### #ooo# #ooo# #ooo# #####");
    sees([5.0, 5.0], 0.0, "##### ##### ##o## ##### #####");
}

#[test]
fn a_point_on_a_boundary_belongs_to_every_cell_that_it_touches() {
    let sees = |at, expected| assert_sees(&flat(4, 4), Viewer::new(BLUE, at, 2.0), expected);
    sees([4.0, 3.0], "#oo# oooo #oo# ####");
    sees([4.0, 4.0], "#oo# oooo oooo #oo#");
    sees([8.0, 8.0], "#### #### ###o ##oo");
    let fog = looked(&pathing(&flat(4, 4)), [Viewer::new(BLUE, [3.0, 3.0], 0.0)]);
    assert_eq!([1.99, 2.0, 4.0, 4.01].map(|x| fog.is_visible(BLUE, [x, 4.0])), [false, true, true, false]);
}

#[test]
fn higher_ground_is_hidden_and_hides_what_lies_behind_it() {
    let map = profile("2 2 2 3 3 3 2 2 1 1");
    assert_sees(&map, from([1.0, 1.0]), "ooo###### ooo######");
    assert_sees(&map, from([7.0, 1.0]), "ooooooooo ooooooooo");
    assert_sees(&map, from([13.0, 1.0]), "#####oooo #####oooo");
    assert_sees(&map, from([17.0, 1.0]), "#######oo #######oo");
}

#[test]
fn the_foot_of_a_cliff_is_seen_from_below_but_not_its_rim() {
    assert_eq!(along(&profile("2 2 2 3 3"), 1.0, [4.9, 5.0, 5.9, 7.0]), [true, false, false, false]);
}

#[test]
fn a_viewer_sees_across_a_gorge_to_its_own_level() {
    assert_sees(&profile("3 3 1 1 3 3 4 4"), from([1.0, 1.0]), "oooooo# oooooo#");
}

#[test]
fn the_top_comes_into_view_halfway_up_a_ramp() {
    let map = profile("2 2 2r 3r 3 3");
    assert_eq!(along(&map, 1.0, [4.9, 5.1, 9.0]), [true, false, false]);
    assert_eq!(along(&map, 4.9, [1.0, 4.9, 5.1, 9.0]), [true, true, false, false]);
    assert_eq!(along(&map, 5.0, [1.0, 4.9, 5.1, 9.0]), [true; 4]);
}

#[test]
fn hills_water_and_holes_hide_nothing() {
    let mut map = flat(7, 2);
    map.update(&layers::HEIGHT, Rect::new([2, 0], [3, 3]), |_, _| 30.0.into()).unwrap();
    map.update(&layers::WATER, Rect::new([3, 0], [5, 3]), |_, _| Water::At(9.0.into())).unwrap();
    map.update(&layers::HOLE, Rect::new([5, 0], [6, 2]), |_, _| true).unwrap();
    assert_sees(&map, from([1.0, 1.0]), "ooooooo ooooooo");
}

#[test]
fn trees_overrides_and_decor_that_says_so_are_seen_and_cast_a_shadow() {
    for blocker in ["T", "?", "S", "w"] {
        assert_scene(
            &format!("........ ........ @.{blocker}..... ........ ........"),
            "oooooo## ooo##### ooo##### ooo##### oooooo##",
        );
    }
    assert_scene("@.b.. .....", "ooooo ooooo");
}

#[test]
fn trees_on_lower_ground_cast_a_shadow_too() {
    let mut map = profile("3 3 2 2 2 2");
    add(&mut map, [7.0, 1.0], ObjectKind::Tree(Tree::new("oak")));
    assert_eq!(along(&map, 1.0, [5.0, 7.0, 9.0]), [true, true, false]);
}

#[test]
fn decor_that_ignores_pathing_hides_nothing() {
    let (mut map, mut spire) = (flat(5, 2), Decor::new("rock-spire"));
    spire.ignores_pathing = true;
    add(&mut map, [5.0, 1.0], ObjectKind::Decor(spire));
    assert_eq!(along(&map, 1.0, [9.0]), [true]);
}

#[test]
fn a_ground_layer_can_block_sight() {
    let (mut map, mut pack) = (flat(5, 2), ContentPack::builtin());
    pack.tilesets[0].layers[1].effect = Some(Effect::BlocksSight);
    map.update(&layers::WEIGHTS, Rect::new([8, 0], [12, 8]), |_, old| old.with(1, 200)).unwrap();
    assert_fog(&looked(&Pathing::new(&map, pack), [from([1.0, 1.0])]), BLUE, "ooo## ooo##");
}

#[test]
fn a_diagonal_wall_is_closed() {
    assert_scene(
        "@..T.
         ..T..
         .T...
         T....",
        "oooo#
         ooo##
         oo###
         o####",
    );
}

#[test]
fn a_wall_is_seen_along_all_its_length_and_no_deeper() {
    assert_scene(
        "@.........
         TTTTTTTTTT
         TTTTTTTTTT",
        "oooooooooo
         oooooooooo
         ##########",
    );
}

#[test]
fn a_viewer_against_a_wall_sees_along_it_but_not_through_it() {
    let mut map = flat(5, 5);
    map.update(&layers::OVERRIDES, Rect::new([5, 0], [6, 10]), |_, old| old.with(Effect::BlocksSight))
        .unwrap();
    assert_sees(&map, from([4.5, 5.5]), &["ooo##"; 5].join(" "));
}

#[test]
fn a_viewer_deep_in_tall_grass_sees_only_the_cells_beside_it() {
    let (map, _) = scene("....... .wwwww. .wwwww. .wwwww. .......");
    assert_sees(&map, from([7.0, 5.0]), "####### ###o### ##ooo## ###o### #######");
}

#[test]
fn a_flyer_sees_over_everything_within_its_radius() {
    let mut map = profile("2 2 5 5 2 2 2 2");
    add(&mut map, [3.0, 1.0], ObjectKind::Tree(Tree::new("oak")));
    let fog = looked(&pathing(&map), [Viewer::new(BLUE, [1.0, 1.0], 10.0).flying(true)]);
    assert_fog(&fog, BLUE, "oooooo# ooooo##");
    assert!(fog.is_visible(BLUE, [3.9, 1.0]), "the rim of a cliff");
}

#[test]
fn a_viewer_on_a_bridge_is_on_the_level_of_its_bank() {
    let mut map = flat(32, 32);
    map.update(&layers::LEVEL, Rect::new([14, 0], [19, 33]), |_, _| Level(0)).unwrap();
    let mut bridge = Object::new([32.0, 32.0], ObjectKind::Decor(Decor::new("bridge")));
    bridge.yaw = 90.0.into();
    map.add_object(Seed::new(0), bridge).unwrap();
    let [deck, bank, north, south] = [[33.0, 33.0], [11.0, 33.0], [33.0, 21.0], [33.0, 45.0]];
    let sees = |at| {
        let fog = looked(&pathing(&map), [from(at)]);
        [deck, bank, north, south].map(|point| fog.is_visible(BLUE, point))
    };
    assert_eq!([sees(deck), sees(bank)], [[true; 4]; 2]);
    assert_eq!(sees(north), [false, false, true, true]);
}

#[test]
fn a_viewer_off_the_map_or_with_no_sensible_radius_sees_nothing() {
    const WILD: [f32; 6] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -0.01, 6.01];
    let (pathing, middle) = (pathing(&flat(3, 3)), Vec2::splat(3.0));
    let places =
        WILD.into_iter().flat_map(|wild| [middle.with_x(wild), middle.with_y(wild), Vec2::splat(wild)]);
    for flying in [false, true] {
        let lost = places.clone().map(|at| Viewer::new(BLUE, at, 50.0));
        let blind = [f32::NAN, f32::NEG_INFINITY, -0.01].map(|radius| Viewer::new(BLUE, middle, radius));
        let mut fog = looked(&pathing, lost.chain(blind).map(|viewer| viewer.flying(flying)));
        assert_fog(&fog, BLUE, "### ### ###");

        let wanderer = fog.add_viewer(Viewer::new(BLUE, middle, f32::INFINITY).flying(flying));
        for at in places.clone() {
            fog.move_viewer(wanderer, middle);
            fog.update(&pathing);
            assert_fog(&fog, BLUE, "ooo ooo ooo");
            assert_eq!(fog.sight(BLUE, at), Sight::Unexplored, "{at}");
            fog.move_viewer(wanderer, at);
            fog.update(&pathing);
            assert_fog(&fog, BLUE, "--- --- ---");
        }
    }
}

#[test]
fn an_endless_radius_reaches_the_far_corner_of_the_longest_map() {
    for (width, height) in [(4096, 3), (3, 4096)] {
        let fog = looked(&pathing(&flat(width, height)), [Viewer::new(BLUE, [0.0, 0.0], f32::MAX)]);
        assert_eq!(cells_of(&fog, BLUE), [Sight::Visible; 3 * 4096]);
        let mut count = 0;
        fog.read(BLUE, Rect::new([i32::MIN; 2], [i32::MAX; 2]), |_, _| count += 1);
        assert_eq!(count, 3 * 4096);
    }
}
