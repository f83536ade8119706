//! Real heightmaps and Warcraft III maps, against the values that come with them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use highground::exchange::{ImportOptions, Imported, import};
use highground::map::{Lattice, Rect, Water};
use highground::prelude::*;

use super::{height, heights, says};

/// Each row of a folder's table by its headings, with the file that it is about.
fn expected(folder: &str) -> Vec<(PathBuf, HashMap<String, String>)> {
    let folder = Path::new(&std::env::var_os("HIGHGROUND_TEST_DATA").unwrap()).join(folder);
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let (headings, rows) = table.split_once('\n').unwrap();
    let fields = |row: &str| Vec::from_iter(row.split('\t').map(String::from));
    let row = |row| (folder.join(&fields(row)[0]), fields(headings).into_iter().zip(fields(row)).collect());
    let rows: Vec<_> = rows.lines().map(row).collect();
    assert!(rows.len() >= 5);
    rows
}

fn read(path: &Path) -> Imported {
    import(path, &ContentPack::builtin(), &ImportOptions::default()).unwrap()
}

#[test]
#[ignore = "needs the public files named by HIGHGROUND_TEST_DATA"]
fn heightmaps_import_with_their_expected_values() {
    for (path, row) in expected("heightmaps") {
        let (imported, number) = (read(&path), |key: &str| row[key].parse::<f64>().unwrap());
        let (map, unit) = (&imported.map, if row["unit"] == "fraction" { 32.0 } else { 1.0 });
        let assert_near = |ours: f64, theirs: f64| {
            assert!((ours - theirs * unit).abs() < 0.002, "{path:?}: {ours}, not {theirs}")
        };
        assert_eq!(
            map.layout().sites(Lattice::Vertices).max.map(f64::from),
            [number("width"), number("height")]
        );
        for probe in row["samples"].split(' ') {
            let numbers: Vec<f64> = probe.split([',', '=']).map(|number| number.parse().unwrap()).collect();
            assert_near(height(map, [numbers[0] as i32, numbers[1] as i32]), numbers[2]);
        }
        let all = heights(map);
        assert_near(all.iter().copied().fold(f64::MAX, f64::min), number("min"));
        assert_near(all.iter().copied().fold(f64::MIN, f64::max), number("max"));
        // The table's mean leaves out the gaps, which are filled here.
        if number("nodata_count") == 0.0 {
            assert_near(all.iter().sum::<f64>() / all.len() as f64, number("mean"));
        } else {
            assert!(says(&imported.notes, &format!("{} of its", row["nodata_count"])), "{path:?}");
        }
        assert!(imported.warnings.is_empty(), "{path:?}");
    }
}

#[test]
#[ignore = "needs the public files named by HIGHGROUND_TEST_DATA"]
fn warcraft_maps_import_with_their_expected_values_and_their_starts_joined() {
    for (path, row) in expected("warcraft3") {
        let (imported, number) = (read(&path), |key: &str| row[key].parse::<usize>().unwrap());
        let (map, mut levels) = (&imported.map, BTreeMap::<u8, usize>::new());
        let vertices = map.layout().sites(Lattice::Vertices);
        map.read(&layers::LEVEL, vertices, |_, level| *levels.entry(level.0).or_default() += 1);
        let levels: Vec<_> = levels.iter().map(|(level, count)| format!("{level}:{count}")).collect();
        assert_eq!(levels.join(","), row["vertices_per_level"]);
        let count = |holds: &dyn Fn(Vertex) -> bool| vertices.sites().filter(|&vertex| holds(vertex)).count();
        let listed = |kind| imported.conversions.iter().filter(move |sort| sort.kind == kind);
        let starts: Vec<_> = map.objects().starts().map(|(.., start)| start.position).collect();
        assert_eq!(
            [
                map.layout().width as usize,
                map.layout().height as usize,
                count(&|vertex| map.get(&layers::RAMP, vertex) == Some(true)),
                count(&|vertex| map.get(&layers::WATER, vertex) != Some(Water::Dry)),
                listed("doodad").map(|sort| sort.count).sum(),
                listed("cliff doodad").map(|sort| sort.count).sum(),
                starts.len(),
            ],
            [
                "cells_wide",
                "cells_high",
                "ramp_vertices",
                "water_vertices",
                "doodads",
                "special_doodads",
                "start_locations"
            ]
            .map(number),
            "{path:?}"
        );
        let placed = listed("doodad")
            .filter(|sort| sort.became.as_ref().is_some_and(|name| name != "pathing override"));
        let objects = map.objects().iter().filter(|(_, object)| object.prototype().is_some());
        assert_eq!(placed.map(|sort| sort.count).sum::<usize>(), objects.count());
        let pathing = Pathing::new(map, ContentPack::builtin());
        assert!(starts.iter().all(|&start| pathing.are_connected(starts[0], start)), "{path:?}");
        assert!(imported.warnings.is_empty() && listed("tile").all(|tile| tile.became.is_some()), "{path:?}");
    }
}

#[test]
#[ignore = "needs the public files named by HIGHGROUND_TEST_DATA"]
fn our_pathing_agrees_with_the_game_s_own() {
    let mut compared = 0;
    for (path, _) in expected("warcraft3") {
        let file = |name: &str| match path.is_dir() {
            true => std::fs::read(path.join(name)).ok(),
            false => {
                wc3::mpq::Archive::open(std::fs::File::open(&path).unwrap()).unwrap().read_file(name).ok()
            }
        };
        let Some(theirs) = file("war3map.wpm") else { continue };
        // The terrain alone, so that the importer has not seen what it is held against.
        let map = super::plainly("war3map.w3e", file("war3map.w3e").unwrap()).unwrap().map;
        let (pathing, all) = (Pathing::new(&map, ContentPack::builtin()), map.layout().cells().finer(4));
        let inside: Rect = map.playable().finer(4);
        let (mut agreed, mut blocked_wrongly) = (0.0, 0.0);
        for [x, z] in inside.sites::<[i32; 2]>() {
            let they_walk = theirs[16 + all.index([x, all.max[1] - 1 - z])] & 2 == 0;
            let we_walk = pathing.is_walkable([x, z].map(|index| index as f32 / 2.0 + 0.25));
            agreed += f64::from(we_walk == they_walk) / inside.area() as f64;
            blocked_wrongly += f64::from(they_walk && !we_walk) / inside.area() as f64;
        }
        println!(
            "{path:?}: {:.1}% agree, {:.2}% are blocked wrongly",
            100.0 * agreed,
            100.0 * blocked_wrongly
        );
        assert!(agreed >= 0.85 && blocked_wrongly < 0.01, "{path:?}");
        compared += 1;
    }
    assert!(compared >= 5);
}
