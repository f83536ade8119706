use std::fs;
use std::path::Path;

use highground::prelude::Map;

use crate::testing::{Editor, flat};

fn editor_in(folder: &Path) -> Editor {
    let mut editor = Editor::on(flat());
    editor.session.settings.maps_folder = Some(folder.into());
    editor
}

#[test]
fn a_name_and_enter_save_into_the_maps_folder_which_is_made_for_it() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("Highground/Maps");
    editor_in(&folder).key("Ctrl+S").write("duel v1.2").key("Enter");
    assert_eq!(Map::load(folder.join("duel v1.2.rtsmap")).unwrap(), flat());
}

#[test]
fn a_file_is_replaced_only_after_a_second_enter() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut editor) = (folder.path().join("duel.rtsmap"), editor_in(folder.path()));
    fs::write(&path, "old").unwrap();
    assert!(editor.key("Ctrl+S").write("duel").key("Enter").shows("is there already"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    editor.key("Enter");
    assert_eq!(Map::load(path).unwrap(), flat());
}

#[test]
fn keys_alone_go_through_folders_and_open_a_map() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("ladder")).unwrap();
    fs::write(folder.path().join("notes.txt"), "").unwrap();
    for name in ["ladder/ash.rtsmap", "ladder/birch.rtsmap", "Cedar Hill.rtsmap"] {
        flat().save(folder.path().join(name)).unwrap();
    }
    let mut editor = editor_in(folder.path());
    assert!(!editor.key("Ctrl+O").shows("notes.txt"));
    editor.key("Down").key("Enter").key("Down").key("Down").key("Enter");
    assert_eq!(editor.session.path(), Some(&*folder.path().join("ladder/birch.rtsmap")));
    assert!(editor.key("Ctrl+O").write("oak").key("Enter").shows("There is no"));
    editor.key("Alt+Up").write("hill").key("Enter");
    assert_eq!(editor.session.path(), Some(&*folder.path().join("Cedar Hill.rtsmap")));
}

#[test]
fn a_new_folder_takes_the_typed_name_and_one_that_cannot_be_made_says_why() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut editor = editor_in(folder.path());
    assert!(editor.key("Ctrl+S").write("file/duel").key("Enter").shows("could not be made"));
    editor.key("Ctrl+A").write("drafts").click("New folder").click("Save");
    assert!(folder.path().join("drafts/untitled.rtsmap").is_file());
}
