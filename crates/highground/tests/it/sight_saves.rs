//! Explored fog as bytes, and the hash that lockstep games compare.

use highground::map::Seed;
use highground::map::objects::Tree;
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::sight::{BLUE, assert_fog, cells_of, looked};
use crate::sight_random::sight_pack;
use crate::text_maps::{flat, pathing, scripted};

/// Some viewers that have each been in a few places, under changing alliances.
fn played(dice: &mut Dice, pathing: &Pathing) -> (Fog, Vec<Viewer>) {
    let mut fog = Fog::new(pathing);
    let ids: Vec<_> = (0..6).map(|_| fog.add_viewer(dice.viewer(pathing.map()))).collect();
    for _ in 0..4 {
        ids.iter().for_each(|&id| fog.move_viewer(id, dice.place(pathing.map())));
        let [one, other] = [0; 2].map(|_| dice.viewer(pathing.map()).team);
        fog.set_allied(one, other, dice.chance(0.7));
        fog.update(pathing);
    }
    let viewers = ids.iter().map(|&id| fog.viewer(id).unwrap()).collect();
    (fog, viewers)
}

/// A body with its checksum, as `docs/fog.md` gives it.
fn sealed(body: &[u8]) -> Vec<u8> {
    let checksum = body.iter().copied().fold(Seed::new(0), Seed::with).bits();
    [body, &checksum.to_le_bytes()].concat()
}

/// Version 1 for 3 × 2 cells: team 0 has explored the first two cells of the second row.
fn version_1() -> Vec<u8> {
    let rows = [[0, 0, 0b11, 0].as_slice(), &[0; 28]].concat();
    [b"HGFG\x01\0\x03\0\x02\0".as_slice(), &[0, 0, 0, 3], &rows, &[2, 2, 2]].concat()
}

#[test]
fn a_restored_game_goes_on_as_the_saved_one_does() {
    for_seeds(60, |dice| {
        let pathing = Pathing::new(&dice.map(), sight_pack());
        let (mut fog, viewers) = played(dice, &pathing);
        let mut restored = looked(&pathing, []);
        let stranger = restored.add_viewer(dice.viewer(pathing.map()));
        restored.update(&pathing);
        restored.remove_viewer(stranger);
        restored.restore_explored(&fog.save_explored()).unwrap();
        viewers.into_iter().rev().for_each(|viewer| _ = restored.add_viewer(viewer));
        for (one, other) in Team::all().flat_map(|one| Team::all().map(move |other| (one, other))) {
            restored.set_allied(one, other, fog.are_allied(one, other));
        }
        for ally in Team::all().take(3) {
            [&mut fog, &mut restored].into_iter().for_each(|fog| fog.update(&pathing));
            assert!(Team::all().all(|team| cells_of(&fog, team) == cells_of(&restored, team)));
            assert_eq!(fog.lockstep_hash(), restored.lockstep_hash());
            assert_eq!(fog.save_explored(), restored.save_explored());
            [&mut fog, &mut restored].into_iter().for_each(|fog| fog.set_allied(BLUE, ally, true));
        }
    });
}

#[test]
fn version_1_is_read_and_written_as_the_manual_gives_it() {
    let pathing = pathing(&flat(3, 2));
    let mut fog = Fog::new(&pathing);
    fog.restore_explored(&sealed(&version_1())).unwrap();
    assert_fog(&fog, BLUE, "### ###");
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "### --#");
    assert_eq!(fog.save_explored(), sealed(&version_1()));
}

/// It has planes of every form, a cliff's foot, and a cell that only a former ally saw.
#[test]
fn fog_saved_in_version_1_is_restored() {
    let (bytes, pathing) = (include_bytes!("../fixtures/fog-1.bin"), pathing(&flat(20, 18)));
    let mut fog = Fog::new(&pathing);
    fog.restore_explored(bytes).unwrap();
    fog.update(&pathing);
    for team in Team::all() {
        fog.read(team, fog.cells(), |Cell { x, z }, sight| {
            let is_explored =
                matches!((team.number(), x, z), (0, ..16, ..16) | (0, 16 | 17, 0) | (15, 19, 17));
            assert_eq!(sight == Sight::Explored, is_explored, "{x}, {z} for {team:?}");
        });
    }
    assert_eq!(fog.save_explored(), bytes);
}

#[test]
fn wrong_bytes_are_refused_with_their_cause_and_change_nothing() {
    let pathing = pathing(&flat(3, 2));
    let mut fog = looked(&pathing, [Viewer::new(BLUE, [1.0, 1.0], 0.0)]);
    let hash = fog.lockstep_hash();
    let with = |index: usize, byte: u8| {
        let mut body = version_1();
        body[index] = byte;
        sealed(&body)
    };
    let damaged_tile = "the explored fog has a damaged tile at byte 10";
    let cases = [
        (Vec::new(), "the bytes are not explored fog: they do not start with HGFG"),
        (version_1(), "the explored fog is damaged or cut short"),
        (with(4, 2), "the explored fog is in version 2, but this release reads only up to 1"),
        (with(6, 4), "the explored fog is for a map of 4 × 2 cells, not of 3 × 2"),
        (with(10, 16), damaged_tile),
        (with(11, 1), damaged_tile),
        (with(13, 4), damaged_tile),
        (with(14, 0b1000), damaged_tile),
        (with(48, 1), damaged_tile),
        (sealed(&version_1()[..30]), damaged_tile),
        (
            sealed(&[&version_1(), &version_1()[10..]].concat()),
            "the explored fog has a damaged tile at byte 49",
        ),
    ];
    for (bytes, expected) in cases {
        assert_eq!(fog.restore_explored(&bytes).unwrap_err().to_string(), expected);
    }
    fog.update(&pathing);
    assert_eq!(fog.lockstep_hash(), hash);
}

#[test]
fn any_damage_is_refused_and_none_panics_even_under_a_right_checksum() {
    for_seeds(20, |dice| {
        let pathing = Pathing::new(&dice.map(), sight_pack());
        let mut fog = played(dice, &pathing).0;
        let saved = fog.save_explored();
        for index in (0..200).map(|_| dice.below(saved.len())).chain(0..20) {
            let mut damaged = saved.clone();
            damaged[index] ^= 1 << (index % 8);
            assert!(
                fog.restore_explored(&damaged).is_err() && fog.restore_explored(&saved[..index]).is_err()
            );
            for body in [&damaged[..saved.len() - 8], &saved[..index]] {
                if fog.restore_explored(&sealed(body)).is_ok() {
                    fog.update(&pathing);
                }
            }
        }
    });
}

/// A change to this hash puts old replays and players on other releases out of step.
#[test]
fn the_hash_of_a_played_game_is_pinned() {
    let mut map = scripted(
        r#"{"tool":"cliff.raise","at":[[20,20],[40,24]],"brush":{"radius":9}}
           {"tool":"cliff.ramp","at":[[20,29]],"brush":{"radius":4}}
           {"tool":"pathing.paint","at":[[50,50]],"brush":{"radius":4},"settings":{"effect":"blocks-sight"}}"#,
    );
    let mut dice = Dice::new(5);
    dice.add_bridge(&mut map);
    for _ in 0..25 {
        let tree = ObjectKind::Tree(Tree::new("pine"));
        map.add_object(dice.seed(), Object::new(dice.point(map.layout()), tree)).unwrap();
    }
    let pathing = pathing(&map);
    let mut fog = played(&mut dice, &pathing).0;
    assert_eq!(fog.lockstep_hash(), 9_872_080_751_520_150_609);

    let hash = fog.lockstep_hash();
    fog.set_allied(Team::new(7).unwrap(), Team::new(8).unwrap(), true);
    assert_eq!(fog.lockstep_hash(), hash);
    fog.update(&pathing);
    assert_ne!(fog.lockstep_hash(), hash);
}
