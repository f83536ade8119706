//! These go through the registry, so they cover a new tool once it is registered.

use highground::edit::{Gesture, Registry, ToolInfo};
use highground::prelude::*;

use super::steps;
use crate::session::palette::is_pointed;
use crate::testing::{Editor, made_by};

/// Something for every tool to work on.
fn landscape() -> Map {
    let hill = |at: [f64; 2], amount| {
        Action::new("height.raise").at(at).radius(10.0).strength(1.0).setting("amount", amount)
    };
    made_by(
        48,
        [
            Action::new("cliff.raise").at([18.0, 20.0]).at([32.0, 20.0]).radius(9.0),
            Action::new("cliff.raise").at([48.0, 34.0]).radius(0.5),
            hill([70.0, 24.0], 7),
            hill([72.0, 72.0], 3).inverted(),
            Action::new("water.paint").at([20.0, 74.0]),
            Action::new("tree.place").at([20.0, 50.0]).strength(1.0),
            Action::new("detail.paint").at([20.0, 50.0]),
            Action::new("decor.place").at([34.0, 50.0]),
            Action::new("pathing.paint").at([48.0, 52.0]).radius(3.0),
            Action::new("paint.tile").at([46.0, 74.0]).setting("layer", 2),
        ],
    )
}

/// From where to where the pointer goes.
fn way_of(tool: &ToolInfo) -> [[f32; 2]; 2] {
    let [x, z] = match tool.id {
        id if id.starts_with("height.") => [70.0, 26.0],
        "cliff.ramp" | "cliff.stair" | "cliff.type" => [22.0, 30.0],
        "cliff.clean" => [46.0, 37.0],
        "cliff.set" | "stamp.copy" => [22.0, 22.0],
        "paint.smooth" | "paint.auto" => [46.0, 74.0],
        "tree.erase" | "detail.erase" => [20.0, 50.0],
        "decor.erase" => [34.0, 50.0],
        "water.fill" => [72.0, 72.0],
        "water.erase" => [20.0, 74.0],
        "pathing.clear" => [48.0, 52.0],
        "ground.block" => [-4.0, 40.0],
        _ => [70.0, 48.0],
    };
    [[x, z], if tool.gesture == Gesture::Click { [x, z] } else { [x + 8.0, z + 4.0] }]
}

fn tools() -> Vec<ToolInfo> {
    Registry::default().tools().iter().filter(|tool| is_pointed(tool)).cloned().collect()
}

/// With a stamp in hand, which is all that copying does.
fn editor_on_landscape() -> Editor {
    let mut editor = Editor::on(landscape());
    editor.session.settings.layout.shows_side = false;
    editor.choose("stamp.copy").drag(&[[22.0, 22.0], [34.0, 34.0]]);
    assert!(editor.session.stamp().is_some());
    editor
}

#[test]
fn every_tool_is_used_by_the_pointer_and_gives_one_step_that_undoes() {
    let mut editor = editor_on_landscape();
    let before = editor.map().clone();
    for tool in tools().iter().filter(|tool| tool.id != "stamp.copy") {
        let way = way_of(tool);
        let hint = editor.choose(tool.id).point_at(way[0]).session.tool_hint().unwrap();
        assert!(!hint.is_warning && !hint.text.starts_with("Changes"), "{}: {}", tool.id, hint.text);
        editor.drag(&way);
        assert_ne!(editor.map(), &before, "{}: {:?}", tool.id, editor.session.message);
        assert_eq!(steps(&editor), [tool.name]);
        assert_eq!(editor.key("Ctrl+Z").map(), &before, "{}", tool.id);
    }
}

#[test]
fn escape_takes_back_the_drag_of_every_tool() {
    let mut editor = editor_on_landscape();
    let before = editor.map().clone();
    for tool in tools().iter().filter(|tool| tool.gesture != Gesture::Click) {
        let [from, to] = way_of(tool);
        editor.choose(tool.id).point_at(from).press().point_at(to).key("Escape");
        editor.point_at(from).release().wait(1.0);
        assert_eq!(editor.session.shown_map(), &before, "{}", tool.id);
        assert_eq!((steps(&editor).len(), editor.session.palette.tool), (0, tool.id));
        assert!(editor.session.drafted_joints().is_empty());
    }
}

#[test]
fn every_click_does_what_its_preview_showed() {
    let mut editor = editor_on_landscape();
    let before = editor.map().clone();
    for tool in tools().iter().filter(|tool| !matches!(tool.gesture, Gesture::Span | Gesture::Joints)) {
        editor.choose(tool.id).point_at(way_of(tool)[0]);
        let foreseen = editor.session.prospect().unwrap().map.clone();
        assert_eq!(editor.map(), &before, "pointing with {} changed the map", tool.id);
        assert_eq!(editor.press().release().wait(1.0).map(), &foreseen, "{}", tool.id);
        editor.key("Ctrl+Z");
    }
}

#[test]
fn no_tool_goes_wrong_with_shift_or_across_the_edge_under_any_kind_of_symmetry() {
    let mut editor = editor_on_landscape();
    let before = editor.map().clone();
    let symmetries = [Symmetry::MirrorDiagonal, Symmetry::Rotate3, Symmetry::Rotate4].into_iter().cycle();
    for (tool, symmetry) in tools().iter().zip(symmetries) {
        editor.session.palette.symmetry = symmetry;
        editor.choose(tool.id).hold("Shift").drag(&[[20.0, 50.0], [-3.0, 60.0]]).hold("");
        assert!(editor.session.document.steps_done() <= 1, "{}", tool.id);
        assert!(!editor.shows("internal error"), "{}", tool.id);
        assert_eq!(editor.key("Ctrl+Z").map(), &before, "{}", tool.id);
    }
}
