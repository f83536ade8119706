//! What scripts rely on: every command and flag, and the keys and types of all JSON.
//!
//! The fixtures only ever gain lines. Each test leaves today's lists in Cargo's `tmp` folder, to take new ones from.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::Folder;

type Lists = BTreeMap<String, BTreeSet<String>>;

/// Objects whose keys are a tool's or a game's own.
const OPEN_ENDED: [&str; 2] = ["settings", "properties"];

/// Something of every kind, unevenly shared, so that no list in any report is empty.
const SCRIPT: &str = r#"{"tool":"cliff.raise","at":[28,28],"brush":{"radius":20},"symmetry":"rotate2"}
{"tool":"cliff.stair","at":[49,28],"symmetry":"rotate2"}
{"tool":"cliff.stair","at":[28,49]}
{"tool":"marker.base","at":[28,28],"symmetry":"rotate2"}
{"tool":"marker.base","at":[100,24],"symmetry":"rotate2"}
{"tool":"marker.start","at":[28,28],"symmetry":"rotate2"}
{"tool":"marker.region","at":[[58,58],[70,70]]}
{"tool":"marker.region","at":[[58,78],[64,84]],"settings":{"shape":"box"}}
{"tool":"marker.region","at":[[66,44],[72,50]],"settings":{"shape":"sphere"}}
{"tool":"water.paint","at":[64,118],"brush":{"radius":5}}
{"tool":"tree.place","at":[8,70],"brush":{"radius":5}}
{"tool":"detail.paint","at":[64,64]}
{"tool":"decor.place","at":[64,64],"settings":{"prototypes":["boulder"],"destructible":true}}
{"tool":"road.draw","at":[[56,8],[70,8]]}
{"tool":"pathing.paint","at":[120,60],"brush":{"radius":2,"shape":"square"}}
{"tool":"cliff.raise","at":[90,56],"brush":{"radius":12}}
{"tool":"cliff.ramp","at":[64,30]}"#;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn assert_all_is_kept(name: &str, today: &Lists) {
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), format!("{:#}\n", json!(today)))
        .unwrap();
    let released: Lists = serde_json::from_slice(&std::fs::read(fixture(name)).unwrap()).unwrap();
    assert!(!released.is_empty(), "{name} lists nothing");
    let mut lost = Vec::new();
    for (title, lines) in &released {
        let is_lost = |line: &&String| today.get(title).is_none_or(|kept| !kept.contains(*line));
        lost.extend(lines.iter().filter(is_lost).map(|line| format!("{title}: {line}")));
    }
    assert!(lost.is_empty(), "released, and now gone:\n{}", lost.join("\n"));
}

/// Adds a line such as `.findings[].code: string` for each value.
fn add_form(path: &str, value: &Value, lines: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| add_form(&format!("{path}[]"), item, lines));
            "array"
        }
        Value::Object(fields) => {
            if !OPEN_ENDED.iter().any(|key| path.ends_with(key)) {
                fields.iter().for_each(|(key, field)| add_form(&format!("{path}.{key}"), field, lines));
            }
            "object"
        }
    };
    lines.insert(format!("{}: {kind}", if path.is_empty() { "." } else { path }));
}

fn write_inputs(folder: &Folder) {
    folder.write("all.jsonl", SCRIPT);
    folder.write("other.jsonl", r#"{"tool":"cliff.raise","at":[28,28],"invert":true}"#);
    folder.write("yard.map", "type octile\nheight 4\nwidth 4\nmap\n..@.\n..@.\n..@.\n..@.\n");
    folder.write("yard.scen", "version 1\n0 yard.map 4 4 0 0 0 3 3\n0 yard.map 4 4 0 0 3 3 0");
    folder.write("broken/pack.toml", "id = 'a'\ncolour = 1");
    folder.write("in/readme.txt", "");
    image::RgbImage::new(4, 4).save(folder.path("in/peat.png")).unwrap();
    // Warcraft III terrain of 3 × 3 vertices: grass, and in one row a tile that nothing resembles.
    let numbers = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    let mut terrain =
        [&b"W3E!"[..], &numbers(&[11]), b"L", &numbers(&[0, 2]), b"LgrsQqqq", &numbers(&[0, 3, 3, 0, 0])]
            .concat();
    terrain.extend((0..9).flat_map(|index| [0, 0x20, 0, 0x20, u8::from(index < 3), 0, 2]));
    folder.write("war3map.w3e", terrain);
}

fn first_line_of_a_server(folder: &Folder) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_highground"));
    command.current_dir(&folder.0).args(["serve", "a.rtsmap", "--listen", "127.0.0.1:0", "--json"]);
    let (mut server, mut line) = (command.stdout(Stdio::piped()).spawn().unwrap(), Vec::new());
    _ = BufReader::new(server.stdout.take().unwrap()).read_until(b'\n', &mut line);
    _ = server.kill();
    server.wait().unwrap();
    line
}

#[test]
fn all_json_has_the_keys_and_types_that_were_released() {
    let (folder, mut today) = (Folder::with_a_map(), Lists::new());
    write_inputs(&folder);
    let mut add = |title: &str, bytes: &[u8]| {
        let value: Value = serde_json::from_slice(bytes).unwrap_or_else(|error| panic!("{title}: {error}"));
        add_form("", &value, today.entry(title.into()).or_default());
    };
    for (title, rest) in [
        ("new", "flat.rtsmap --size 64x64"),
        ("apply", "flat.rtsmap all.jsonl -o b.rtsmap"),
        ("apply", "flat.rtsmap other.jsonl -o c.rtsmap"),
        ("info", "b.rtsmap"),
        ("tools", ""),
        ("probe", "b.rtsmap 28,28 64,118"),
        ("path", "b.rtsmap --from 60,20 --to 64,90"),
        ("path --scen", "yard.scen yard.map"),
        ("sight", "b.rtsmap --from 60,20 --range 9 --at 62,20"),
        ("check", "flat.rtsmap"),
        ("check", "b.rtsmap"),
        ("check", "b.rtsmap --fix --accept ground-unreached -o fixed.rtsmap"),
        ("analyze", "b.rtsmap"),
        ("generate", "made.rtsmap --size 64x64"),
        ("import", "war3map.w3e -o imported.rtsmap --size 8x8"),
        ("export --as arrays", "b.rtsmap -o arrays"),
        ("export --as heightmap", "b.rtsmap -o unity.raw --for unity"),
        ("export --as heightmap", "b.rtsmap -o unreal.png --for unreal"),
        ("export --as splat", "b.rtsmap -o splat.png"),
        ("export --as gltf", "b.rtsmap -o scene.gltf --pixels 64"),
        ("export --as navmesh", "b.rtsmap -o navmesh.gltf"),
        ("export --as minimap", "b.rtsmap -o minimap.png --pixels 16"),
        ("export --as pathing", "b.rtsmap -o pathing.png"),
        ("export --as movingai", "b.rtsmap -o b.map"),
        ("diff", "a.rtsmap flat.rtsmap"),
        ("diff", "flat.rtsmap b.rtsmap"),
        ("diff --json --git", "b.rtsmap"),
        ("merge", "flat.rtsmap b.rtsmap c.rtsmap -o merged.rtsmap"),
        ("merge", "flat.rtsmap b.rtsmap c.rtsmap -o merged.rtsmap --prefer ours"),
        ("pack new", "marsh"),
        ("pack add", "marsh in"),
        ("pack check", "marsh"),
        ("pack check", "broken"),
        ("demo", "maps"),
        ("doctor", "--timeout 1"),
        ("completions", "bash"),
        ("manual", "man1"),
    ] {
        let line = format!("{title} {rest} {}", if title.contains("--json") { "" } else { "--json" });
        let output = folder.run(&Vec::from_iter(line.split_whitespace()).join(" "), "");
        assert!(!output.stdout.is_empty(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        add(title, &output.stdout);
    }
    add("serve", &first_line_of_a_server(&folder));
    for (title, name) in [
        ("the arrays' map.json", "arrays/map.json"),
        ("a heightmap's .json", "unity.raw.json"),
        ("a heightmap's .json", "unreal.png.json"),
        ("the splat maps' .json", "splat.png.json"),
        ("a navmesh's .gltf", "navmesh.gltf"),
        ("a scene's .gltf", "scene.gltf"),
    ] {
        add(title, &std::fs::read(folder.path(name)).unwrap());
    }
    assert_all_is_kept("json-1.json", &today);
}

/// A line for each argument and flag, each of its choices, and its default if that is one word.
fn flags_in(help: &str) -> BTreeSet<String> {
    let (mut lines, mut flag) = (BTreeSet::new(), String::new());
    for line in help.lines().take_while(|line| !line.starts_with("Example")) {
        let text = line.trim_start();
        if line.len() - text.len() <= 6 && text.starts_with(['-', '<', '[']) {
            flag = text.split("  ").next().unwrap().into();
            lines.insert(flag.clone());
        }
        let after = |label: &str| Some(text.split_once(label)?.1.split_once(']')?.0);
        let choices = after("[possible values: ").into_iter().flat_map(|list| list.split(", "));
        lines.extend(choices.map(|choice| format!("{flag} takes {choice}")));
        let default = after("[default: ").filter(|value| !value.contains(' '));
        lines.extend(default.map(|value| format!("{flag} defaults to {value}")));
    }
    lines
}

#[test]
fn every_command_has_the_flags_that_were_released() {
    let folder = Folder::with_a_map();
    let commands = folder.commands().into_iter().chain(["highground manual".into()]);
    let today: Lists = commands.map(|command| (command.clone(), flags_in(&folder.help(&command)))).collect();
    assert_all_is_kept("commands-1.json", &today);
}

#[test]
fn a_heightmap_of_the_first_release_gets_its_shape_range_and_rows_from_the_file_beside_it() {
    let folder = Folder::with_a_map();
    for name in ["slope-1.raw", "slope-1.raw.json"] {
        std::fs::copy(fixture(name), folder.path(name)).unwrap();
    }
    let made = folder.json("import slope-1.raw -o b.rtsmap");
    let probes = folder.json("probe b.rtsmap 0,0 8,0 0,4");
    assert_eq!([&made["width"], &made["height"]], [4, 2]);
    assert_eq!([0, 1, 2].map(|index| &probes[index]["height"]), [-3.0, 1.0, 7.0]);
}
