use std::time::Duration;

use bevy::input::mouse::MouseButton;
use bevy::math::Vec2;
use egui_phosphor::regular as icons;
use highground::edit::{Action, Brush, Gesture};

use super::form;
use super::help::Topic;
use crate::input::Event;
use crate::session::jobs::Notice;
use crate::session::palette::is_pointed;
use crate::testing::{Editor, flat, made_by};
use crate::wording::in_words;

#[path = "../../../highground/examples/creep.rs"]
mod creep;

#[test]
fn every_tool_has_a_panel_with_all_its_settings_and_so_has_a_game_s_own() {
    creep::main().unwrap();
    let mut editor = Editor::on(flat());
    editor.session.document.registry_mut().register::<creep::Creep>();
    editor.session.navigation.size = Vec2::new(1280.0, 2000.0);
    let registry = editor.session.document.registry().clone();
    for tool in registry.tools().iter().filter(|tool| is_pointed(tool)) {
        editor.settle().click(tool.category).choose(tool.id);
        if editor.shows("More settings") {
            editor.click("More settings");
        }
        assert!(editor.shows(tool.name), "{}", tool.id);
        let schema = form::for_panel(tool, &editor.session.document);
        for name in schema["properties"].as_object().into_iter().flat_map(|settings| settings.keys()) {
            assert!(editor.shows(&in_words(&name.replace("prototypes", "kinds"))), "{} {name}", tool.id);
        }
        assert!(editor.session.palette.settings_mut().is_empty(), "showing {} changed its settings", tool.id);
        assert_eq!(editor.session.navigation.view.min.x, 346.0, "{} widens the panel", tool.id);
    }
}

#[test]
fn the_map_menu_has_every_whole_map_tool() {
    let mut editor = Editor::on(flat());
    let registry = editor.click("Map").session.document.registry().clone();
    for tool in
        registry.tools().iter().filter(|tool| tool.gesture == Gesture::WholeMap && tool.category == "Map")
    {
        assert!(editor.shows(&format!("{}…", tool.name)), "{}", tool.id);
    }
}

#[test]
fn a_disabled_control_says_why_and_gives_its_key() {
    let mut editor = Editor::on(flat());
    editor.hover("Undo").wait(1.0).wait(1.0);
    assert!(editor.shows("Nothing to undo") && editor.shows("Ctrl+Z"));
}

#[test]
fn a_field_explains_itself_as_its_label_does() {
    let mut editor = Editor::on(flat());
    for text in ["Radius", "6.0"] {
        assert!(editor.hover(text).wait(1.0).wait(1.0).shows("hold R and drag"), "{text}");
        assert!(!editor.point_at([30.0, 30.0]).wait(1.0).shows("hold R and drag"));
    }
}

#[test]
fn the_box_of_an_unset_setting_says_what_ticking_it_does() {
    for (tool, offer, name) in [("marker.base", "Set by hand", "yaw"), ("water.fill", "Use", "height")] {
        let mut editor = Editor::on(flat());
        editor.choose(tool).click(offer);
        assert!(editor.session.palette.settings_mut()[name].is_number(), "{tool}");
    }
}

#[test]
fn the_status_bar_tells_what_is_under_the_pointer() {
    let mut editor = Editor::on(flat());
    editor.point_at([21.0, 9.0]);
    assert!(["10, 4", "4.00 m", "Buildable", "Undo 0.0 MiB"].iter().all(|text| editor.shows(text)));
}

#[test]
fn a_tooltip_does_not_stay_over_a_dialog() {
    let mut editor = Editor::on(flat());
    assert!(editor.hover("Undo").wait(1.0).wait(1.0).shows("Nothing to undo"));
    assert!(!editor.key("Ctrl+S").shows("Nothing to undo"));
}

#[test]
fn a_number_field_takes_a_decimal_comma_and_keeps_its_value_after_nonsense_or_esc() {
    let mut editor = Editor::on(flat());
    editor.click("6.0").write("7,5").key("Enter");
    for (typed, key) in [
        ("", "Enter"),
        ("wide", "Enter"),
        ("1e99", "Enter"),
        ("NaN", "Tab"),
        ("-inf", "Enter"),
        ("12", "Esc"),
    ] {
        editor.click("7.5").key("Backspace").write(typed).key(key).key("Esc");
        assert_eq!(editor.session.palette.brush.radius, 7.5, "{typed} {key}");
    }
}

#[test]
fn the_status_bar_gives_the_depth_of_water() {
    let mut editor = Editor::on(made_by(32, [Action::new("water.paint").at([20.0, 20.0])]));
    let depth = editor.map().surface().water([20.0, 20.0]).unwrap().depth;
    let beside_water = |editor: &Editor| {
        let mut texts = editor.texts.iter().filter(|(_, area)| area.top() > 690.0).map(|(text, _)| text);
        texts.find(|text| *text == "Water").and(texts.next()).cloned()
    };
    assert_eq!(beside_water(editor.point_at([20.0, 20.0])), Some(format!("{depth:.2} m")));
    assert_eq!(beside_water(editor.point_at([50.0, 50.0])).as_deref(), Some("none"));
}

#[test]
fn frames_go_on_during_long_work_and_the_status_bar_cancels_it() {
    let mut editor = Editor::on(flat());
    let job = editor.session.start_job(
        Notice::Cancellable("Digging".into()),
        |progress| {
            while progress.report(0.5).is_ok() {
                std::thread::sleep(Duration::from_millis(1));
            }
        },
        |_, ()| panic!("cancelled work was handed over"),
    );
    (0..2).for_each(|_| editor.frame(0.0));
    assert!(editor.shows("Digging…"));
    let button = editor.texts.iter().find(|(text, _)| text == icons::X_CIRCLE).unwrap().1.center();
    let (place, left) = (Some(Vec2::new(button.x, button.y)), MouseButton::Left);
    for event in [Event::Pointer(place), Event::Press(left), Event::Release(left)] {
        editor.send(event).frame(0.0);
    }
    assert!(!job.is_running());
    editor.session.wait_for_all();
    assert!(!editor.settle().shows("Digging"));
}

#[test]
fn the_brush_and_a_tool_s_settings_are_reset_and_its_card_leads_to_its_help() {
    let mut editor = Editor::on(flat());
    editor.choose("cliff.clean").key("]").click(icons::ARROW_COUNTER_CLOCKWISE);
    assert_eq!(editor.session.palette.brush, Brush::default());
    editor.choose("marker.point").session.palette.settings_mut().insert("name".into(), "Gate".into());
    assert!(editor.settle().click(icons::ARROW_COUNTER_CLOCKWISE).session.palette.settings_mut().is_empty());
    assert_eq!(editor.click(icons::QUESTION).session.help, Some(Topic::Tool("marker.point")));
}

#[test]
fn a_grey_picture_becomes_the_brush_and_anything_else_says_why_not() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), Editor::on(flat()));
    let path = folder.path().join("disc.png");
    assert!(editor.click(icons::IMAGE).pick_file(folder.path()).shows("it is not an ordinary file"));
    assert!(editor.click("OK").click(icons::IMAGE).pick_file(&path).shows("disc.png: there is no such file"));
    image::GrayImage::from_pixel(8, 8, [255].into()).save(&path).unwrap();
    let session = &editor.click("OK").click(icons::IMAGE).pick_file(&path).session;
    assert!(session.palette.brush_image.is_some() && session.brush_swatch().is_some());
}

#[test]
fn nothing_in_the_top_bar_overlaps_however_narrow_the_window() {
    let mut editor = Editor::on(flat());
    for name in ["One", "Two"] {
        editor
            .session
            .edit("A step with a very long name", |map| map.edit_info(|info| info.author = name.into()));
    }
    editor.key("Ctrl+Z").key("Tab");
    for width in [480.0, 699.0, 700.0, 939.0, 940.0, 1099.0, 1100.0] {
        editor.session.navigation.size.x = width;
        let bar = Vec::from_iter(editor.settle().texts.iter().filter(|(_, area)| area.bottom() < 34.0));
        assert!(bar.iter().any(|(text, _)| text == "Untitled*"), "{width}: {bar:?}");
        for (index, (text, area)) in bar.iter().enumerate() {
            assert!(
                bar[..index].iter().all(|(_, other)| !other.intersects(*area)),
                "{text} at {width}: {bar:?}"
            );
        }
    }
}
