//! Objects that stand in the wrong place, or have the wrong name.

use highground::map::objects::{Decor, Marker};

use super::*;

fn marker(name: &str) -> ObjectKind {
    let mut marker = Marker::default();
    (marker.name, marker.kind) = (name.into(), "spawn".into());
    ObjectKind::Marker(marker)
}

#[test]
fn an_object_may_stand_beside_a_wall_but_not_in_it() {
    let map = arena(&format!("{PLATEAU}\n{RAMP}"));
    assert_only(&with(&map, &oak(), [[35.1, 50.0]]), "warning object-in-wall at 35.1,50", r#"tree "oak""#);
    assert_eq!(fixed(&with(&map, &oak(), [[35.1, 50.0]])), map);
    assert_clean(&with(&map, &oak(), [[34.6, 50.0], [35.4, 44.0]]));

    let mut rock = Decor::new("boulder");
    rock.locked = true;
    for kept in [ObjectKind::Decor(rock), marker("Gate")] {
        let map = with(&map, &kept, [[35.0, 50.0]]);
        assert_eq!(found(&fixed(&map)), ["warning object-in-wall at 35,50"]);
    }
    assert_clean(&with(&map, &ObjectKind::Decor(Decor::new("bridge")), [[48.0, 35.0]]));
}

#[test]
fn objects_are_on_the_map() {
    let strayed = with(&arena(""), &oak(), [[96.5, 40.0]]);
    assert_only(&strayed, "warning object-off-map at 96.5,40", "is off the map");
    assert_eq!(fixed(&strayed), arena(""));
    assert_clean(&with(&arena(""), &oak(), [[96.0, 40.0]]));

    let off_center = r#"{"tool":"map.info","settings":{"symmetry":"mirror-x","symmetry_center":[90,48]}}"#;
    let kept = with(&after(&flat(48, 48), off_center), &oak(), [[80.0, 40.0]]);
    assert_eq!(fixed(&with(&kept, &oak(), [[100.0, 40.0]])), kept);

    let hole = arena(r#"{"tool":"ground.hole","at":[[41,41]],"brush":{"radius":1}}"#);
    assert_only(&with(&hole, &oak(), [[41.0, 41.0]]), "warning object-off-map at 41,41", "over a hole");
    assert_clean(&with(&hole, &oak(), [[40.0, 41.0]]));
}

#[test]
fn names_are_unique() {
    let map = with(&with(&arena(""), &marker("Gate"), [[30.0, 30.0]]), &marker("Gate 2"), [[40.0, 30.0]]);
    assert_clean(&with(&map, &marker(""), [[50.0, 50.0], [60.0, 50.0]]));
    let doubled = with(&map, &marker("Gate"), [[50.0, 30.0]]);
    assert_only(&doubled, "warning duplicate-name at 50,30", r#""Gate"; the first is at 30,30"#);
    assert_eq!(fixed(&doubled), with(&map, &marker("Gate 3"), [[50.0, 30.0]]));
}

#[test]
fn prototypes_are_in_the_pack() {
    let map = with(&arena(""), &ObjectKind::Tree(Tree::new("baobab")), [[50.0, 30.0], [40.0, 30.0]]);
    assert_only(&map, "warning unknown-prototype at 40,30", "2 objects");
    let mut pack = ContentPack::builtin();
    pack.redirects.insert("baobab".into(), "acacia".into());
    assert!(Checks::default().run(&Pathing::new(&map, pack)).is_empty());

    let sown = |prototype| {
        let mut map = arena("");
        map.set(&layers::detail(prototype), Texel { x: 30, z: 40 }, 9).unwrap();
        map
    };
    assert_only(&sown("lotus"), "warning unknown-prototype at 30.5,40.5", r#""lotus""#);
    assert_clean(&sown("poppy"));
}
