//! Departures from the declared symmetry.

use highground::map::LayerId;

use super::*;
use crate::random::for_seeds;
use crate::random_actions::apply;

/// With nobody to play it, so that any symmetry suits it.
fn declared(symmetry: &str, script: &str) -> Map {
    let info = format!(r#"{{"tool":"map.info","settings":{{"players":0,"symmetry":"{symmetry}"}}}}"#);
    after(&flat(48, 48), &format!("{info}\n{script}"))
}

fn mirrored(line: &str, symmetry: &str) -> String {
    line.replacen('{', &format!(r#"{{"symmetry":"{symmetry}","#), 1)
}

#[test]
fn an_edit_without_its_twins_is_one_finding_where_it_was_made() {
    let cliff = r#"{"tool":"cliff.raise","at":[[70,80]],"brush":{"radius":4}}"#;
    for symmetry in ["mirror-x", "mirror-xz", "mirror-antidiagonal", "rotate2", "rotate4", "rotate6"] {
        assert_only(&declared(symmetry, cliff), "warning asymmetric-ground at 70,80", "its level and paint");
        assert_clean(&declared(symmetry, &mirrored(cliff, symmetry)));
    }
    assert_clean(&declared("none", cliff));
}

#[test]
fn what_only_shows_is_a_note() {
    let paint = r#"{"tool":"paint.layer","at":[[70,80]],"brush":{"radius":4},"settings":{"layer":"dirt"}}"#;
    assert_only(&declared("rotate2", paint), "note asymmetric-ground at 70,80", "twin at 26,16 in its paint");
    let hill = |metres| format!(r#"{{"tool":"height.set","at":[[70,80]],"settings":{{"height":{metres}}}}}"#);
    assert_eq!(found(&declared("rotate2", &hill(0.2))), ["note asymmetric-ground at 70,80"]);
    assert_eq!(found(&declared("rotate2", &hill(12.0))), ["warning asymmetric-ground at 70,80"]);

    let decor =
        |id| format!(r#"{{"tool":"decor.place","at":[[70,80]],"settings":{{"prototypes":["{id}"]}}}}"#);
    assert_only(&declared("rotate2", &decor("bush")), "note asymmetric-object at 70,80", "no twin at 26,16");
    assert_eq!(found(&declared("rotate2", &decor("boulder"))), ["warning asymmetric-object at 70,80"]);
}

#[test]
fn a_moved_tree_or_a_grove_is_one_finding() {
    let map = declared("rotate2", "");
    assert_clean(&with(&map, &oak(), [[20.0, 30.0], [76.0, 66.0], [48.0, 48.0]]));
    assert_eq!(
        found(&with(&map, &oak(), [[20.0, 30.0], [77.0, 66.0]])),
        ["warning asymmetric-object at 20,30"]
    );
    assert_eq!(found(&after(&map, r#"{"tool":"tree.place","at":[[20,30]],"brush":{"radius":12}}"#)).len(), 1);
}

#[test]
fn the_playable_bounds_are_symmetric() {
    let bounded = |east| {
        declared("mirror-x", &format!(r#"{{"tool":"map.info","settings":{{"playable":[4,0,{east},40]}}}}"#))
    };
    assert_only(&bounded(45), "warning asymmetric-ground", "playable bounds");
    assert_clean(&bounded(44));
}

#[test]
fn under_a_loose_turn_bases_are_compared_with_slack() {
    let base = mirrored(r#"{"tool":"marker.base","at":[[48,24]]}"#, "rotate3");
    let map = declared("rotate3", &format!("{base}\n{}", r#"{"tool":"height.raise","at":[[48,48]]}"#));
    let nudged = |metres: f64| {
        let (mut map, (id, base)) =
            (map.clone(), map.objects().within(Fixed::ONE, [48.0, 24.0]).next().unwrap());
        map.set_object(id, Object::new([48.0 + metres, 24.0], base.kind.clone())).unwrap();
        findings(&map)
    };
    assert!(nudged(2.0).is_empty());
    assert_eq!(Vec::from_iter(nudged(5.0).iter().map(|finding| finding.code)), ["asymmetric-object"]);
}

#[test]
fn symmetric_work_is_never_reported_and_one_changed_value_always_is() {
    let is_reported = |map: &Map| findings(map).into_iter().find(|it| it.code.starts_with("asymmetric"));
    for_seeds(60, |dice| {
        let mut layout = dice.layout();
        layout.height = layout.width;
        let exact = ["mirror-x", "mirror-z", "mirror-xz", "mirror-diagonal", "rotate2", "rotate4"];
        let symmetry: Symmetry = dice.pick(&exact).parse().unwrap();
        let mut map = Map::new(layout).unwrap();
        map.edit_info(|info| info.symmetry = symmetry).unwrap();
        let mut document = Document::new(map);
        for _ in 0..12 {
            let action = dice.action(&document).symmetry(symmetry);
            if !action.tool.starts_with("map.") && action.tool != "ground.block" {
                apply(&mut document, &action);
            }
        }
        let mut map = document.map().clone();
        assert_eq!(is_reported(&map).map(|finding| finding.to_string()), None);

        let layer = dice.pick(&[LayerId::Height, LayerId::Hole, LayerId::Detail("poppy".into())]);
        let lattice = layer.lattice(&layout);
        let site = layout.sites(lattice).max.map(|side| dice.below(side as usize) as i32);
        map.update_bits(&layer, highground::map::Rect::of(site), |_, bits| bits ^ 1).unwrap();
        let has_twin = symmetry.twins(&layout, None).iter().any(|twin| twin.site(lattice, site) != site);
        assert_eq!(is_reported(&map).is_some(), has_twin);
    });
}
