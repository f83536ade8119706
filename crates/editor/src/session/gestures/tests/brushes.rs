use bevy::math::Vec2;
use bevy_egui::egui::Key;
use highground::prelude::*;

use super::{hint, is_near, places, steps};
use crate::input::Event;
use crate::testing::{Editor, flat, made_by};

#[test]
fn a_drag_is_one_step_and_equals_the_action_through_its_points() {
    let mut editor = Editor::on(flat());
    editor.session.palette.symmetry = Symmetry::Rotate2;
    editor.choose("cliff.raise").drag(&[[10.0, 10.0], [20.0, 10.0], [20.0, 10.0], [30.0, 10.0]]);

    let mut scripted = Document::new(flat());
    scripted
        .apply(&Action::new("cliff.raise").at([10.0, 10.0]).at([30.0, 10.0]).symmetry(Symmetry::Rotate2))
        .unwrap();
    assert_eq!(editor.map().surface().level([20.0, 10.0]), scripted.map().surface().level([20.0, 10.0]));
    assert_eq!(editor.map(), scripted.map());
    assert_eq!(editor.session.title(), "Untitled*");
    editor.key("Ctrl+Z");
    assert_eq!((editor.map(), editor.session.title().as_str()), (&flat(), "Untitled"));
}

#[test]
fn a_resting_pointer_goes_on_painting_whatever_the_frame_rate() {
    let [slow, quick] = [2, 16].map(|frames| {
        let mut editor = Editor::on(flat());
        editor.point_at([30.0, 30.0]).press();
        (0..frames).for_each(|_| editor.frame(0.53 / frames as f32));
        assert_eq!(steps(editor.release()), ["Raise"]);
        editor.map().surface().height([30.0, 30.0]).unwrap()
    });
    assert_eq!(slow, quick);
    assert!(slow > 6.0, "eleven dabs raised it to {slow} m");
}

#[test]
fn shift_does_the_opposite_and_says_so() {
    let mut editor = Editor::on(flat());
    assert_eq!(hint(editor.choose("cliff.raise").point_at([30.0, 30.0])), "Raises a plateau to level 3");
    assert_eq!(hint(editor.hold("Shift")), "Digs a pit down to level 1");
    assert_eq!(editor.click_at([30.0, 30.0]).map().surface().level([30.0, 30.0]).unwrap().0, 1);
}

#[test]
fn a_tool_that_would_do_nothing_says_why_beforehand() {
    let mut editor = Editor::on(flat());
    editor.choose("tree.erase").point_at([30.0, 30.0]);
    assert!(editor.shows("Does nothing here") && editor.shows("tree"), "{}", hint(&editor));
}

#[test]
fn holding_a_key_and_dragging_sets_the_brush_and_paints_nothing() {
    let mut editor = Editor::on(flat());
    editor.choose("paint.layer");
    let dials = [
        (Key::R, 30.0, "Radius 7.2 m"),
        (Key::H, 60.0, "Hardness 60%"),
        (Key::T, -60.0, "Strength 30%"),
        (Key::V, -150.0, "Weight 50%"),
    ];
    for (key, pixels, reading) in dials {
        let start = editor.pixel_of([30.0, 30.0]).round();
        editor.point_at_pixel(start).send(Event::KeyDown { key, is_repeat: false }).press();
        assert!(editor.point_at_pixel(start + Vec2::X * pixels).shows(reading), "{reading}");
        assert_eq!(editor.session.pointer.pixel, Some(start), "the brush stays where it was");
        editor.release().send(Event::KeyUp(key)).wait(1.0);
    }
    let action = editor.session.palette.action(editor.map(), false);
    assert_eq!([action.brush.radius, action.brush.hardness, action.brush.strength], [7.2, 0.6, 0.3]);
    assert_eq!((action.settings["weight"].as_f64(), editor.map()), (Some(0.5), &flat()));
}

#[test]
fn a_click_with_ctrl_takes_the_layer_from_the_ground() {
    let map = made_by(32, [Action::new("paint.tile").at([20.0, 20.0]).setting("layer", 3)]);
    let mut editor = Editor::on(map.clone());
    let layer = editor.session.document.pack().tileset_of(&map).layers[3].name.clone();
    assert_eq!(
        hint(editor.choose("paint.layer").hold("Ctrl").point_at([20.0, 20.0])),
        format!("Picks {layer}")
    );
    editor.click_at([20.0, 20.0]).hold("").point_at([40.0, 40.0]);
    assert_eq!((hint(&editor), editor.map()), (format!("Paints {layer}"), &map));
}

#[test]
fn ghosts_stand_where_the_trees_then_grow() {
    let mut editor = Editor::on(flat());
    editor.session.palette.symmetry = Symmetry::MirrorX;
    let ghosts = editor.choose("tree.place").point_at([16.0, 30.0]).session.ghosts();
    let trees = places(editor.press().release().map());
    assert!(trees.len() > 2 && trees.len() == ghosts.len());
    for at in ghosts.iter().map(|ghost| ghost.transform.translation) {
        assert!(trees.iter().any(|&tree| is_near(tree, [at.x, at.z])));
    }
    assert!(editor.session.ghosts().is_empty(), "no ghosts hide what was just planted");
}

#[test]
fn the_ghost_of_one_piece_of_decor_keeps_its_look_as_it_moves() {
    let mut editor = Editor::on(flat());
    editor.choose("decor.place");
    let looks = [10.0, 20.0, 30.0, 40.0].map(|x| {
        let [ghost] = &editor.point_at([x, 30.0]).session.ghosts()[..] else { panic!("one ghost") };
        assert!(is_near([ghost.transform.translation.x, ghost.transform.translation.z], [x, 30.0]));
        ghost.look.clone()
    });
    assert!(looks.iter().all(|look| *look == looks[0]));
    // A hand that slips a little still clicks.
    assert_eq!(places(editor.drag(&[[40.0, 30.0], [40.6, 30.0]]).map()).len(), 1);
}

#[test]
fn trees_that_would_be_felled_are_marked() {
    let mut editor = Editor::on(made_by(32, [Action::new("tree.place").at([30.0, 30.0]).radius(12.0)]));
    let standing = editor.map().objects().len();
    let marked = editor.choose("tree.erase").point_at([30.0, 30.0]).session.prospect().unwrap().doomed.len();
    assert_eq!(hint(&editor), format!("Fells {marked} trees"));
    assert_eq!(editor.press().release().map().objects().len(), standing - marked);
}

#[test]
fn each_stroke_has_a_seed_of_its_own() {
    let mut editor = Editor::on(flat());
    let [first, second] = [(); 2].map(|()| {
        let bumpy = editor.choose("height.noise").click_at([30.0, 30.0]).map().clone();
        editor.key("Ctrl+Z");
        bumpy
    });
    assert!(first != second && first != flat() && second != flat());
}
