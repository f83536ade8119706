use std::fs;
use std::path::Path;

use highground::Demo;
use highground::prelude::{Layout, Map};

use super::save_map;
use crate::session::Session;
use crate::session::maps::browser::Browser;
use crate::testing::{Editor, flat};

fn start_in(folder: &Path) -> Editor {
    let mut session = Session::new(flat(), None);
    (session.maps.shows_start_screen, session.settings.maps_folder) = (true, Some(folder.into()));
    Editor::with(session)
}

#[test]
fn damaged_and_missing_maps_say_so_and_the_others_open() {
    let folder = tempfile::tempdir().unwrap();
    let (sound, cut) = (save_map(folder.path(), "Valley"), save_map(folder.path(), "Cut"));
    let bytes = fs::read(&cut).unwrap();
    fs::write(cut, &bytes[..bytes.len() - 5]).unwrap();
    fs::write(folder.path().join("letter.RTSMAP"), "Dear Sir").unwrap();
    let mut editor = start_in(folder.path());
    editor.session.settings.recent_maps.push(folder.path().join("gone.rtsmap"));
    editor.settle();
    for text in ["This map is damaged", "not a Highground map", "moved or deleted", "32 × 32 · 2 players"] {
        assert!(editor.shows(text), "{text}");
    }
    assert!(editor.click("cut").shows("could not be opened"));
    editor.key("Enter").click("Valley");
    assert_eq!((editor.session.path(), editor.session.maps.shows_start_screen), (Some(&*sound), false));
}

#[test]
fn of_hundreds_of_maps_only_those_in_view_are_read_whole_and_typing_finds_any() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = fs::read(save_map(folder.path(), "Untitled")).unwrap();
    (0..300)
        .for_each(|number| fs::write(folder.path().join(format!("map-{number}.rtsmap")), &bytes).unwrap());
    let mut editor = start_in(folder.path());
    let cards = editor.session.maps.browser.cards.values();
    let sharp = cards.filter(|card| card.picture.as_ref().unwrap().size().x > 64.0).count();
    assert!((5..30).contains(&sharp), "{sharp}");
    assert!(editor.write("zebra").shows("No map has that name"));
    editor.key("Esc").write("MAP 217").key("Enter");
    assert!(editor.session.path().unwrap().ends_with("map-217.rtsmap"));
}

#[test]
fn a_demo_opens_as_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = start_in(&folder.path().join("not there yet"));
    editor.session.maps.browser = Browser::with_demos(&[Demo::Sandbox]);
    assert!(editor.settle().shows("96 × 96 · 2 players") && editor.shows("The maps that you save"));
    editor.click("Sandbox");
    assert_eq!((&*editor.map().info().name, editor.session.path()), ("Sandbox", None));
}

#[test]
fn the_map_stays_as_it_is_behind_the_browser() {
    let mut editor = Editor::on(flat());
    let raised = editor.click_at([20.0, 20.0]).map().clone();
    editor.click("File").click("Browse maps").key("Ctrl+Z").key("2").key("F12");
    assert!(editor.shows("Choose a map") && editor.session.dialogs.is_empty());
    editor.click_at([40.0, 40.0]).key("Esc");
    assert!(!editor.shows("Choose a map"));
    assert_eq!((editor.map(), editor.session.palette.tool), (&raised, "height.raise"));
}

#[test]
fn the_maps_folder_can_be_changed_and_looked_at_again() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    save_map(second.path(), "Valley");
    let mut editor = start_in(first.path());
    editor.click("Change folder…").write(second.path().to_str().unwrap()).key("Enter");
    assert!(editor.shows("Valley"));
    save_map(second.path(), "Ridge");
    assert!(editor.click("Refresh").shows("Ridge"));
}

#[test]
fn a_very_large_map_is_shown_from_its_header_alone() {
    let folder = tempfile::tempdir().unwrap();
    Map::new(Layout::new(2048, 1024)).unwrap().save(folder.path().join("steppe.rtsmap")).unwrap();
    let editor = start_in(folder.path());
    let card = editor.session.maps.browser.cards.values().next().unwrap();
    assert!(editor.shows("2048 × 1024") && card.picture.as_ref().unwrap().size().x <= 64.0);
}
