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
