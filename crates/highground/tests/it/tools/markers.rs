use highground::map::objects::RegionShape;
use highground::nav::Flags;
use highground::prelude::*;

use super::{after, notes, places};
use crate::text_maps::{flat, pathing, scripted};

#[test]
fn the_seventeenth_start_is_refused() {
    let mut document = Document::new(flat(32, 32));
    let starts = |x| Action::new("marker.start").at([x, 9.0]).symmetry(Symmetry::Rotate8);
    assert_eq!([20.0, 25.0, 30.0].map(|x| document.apply(&starts(x)).is_ok()), [true, true, false]);
    assert_eq!(document.map().objects().starts().count(), 16);
}

fn names(map: &Map) -> Vec<&str> {
    let mut names: Vec<_> = map
        .objects()
        .iter()
        .filter_map(|(_, object)| match &object.kind {
            ObjectKind::Marker(marker) => Some(marker.name.as_str()),
            ObjectKind::Region(region) => Some(region.name.as_str()),
            _ => None,
        })
        .collect();
    names.sort_unstable();
    names
}

#[test]
fn a_deleted_start_stays_deleted() {
    let map = scripted(
        r#"{"tool":"marker.start","at":[10,10],"symmetry":"rotate4"}
           {"tool":"marker.start","at":[10,10],"symmetry":"rotate2","invert":true}
           {"tool":"map.info","settings":{"players":4}}
           {"tool":"undo"} {"tool":"redo"}
           {"tool":"map.resize","settings":{"size":[40,40],"anchor":"north-west"}}"#,
    );
    assert_eq!(places(&Map::from_bytes(&map.to_bytes()).unwrap()), ["10,54", "54,10"]);
}

#[test]
fn names_are_made_unique_and_properties_are_kept_as_text() {
    let map = scripted(
        r#"{"tool":"marker.point","at":[10,10],"settings":{"name":"Gate","properties":{"Hit Points":500,"owner":"<b>"}},"symmetry":"rotate2"}
           {"tool":"marker.region","at":[[20,20],[30,26]],"settings":{"name":"Gate 2"}}"#,
    );
    assert_eq!(names(&map), ["Gate", "Gate 2", "Gate 3"]);
    let ObjectKind::Marker(marker) = &map.objects().within(Fixed::ONE, [54.0, 54.0]).next().unwrap().1.kind
    else {
        panic!()
    };
    assert_eq!((&*marker.properties["Hit Points"], &*marker.properties["owner"]), ("500", "<b>"));
}

#[test]
fn a_region_or_volume_lies_between_its_two_corners() {
    let region = |shape| {
        scripted(&format!(
            r#"{{"tool":"marker.region","at":[[30,26],[20,20]],"settings":{{"shape":"{shape}","height":8}}}}"#
        ))
    };
    let holds =
        |map: &Map| [[20.0, 20.0], [25.0, 27.5], [31.0, 23.0]].map(|at| map.objects().regions_at(at).count());
    assert_eq!(
        ["rectangle", "box", "sphere"].map(|shape| holds(&region(shape))),
        [[1, 0, 0], [1, 0, 0], [0, 1, 0]]
    );
    let volume = region("box");
    let Object { lift, kind: ObjectKind::Region(found), .. } = volume.objects().iter().next().unwrap().1
    else {
        panic!()
    };
    assert_eq!(
        (found.shape, *lift),
        (RegionShape::Box { half_size: [5, 4, 3].map(Fixed::whole) }, Fixed::whole(4))
    );
    assert_eq!(
        after(&volume, r#"{"tool":"marker.region","at":[[0,0],[40,40]],"invert":true}"#),
        flat(32, 32)
    );
}

#[test]
fn a_base_is_a_hall_on_the_grid_with_resources_behind_it_that_block_and_do_not_overlap() {
    let mine =
        scripted(r#"{"tool":"marker.base","at":[32.3,19.8],"settings":{"amount":900},"symmetry":"rotate2"}"#);
    assert_eq!(places(&mine), ["32,10", "32,20", "32,44", "32,54"]);
    assert_eq!(names(&mine), ["Base", "Base 2", "Gold mine", "Gold mine 2"]);
    let ObjectKind::Marker(gold) = &mine.objects().within(Fixed::ONE, [32.0, 10.0]).next().unwrap().1.kind
    else {
        panic!()
    };
    assert_eq!(
        (&*gold.kind, &*gold.properties["resource"], &*gold.properties["amount"]),
        ("resource", "gold", "900")
    );
    assert_eq!(
        after(&mine, r#"{"tool":"marker.base","at":[32,20],"symmetry":"rotate2","invert":true}"#),
        flat(32, 32)
    );

    for yaw in (0..360).step_by(15) {
        let map = scripted(&format!(
            r#"{{"tool":"marker.base","at":[32,32],"settings":{{"layout":"crystals","yaw":{yaw}}}}}"#
        ));
        let pathing = pathing(&map);
        let blocked = pathing.squares().sites().filter(|&square| !pathing.flags(square).has(Flags::WALKABLE));
        assert_eq!(blocked.count(), 8 * 4 + 2 * 16, "{yaw}");
    }
    let lake = scripted(r#"{"tool":"water.paint","at":[32,20]}"#);
    assert_eq!(
        notes(&lake, r#"{"tool":"marker.base","at":[32,20]}"#),
        ["warning: the base at 32,20 has 1 footprint on ground that cannot be built on"]
    );
}

#[test]
fn a_base_can_have_another_kind_of_resource_with_its_own_footprint() {
    let map = scripted(r#"{"tool":"marker.base","at":[32,20],"settings":{"resource":"crystal"}}"#);
    let pathing = pathing(&map);
    let blocked = pathing.squares().sites().filter(|&square| !pathing.flags(square).has(Flags::WALKABLE));
    assert_eq!((names(&map), blocked.count()), (vec!["Base", "Crystal"], 4));
}

#[test]
fn one_action_keeps_any_number_of_different_names_unique() {
    let line = |name: char| format!(r#"{{"tool":"marker.point","at":[9,9],"settings":{{"name":"{name}"}}}}"#);
    let map = scripted(&('A'..='H').map(line).collect::<String>());
    let ids = Vec::from_iter(map.objects().iter().map(|(id, _)| u64::from(id)));
    let mut document = Document::new(map);
    for (index, &id) in (0..).zip(&ids) {
        let apart = Action::new("decor.select").setting("ids", [id]).setting("move", [2 * index, 0]);
        document.apply(&apart).unwrap();
    }
    let copies = Action::new("decor.select").setting("ids", ids).setting("duplicate", true);
    document.apply(&copies.setting("move", [0, 9])).unwrap();
    let expected = Vec::from_iter(('A'..='H').flat_map(|name| [name.to_string(), format!("{name} 2")]));
    assert_eq!(names(document.map()), expected);
}
