use highground::map::ObjectKind;

use super::{is_near, steps};
use crate::session::gestures::roads::joints_of;
use crate::testing::{Editor, flat};

const JOINTS: [[f32; 2]; 3] = [[8.0, 20.0], [32.0, 20.0], [56.0, 20.0]];

/// The places and tangents of the joints of the map's one road.
fn joints(editor: &Editor) -> Vec<[[f32; 2]; 2]> {
    let [(_, object)] = Vec::from_iter(editor.map().objects().iter())[..] else { panic!("one road") };
    let ObjectKind::Road(road) = &object.kind else { panic!("a road") };
    joints_of(object.position, road).map(|joint| joint.map(|part| part.as_vec2().to_array())).collect()
}

#[track_caller]
fn assert_joints(editor: &Editor, wanted: &[[f32; 2]]) {
    let found = joints(editor);
    let is_same =
        found.len() == wanted.len() && found.iter().zip(wanted).all(|([at, _], to)| is_near(*at, *to));
    assert!(is_same, "{found:?}");
}

fn drafting() -> Editor {
    let mut editor = Editor::on(flat());
    editor.choose("road.draw");
    JOINTS.into_iter().for_each(|joint| _ = editor.click_at(joint));
    editor
}

fn with_road() -> Editor {
    let mut editor = drafting();
    editor.key("Enter");
    editor
}

#[test]
fn a_road_is_drawn_joint_by_joint_as_one_step() {
    let mut editor = drafting();
    assert!(editor.click_at([56.0, 40.0]).shows("Drawing: 4 joints"));
    assert_eq!(editor.key("Backspace").map(), &flat());
    assert_joints(editor.click("Finish"), &JOINTS);
    assert_eq!(steps(&editor), ["Road"]);
}

#[test]
fn a_double_click_ends_a_road_and_escape_drops_one() {
    let mut editor = drafting();
    editor.point_at([56.0, 40.0]).press().release().press().release();
    assert_eq!(joints(&editor).len(), 4);
    assert_eq!(drafting().key("Escape").key("Enter").map(), &flat());
}

#[test]
fn undo_takes_back_a_joint_of_the_road_that_is_being_drawn() {
    let mut editor = with_road();
    editor.click_at([10.0, 50.0]).click_at([30.0, 50.0]).key("Ctrl+Z");
    assert_eq!(editor.session.drafted_joints().len(), 1);
    assert_joints(&editor, &JOINTS);
}

#[test]
fn a_drag_leaves_a_few_joints_along_its_way() {
    let mut editor = Editor::on(flat());
    let way = Vec::from_iter((0..=12).map(|step| [8.0 + 4.1 * step as f32, 30.0]));
    let joints = joints(editor.choose("road.draw").drag(&way));
    assert!((3..=6).contains(&joints.len()) && is_near(joints[joints.len() - 1][0], way[12]), "{joints:?}");
}

#[test]
fn a_joint_is_dragged_with_a_preview_and_escape_puts_it_back() {
    let mut editor = with_road();
    let before = editor.map().clone();
    editor.point_at(JOINTS[1]).press().point_at([32.0, 40.0]);
    assert!(editor.session.shown_map() != &before && editor.map() == &before);
    assert_eq!(editor.key("Escape").release().wait(1.0).session.shown_map(), &before);
    assert_joints(editor.drag(&[JOINTS[1], [32.0, 40.0]]), &[JOINTS[0], [32.0, 40.0], JOINTS[2]]);
    assert_eq!(steps(&editor).len(), 2);
}

#[test]
fn a_tangent_bends_the_road_until_a_double_click_smooths_it() {
    let mut editor = with_road();
    let [_, usual] = joints(&editor)[1];
    editor.drag(&[[32.0 + usual[0], 20.0], [40.0, 28.0]]);
    assert!(is_near(joints(&editor)[1][1], [8.0, 8.0]));
    editor.press().release().press().release();
    assert!(is_near(joints(&editor)[1][1], usual));
}

#[test]
fn joints_are_inserted_deleted_and_added_at_an_end() {
    let mut editor = with_road();
    assert_eq!(joints(editor.click_at([20.0, 20.0])).len(), 4);
    assert_joints(editor.key("Delete"), &JOINTS);
    editor.click_at(JOINTS[2]).click_at([56.0, 44.0]).key("Enter");
    assert_joints(&editor, &[JOINTS[0], JOINTS[1], JOINTS[2], [56.0, 44.0]]);
    assert_eq!(steps(&editor).len(), 4);
}

#[test]
fn the_chosen_road_is_restyled_or_deleted_from_its_card() {
    let mut editor = with_road();
    let before = editor.map().clone();
    editor.session.palette.settings_mut().insert("width".into(), 8.into());
    assert_ne!(editor.click("Restyle").map(), &before);
    assert!(!editor.key("Escape").shows("Restyle"));
    assert!(
        editor.click_at(JOINTS[1]).click("Delete road").map().objects().is_empty()
            && !editor.shows("Restyle")
    );
}
