use super::*;
use crate::session::files::Leave;
use crate::session::files::journal::writer::LEAST_GROWTH;
use crate::session::files::journal::{Safety, format};

#[test]
fn after_a_crash_the_map_comes_back_as_it_was_at_the_last_step() {
    let home = Home::new();
    let mut editor = home.open("Valley.rtsmap");
    raise(&mut editor, [20.0, 20.0]);
    let last = raise(&mut editor, [44.0, 20.0]);
    raise(&mut editor, [30.0, 44.0]);
    editor.key("Ctrl+Z").point_at([10.0, 50.0]).press();
    drop(editor);

    let mut editor = home.open("Valley.rtsmap");
    assert!(editor.shows("4 unsaved steps") && editor.shows("Valley.rtsmap"));
    assert_eq!(editor.key("Enter").map(), &last);
    assert_eq!((editor.session.title(), home.journals().len()), ("Valley*".into(), 1));
    assert_eq!(editor.key("Ctrl+Z").map(), &named("Valley"));
    editor.key("Ctrl+Y").key("Ctrl+S");
    assert_eq!(load(&home.path("Valley.rtsmap")), last);
    assert_eq!(files_in(&home.path("state/journals")), [] as [PathBuf; 0]);
}

#[test]
fn a_map_that_never_had_a_file_comes_back_from_the_start_screen_and_after_a_second_crash() {
    let home = Home::new();
    let mut editor = home.start();
    editor.session.leave(Leave::New(named("Sketch").into()));
    raise(editor.settle(), [20.0, 20.0]);
    editor.session.apply(Action::new("map.resize").setting("size", [40, 24]));
    let last = editor.settle().map().clone();
    drop(editor);

    for _ in 0..2 {
        let mut session = home.session(flat(), None);
        session.maps.shows_start_screen = true;
        let mut editor = Editor::with(session);
        editor.click("Later").click("Recover…");
        assert!(editor.shows("never saved to a file"));
        assert_eq!(editor.click("Recover").map(), &last);
        assert!(editor.shows("Sketch*") && !editor.session.maps.shows_start_screen);
    }
}

#[test]
fn a_journal_cut_or_spoiled_at_any_byte_gives_all_the_steps_before_it() {
    let home = Home::new();
    let mut editor = home.start();
    let steps = [[20.0, 20.0], [44.0, 20.0], [30.0, 44.0]]
        .map(|at| (raise(&mut editor, at), home.journals()[0].metadata().unwrap().len() as usize));
    let (path, whole) = (home.journals().remove(0), fs::read(&home.journals()[0]).unwrap());
    for cut in 0..=whole.len() {
        let expected = steps.iter().rfind(|(_, end)| *end <= cut).map(|(map, _)| map.clone());
        let mut spoiled = whole.clone();
        spoiled.get_mut(cut).into_iter().for_each(|byte| *byte ^= 0x80);
        for bytes in [&whole[..cut], &spoiled] {
            assert_eq!(format::read(bytes).ok().flatten().map(|entry| entry.map), expected, "at byte {cut}");
        }
    }
    drop(editor);
    fs::write(path, &whole[..whole.len() - 9]).unwrap();
    assert_eq!(home.start().click("Recover").map(), &steps[1].0);
}

#[test]
fn two_editors_keep_separate_journals_and_each_is_offered_only_once_it_is_lost() {
    let home = Home::new();
    let mut one = home.open("One.rtsmap");
    let first = raise(&mut one, [20.0, 20.0]);
    let mut two = home.open("Two.rtsmap");
    assert!(two.session.dialogs.is_empty());
    let second = raise(&mut two, [40.0, 40.0]);
    assert!(two.run("file.recover").shows("no unsaved work"));
    assert_eq!(home.journals().len(), 2);
    drop((one, two));

    let mut editor = home.open("One.rtsmap");
    assert!(home.start().session.dialogs.is_empty(), "what one editor offers, another does not");
    assert_eq!(editor.click("Recover").map(), &first, "the map that was asked for comes first");
    editor.click("1 to recover").click("Recover").click("Save");
    assert_eq!((editor.map(), load(&home.path("One.rtsmap"))), (&second, first));
    assert!(!editor.shows("to recover"));
}

#[test]
fn later_keeps_the_work_and_discard_asks_first() {
    let home = Home::new();
    raise(&mut home.open("One.rtsmap"), [20.0, 20.0]);
    let mut editor = home.open("Two.rtsmap");
    let second = raise(editor.click("Later"), [40.0, 40.0]);
    drop(editor);
    assert!(home.start().key("Esc").key("Ctrl+Q").session.wants_to_quit);

    let mut editor = home.start();
    editor.click("One").click("Discard").key("Enter");
    assert_eq!(home.journals().len(), 2);
    editor.click("Discard").click("Discard for good");
    assert_eq!(home.journals().len(), 1);
    assert_eq!(editor.click("Recover").map(), &second);
}

#[test]
fn work_comes_back_though_its_file_has_changed_or_gone() {
    let (home, theirs) = (Home::new(), named("Theirs"));
    let path = home.path("Valley.rtsmap");
    let ours = raise(&mut home.open("Valley.rtsmap"), [20.0, 20.0]);
    theirs.save(&path).unwrap();
    let mut editor = home.open("Valley.rtsmap");
    assert!(editor.shows("has changed since"));
    assert!(editor.click("Recover").key("Ctrl+S").shows("The file has changed"));
    assert_eq!((editor.map(), load(&path)), (&ours, theirs));
    drop(editor);

    fs::remove_file(&path).unwrap();
    let mut editor = home.start();
    assert!(editor.shows("The file is gone"));
    editor.click("Recover").key("Ctrl+S");
    assert_eq!(load(&path), ours);
}

#[test]
fn nothing_is_offered_that_was_saved_undone_or_given_up() {
    let home = Home::new();
    let endings: [fn(&mut Editor); 5] = [
        |editor| _ = editor.key("Ctrl+S"),
        |editor| _ = editor.key("Ctrl+Z"),
        |editor| _ = editor.key("Ctrl+Q").click("Discard changes"),
        |editor| {
            editor.session.leave(Leave::New(flat().into()));
            editor.settle().click("Discard changes");
        },
        // As when it is killed between writing the map and removing the journal.
        |editor| editor.map().save(editor.session.path().unwrap()).unwrap(),
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let mut editor = home.open(&format!("{index}.rtsmap"));
        raise(&mut editor, [20.0, 20.0]);
        end(&mut editor);
        assert_eq!(home.journals().len(), usize::from(index == 4), "{index}");
    }
    assert!(home.start().session.dialogs.is_empty() && home.journals().is_empty());
}

#[test]
fn a_step_made_while_saving_stays_in_the_journal() {
    let home = Home::new();
    let mut editor = home.open("Valley.rtsmap");
    let saved = raise(&mut editor, [20.0, 20.0]);
    editor.session.save(None);
    editor.session.undo();
    editor.settle();
    drop(editor);
    assert_eq!(load(&home.path("Valley.rtsmap")), saved);
    assert_eq!(home.start().click("Recover").map(), &named("Valley"));
}

#[test]
fn a_journal_does_not_grow_without_bound() {
    let home = Home::new();
    let mut editor = home.start();
    let mut state = 1u64;
    let mut noise = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    };
    for _ in 0..40 {
        let bytes: Vec<u8> = (0..100_000).map(|_| noise()).collect();
        editor.session.edit("Scribble", |map| map.set_custom_section(*b"XTRA", Some(&bytes)));
        editor.session.wait_for_all();
        assert!(home.journals()[0].metadata().unwrap().len() < LEAST_GROWTH + 400_000);
    }
    let last = editor.map().clone();
    drop(editor);
    assert_eq!(home.start().click("Recover").map(), &last);
}

#[test]
fn a_journal_that_cannot_be_written_says_so_once_and_catches_up() {
    let home = Home::new();
    fs::write(home.path("state"), "a file in the folder's place").unwrap();
    let mut editor = home.open("Valley.rtsmap");
    raise(&mut editor, [20.0, 20.0]);
    assert!(editor.shows("state/journals: a file is where its folder should be"));
    let second = raise(&mut editor, [40.0, 20.0]);
    assert!(!editor.shows("cannot be written") && editor.shows("No journal"));

    let advice = editor.session.journal_desk().unwrap().rescue(&home.path("")).unwrap();
    assert!(advice.contains("Valley.rescued.rtsmap"), "{advice}");
    assert_eq!(load(&home.path("Valley.rescued.rtsmap")), second);

    fs::remove_file(home.path("state")).unwrap();
    assert!(editor.click("No journal").shows("caught up"));
    fs::remove_dir_all(home.path("state")).unwrap();
    let last = raise(&mut editor, [30.0, 44.0]);
    assert_eq!(editor.session.safety(), Safety::Kept);
    drop(editor);
    assert_eq!(home.start().click("Recover").map(), &last);
}

#[test]
fn a_journal_that_cannot_be_read_is_named_and_kept() {
    let home = Home::new();
    fs::create_dir_all(home.path("state/journals")).unwrap();
    fs::write(home.path("state/journals/a.journal"), b"RTSJOURN\x01\0\0\0 rubble").unwrap();
    fs::write(home.path("state/journals/b.journal"), b"RTSJOURN\x02\0\0\0").unwrap();
    let editor = home.start();
    assert!(editor.shows("a.damaged: its first record is damaged"));
    assert!(editor.shows("b.journal: it has format version 2"));
    assert!(home.path("state/journals/a.damaged").exists() && home.path("state/journals/b.journal").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_that_is_not_unicode_comes_back_whole() {
    use std::os::unix::ffi::OsStrExt;
    let home = Home::new();
    let path = home.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.rtsmap"));
    raise(&mut Editor::with(home.session(flat(), Some(path.clone()))), [20.0, 20.0]);
    assert_eq!(home.start().click("Recover").session.path(), Some(&*path));
}

#[test]
fn an_imported_map_is_recovered_before_its_first_step_and_is_still_unsaved() {
    let home = Home::new();
    let mut editor = home.start();
    editor.session.leave(Leave::Made(named("Import").into()));
    editor.settle();
    drop(editor);
    assert_eq!(home.start().click("Recover").session.title(), "Import*");
    assert_eq!(home.start().click("Recover").map(), &named("Import"));
}
