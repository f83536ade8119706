use bevy::math::Vec2;
use highground::edit::BrushShape;
use highground::prelude::*;

use super::tint::{CLOSED, CONTESTED, SEEN, TOO_NARROW, UNSEEN};
use crate::testing::{Editor, flat, made_by};

/// Closed from west to east at z = 32, but for a gap from x = 28 that is so many metres wide.
fn with_gap(width: f64) -> Map {
    let wall = |from: f64, to: f64| {
        Action::new("pathing.paint").at([from, 32.0]).at([to, 32.0]).radius(2.0).shape(BrushShape::Square)
    };
    made_by(32, [wall(0.0, 26.0), wall(30.0 + width, 64.0)])
}

fn tint(editor: &Editor, at: [f32; 2]) -> [u8; 4] {
    editor.session.overlays.tinting.tint.color(at.into())
}

#[test]
fn each_overlay_has_a_key_and_a_legend() {
    let mut editor = Editor::on(flat());
    let legends = [
        ("P", "Blocked"),
        ("G", "Cells of 2 m"),
        ("L", "A contour every 0.5 m"),
        ("K", "Too steep to walk"),
        ("I", "but hidden"),
    ];
    for (key, legend) in legends {
        assert!(editor.key(key).shows(legend), "{legend}");
        assert!(!editor.key(key).shows(legend), "{legend}");
    }
    assert!(!editor.key("G").click(egui_phosphor::regular::X).session.overlays.shows_grid);
}

#[test]
fn pathing_is_for_the_chosen_size_and_way_of_moving() {
    let (mut editor, gap, open) = (Editor::on(with_gap(2.0)), [28.5, 32.5], [20.5, 50.5]);
    assert_eq!(tint(editor.key("P"), gap), [0; 4]);
    assert!(editor.key("Shift+P").shows("Large unit, 2.5 m wide"));
    assert_eq!([tint(&editor, gap), tint(&editor, open)], [TOO_NARROW, [0; 4]]);
    assert_eq!(tint(editor.click("Flies"), gap), [0; 4]);
    assert_eq!(tint(editor.click("Sails"), open), CLOSED);
    assert!(editor.key("P").session.overlays.tinting.tint.is_empty());
}

#[test]
fn pathing_shows_while_its_tools_are_in_hand() {
    let mut editor = Editor::on(flat());
    assert!(editor.key("7").session.shows_ground_pathing());
    assert!(!editor.key("1").session.shows_ground_pathing());
}

#[test]
fn pathing_follows_an_edit_and_is_redrawn_only_around_it() {
    let mut editor = Editor::on(made_by(96, []));
    editor.key("P").key("Shift+P").session.overlays.tinting.changed.clear();
    editor.choose("pathing.paint").click_at([140.0, 40.0]);
    assert_eq!(tint(&editor, [146.5, 40.5]), TOO_NARROW);
    let changed = &editor.session.overlays.tinting.changed;
    assert!(changed.iter().any(|cells| cells.contains([73, 20])));
    assert!(!changed.iter().any(|cells| cells.contains([10, 80])));
}

#[test]
fn sight_follows_the_pointer_and_stops_at_higher_ground() {
    let mut editor = Editor::on(made_by(32, [Action::new("cliff.raise").at([20.0, 32.0]).radius(10.0)]));
    let (high, low, far) = ([20.5, 32.5], [40.5, 36.5], [2.5, 2.5]);
    editor.key("I").point_at([38.0, 32.0]);
    assert_eq!([high, low, far].map(|at| tint(&editor, at)), [UNSEEN, SEEN, [0; 4]]);
    editor.point_at([24.0, 32.0]);
    assert_eq!([high, low].map(|at| tint(&editor, at)), [SEEN; 2]);
    assert_eq!(tint(editor.click("In the air").point_at([38.0, 32.0]), high), SEEN);
}

#[test]
fn markers_are_named_until_they_are_hidden() {
    let shrine = Action::new("marker.point").at([20.0, 20.0]).setting("name", "Old <shrine>");
    let mut editor = Editor::on(made_by(32, [shrine]));
    assert!(editor.shows("Old <shrine>"));
    assert!(!editor.key("M").shows("Old <shrine>"));
    assert!(editor.choose("marker.point").shows("Old <shrine>"));
}

#[test]
fn territories_have_their_players_colours() {
    let mut editor =
        Editor::on(made_by(32, [Action::new("marker.start").at([12.0, 32.0]).symmetry(Symmetry::MirrorX)]));
    editor.session.settings.layout.shows_side = false;
    editor.run("overlay.territories");
    let [west, east] = [10.5, 53.5].map(|x| tint(&editor, [x, 20.5]));
    assert!(west != east && ![west, east].contains(&CONTESTED) && west[3] > 0 && east[3] > 0);
}

#[test]
fn the_ruler_measures_the_way_that_the_chosen_unit_takes() {
    let map = with_gap(2.0);
    let mut editor = Editor::on(map.clone());
    editor.key("U").drag(&[[10.0, 20.0], [10.0, 44.0]]);
    let length = editor.session.overlays.ruler.path.as_ref().unwrap().length;
    assert!((44.0..50.0).contains(&length), "{length}");
    assert!(editor.shows(&format!("{length:.1} m  ·  24.0 m straight")));
    assert!(editor.key("Shift+P").shows("It cannot get there"));
    assert!(editor.click("Flies").shows("24.0 m  ·  24.0 m straight"));
    assert_eq!(editor.map(), &map);
}

#[test]
fn the_ruler_takes_two_clicks_and_its_ends_can_be_moved() {
    let mut editor = Editor::on(flat());
    assert!(editor.key("U").click_at([10.0, 20.0]).point_at([20.0, 20.0]).shows("10.0 m straight"));
    assert!(editor.click_at([40.0, 20.0]).point_at([50.0, 50.0]).shows("30.0 m straight"));
    assert!(editor.drag(&[[10.0, 20.0], [20.0, 20.0]]).shows("20.0 m straight"));
    assert!(!editor.key("Escape").shows("m straight") && editor.session.palette.probe.is_some());
    assert!(editor.key("Escape").session.palette.probe.is_none());
}

#[test]
fn ghost_buildings_show_which_units_pass() {
    let map = with_gap(6.0);
    let mut editor = Editor::on(map.clone());
    editor.key("B").click("Tower").click_at([29.0, 32.0]);
    assert!(editor.shows("Small gets through") && editor.shows("Large gets through"));
    editor.click_at([31.0, 32.0]);
    assert!(editor.shows("Small gets through") && editor.shows("Large is kept out"));
    editor.click_at([33.0, 32.0]);
    assert!(editor.shows("Small is kept out") && editor.shows("Flyer flies over"));
    assert!(editor.hold("Shift").click_at([29.0, 32.0]).hold("").shows("Small gets through"));
    assert!(editor.key("Shift+B").session.overlays.wall_off.ghosts.is_empty());
    assert_eq!(editor.map(), &map);
}

#[test]
fn a_ghost_building_goes_only_where_it_fits_and_escape_puts_it_back() {
    let mut editor = Editor::on(with_gap(6.0));
    let places = |editor: &Editor| {
        Vec::from_iter(editor.session.overlays.wall_off.ghosts.iter().map(|ghost| ghost.at))
    };
    assert!(editor.key("B").click_at([10.0, 32.0]).shows("It does not fit there"));
    editor
        .click_at([20.0, 22.0])
        .point_at([20.0, 22.0])
        .press()
        .point_at([20.0, 26.0])
        .point_at([20.0, 32.0]);
    assert_eq!(places(&editor), [Vec2::new(20.0, 26.0)]);
    assert_eq!(places(editor.key("Escape").release()), [Vec2::new(20.0, 22.0)]);
}
