use highground::map::objects::Decor;
use highground::map::{Lattice, Seed, Site};
use highground::prelude::*;

use crate::random::rich_pack;
use crate::text_maps::{flat, scripted};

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
