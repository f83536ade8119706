//! The files that the pages take for granted.

use std::collections::BTreeSet;
use std::fs;

use highground::Demo;
use highground::prelude::*;
use image::{GrayImage, Luma, Rgb, Rgb32FImage, RgbImage};
use serde_json::json;

use super::shell::Shell;

/// Two starts, and at 96,40 a plateau that nothing leads up to.
const VALLEY: &str = r#"{"tool":"marker.start","at":[12,12],"symmetry":"rotate2"}
    {"tool":"cliff.raise","at":[96,40],"brush":{"radius":12}}"#;
const WOODS: &str = r#"{"tool":"tree.place","at":[40,60],"brush":{"radius":8}}"#;

/// Two branches that have raised and lowered the same ground, in the middle of their merge.
const CONFLICT: &str = r#"git config user.name Test; git config user.email test@example.org
edit() { echo '{"tool":"cliff.raise","at":[60,20],"invert":'$1'}' | highground apply valley.rtsmap -; git commit -qam Edit; }
git add valley.rtsmap; git commit -qm Valley
git switch -qc theirs; edit true
git switch -q -; edit false
if git merge theirs; then exit 1; fi"#;

/// Makes whatever the commands name before they write it themselves.
pub fn provide(shell: &Shell, commands: &str) {
    let (words, mut seen) = (commands.split_whitespace(), BTreeSet::new());
    for (before, word) in [""].into_iter().chain(words.clone()).zip(words) {
        if seen.insert(word) && !["new", "generate", "-o"].contains(&before) {
            make(shell, word);
        }
    }
    if commands.contains("checkout -m valley.rtsmap") {
        shell.run(CONFLICT).unwrap();
    }
}

fn make(shell: &Shell, word: &str) {
    let path = shell.folder().join(word);
    let write = |name: &str, bytes: &[u8]| {
        let path = shell.folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    let hills = |x: u32, z: u32| 0.5 + 0.4 * (x as f32 / 19.0).sin() * (z as f32 / 23.0).cos();
    match word {
        "git" => shell.run("git init -q").unwrap(),
        "valley.rtsmap" | "old.rtsmap" | "hills.start.rtsmap" => edited(VALLEY).save(path).unwrap(),
        "new.rtsmap" => edited(&[VALLEY, WOODS].join("\n")).save(path).unwrap(),
        "two-rivers.rtsmap" => Demo::TwoRivers.map().save(path).unwrap(),
        "first-duel.rtsmap" => shell.run("highground generate first-duel.rtsmap --size 64x64").unwrap(),
        "woods.jsonl" | "hills.jsonl" => write(word, WOODS.as_bytes()),
        "hills.png" | "woods.png" => {
            GrayImage::from_fn(65, 65, |x, z| Luma([(255.0 * hills(x, z)) as u8])).save(path).unwrap();
        }
        "island.exr" => Rgb32FImage::from_fn(65, 65, |x, z| Rgb([12.0 * hills(x, z); 3])).save(path).unwrap(),
        "arena.map" => {
            write(
                word,
                format!("type octile\nheight 49\nwidth 49\nmap\n{}", (".".repeat(49) + "\n").repeat(49))
                    .as_bytes(),
            );
        }
        "arena.map.scen" => write(word, b"version 1\n0\tarena.map\t49\t49\t1\t11\t1\t12\t1\n"),
        // The game's editor can save a map as a folder of this name.
        "Arena.w3x" => write("Arena.w3x/war3map.w3e", &warcraft_terrain()),
        "downloads/mud_1k" => {
            fs::create_dir_all(&path).unwrap();
            RgbImage::from_pixel(4, 4, Rgb([80, 60, 40])).save(path.join("mud_diff_1k.png")).unwrap();
        }
        "downloads/willow.glb" => write(word, &one_triangle()),
        "points.csv" => write(word, b"x,z\n12,12\n"),
        "docs/tools.md" => write(word, b""),
        _ => {}
    }
}

fn edited(script: &str) -> Map {
    let mut document = Document::new(Map::new(Layout::new(64, 48)).unwrap());
    Script::parse(script).unwrap().run(&mut document).unwrap();
    document.map().clone()
}

fn numbers(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Flat grass, 5 × 5 vertices.
fn warcraft_terrain() -> Vec<u8> {
    let vertices = [0, 0x20, 0, 0x20, 0, 0, 2].repeat(25);
    [&b"W3E!"[..], &numbers(&[11]), b"L", &numbers(&[0, 1]), b"Lgrs", &numbers(&[0, 5, 5, 0, 0]), &vertices]
        .concat()
}

fn one_triangle() -> Vec<u8> {
    let corners = numbers(&[-2.0, 0.0, -2.0, 2.0, 0.0, 2.0, 0.0, 6.0, 0.0].map(f32::to_bits));
    let scene = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36}],
    });
    let text = format!("{:512}", scene.to_string());
    let header = numbers(&[2, 28 + 512 + 36, 512]);
    [&b"glTF"[..], &header, b"JSON", text.as_bytes(), &numbers(&[36]), b"BIN\0", &corners].concat()
}
