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
    session.cancel_stroke();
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
    assert_eq!(session.document.map().objects().starts().count(), 1);
}

#[test]
fn number_keys_step_through_a_category() {
    let mut session = session_with("height.raise");
    let tools = [2, 2, 2, 2, 5, 6].map(|number| {
        session.palette.press_number(session.document.registry(), number);
        session.palette.tool
    });
    assert_eq!(
        tools,
        ["cliff.raise", "cliff.set", "cliff.ramp", "cliff.raise", "cliff.raise", "water.paint"]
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
    let other = NewMap::default().build().unwrap();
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
