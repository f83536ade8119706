use std::collections::BTreeSet;

use highground::map::Rect;
use highground::prelude::*;

use super::{after, notes, places};
use crate::text_maps::{flat, scripted};

fn only(map: &Map) -> &Object {
    assert_eq!(map.objects().len(), 1);
    map.objects().iter().next().unwrap().1
}

#[test]
fn decor_snaps_to_its_grid_and_leans_with_the_ground_at_any_yaw() {
    use highground::glam::{EulerRot, Quat, Vec3};
    let mut hillside = flat(32, 32);
    hillside
        .update(&layers::HEIGHT, Rect::new([0, 0], [33, 33]), |at, _| {
            (0.8 * f64::from(at.x) - 0.5 * f64::from(at.z)).into()
        })
        .unwrap();
    for yaw in [0, 70, 200] {
        let map = after(
            &hillside,
            &format!(
                r#"{{"tool":"decor.place","at":[10.4,13.3],"settings":{{"snap":2,"yaw":{yaw},"variant":2}}}}"#
            ),
        );
        let Object { position, yaw: turned, kind: ObjectKind::Decor(decor), .. } = only(&map) else {
            panic!()
        };
        assert_eq!((position.to_string(), turned.degrees(), decor.variant), ("10,14".into(), yaw.into(), 2));
        let up =
            Quat::from_euler(EulerRot::YXZ, turned.radians(), decor.pitch.radians(), decor.roll.radians())
                * Vec3::Y;
        assert!(up.distance(map.surface().normal(*position).unwrap()) < 1e-3);
    }
}

#[test]
fn scattered_decor_keeps_its_spacing_and_varies_and_erasing_spares_what_is_locked() {
    let map = scripted(
        r#"{"tool":"decor.place","at":[32,32],"brush":{"radius":20},"settings":{"scatter":true,"spacing":4,"prototypes":["boulder"]}}"#,
    );
    let decor = || map.objects().iter().map(|(_, object)| object);
    assert!(decor().all(|one| map.objects().within(3.99.into(), one.position).count() == 1));
    let variants: BTreeSet<_> =
        decor().map(|one| if let ObjectKind::Decor(decor) = &one.kind { decor.variant } else { 9 }).collect();
    assert_eq!(variants, [0, 1, 2].into());
    let erased = after(
        &map,
        r#"{"tool":"decor.select","at":[32,32],"settings":{"lock":true}}
           {"tool":"decor.erase","at":[32,32],"brush":{"radius":30}}"#,
    );
    assert_eq!(erased.objects().len(), 1);
    assert_eq!(
        notes(&erased, r#"{"tool":"decor.select","at":[32,32],"invert":true}"#),
        ["warning: locked, and left alone: 1 object"]
    );
}

const PAIR: &str =
    r#"{"tool":"decor.place","at":[10,20],"settings":{"yaw":10,"scale":[1,1]},"symmetry":"mirror-x"}"#;

fn transformed(map: &Map, at: &str, settings: &str, symmetry: &str) -> Map {
    after(
        map,
        &format!(r#"{{"tool":"decor.select","at":{at},"settings":{{{settings}}},"symmetry":"{symmetry}"}}"#),
    )
}

#[test]
fn moving_or_deleting_an_object_does_the_same_to_its_twins_unless_symmetry_is_off() {
    let map = scripted(PAIR);
    let ids = |map: &Map| map.objects().iter().map(|(id, _)| id).collect::<BTreeSet<_>>();
    let moved = transformed(&map, "[11,21]", r#""move":[3,4]"#, "mirror-x");
    assert_eq!((places(&moved), ids(&moved)), (vec!["13,24".into(), "51,24".into()], ids(&map)));
    assert_eq!(transformed(&map, "[[0,0],[64,64]]", r#""move":[3,4]"#, "mirror-x"), moved);
    assert_eq!(places(&transformed(&map, "[11,21]", r#""move":[3,4]"#, "none")), ["13,24", "54,20"]);
    assert_eq!(places(&transformed(&map, "[11,21]", r#""delete":true"#, "none")), ["54,20"]);
    assert_eq!(transformed(&map, "[11,21]", r#""delete":true"#, "mirror-x"), flat(32, 32));
    assert_eq!(transformed(&map, "[11,21]", r#""move":[-11,0]"#, "mirror-x"), map);

    let on_axis = transformed(&map, "[11,21]", r#""move":[22,0]"#, "mirror-x");
    assert_eq!(places(&on_axis), ["32,20"]);
    assert_eq!(places(&transformed(&on_axis, "[32,20]", r#""move":[-2,0]"#, "mirror-x")), ["30,20", "34,20"]);
}

#[test]
fn a_selection_turns_and_scales_about_its_middle_and_can_be_duplicated() {
    let map = transformed(&scripted(PAIR), "[[0,0],[64,64]]", r#""turn":90,"scale":0.5,"lift":1"#, "none");
    assert_eq!(places(&map), ["32,9", "32,31"]);
    let (id, west) = map.objects().within(Fixed::ZERO, [32.0, 31.0]).next().unwrap();
    assert_eq!((west.yaw.degrees(), west.scale()[0].to_f64(), west.lift), (100.0, 0.5, Fixed::ONE));
    let copied =
        transformed(&map, "[]", &format!(r#""ids":[{id}],"duplicate":true,"move":[-5,0]"#), "mirror-x");
    assert_eq!(places(&copied), ["27,31", "32,9", "32,31", "37,31"]);
    assert_eq!(
        notes(&map, r#"{"tool":"decor.select","settings":{"ids":[7]}}"#),
        ["there is no object with the id 7"]
    );
}

fn at(map: &Map, place: [f64; 2]) -> (ObjectId, &Object) {
    map.objects().within(Fixed::ZERO, place).next().unwrap()
}

/// With the symmetry of `PAIR`.
fn set(map: &Map, place: [f64; 2], settings: &str) -> Map {
    let (id, _) = at(map, place);
    after(
        map,
        &format!(r#"{{"tool":"object.set","settings":{{"ids":[{id}],{settings}}},"symmetry":"mirror-x"}}"#),
    )
}

#[test]
fn a_selection_turns_about_a_pivot_stretches_and_comes_down_to_the_ground() {
    let settings = r#""turn":90,"pivot":[10,30],"stretch":[2,1,0.5],"lift":3"#;
    let map = transformed(&scripted(PAIR), "[10,20]", settings, "none");
    let (_, turned) = at(&map, [0.0, 30.0]);
    assert_eq!((turned.scale().map(Fixed::to_f64), turned.lift), ([2.0, 1.0, 0.5], Fixed::whole(3)));
    let map = transformed(&map, "[0,30]", r#""ground":true"#, "none");
    assert_eq!(at(&map, [0.0, 30.0]).1.lift, Fixed::ZERO);

    let volume = scripted(r#"{"tool":"marker.region","at":[[4,4],[8,8]],"settings":{"shape":"box"}}"#);
    let lifted = transformed(&volume, "[6,6]", r#""lift":5"#, "none");
    assert_eq!(transformed(&lifted, "[6,6]", r#""ground":true"#, "none"), volume);
}

#[test]
fn added_objects_get_twins_and_names_of_their_own() {
    let map = scripted(r#"{"tool":"marker.point","at":[10,20],"settings":{"name":"Gate"}}"#);
    let copy = serde_json::to_string(only(&map)).unwrap();
    let map = transformed(&map, "[]", &format!(r#""add":[{copy}],"move":[0,5]"#), "mirror-x");
    let name = |place| if let ObjectKind::Marker(of) = &at(&map, place).1.kind { &of.name } else { panic!() };
    assert_eq!([[10.0, 20.0], [10.0, 25.0], [54.0, 25.0]].map(name), ["Gate", "Gate 2", "Gate 3"]);
}

#[test]
fn values_are_set_on_twins_in_their_own_sense_and_the_rest_stays() {
    let map =
        set(&scripted(PAIR), [10.0, 20.0], r#""yaw":30,"roll":5,"scale":[null,2,null],"prototype":"Well""#);
    for (place, yaw, roll) in [([10.0, 20.0], 30.0, 5.0), ([54.0, 20.0], 330.0, 355.0)] {
        let object = at(&map, place).1;
        let ObjectKind::Decor(decor) = &object.kind else { panic!() };
        assert_eq!((object.yaw.degrees(), decor.roll.degrees(), &*decor.prototype), (yaw, roll, "well"));
        assert_eq!(decor.scale.map(Fixed::to_f64), [1.0, 2.0, 1.0]);
    }
    let (west, east) = (at(&map, [10.0, 20.0]).0, at(&map, [54.0, 20.0]).0);
    let document = Document::new(map.clone());
    assert_eq!(document.twins_of(west, Symmetry::MirrorX), [east]);
    assert_eq!(document.twins_of(west, Symmetry::MirrorZ), []);

    let locked = transformed(&map, "[10,20]", r#""lock":true"#, "mirror-x");
    assert_eq!(set(&locked, [10.0, 20.0], r#""yaw":0"#), locked);
    let tree = format!(r#"{{"tool":"object.set","settings":{{"ids":[{west}],"prototype":"oak"}}}}"#);
    assert!(notes(&map, &tree)[0].contains("\"oak\""));
}

#[test]
fn a_name_stays_unique_properties_merge_and_players_change_places() {
    let map = scripted(
        r#"{"tool":"marker.point","at":[10,20],"settings":{"name":"Gate","properties":{"a":1,"b":2}},"symmetry":"mirror-x"}
           {"tool":"marker.start","at":[10,40],"symmetry":"mirror-x"}"#,
    );
    assert_eq!(set(&map, [10.0, 20.0], r#""name":"Gate""#), map);
    let changed = set(&map, [10.0, 20.0], r#""name":"Gate 2","properties":{"a":null,"c":true}"#);
    for (place, name) in [([10.0, 20.0], "Gate 3"), ([54.0, 20.0], "Gate 2")] {
        let ObjectKind::Marker(marker) = &at(&changed, place).1.kind else { panic!() };
        assert_eq!(
            (&*marker.name, format!("{:?}", marker.properties)),
            (name, r#"{"b": "2", "c": "true"}"#.into())
        );
    }
    let changed = set(&map, [10.0, 40.0], r#""player":1"#);
    let starts = changed.objects().starts().map(|(player, _, start)| (player, start.position.to_string()));
    assert_eq!(starts.collect::<BTreeSet<_>>(), [(0, "54,40".into()), (1, "10,40".into())].into());
}

#[test]
fn a_region_that_changes_shape_or_height_stays_on_the_ground() {
    let area = scripted(r#"{"tool":"marker.region","at":[[4,4],[8,12]]}"#);
    let volume = set(&area, [6.0, 8.0], r#""shape":"box","size":[null,10,null]"#);
    assert_eq!(only(&volume).lift, Fixed::whole(5));
    assert_eq!(set(&volume, [6.0, 8.0], r#""shape":"rectangle""#), area);
}

#[test]
fn an_id_follows_the_seed_the_prototype_and_the_place_and_nothing_else() {
    let id = |before: &str, (seed, prototype, x): (u64, &str, i32)| {
        let place = format!(
            r#"{{"tool":"decor.place","at":[{x},20],"settings":{{"prototypes":["{prototype}"]}},"seed":{seed}}}"#
        );
        at(&scripted(&format!("{before} {place}")), [x.into(), 20.0]).0
    };
    let ids =
        [(1, "well", 10), (2, "well", 10), (1, "boulder", 10), (1, "well", 12)].map(|case| id("", case));
    assert_eq!(BTreeSet::from(ids).len(), 4);
    assert_eq!(id(r#"{"tool":"decor.place","at":[50,50]}"#, (1, "well", 10)), ids[0]);
}
