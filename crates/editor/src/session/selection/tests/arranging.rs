use super::*;
use crate::session::selection::kinds::is_locked;

#[test]
fn each_command_is_one_step_with_a_name_of_its_own() {
    let mut editor = glade();
    let before = editor.map().clone();
    editor.click_at(BOULDER).pull(Grip::Along(1), [0.0, 3.0, 0.0]).let_go();
    assert_eq!(editor.key("End").object().lift, Fixed::ZERO);
    assert_eq!(editor.key("Ctrl+R").object().yaw.degrees(), 270.0);
    assert_eq!(editor.key("Ctrl+D").object().position, Point::new(26.0, 38.0));
    assert_eq!(editor.click("Delete").places_of("Boulder"), [[24.0, 36.0]]);
    assert_eq!(editor.step_list(), ["Move", "Snap to ground", "Turn", "Duplicate", "Delete"]);
    (0..5).for_each(|_| _ = editor.key("Ctrl+Z"));
    assert_eq!(editor.map(), &before);
}

#[test]
fn duplicates_get_names_and_players_of_their_own() {
    let mut editor = glade();
    editor.key("Ctrl+A").key("Ctrl+D");
    assert_eq!(editor.selection(), "Boulder, Gate 2, Oak, Pine, Player 2, Road, Zone 2");
}

#[test]
fn a_duplicate_brings_its_twin_and_twins_are_duplicated_once() {
    let mut editor = mirrored();
    editor.click_at(OAK).key("Ctrl+D");
    assert_eq!(editor.places_of("Oak"), [[12.0, 16.0], [14.0, 18.0], [50.0, 18.0], [52.0, 16.0]]);
    assert_eq!(editor.object().position, Point::new(14.0, 18.0));
    assert_eq!(editor.key("Ctrl+Z").key("Ctrl+A").key("Ctrl+D").map().objects().len(), 8);
}

#[test]
fn locked_decor_stays_where_it_is_until_it_is_unlocked() {
    let mut editor = glade();
    assert!(is_locked(editor.click_at(BOULDER).key("Ctrl+L").object()));
    assert!(editor.session.handles().is_empty() && editor.key("Delete").shows("It is locked"));
    editor.drag(&[BOULDER, [30.0, 30.0]]).key("Ctrl+A").key("Delete");
    assert!(editor.shows("Locked, and left alone: 1 object"));
    assert_eq!((editor.map().objects().len(), editor.places_of("Boulder")), (1, vec![[24.0, 36.0]]));
    assert!(!is_locked(editor.click("Unlock").object()));
    assert_eq!(editor.step_list(), ["Lock", "Delete", "Unlock"]);
}

#[test]
fn a_transform_is_handed_from_one_object_to_others() {
    let mut editor = glade();
    assert!(editor.click_at(OAK).key("Ctrl+Alt+V").shows("Copy a transform first"));
    editor.click_at(BOULDER).key("Ctrl+R").pull(Grip::Along(1), [0.0, 1.0, 0.0]).let_go().key("Ctrl+Alt+C");
    editor.drag(&[[3.0, 4.0], [30.0, 24.0]]).key("Ctrl+Alt+V");
    let values = &editor.session.selection.chosen.values;
    assert_eq!((values.yaw.agreed(), values.lift.agreed()), (Some(&270.0), Some(&1.0)));
    assert_eq!((editor.places_of("Oak"), editor.step_list()[2]), (vec![[12.0, 16.0]], "Paste transform"));
}
