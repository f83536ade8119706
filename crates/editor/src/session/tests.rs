use highground::prelude::*;

use crate::testing::{Editor, flat};

#[test]
fn a_whole_map_action_is_one_step_and_can_be_cancelled() {
    let mut editor = Editor::on(flat());
    editor.session.apply(Action::new("map.noise"));
    assert_eq!(editor.settle().session.document.undo_name(), Some("Hills"));
    let hills = editor.map().clone();

    editor.session.apply(Action::new("map.erode"));
    editor.session.escape();
    assert_eq!((editor.settle().map().clone(), editor.session.document.undo_name()), (hills, Some("Hills")));
}

#[test]
fn the_menu_undoes_a_step_by_its_name() {
    let mut editor = Editor::on(flat());
    editor.key("2").click_at([20.0, 20.0]);
    assert_ne!(editor.map(), &flat());
    assert_eq!(editor.click("Edit").click("Undo Raise cliff").map(), &flat());
}
