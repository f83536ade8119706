use bevy::input::gestures::PinchGesture;
use bevy::input::mouse::MouseButton::{self, Left, Middle, Right};
use bevy::math::Vec2;
use bevy::window::WindowEvent;
use bevy_egui::egui::Key;

use super::Event;
use super::window::Keyboard;
use crate::session::play_test::PlayTest;
use crate::session::pointer::Modifiers;
use crate::testing::{Editor, flat};

fn down(key: Key) -> Event {
    Event::KeyDown { key, is_repeat: false }
}

#[test]
fn number_keys_step_through_a_category_and_come_back_to_its_last_tool() {
    let mut editor = Editor::on(flat());
    let tools = ["7", "7", "2", "7", "7", "9"].map(|key| editor.key(key).session.palette.tool);
    assert_eq!(
        tools,
        ["pathing.paint", "pathing.clear", "cliff.raise", "pathing.clear", "pathing.paint", "road.draw"]
    );
}

#[test]
fn no_key_acts_while_a_field_has_the_focus_and_no_click_on_a_panel_reaches_the_ground() {
    let mut editor = Editor::on(flat());
    editor.click("6.0").key("2").key("Ctrl+T");
    assert_eq!((editor.session.palette.tool, editor.session.navigation.camera.pitch), ("height.raise", 55.0));
    editor.key("Enter").hover("Radius").press().point_at([30.0, 30.0]).release();
    // The click that closes a menu does nothing else.
    editor.click("View").click_at([60.0, 60.0]);
    assert_eq!(editor.map(), &flat());
}

#[test]
fn all_that_comes_in_one_slow_frame_acts_in_its_order() {
    let mut editor = Editor::on(flat());
    let ctrl = Modifiers { ctrl: true, ..Modifiers::default() };
    let finding = [
        Event::Modifiers(ctrl),
        down(Key::P),
        Event::Modifiers(Modifiers::default()),
        Event::Text("start loc".into()),
        down(Key::Enter),
    ];
    let clicks = [[10.0, 10.0], [50.0, 50.0]]
        .map(|at| [Event::Pointer(Some(editor.pixel_of(at))), Event::Press(Left), Event::Release(Left)]);
    finding.into_iter().chain(clicks.into_iter().flatten()).for_each(|event| _ = editor.send(event));
    assert_eq!(editor.settle().map().objects().starts().count(), 2);
}

#[test]
fn a_key_that_is_pressed_after_a_long_sleep_moves_the_camera_only_a_little() {
    let mut editor = Editor::on(flat());
    let before = editor.session.navigation.camera;
    editor.send(down(Key::D)).frame(60.0);
    let moved = editor.session.navigation.camera.focus.x - before.focus.x;
    assert!(moved > 0.0 && moved < before.distance / 50.0, "{moved}");
}

/// What some input does to the camera. It must leave the map alone.
fn camera_after(act: impl FnOnce(&mut Editor)) -> &'static str {
    let mut editor = Editor::on(flat());
    let before = editor.point_at([32.0, 32.0]).session.navigation.camera;
    act(&mut editor);
    let after = editor.settle().session.navigation.camera;
    assert_eq!(editor.map(), &flat());
    match after.focus.distance(before.focus) {
        _ if after.distance < before.distance => "zooms in",
        _ if after.yaw != before.yaw => "orbits",
        0.1.. => "pans",
        _ => "stays",
    }
}

fn drag_with(editor: &mut Editor, button: MouseButton) {
    editor.send(Event::Press(button)).settle().point_at([40.0, 32.0]).send(Event::Release(button));
}

#[test]
fn the_mouse_and_the_keys_move_the_camera() {
    assert_eq!(camera_after(|editor| drag_with(editor, Right)), "pans");
    assert_eq!(camera_after(|editor| drag_with(editor, Middle)), "orbits");
    assert_eq!(camera_after(|editor| _ = editor.send(Event::Wheel(Vec2::Y))), "zooms in");
    for key in [Key::W, Key::A, Key::S, Key::D, Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight]
    {
        assert_eq!(camera_after(|editor| editor.send(down(key)).frame(0.1)), "pans", "{key:?}");
    }
}

#[test]
fn so_does_a_trackpad() {
    assert_eq!(camera_after(|editor| drag_with(editor.hold("Alt"), Left)), "orbits");
    assert_eq!(camera_after(|editor| drag_with(editor.hold("Alt+Shift"), Left)), "pans");
    assert_eq!(camera_after(|editor| _ = editor.hold("Shift").send(Event::Wheel(Vec2::X))), "pans");
    let pinch = Keyboard::default().translate(&WindowEvent::PinchGesture(PinchGesture(0.5))).next().unwrap();
    assert_eq!(camera_after(|editor| _ = editor.send(pinch)), "zooms in");
}

#[test]
fn f_frames_the_map_when_nothing_is_selected() {
    let mut editor = Editor::on(flat());
    let whole = editor.session.navigation.camera;
    editor.point_at([8.0, 8.0]).send(Event::Wheel(Vec2::Y * 5.0)).settle();
    assert!(editor.session.navigation.camera.distance < whole.distance / 2.0);
    let framed = editor.key("F").session.navigation.camera;
    assert!(framed.focus.distance(whole.focus) < 0.1 && (framed.distance - whole.distance).abs() < 0.1);
}

#[test]
fn brackets_set_the_brush_which_is_no_step_and_leaves_redo_alone() {
    let mut editor = Editor::on(flat());
    let raised = editor.click_at([20.0, 20.0]).map().clone();
    editor.key("Ctrl+Z");
    let brushes = ["]", "[", "Shift+]", "Shift+["].map(|key| {
        let brush = editor.key(key).session.palette.brush;
        [brush.radius, brush.strength]
    });
    assert_eq!(brushes, [[7.2, 0.5], [6.0, 0.5], [6.0, 0.6], [6.0, 0.5]]);
    assert_eq!(editor.key("Ctrl+Shift+Z").map(), &raised);
}

#[test]
fn each_digit_has_its_category() {
    let mut editor = Editor::on(flat());
    let categories = ["2", "3", "4", "5", "6", "7", "8", "9", "0", "1"].map(|key| {
        let session = &editor.key(key).session;
        session.document.registry().find(session.palette.tool).unwrap().category
    });
    assert_eq!(
        categories.join(" "),
        "Cliffs Paint Vegetation Decor Water Pathing Markers Roads Stamps Height"
    );
}

fn playable() -> Editor {
    let mut editor = Editor::on(flat());
    editor.session.play_test = PlayTest::Ready;
    editor
}

#[test]
fn a_play_test_that_the_game_has_not_given_is_disabled_and_says_so() {
    let mut editor = Editor::on(flat());
    assert!(editor.hover("Play Test").wait(1.0).wait(1.0).shows("no play test") && editor.shows("F5"));
    assert_eq!(editor.key("F5").session.play_test, PlayTest::NotOffered);
}

#[test]
fn a_play_test_takes_no_input_but_the_keys_that_end_it() {
    for end in ["Esc", "F5"] {
        let mut editor = playable();
        let map = editor.click_at([20.0, 20.0]).map().clone();
        let camera = editor.click("Play Test").session.navigation.camera;
        editor.click_at([40.0, 40.0]).key("Ctrl+Z").key("2").send(Event::Wheel(Vec2::Y)).settle();
        assert_eq!(editor.session.play_test, PlayTest::Running);
        assert_eq!(editor.key(end).session.play_test, PlayTest::Ready);
        let session = &editor.session;
        assert_eq!(
            (editor.map(), session.navigation.camera, session.palette.tool),
            (&map, camera, "height.raise")
        );
    }
}

#[test]
fn nothing_that_is_held_across_a_play_test_sticks() {
    let mut editor = playable();
    editor.point_at([20.0, 20.0]).press().send(down(Key::W)).key("F5").release().send(Event::KeyUp(Key::W));
    let (map, camera) = (editor.map().clone(), editor.session.navigation.camera);
    assert_eq!(editor.session.document.steps_done(), 1);
    editor.session.help = Some(crate::ui::help::Topic::Page("editor.md"));
    editor.send(down(Key::Escape)).send(Event::KeyDown { key: Key::Escape, is_repeat: true });
    editor.point_at([40.0, 40.0]).wait(1.0);
    assert_eq!((editor.map(), editor.session.navigation.camera), (&map, camera));
    assert!(editor.session.play_test == PlayTest::Ready && editor.session.help.is_some());
}

#[test]
fn closing_the_window_ends_a_play_test_and_asks_about_unsaved_changes() {
    let mut editor = playable();
    editor.click_at([20.0, 20.0]).key("F5").send(Event::CloseRequested).settle();
    assert!(editor.shows("Save your changes?") && !editor.session.wants_to_quit);
}
