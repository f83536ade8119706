//! Starts, bases and resources.

use highground::map::objects::{Decor, Start};

use super::*;

fn rock(is_destructible: bool) -> ObjectKind {
    let mut rock = Decor::new("boulder");
    rock.destructible = is_destructible;
    ObjectKind::Decor(rock)
}

#[test]
fn each_player_has_one_start() {
    assert_clean(&arena(""));
    assert_only(&flat(8, 8), "error start-missing", "players 1 and 2 have no start");
    assert_clean(&after(&flat(2, 2), r#"{"tool":"map.info","settings":{"players":0}}"#));
    assert_only(
        &arena(r#"{"tool":"map.info","settings":{"players":3}}"#),
        "error start-missing",
        "player 3 has",
    );

    let third = arena(r#"{"tool":"marker.start","at":[[80,14]]}"#);
    assert_only(&third, "warning start-surplus at 80,14", "for player 3, on a map for 2 players");
    assert_eq!(fixed(&third).info().players, 3);

    let doubled = with(&arena(""), &ObjectKind::Start(Start::new(0)), [[80.0, 14.0]]);
    assert_only(&doubled, "warning start-surplus at 80,14", "Player 1 has more than one start");
    let misnumbered = after(&doubled, r#"{"tool":"map.info","settings":{"players":3}}"#);
    assert_only(&misnumbered, "error start-missing at 80,14", "while player 3 has none");
    assert_clean(&fixed(&misnumbered));
}

#[test]
fn a_start_needs_room_for_its_hall() {
    let hole = |x| arena(&format!(r#"{{"tool":"ground.hole","at":[[{x},15]],"brush":{{"radius":1}}}}"#));
    assert_only(&hole(17), "error start-ground at 14,14", "because of a hole");
    assert_clean(&hole(19));
    let sunk = arena(r#"{"tool":"ground.hole","at":[[14,14]],"brush":{"radius":9}}"#);
    assert_eq!(found(&sunk), ["error start-ground at 14,14"]);

    let moved = |x| arena(&format!(r#"{{"tool":"marker.start","at":[[{x},40]],"settings":{{"player":0}}}}"#));
    assert_only(&moved(2), "error start-ground at 2,40", "the edge of the map");
    assert_clean(&moved(3));

    let wooded = with(&arena(""), &oak(), [[14.0, 14.0], [20.0, 14.0]]);
    assert_only(&wooded, "error start-ground at 14,14", "no room for the town hall");
    assert_eq!(fixed(&wooded), with(&arena(""), &oak(), [[20.0, 14.0]]));
}

#[test]
fn starts_are_joined_on_foot() {
    let chasm =
        |end| arena(&format!(r#"{{"tool":"ground.hole","at":[[0,60],[{end},60]],"brush":{{"radius":2}}}}"#));
    assert_only(
        &chasm(96),
        "error start-cut-off at 82,82",
        "from the start of player 2 to the start of player 1",
    );
    assert_clean(&chasm(92));

    let gap = [[95.0, 60.0], [94.0, 60.0]];
    assert_eq!(found(&with(&chasm(92), &rock(false), gap)), ["error start-cut-off at 82,82"]);
    assert_clean(&with(&chasm(92), &rock(true), gap));
}

#[test]
fn the_hall_fits_at_each_base() {
    let base = |z| {
        arena(&format!(
            r#"{PLATEAU}
            {RAMP}
            {{"tool":"marker.base","at":[[48,{z}]],"settings":{{"yaw":0}}}}"#
        ))
    };
    assert_only(&base(32), "warning base-misfit at 48,32", "because of a wall");
    assert_clean(&base(31));
    assert_clean(&with(&base(31), &rock(true), [[48.0, 31.0]]));

    let main = arena(r#"{"tool":"marker.base","at":[[14,14]]}"#);
    assert_clean(&main);
    assert_eq!(found(&with(&main, &rock(true), [[14.0, 14.0]])), ["error base-misfit at 14,14"]);
    assert_eq!(fixed(&with(&main, &oak(), [[16.0, 13.0]])), main);
}

#[test]
fn resources_that_nothing_reaches_are_one_finding_with_their_plateau() {
    let base = r#"{"tool":"marker.base","at":[[48,52]],"settings":{"yaw":0,"layout":"crystals"}}"#;
    let cut_off = findings(&arena(&format!("{PLATEAU}\n{base}")));
    assert_eq!((cut_off.len(), cut_off[0].code), (1, "resource-unreached"));
    assert!(cut_off[0].message.ends_with("or to 9 more near it."), "{}", cut_off[0]);
    assert_clean(&arena(&format!("{PLATEAU}\n{RAMP}\n{base}")));

    // It is not harvested from the foot of the wall that it stands on.
    let at_the_edge = r#"{"tool":"marker.base","at":[[48,47]],"settings":{"yaw":0}}"#;
    assert_eq!(found(&arena(&format!("{PLATEAU}\n{at_the_edge}"))), ["warning resource-unreached at 48,37"]);
}
