use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::session::pack::entry::Section;

fn set_read_only(file: PathBuf, is_read_only: bool) {
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(file, permissions).unwrap();
}

#[test]
fn only_a_change_by_another_program_wakes_the_editor_and_it_shows_at_once() {
    let disk = Disk::with(MARSH);
    let (mut editor, wakes) = (disk.editor(), Arc::new(AtomicUsize::new(0)));
    let count = wakes.clone();
    editor.session.jobs.waker = Some(Arc::new(move || _ = count.fetch_add(1, Ordering::Relaxed)));
    let pack = editor.click_beside("In rows").session.document.pack().clone();
    wakes.store(0, Ordering::Relaxed);
    assert!(Arc::ptr_eq(editor.notice_files().notice_files().session.document.pack(), &pack));
    assert_eq!(wakes.load(Ordering::Relaxed), 0);

    disk.write("marsh/pack.toml", MARSH.replace("bog", "mire"));
    editor.session.wait_for_watch();
    assert!(wakes.load(Ordering::Relaxed) > 0);
    assert!(editor.settle().shows("Mire"));
    editor.key("Ctrl+Z");
    assert!(disk.manifest().contains("mire"), "the key undoes only what was done here");
}

#[test]
fn a_broken_manifest_names_its_fault_and_the_last_good_pack_stays() {
    let disk = Disk::with(MARSH);
    let (mut editor, broken) = (disk.editor(), MARSH.replace("scale  ", "scal"));
    disk.write("marsh/pack.toml", &broken);
    assert!(editor.notice_files().shows("pack.toml: line 10: unknown key \"scal\""));
    assert_eq!(layer_names(&editor.click_beside("In rows").pack().tilesets[0]), ["bog", "peat"]);
    assert_eq!(disk.manifest(), broken);

    disk.write("marsh/pack.toml", MARSH);
    assert!(!editor.notice_files().shows("line 10"));
    disk.write("marsh/pack.toml", &broken);
    editor.notice_files().click("Restore the last good one");
    assert_eq!(disk.manifest(), MARSH);
    assert_eq!(fs::read_to_string(disk.path("marsh/pack.other-1.toml")).unwrap(), broken);
}

#[test]
fn a_manifest_that_another_program_changed_is_not_overwritten_unasked() {
    for answer in ["Mine", "The one on disk"] {
        let (disk, theirs) = (Disk::with(MARSH), MARSH.replace("mill", "barn"));
        let mut editor = disk.editor();
        editor.session.add_entry(&editor.session.chosen_entry(Section::Unit), "troll", false);
        disk.write("marsh/pack.toml", &theirs);
        assert!(editor.settle().shows("Which version stays?"));
        assert_eq!(disk.manifest(), theirs);
        editor.click(answer);
        assert_eq!(*editor.pack(), disk.pack());
        if answer == "Mine" {
            assert_eq!(fs::read_to_string(disk.path("marsh/pack.other-1.toml")).unwrap(), theirs);
        } else {
            assert_eq!(disk.manifest(), theirs);
            editor.click(egui_phosphor::regular::ARROW_U_UP_LEFT);
        }
        assert!(disk.pack().units.contains_key("troll"), "{answer}");
    }
}

#[test]
fn edits_that_cannot_be_written_are_kept_until_they_can_be() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    set_read_only(disk.path("marsh/pack.toml"), true);
    assert!(editor.notice_files().click_beside("In rows").shows("pack.toml: the file is read-only"));
    assert!(editor.notice_files().pack().tilesets[0].layers[0].look.is_regular);
    assert!(editor.run("pack.built-in").shows("Give up the pack's changes?"));
    assert!(!editor.click("Go back").key("Ctrl+Q").session.wants_to_quit);
    assert!(editor.click("Go back").click("Try again").shows("in use, but not saved"));
    editor.notice_files();
    set_read_only(disk.path("marsh/pack.toml"), false);
    editor.notice_files();
    assert!(disk.tileset().layers[0].look.is_regular && !editor.shows("not saved"));
}

#[test]
fn edits_that_cannot_be_written_can_go_into_a_copy() {
    let disk = Disk::with(MARSH);
    disk.write("marsh/textures/notes.txt", "mine");
    let mut editor = disk.editor();
    set_read_only(disk.path("marsh/pack.toml"), true);
    editor.click_beside("In rows").click("Save a copy…").write("Moor");
    editor.click("Change…").pick_file(disk.path("")).click("Make the pack");
    let copy = ContentPack::load(disk.path("moor")).unwrap();
    assert!(copy.tilesets[0].layers[0].look.is_regular && disk.path("moor/textures/notes.txt").exists());
    assert_eq!((editor.pack(), &*editor.map().info().pack, disk.manifest()), (&copy, "moor", MARSH.into()));
}

#[test]
fn an_edit_is_written_before_the_editor_closes() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.session.add_entry(&editor.session.chosen_entry(Section::Unit), "troll", false);
    editor.session.leave(crate::session::files::Leave::Quit);
    editor.frame(0.0);
    assert!(editor.session.wants_to_quit && disk.pack().units.contains_key("troll"));
}
