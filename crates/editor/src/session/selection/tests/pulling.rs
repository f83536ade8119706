use bevy::math::IVec3;
use highground::map::objects::RegionShape;

use super::*;
use crate::session::selection::bodies::half_size;
use crate::session::selection::changes::Change;

fn shape_of(object: &Object) -> RegionShape {
    let ObjectKind::Region(region) = &object.kind else { panic!("{object:?} is no region") };
    region.shape
}

#[test]
fn dragging_an_object_previews_the_move_and_makes_one_step_of_it() {
    let mut editor = glade();
    let before = editor.map().clone();
    editor.point_at(BOULDER).press().point_at([26.0, 35.0]).point_at([29.2, 33.1]);
    assert!(editor.shows("5 m east, 3 m north"));
    assert_eq!((editor.places_of("Boulder"), editor.map()), (vec![[29.0, 33.0]], &before));
    editor.let_go();
    assert_eq!((editor.places_of("Boulder"), editor.step_list()), (vec![[29.0, 33.0]], vec!["Move"]));
    assert!(editor.session.preview.is_none());
    assert_eq!(editor.key("Ctrl+Z").map(), &before);
}

#[test]
fn escape_or_undo_cancels_a_drag() {
    for key in ["Esc", "Ctrl+Z"] {
        let mut editor = glade();
        editor.point_at(BOULDER).press().point_at([30.0, 30.0]).key(key).point_at([32.0, 30.0]).let_go();
        assert_eq!((editor.places_of("Boulder"), editor.step_list()), (vec![[24.0, 36.0]], vec![]), "{key}");
    }
}

#[test]
fn an_arrow_moves_along_its_axis_alone_and_ctrl_stops_the_snapping() {
    let mut editor = glade();
    editor.click_at(BOULDER).pull(Grip::Along(0), [3.3, 0.0, 0.0]).let_go();
    editor.pull(Grip::Along(1), [0.0, 2.2, 0.0]).let_go();
    assert_eq!((editor.places_of("Boulder"), editor.object().lift), (vec![[27.0, 36.0]], Fixed::whole(2)));
    editor.pull(Grip::Along(2), [0.0, 0.0, 2.5]).hold("Ctrl").let_go().hold("");
    assert_eq!(editor.places_of("Boulder"), [[27.0, 38.5]]);
    editor.key("J").pull(Grip::Along(2), [0.0, 0.0, -1.25]).let_go();
    assert_eq!((editor.places_of("Boulder"), editor.step_list()), (vec![[27.0, 37.25]], vec!["Move"; 4]));
}

#[test]
fn local_axes_turn_with_the_object() {
    let mut editor = glade();
    editor.click_at(BOULDER).key("Ctrl+R").click("Local axes");
    // It faces west now.
    editor.pull(Grip::Along(2), [-4.0, 0.0, 0.0]).let_go();
    assert_eq!(editor.places_of("Boulder"), [[20.0, 36.0]]);
}

#[test]
fn the_ring_turns_in_steps_about_the_middle_of_the_selection() {
    let mut editor = glade();
    editor.drag(&[[3.0, 4.0], [30.0, 24.0]]).key("X");
    let arm = editor.session.handle_axes().unwrap().arm;
    assert!(editor.pull(Grip::Turn, [arm, 0.0, -0.95 * arm]).shows("90° anticlockwise"));
    editor.let_go();
    assert_eq!([editor.places_of("Oak"), editor.places_of("Pine")], [[[17.0, 21.0]], [[17.0, 11.0]]]);
    assert_eq!(editor.step_list(), ["Turn"]);
}

#[test]
fn the_middle_knob_scales_and_the_others_stretch() {
    let mut editor = glade();
    let knob = editor.click_at(BOULDER).key("C").knob(Grip::Scale);
    assert!(editor.point_at_pixel(knob).press().point_at_pixel(knob + Vec2::X * 100.0).shows("200%"));
    let arm = editor.let_go().session.handle_axes().unwrap().arm;
    editor.pull(Grip::Stretch(1), [0.0, arm / 2.0, 0.0]).let_go();
    assert_eq!(editor.object().scale(), [2, 3, 2].map(Fixed::whole));
    assert_eq!(editor.step_list(), ["Scale", "Stretch"]);
}

#[test]
fn a_region_is_resized_by_its_bounds_and_its_far_sides_stay() {
    let mut editor = glade();
    assert!(
        editor.click_at(ZONE).pull(Grip::Bound(IVec3::new(-1, 0, 1)), [-4.2, 0.0, 2.1]).shows("24 × 22 m")
    );
    editor.let_go();
    assert_eq!(half_size(shape_of(editor.object())).to_array(), [12.0, 0.0, 11.0]);
    assert_eq!((editor.places_of("Zone"), editor.step_list()), (vec![[46.0, 35.0]], vec!["Resize"]));
    // A side stops before it would pass the other.
    editor.pull(Grip::Bound(IVec3::X), [-40.0, 0.0, 0.0]).let_go();
    assert_eq!(editor.places_of("Zone"), [[34.5, 35.0]]);
}

#[test]
fn a_box_grows_from_its_floor_and_a_sphere_by_its_radius() {
    let mut editor = glade();
    editor.click_at(ZONE).session.change_selection(Change::set("Shape").with("shape", "box"));
    editor.settle().session.change_selection(Change::set("Size").with("size", [20, 10, 20]));
    editor.settle().pull(Grip::Bound(IVec3::Y), [0.0, 4.0, 0.0]).let_go();
    assert_eq!((half_size(shape_of(editor.object())).y, editor.object().lift), (7.0, Fixed::whole(7)));
    editor.session.change_selection(Change::set("Shape").with("shape", "sphere"));
    editor.settle().pull(Grip::Rim(IVec3::NEG_X), [-3.0, 0.0, 0.0]).let_go();
    assert_eq!(shape_of(editor.object()), RegionShape::Sphere { radius: Fixed::whole(13) });
}

#[test]
fn twins_follow_and_the_one_in_hand_leads() {
    let mut editor = mirrored();
    editor.drag(&[[12.0, 44.0], [15.0, 42.0]]);
    assert_eq!(editor.places_of("Boulder"), [[15.0, 42.0], [49.0, 42.0]]);
    editor.key("Ctrl+A").drag(&[[49.0, 42.0], [53.0, 42.0]]);
    assert_eq!(editor.places_of("Boulder"), [[11.0, 42.0], [53.0, 42.0]]);
    assert_eq!(editor.places_of("Oak"), [[8.0, 16.0], [56.0, 16.0]]);
}

#[test]
fn a_forest_is_moved_with_no_preview_of_the_map() {
    let mut editor = forest(25);
    editor.key("Ctrl+A").pull(Grip::Along(2), [0.0, 0.0, 20.0]);
    assert!(editor.shows("20 m south") && editor.session.preview.is_none());
    assert_eq!(editor.let_go().places_of("Birch")[0], [4.0, 24.0]);
}

#[test]
fn a_move_stops_where_the_first_object_meets_the_edge_of_the_map() {
    let mut editor = glade();
    editor.drag(&[[3.0, 4.0], [30.0, 24.0]]).drag(&[OAK, [-2.0, 18.0]]);
    assert_eq!([editor.places_of("Oak"), editor.places_of("Pine")], [[[0.0, 18.0]], [[10.0, 18.0]]]);
}
