//! The real window, from the pointer to the file.

use highground::map::{Lattice, Site};
use highground::prelude::*;

use crate::desktop::{Desktop, move_to};

#[test]
fn dragging_raises_a_cliff_that_survives_undo_redo_and_saving() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut flat) = (folder.path().join("drag.rtsmap"), Map::new(Layout::new(48, 48)).unwrap());
    flat.edit_info(|info| (info.name, info.symmetry) = ("Drag".into(), Symmetry::MirrorZ)).unwrap();
    flat.save(&path).unwrap();

    let desktop = Desktop::new(960, 540);
    let mut window = desktop.start(&[&path]);
    window.key("2");
    let (panel, middle) = (move_to(window.place_of("Radius")), move_to(window.pixel_of([48.0, 4.0, 48.0])));
    window.send(&format!("{panel} mousedown 1 {middle} mouseup 1")).settle();
    assert_eq!(window.title(), "Drag - Highground", "a drag from a panel must not reach the ground");
    window.drag(&[[26.0, 4.0, 76.0], [48.0, 4.0, 76.0], [70.0, 4.0, 76.0]]);
    assert_eq!(window.title(), "Drag* - Highground");
    assert_eq!(window.key("ctrl+z").title(), "Drag - Highground");
    assert_eq!(window.key("ctrl+y").title(), "Drag* - Highground");
    assert_eq!(Map::load(&path).unwrap(), flat);
    assert_eq!(window.key("ctrl+s").title(), "Drag - Highground");
    assert!(window.quit().success());

    let saved = Map::load(&path).unwrap();
    let level = |at| saved.get(&layers::LEVEL, at).unwrap();
    let raised: Vec<Vertex> =
        saved.layout().sites(Lattice::Vertices).sites().filter(|&at| level(at) != Level(2)).collect();
    assert!(
        raised.iter().all(|&at| level(at) == Level(3) && level(Vertex::new(at.x, 48 - at.z)) == Level(3))
    );
    let longest_row = (0..=48).map(|z| raised.iter().filter(|at| at.z == z).count()).max().unwrap();
    assert!(
        (20..35).contains(&longest_row),
        "the plateau should be as long as the drag, not {longest_row} vertices"
    );
    assert!(raised.iter().all(|at| (at.z - 24).abs() > 3), "nothing was drawn in the middle of the view");
}

#[test]
fn a_demo_opens_from_the_start_screen_and_trees_are_foreseen() {
    let desktop = Desktop::new(1280, 720);
    let mut window = desktop.start(&[]);
    assert_eq!(window.click("Two Rivers").title(), "Two Rivers - Highground");
    window.click("Fairness").key("4").point_at([76.0, 5.0, 62.0]).key("equal equal equal equal");
    window.point_at([92.0, 5.0, 78.0]);
    assert!(window.shows("Plants") && window.shows("Fairness 1.00"));
    desktop.photograph_for_the_manual("editor");
}
