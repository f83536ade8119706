use std::sync::Arc;

use bevy::math::Vec2;
use egui_phosphor::regular as icons;
use highground::map::objects::Properties;
use highground::prelude::*;

use crate::session::selection::kinds::{Kind, is_locked};
use crate::session::selection::tests::*;
use crate::testing::Editor;

impl Editor {
    /// At the first text on a label's line that is this, or with `None` at the first after the label.
    fn point_in_row(&mut self, label: &str, text: Option<&str>) -> &mut Self {
        let row = self.hover(label).context.pointer_latest_pos().unwrap();
        let found = self.texts.iter().find(|(other, area)| {
            (area.center().y - row.y).abs() < 9.0
                && area.left() > row.x
                && text.is_none_or(|text| other == text)
        });
        let place = found.unwrap_or_else(|| panic!("{text:?} is not beside {label}")).1.center();
        self.point_at_pixel(Vec2::new(place.x, place.y))
    }

    fn click_in_row(&mut self, label: &str, text: &str) -> &mut Self {
        self.point_in_row(label, Some(text)).press().release().wait(1.0)
    }

    /// Types over the first field of a row.
    fn fill_in(&mut self, label: &str, text: &str) -> &mut Self {
        self.point_in_row(label, None).press().release().wait(1.0).key("Ctrl+A").write(text)
    }
}

fn properties_of(object: &Object) -> &Properties {
    match &object.kind {
        ObjectKind::Marker(marker) => &marker.properties,
        ObjectKind::Region(region) => &region.properties,
        _ => panic!("{object:?} has none"),
    }
}

#[test]
fn the_outline_lists_by_kind_and_a_click_selects_from_any_tool() {
    let mut editor = glade();
    editor.key("2").click("Outline");
    assert!(editor.shows("Start locations") && !editor.shows("Oak"));
    assert_eq!(editor.click("Trees").click("Oak").selection(), "Oak");
    assert_eq!(editor.hold("Shift").click("Pine").selection(), "Oak, Pine");
    assert_eq!(editor.hold("Ctrl").click("Oak").selection(), "Pine");
    editor.hold("").hover("Oak").press().release().press().release().wait(1.0);
    assert!(editor.pixel_of(OAK).distance(editor.session.navigation.middle()) < 2.0);
}

#[test]
fn the_search_finds_by_name_or_kind() {
    let mut editor = glade();
    editor.click("Outline").click("Search objects").write("PIN");
    assert!(
        editor.shows("1 of 2") && editor.shows("Pine") && !editor.shows("Oak") && !editor.shows("Regions")
    );
    assert!(editor.key("Ctrl+A").write("trigger").shows("Zone"));
    assert!(editor.write(" zebra").shows("No object has that name"));
}

#[test]
fn a_hidden_or_locked_kind_cannot_be_selected() {
    let mut editor = glade();
    editor
        .click("Outline")
        .key("Ctrl+A")
        .click_in_row("Trees", icons::EYE)
        .click_in_row("Roads", icons::LOCK_SIMPLE_OPEN);
    assert_eq!(editor.selection(), "Boulder, Gate, Player 1, Zone");
    assert_eq!([OAK, ROAD].map(|at| editor.click_at(at).selection()), ["", ""]);
    let is_hidden = |editor: &Editor| {
        editor.map().objects().iter().filter(|(_, of)| editor.session.is_hidden(of)).count()
    };
    assert_eq!((is_hidden(&editor), editor.step_list()), (2, vec![]));
    assert_eq!(is_hidden(editor.choose("tree.place")), 0, "a tool shows what it places");
}

#[test]
fn the_outline_shows_what_is_selected_in_the_view_and_locks_decor() {
    let mut editor = glade();
    editor.click("Outline").click_at(BOULDER).click_in_row("Boulder", icons::LOCK_SIMPLE_OPEN);
    assert!(is_locked(editor.object()));
}

#[test]
fn a_long_outline_lays_out_few_rows_and_follows_steps_but_not_strokes() {
    let mut editor = forest(40);
    editor.click("Outline").click("Trees");
    assert!(editor.shows("4,000") && editor.texts.iter().filter(|(text, _)| text == "Birch").count() < 25);
    let list = |editor: &Editor| editor.session.selection.outline.listing.clone().unwrap();
    let before = list(&editor);
    editor.choose("tree.place").point_at([100.0, 200.0]).press().point_at([140.0, 200.0]);
    assert!(editor.map().objects().len() > 4000 && Arc::ptr_eq(&before, &list(&editor)));
    assert_eq!(list(editor.release()).group(Kind::Tree).total, editor.map().objects().len());
    editor.key("Ctrl+Z").click("Search objects").write("birch").click_in_row("Trees", icons::SELECTION_ALL);
    assert_eq!(editor.session.selected().len(), 40);
}

#[test]
fn typed_numbers_place_turn_and_scale_an_object_in_a_step_each() {
    let mut editor = glade();
    editor.click_at(OAK).fill_in("Position", "14,5").key("Enter").fill_in("Turn", "45°").key("Enter");
    editor.fill_in("Scale", "2").key("Enter");
    for nonsense in ["tall", "1e99", " "] {
        editor.fill_in("Lift", nonsense).key("Enter");
    }
    editor.fill_in("Lift", "3").key("Esc");
    let oak = editor.object();
    assert_eq!(
        (oak.position, oak.yaw.degrees(), oak.scale()[0]),
        (Point::new(14.5, 16.0), 45.0, Fixed::whole(2))
    );
    assert_eq!(editor.step_list(), ["Move", "Turn", "Scale"]);
}

#[test]
fn dragging_a_field_previews_and_makes_one_step_or_none_after_escape() {
    let mut editor = glade();
    for is_cancelled in [true, false] {
        let field = editor.click_at(OAK).point_in_row("Position", None).context.pointer_latest_pos().unwrap();
        editor.press();
        [20.0, 40.0, 60.0]
            .into_iter()
            .for_each(|way| _ = editor.point_at_pixel(Vec2::new(field.x + way, field.y)));
        let shown = editor.places_of("Oak");
        assert!(shown[0][0] > 14.0 && editor.step_list().is_empty(), "{shown:?}");
        if is_cancelled {
            assert_eq!(editor.key("Esc").release().wait(1.0).places_of("Oak"), [[12.0, 16.0]]);
        } else {
            assert_eq!(editor.release().places_of("Oak"), shown);
        }
    }
    assert_eq!((editor.selection(), editor.step_list()), ("Oak".into(), vec!["Move"]));
}

#[test]
fn several_objects_show_where_they_differ_and_take_one_value() {
    let mut editor = glade();
    editor.click_at(OAK).key("Ctrl+R").key("Ctrl+A").click("2 trees");
    assert_eq!(editor.texts.iter().filter(|(text, _)| text == "Mixed").count(), 2);
    editor.fill_in("Turn", "270").key("Enter").click_in_row("Type", "Mixed").click("Birch");
    assert_eq!(editor.selection(), "Birch, Birch");
    assert_eq!(editor.session.selection.chosen.values.yaw.agreed(), Some(&270.0));
    assert_eq!(editor.step_list(), ["Turn", "Turn", "Exchange"]);
}

#[test]
fn a_name_that_is_typed_goes_to_its_own_object_wherever_the_next_click_lands() {
    let mut editor = glade();
    editor.click_at(GATE).fill_in("Name", "North gate").click_at(ZONE);
    assert_eq!((editor.selection(), editor.places_of("North gate").len()), ("Zone".into(), 1));
    assert_eq!(editor.fill_in("Name", "007").click("History").selection(), "007");
    assert_eq!(editor.click("Properties").fill_in("Name", "Oops").key("Esc").selection(), "007");
    assert_eq!(editor.step_list(), ["Rename"; 2]);
}

#[test]
fn a_kind_brings_its_typed_properties_and_others_can_be_added() {
    let mut editor = glade();
    editor.click_at(GATE).fill_in("Count", "3,2").key("Enter");
    editor.click("Spawn point").click("Watchtower").fill_in("Range", "30.5").key("Enter");
    let pairs = |editor: &Editor| {
        Vec::from_iter(properties_of(editor.object()).iter().map(|(name, text)| format!("{name}={text}")))
    };
    assert_eq!(pairs(&editor), ["count=3", "range=30.5"]);
    editor.click_in_row("count", icons::X).click("New property").write("owner").key("Enter");
    assert_eq!(pairs(&editor), ["owner=", "range=30.5"]);
    assert_eq!(editor.step_list().len(), 5);

    let once = editor.click_at(ZONE).hover("Once").context.pointer_latest_pos().unwrap();
    editor.point_at_pixel(Vec2::new(once.x + 76.0, once.y)).press().release();
    assert_eq!(pairs(&editor), ["once=false"]);
}

#[test]
fn a_start_is_given_to_another_player_and_a_road_another_width() {
    let mut editor = glade();
    assert_eq!(
        editor.click_at(START).click_in_row("Player", "Player 1").click("Player 3").selection(),
        "Player 3"
    );
    let ObjectKind::Road(road) = &editor.click_at(ROAD).fill_in("Width", "6").key("Enter").object().kind
    else {
        panic!("the road is not selected");
    };
    assert_eq!(road.width, Fixed::whole(6));
}
