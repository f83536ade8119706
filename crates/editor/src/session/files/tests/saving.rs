use super::*;
use crate::session::files::Leave;

#[test]
fn a_save_that_fails_says_why_keeps_everything_and_offers_another_place() {
    let home = Home::new();
    fs::create_dir(home.path("stick")).unwrap();
    let mut editor = home.open("stick/Valley.rtsmap");
    let ours = raise(&mut editor, [20.0, 20.0]);
    fs::remove_dir_all(home.path("stick")).unwrap();
    assert!(editor.key("Ctrl+Q").click("Save").shows("Valley.rtsmap: there is no folder"));
    assert!(
        !editor.session.wants_to_quit && editor.session.title() == "Valley*" && home.journals().len() == 1
    );
    assert!(editor.click("Try again").shows("The map was not saved"));

    editor.click("Save as…").pick_file(home.path("Elsewhere.rtsmap"));
    assert_eq!(load(&home.path("Elsewhere.rtsmap")), ours);
    assert!(editor.session.wants_to_quit && home.journals().is_empty());
}

#[test]
fn a_file_changed_by_another_program_is_noticed_before_it_is_overwritten() {
    for answer in ["Cancel", "Overwrite", "Reload", "Save as…"] {
        let (home, theirs) = (Home::new(), named("Galley"));
        let (mut editor, path) = (home.open("Valley.rtsmap"), home.path("Valley.rtsmap"));
        let ours = raise(&mut editor, [20.0, 20.0]);
        theirs.save(&path).unwrap();
        assert!(editor.key("Ctrl+S").shows("The file has changed"));
        editor.click(answer);
        if answer == "Save as…" {
            assert!(editor.pick_file(&path).shows("The file has changed"), "the same file is no way round");
            editor.click(answer).pick_file(home.path("Mine.rtsmap"));
            assert_eq!(load(&home.path("Mine.rtsmap")), ours);
        }
        assert_eq!(&load(&path), if answer == "Overwrite" { &ours } else { &theirs }, "{answer}");
        assert_eq!(editor.map(), if answer == "Reload" { &theirs } else { &ours }, "{answer}");
        assert_eq!(editor.session.document.has_unsaved_changes(), answer == "Cancel", "{answer}");
    }
}

#[test]
fn a_file_written_again_with_the_same_map_is_no_reason_to_ask() {
    let home = Home::new();
    let (mut editor, path) = (home.open("Valley.rtsmap"), home.path("Valley.rtsmap"));
    for at in [[20.0, 20.0], [40.0, 40.0]] {
        let ours = raise(&mut editor, at);
        load(&path).save(&path).unwrap();
        editor.session.save(None);
        editor.session.save(None);
        assert!(editor.settle().session.dialogs.is_empty());
        assert_eq!(load(&path), ours);
    }
}

#[test]
fn reloading_asks_about_unsaved_changes_and_can_be_undone() {
    let home = Home::new();
    let mut editor = home.open("Valley.rtsmap");
    let ours = raise(&mut editor, [20.0, 20.0]);
    assert_eq!(editor.key("Ctrl+Shift+R").click("Cancel").map(), &ours);
    assert_eq!(editor.key("Ctrl+Shift+R").click("Reload").map(), &named("Valley"));
    assert!(home.journals().is_empty());
    assert_eq!(editor.key("Ctrl+Z").map(), &ours);

    fs::write(home.path("Valley.rtsmap"), "rubble").unwrap();
    assert!(editor.key("Ctrl+Shift+R").click("Reload").shows("Valley.rtsmap: not a Highground map"));
    assert_eq!((editor.map(), home.journals().len()), (&ours, 1));
}

#[test]
fn a_map_that_cannot_be_opened_leaves_the_present_one_and_its_journal() {
    let home = Home::new();
    let mut editor = home.start();
    let ours = raise(&mut editor, [20.0, 20.0]);
    editor.session.leave(Leave::Open(home.path("Nowhere.rtsmap")));
    assert!(editor.settle().click("Discard changes").shows("Nowhere.rtsmap: there is no such file"));
    assert_eq!((editor.map(), home.journals().len()), (&ours, 1));
}

#[test]
fn maps_that_were_opened_or_saved_are_remembered_the_latest_first() {
    let home = Home::new();
    home.open("A.rtsmap").key("Ctrl+Shift+S").pick_file(home.path("B.rtsmap"));
    let mut editor = home.open("C.rtsmap");
    editor.session.leave(Leave::Open(home.path("A.rtsmap")));
    let expected = ["A.rtsmap", "C.rtsmap", "B.rtsmap"].map(|name| home.path(name));
    assert_eq!(editor.settle().session.settings.recent_maps, expected);
}

#[test]
fn save_as_starts_beside_the_map_or_in_the_maps_folder() {
    let home = Home::new();
    Editor::with(home.session(named("Two Fords!"), None)).key("Ctrl+S").key("Enter");
    assert_eq!(files_in(&home.path("maps")), [home.path("maps/two-fords.rtsmap")]);
    assert_eq!(home.open("Valley.rtsmap").session.folder_to_save_in(), Some(home.0.path().into()));
}
