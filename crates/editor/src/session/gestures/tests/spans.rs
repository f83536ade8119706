use highground::prelude::*;

use super::{hint, is_near, places, steps};
use crate::testing::{Editor, flat, made_by};

#[test]
fn a_region_shows_its_bounds_while_it_is_dragged() {
    let mut editor = Editor::on(flat());
    editor.choose("marker.region").point_at([10.1, 19.9]).press().point_at([30.0, 32.0]);
    assert!(editor.shows("20 × 12 m"));
    assert_eq!(editor.map(), &flat());
    assert!(is_near(places(editor.release().map())[0], [20.0, 26.0]));

    editor.wait(1.0).hold("Shift").point_at([14.0, 14.0]).press().point_at([26.0, 30.0]);
    assert_eq!(hint(&editor), "Removes 1 region. Esc cancels");
    assert_eq!(editor.release().map(), &flat());
}

#[test]
fn a_click_where_a_drag_is_needed_says_how() {
    let mut editor = Editor::on(flat());
    editor.choose("marker.region").click_at([20.0, 20.0]);
    assert!(editor.session.message.is_some() && editor.shows("Drag from one corner"));
    assert!(steps(&editor).is_empty());
}

#[test]
fn a_slope_shows_as_it_will_be_with_its_ends_and_angle() {
    let hill = Action::new("height.raise").at([20.0, 32.0]).radius(8.0).strength(1.0).setting("amount", 6);
    let map = made_by(32, [hill]);
    let mut editor = Editor::on(map.clone());
    editor.choose("height.slope").point_at([20.0, 32.0]).press().point_at([44.0, 32.0]);
    assert!(editor.shows("10.0 m") && editor.shows("4.0 m") && editor.shows("14° over 24 m"));
    let shown = editor.session.shown_map().clone();
    assert!(shown != map && editor.map() == &map);
    assert_eq!(editor.release().map(), &shown);
    assert!(editor.session.preview.is_none());
}

#[test]
fn a_slope_across_a_cliff_points_to_the_ramp() {
    let mut editor = Editor::on(made_by(32, [Action::new("cliff.raise").at([20.0, 32.0]).radius(8.0)]));
    editor.choose("height.slope").point_at([20.0, 32.0]).press().point_at([44.0, 32.0]);
    assert!(editor.shows("use a ramp") && !editor.shows("° over"));
}

#[test]
fn taking_another_tool_drops_a_drag_that_has_done_nothing_yet() {
    let mut editor = Editor::on(flat());
    editor.choose("marker.region").point_at([10.0, 20.0]).press().point_at([30.0, 32.0]);
    assert_eq!(editor.choose("height.slope").point_at([40.0, 40.0]).release().map(), &flat());
}
