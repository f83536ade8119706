use highground::map::{LayerId, Rect, Site};
use highground::prelude::*;

use crate::random::for_seeds;
use crate::text_maps::flat;

#[test]
fn a_patch_turns_one_map_into_the_other_and_back() {
    for_seeds(150, |dice| {
        let before = dice.map();
        let mut after = if dice.chance(0.1) { dice.map() } else { before.clone() };
        (0..dice.below(8)).for_each(|_| dice.change(&mut after));
        let (patch, mut map) = (Patch::between(&before, &after), before.clone());
        assert_eq!(patch.is_empty(), before.to_bytes() == after.to_bytes());
        patch.apply(&mut map).unwrap();
        assert!(map.to_bytes() == after.to_bytes());
        patch.reversed().apply(&mut map).unwrap();
        assert!(map.to_bytes() == before.to_bytes());
    });
}

#[test]
fn a_patch_says_where_and_leaves_other_edits_alone() {
    let (ours, theirs) = (Vertex::new(20, 5), Vertex::new(21, 5));
    let (mut after, mut other) = (flat(64, 64), flat(64, 64));
    after.set(&layers::LEVEL, ours, Level(3)).unwrap();
    other.set(&layers::LEVEL, theirs, Level(4)).unwrap();
    let patch = Patch::between(&flat(64, 64), &after);
    assert_eq!(patch.changed_cells().collect::<Vec<_>>(), [(&LayerId::Level, Rect::new([19, 4], [21, 6]))]);
    patch.apply(&mut other).unwrap();
    assert_eq!([ours, theirs].map(|at| other.get(&layers::LEVEL, at)), [Some(Level(3)), Some(Level(4))]);
    assert!(patch.apply(&mut flat(32, 32)).is_err());
}

#[test]
fn a_clone_keeps_its_own_surface_whichever_is_read_first() {
    for_seeds(60, |dice| {
        let original = dice.ground();
        original.surface().height(dice.place(&original));
        let mut edited = original.clone();
        (0..6).for_each(|_| dice.change(&mut edited));
        let mut maps = [original, edited];
        maps.rotate_left(dice.below(2));
        for map in maps {
            let fresh = Map::from_bytes(&map.to_bytes()).unwrap();
            assert!(
                map.layout()
                    .cells()
                    .sites()
                    .all(|cell| map.surface().cell(cell) == fresh.surface().cell(cell))
            );
        }
    });
}

#[test]
fn a_custom_layer_comes_with_its_first_value_and_keeps_its_shape() {
    let (mut map, creep, cell) = (flat(8, 8), layers::custom_on_cells("creep", 7u16), Cell::new(1, 2));
    assert_eq!(map.get(&creep, cell), Some(7));
    map.set(&creep, cell, 300).unwrap();
    assert!(map.set(&layers::custom_on_cells("creep", 0u8), cell, 1).is_err());
    map.set(&creep, cell, 7).unwrap();
    assert_eq!(map.layers().count(), 8);
}
