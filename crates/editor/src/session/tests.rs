use bevy::math::{Dir3, Ray3d, Vec3};
use highground::prelude::*;

use super::{Dialog, Leave, NewMap, Session};
use crate::commands::Command;

fn flat() -> Map {
    Map::new(Layout::new(32, 32)).unwrap()
}

fn session_with(tool: &'static str) -> Session {
    let mut session = Session::new(flat(), None);
    session.palette.tool = tool;
    session
}

/// Aims at the flat ground from the south, as the camera does.
fn point_at(session: &mut Session, x: f32, z: f32) {
    let back = Vec3::new(0.0, 30.0, 20.0);
    session.point_along(Some(Ray3d::new(Vec3::new(x, 4.0, z) + back, Dir3::new(-back).unwrap())));
}

fn click(session: &mut Session, x: f32, z: f32) {
    point_at(session, x, z);
    session.press(false);
    session.release();
    session.finish_task(true);
}

#[test]
fn a_drag_is_one_step_and_equals_the_action_through_its_points() {
    let mut session = session_with("cliff.raise");
    session.palette.symmetry = Symmetry::Rotate2;
    point_at(&mut session, 10.0, 10.0);
    session.press(false);
    // The same ray twice: the plateau that now stands in its way must not drag the stroke along.
    for x in [20.0, 20.0, 30.0] {
        point_at(&mut session, x, 10.0);
    }
    session.release();

    let mut scripted = Document::new(flat());
    scripted
        .apply(&Action::new("cliff.raise").at([10.0, 10.0]).at([30.0, 10.0]).symmetry(Symmetry::Rotate2))
        .unwrap();
    assert_eq!(session.document.map(), scripted.map());
    assert_eq!(session.title(), "Untitled*");
    session.undo();
    assert_eq!((session.document.map(), session.title().as_str()), (&flat(), "Untitled"));
}

#[test]
fn a_resting_pointer_paints_the_same_at_any_frame_rate() {
    let after_frames = |count: u32| {
        let mut session = session_with("height.raise");
        point_at(&mut session, 20.0, 20.0);
        session.press(false);
        (0..count).for_each(|_| session.rest(0.52 / count as f32));
        session.release();
        session.document.map().surface().height([20.0, 20.0])
    };
    assert_eq!([1, 7, 120].map(after_frames), [Some(4.0 + 11.0 * 0.25); 3]);
}

#[test]
fn escape_takes_a_stroke_back() {
    let mut session = session_with("cliff.raise");
    point_at(&mut session, 10.0, 10.0);
    session.press(false);
    assert_ne!(session.document.map(), &flat());
    session.cancel();
    point_at(&mut session, 20.0, 10.0);
    session.release();
    assert_eq!((session.document.map(), session.document.undo_name()), (&flat(), None));
}

#[test]
fn dragging_a_click_tool_places_one() {
    let mut session = session_with("marker.start");
    point_at(&mut session, 10.0, 10.0);
    session.press(false);
    point_at(&mut session, 20.0, 10.0);
    session.rest(1.0);
    session.release();
    session.finish_task(true);
    assert_eq!(session.document.map().objects().starts().count(), 1);
}

#[test]
fn number_keys_step_through_a_category() {
    let mut session = session_with("height.raise");
    let tools = [7, 7, 7, 9, 2, 6].map(|number| {
        session.palette.press_number(session.document.registry(), number);
        session.palette.tool
    });
    assert_eq!(
        tools,
        ["pathing.paint", "pathing.clear", "pathing.paint", "pathing.paint", "cliff.raise", "water.paint"]
    );
}

#[test]
fn quitting_with_unsaved_changes_asks_and_can_save_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = session_with("cliff.raise");
    click(&mut session, 10.0, 10.0);
    Command::Quit.run(&mut session);
    assert_eq!((&session.dialog, session.wants_to_quit), (&Some(Dialog::UnsavedChanges), false));
    session.save();
    assert_eq!(session.dialog, Some(Dialog::SaveAs));
    session.save_as(folder.path().join("a.rtsmap"));
    session.finish_file_job(true);
    assert!(session.wants_to_quit);
    assert_eq!(&Map::load(folder.path().join("a.rtsmap")).unwrap(), session.document.map());
}

#[test]
fn a_save_that_fails_keeps_the_work_and_does_not_quit() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::new(flat(), Some(folder.path().join("missing/a.rtsmap")));
    click(&mut session, 10.0, 10.0);
    Command::Quit.run(&mut session);
    session.save();
    session.finish_file_job(true);
    assert!(matches!(&session.dialog, Some(Dialog::Failure { cause, .. }) if cause.contains("a.rtsmap")));
    assert!(!session.wants_to_quit && session.document.has_unsaved_changes());
}

#[test]
fn an_edit_made_while_saving_stays_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = session_with("cliff.raise");
    session.save_as(folder.path().join("a.rtsmap"));
    click(&mut session, 10.0, 10.0);
    session.finish_file_job(true);
    assert!(session.document.has_unsaved_changes());
}

#[test]
fn opening_replaces_the_map_only_if_the_file_is_good() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.rtsmap"), folder.path().join("bad.rtsmap"));
    let other = NewMap::default().build(&ContentPack::builtin()).unwrap();
    other.save(&good).unwrap();
    std::fs::write(&bad, "not a map").unwrap();
    let mut session = session_with("cliff.raise");
    click(&mut session, 10.0, 10.0);
    let edited = session.document.map().clone();
    for (path, expected) in [(bad, &edited), (good.clone(), &other)] {
        session.leave(Leave::Open(path));
        session.go_ahead();
        session.finish_file_job(true);
        assert_eq!(session.document.map(), expected);
    }
    assert_eq!((session.path(), session.palette.symmetry), (Some(&*good), Symmetry::Rotate2));
}

fn drag(session: &mut Session, points: &[[f32; 2]]) {
    for (index, &[x, z]) in points.iter().enumerate() {
        point_at(session, x, z);
        if index == 0 {
            session.press(false);
        }
    }
    session.release();
    session.finish_task(true);
}

#[test]
fn a_drag_spans_a_region_and_leaves_a_road_s_joints_behind() {
    let mut session = session_with("marker.region");
    drag(&mut session, &[[10.0, 10.0], [50.0, 50.0], [20.0, 30.0]]);
    session.palette.tool = "road.draw";
    drag(&mut session, &[[10.0, 40.0], [14.0, 40.0], [24.0, 40.0], [30.0, 42.0], [40.0, 50.0], [44.0, 50.0]]);
    let mut found: Vec<_> = session
        .document
        .map()
        .objects()
        .iter()
        .map(|(_, object)| match &object.kind {
            ObjectKind::Road(road) => (object.position.to_string(), road.joints.len()),
            _ => (object.position.to_string(), 0),
        })
        .collect();
    found.sort();
    assert_eq!(found, [("10,40".into(), 4), ("15,20".into(), 0)]);
}

#[test]
fn a_stamp_is_copied_by_a_drag_and_placed_by_a_click() {
    let mut session = session_with("cliff.raise");
    click(&mut session, 14.0, 14.0);
    session.palette.tool = "stamp.copy";
    drag(&mut session, &[[2.0, 2.0], [26.0, 26.0]]);
    session.palette.tool = "stamp.place";
    click(&mut session, 46.0, 46.0);
    assert_eq!(session.document.map().surface().level([46.0, 46.0]), Some(Level(3)));
    assert_eq!(session.document.undo_name(), Some("Place"));
}

#[test]
fn picking_takes_the_value_under_the_pointer() {
    let mut session = session_with("cliff.raise");
    click(&mut session, 14.0, 14.0);
    session.palette.tool = "cliff.set";
    session.pick();
    click(&mut session, 46.0, 46.0);
    assert_eq!(session.document.map().surface().level([46.0, 46.0]), Some(Level(3)));
}

#[test]
fn the_outlook_says_what_a_click_would_do_or_why_nothing_and_shows_a_flood_s_shore() {
    let mut session = session_with("cliff.raise");
    point_at(&mut session, 20.0, 20.0);
    session.press(true);
    session.release();
    let before = session.document.map().clone();
    let mut outlook = |tool| {
        session.palette.tool = tool;
        point_at(&mut session, 20.0, 20.0);
        (0..2).for_each(|_| session.update_outlook(true));
        session.prospect().map(|prospect| (prospect.summary.to_string(), prospect.shore.len()))
    };
    assert_eq!(outlook("water.erase"), Some(("warning: there is no water here".into(), 0)));
    assert_eq!(outlook("height.raise"), Some(("note: changes height".into(), 0)));
    assert_eq!(outlook("water.fill"), Some(("note: water over 116 m²".into(), 16)));
    assert_eq!(outlook("map.noise"), None);
    assert_eq!(session.document.map(), &before);
}

#[test]
fn a_whole_map_action_is_one_step_and_can_be_cancelled() {
    let mut session = Session::new(Map::new(Layout::new(1024, 1024)).unwrap(), None);
    session.palette.tool = "map.noise";
    session.run_on_whole_map();
    session.finish_task(true);
    assert_eq!(session.document.undo_name(), Some("Hills"));
    let hills = session.document.map().clone();

    session.palette.tool = "map.erode";
    session.palette.settings_mut().insert("rain".into(), 16.into());
    session.run_on_whole_map();
    assert_eq!(session.task_progress().map(|(name, _)| name), Some("Erode"));
    session.cancel();
    session.finish_task(true);
    assert_eq!((session.document.map(), session.document.undo_name()), (&hills, Some("Hills")));
}

#[test]
fn a_new_map_names_the_pack_in_use_and_its_first_tileset() {
    let mut pack = ContentPack::builtin();
    (pack.id, pack.tilesets[0].id) = ("marsh".into(), "fen".into());
    let map = NewMap::default().build(&pack).unwrap();
    assert_eq!([&map.info().pack, &map.info().tileset], ["marsh", "fen"]);
}
