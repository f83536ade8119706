//! Plateaus, invisible walls, water and layers.

use highground::map::{Lattice, Rect, Water};

use super::*;

#[test]
fn a_plateau_with_room_for_a_base_is_reached() {
    let plateau = arena(PLATEAU);
    assert_only(&plateau, "warning ground-unreached at 48,48", "576 m²");
    assert_clean(&after(&plateau, RAMP));
}

#[test]
fn ridges_pinnacles_and_wooded_heights_are_scenery() {
    assert_clean(&arena(
        r#"{"tool":"cliff.raise","at":[[10,50],[80,50]],"brush":{"radius":4}}
           {"tool":"cliff.raise","at":[[70,20]],"brush":{"radius":6}}"#,
    ));
    assert_clean(&arena(&format!(
        r#"{PLATEAU}
           {{"tool":"tree.place","at":[[48,48]],"brush":{{"radius":30,"strength":1}},"settings":{{"spacing":4}}}}"#
    )));
}

#[test]
fn an_override_on_open_ground_is_an_invisible_wall() {
    let wall = r#"{"tool":"pathing.paint","at":[[40,40],[50,40]],"brush":{"radius":1,"shape":"square"}}"#;
    assert_only(&arena(wall), "warning invisible-wall at 45,40", "24 m²");
    assert_eq!(fixed(&arena(wall)), arena(""));

    assert_clean(&with(&arena(wall), &oak(), [40.0, 43.5, 47.0, 50.0].map(|x| [x, 40.0])));
    assert_clean(&arena(&wall.replace("}}", r#"},"settings":{"effect":"unbuildable"}}"#)));
    assert_clean(&arena(&format!("{PLATEAU}\n{RAMP}\n{}", wall.replace(",40]", ",34]"))));
}

/// Water at a height on the vertices from `min` to `max` metres.
fn flooded(map: &Map, [min, max]: [[i32; 2]; 2], height: f64) -> Map {
    let mut map = map.clone();
    let vertices = Rect::new(min.map(|metres| metres / 2), max.map(|metres| metres / 2 + 1));
    map.update(&layers::WATER, vertices, |_, _| Water::At(height.into())).unwrap();
    map
}

#[test]
fn water_needs_something_to_hold_it() {
    let pit = arena(&PLATEAU.replace("}}", r#"},"invert":true}"#));
    let [lake, most] = [[[36, 36], [60, 60]], [[36, 36], [60, 50]]];
    assert_clean(&flooded(&pit, lake, 3.8));
    assert_only(&flooded(&pit, most, 3.8), "warning water-hanging at 48,50", "1.8 m above");
    assert_eq!(findings(&flooded(&pit, lake, 4.5))[0].code, "water-hanging");

    let raised = flooded(&flooded(&pit, lake, 3.0), [[48, 48], [48, 48]], 3.9);
    assert_only(&raised, "warning water-hanging at 48,48", "0.9 m above");

    assert_clean(&arena(
        r#"{"tool":"height.set","at":[[96,0],[70,30]],"brush":{"radius":12,"hardness":0},"settings":{"height":-2}}
           {"tool":"water.fill","at":[[80,18]],"settings":{"height":3.7}}"#,
    ));
}

#[test]
fn layers_and_the_tileset_are_in_the_pack() {
    let painted = |layer| {
        let mut map = arena("");
        map.update(&layers::WEIGHTS, Rect::new([80, 80], [90, 90]), |_, old| old.with(layer, 9)).unwrap();
        map
    };
    assert_only(&painted(12), "warning unknown-layer at 40.25,40.25", "no ground layer 12");
    assert_clean(&painted(11));

    let (mut map, mut pack) = (arena(&format!("{PLATEAU}\n{RAMP}")), ContentPack::builtin());
    map.update(&layers::CLIFF_TYPE, map.layout().sites(Lattice::Vertices), |_, _| 3).unwrap();
    assert_clean(&map);
    pack.tilesets[0].cliffs.pop();
    let lacking = Checks::default().run(&Pathing::new(&map, pack));
    assert_eq!(
        Vec::from_iter(lacking.iter().map(Finding::to_string)),
        [r#"warning unknown-layer at 35,35: The tileset "summer" has no cliff type 3, which is used here."#]
    );

    map.edit_info(|info| info.tileset = "moon".into()).unwrap();
    assert_only(&map, "warning unknown-tileset", r#"no tileset "moon""#);
}
