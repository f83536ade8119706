use highground::glam::DVec2;
use highground::map::Rect;
use highground::map::objects::Road;
use highground::prelude::*;

use super::{after, heights, layer_at};
use crate::text_maps::{flat, pathing, scripted};

const BEND: &str = r#"{"tool":"road.draw","at":[[8,8],[40,12],[44,40],[10,56]]}"#;

fn road(map: &Map) -> (Point, &Road) {
    let mut roads = map.objects().landmarks().map(|(_, object)| match &object.kind {
        ObjectKind::Road(road) => (object.position, road),
        _ => panic!(),
    });
    roads.next().unwrap()
}

fn joints(map: &Map) -> Vec<String> {
    let (position, road) = road(map);
    road.joints
        .iter()
        .map(|joint| Point::from(position.to_dvec2() + joint.offset.to_dvec2()).to_string())
        .collect()
}

fn edited(map: &Map, edit: &str, at: &str) -> Map {
    after(map, &format!(r#"{{"tool":"road.draw","at":{at},"settings":{{"edit":"{edit}"}}}}"#))
}

#[test]
fn a_road_bends_smoothly_through_its_joints_and_is_painted_all_along() {
    let map = scripted(BEND);
    let (position, road) = road(&map);
    let mut points: Vec<_> =
        road.course(position, 0.5, [DVec2::MIN, DVec2::MAX]).map(|point| point.at).collect();
    points.dedup();
    assert!(
        [[8.0, 8.0], [40.0, 12.0], [44.0, 40.0], [10.0, 56.0]]
            .iter()
            .all(|&joint| points.contains(&joint.into()))
    );
    for &[a, b, c] in points.array_windows() {
        assert!((b - a).angle_to(c - b).abs().to_degrees() < 4.0 && a.distance(b) <= 0.501, "a kink at {b}");
        let across = (c - a).normalize().perp();
        assert_eq!(
            layer_at(&map, [0.0, 1.4, -1.4, 2.7, -2.7].map(|side| (b + across * side).as_vec2().into())),
            [1, 1, 1, 0, 0],
            "{b}"
        );
    }
}

#[test]
fn a_road_levels_the_ground_across_it_stores_nothing_and_gives_it_back() {
    let mut hillside = flat(32, 32);
    hillside.update(&layers::HEIGHT, Rect::new([0, 0], [33, 33]), |at, _| Fixed::whole(2 * at.z)).unwrap();
    let map = after(&hillside, r#"{"tool":"road.draw","at":[[0,32],[64,32]]}"#);
    assert_eq!(heights(&map, [30.0, 32.0, 34.0, 44.0].map(|z| [20.0, z])), [36.0, 36.0, 36.0, 48.0]);
    assert_eq!(
        [&hillside, &map].map(|map| pathing(map).are_connected([4.0, 32.0], [60.0, 32.0])),
        [false, true]
    );
    assert_eq!(Patch::between(&hillside, &map).changed_cells().count(), 0);
    assert_eq!(heights(&Map::from_bytes(&map.to_bytes()).unwrap(), [[20.0, 30.0]]), [36.0]);

    let moved = after(&map, r#"{"tool":"decor.select","at":[0,32],"settings":{"move":[0,16]}}"#);
    assert_eq!(
        (heights(&moved, [[20.0, 30.0], [20.0, 50.0]]), layer_at(&moved, [[20.0, 32.0], [20.0, 48.0]])),
        ([34.0, 52.0], [0, 1])
    );
    let deleted = edited(&map, "delete", "[30,33]");
    assert_eq!((heights(&deleted, [[20.0, 30.0]]), &deleted), ([34.0], &hillside));
}

#[test]
fn joints_and_tangents_can_be_added_inserted_moved_and_deleted() {
    let map = scripted(BEND);
    assert_eq!(
        joints(&edited(&map, "add-joints", "[[6,6],[2,2]]")),
        ["2,2", "6,6", "8,8", "40,12", "44,40", "10,56"]
    );
    assert_eq!(
        joints(&edited(&map, "insert-joint", "[[45,26],[54,26]]")),
        ["8,8", "40,12", "54,26", "44,40", "10,56"]
    );
    assert_eq!(joints(&edited(&map, "delete-joint", "[43,39]")), ["8,8", "40,12", "10,56"]);
    let moved = edited(&map, "move-joint", "[[41,12],[50,4]]");
    assert_eq!(road(&moved), road(&scripted(&BEND.replace("40,12", "50,4"))));

    let pulled = edited(&map, "set-tangent", "[[40,12],[55,12]]");
    let tangent = |map: &Map| road(map).1.joints[1].tangent.to_string();
    assert_eq!(tangent(&pulled), "15,0");
    assert_eq!(tangent(&edited(&pulled, "move-joint", "[[8,8],[8,30]]")), "15,0");
    assert_eq!(edited(&pulled, "set-tangent", "[[40,12],[40,12]]"), map);
    let narrow = after(
        &map,
        r#"{"tool":"road.draw","at":[8,8],"settings":{"edit":"restyle","width":2,"paint":false}}"#,
    );
    assert_eq!((road(&narrow).1.width, layer_at(&narrow, [[8.0, 8.0]])), (Fixed::whole(2), [0]));
}

#[test]
fn a_road_fells_its_trees_for_good_and_new_ones_keep_off_it() {
    let wood = r#"{"tool":"tree.place","at":[32,32],"brush":{"radius":50,"strength":1}}"#;
    let on_road = |map: &Map| {
        map.objects()
            .iter()
            .filter(|(_, tree)| tree.prototype().is_some() && map.surface().is_road(tree.position))
            .count()
    };
    let map = scripted(&format!("{wood} {BEND}"));
    assert!(
        on_road(&scripted(&format!(
            "{wood} {}",
            BEND.replace("]]", r#"]],"settings":{"clear_trees":false}"#)
        ))) > 10
    );
    assert_eq!([on_road(&map), on_road(&scripted(&format!("{BEND} {wood}")))], [0, 0]);
    assert_eq!(edited(&map, "delete", "[8,8]").objects().len(), map.objects().len() - 1);
}

#[test]
fn a_road_that_is_its_own_twin_is_drawn_once_and_twins_are_edited_together() {
    let through_the_middle =
        scripted(r#"{"tool":"road.draw","at":[[8,8],[32,32],[56,56]],"symmetry":"rotate2"}"#);
    assert_eq!(through_the_middle.objects().len(), 1);
    let pair = scripted(r#"{"tool":"road.draw","at":[[32,8],[8,8]],"symmetry":"mirror-x"}"#);
    let moved = after(
        &pair,
        r#"{"tool":"road.draw","at":[[56,8],[56,30]],"settings":{"edit":"move-joint"},"symmetry":"mirror-x"}"#,
    );
    assert_eq!(
        (moved.objects().len(), layer_at(&moved, [[8.0, 30.0], [56.0, 30.0], [8.0, 8.0]])),
        (2, [1, 1, 0])
    );
}

#[test]
fn a_road_leaves_a_long_ramp_as_it_is() {
    let ramp = scripted(
        r#"{"tool":"cliff.raise","at":[50,32],"brush":{"radius":19}} {"tool":"cliff.stair","at":[31,32],"settings":{"length":10}}"#,
    );
    let along = [24.0, 27.0, 30.0, 32.0, 35.0, 38.0].map(|x| [x, 32.0]);
    assert_eq!(
        heights(&after(&ramp, r#"{"tool":"road.draw","at":[[2,32],[60,32]]}"#), along),
        heights(&ramp, along)
    );
}
