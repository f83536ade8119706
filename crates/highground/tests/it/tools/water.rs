use highground::prelude::*;

use super::{after, heights, notes};
use crate::text_maps::{flat, scripted};

#[test]
fn water_lies_level_at_its_depth_over_where_the_stroke_began() {
    let map = scripted(
        r#"{"tool":"cliff.raise","at":[30,10],"invert":true}
           {"tool":"water.paint","at":[[10,10],[30,10]],"settings":{"depth":0.5}}
           {"tool":"water.paint","at":[10,40],"settings":{"height":7}}"#,
    );
    assert_eq!(
        [[10.0, 10.0], [30.0, 10.0], [10.0, 40.0]].map(|at| map.surface().water(at).unwrap().depth),
        [0.5, 2.5, 3.0]
    );
}

const BASINS: &str = r#"{"tool":"cliff.raise","at":[16,32],"brush":{"radius":8},"invert":true}
                        {"tool":"height.raise","at":[46,32],"brush":{"radius":12,"strength":1,"hardness":0},"settings":{"amount":3},"invert":true}"#;

#[test]
fn a_flood_fills_its_own_basin_right_up_to_the_shore() {
    let map =
        scripted(&format!(r#"{BASINS} {{"tool":"water.fill","at":[46,32],"settings":{{"height":3}}}}"#));
    for x in (0..640).map(|tenths| tenths as f32 / 10.0) {
        let is_due = x > 30.0 && heights(&map, [[x, 32.0]])[0] < 3.0;
        assert_eq!(map.surface().water([x, 32.0]).map(|wet| wet.height), is_due.then_some(3.0), "{x}");
    }
    let lower = r#"{"tool":"water.fill","at":[46,32],"settings":{"depth":0.5}}"#;
    assert_eq!(after(&map, lower), after(&scripted(BASINS), lower));
    assert_eq!(after(&map, r#"{"tool":"water.fill","at":[46,32],"invert":true}"#), scripted(BASINS));
    assert_eq!(after(&map, r#"{"tool":"water.erase","at":[46,32],"brush":{"radius":12}}"#), scripted(BASINS));
    let spill = r#"{"tool":"water.fill","at":[46,32],"settings":{"height":5}}"#;
    assert_eq!(notes(&map, spill), ["note: water over 4356 m², out to the map's edge"]);
}

#[test]
fn undo_misses_neither_water_nor_the_upper_layers() {
    let mut document = Document::new(flat(32, 32));
    let script =
        r#"{"tool":"water.paint","at":[9,9]} {"tool":"paint.layer","at":[9,9],"settings":{"layer":15}}"#;
    Script::parse(script).unwrap().run(&mut document).unwrap();
    assert!(document.map().get(&layers::WEIGHTS, Texel { x: 18, z: 18 }).unwrap().amounts()[15] > 0);
    assert!(document.undo().unwrap() && document.undo().unwrap());
    assert_eq!(document.map().to_bytes(), flat(32, 32).to_bytes());
}
