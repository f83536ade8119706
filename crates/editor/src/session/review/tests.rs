use bevy::math::Vec2;
use highground::prelude::*;

use crate::testing::{Editor, flat, made_by};

fn starts() -> Action {
    Action::new("marker.start").at([12.0, 32.0]).symmetry(Symmetry::MirrorX)
}

fn invisible_wall(at: [f64; 2]) -> Action {
    Action::new("pathing.paint").at(at).radius(3.0)
}

fn codes(editor: &Editor) -> Vec<&'static str> {
    editor.session.review.report.as_ref().unwrap().findings.iter().map(|finding| finding.code).collect()
}

/// The ground in the middle of the view.
fn looked_at(editor: &mut Editor) -> Vec2 {
    editor.point_at_pixel(editor.session.navigation.middle()).session.pointer.hover.unwrap()
}

#[test]
fn findings_follow_the_map() {
    let mut editor = Editor::on(flat());
    assert!(editor.shows("No starts yet"));
    editor.session.palette.symmetry = Symmetry::MirrorX;
    assert!(editor.click("Place starts").click_at([12.0, 32.0]).shows("No findings"));
    editor.choose("pathing.paint").click_at([32.0, 14.0]);
    assert!(editor.shows("1 finding") && editor.shows("1 warning"));
    assert!(editor.key("Ctrl+Z").shows("The map is ready to play"));
}

#[test]
fn a_click_flies_to_a_finding_and_fix_is_one_step() {
    let map = made_by(32, [starts(), invisible_wall([40.0, 12.0])]);
    let mut editor = Editor::on(map.clone());
    let message = editor.session.review.report.as_ref().unwrap().findings[0].message.clone();
    assert!(looked_at(editor.click(&message)).distance(Vec2::new(40.0, 12.0)) < 2.0);
    assert!(editor.session.review.pinned.is_some());
    assert!(editor.click("Fix").shows("No findings") && editor.session.review.pinned.is_none());
    assert_eq!(editor.key("Ctrl+Z").map(), &map);
}

#[test]
fn fix_all_lists_its_changes_and_makes_them_as_one_step() {
    let map = made_by(32, [starts(), invisible_wall([40.0, 12.0]), invisible_wall([24.0, 52.0])]);
    let mut editor = Editor::on(map.clone());
    assert_eq!(editor.click("Fix all…").click("Cancel").map(), &map);
    assert!(codes(editor.click("Fix all…").click("Make These Changes")).is_empty());
    assert_eq!(Vec::from_iter(editor.session.document.step_names()), ["Fix all"]);
}

#[test]
fn fix_all_needs_no_panel() {
    let mut editor = Editor::on(made_by(32, [starts()]));
    editor.session.settings.layout.shows_side = false;
    assert!(editor.settle().run("map.fix-all").shows("No finding has a fix"));
    editor.choose("pathing.paint").click_at([32.0, 14.0]).run("map.fix-all").key("Enter");
    assert_eq!(editor.session.document.undo_name(), Some("Fix all"));
}

#[test]
fn a_finding_is_accepted_and_reopened() {
    let map = made_by(32, [starts(), invisible_wall([40.0, 12.0])]);
    let mut editor = Editor::on(map.clone());
    assert!(editor.click("Accept").shows("No findings"));
    assert_eq!(codes(editor.click("Accepted as intended (1)").click("Reopen")), ["invisible-wall"]);
    assert_eq!(editor.map(), &map);
}

#[test]
fn a_finding_about_symmetry_leads_to_its_cure() {
    let declaration = Action::new("map.info").setting("symmetry", "rotate2");
    let mut editor =
        Editor::on(made_by(32, [declaration, starts(), Action::new("height.raise").at([14.0, 12.0])]));
    assert_eq!(codes(&editor), ["asymmetric-ground"]);
    editor.session.palette.symmetry = Symmetry::None;
    assert!(codes(editor.click("Symmetrize…").click("Apply")).is_empty());
    assert_eq!(editor.map().info().symmetry, Symmetry::Rotate2);
}

#[test]
fn fairness_falls_with_a_lopsided_edit_and_says_why() {
    let mut editor = Editor::on(made_by(32, [starts()]));
    assert!(editor.click("Fairness").shows("Fairness 1.00") && editor.shows("40 m on foot"));
    editor.choose("ground.hole").drag(&[[6.0, 10.0], [24.0, 10.0]]);
    assert!(editor.shows("Fairness 0.") && editor.shows("What lowers it"));
}

#[test]
fn a_click_in_the_history_goes_back_and_forward() {
    let mut editor = Editor::on(flat());
    let plateau = editor.choose("cliff.raise").click_at([20.0, 20.0]).map().clone();
    editor.choose("tree.place").click_at([40.0, 40.0]).choose("marker.point").click_at([40.0, 20.0]);
    let last = editor.choose("water.erase").click("History").map().clone();
    let mut travel = |step| {
        editor.click(step);
        while editor.session.review.destination.is_some() {
            editor.frame(0.0);
        }
        editor.map().clone()
    };
    assert_eq!(travel("Raise cliff"), plateau);
    assert_eq!(travel("Beginning"), flat());
    assert_eq!(travel("Marker"), last);
}

#[test]
fn the_minimap_follows_the_map_and_undo() {
    let mut editor = Editor::on(flat());
    let picture = |editor: &Editor| editor.session.review.minimap.image.as_ref().unwrap().pixels.clone();
    let bare = picture(&editor);
    assert!(picture(editor.choose("water.paint").click_at([20.0, 20.0])) != bare);
    assert!(picture(editor.key("Ctrl+Z")) == bare);
}

#[test]
fn a_click_on_the_minimap_moves_the_view_there() {
    let mut editor = Editor::on(made_by(32, [starts()]));
    let (before, side) = (editor.map().clone(), editor.session.navigation.view.max.x);
    let (_, badge) = editor.texts.iter().find(|(text, area)| text == "2" && area.left() > side).unwrap();
    editor.point_at_pixel(Vec2::new(badge.center().x, badge.center().y)).press().release();
    assert!(looked_at(&mut editor).distance(Vec2::new(52.0, 32.0)) < 1.0);
    assert_eq!(editor.map(), &before);
}

#[test]
fn nothing_is_checked_during_a_stroke() {
    let mut editor = Editor::on(made_by(32, [starts()]));
    editor.choose("pathing.paint").point_at([32.0, 14.0]).press().point_at([36.0, 14.0]);
    assert!(codes(&editor).is_empty());
    assert_eq!(codes(editor.release()), ["invisible-wall"]);
}

#[test]
fn all_of_it_sleeps_while_nothing_changes() {
    let mut editor = Editor::on(made_by(32, [starts(), invisible_wall([40.0, 12.0])]));
    editor.key("P").key("Shift+P").key("I").run("overlay.territories").choose("tree.place");
    editor.point_at([30.0, 40.0]).wait(30.0).session.alarm = None;
    editor.frame(1.0);
    assert_eq!((editor.session.alarm, editor.session.jobs.all().count()), (None, 0));
}

#[test]
fn a_very_large_map_is_checked_only_on_request() {
    let mut editor = Editor::on(made_by(1040, []));
    assert!(editor.shows("Not checked") && editor.session.review.report.is_none());
    assert!(editor.key("F7").shows("No starts yet"));
    editor.session.apply(invisible_wall([40.0, 12.0]));
    assert!(editor.settle().shows("Not checked"));
}
