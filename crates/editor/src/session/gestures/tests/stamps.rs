use highground::prelude::*;

use super::{is_near, places, steps};
use crate::testing::{Editor, flat, made_by};

/// Holds a stamp of 16 by 8 m, with a tree 6 m east and 2 m south of its middle.
fn with_stamp() -> Editor {
    let tree = Action::new("tree.place").at([24.0, 16.0]).setting("scatter", false);
    let mut editor = Editor::on(made_by(32, [tree]));
    editor.choose("stamp.copy").point_at([10.3, 9.8]).press().point_at([26.0, 18.4]);
    assert!(editor.shows("8 × 4 cells"));
    editor.release().wait(1.0);
    editor
}

#[test]
fn copying_takes_a_stamp_in_hand_and_is_no_step() {
    let mut editor = with_stamp();
    assert!(editor.session.is_placing_stamp() && editor.shows("1 object") && steps(&editor).is_empty());
    editor.point_at([40.0, 40.0]);
    assert!(editor.session.prospect().unwrap().sheet.is_some());
    assert_eq!(editor.session.ghosts().len(), 1);
    assert!(is_near(places(editor.press().release().map())[1], [46.0, 42.0]));
}

#[test]
fn keys_turn_and_mirror_the_stamp_as_it_lies() {
    for (keys, tree) in
        [(&["Period"][..], [38.0, 46.0]), (&["Comma"], [42.0, 34.0]), (&["Period", "N"], [42.0, 46.0])]
    {
        let mut editor = with_stamp();
        keys.iter().for_each(|key| _ = editor.key(key));
        assert!(editor.shows("4 × 8 cells"));
        let trees = places(editor.click_at([40.0, 40.0]).map());
        assert!(is_near(trees[1], tree), "{keys:?}: {trees:?}");
    }
}

#[test]
fn a_saved_stamp_is_loaded_into_another_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grove").with_extension(highground::edit::Stamp::EXTENSION);
    with_stamp().click("Save…").pick_file(folder.path().join("grove"));

    let mut editor = Editor::on(flat());
    assert!(editor.choose("stamp.place").point_at([40.0, 40.0]).shows("There is no stamp to place"));
    editor.click("Load…").pick_file(path).click_at([40.0, 40.0]);
    assert!(is_near(places(editor.map())[0], [46.0, 42.0]));
}

#[test]
fn a_damaged_stamp_is_named_and_the_one_in_hand_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("torn.rtsstamp");
    std::fs::write(&path, "no stamp").unwrap();
    let mut editor = with_stamp();
    editor.click("Load…").pick_file(path);
    assert!(editor.shows("The stamp could not be loaded") && editor.shows("torn.rtsstamp"));
    assert!(editor.click("OK").shows("8 × 4 cells"));
}
