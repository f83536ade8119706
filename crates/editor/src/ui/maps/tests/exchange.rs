use std::fs;

use highground::edit::Stamp;

use super::{save_map, save_slope};
use crate::input::Event;
use crate::testing::{Editor, flat};

#[test]
fn dropped_files_are_taken_by_their_kind() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    let map = save_map(folder.path(), "Valley");
    assert!(editor.send(Event::FileHovered(Some(map.clone()))).settle().shows("Drop to open this map"));
    assert_eq!(editor.drop_file(map).map().info().name, "Valley");
    assert!(!editor.shows("Drop to"));
    assert_eq!(editor.drop_file(save_slope(folder.path())).key("Enter").map().info().name, "Slope");

    let [stamp, script] = ["hill.rtsstamp", "name.jsonl"].map(|name| folder.path().join(name));
    Stamp::new(flat()).unwrap().save(&stamp).unwrap();
    assert!(editor.drop_file(stamp).session.is_placing_stamp());
    fs::write(&script, r#"{"tool": "map.info", "settings": {"author": "Ada"}}"#).unwrap();
    assert_eq!(editor.drop_file(script).map().info().author, "Ada");
    assert!(editor.drop_file(folder.path().join("taxes.pdf")).shows("no use for “taxes.pdf”"));
}

#[test]
fn a_dropped_map_asks_about_unsaved_changes_and_answers_no_question() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    let map = save_map(folder.path(), "Valley");
    editor.click_at([20.0, 20.0]).drop_file(&map).drop_file(&map);
    assert!(editor.shows("Save your changes?") && editor.shows("Close the dialog first"));
    assert!(editor.click("Cancel").session.document.has_unsaved_changes());
}

#[test]
fn every_form_is_exported_into_the_maps_folder_and_a_grid_comes_back() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    editor.session.settings.maps_folder = Some(folder.path().into());
    for (form, file) in [
        ("Minimap", "untitled-minimap.png"),
        ("Heightmap", "untitled-heights.png"),
        ("Splat maps", "untitled-splat.png"),
        ("Navmesh", "untitled-navmesh.obj"),
        ("glTF scene", "untitled.glb"),
        ("Pathing", "untitled-pathing.png"),
        ("Report", "untitled-report.html"),
        ("Arrays", "untitled-arrays/map.json"),
        ("Moving AI", "untitled.map"),
    ] {
        editor.key("Ctrl+E").click(form).key("Enter").key("Enter");
        assert!(editor.shows("Exported") && folder.path().join(file).is_file(), "{form}");
    }
    assert_eq!(image::image_dimensions(folder.path().join("untitled-minimap.png")).unwrap(), (512, 512));
    editor.key("Ctrl+I").write("untitled.map").key("Enter");
    assert_eq!((&*editor.map().info().name, editor.map().layout().width), ("untitled", 32));
}

#[test]
fn a_heightmap_goes_out_for_an_engine_and_asks_before_it_replaces_what_comes_with_it() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    editor.session.settings.maps_folder = Some(folder.path().into());
    let [raw, beside] =
        ["untitled-heights.raw", "untitled-heights.raw.json"].map(|name| folder.path().join(name));
    fs::write(&beside, "mine").unwrap();
    editor.key("Ctrl+E").click("Heightmap").click("Raw").click("For Unreal").key("Enter").key("Enter");
    assert!(editor.shows("Replace these files?") && !raw.exists());
    assert!(editor.click("Replace").shows("set the scale to"));
    assert_eq!(fs::metadata(raw).unwrap().len(), 127 * 127 * 2);
}

#[test]
fn a_raw_file_of_unclear_shape_names_the_field_and_masks_are_laid_over_a_heightmap() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    let [raw, woods] = ["strip.r16", "woods.png"].map(|name| folder.path().join(name));
    fs::write(&raw, vec![0; 513 * 257 * 2]).unwrap();
    assert!(editor.drop_file(raw).shows("give its shape with “Samples”"));
    assert_eq!(editor.click("A square").click("Create").map().layout().cells().max, [512, 256]);

    let mut editor = Editor::on(flat());
    image::GrayImage::from_pixel(8, 8, [255].into()).save(&woods).unwrap();
    editor.drop_file(&woods).click("Cliffs").click("Paint, water and woods");
    editor.click("Choose a mask of woods…").pick_file(woods).click("Create");
    assert_eq!(editor.map().surface().level([8.0, 8.0]), Some(highground::map::Level(15)));
    assert!(editor.map().objects().len() > 20);
}

#[test]
fn a_warcraft_map_says_what_it_lost_before_it_opens() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    let numbers =
        |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let header = [b"W3E!\x0b\0\0\0W".to_vec(), numbers(&[0, 0, 0, 9, 5, 0, 0])].concat();
    fs::write(folder.path().join("war3map.w3e"), [header, [0, 32, 0, 0, 0, 0, 3].repeat(45)].concat())
        .unwrap();
    fs::write(folder.path().join("war3map.j"), "function main").unwrap();
    assert!(editor.drop_file(folder.path()).shows("Not carried over: its triggers"));
    let map = editor.click("Open it").map();
    assert_eq!((map.layout().cells().max, &*map.info().tileset), ([8, 4], "winter"));
}

#[test]
fn an_export_that_fails_names_the_file() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    editor.key("Ctrl+E").key("Enter").pick_file(folder.path().join("gone/small.png"));
    assert!(editor.shows("The map was not exported") && editor.shows("small.png"));
}

#[test]
fn a_screenshot_is_refused_past_the_adapter_s_limit_and_saved_below_it() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    editor.session.maps.screenshots.longest_side = 4096;
    assert!(editor.key("F12").click("8K").key("Enter").shows("at most 4096 pixels a side"));
    editor.click("HD").key("Enter").pick_file(folder.path().join("view.jpg"));
    assert_eq!(editor.session.maps.screenshots.order.as_ref().unwrap().size, [1280, 720]);
    editor.session.save_screenshot(|| Ok(image::RgbaImage::new(16, 9).into()));
    assert!(editor.settle().session.dialogs.is_empty());
    assert!(fs::read(folder.path().join("view.jpg")).unwrap().starts_with(&[0xff, 0xd8]));

    editor.key("F12").key("Enter").pick_file(folder.path().join("never.png")).key("Esc");
    assert!(editor.session.maps.screenshots.order.is_none());
}
