//! Each check has a map that trips it at the right place, and a near twin that does not.

mod fixing;
mod ground;
mod objects;
mod ramps;
mod reports;
mod starts;
mod symmetry;

use highground::edit::checks::{Checks, Finding};
use highground::map::Seed;
use highground::map::objects::Tree;
use highground::prelude::*;

use crate::text_maps::{after, flat, pathing};

/// A flat map of 96 × 96 m with two starts, after the lines of a script.
fn arena(script: &str) -> Map {
    let starts = r#"{"tool":"marker.start","at":[[14,14]],"symmetry":"rotate2"}"#;
    after(&flat(48, 48), &format!("{starts}\n{script}"))
}

/// Level 3 from 36 to 60 m each way, with walls 1 m beyond.
const PLATEAU: &str = r#"{"tool":"cliff.raise","at":[[48,48]],"brush":{"radius":12.5,"shape":"square"}}"#;
/// Up the south wall of [`PLATEAU`], 6 m wide.
const RAMP: &str = r#"{"tool":"cliff.ramp","at":[[48,61]],"brush":{"radius":4.5,"shape":"square"}}"#;

fn findings(map: &Map) -> Vec<Finding> {
    Checks::default().run(&pathing(map))
}

/// The severity, code and place of each finding.
fn found(map: &Map) -> Vec<String> {
    findings(map).iter().map(|finding| finding.to_string().split(": ").next().unwrap().into()).collect()
}

#[track_caller]
fn assert_clean(map: &Map) {
    assert_eq!(findings(map).iter().map(Finding::to_string).collect::<Vec<_>>(), [""; 0]);
}

/// That the map has just this finding, and that its message has these words.
#[track_caller]
fn assert_only(map: &Map, finding: &str, words: &str) {
    assert_eq!(found(map), [finding]);
    let message = &findings(map)[0].message;
    assert!(message.contains(words), "{message}");
}

fn fixed(map: &Map) -> Map {
    let mut document = Document::new(map.clone());
    Checks::default().fix_all(&pathing(map)).unwrap().apply(&mut document).unwrap();
    document.map().clone()
}

/// With objects where no tool would put them.
fn with(map: &Map, kind: &ObjectKind, places: impl IntoIterator<Item = [f64; 2]>) -> Map {
    let mut map = map.clone();
    for at in places {
        map.add_object(Seed::new(0), Object::new(at, kind.clone())).unwrap();
    }
    map
}

fn oak() -> ObjectKind {
    ObjectKind::Tree(Tree::new("oak"))
}
