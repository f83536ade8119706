//! Every limit of `docs/map.md`, just under and just over: in Rust, in a file and in a script. Each test runs in a
//! process of its own whose memory is capped, so a refusal that comes after the memory is taken fails it.
#![cfg(target_os = "linux")]

use std::fmt::Display;
use std::process::Command;

use highground::map::objects::{Road, Start, Tree};
use highground::map::{Seed, Water};
use highground::prelude::*;
use serde_json::{Value, json};

use crate::file_parts::{frame_of, packed, with_section, without_section};
use crate::text_maps::flat;

const STEP: f64 = 1.0 / 1024.0;
const MIB: usize = 1 << 20;

/// Runs the calling test again under a cap on its heap and stacks.
fn capped(mebibytes: usize, test: impl FnOnce()) {
    const IS_CAPPED: &str = "HIGHGROUND_TEST_IS_CAPPED";
    if std::env::var_os(IS_CAPPED).is_some() {
        let mut too_much = Vec::<u8>::new();
        assert!(too_much.try_reserve_exact(mebibytes * MIB).is_err(), "the cap does not hold");
        std::hint::black_box(too_much);
        return test();
    }
    let output = Command::new("sh")
        .args(["-c", &format!("ulimit -d {} && exec \"$0\" --exact \"$1\"", mebibytes << 10)])
        .arg(std::env::current_exe().unwrap())
        .arg(std::thread::current().name().unwrap())
        .envs([(IS_CAPPED, "1"), ("RAYON_NUM_THREADS", "2")])
        .output()
        .unwrap();
    let [said, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(said.contains("ok. 1 passed"), "{said}{errors}");
}

/// Each pair is a value that must be taken, and the next one, which must be refused in words that have `limit`.
#[track_caller]
fn holds<T: Copy + Display, R, E: Display>(
    limit: &str,
    pairs: &[[T; 2]],
    attempt: impl Fn(T) -> Result<R, E>,
) {
    for &[under, over] in pairs {
        if let Err(error) = attempt(under) {
            panic!("{under} was refused: {error}");
        }
        let Err(error) = attempt(over) else { panic!("{over} was taken") };
        assert!(error.to_string().contains(limit), "{over}: {error}");
    }
}

fn changed<R, E>(change: impl FnOnce(&mut Map) -> Result<R, E>) -> Result<(), E> {
    let mut map = flat(4, 4);
    let result = change(&mut map).map(drop);
    assert_eq!(Map::from_bytes(&map.to_bytes()).unwrap(), if result.is_ok() { map } else { flat(4, 4) });
    result
}

fn read(file: &[u8]) -> Result<Map, String> {
    Map::from_bytes(file).and_then(|map| map.verify().map(|()| map)).map_err(|error| error.to_string())
}

fn read_with(tag: &[u8; 4], body: &[u8]) -> Result<Map, String> {
    read(&with_section(&flat(4, 4).to_bytes(), tag, 0, body))
}

fn read_with_settings(group: &str, key: &str, value: Value) -> Result<Map, String> {
    let mut settings = json!({"info": {}, "rules": {}, "environment": {}});
    settings[group][key] = value;
    let file = without_section(&flat(4, 4).to_bytes(), b"INFO");
    read(&with_section(&file, b"INFO", 0, &packed(settings.to_string().as_bytes())))
}

fn read_with_object(object: &Object) -> Result<Map, String> {
    let json = serde_json::to_vec(object).unwrap();
    let record = [&[0; 8][..], &(json.len() as u64).to_le_bytes(), &json].concat();
    read_with(b"MARK", &[&1u32.to_le_bytes()[..], &packed(&record)].concat())
}

/// The body of a layer's section whose first tile has one value.
fn one_tile(value: &[u8]) -> Vec<u8> {
    [&[0; 4][..], &(2 + value.len() as u32).to_le_bytes(), &[0; 2], value].concat()
}

fn run(tool: &str, at: Value, settings: Value) -> Result<(), String> {
    let line = json!({"tool": tool, "at": at, "settings": settings}).to_string();
    let ran = Script::parse(line).and_then(|script| script.run(&mut Document::new(flat(4, 4))));
    ran.map(drop).map_err(|error| error.to_string())
}

#[test]
fn of_the_layout() {
    let sizes = [[0.25, 0.25 - STEP], [64.0, 64.0 + STEP]].map(|pair| pair.map(Value::from)).to_vec();
    let counts =
        |low: u32, high: u32| [[low, low - 1], [high, high + 1]].map(|pair| pair.map(Value::from)).to_vec();
    let limits = [
        ("width", "2 to 4096", counts(2, 4096)),
        ("height", "2 to 4096", counts(2, 4096)),
        ("cell_size", "0.25 to 64", sizes.clone()),
        ("level_height", "0.25 to 64", sizes),
        ("weight_resolution", "1 to 8", counts(1, 8)),
        ("detail_resolution", "1 to 8", counts(1, 8)),
        ("pathing_resolution", "1 to 4", counts(1, 4)),
    ];
    let with = |changes: &[(&str, &Value)]| {
        let mut layout = json!(Layout::new(4096, 4096));
        changes.iter().for_each(|(key, value)| layout[*key] = (*value).clone());
        layout
    };
    let made = |layout: Value| {
        let layout = serde_json::from_value(layout).map_err(|error| error.to_string())?;
        Map::new(layout).map_err(|error| error.to_string())
    };
    let loaded = |layout: Value| {
        let file = flat(4, 4).to_bytes();
        let other = with_section(
            &without_section(&file, b"GRID"),
            b"GRID",
            0,
            &packed(layout.to_string().as_bytes()),
        );
        let [first, grid] = [frame_of(&file, b"GRID"), frame_of(&other, b"GRID")];
        read(&[&file[..first.start], &other[grid.start..grid.end + 4], &file[first.end + 4..]].concat())
    };
    capped(48, || {
        for open in [&made as &dyn Fn(Value) -> Result<Map, String>, &loaded] {
            for (key, limit, pairs) in &limits {
                let pairs: Vec<_> = pairs.iter().map(|pair| pair.each_ref()).collect();
                holds(limit, &pairs, |value| open(with(&[(key, value)])));
            }
            holds("256", &[[255, 256]], |top| open(with(&[("top_level", &json!(top))])));
            holds("0 to 16000", &[[250, 251]], |top| {
                open(with(&[("top_level", &json!(top)), ("level_height", &json!(64))]))
            });
        }
        let resized =
            |size: [u32; 2]| run("map.resize", json!([]), json!({"size": size, "continue_edge": false}));
        holds("4096", &[[2, 1], [4096, 4097]], |side| resized([side, 2]).and(resized([2, side])));
        assert!(resized([4097, 4097]).is_err());
    });
}

#[test]
fn of_heights_and_levels() {
    capped(48, || {
        let (heights, at) =
            ([[16_000.0, 16_000.0 + STEP], [-16_000.0, -16_000.0 - STEP]], Vertex { x: 1, z: 1 });
        let tile = |height: f64| one_tile(&Fixed::from(height).raw().to_le_bytes());
        holds("16000", &heights, |height| changed(|map| map.set(&layers::HEIGHT, at, height.into())));
        holds("16000", &heights, |height| {
            changed(|map| map.set(&layers::WATER, at, Water::At(height.into())))
        });
        for (tag, tool) in [(b"HGHT", "height.set"), (b"WATR", "water.paint")] {
            holds("16000", &heights, |height| read_with(tag, &tile(height)));
            holds("16000", &heights, |height| run(tool, json!([[4, 4]]), json!({"height": height})));
        }
        assert!(changed(|map| map.set(&layers::WATER, at, Water::At(f64::NAN.into()))).is_err());
        holds("15", &[[15, 16]], |level| changed(|map| map.set(&layers::LEVEL, at, Level(level))));
        holds("15", &[[15, 16]], |level| read_with(b"LEVL", &one_tile(&[level])));
        holds("15", &[[15, 16]], |level| run("cliff.set", json!([[4, 4]]), json!({"level": level})));
        holds("0 to 3", &[[3, 4]], |look| changed(|map| map.set(&layers::CLIFF_TYPE, at, look)));
        holds("0 to 3", &[[3, 4]], |look| read_with(b"CLIF", &one_tile(&[look])));
    });
}

#[test]
fn of_players_names_and_rules() {
    capped(48, || {
        holds("16", &[[16, 17]], |players| changed(|map| map.edit_info(|info| info.players = players)));
        holds("16", &[[16, 17]], |players| read_with_settings("info", "players", json!(players)));
        holds("16", &[[16, 17]], |players| run("map.info", json!([]), json!({"players": players})));
        holds("15", &[[15, 16]], |player| run("marker.start", json!([[4, 4]]), json!({"player": player})));

        let (lengths, name) = ([[255, 256]], |length| "n".repeat(length));
        holds("255", &lengths, |length| changed(|map| map.edit_info(|info| info.name = name(length))));
        for key in ["name", "author", "pack", "tileset"] {
            holds("255", &lengths, |length| read_with_settings("info", key, json!(name(length))));
        }
        for key in ["name", "author"] {
            holds("255", &lengths, |length| run("map.info", json!([]), json!({key: name(length)})));
        }
        holds("255", &lengths, |length| {
            changed(|map| map.set(&layers::detail(&name(length)), Texel::default(), 1))
        });
        holds("255", &lengths, |length| {
            changed(|map| map.set(&layers::custom_on_cells(&name(length), 0u8), Cell::default(), 1))
        });

        let margins = [[8.0, 8.0 + STEP]];
        holds("0 to 8", &margins, |margin| {
            changed(|map| map.edit_rules(|rules| rules.cliff_margin = margin.into()))
        });
        holds("0 to 8", &margins, |margin| read_with_settings("rules", "cliff_margin", json!(margin)));
        holds("0 to 8", &margins, |margin| run("map.rules", json!([]), json!({"cliff_margin": margin})));
    });
}

#[test]
fn of_one_object() {
    let added = |object: &Object| {
        changed(|map| map.add_object(Seed::new(0), object.clone())).map_err(|error| error.to_string())
    };
    let tree = |prototype: &str, scale: f64| {
        let mut tree = Tree::new(prototype);
        tree.scale = scale.into();
        Object::new([1.0, 1.0], ObjectKind::Tree(tree))
    };
    let start = |x: f64, player| Object::new([x, 1.0], ObjectKind::Start(Start::new(player)));
    let road = |width: f64| {
        let mut road = Road::default();
        (road.width, road.groundwork.levels) = (width.into(), true);
        Object::new([1.0, 1.0], ObjectKind::Road(road))
    };
    capped(48, || {
        let loaded = |object: &Object| read_with_object(object).map(drop);
        for put in [&added as &dyn Fn(&Object) -> Result<(), String>, &loaded] {
            holds("300000", &[[3e5, 3e5 + STEP], [-3e5, -3e5 - STEP]], |x| put(&start(x, 0)));
            holds("0 to 15", &[[15, 16]], |player| put(&start(1.0, player)));
            holds("to 32", &[[32.0, 32.0 + STEP]], |scale| put(&tree("oak", scale)));
            holds("255", &[[255, 256]], |length| put(&tree(&"n".repeat(length), 1.0)));
            holds("0 to 64", &[[64.0, 64.0 + STEP]], |width| put(&road(width)));
        }
    });
}

#[test]
fn of_detail_and_custom_layers() {
    capped(48, || {
        let fill = |map: &mut Map, count: u32| {
            (0..count)
                .try_for_each(|number| map.set(&layers::detail(&number.to_string()), Texel::default(), 1))
        };
        holds("0 to 256", &[[256, 257]], |count| fill(&mut flat(4, 4), count));
        holds("0 to 256", &[[256, 257]], |count| {
            let mut map = flat(4, 4);
            fill(&mut map, count - 1).unwrap();
            read(&with_section(&map.to_bytes(), b"DETL", 0, &[&b"\x04last"[..], &one_tile(&[9])].concat()))
        });
        holds("1 to 8", &[[8, 9]], |per_cell| {
            changed(|map| map.set(&layers::custom_on_texels("creep", per_cell, 0u8), Texel::default(), 1))
        });
    });
}

#[test]
fn a_file_that_announces_too_much_is_refused_unread() {
    capped(48, || {
        let refusal = |tag, body: &[u8]| read_with(tag, body).unwrap_err();
        assert!(refusal(b"TREE", &2_000_001u32.to_le_bytes()).contains("limit of 0 to 2000000"));
        assert!(
            refusal(b"XBIG", &(64 * MIB as u64 + 1).to_le_bytes()).contains("limit of 0 to 67108864 bytes")
        );
        let one_huge_tree = [&1u32.to_le_bytes()[..], &(1u64 << 40).to_le_bytes()].concat();
        assert!(refusal(b"TREE", &one_huge_tree).ends_with("it is too long for its 1 objects"));
        let all_that_may_be = [&2_000_000u32.to_le_bytes()[..], &(500 * MIB as u64).to_le_bytes()].concat();
        assert!(refusal(b"TREE", &all_that_may_be).contains("cut short"));
    });
}

#[test]
fn of_custom_sections() {
    capped(400, || {
        let mut map = flat(4, 4);
        map.set_custom_section(*b"XBIG", Some(&vec![7; 64 * MIB - 1])).unwrap();
        let file = map.to_bytes();
        holds("67108864", &[[1, 2]], |more| map.clone().set_custom_section(*b"XTRA", Some(&vec![7; more])));
        holds("67108864", &[[1, 2]], |more| read(&with_section(&file, b"XTRA", 0, &packed(&vec![7; more]))));
    });
}

#[test]
fn of_the_number_of_objects() {
    capped(1024, || {
        let (mut map, oak) = (flat(4096, 4096), ObjectKind::Tree(Tree::new("oak")));
        for number in 0..1_999_999 {
            let at = [number % 2000, number / 2000].map(|index| f64::from(index) * 4.0);
            map.add_object(Seed::new(0), Object::new(at, oak.clone())).unwrap();
        }
        let start = |x: f64| Object::new([x, 8000.0], ObjectKind::Start(Start::new(0)));
        holds("2000000", &[[1, 2]], |more| {
            let mut map = map.clone();
            (0..more).try_for_each(|x| map.add_object(Seed::new(0), start(x.into())).map(drop))
        });
        holds("2000000", &[[Symmetry::None, Symmetry::Rotate2]], |symmetry| {
            Document::new(map.clone())
                .apply(&Action::new("marker.start").at([99.0, 8000.0]).symmetry(symmetry))
        });
        let file = map.to_bytes();
        drop(map);
        holds("2000000", &[[1, 2]], |more| {
            let mut few = flat(4, 4);
            (0..more).for_each(|x| _ = few.add_object(Seed::new(0), start(x.into())).unwrap());
            let few = few.to_bytes();
            let frame = frame_of(&few, b"MARK");
            read(&with_section(&file, b"MARK", 0, &few[frame.start + 16..frame.end]))
        });
    });
}
