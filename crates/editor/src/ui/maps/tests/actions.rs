use highground::edit::Gesture;
use highground::prelude::{Layout, Map, Symmetry};

use crate::testing::{Editor, flat};

impl Editor {
    fn open_action(&mut self, name: &str) -> &mut Self {
        self.click("Map").click(&format!("{name}…"))
    }
}

#[test]
fn every_action_fits_its_panel_and_leaves_no_trace_when_cancelled() {
    let mut editor = Editor::on(flat());
    let (registry, view) = (editor.session.document.registry().clone(), editor.session.navigation.view);
    for tool in registry.tools().iter().filter(|it| it.gesture == Gesture::WholeMap && it.category == "Map") {
        assert!(editor.open_action(tool.name).shows("Preview"), "{}", tool.id);
        assert_eq!(editor.session.navigation.view, view, "{} widens the panel", tool.id);
        if tool.pick(&flat(), editor.session.document.pack(), [0.0, 0.0]).is_some() {
            assert!(editor.shows("change nothing"), "showing {} changed its settings", tool.id);
        }
        editor.click("Cancel");
        assert_eq!((editor.session.shown_map(), editor.session.document.steps_done()), (&flat(), 0));
    }
    assert!(!editor.session.overlays.shows_pathing);
}

#[test]
fn what_is_previewed_is_what_is_applied_as_one_step() {
    let mut editor = Editor::on(flat());
    editor.open_action("Hills").click("Roll").click_at([30.0, 30.0]);
    let previewed = editor.session.shown_map().clone();
    assert!(previewed != flat() && *editor.map() == flat());
    editor.key("Enter");
    assert!(*editor.map() == previewed && editor.session.preview.is_none());
    assert_eq!(*editor.key("Ctrl+Z").map(), flat());
}

#[test]
fn the_season_and_the_light_show_at_once_and_escape_takes_them_back() {
    let mut editor = Editor::on(flat());
    editor.open_action("Environment").click("Autumn").click("Night");
    let shown = editor.session.shown_map().environment();
    assert!(shown.season == 0.75.into() && shown.sun_strength < 0.5.into());
    assert_eq!(*editor.key("Esc").session.shown_map(), flat());
    assert!(editor.open_action("Environment").shows("change nothing"));
}

#[test]
fn a_description_outlasts_a_slip_onto_a_tool_key() {
    let mut editor = Editor::on(flat());
    editor.open_action("Description").click("What players should know").write("Two hills.");
    editor.retype("Untitled", "Saddle").key("2");
    assert!(editor.session.preview.is_none() && !editor.shows("Apply"));
    editor.open_action("Description").click("Apply");
    assert_eq!((&*editor.map().info().name, &*editor.map().info().description), ("Saddle", "Two hills."));
}

#[test]
fn shrinking_warns_of_what_falls_off_before_it_is_applied() {
    let mut editor = Editor::on(Map::new(Layout::new(80, 80)).unwrap());
    assert!(editor.open_action("Resize").click("64").shows("2304 cells and 0 objects"));
    assert_eq!(editor.click("Apply").map().layout().width, 64);
}

#[test]
fn the_tileset_starts_as_the_map_s_own_and_the_rail_brings_the_tools_back() {
    let mut editor = Editor::on(flat());
    editor.open_action("Tileset").click("Desert").click("Apply").open_action("Tileset");
    assert_eq!(editor.session.shown_map().info().tileset, "desert");
    assert!(editor.click("Height").shows("Brush"));
}

#[test]
fn an_action_that_is_refused_says_why_and_cannot_be_applied() {
    let mut editor = Editor::on(flat());
    editor.open_action("Symmetrize").click("Mirror west to east").click("None").key("Enter");
    assert!(editor.shows("This needs a symmetry"));
    editor.click("None").click("Mirror west to east").click("Apply");
    assert_eq!(editor.map().info().symmetry, Symmetry::MirrorX);
}
