use highground::map::{Site, Weights};
use highground::prelude::*;

use super::{after, layer_at};
use crate::random::for_seeds;
use crate::text_maps::{flat, scripted};

#[test]
fn weights_always_sum_to_255() {
    for_seeds(200, |dice| {
        let mut weights = Weights::default();
        for _ in 0..50 {
            let (layer, any) = (1 + dice.below(15), dice.below(256) as u8);
            let amount = dice.pick(&[0, 255, any, any, any]);
            weights = weights.with(layer, amount);
            assert_eq!(
                (weights.amounts().map(u32::from).iter().sum::<u32>(), weights.amounts()[layer]),
                (255, amount)
            );
        }
    });
}

#[test]
fn paint_builds_up_to_its_target_weight_and_wears_away_again() {
    let dabs = format!("[{}]", ["[10,10]"; 60].join(","));
    let paint = format!(
        r#"{{"tool":"paint.layer","at":{dabs},"brush":{{"strength":0.2}},"settings":{{"layer":"sand","weight":0.6}}}}"#
    );
    assert_eq!(
        scripted(&paint).get(&layers::WEIGHTS, Texel::new(20, 20)).unwrap().amounts()[..4],
        [102, 0, 0, 153]
    );
    let erase = r#"{"tool":"paint.layer","at":[10,10],"brush":{"strength":1,"hardness":1},"settings":{"layer":3},"invert":true}"#;
    assert_eq!(scripted(&format!("{paint}\n{erase}")), flat(32, 32));
}

const HILL: &str = r#"{"tool":"height.raise","at":[32,32],"brush":{"radius":20,"strength":1,"hardness":0.3,"falloff":"linear"},"settings":{"amount":12}}"#;
const ALL_OVER: &str = r#""at":[32,32],"brush":{"radius":99,"strength":1,"hardness":1}"#;

#[test]
fn paint_can_be_limited_by_slope_by_height_or_to_the_ground_under_objects() {
    let map =
        scripted(&format!(r#"{HILL} {{"tool":"tree.place","at":[6,6],"settings":{{"scatter":false}}}}"#));
    let painted = |limit: &str| {
        let map = after(&map, &format!(r#"{{"tool":"paint.layer",{ALL_OVER},"settings":{{{limit}}}}}"#));
        layer_at(&map, [[32.0, 32.0], [46.0, 32.0], [60.0, 60.0], [6.5, 6.0]])
    };
    assert_eq!(painted(r#""slope":[30,90]"#), [0, 1, 0, 0]);
    assert_eq!(painted(r#""height":[14,99]"#), [1, 0, 0, 0]);
    assert_eq!(painted(r#""under_objects":true"#), [0, 0, 0, 1]);
}

#[test]
fn tiles_are_whole_cells_at_full_weight_and_blending_softens_their_edge() {
    let map = scripted(
        r#"{"tool":"paint.tile","at":[10.1,10.1],"brush":{"radius":0.1,"strength":0.1},"settings":{"layer":"sand"}}"#,
    );
    let sand = |map: &Map| {
        [19, 20, 23, 24].map(|x| map.get(&layers::WEIGHTS, Texel { x, z: 21 }).unwrap().amounts()[3])
    };
    assert_eq!(sand(&map), [0, 255, 255, 0]);
    assert_eq!(sand(&after(&map, &format!(r#"{{"tool":"paint.smooth",{ALL_OVER}}}"#))), [51, 204, 204, 51]);
}

#[test]
fn a_fill_stops_at_other_layers_and_at_cliffs_and_a_replacement_does_not() {
    let map = scripted(
        r#"{"tool":"paint.layer","at":[[20,-9],[20,70]],"brush":{"strength":1}}
           {"tool":"cliff.raise","at":[50,50],"brush":{"radius":9}}"#,
    );
    let filled = |rest: &str| after(&map, &format!(r#"{{"tool":"paint.fill",{rest}}}"#));
    let probes = [[4.0, 4.0], [20.0, 4.0], [60.0, 4.0], [50.0, 50.0]];
    let east = filled(r#""at":[40,4],"settings":{"layer":"sand"}"#);
    assert_eq!(layer_at(&east, probes), [0, 1, 3, 0]);
    // No fringe of the old layer is left along the soft edge of the path.
    assert!((40..128).all(|x| east.get(&layers::WEIGHTS, Texel { x, z: 8 }).unwrap().amounts()[0] == 0));
    assert_eq!(
        layer_at(&filled(r#""at":[40,4],"settings":{"layer":"sand","stop_at_cliffs":false}"#), probes),
        [0, 1, 3, 3]
    );
    assert_eq!(
        layer_at(&filled(r#""settings":{"layer":"sand","from":"grass","everywhere":true}"#), probes),
        [3, 1, 3, 3]
    );
}

#[test]
fn auto_paint_finds_its_layers_by_name_and_the_brush_agrees_with_the_whole_map_action() {
    let map = scripted(&format!(r#"{HILL} {{"tool":"water.paint","at":[6,58]}}"#));
    let painted = after(&map, r#"{"tool":"map.autopaint"}"#);
    assert_eq!(layer_at(&painted, [[46.0, 32.0], [6.0, 58.0], [13.0, 58.0], [60.0, 60.0]]), [2, 3, 3, 0]);
    assert_eq!(after(&map, &format!(r#"{{"tool":"paint.auto",{ALL_OVER}}}"#)), painted);

    let mut pack = ContentPack::builtin();
    pack.tilesets[0].layers.reverse();
    pack.tilesets[0].auto_paint.clear();
    let mut document = Document::with_pack(map, pack);
    document.apply(&Action::new("map.autopaint")).unwrap();
    assert_eq!(layer_at(document.map(), [[46.0, 32.0], [6.0, 58.0], [60.0, 60.0]]), [9, 8, 11]);
}

#[test]
fn each_kind_of_rule_paints_where_it_says() {
    let map = scripted(
        r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":15,"shape":"square"},"settings":{"edges":false}}"#,
    );
    let ruled = |rule: &str| {
        after(
            &map,
            &format!(r#"{{"tool":"map.autopaint","settings":{{"rules":[{{"layer":"rock",{rule}}}]}}}}"#),
        )
    };
    let probes = [[32.0, 32.0], [45.0, 32.0], [49.0, 32.0], [60.0, 60.0]];
    assert_eq!(layer_at(&ruled(r#""level":[3,3]"#), probes), [2, 2, 0, 0]);
    assert_eq!(layer_at(&ruled(r#""height":[0,5]"#), probes), [0, 0, 2, 2]);
    assert_eq!(layer_at(&ruled(r#""cliff_distance":[0,4]"#), probes), [0, 2, 2, 0]);
    assert_eq!(layer_at(&ruled(r#""cliff_distance":[8,64]"#), probes), [2, 0, 0, 2]);
    let patchy = ruled(r#""noise":0.3,"noise_size":8"#);
    let covered = patchy
        .layout()
        .cells()
        .sites()
        .filter(|cell: &Cell| layer_at(&patchy, [[cell.x as f32 * 2.0, cell.z as f32 * 2.0]]) == [2])
        .count();
    assert!((200..420).contains(&covered), "{covered} of 1024");
}
