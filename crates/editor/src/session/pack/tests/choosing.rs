use highground::edit::{Action, Document};
use highground::prelude::Map;

use super::*;
use crate::session::files::Leave;
use crate::session::pack::entry::BUILT_IN;

/// Saves a map of the pack, with a tree that only the pack has.
fn saved_map(disk: &Disk) -> Map {
    disk.write("marsh/pack.toml", format!("{MARSH}[tree.alder]\nbased-on = 'oak'\n"));
    let mut map = flat();
    map.edit_info(|info| disk.pack().adopt(info)).unwrap();
    let mut document = Document::with_pack(map, disk.pack());
    document.apply(&Action::new("tree.place").at([20.0, 20.0]).setting("prototypes", vec!["alder"])).unwrap();
    assert!(document.map().objects().iter().count() > 0);
    fs::create_dir(disk.path("maps")).unwrap();
    document.map().save(disk.path("maps/fen.rtsmap")).unwrap();
    document.map().clone()
}

fn open<'a>(editor: &'a mut Editor, disk: &Disk) -> &'a mut Editor {
    editor.session.leave(Leave::Open(disk.path("maps/fen.rtsmap")));
    editor.settle()
}

#[test]
fn a_pack_is_opened_left_and_taken_from_the_recent_ones() {
    let disk = Disk::with(MARSH);
    let mut editor = Editor::on(flat());
    let names = |editor: &mut Editor| [editor.pack().id.clone(), editor.map().info().pack.clone()];
    assert!(editor.key("Ctrl+K").shows("This pack is read-only"));
    editor.click("Built-in pack").click("Open a pack…").pick_file(disk.path("marsh"));
    assert_eq!(names(&mut editor), ["marsh"; 2]);
    assert_eq!(names(editor.click("marsh").click("Use the built-in pack")), ["builtin"; 2]);
    assert_eq!(names(editor.key("Ctrl+Z")), ["marsh"; 2]);
    assert_eq!(names(editor.key("Ctrl+Z")), ["builtin"; 2]);
    assert_eq!(names(editor.click("Built-in pack").click("marsh")), ["marsh"; 2]);
    assert_eq!(editor.session.settings.recent_packs, [disk.path("marsh")]);
}

#[test]
fn a_copy_of_the_built_in_pack_is_the_same_and_can_lose_anything() {
    let disk = Disk::with(MARSH);
    let mut editor = Editor::with(Session::new(flat(), Some(disk.path("valley.rtsmap"))));
    assert!(editor.run("pack.new").write("Marsh").shows("That folder exists already"));
    editor.write("y").click("Copy the built-in pack").click("Make the pack");
    let mut copy = editor.pack().clone();
    (copy.id, copy.folder) = ("builtin".into(), None);
    assert_eq!(copy, *BUILT_IN);
    editor.click("Objects").click("Oak").click(egui_phosphor::regular::TRASH);
    assert!(!ContentPack::load(disk.path("marshy")).unwrap().prototypes.contains_key("oak"));
}

#[test]
fn a_pack_that_cannot_be_made_says_why() {
    let disk = Disk::with(MARSH);
    let mut editor = Editor::with(Session::new(flat(), Some(disk.path("marsh/pack.toml/valley.rtsmap"))));
    assert!(editor.run("pack.new").key("Enter").shows("my-pack: a file is where its folder should be"));
    assert_eq!(editor.pack().id, "builtin");
}

#[test]
fn a_map_whose_pack_is_missing_keeps_everything_and_the_pack_can_be_found() {
    let disk = Disk::with(MARSH);
    let (map, mut editor) = (saved_map(&disk), Editor::on(flat()));
    assert!(open(&mut editor, &disk).shows("made with the content pack “marsh”"));
    editor.click("Go on without it").click_at([50.0, 50.0]).key("Ctrl+S");
    let saved = Map::load(disk.path("maps/fen.rtsmap")).unwrap();
    assert!(saved != map && saved.info() == map.info() && saved.objects().iter().eq(map.objects().iter()));

    editor.key("Ctrl+K").click("Find it…").pick_file(disk.path("maps"));
    assert!(editor.shows("maps: it has no pack.toml"));
    editor.click("Find it…").pick_file(disk.write("other/pack.toml", "id = 'other'"));
    assert!(editor.shows("made with the pack “marsh”, and this one is “other”"));
    editor.click("Look again…").pick_file(disk.path("marsh"));
    assert_eq!((&*editor.pack().id, editor.session.document.has_unsaved_changes()), ("marsh", false));
}

#[test]
fn the_pack_follows_the_map_if_it_is_recent_or_lies_beside_it() {
    let disk = Disk::with(MARSH);
    let (_, mut editor) = (saved_map(&disk), Editor::on(flat()));
    editor.session.settings.recent_packs = vec![disk.path("gone"), disk.path("marsh")];
    assert_eq!(open(&mut editor, &disk).pack().id, "marsh");
    editor.session.leave(Leave::New(flat().into()));
    assert_eq!(editor.settle().pack().id, "builtin");

    fs::rename(disk.path("marsh"), disk.path("maps/marsh")).unwrap();
    assert_eq!(open(&mut editor, &disk).pack().folder, Some(disk.path("maps/marsh")));
    assert!(editor.session.dialogs.is_empty());

    disk.write("maps/marsh/pack.toml", "id = 'marsh'\ntrees = 1");
    assert!(open(&mut Editor::on(flat()), &disk).shows("line 2: unknown key \"trees\""));
}

#[test]
fn the_editor_starts_without_a_pack_that_is_missing_or_broken() {
    let disk = Disk::with("id = 'marsh'\n[tree");
    let start = |folder| {
        let mut session = Session::new(flat(), None);
        session.start_with_pack_folder(disk.path(folder));
        Editor::with(session)
    };
    assert!(start("moor").shows("moor: there is no such folder"));
    let mut editor = start("marsh");
    assert!(editor.shows("pack.toml: line 2: "));
    disk.write("marsh/pack.toml", MARSH);
    assert_eq!(editor.click("Try again").pack().id, "marsh");

    let mut editor = start("marsh");
    assert!(editor.key("Ctrl+K").shows("The map still names the built-in pack"));
    assert_eq!(editor.click("Use this pack for the map").map().info().pack, "marsh");
}
