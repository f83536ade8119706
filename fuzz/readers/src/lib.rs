//! What the targets for Highground's own formats share. A refusal is as good as a result: only a panic, a broken
//! promise, a hang or too much memory is a finding.

pub mod outline;

use std::path::Path;
use std::time::{Duration, Instant};

use highground_edit::{Action, Document, Progress, Script};
use highground_map::{ContentPack, Layout, Map, Patch};
use highground_nav::Pathing;

/// Puts samples in the folder that the variable `SEED_CORPUS` names, if it is set.
pub fn seed(samples: impl IntoIterator<Item = Vec<u8>>) {
    let Some(corpus) = std::env::var_os("SEED_CORPUS") else { return };
    for (number, bytes) in samples.into_iter().enumerate() {
        std::fs::write(Path::new(&corpus).join(format!("sample-{number}")), bytes).unwrap();
    }
}

pub fn fixture(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/highground/tests/fixtures");
    std::fs::read(Path::new(folder).join(name)).unwrap()
}

/// A tiny map after each of some steps, from flat to one with every kind of section.
pub fn versions() -> Vec<Map> {
    let script = r#"
        {"tool":"cliff.raise","at":[[2,2]],"brush":{"radius":3}}
        {"tool":"height.noise","at":[[6,6]]}
        {"tool":"water.paint","at":[[8,8]],"brush":{"radius":2}}
        {"tool":"tree.place","at":[[9,2]],"brush":{"radius":2}}
        {"tool":"decor.place","at":[[2,9]]}
        {"tool":"road.draw","at":[[0,6],[12,7]]}
        {"tool":"marker.start","at":[[4,4]]}
        {"tool":"marker.region","at":[[4,4],[8,9]]}
        {"tool":"marker.point","at":[[5,4]]}
        {"tool":"detail.paint","at":[[6,6]]}
        {"tool":"pathing.paint","at":[[6,6]],"brush":{"radius":2}}
        {"tool":"map.info","settings":{"name":"Fen"}}
        {"tool":"map.resize","settings":{"size":[7,5]}}"#;
    let mut layout = Layout::new(6, 6);
    layout.weight_resolution = 1;
    let mut document = Document::new(Map::new(layout).unwrap());
    let first = document.map().clone();
    let after = |action: &Action| document.apply(action).map(|_| document.map().clone()).unwrap();
    [first].into_iter().chain(Script::parse(script).unwrap().actions().map(after)).collect()
}

/// A map that was taken must answer questions, and survive being saved.
pub fn use_map(map: &Map, pack: ContentPack) {
    let (pathing, surface) = (Pathing::new(map, pack), map.surface());
    let places = map.objects().iter().take(3).map(|(_, object)| object.position.to_vec2());
    for at in places.chain([map.layout().extent().to_vec2() / 2.0]) {
        _ = (surface.height(at), surface.water(at), surface.dominant_layer(at), pathing.is_walkable(at));
    }
    // The preview of a large map would take most of the fuzzer's time.
    if map.layout().cells().area() <= 64 * 64 {
        assert!(Map::from_bytes(&map.to_bytes()).unwrap() == *map);
    }
}

pub fn use_patch(patch: &Patch, map: &Map) {
    _ = (patch.differences(), patch.apply(&mut map.clone()));
    let mut merged = map.clone();
    if patch.merge_into(&mut merged).is_ok() {
        use_map(&merged, ContentPack::builtin());
    }
}

/// A script may rightly ask for minutes of work on the largest map, so it is cut short.
pub fn run_script(bytes: &[u8], map: &Map) {
    let Ok(script) = Script::parse(bytes) else { return };
    let (mut document, started) = (Document::new(map.clone()), Instant::now());
    let progress = Progress::watched_by(move |progress| {
        if started.elapsed() > Duration::from_millis(50) {
            progress.cancel();
        }
    });
    for action in script.actions() {
        let sides = action.settings.iter().filter_map(|(_, value)| value.as_array()).flatten();
        let is_growing = action.tool.eq_ignore_ascii_case("map.resize")
            && sides.filter_map(|side| side.as_f64()).any(|side| (100.0..=4096.0).contains(&side));
        let before = document.map().clone();
        if is_growing || document.apply_watched(action, &progress).is_err() {
            assert!(*document.map() == before);
            break;
        }
    }
    if document.has_unsaved_changes() {
        use_map(document.map(), ContentPack::builtin());
    }
}
