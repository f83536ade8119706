//! Three-way merges, differences and the content hash.

use std::collections::BTreeSet;

use highground::map::objects::{Marker, Tree};
use highground::map::{Aspect, ContentHash, Difference, Rect, Seed, Site};
use highground::mesh::{ChangeMarks, difference_picture};
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::random_actions::apply;
use crate::text_maps::flat;

fn merge(base: &Map, ours: &Map, theirs: &Map) -> (Map, Vec<Difference>) {
    let mut merged = ours.clone();
    let conflicts = Patch::between(base, theirs).merge_into(&mut merged).unwrap();
    (merged, conflicts.differences())
}

fn edited(dice: &mut Dice, map: &Map) -> Map {
    let mut map = map.clone();
    (0..1 + dice.below(5)).for_each(|_| dice.change(&mut map));
    // As if from a file, so that nothing is shared with the base.
    if dice.chance(0.5) { Map::from_bytes(&map.to_bytes()).unwrap() } else { map }
}

fn after(map: &Map, actions: &[Action]) -> Map {
    let mut document = Document::new(map.clone());
    actions.iter().for_each(|action| _ = apply(&mut document, action));
    document.map().clone()
}

fn words(differences: &[Difference]) -> Vec<String> {
    differences.iter().map(Difference::to_string).collect()
}

#[test]
fn edits_to_different_places_merge_to_the_same_map_as_doing_both() {
    let tools = [
        "height.raise",
        "height.noise",
        "cliff.raise",
        "paint.layer",
        "detail.paint",
        "tree.place",
        "water.paint",
        "ground.hole",
    ];
    for_seeds(60, |dice| {
        let base = after(&flat(40, 40), &[Action::new("height.noise").at([40.0, 40.0]).radius(60.0)]);
        let [west, east] = [10.0, 56.0].map(|left| {
            let action = |_| {
                let at = [left + dice.between(0.0, 14.0), dice.between(0.0, 80.0)];
                Action::new(dice.pick(&tools)).at(at).radius(dice.between(2.0, 6.0)).seed(dice.seed().bits())
            };
            Vec::from_iter((0..3).map(action))
        });
        let (merged, conflicts) = merge(&base, &after(&base, &west), &after(&base, &east));
        assert_eq!(conflicts, []);
        assert!(merged != base && merged.to_bytes() == after(&base, &[west, east].concat()).to_bytes());
    });
}

#[test]
fn merging_is_symmetric() {
    for_seeds(300, |dice| {
        let base = dice.map();
        let (ours, theirs) = (edited(dice, &base), edited(dice, &base));
        let ((one, conflicts), (other, mirrored)) =
            (merge(&base, &ours, &theirs), merge(&base, &theirs, &ours));
        // The two results differ exactly in the conflicts, where each keeps its own side.
        assert_eq!(Patch::between(&one, &other).differences(), conflicts);
        assert_eq!(Patch::between(&other, &one).differences(), mirrored);
        assert_eq!(conflicts.is_empty(), one.to_bytes() == other.to_bytes());
    });
}

#[test]
fn every_value_is_merged_or_lies_in_a_conflict_with_its_place() {
    let seen = std::cell::Cell::new(0);
    for_seeds(200, |dice| {
        let base = dice.map();
        let (mut ours, mut theirs) = (base.clone(), base.clone());
        (0..12).for_each(|_| [&mut ours, &mut theirs].into_iter().for_each(|side| dice.change(side)));
        let ((merged, conflicts), layout) = (merge(&base, &ours, &theirs), base.layout());
        let sides = [&base, &ours, &theirs];
        for layer in BTreeSet::from_iter(sides.iter().flat_map(|map| map.layers())) {
            let (lattice, mut clashes) = (layer.lattice(layout), 0);
            let places =
                Vec::from_iter(conflicts.iter().filter(|conflict| conflict.layer == layer.to_string()));
            let cells = BTreeSet::from_iter(places.iter().flat_map(|place| place.cells()).map(Site::xz));
            for site in layout.sites(lattice).sites::<[i32; 2]>() {
                let [base, ours, theirs] = sides.map(|map| map.get_bits(layer, site));
                assert_eq!(merged.get_bits(layer, site), if ours == base { theirs } else { ours });
                if ours != base && theirs != base && ours != theirs {
                    let Point { x, z } = layout.position(lattice, site).into();
                    let mut areas = places.iter().filter_map(|place| place.area);
                    assert!(
                        areas.any(|[min, max]| (min.x..=max.x).contains(&x) && (min.z..=max.z).contains(&z))
                    );
                    assert!(
                        cells.contains(&layout.cells().clamp(site.map(|index| index / lattice.per_cell())))
                    );
                    clashes += 1;
                }
            }
            assert_eq!(places.iter().map(|place| place.count).sum::<usize>(), clashes);
            seen.set(seen.get() + clashes);
        }
        for (id, _) in sides.iter().flat_map(|map| map.objects().iter()) {
            let [base, ours, theirs] = sides.map(|map| map.objects().get(id));
            assert_eq!(merged.objects().get(id), if ours == base { theirs } else { ours });
            let is_reported = conflicts.iter().any(|conflict| conflict.objects.contains(&id));
            assert_eq!(is_reported, ours != base && theirs != base && ours != theirs);
        }
    });
    assert!(seen.get() > 1000, "the edits seldom overlapped");
}

#[test]
fn objects_added_on_both_sides_all_survive_even_under_one_id() {
    for_seeds(100, |dice| {
        let base = dice.map();
        let (mut sides, mut added) = ([base.clone(), base.clone()], Vec::new());
        for _ in 0..6 {
            let shared_id = dice.chance(0.5).then(|| ObjectId::try_from(dice.seed().bits() >> 11).unwrap());
            for side in &mut sides {
                let object = dice.object(base.layout());
                added.push(object.clone());
                match shared_id {
                    Some(id) => side.set_object(id, object).unwrap(),
                    None => _ = side.add_object(dice.seed(), object).unwrap(),
                }
            }
        }
        let (merged, conflicts) = merge(&base, &sides[0], &sides[1]);
        assert_eq!((conflicts, merged.objects().len()), (vec![], base.objects().len() + 12));
        assert!(added.iter().all(|object| merged.objects().iter().any(|(_, other)| other == object)));
        assert_eq!(merge(&base, &sides[1], &sides[0]).0, merged);
        assert_eq!(
            merge(&base, &merged, &sides[1]),
            (merged.clone(), vec![]),
            "merging again must add nothing"
        );
    });
}

#[test]
fn a_texel_s_weights_are_one_value_and_each_setting_is_its_own() {
    let (base, texel) = (flat(16, 16), Rect::of(Texel::new(8, 12)));
    let (mut ours, mut theirs) = (base.clone(), base.clone());
    ours.update(&layers::WEIGHTS, texel, |_, old| old.with(1, 100)).unwrap();
    theirs.update(&layers::WEIGHTS, texel, |_, old| old.with(2, 100)).unwrap();
    ours.edit_info(|info| (info.name, info.author) = ("Fen".into(), "A".into())).unwrap();
    theirs.edit_info(|info| (info.players, info.author) = (4, "B".into())).unwrap();
    theirs.edit_rules(|rules| rules.walk_slope = 30.5.into()).unwrap();
    let (merged, conflicts) = merge(&base, &ours, &theirs);
    assert_eq!(words(&conflicts), [r#"info.author: "A" → "B""#, "ground weights: 1 texel at 4.3,6.3"]);
    let (info, slope) = (merged.info(), merged.rules().walk_slope);
    assert_eq!((&*info.name, &*info.author, info.players, slope), ("Fen", "A", 4, 30.5.into()));
}

#[test]
fn a_resize_conflicts_with_every_other_edit_and_with_nothing_else() {
    for_seeds(40, |dice| {
        let base = dice.map();
        let resize = Action::new("map.resize").setting("size", vec![50, 44]);
        let (resized, other) = (after(&base, &[resize]), edited(dice, &base));
        for [ours, theirs] in [[&resized, &other], [&other, &resized]] {
            let (merged, conflicts) = merge(&base, ours, theirs);
            assert_eq!(conflicts.is_empty(), other == base);
            assert_eq!(&merged, if other == base { &resized } else { ours });
        }
        assert_eq!(merge(&base, &resized, &resized), (resized.clone(), vec![]));
    });
}

#[test]
fn differences_are_told_by_layer_and_place() {
    let before = flat(64, 64);
    let (mut map, mut marker) = (before.clone(), Marker::default());
    // The first lies across four tiles, and the second on the last vertex, which has a tile to itself.
    map.update(&layers::LEVEL, Rect::new([14, 14], [18, 18]), |_, _| Level(3)).unwrap();
    map.set(&layers::LEVEL, Vertex::new(64, 64), Level(1)).unwrap();
    marker.name = "Gold\n".into();
    map.add_object(Seed::new(0), Object::new([-5.0, 7.0], ObjectKind::Marker(marker))).unwrap();
    for at in [[30.0, 90.0], [34.0, 91.0], [100.0, 10.0]] {
        map.add_object(Seed::new(0), Object::new(at, ObjectKind::Tree(Tree::new("oak")))).unwrap();
    }
    map.set_custom_section(*b"XGAM", Some(b"1")).unwrap();
    let patch = Patch::between(&before, &map);
    let expected = [
        "section XGAM: added",
        "level: 16 vertices from 28,28 to 34,34",
        "level: 1 vertex at 128,128",
        "trees: 1 added at 100,10",
        "trees: 2 added from 30,90 to 34,91",
        r#"markers: "Gold\n" added at -5,7"#,
    ];
    assert_eq!(words(&patch.differences()), expected);
    assert_eq!(patch.packed().differences(), patch.differences());
    assert_eq!(words(&Patch::between(&before, &flat(32, 64)).differences()), ["layout: width 64 → 32"]);

    let marks = ChangeMarks::new(&patch.differences());
    let color = |aspect| ChangeMarks::LEGEND.iter().find(|key| key.0 == aspect).map(|key| key.2);
    let marked = [[15, 15], [63, 63], [0, 3], [20, 20]].map(|[x, z]| marks.color(Cell::new(x, z)));
    assert_eq!(marked, [color(Aspect::Ground), color(Aspect::Ground), color(Aspect::Objects), None]);
    // At four cells a pixel the lone tree is too small to see, but its frame is not.
    let picture = difference_picture(&map, &ContentPack::builtin(), &patch.differences()[3..4], 16);
    assert!(picture.pixels.iter().any(|pixel| pixel[..3] == color(Aspect::Objects).unwrap()));
}

#[test]
fn the_content_hash_follows_what_a_map_holds_and_nothing_else() {
    for_seeds(100, |dice| {
        let mut map = dice.map();
        let mut hash = ContentHash::new(&map);
        for _ in 0..8 {
            let next = if dice.chance(0.1) { dice.map() } else { edited(dice, &map) };
            assert_eq!(hash.value() == hash.update(&next), next == map);
            assert_eq!(hash.value(), ContentHash::new(&Map::from_bytes(&next.to_bytes()).unwrap()).value());
            map = next;
        }
    });
}

#[test]
fn the_content_hash_of_a_stored_map_never_changes() {
    let map = Map::from_bytes(include_bytes!("../fixtures/format-1.rtsmap")).unwrap();
    assert_eq!(format!("{:?}", ContentHash::new(&map)), "430082c855564e3a");
}
