use serde_json::Value;

use super::*;
use crate::testing::assert_keeps;

fn clipboard_of(editor: &mut Editor) -> String {
    editor.session.paste_text();
    editor.session.wait_for_all();
    editor.session.selection.clipboard.for_field.take().unwrap()
}

#[test]
fn what_is_copied_is_pasted_under_the_pointer_and_selected() {
    let mut editor = glade();
    assert!(editor.drag(&[[3.0, 4.0], [30.0, 24.0]]).key("Ctrl+C").shows("Copied 2 trees"));
    editor.point_at([20.2, 46.9]).key("Ctrl+V");
    assert_eq!(editor.places_of("Oak"), [[12.0, 16.0], [15.0, 47.0]]);
    assert_eq!((editor.selection(), editor.step_list()), ("Oak, Pine".into(), vec!["Paste"]));
    assert_eq!(editor.session.selection.chosen.middle.to_array(), [20.0, 47.0]);
    assert!(editor.key("Ctrl+V").shows("the same objects stand there already"));
}

#[test]
fn everything_that_is_cut_arrives_whole_in_another_editor() {
    let (mut editor, mut other) = (glade(), Editor::on(flat()));
    let sorted = |editor: &Editor| {
        let mut objects: Vec<_> = editor.map().objects().iter().map(|(_, object)| object.clone()).collect();
        objects.sort_by_key(|object| object.position);
        objects
    };
    let objects = sorted(&editor);
    assert!(editor.key("Ctrl+A").key("Ctrl+X").map().objects().is_empty());
    assert_eq!(editor.step_list(), ["Cut"]);
    other.session.copy_text(clipboard_of(&mut editor));
    assert_eq!(sorted(other.key("Ctrl+Shift+V")), objects);
    assert_eq!(other.session.selected().len(), 7);
}

#[test]
fn a_pasted_object_gets_its_twin() {
    let mut editor = mirrored();
    editor.click_at(OAK).key("Ctrl+C").point_at([20.0, 30.0]).key("Ctrl+V");
    assert_eq!(editor.places_of("Oak")[1..3], [[20.0, 30.0], [44.0, 30.0]]);
    assert_eq!(editor.object().position, Point::new(20.0, 30.0));
}

#[test]
fn foreign_or_damaged_text_gives_a_plain_message_and_changes_nothing() {
    let mut editor = glade();
    assert!(editor.key("Ctrl+V").shows("nothing to paste"));
    let sound = clipboard_of(editor.click_at(OAK).key("Ctrl+C"));
    for (text, message) in [
        ("Dear Ann,".into(), "holds other text"),
        ("[1, 2]".into(), "holds other text"),
        (sound[..sound.len() - 9].into(), "are damaged: EOF while parsing"),
        (sound.replace("tree", "dragon"), "unknown variant `dragon`"),
        (sound.replace("objects\":1", "objects\":2"), "a newer Highground"),
        (sound.replace("\"lift\":0.0", "\"lift\":1e9"), "lift"),
        (sound.replace("12.0", "1e300"), "it must be from"),
        (r#"{"highground-objects":1,"objects":[]}"#.into(), "is empty"),
    ] {
        editor.session.copy_text(text);
        let note = editor.point_at(NOWHERE).key("Ctrl+V").session.message.clone().unwrap();
        assert!(note.is_warning && note.text.contains(message), "{note:?}");
    }
    assert!(editor.step_list().is_empty());
}

#[test]
fn text_fields_copy_cut_and_paste_and_leave_the_map_alone() {
    let mut editor = glade();
    editor.click_at(OAK).click("Outline").click("Search objects").write("pine").key("Ctrl+A").key("Ctrl+X");
    assert_eq!(editor.session.selection.outline.search, "");
    editor.key("Ctrl+V").write(" ").key("Ctrl+A").key("Ctrl+C").key("End").key("Ctrl+V");
    assert_eq!(editor.session.selection.outline.search, "pine pine ");
    assert_eq!((editor.selection(), editor.step_list()), ("Oak".into(), vec![]));
}

#[test]
fn what_the_first_release_copies_is_pasted_whole() {
    let (text, mut editor) = (include_str!("../../../../tests/fixtures/clipboard.json"), Editor::on(flat()));
    editor.session.copy_text(text.into());
    let mut copied: Value =
        serde_json::from_str(&clipboard_of(editor.key("Ctrl+Shift+V").key("Ctrl+C"))).unwrap();
    // The fixture lists them from west to east.
    copied["objects"]
        .as_array_mut()
        .unwrap()
        .sort_by_key(|object| object["position"][0].as_f64().map(f64::to_bits));
    assert_keeps(&copied, &serde_json::from_str(text).unwrap());
}
