use bevy::input::mouse::MouseButton::Left;
use bevy::math::Vec2;
use bevy_egui::egui::Key;

use super::Event;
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
fn a_number_field_takes_a_decimal_comma_and_keeps_its_value_for_nonsense() {
    let mut editor = Editor::on(flat());
    editor.click("6.0").write("7,5").key("Enter");
    for nonsense in [" ", "wide", "1e99", "NaN", "-inf"] {
        editor.click("7.5").write(nonsense).key("Enter");
        assert_eq!(editor.session.palette.brush.radius, 7.5, "{nonsense}");
    }
}

#[test]
fn holding_a_key_and_dragging_sets_the_brush_and_paints_nothing() {
    let mut editor = Editor::on(flat());
    editor.choose("paint.layer");
    let start = editor.pixel_of([32.0, 32.0]);
    for (key, pixels) in [(Key::R, 30.0), (Key::H, 60.0), (Key::T, -30.0), (Key::V, -150.0)] {
        editor.point_at_pixel(start).send(down(key)).press().point_at_pixel(start + Vec2::X * pixels);
        assert_eq!(editor.session.pointer.pixel, Some(start));
        editor.release().send(Event::KeyUp(key));
    }
    let palette = &mut editor.settle().session.palette;
    assert_eq!([palette.brush.radius, palette.brush.hardness, palette.brush.strength], [7.2, 0.6, 0.4]);
    assert_eq!(palette.settings_mut()["weight"], 0.5);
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
