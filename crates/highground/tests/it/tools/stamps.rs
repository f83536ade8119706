use std::collections::BTreeSet;

use highground::edit::Stamp;
use highground::prelude::*;

use super::{after, heights, layer_at, notes, places};
use crate::text_maps::{flat, pathing};

/// A plateau with a ramp to the south, a pond, grass, an override, a start and a tree, all within 0 to 32 m.
fn camp() -> Document {
    let map = after(
        &flat(64, 64),
        r#"{"tool":"cliff.raise","at":[16,12],"brush":{"radius":9}}
           {"tool":"cliff.stair","at":[16,21],"settings":{"width":4}}
           {"tool":"water.paint","at":[28,28],"brush":{"radius":2}}
           {"tool":"detail.paint","at":[5,27],"brush":{"radius":3}}
           {"tool":"pathing.paint","at":[29,3],"brush":{"radius":1}}
           {"tool":"marker.start","at":[14,10]}
           {"tool":"tree.place","at":[19,9],"settings":{"scatter":false}}"#,
    );
    let mut document = Document::new(map);
    assert!(!document.apply(&Action::new("stamp.copy").at([0.0, 0.0]).at([32.0, 32.0])).unwrap().changed);
    document
}

#[test]
fn a_stamp_is_placed_turned_or_mirrored_with_its_ramp_valid_and_new_ids_and_players() {
    let ways =
        [(0, "none", [0.0, 1.0]), (1, "none", [-1.0, 0.0]), (-1, "x", [1.0, 0.0]), (0, "z", [0.0, -1.0])];
    for (quarters, flip, downhill) in ways {
        let mut document = camp();
        document
            .apply(
                &Action::new("stamp.place")
                    .at([80.0, 80.0])
                    .at([80.0, 20.0])
                    .setting("quarters", quarters)
                    .setting("flip", flip),
            )
            .unwrap();
        let (map, along) = (document.map(), |metres: f32| [0, 1].map(|axis| 80.0 + downhill[axis] * metres));
        assert!(
            map.surface()
                .cell(Cell { x: (along(5.0)[0] / 2.0) as i32, z: (along(5.0)[1] / 2.0) as i32 })
                .unwrap()
                .is_valid_ramp()
        );
        assert!(
            pathing(map).are_connected([120.0, 120.0], along(-2.0))
                && map.surface().level(along(-2.0)) == Some(Level(3))
        );
        assert_eq!(map.objects().iter().map(|(id, _)| id).collect::<BTreeSet<_>>().len(), 6);
        assert_eq!(
            map.objects().starts().map(|(player, ..)| player).collect::<BTreeSet<_>>(),
            [0, 1, 2].into()
        );
    }
}

#[test]
fn a_stamp_carries_every_layer_into_another_map_and_meets_the_ground_there() {
    let (source, mut layout) = (camp(), Layout::new(16, 16));
    let mut place = Action::new("stamp.place").at([16.0, 16.0]);
    place.stamp = source.clipboard().cloned();
    let place = Script::parse(serde_json::to_string(&place).unwrap()).unwrap();
    let placed_on = |layout| {
        let mut document = Document::new(after(
            &Map::new(layout).unwrap(),
            r#"{"tool":"decor.place","at":[9,9]} {"tool":"ground.hole","at":[9,9]}"#,
        ));
        place.run(&mut document).map(|_| document.map().clone()).map_err(|error| error.cause)
    };
    let same = placed_on(layout).unwrap();
    assert_eq!(
        (Patch::between(source.clipboard().unwrap().map(), &same).changed_cells().count(), places(&same)),
        (0, places(source.map()))
    );

    (layout.base_level, layout.weight_resolution, layout.pathing_resolution) = (Level(6), 3, 4);
    let higher = placed_on(layout).unwrap();
    assert_eq!(
        (heights(&higher, [[16.0, 12.0], [1.0, 1.0]]), layer_at(&higher, [[16.0, 3.0]])),
        ([14.0, 12.0], [1])
    );
    assert_eq!(
        higher.surface().water([28.0, 28.0]).unwrap().depth,
        source.map().surface().water([28.0, 28.0]).unwrap().depth
    );
    assert!(!pathing(&higher).is_walkable([29.2, 3.2]));
    layout.base_level = Level(15);
    assert_eq!(placed_on(layout), Err("here the stamp would reach level 16; the map has 0 to 15".into()));
    layout.cell_size = Fixed::ONE;
    assert_eq!(placed_on(layout), Err("the stamp has cells of 2 m, and this map of 1 m".into()));
}

#[test]
fn under_a_third_of_a_turn_the_ground_turns_with_its_objects() {
    let mut document = camp();
    document.apply(&Action::new("stamp.place").at([64.0, 100.0]).symmetry(Symmetry::Rotate3)).unwrap();
    let (map, pathing) = (document.map(), pathing(document.map()));
    assert_eq!(map.objects().len(), 8);
    assert!(map.objects().iter().all(|(_, object)| map.surface().level(object.position) == Some(Level(3))));
    assert!(map.objects().starts().all(|(_, _, start)| pathing.are_connected([64.0, 64.0], start.position)));
}

#[test]
fn a_stamp_that_is_missing_too_large_or_damaged_is_refused() {
    assert_eq!(
        notes(&flat(8, 8), r#"{"tool":"stamp.place","at":[4,4]}"#),
        ["there is no stamp to place; copy one first"]
    );
    let all = r#"{"tool":"stamp.copy","at":[[0,0],[1200,20]]}"#;
    assert_eq!(notes(&flat(600, 16), all), ["the stamp is 600 × 10 cells; the limit is 512 a side"]);
    assert!(Stamp::decode(&flat(8, 8).to_bytes()[..90]).is_err());
    let named = Script::parse(r#"{"tool":"stamp.place","stamp":"/etc/camp.rtsstamp"}"#).unwrap_err();
    assert_eq!(named.cause, "stamp must be a data: URL here; only a script in a folder can name a file");
}
