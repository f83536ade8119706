use highground::prelude::*;

use super::{hint, steps};
use crate::session::gestures::figures::Look;
use crate::testing::{Editor, flat, made_by};

fn plateau() -> Map {
    made_by(32, [Action::new("cliff.raise").at([20.0, 16.0]).at([44.0, 16.0]).radius(11.0)])
}

#[test]
fn a_flood_shows_its_shore_before_the_click() {
    let pit = Action::new("cliff.raise").at([32.0, 32.0]).radius(10.0).inverted();
    let mut editor = Editor::on(made_by(32, [pit]));
    editor.choose("water.fill").point_at([32.0, 32.0]);
    assert!(hint(&editor).starts_with("Floods"), "{}", hint(&editor));
    let sheet = editor.session.prospect().unwrap().sheet.clone().unwrap();
    assert!(!sheet.edge.is_empty());
    for shore in sheet.edge.as_flattened() {
        let reach = (shore.x - 32.0).hypot(shore.z - 32.0);
        assert!((8.0..13.0).contains(&reach) && (shore.y - 3.2).abs() < 0.01, "{shore}");
    }
    assert!(editor.press().release().map().surface().water([32.0, 32.0]).is_some());
}

#[test]
fn a_ramp_shows_in_the_wall_that_it_would_cut() {
    let mut editor = Editor::on(plateau());
    editor.choose("cliff.stair").point_at([32.0, 50.0]);
    assert!(editor.session.prospect().unwrap().is_refused && editor.shows("Does nothing"));
    let sheet = editor.point_at([32.0, 29.0]).session.prospect().unwrap().sheet.clone().unwrap();
    let heights = sheet.corners.iter().map(|corner| corner[1]);
    assert!(heights.clone().any(|y| y < 4.5) && heights.clone().any(|y| y > 5.5));
    assert!(sheet.corners.iter().all(|[x, _, z]| (x - 32.0).abs() < 8.0 && (z - 27.0).abs() < 8.0));
}

#[test]
fn a_base_that_does_not_fit_is_red_and_says_so() {
    let mut editor = Editor::on(plateau());
    let ghosts = editor.choose("marker.base").point_at([32.0, 44.0]).session.ghosts();
    assert!(ghosts.iter().any(|ghost| ghost.look == Look::Hall) && ghosts.len() > 1);
    assert!(ghosts.iter().all(|ghost| !ghost.is_refused));
    assert!(hint(&editor).starts_with("Places 1 base with"), "{}", hint(&editor));

    let ghosts = editor.point_at([32.0, 28.0]).session.ghosts();
    assert!(ghosts.iter().any(|ghost| ghost.look == Look::Hall && ghost.is_refused));
    assert!(editor.session.tool_hint().unwrap().is_warning);
}

#[test]
fn a_start_goes_into_the_middle_of_a_base_and_its_copy_to_the_next_player() {
    let mut editor = Editor::on(flat());
    editor.session.palette.symmetry = Symmetry::Rotate2;
    editor.choose("marker.base").click_at([16.0, 16.0]).choose("marker.start").point_at([18.0, 17.0]);
    assert_eq!(hint(&editor), "Places the starts of players 1 and 2");
    editor.click_at([18.0, 17.0]);
    let starts = editor
        .map()
        .objects()
        .starts()
        .map(|(player, _, start)| (player, start.position.to_vec2().to_array()));
    assert_eq!(
        Vec::from_iter(starts.collect::<std::collections::BTreeMap<_, _>>()),
        [(0, [16.0; 2]), (1, [48.0; 2])]
    );
    assert_eq!(steps(&editor), ["Base", "Start location"]);
}

#[test]
fn a_second_click_is_not_shown_as_refused_until_the_pointer_moves() {
    let mut editor = Editor::on(flat());
    editor.choose("marker.base").click_at([32.0, 32.0]);
    assert!(editor.session.ghosts().is_empty() && !editor.session.tool_hint().unwrap().is_warning);
    assert!(!editor.point_at([34.0, 34.0]).session.ghosts().is_empty());
}
