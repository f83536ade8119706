use bevy::input::mouse::MouseButton::Left;
use bevy_egui::egui::Key;

use super::*;
use crate::input::Event;
use crate::session::pointer::Modifiers;
use crate::session::settings::SideTab;

#[test]
fn a_click_selects_an_object_of_any_kind_and_bare_ground_drops_it() {
    let mut editor = glade();
    let places = [OAK, BOULDER, START, GATE, [42.0, 40.0], ROAD, NOWHERE];
    let names = places.map(|at| editor.click_at(at).selection());
    assert_eq!(names, ["Oak", "Boulder", "Player 1", "Gate", "Zone", "Road", ""]);
    assert!(editor.step_list().is_empty());
}

#[test]
fn a_tree_is_picked_by_its_crown_and_the_status_bar_names_it() {
    let mut editor = glade();
    let crown = editor.session.navigation.pixel(Vec3::new(OAK[0], 8.0, OAK[1])).unwrap();
    assert!(editor.point_at_pixel(crown).shows("Oak: click to select, drag to move"));
    assert_eq!(editor.press().let_go().selection(), "Oak");
    assert!(editor.point_at(NOWHERE).shows("1 tree selected"));
}

#[test]
fn shift_and_ctrl_toggle_and_escape_drops_all() {
    let mut editor = glade();
    editor.click_at(OAK).hold("Shift").click_at(GATE).hold("Ctrl").click_at(BOULDER).click_at(NOWHERE);
    assert_eq!(editor.selection(), "Boulder, Gate, Oak");
    assert_eq!(editor.click_at(OAK).selection(), "Boulder, Gate");
    assert_eq!(editor.hold("").click_at(GATE).selection(), "Gate");
    assert_eq!(editor.key("Esc").selection(), "");
}

#[test]
fn a_box_selects_what_it_holds_and_counts_them_as_it_grows() {
    let mut editor = glade();
    assert!(editor.point_at([3.0, 4.0]).press().point_at([30.0, 24.0]).shows("2 objects"));
    assert_eq!(editor.let_go().selection(), "Oak, Pine");
    let around_boulder = [[16.0, 30.0], [30.0, 42.0]];
    assert_eq!(editor.hold("Shift").drag(&around_boulder).selection(), "Boulder, Oak, Pine");
    assert_eq!(editor.drag(&around_boulder).selection(), "Oak, Pine");
    editor.hold("").point_at([16.0, 30.0]).press().point_at([30.0, 42.0]).key("Esc").let_go();
    assert_eq!(editor.selection(), "Oak, Pine");
}

#[test]
fn a_drag_inside_a_region_draws_a_box_until_the_region_is_selected() {
    let mut editor = glade();
    assert_eq!(editor.drag(&[[41.0, 27.0], [60.0, 4.0]]).selection(), "Gate");
    editor.click_at([42.0, 28.0]).drag(&[[42.0, 28.0], [40.0, 30.0]]);
    assert_eq!(editor.places_of("Zone"), [[46.0, 36.0]]);
}

#[test]
fn undo_brings_deleted_objects_back_selected() {
    let mut editor = glade();
    assert_eq!(editor.click_at(OAK).key("Delete").selection(), "");
    assert_eq!(editor.key("Ctrl+Z").selection(), "Oak");
    assert_eq!(editor.key("Ctrl+Y").selection(), "");
}

#[test]
fn another_tool_puts_the_selection_aside_and_space_goes_to_and_fro() {
    let mut editor = glade();
    editor.click_at(OAK).key("3").key("Delete");
    assert_eq!((editor.selection().as_str(), editor.map().objects().len()), ("", 7));
    assert_eq!(editor.key("Space").selection(), "Oak");
    assert_eq!(editor.key("Space").session.palette.tool, "paint.layer");
}

#[test]
fn f_frames_the_selection() {
    let mut editor = glade();
    let before = editor.session.navigation.camera.distance;
    editor.click_at(GATE).key("F");
    assert!(editor.pixel_of(GATE).distance(editor.session.navigation.middle()) < 2.0);
    assert!(editor.session.navigation.camera.distance < before / 2.0);
}

#[test]
fn the_first_selection_and_a_double_click_show_the_properties() {
    let mut editor = glade();
    assert_eq!(editor.click_at(OAK).session.settings.layout.side_tab, SideTab::Properties);
    assert_eq!(editor.click("History").click_at(PINE).session.settings.layout.side_tab, SideTab::History);
    editor.point_at(BOULDER).press().release().press().release();
    assert_eq!(editor.session.settings.layout.side_tab, SideTab::Properties);
}

#[test]
fn a_whole_forest_is_selected_behind_the_frame_and_keys_wait_for_it() {
    let mut editor = forest(40);
    let down = |key| Event::KeyDown { key, is_repeat: false };
    editor.send(Event::Modifiers(Modifiers { ctrl: true, ..Modifiers::default() })).send(down(Key::A));
    editor.send(Event::Modifiers(Modifiers::default())).send(down(Key::Delete)).settle();
    assert!(editor.map().objects().is_empty() && editor.shows("Deleted 4,000 trees"));
    assert_eq!(editor.key("Ctrl+Z").session.selected().len(), 4000);
    assert!((1000..=3000).contains(&editor.session.selection.dots.selected.len()));

    let [from, to] = [[2.0, 120.0], [128.0, 52.5]].map(|at| Event::Pointer(Some(editor.pixel_of(at))));
    editor.send(from).send(Event::Press(Left)).send(to).send(Event::Release(Left)).settle();
    assert!((800..1400).contains(&editor.session.selected().len()), "{}", editor.session.selected().len());
}

#[test]
fn clicks_go_through_the_badges_that_share_a_spot() {
    let mut editor = glade();
    editor.drag(&[GATE, START]);
    let names = [(); 3].map(|()| editor.click_at(START).selection());
    assert_eq!(names, ["Player 1", "Gate", "Player 1"]);
}
