use highground::nav::Flags;

use super::{after, heights, notes, places};
use crate::text_maps::{flat, pathing, scripted};

#[test]
fn overrides_force_each_effect_until_they_are_cleared() {
    let lake = scripted(r#"{"tool":"water.paint","at":[10,10]}"#);
    let cases = [
        ("unwalkable", 40.0, Flags::WALKABLE, false),
        ("walkable", 10.0, Flags::WALKABLE, true),
        ("unbuildable", 40.0, Flags::BUILDABLE, false),
        ("buildable", 10.0, Flags::BUILDABLE, true),
        ("unflyable", 40.0, Flags::FLYABLE, false),
    ];
    for (effect, at, flag, is_set) in cases {
        let map = after(
            &lake,
            &format!(r#"{{"tool":"pathing.paint","at":[{at},{at}],"settings":{{"effect":"{effect}"}}}}"#),
        );
        assert_eq!(
            [&lake, &map].map(|map| pathing(map).flags_at([at; 2]).has(flag)),
            [!is_set, is_set],
            "{effect}"
        );
        assert_eq!(after(&map, &format!(r#"{{"tool":"pathing.clear","at":[{at},{at}]}}"#)), lake);
    }
    let sight = r#"{"tool":"pathing.paint","at":[9,9],"settings":{"effect":"blocks-sight"}}"#;
    let flyable =
        |tool| format!(r#"{{"tool":"pathing.{tool}","at":[9,9],"settings":{{"effect":"flyable"}}}}"#);
    assert_eq!(scripted(&format!("{sight} {} {}", flyable("paint"), flyable("clear"))), scripted(sight));
}

#[test]
fn a_hole_has_no_ground_until_it_is_closed() {
    let map = scripted(r#"{"tool":"ground.hole","at":[10,10]}"#);
    assert_eq!((map.surface().height([10.0, 10.0]), pathing(&map).is_walkable([10.0, 10.0])), (None, false));
    assert_eq!(after(&map, r#"{"tool":"ground.hole","at":[10,10],"invert":true}"#), flat(32, 32));
}

#[test]
fn a_block_continues_the_edge_and_can_be_removed_again() {
    let map = after(
        &flat(40, 64),
        r#"{"tool":"height.raise","at":[0,20],"brush":{"strength":1},"settings":{"amount":3}}
           {"tool":"marker.point","at":[10,10]}"#,
    );
    let grown = after(&map, r#"{"tool":"ground.block","at":[-5,20]}"#);
    assert_eq!((grown.layout().cells().max, places(&grown)), ([72, 64], vec!["74,10".into()]));
    assert_eq!(heights(&grown, [[1.0, 20.0], [64.0, 20.0], [30.0, 60.0]]), [7.0, 7.0, 4.0]);
    assert_eq!(grown.surface().height([30.0, 70.0]), None);
    assert_eq!(heights(&after(&grown, r#"{"tool":"ground.block","at":[30,70]}"#), [[30.0, 70.0]]), [4.0]);
    assert_eq!(after(&grown, r#"{"tool":"ground.block","at":[30,20],"invert":true}"#), map);

    let east = after(&map, r#"{"tool":"ground.block","at":[90,100]}"#);
    assert_eq!(after(&east, r#"{"tool":"ground.block","at":[90,100],"invert":true}"#), map);
    let corner = after(&map, r#"{"tool":"ground.block","at":[10,10],"invert":true}"#);
    assert_eq!(
        (corner.layout(), corner.surface().height([10.0, 10.0]), corner.objects().len()),
        (map.layout(), None, 0)
    );
    let last = r#"{"tool":"ground.block","at":[10,10],"invert":true}"#;
    assert_eq!(notes(&flat(32, 32), last), ["that would remove the last of the ground"]);
}

#[test]
fn the_map_shrinks_from_any_side_once_a_whole_strip_of_blocks_is_gone() {
    let size_without = |at: &str| {
        let map = after(&flat(64, 64), &format!(r#"{{"tool":"ground.block","at":{at},"invert":true}}"#));
        map.layout().cells().max
    };
    let strips =
        ["[[9,9],[99,9]]", "[[9,99],[99,99]]", "[[9,9],[9,99]]", "[[99,9],[99,99]]", "[[9,9],[99,99]]"];
    assert_eq!(strips.map(size_without), [[64, 32], [64, 32], [32, 64], [32, 64], [64, 64]]);
}
