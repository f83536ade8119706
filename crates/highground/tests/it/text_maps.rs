//! Small maps drawn in text.

use highground::map::Lattice;
use highground::prelude::*;

/// A map of 2 m cells from the level of each vertex. An `r` after a level is its ramp flag.
pub fn levels(picture: &str) -> Map {
    let rows: Vec<Vec<&str>> = picture.trim().lines().map(|line| line.split_whitespace().collect()).collect();
    let mut map = flat(rows[0].len() as u32 - 1, rows.len() as u32 - 1);
    let all = map.layout().sites(Lattice::Vertices);
    let word = |at: Vertex| rows[at.z as usize][at.x as usize];
    map.update(&layers::LEVEL, all, |at, _| Level(word(at).trim_end_matches('r').parse().unwrap())).unwrap();
    map.update(&layers::RAMP, all, |at, _| word(at).ends_with('r')).unwrap();
    map
}

pub fn flat(width: u32, height: u32) -> Map {
    Map::new(Layout::new(width, height)).unwrap()
}

/// A flat map of 32 × 32 cells after the lines of a script.
pub fn scripted(script: &str) -> Map {
    after(&flat(32, 32), script)
}

/// A map after the lines of a script.
pub fn after(map: &Map, script: &str) -> Map {
    let mut document = Document::new(map.clone());
    Script::parse(script).unwrap().run(&mut document).unwrap();
    document.map().clone()
}

pub fn pathing(map: &Map) -> Pathing {
    Pathing::new(map, ContentPack::builtin())
}
