use bevy::math::Vec2;
use highground::edit::Gesture;

use super::form;
use crate::session::palette::is_pointed;
use crate::testing::{Editor, flat};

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
            assert!(editor.shows(&form::words(&name.replace("prototypes", "kinds"))), "{} {name}", tool.id);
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
    for (typed, key) in [("", "Enter"), ("wide", "Enter"), ("1e99", "Enter"), ("NaN", "Tab"), ("12", "Esc")] {
        editor.click("7.5").key("Backspace").write(typed).key(key).key("Esc");
        assert_eq!(editor.session.palette.brush.radius, 7.5, "{typed} {key}");
    }
}
