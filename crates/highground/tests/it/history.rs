use highground::edit::EditError;
use highground::prelude::*;

use crate::random::for_seeds;
use crate::random_actions::apply;
use crate::text_maps::flat;

fn hill(x: f64) -> Action {
    Action::new("height.raise").at([x, 10.0])
}

#[test]
fn undo_and_redo_restore_every_version_exactly() {
    // Enough steps for the older ones to be packed.
    for_seeds(30, |dice| {
        let mut document = Document::new(dice.map());
        let mut versions = vec![document.map().to_bytes()];
        for _ in 0..45 {
            if dice.chance(0.2) {
                dice.change_by_hand(&mut document);
            } else {
                let action = dice.action(&document);
                apply(&mut document, &action);
            }
            versions.push(document.map().to_bytes());
        }
        versions.dedup();
        for version in versions.iter().rev().skip(1) {
            assert!(document.undo().unwrap() && document.map().to_bytes() == *version);
        }
        assert!(!document.undo().unwrap() && !document.has_unsaved_changes());
        for version in &versions[1..] {
            assert!(document.redo().unwrap() && document.map().to_bytes() == *version);
        }
    });
}

#[test]
fn a_stroke_fed_point_by_point_equals_the_whole_action_and_its_json() {
    for_seeds(200, |dice| {
        let map = dice.ground();
        let (mut fed, mut whole) = (Document::new(map.clone()), Document::new(map));
        let mut action = dice.action(&fed);
        let points = std::mem::take(&mut action.at);
        fed.begin_stroke(&action).unwrap();
        let stroke =
            points.iter().try_for_each(|&point| fed.extend_stroke(point)).and_then(|()| fed.end_stroke());
        action.at = points;
        let line = serde_json::to_string(&action).unwrap();
        assert_eq!(whole.apply(Script::parse(line).unwrap().actions().next().unwrap()), stroke);
        assert_eq!(fed.map(), whole.map());
    });
}

#[test]
fn a_step_that_changes_nothing_is_dropped_and_leaves_redo_alone() {
    let mut document = Document::new(flat(16, 16));
    document.apply(&hill(10.0)).unwrap();
    document.undo().unwrap();
    assert!(!document.apply(&Action::new("cliff.set").at([5.0, 5.0])).unwrap().changed);
    assert_eq!((document.undo_name(), document.redo_name()), (None, Some("Raise")));
    document.apply(&Action::new("cliff.raise").at([5.0, 5.0])).unwrap();
    assert_eq!((document.undo_name(), document.redo_name()), (Some("Raise cliff"), None));
}

#[test]
fn steps_nest_and_one_that_fails_leaves_nothing() {
    let mut document = Document::new(flat(16, 16));
    let two_hills = document.step("Two hills", |document| {
        document.apply(&hill(5.0))?;
        let failed = document
            .step("Inner", |document| document.apply(&hill(15.0)).and(document.apply(&Action::new("nope"))));
        assert!(failed.is_err());
        document.apply(&hill(25.0)).map(drop)
    });
    assert_eq!(two_hills, Ok::<_, EditError>(()));
    assert_eq!(
        [5.0, 15.0, 25.0].map(|x| document.map().surface().height([x, 10.0]).unwrap() > 4.0),
        [true, false, true]
    );
    assert_eq!(document.undo_name(), Some("Two hills"));
    document.undo().unwrap();
    assert_eq!(document.map(), &flat(16, 16));
}

#[test]
fn a_stroke_that_passes_a_limit_half_way_is_taken_back() {
    let mut document = Document::new(flat(16, 16));
    let mut tower = hill(10.0).strength(1.0).setting("amount", 1000);
    tower.at = vec![tower.at[0]; 17];
    assert!(document.apply(&tower).unwrap_err().to_string().contains("limit of -16000 to 16000 m"));
    assert_eq!((document.map(), document.is_stroking()), (&flat(16, 16), false));
}

#[test]
fn the_history_forgets_its_oldest_steps_at_its_memory_limit() {
    let mut document = Document::new(flat(16, 16));
    document.set_history_limit(10_000);
    (0..100).for_each(|_| _ = document.apply(&hill(10.0)).unwrap());
    assert!(document.history_memory() <= 10_000);
    let undone = std::iter::repeat_with(|| document.undo().unwrap()).take_while(|&undid| undid).count();
    assert!((5..50).contains(&undone), "{undone}");
}
