use serde_json::{Value, json};

use crate::testing::{Editor, flat};

fn setting(editor: &mut Editor, name: &str) -> Value {
    editor.session.palette.settings_mut().get(name).cloned().unwrap_or_default()
}

#[test]
fn a_click_picks_a_layer_and_the_brush_paints_it() {
    let mut editor = Editor::on(flat());
    editor.choose("paint.layer").click("Sand").click_at([32.0, 32.0]);
    assert_eq!(setting(&mut editor, "layer"), 3);
    assert!(editor.session.document.has_unsaved_changes());
}

#[test]
fn a_click_picks_one_tree_and_ctrl_or_shift_makes_a_mix() {
    let mut editor = Editor::on(flat());
    assert!(editor.choose("tree.place").shows("3 of 9"));
    assert_eq!(setting(editor.click("Pine"), "prototypes"), json!(["pine"]));
    editor.hold("Ctrl").click("Oak").hold("Shift").click("Willow").click("Pine");
    assert_eq!(setting(&mut editor, "prototypes"), json!(["oak", "willow"]));
    assert!(editor.hold("").click("All kinds").shows("9 of 9"));
    assert_eq!(setting(editor.click("Usual mix"), "prototypes"), Value::Null);
}

#[test]
fn an_eraser_starts_with_every_kind() {
    let mut editor = Editor::on(flat());
    assert!(editor.choose("tree.erase").shows("9 of 9") && !editor.shows("Usual mix"));
    assert_eq!(setting(editor.click("Oak").click("All kinds"), "prototypes"), Value::Null);
}

#[test]
fn decor_is_found_by_name_and_by_category() {
    let mut editor = Editor::on(flat());
    editor.choose("decor.place").click("Search").write("BRIDGE");
    assert!(editor.shows("Stone bridge") && !editor.shows("Boulder"));
    editor.key("Ctrl+A").key("Backspace").click("All").click("Fences").click("All these");
    assert_eq!(setting(&mut editor, "prototypes"), json!(["fence", "palisade", "stone-wall"]));
}

#[test]
fn what_another_pack_had_is_dropped_from_a_mix() {
    let mut editor = Editor::on(flat());
    editor
        .choose("tree.place")
        .session
        .palette
        .settings_mut()
        .insert("prototypes".into(), json!(["baobab", "OAK"]));
    assert_eq!(setting(editor.settle(), "prototypes"), json!(["OAK"]));
    assert!(editor.shows("1 of 9"));
}
