use highground::edit::Registry;
use highground::map::objects::Decor;
use highground::map::{Lattice, Seed, Site};
use highground::prelude::*;

use crate::random::{Dice, apply, for_seeds, rich_pack};
use crate::text_maps::{flat, scripted};

/// Where a copy takes `[x, z]` when both run from 0 to `[w, h]`. Written out here, not taken from the library.
type Motion = fn([i32; 2], [i32; 2]) -> [i32; 2];

const MIRROR_X: Motion = |[x, z], [w, _]| [w - x, z];
const MIRROR_Z: Motion = |[x, z], [_, h]| [x, h - z];
const HALF_TURN: Motion = |[x, z], [w, h]| [w - x, h - z];
const QUARTER_TURN: Motion = |[x, z], [w, _]| [z, w - x];

/// Each mode with whether it needs a square map, and the motions that it keeps exactly.
const MODES: [(Symmetry, bool, &[Motion]); 9] = [
    (Symmetry::MirrorX, false, &[MIRROR_X]),
    (Symmetry::MirrorZ, false, &[MIRROR_Z]),
    (Symmetry::MirrorXz, false, &[MIRROR_X, MIRROR_Z]),
    (Symmetry::MirrorDiagonal, true, &[|[x, z], _| [z, x]]),
    (Symmetry::MirrorAntidiagonal, true, &[|[x, z], [w, h]| [h - z, w - x]]),
    (Symmetry::Rotate2, false, &[HALF_TURN]),
    (Symmetry::Rotate4, true, &[QUARTER_TURN]),
    (Symmetry::Rotate6, false, &[HALF_TURN]),
    (Symmetry::Rotate8, true, &[QUARTER_TURN]),
];

fn moved(map: &Map, motion: Motion, point: Point) -> Point {
    let raw = |point: Point| [point.x.raw(), point.z.raw()];
    let [x, z] = motion(raw(point), raw(map.layout().extent())).map(Fixed::from_raw);
    Point { x, z }
}

fn assert_symmetric(map: &Map, motion: Motion, last: &Action) {
    for layer in map.layers() {
        let sites = map.layout().sites(layer.lattice(map.layout()));
        for site in sites.sites() {
            let twin = motion(site, sites.max.offset(-1, -1));
            assert_eq!(
                map.get_bits(layer, site),
                map.get_bits(layer, twin),
                "{layer} at {site:?} after {last:?}"
            );
        }
    }
    let is_alike = |one: &Object, other: &Object| match (&one.kind, &other.kind) {
        (ObjectKind::Start(_), ObjectKind::Start(_)) => true,
        (one, other) => one == other,
    };
    for (_, object) in map.objects().iter() {
        let count_at =
            |at| map.objects().within(Fixed::ZERO, at).filter(|(_, other)| is_alike(object, other)).count();
        assert_eq!(
            count_at(object.position),
            count_at(moved(map, motion, object.position)),
            "{object:?} after {last:?}"
        );
    }
}

/// A map on which every tool has been used under one symmetry, checked after each.
fn symmetric_map(dice: &mut Dice) -> (Map, &'static [Motion]) {
    let ((symmetry, needs_square, motions), mut layout) = (dice.pick(&MODES), dice.layout());
    layout.height = if needs_square { layout.width } else { layout.height };
    let mut document = Document::new(Map::new(layout).unwrap());
    document.edit("Declare", |map| map.edit_info(|info| info.symmetry = symmetry)).unwrap();
    let registry = Registry::default();
    for tool in registry.tools().iter().cycle().skip(dice.below(20)).take(2 * registry.tools().len()) {
        let action = dice.use_of(tool, &layout).symmetry(symmetry);
        apply(&mut document, &action);
        motions.iter().for_each(|&motion| assert_symmetric(document.map(), motion, &action));
    }
    (document.map().clone(), motions)
}

#[test]
fn a_symmetric_map_stays_symmetric_bit_for_bit_and_so_do_its_pathing_and_answers() {
    for_seeds(120, |dice| {
        let (map, motions) = symmetric_map(dice);
        let (pathing, surface) = (Pathing::new(&map, rich_pack()), map.surface());
        for &motion in motions {
            for square in pathing.squares().sites::<Texel>() {
                let [x, z] = motion(square.xz(), pathing.squares().max.offset(-1, -1));
                assert_eq!(pathing.flags(square), pathing.flags(Texel { x, z }), "{square:?}");
            }
            for at in (0..50).map(|_| dice.point(map.layout())) {
                let answers = |at: Point| {
                    (
                        surface.footing(at),
                        surface.level(at),
                        surface.water(at),
                        surface.slope(at),
                        surface.dominant_layer(at),
                    )
                };
                assert_eq!(answers(at), answers(moved(&map, motion, at)), "{at}");
            }
        }
    });
}

#[test]
fn copies_that_overlap_do_not_act_twice() {
    let hill =
        |symmetry| scripted(&format!(r#"{{"tool":"height.raise","at":[32,32],"symmetry":"{symmetry}"}}"#));
    assert_eq!(hill("rotate4"), hill("none"));
    let tree =
        scripted(r#"{"tool":"tree.place","at":[32,10],"settings":{"scatter":false},"symmetry":"mirror-x"}"#);
    assert_eq!(tree.objects().len(), 1);
}

#[test]
fn an_object_is_dropped_with_its_twins_and_other_work_is_left_alone() {
    let lake = r#"{"tool":"water.paint","at":[54,10]}"#;
    let tree = r#"{"tool":"tree.place","at":[10,10],"settings":{"scatter":false},"symmetry":"mirror-x"}"#;
    assert_eq!(scripted(&format!("{lake}\n{tree}")), scripted(lake));
}

#[test]
fn the_centre_can_move_and_copies_off_the_map_are_skipped() {
    let map = scripted(
        r#"{"tool":"cliff.raise","at":[14,10],"brush":{"radius":1},"symmetry":"mirror-x","symmetry_center":[11,0]}
           {"tool":"cliff.raise","at":[50,10],"brush":{"radius":1},"symmetry":"mirror-x","symmetry_center":[11,0]}
           {"tool":"marker.start","at":[50,10],"symmetry":"mirror-x","symmetry_center":[11,0]}"#,
    );
    let raised = map
        .layout()
        .sites(Lattice::Vertices)
        .sites()
        .filter(|&at| map.get(&layers::LEVEL, at) == Some(Level(3)));
    assert_eq!(raised.map(|at: Vertex| at.xz()).collect::<Vec<_>>(), [[4, 5], [7, 5], [25, 5]]);
    assert_eq!(map.objects().len(), 1);
}

#[test]
fn three_copies_lie_a_third_of_a_turn_apart() {
    let map = scripted(r#"{"tool":"cliff.raise","at":[32,52],"brush":{"radius":3},"symmetry":"rotate3"}"#);
    let levels =
        [[32.0, 52.0], [49.3, 22.0], [14.7, 22.0], [32.0, 12.0]].map(|at| map.surface().level(at).unwrap().0);
    assert_eq!(levels, [3, 3, 3, 2]);
}

#[test]
fn starts_go_to_the_next_players_face_the_centre_and_move_together() {
    let starts = |script: &str| {
        let map = scripted(script);
        let mut starts: Vec<_> = map
            .objects()
            .starts()
            .map(|(player, _, at)| (player, at.position.to_string(), at.yaw.degrees()))
            .collect();
        starts.sort_by_key(|start| start.0);
        starts
    };
    let four = starts(r#"{"tool":"marker.start","at":[10,10],"symmetry":"rotate4"}"#);
    assert_eq!(
        four,
        [
            (0, "10,10".into(), 45.0),
            (1, "10,54".into(), 135.0),
            (2, "54,54".into(), 225.0),
            (3, "54,10".into(), 315.0)
        ]
    );
    let moved = starts(
        r#"{"tool":"marker.start","at":[10,10],"symmetry":"mirror-x"}
           {"tool":"marker.start","at":[60,32],"settings":{"player":1},"symmetry":"mirror-x"}"#,
    );
    assert_eq!(moved, [(0, "4,32".into(), 90.0), (1, "60,32".into(), 270.0)]);
}

#[test]
fn a_footprint_on_the_axis_applies_in_every_copy() {
    let (mut map, mut wall) = (flat(8, 8), Object::new([8.0, 8.0], ObjectKind::Decor(Decor::new("wall"))));
    wall.yaw = 45.0.into();
    map.add_object(Seed::new(0), wall).unwrap();
    let walkable =
        |map: &Map| [[9.5, 6.5], [6.5, 6.5]].map(|at| Pathing::new(map, rich_pack()).is_walkable(at));
    assert_eq!(walkable(&map), [false, true]);
    map.edit_info(|info| info.symmetry = Symmetry::MirrorX).unwrap();
    assert_eq!(walkable(&map), [false, false]);
}
