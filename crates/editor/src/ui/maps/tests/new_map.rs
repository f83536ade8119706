use highground::prelude::Symmetry;

use super::save_slope;
use crate::testing::{Editor, flat};

#[test]
fn a_name_and_enter_make_a_flat_map_for_two() {
    let mut editor = Editor::on(flat());
    editor.key("Ctrl+N").write("Duel").key("Enter");
    let (info, layout) = (editor.map().info(), editor.map().layout());
    assert_eq!((&*info.name, info.players, info.symmetry, layout.width), ("Duel", 2, Symmetry::Rotate2, 128));
    assert!(editor.session.dialogs.is_empty());
}

#[test]
fn enter_in_a_number_ends_the_number_and_not_the_dialog() {
    let mut editor = Editor::on(flat());
    editor.key("Ctrl+N").click("64").retype("64", "40");
    assert!(editor.shows("64 × 40 · 2 players · 128 × 80 m"));
    assert_eq!(editor.click("Create").map().layout().cells().max, [64, 40]);
}

#[test]
fn a_generated_map_has_its_players_and_is_unsaved() {
    let mut editor = Editor::on(flat());
    editor.key("Ctrl+N").click("96").click("Generated").click("3").click("Create");
    assert_eq!(editor.map().objects().starts().count(), 3);
    assert!(editor.key("Ctrl+Q").shows("has not been saved to a file yet"));
}

#[test]
fn a_heightmap_names_and_shapes_the_map_and_a_damaged_one_says_why_not() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    let damaged = folder.path().join("torn.png");
    std::fs::write(&damaged, "words").unwrap();
    editor.key("Ctrl+N").click("Heightmap").click("Choose a picture…").pick_file(damaged);
    assert!(editor.click("Create").shows("this is not a PNG picture"));
    editor.drop_file(save_slope(folder.path())).click("Create");
    assert_eq!((&*editor.map().info().name, editor.map().layout().width), ("Slope", 16));
    assert_eq!(editor.map().surface().height([0.0, 8.0]), Some(0.0));
    assert!(editor.map().surface().height([31.9, 8.0]) > Some(31.0));
}

#[test]
fn a_name_that_is_too_long_is_cut_between_its_letters() {
    let mut editor = Editor::on(flat());
    editor.key("Ctrl+N").write(&"é".repeat(200)).key("Enter");
    assert_eq!(editor.map().info().name, "é".repeat(127));
}
