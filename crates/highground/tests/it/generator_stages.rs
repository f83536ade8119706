//! The generator's stages, each alone on a map that it did not make.

use std::collections::BTreeSet;

use highground::edit::checks::{Checks, Severity};
use highground::edit::generator::{Generator, Stage, Style};
use highground::map::LayerId;
use highground::prelude::*;

use crate::every_tool::assert_symmetric;
use crate::generator::{generated, markers};

/// Two plateaus on 96² cells, with whatever else the lines add.
fn plateaus(lines: &[&str]) -> Map {
    let mut document = Document::new(Map::new(Layout::new(96, 96)).unwrap());
    let first = [
        r#""tool":"map.info","settings":{"symmetry":"rotate2"}"#,
        r#""tool":"cliff.raise","at":[[30,30],[44,30]],"brush":{"radius":24}"#,
        r#""tool":"height.raise","at":[[60,130]],"brush":{"radius":30,"hardness":0},"settings":{"amount":9}"#,
    ];
    let script: Vec<_> =
        first.iter().chain(lines).map(|line| format!(r#"{{{line},"symmetry":"rotate2"}}"#)).collect();
    Script::parse(script.join("\n")).unwrap().run(&mut document).unwrap();
    document.map().clone()
}

const RAMP: &str = r#""tool":"cliff.stair","at":[[38,54]]"#;
const START: &str = r#""tool":"marker.start","at":[[36,30]]"#;

fn after(map: &Map, stages: &[Stage]) -> Map {
    let mut map = map.clone();
    Generator::new()
        .style(Style::Forest)
        .stages(stages.iter().copied())
        .run(&mut map, &ContentPack::builtin())
        .unwrap();
    assert_symmetric(&map, &Action::new(format!("{stages:?}")));
    map
}

fn faults(map: &Map, least: Severity) -> Vec<String> {
    let findings = Checks::default().run(&Pathing::new(map, ContentPack::builtin()));
    findings.into_iter().filter(|finding| finding.severity >= least).map(|finding| finding.message).collect()
}

fn starts(map: &Map) -> Vec<Point> {
    map.objects().starts().map(|(.., start)| start.position).collect()
}

fn do_starts_meet(map: &Map) -> bool {
    let request = PathRequest::new(starts(map)[0], starts(map)[1]).radius(1.25);
    Pathing::new(map, ContentPack::builtin()).find_path(&request).status == PathStatus::Success
}

/// The layers and kinds of object that differ.
fn changes(before: &Map, after: &Map) -> BTreeSet<&'static str> {
    let patch = Patch::between(before, after);
    let layers = patch.changed_cells().map(|(layer, _)| match layer {
        LayerId::Level | LayerId::CliffType => "levels",
        LayerId::Height => "heights",
        LayerId::Ramp => "ramps",
        LayerId::Water => "water",
        LayerId::Detail(_) => "grass",
        _ => "paint",
    });
    let objects = [(before, after), (after, before)].into_iter().flat_map(|(one, other)| {
        one.objects().iter().filter(|&(id, object)| other.objects().get(id) != Some(object))
    });
    let kinds = objects.map(|(_, object)| match object.kind {
        ObjectKind::Tree(_) => "trees",
        ObjectKind::Decor(_) => "decor",
        _ => "markers",
    });
    layers.chain(kinds).collect()
}

#[test]
fn a_stage_that_dresses_a_map_changes_only_its_own_part_and_keeps_the_map_playable() {
    let map = plateaus(&[RAMP, START]);
    let parts: [(Stage, &[&str]); 8] = [
        (Stage::Hills, &["heights"]),
        (Stage::Erosion, &["heights"]),
        (Stage::Water, &["heights", "water"]),
        (Stage::Bases, &["markers"]),
        (Stage::Trees, &["trees"]),
        (Stage::Decor, &["decor"]),
        (Stage::Paint, &["paint"]),
        (Stage::Grass, &["grass"]),
    ];
    for (stage, part) in parts {
        let dressed = after(&map, &[stage]);
        assert_eq!(Vec::from_iter(changes(&map, &dressed)), part, "{stage}");
        assert_eq!(faults(&dressed, Severity::Warning), faults(&map, Severity::Warning), "{stage}");
        assert!(do_starts_meet(&dressed), "{stage}");
    }
}

#[test]
fn ramps_join_plateaus_that_have_none() {
    let walled = plateaus(&[START]);
    let joined = after(&walled, &[Stage::Ramps]);
    assert!(!do_starts_meet(&walled) && do_starts_meet(&joined));
    assert_eq!(faults(&joined, Severity::Warning), [""; 0]);
}

#[test]
fn bases_finds_places_for_starts_or_furnishes_those_that_there_are() {
    let settled = after(&plateaus(&[RAMP]), &[Stage::Bases]);
    assert_eq!(faults(&settled, Severity::Warning), [""; 0]);
    assert!(starts(&settled).iter().all(|&start| settled.surface().level(start) == Some(Level(3))));
    assert!(starts(&settled).len() == 2 && markers(&settled, "base").count() >= 4);

    let bare = plateaus(&[RAMP, START]);
    let furnished = after(&bare, &[Stage::Bases]);
    assert_eq!((starts(&furnished), markers(&furnished, "resource").count()), (starts(&bare), 2));
    assert_eq!(after(&furnished, &[Stage::Bases]), furnished);

    let refusal = Generator::new()
        .players(3)
        .stages([Stage::Bases])
        .run(&mut plateaus(&[RAMP]), &ContentPack::builtin());
    assert!(refusal.unwrap_err().to_string().starts_with("this land has no level places for 3 bases"));
}

#[test]
fn land_is_built_around_the_bases_that_a_map_maker_placed() {
    let sketch = plateaus(&[START, r#""tool":"marker.base","at":[[40,80],[150,40]]"#]);
    let built = after(&sketch, &Stage::ALL[1..]);
    assert_eq!(starts(&built), starts(&sketch));
    assert!(markers(&sketch, "base").all(|base| markers(&built, "base").any(|other| other == base)));
    assert!(built.surface().level([36.0, 30.0]) > built.surface().level([40.0, 80.0]));
    assert!(do_starts_meet(&built));
    assert_eq!(faults(&built, Severity::Error), [""; 0]);
}

#[test]
fn all_stages_one_after_another_make_a_playable_map() {
    let flat = Map::new(Layout::new(96, 96)).unwrap();
    let sketch = after(&flat, &[Stage::Layout]);
    assert_eq!(Vec::from_iter(changes(&flat, &sketch)), ["markers"]);
    let map = Stage::ALL[1..].iter().fold(sketch, |map, &stage| after(&map, &[stage]));
    assert_eq!(faults(&map, Severity::Error), [""; 0]);
    assert_eq!(markers(&map, "resource").count(), markers(&map, "base").count());
    assert_eq!(changes(&flat, &map), changes(&flat, &generated(96, &Generator::new().style(Style::Rivers))));
}
